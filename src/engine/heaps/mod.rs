//! Subtraction and octal games: their rules, their Grundy values and their proved periods.

mod period;
mod rules;
mod sequence;
mod splits;

pub use period::{Proof, Theorem};
pub use rules::HeapRules;
pub use sequence::{Sequence, Settlement};
