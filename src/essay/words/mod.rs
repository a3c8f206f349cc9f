//! Reads the values that a checked phrase states.

use num_rational::BigRational;

use crate::diagnostic::Span;

/// A value that some words state, and where in them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub span: Span,
    pub stated: Stated,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stated {
    Exact(BigRational),
    /// A number that may be rounded. `value` is as written: 31 for 31%.
    Decimal {
        value: BigRational,
        places: u32,
        is_percent: bool,
    },
    /// A game, a power or the like, respelt in the language of claims.
    Expression(String),
    /// A list in brackets. The members of "1, 2 and 3" come as three statements instead.
    List(Vec<Statement>),
    /// Words that hold a number and do not plainly state it, such as "more than 7".
    Unreadable {
        why: String,
        number: Option<BigRational>,
    },
}

/// Every value that the words state, in order.
pub fn read(_words: &str) -> Vec<Statement> {
    Vec::new()
}
