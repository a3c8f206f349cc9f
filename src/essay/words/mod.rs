//! Reads the values that a checked phrase states.
//!
//! `visible` gives the words as a reader sees them, with their TeX respelt by `tex`. `tokens` cuts
//! them up, `symbols` and `spelt` read the numbers, and `context` looks at what stands round each.
//! A misreading could pass a false claim, so whatever is in doubt is [`Stated::Unreadable`].

mod context;
mod outcomes;
mod quantity;
mod spelt;
mod symbols;
#[cfg(test)]
mod tests;
mod tex;
mod tokens;
mod visible;

use num_rational::BigRational;

pub use outcomes::outcomes;
pub(super) use symbols::starts_with_fraction;

use crate::diagnostic::Span;

/// Reading a numeral takes time that grows as the square of its length.
const MAX_LENGTH: usize = 20_000;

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
    /// "1.5 million": a decimal that is rounded to a multiple of `step`, here 100,000.
    Rounded {
        value: BigRational,
        step: BigRational,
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

impl Stated {
    fn unreadable(why: impl Into<String>) -> Self {
        Self::Unreadable { why: why.into(), number: None }
    }

    fn number(&self) -> Option<&BigRational> {
        match self {
            Self::Exact(value) | Self::Decimal { value, .. } | Self::Rounded { value, .. } => Some(value),
            Self::Unreadable { number, .. } => number.as_ref(),
            Self::Expression(_) | Self::List(_) => None,
        }
    }

    /// Refuses a reading, and keeps the first reason if there are two.
    fn doubt(&mut self, why: impl Into<String>) {
        if !matches!(self, Self::Unreadable { .. }) {
            *self = Self::Unreadable { why: why.into(), number: self.number().cloned() };
        }
    }
}

/// Every value that the words state, in order.
pub fn read(words: &str) -> Vec<Statement> {
    read_with(words, true)
}

/// The same for a sentence that is true or false, in which "none", "first" and "both" are not numbers.
pub fn read_sentence(words: &str) -> Vec<Statement> {
    read_with(words, false)
}

fn read_with(words: &str, wants_value: bool) -> Vec<Statement> {
    let whole = Span::new(0, words.len());
    if words.len() > MAX_LENGTH {
        let why = format!(
            "they are longer than the limit of {MAX_LENGTH} bytes for one phrase, so check it in parts"
        );
        return vec![Statement { span: whole, stated: Stated::unreadable(why) }];
    }
    let visible = visible::Visible::of(words);
    if let Some(game) = spelt::game(&visible.text) {
        return vec![Statement { span: whole, stated: Stated::Expression(game) }];
    }
    let mut statements = context::statements(&tokens::tokens(&visible.text), wants_value);
    relocate(&mut statements, &visible);
    statements
}

fn relocate(statements: &mut [Statement], visible: &visible::Visible) {
    for statement in statements {
        statement.span = visible.locate(statement.span);
        if let Some(why) = visible.doubt {
            statement.stated.doubt(why);
        }
        if let Stated::List(members) = &mut statement.stated {
            relocate(members, visible);
        }
    }
}

/// Whether `word` is one of the words of `list`, which spaces part.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
