//! Sente's engine, which the program itself does not export.

#[path = "../../../../src/engine/mod.rs"]
pub mod engine;
