//! How a game was written, kept for the figures that draw a board or a tree.

use std::sync::Arc;

use super::machine::Machine;
use super::value::Value;
use crate::engine::Rational;
use crate::engine::rulesets::Position;

#[derive(Debug)]
pub struct Written {
    /// A number or a game.
    pub value: Value,
    pub form: Form,
}

/// A part that remembers nothing stands for its canonical form.
#[derive(Debug)]
pub enum Form {
    Options {
        left: Vec<Value>,
        right: Vec<Value>,
    },
    Sum(Vec<Value>),
    Negative(Value),
    /// An integer times a game.
    Copies(Rational, Value),
    Board(Position),
}

impl Form {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Value> {
        let (first, second): (&[Value], &[Value]) = match self {
            Self::Options { left, right } => (left, right),
            Self::Sum(parts) => (parts, &[]),
            Self::Negative(part) | Self::Copies(_, part) => (std::slice::from_ref(part), &[]),
            Self::Board(_) => (&[], &[]),
        };
        first.iter().chain(second)
    }

    pub(super) fn map(&self, mut change: impl FnMut(&Value) -> Value) -> Self {
        let mut all = |parts: &[Value]| parts.iter().map(&mut change).collect();
        match self {
            Self::Options { left, right } => Self::Options { left: all(left), right: all(right) },
            Self::Sum(parts) => Self::Sum(all(parts)),
            Self::Negative(part) => Self::Negative(change(part)),
            Self::Copies(count, part) => Self::Copies(count.clone(), change(part)),
            Self::Board(board) => Self::Board(board.clone()),
        }
    }
}

/// Recursion can write a form far deeper than the stack.
impl Drop for Written {
    fn drop(&mut self) {
        let form = std::mem::replace(&mut self.form, Form::Sum(Vec::new()));
        super::with_stack(|| drop(form));
    }
}

impl Machine {
    /// Attaches a form to a value, if a figure is going to ask for it.
    pub fn remember(&mut self, value: Value, form: impl FnOnce() -> Form) -> super::Result<Value> {
        if !self.remembers {
            return Ok(value);
        }
        let form = form();
        let bytes = size_of::<Written>() + form.parts().count() * size_of::<Value>();
        let held = if let Form::Board(board) = &form { board.bytes() } else { 0 };
        self.store.meter.allocate(bytes as u64 + held)?;
        Ok(Value::Written(Arc::new(Written { value: value.plain().clone(), form })))
    }

    /// For each value, lists opened, the address of its written form, or 0.
    pub(super) fn form_identities(&self, values: &[Value]) -> Vec<usize> {
        let mut identities = Vec::new();
        if !self.remembers {
            return identities;
        }
        let mut waiting = Vec::from_iter(values);
        while let Some(value) = waiting.pop() {
            match value {
                Value::Written(written) => identities.push(Arc::as_ptr(written).addr()),
                Value::List(members) => waiting.extend(members.iter()),
                _ => identities.push(0),
            }
        }
        identities
    }

    /// Marks a product as so many copies, if one factor is an integer and the other remembers its form.
    pub(super) fn remember_copies(&mut self, product: Value, factors: [&Value; 2]) -> super::Result<Value> {
        match factors {
            [Value::Number(count), game @ Value::Written(_)]
            | [game @ Value::Written(_), Value::Number(count)]
                if count.is_integer() =>
            {
                self.remember(product, || Form::Copies(count.clone(), game.clone()))
            }
            _ => Ok(product),
        }
    }
}
