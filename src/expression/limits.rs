//! The sizes past which an expression is refused. `docs/limits.md` lists them for authors.

/// Levels of brackets in an expression, and of lists within lists.
pub const NESTING: usize = 1_000;

pub const NUMBER_DIGITS: usize = 30_000;

/// A little over `NUMBER_DIGITS` decimal digits.
pub const NUMBER_BITS: u64 = 100_000;

/// Members of one list, times `--work`.
pub const LIST_LENGTH: u64 = 10_000_000;

/// Calls in progress at once, times `--work`.
pub const CALL_DEPTH: u64 = 50_000;
