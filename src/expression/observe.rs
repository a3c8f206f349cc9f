//! What an evaluation ranged over, for the ledger and for claims that cannot fail.

use super::machine::Frame;
use super::program::{Node, Target};
use super::quote;
use super::syntax::{Clause, variables};
use crate::diagnostic::{Fault, Span};

#[derive(Default)]
pub struct Observations {
    /// Loops in progress. Only the outermost are worth reporting.
    pub(super) loops_open: u32,
    /// Calls of `intended` in progress.
    pub(super) intended: u32,
    ranges: Vec<(String, u64)>,
    quantifiers: Vec<Quantifier>,
}

/// One `all` or `any` of the text, over every time that it ran.
struct Quantifier {
    address: usize,
    text: String,
    /// None if it stands in a function.
    span: Option<Span>,
    has_had_members: bool,
}

const MOST_REPORTED: usize = 64;

impl Observations {
    pub(super) fn saw_loop(&mut self, clauses: &[Clause<Target>], frame: Frame<'_>, cases: u64) {
        if self.loops_open > 0 || self.ranges.len() >= 8 || frame.routine.is_some_and(|it| it.is_recursive) {
            return;
        }
        if let (Some(first), Some(last)) = (variables(clauses).next(), clauses.last()) {
            let text = quote(&frame.text()[first.place.0.to(last.expression().span).range()]);
            let range = (text.trim_matches('`').to_owned(), cases);
            if !self.ranges.contains(&range) {
                self.ranges.push(range);
            }
        }
    }

    pub(super) fn saw_quantifier(&mut self, source: &Node, frame: Frame<'_>, members: u64) {
        // A recursion ends on an empty list by design.
        if self.intended > 0 || frame.routine.is_some_and(|routine| routine.is_recursive) {
            return;
        }
        let address = std::ptr::from_ref(source).addr();
        match self.quantifiers.iter().position(|seen| seen.address == address) {
            Some(seen) => self.quantifiers[seen].has_had_members |= members > 0,
            None if self.quantifiers.len() < MOST_REPORTED => self.quantifiers.push(Quantifier {
                address,
                text: quote(&frame.text()[source.span.range()]),
                span: frame.routine.is_none().then_some(source.span),
                has_had_members: members > 0,
            }),
            None => {}
        }
    }

    /// `s in sets (112 cases)`, for each outermost loop.
    pub fn ranges(&self) -> Vec<String> {
        let describe = |(text, cases): &(String, u64)| match cases {
            1 => format!("{text} (1 case)"),
            _ => format!("{text} ({cases} cases)"),
        };
        self.ranges.iter().map(describe).collect()
    }

    /// A warning for each `all` or `any` that never had a member to test. `whole` places those in functions.
    pub fn empty_quantifiers(&self, whole: Span) -> impl Iterator<Item = Fault> {
        self.quantifiers.iter().filter(|quantifier| !quantifier.has_had_members).map(move |quantifier| {
            let message = format!("nothing is tested here, because the list {} is empty", quantifier.text);
            Fault::warning(quantifier.span.unwrap_or(whole), message).hint(super::INTENDED_HINT)
        })
    }
}
