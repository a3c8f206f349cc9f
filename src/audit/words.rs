//! Holds the values that a checked phrase states against the second derivation.

use num_bigint::BigInt;

use super::interpreter::{Interpreter, Value};
use super::plain::{Number, Result};
use crate::essay::words::{self, Stated, Statement};

impl Interpreter {
    /// Words under a truth value, a text or a list of texts state no value.
    pub fn compare_words(&mut self, text: &str, ours: &Value) -> Result<()> {
        match (&words::read(text)[..], ours) {
            (_, Value::Truth(_) | Value::Text(_)) => Ok(()),
            (_, Value::List(members)) if members.iter().all(|member| matches!(member, Value::Text(_))) => {
                Ok(())
            }
            ([only], Value::List(members)) if members.len() == 1 => {
                self.compare_statement(only, &members[0]).or_else(|_| self.compare_statement(only, ours))
            }
            ([only], _) => self.compare_statement(only, ours),
            (statements, _) => self.compare_statements(statements, ours),
        }
    }

    fn compare_statements(&mut self, statements: &[Statement], ours: &Value) -> Result<()> {
        self.compare_count("the number of values in the words", statements.len(), ours.list()?.len())?;
        statements
            .iter()
            .zip(ours.list()?)
            .try_for_each(|(stated, ours)| self.compare_statement(stated, ours))
    }

    fn compare_statement(&mut self, statement: &Statement, ours: &Value) -> Result<()> {
        const WHAT: &str = "what the words state";
        match &statement.stated {
            Stated::Exact(number) => self.compare(WHAT, &Number::from(number.clone()).into(), ours),
            Stated::Decimal { value, places, is_percent } => {
                let scaled = ours.number()? * &Number::from(if *is_percent { 100_u64 } else { 1 });
                let rounded = scaled.round(&(&Number::ONE / &BigInt::from(10).pow(*places).into()));
                self.compare(WHAT, &Number::from(value.clone()).into(), &rounded.into())
            }
            Stated::Rounded { value, step } => {
                let rounded = ours.number()?.round(&step.clone().into());
                self.compare(WHAT, &Number::from(value.clone()).into(), &rounded.into())
            }
            Stated::Expression(text) => {
                self.read(text).map_or(Ok(()), |stated| self.compare(WHAT, &stated?, ours))
            }
            Stated::List(statements) => self.compare_statements(statements, ours),
            Stated::Unreadable { .. } => Ok(()),
        }
    }
}
