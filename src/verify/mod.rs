//! Evaluates every definition, figure and claim of a site, and gives each its verdict.

mod pending;
pub use pending::*;
