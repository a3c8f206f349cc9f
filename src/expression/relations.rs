//! Comparison in the partial order. Unlike things are an error, never unequal.

use std::cmp::Ordering;

use super::error::{Error, Result};
use super::machine::{Frame, Machine};
use super::program::Node;
use super::syntax::Relation;
use super::value::Value;
use super::with_stack;

/// One relation of a chain, with the values of its sides.
pub(super) struct Link<'a> {
    pub relation: Relation,
    pub sides: [(&'a Node, Value); 2],
}

impl Machine {
    /// The first relation of a chain that does not hold.
    pub(super) fn broken_link<'a>(
        &mut self,
        first: &'a Node,
        rest: &'a [(Relation, Node)],
        frame: Frame<'_>,
    ) -> Result<Option<Link<'a>>> {
        let mut left = (first, self.evaluate(first, frame)?);
        for (relation, node) in rest {
            let right = (node, self.evaluate(node, frame)?);
            if !self
                .relates(&left.1, *relation, &right.1)
                .map_err(|error| error.at(left.0.span.to(node.span)))?
            {
                return Ok(Some(Link { relation: *relation, sides: [left, right] }));
            }
            left = right;
        }
        Ok(None)
    }

    fn relates(&mut self, left: &Value, relation: Relation, right: &Value) -> Result<bool> {
        Ok(match relation {
            Relation::Equal => self.equal(left, right)?,
            Relation::Unequal => !self.equal(left, right)?,
            Relation::In => self.contains(right, left)?,
            Relation::NotIn => !self.contains(right, left)?,
            Relation::LessOrEqual => self.at_most(left, right)?,
            Relation::GreaterOrEqual => self.at_most(right, left)?,
            Relation::Less => self.at_most(left, right)? && left != right,
            Relation::Greater => self.at_most(right, left)? && left != right,
            Relation::Confused => self.order(left, right)?.is_none(),
        })
    }

    fn at_most(&mut self, left: &Value, right: &Value) -> Result<bool> {
        match (left, right) {
            (Value::Game(one), Value::Game(other)) => Ok(self.store.le(*one, *other)?),
            _ => Ok(self.order(left, right)?.is_some_and(Ordering::is_le)),
        }
    }

    pub fn order(&mut self, left: &Value, right: &Value) -> Result<Option<Ordering>> {
        match (left.plain(), right.plain()) {
            (Value::Number(one), Value::Number(other)) => {
                self.charge_comparison(one, other)?;
                Ok(Some(one.cmp(other)))
            }
            (Value::Number(_) | Value::Game(_), Value::Number(_) | Value::Game(_)) => {
                let (one, other) = (self.expect_game(left)?, self.expect_game(right)?);
                Ok(self.store.compare(one, other)?)
            }
            (Value::Truth(_), Value::Truth(_)) => Err(Error::new("truth values have no order")
                .hint("`||` means confused with; for either, write `or`")),
            _ if left.sort() == right.sort() => Err(Error::new(format!("{} has no order", left.sort()))
                .hint("only numbers and games do; compare these with `==` or `!=`")),
            _ => Err(self.unlike(left, right)),
        }
    }

    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        self.charge(if left.as_list().is_some() { 1 } else { left.weight() })?;
        match (left.plain(), right.plain()) {
            (Value::Number(_), Value::Number(_)) | (Value::Game(_), Value::Game(_)) => Ok(left == right),
            (Value::Truth(_), Value::Truth(_)) | (Value::Text(_), Value::Text(_)) => Ok(left == right),
            (Value::Outcome(_), Value::Outcome(_)) => Ok(left == right),
            (number @ Value::Number(_), Value::Game(_)) | (Value::Game(_), number @ Value::Number(_)) => {
                self.expect_game(number).map(|_| false)
            }
            (Value::Outcome(_), Value::Text(text)) | (Value::Text(text), Value::Outcome(_)) => {
                if !["L", "R", "N", "P"].contains(&text.as_str()) {
                    return Err(Error::new(format!("\"{text}\" is not an outcome"))
                        .hint("the outcomes are \"L\", \"R\", \"N\" and \"P\""));
                }
                Ok(left == right)
            }
            (Value::List(one), Value::List(other)) => with_stack(|| {
                // Every pair is compared, so that a difference cannot hide a pair of unlike things.
                let mut same = one.len() == other.len();
                for (one, other) in one.iter().zip(other.iter()) {
                    same &= self.equal(one, other)?;
                }
                Ok(same)
            }),
            (Value::Rules(_), Value::Rules(_)) => Err(Error::new("rules cannot be compared")
                .hint("compare their Grundy values, or their periods and preperiods")),
            _ => Err(self.unlike(left, right)),
        }
    }

    fn contains(&mut self, list: &Value, wanted: &Value) -> Result<bool> {
        let mut found = false;
        for member in self.expect_list(list)? {
            found |= self.equal(wanted, member)?;
        }
        Ok(found)
    }

    fn unlike(&mut self, left: &Value, right: &Value) -> Error {
        let values = format!("they are {} and {}", self.brief(left), self.brief(right));
        Error::new(format!("cannot compare {} with {}", left.sort(), right.sort())).note(|| values)
    }
}
