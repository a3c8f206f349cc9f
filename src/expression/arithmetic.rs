//! Sums, products and braces, on numbers and on games.

use smallvec::SmallVec;

use super::error::{Error, Result};
use super::limits::{NUMBER_BITS, NUMBER_DIGITS};
use super::machine::{Frame, Machine};
use super::program::Node;
use super::syntax::{Infinitesimal, Operator};
use super::value::{Members, Value};
use super::written::Form;
use crate::engine::{Game, Rational};

type Options = SmallVec<[Game; 4]>;

pub(super) fn number_too_large() -> Error {
    Error::new(format!("this number would pass the limit of {NUMBER_DIGITS} digits"))
}

/// Comparing fractions multiplies each numerator by the other's denominator.
pub(super) fn comparison_steps(number: &Rational) -> u64 {
    match number.bytes_elsewhere() / 32 {
        size if number.is_integer() => 1 + 4 * size,
        size => 1 + size * size,
    }
}

impl Machine {
    pub(super) fn arithmetic(
        &mut self,
        first: &Node,
        rest: &[(Operator, Node)],
        frame: Frame<'_>,
    ) -> Result<Value> {
        let mut result = self.evaluate(first, frame)?;
        for (operator, operand) in rest {
            let right = self.evaluate(operand, frame)?;
            let combined = match operator {
                Operator::Add => self.add(&result, &right),
                Operator::Subtract => self.negative(&right).and_then(|negative| self.add(&result, &negative)),
                Operator::TightMultiply if matches!(result.plain(), Value::Game(_)) => {
                    Err(self.copies_or_star(&right))
                }
                Operator::Multiply | Operator::TightMultiply => self
                    .multiply(&result, &right)
                    .and_then(|product| self.remember_copies(product, [&result, &right])),
                Operator::Divide => self.divide(&result, &right),
            };
            result = combined.map_err(|error| error.at(first.span.to(operand.span)))?;
        }
        Ok(result)
    }

    /// Pays for one operation on two numbers.
    pub(super) fn charge_numbers(&mut self, one: &Rational, other: &Rational) -> Result<()> {
        // Dividing two integers reduces a fraction, which their own costs do not foresee.
        let words = one.bits().min(other.bits()) / 64;
        self.charge(one.cost() + other.cost() + 4 * words * words)
    }

    pub(super) fn charge_comparison(&mut self, one: &Rational, other: &Rational) -> Result<()> {
        self.charge(comparison_steps(one).max(comparison_steps(other)))
    }

    pub(super) fn bounded(&self, number: Rational) -> Result<Value> {
        if number.bits() > NUMBER_BITS { Err(number_too_large()) } else { Ok(Value::Number(number)) }
    }

    pub fn add(&mut self, left: &Value, right: &Value) -> Result<Value> {
        let sum = match (left.plain(), right.plain()) {
            (Value::Number(one), Value::Number(other)) => {
                self.charge_numbers(one, other)?;
                self.bounded(one + other)?
            }
            (Value::Number(_) | Value::Game(_), Value::Number(_) | Value::Game(_)) => {
                let (one, other) = (self.expect_game(left)?, self.expect_game(right)?);
                let sum = self.store.add(one, other)?;
                self.game_value(sum)
            }
            (Value::List(_), _) | (_, Value::List(_)) => {
                return Err(cannot("add", left, right).hint("`concat` joins lists, and `sum` adds up one"));
            }
            _ => return Err(cannot("add", left, right)),
        };
        if [left, right].iter().all(|term| matches!(term, Value::Number(_))) {
            return Ok(sum);
        }
        self.remember(sum, || Form::Sum(vec![left.clone(), right.clone()]))
    }

    pub(super) fn negative(&mut self, value: &Value) -> Result<Value> {
        let negative = match value.plain() {
            Value::Number(number) => {
                self.charge(number.cost() - 1)?;
                Value::Number(-number)
            }
            Value::Game(game) => Value::Game(self.store.neg(*game)?),
            _ => return Err(self.mismatch("a number or a game to negate", value)),
        };
        match value {
            Value::Written(_) => self.remember(negative, || Form::Negative(value.clone())),
            _ => Ok(negative),
        }
    }

    fn multiply(&mut self, left: &Value, right: &Value) -> Result<Value> {
        match (left.plain(), right.plain()) {
            (Value::Number(one), Value::Number(other)) => {
                self.charge_numbers(one, other)?;
                self.bounded(one * other)
            }
            (Value::Number(copies), Value::Game(game)) | (Value::Game(game), Value::Number(copies)) => {
                if !copies.is_integer() {
                    return Err(Error::new(format!("cannot take {copies} copies of a game"))
                        .hint("in `n * G`, n is an integer"));
                }
                let pile = self.store.multiply(copies, *game)?;
                Ok(self.game_value(pile))
            }
            _ => Err(cannot("multiply", left, right).hint("`n * G` is n copies of G, for an integer n")),
        }
    }

    pub(super) fn divide(&mut self, left: &Value, right: &Value) -> Result<Value> {
        let (Some(dividend), Some(divisor)) = (left.as_number(), right.as_number()) else {
            return Err(cannot("divide", left, right)
                .hint("only numbers divide; a fraction with a star or arrows has no spaces, as in `1/8*`"));
        };
        if divisor.is_zero() {
            return Err(Error::new("division by zero"));
        }
        self.charge_numbers(dividend, divisor)?;
        self.bounded(dividend / divisor)
    }

    fn copies_or_star(&mut self, count: &Value) -> Error {
        let count = self.brief(count);
        Error::new(format!(
            "after a game, `*{count}` can be read in two ways: as a product, or as a sum with a star"
        ))
        .hint(format!("for copies, write `{count} * G`; for the sum, write `G + *{count}`"))
    }

    pub(super) fn infinitesimal(&mut self, literal: &Infinitesimal) -> Result<Value> {
        self.expect_game(&Value::Number(literal.number.clone()))?;
        let game = self.store.infinitesimal_sum(&literal.number, &literal.ups, &literal.nimber)?;
        Ok(self.game_value(game))
    }

    /// `+-G`, or with a list of games all of them against all their negatives.
    pub(super) fn switch(&mut self, operand: &Value) -> Result<Value> {
        let left = operand.as_list().unwrap_or(std::slice::from_ref(operand));
        let right = left.iter().map(|option| self.negative(option)).collect::<Result<Vec<_>>>()?;
        self.game_with(left, &right)
    }

    pub(super) fn braces(&mut self, left: &[Node], right: &[Node], frame: Frame<'_>) -> Result<Value> {
        let (left, right) = (self.side(left, frame)?, self.side(right, frame)?);
        self.game_with(&left, &right)
    }

    /// The options of one player. A list stands for all its members.
    fn side(&mut self, nodes: &[Node], frame: Frame<'_>) -> Result<Members> {
        let mut options = Members::new();
        for node in nodes {
            match self.evaluate(node, frame)? {
                Value::List(list) => {
                    self.reserve(0, list.len() as u64)?;
                    options.extend(list.iter().cloned());
                }
                Value::Number(number) if !number.is_dyadic() => {
                    self.expect_game(&Value::Number(number)).map_err(|error| error.at(node.span))?;
                }
                option => options.push(option),
            }
        }
        Ok(options)
    }

    fn game_with(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        self.charge((left.len() + right.len()) as u64)?;
        let mut games =
            |side: &[Value]| side.iter().map(|option| self.expect_game(option)).collect::<Result<Options>>();
        let (left_games, right_games) = (games(left)?, games(right)?);
        let game = self.store.from_options(&left_games, &right_games)?;
        self.remember(self.game_value(game), || Form::Options { left: left.to_vec(), right: right.to_vec() })
    }
}

fn cannot(verb: &str, left: &Value, right: &Value) -> Error {
    Error::new(format!("cannot {verb} {} and {}", left.sort(), right.sort()))
}
