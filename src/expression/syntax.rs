//! The tree of an expression. `R` is how it refers to things: by name when parsed, by place when linked.

use crate::diagnostic::Span;
use crate::engine::Rational;

#[derive(Clone, Debug)]
pub struct Expr<R = Mention> {
    pub span: Span,
    pub term: Term<R>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term<R> {
    Number(Rational),
    /// A literal such as `1/2^*`.
    Infinitesimal(Box<Infinitesimal>),
    Truth(bool),
    /// The span is that of the text within its quotes.
    Text(Box<(String, Place)>),
    /// A name, or a call with its arguments.
    Use(R, Vec<Expr<R>>),
    List(Vec<Expr<R>>),
    /// Braces with no bar.
    Set(Vec<Expr<R>>),
    Options(Vec<Expr<R>>, Vec<Expr<R>>),
    Comprehension(Box<Expr<R>>, Vec<Clause<R>>),
    Prefix(Prefix, Box<Expr<R>>),
    /// Kept flat, so that a long sum is not a deep tree.
    Arithmetic(Box<Expr<R>>, Vec<(Operator, Expr<R>)>),
    Relations(Box<Expr<R>>, Vec<(Relation, Expr<R>)>),
    Logic(Connective, Vec<Expr<R>>),
    Range(Box<[Expr<R>; 2]>),
    Index(Box<[Expr<R>; 2]>),
    Conditional(Box<[Expr<R>; 3]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Infinitesimal {
    pub number: Rational,
    pub ups: Rational,
    pub nimber: Rational,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause<R = Mention> {
    For(Name, Expr<R>),
    If(Expr<R>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prefix {
    Negative,
    /// `+-G`, the game `{G | -G}`.
    Switch,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// The `*` of `x*2`, which would also spell a nimber if `x` were not a number.
    TightMultiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Confused,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Connective {
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: Name,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Bare,
    Call,
    /// `x.f`, whose one argument is `x`.
    Member,
}

/// A span that takes no part in comparisons: two trees are equal if they say the same thing.
#[derive(Clone, Copy, Debug)]
pub struct Place(pub Span);

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<R: PartialEq> PartialEq for Expr<R> {
    fn eq(&self, other: &Self) -> bool {
        super::with_stack(|| self.term == other.term)
    }
}

impl<R> Clause<R> {
    pub fn expression(&self) -> &Expr<R> {
        match self {
            Self::For(_, expression) | Self::If(expression) => expression,
        }
    }
}

/// The names that the `for` clauses bind, in order.
pub fn variables<R>(clauses: &[Clause<R>]) -> impl Iterator<Item = &Name> {
    clauses.iter().filter_map(|clause| match clause {
        Clause::For(name, _) => Some(name),
        Clause::If(_) => None,
    })
}

impl<R> Expr<R> {
    pub fn children(&self) -> Vec<&Self> {
        match &self.term {
            Term::Number(_) | Term::Infinitesimal(_) | Term::Truth(_) | Term::Text(_) => Vec::new(),
            Term::Use(_, all) | Term::List(all) | Term::Set(all) | Term::Logic(_, all) => {
                all.iter().collect()
            }
            Term::Options(left, right) => left.iter().chain(right).collect(),
            Term::Comprehension(body, clauses) => {
                [&**body].into_iter().chain(clauses.iter().map(Clause::expression)).collect()
            }
            Term::Prefix(_, operand) => vec![operand],
            Term::Arithmetic(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|it| &it.1)).collect()
            }
            Term::Relations(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|it| &it.1)).collect()
            }
            Term::Range(pair) | Term::Index(pair) => pair.iter().collect(),
            Term::Conditional(parts) => parts.iter().collect(),
        }
    }

    /// This expression and those within it, in reading order. `enter` may pass over one and its parts.
    pub fn parts(&self, enter: impl Fn(&Self) -> bool) -> Vec<&Self> {
        let mut parts = Vec::new();
        let mut waiting = vec![self];
        while let Some(part) = waiting.pop() {
            if enter(part) {
                parts.push(part);
                waiting.extend(part.children().into_iter().rev());
            }
        }
        parts
    }

    /// Whether this is a value spelt out, which needs no explaining.
    pub fn is_literal(&self) -> bool {
        self.parts(|_| true).iter().all(|part| match &part.term {
            Term::Arithmetic(_, rest) => matches!(rest[..], [(Operator::Divide, _)]),
            Term::Prefix(prefix, _) => *prefix != Prefix::Not,
            Term::Number(_) | Term::Infinitesimal(_) | Term::Truth(_) | Term::Text(_) => true,
            Term::List(_) | Term::Set(_) | Term::Options(..) => true,
            _ => false,
        })
    }

    /// The number that this spells, as `3`, `-3` and `-3/4` do.
    pub fn literal_number(&self) -> Option<Rational> {
        match &self.term {
            Term::Number(number) => Some(number.clone()),
            Term::Prefix(Prefix::Negative, operand) => operand.literal_number().map(|number| -&number),
            Term::Arithmetic(first, rest) => match &rest[..] {
                [(Operator::Divide, divisor)] => {
                    let divisor = divisor.literal_number().filter(|divisor| !divisor.is_zero())?;
                    Some(&first.literal_number()? / &divisor)
                }
                _ => None,
            },
            _ => None,
        }
    }
}
