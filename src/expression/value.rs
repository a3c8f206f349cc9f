//! What an expression can be worth.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::program::Bound;
use super::written::Written;
use crate::engine::heaps::HeapRules;
use crate::engine::{Game, Outcome, Rational};

#[derive(Clone, Debug)]
pub enum Value {
    Number(Rational),
    /// Never a number, so that each value has one form.
    Game(Game),
    Truth(bool),
    Outcome(Outcome),
    Text(Arc<String>),
    List(Arc<List>),
    Rules(Arc<Rules>),
    /// An author's function, handed to `game` or `impartial`.
    Function(Arc<Closure>),
    /// A number or game that remembers how it was written. [`Value::plain`] looks through it.
    Written(Arc<Written>),
}

pub type Members = SmallVec<[Value; 2]>;

#[derive(Debug)]
pub struct List {
    members: Members,
    /// How many values it holds at all depths, counting a shared list each time that it occurs.
    pub(super) weight: u64,
    pub(super) depth: u16,
    pub(super) holds_games: bool,
}

/// The rules of an impartial game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// A subtraction or octal game, whose period can be proved.
    Heaps(HeapRules),
    /// The author's `moves`, and the function that turns a heap's size into a position.
    Defined { moves: Arc<Closure>, start: Option<Arc<Closure>> },
}

#[derive(Debug)]
pub struct Closure {
    pub code: Arc<Bound>,
    pub routine: usize,
}

impl Closure {
    pub fn name(&self) -> &str {
        &self.code.program.routines[self.routine].definition.name.text
    }

    pub(super) fn identity(&self) -> (usize, usize) {
        (Arc::as_ptr(&self.code).addr(), self.routine)
    }
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Closure {}

impl Hash for Closure {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl List {
    pub(super) fn new(members: Members) -> Self {
        let (mut weight, mut depth, mut holds_games) = (1_u64, 0, false);
        for member in &members {
            weight = weight.saturating_add(member.weight());
            holds_games |= member.holds_games();
            if let Value::List(inner) = member {
                depth = depth.max(inner.depth);
            }
        }
        Self { members, weight, depth: depth + 1, holds_games }
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.members
    }
}

impl Value {
    pub fn plain(&self) -> &Self {
        match self {
            Self::Written(written) => &written.value,
            plain => plain,
        }
    }

    pub fn as_number(&self) -> Option<&Rational> {
        match self.plain() {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn as_truth(&self) -> Option<bool> {
        match self {
            Self::Truth(truth) => Some(*truth),
            _ => None,
        }
    }

    /// A text, or an outcome's letter.
    pub fn as_text(&self) -> Option<&str> {
        Some(match self {
            Self::Text(text) => text,
            Self::Outcome(Outcome::Left) => "L",
            Self::Outcome(Outcome::Right) => "R",
            Self::Outcome(Outcome::Next) => "N",
            Self::Outcome(Outcome::Previous) => "P",
            _ => return None,
        })
    }

    /// What sort of thing this is, for messages.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Game(_) => "a game",
            Self::Truth(_) => "a truth value",
            Self::Outcome(_) => "an outcome",
            Self::Text(_) => "a text",
            Self::List(_) => "a list",
            Self::Rules(_) => "a set of rules",
            Self::Function(_) => "a function",
            Self::Written(written) => written.value.sort(),
        }
    }

    /// The steps that it takes to visit the whole value.
    pub fn weight(&self) -> u64 {
        match self.plain() {
            Self::List(list) => list.weight,
            Self::Number(number) => 1 + number.bytes_elsewhere() / size_of::<Self>() as u64,
            Self::Rules(rules) => match &**rules {
                Rules::Heaps(rules) => 1 + rules.size(),
                Rules::Defined { .. } => 1,
            },
            Self::Text(text) => 1 + text.len() as u64 / 32,
            _ => 1,
        }
    }

    pub(super) fn holds_games(&self) -> bool {
        match self {
            Self::Game(_) | Self::Written(_) => true,
            Self::List(list) => list.holds_games,
            _ => false,
        }
    }
}

/// Sameness within one store, for tables. The language's own `==` also refuses unlike things.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self.plain(), other.plain()) {
            (Self::Number(one), Self::Number(other)) => one == other,
            (Self::Game(one), Self::Game(other)) => one == other,
            (Self::Truth(one), Self::Truth(other)) => one == other,
            (Self::List(one), Self::List(other)) => Arc::ptr_eq(one, other) || one[..] == other[..],
            (Self::Rules(one), Self::Rules(other)) => one == other,
            (Self::Function(one), Self::Function(other)) => one == other,
            (one, other) => one.as_text().is_some_and(|text| Some(text) == other.as_text()),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.hash(state),
            Self::Game(game) => game.hash(state),
            Self::Truth(truth) => truth.hash(state),
            Self::Outcome(_) | Self::Text(_) => self.as_text().hash(state),
            Self::List(list) => list[..].hash(state),
            Self::Rules(rules) => rules.hash(state),
            Self::Function(closure) => closure.hash(state),
            Self::Written(written) => written.value.hash(state),
        }
    }
}

impl From<Rational> for Value {
    fn from(number: Rational) -> Self {
        Self::Number(number)
    }
}

impl From<u64> for Value {
    fn from(count: u64) -> Self {
        Self::Number(
            i64::try_from(count).map_or_else(|_| num_bigint::BigInt::from(count).into(), Rational::from),
        )
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::from(count as u64)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

/// For lists whose size is already bounded, such as a figure's facts. `Machine::list` meters the others.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self::List(Arc::new(List::new(members.into_iter().map(Into::into).collect())))
    }
}
