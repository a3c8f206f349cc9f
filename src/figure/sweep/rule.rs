//! Tests a sweep's rule on each member, and holds those that break it against the author's `exceptions`.

use rustc_hash::FxHashMap;

use crate::diagnostic::Fault;
use crate::expression::{INTENDED_HINT, Value};
use crate::figure::input::{Family, Input, Measure};
use crate::figure::kind::{Breach, Invariant};
use crate::figure::shown::counted;

/// How many members a message names.
const NAMED: usize = 5;

#[derive(Clone, Debug)]
pub struct Rule {
    /// As typed.
    pub text: String,
    /// How many members break it.
    pub broken: usize,
    pub stated: Stated,
}

/// The author's `exceptions`.
#[derive(Clone, Debug)]
pub enum Stated {
    Nothing {
        breakers: Sample,
    },
    Count {
        count: u64,
        breakers: Sample,
    },
    /// Compared as a collection with repeats, in any order.
    List {
        missing: Sample,
        surplus: Sample,
    },
}

/// Some members, of which the first few are named.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    count: usize,
    names: Vec<String>,
    /// A sentence on the first.
    finding: String,
}

/// The places of the members that break the rule, ascending.
pub(super) fn broken_by(input: &mut Input<'_>, family: &Family) -> Result<Vec<usize>, Fault> {
    let Some(rule) = input.measures("rule").pop() else { return Ok(Vec::new()) };
    if !rule.is_intended && input.ignores(&rule, family) {
        let message = "this rule says nothing about the members: it uses none of the variables of `over`";
        input.warn(Fault::warning(rule.span, message).hint(INTENDED_HINT));
    }
    let mut broken = Vec::new();
    for (index, member) in family.members().iter().enumerate() {
        if !input.measure(&rule, family.case(member), |machine, value| machine.expect_truth(&value))? {
            broken.push(index);
        }
    }
    Ok(broken)
}

impl Rule {
    pub(super) fn of(
        input: &mut Input<'_>,
        family: &Family,
        broken: &[usize],
    ) -> Result<Option<Self>, Fault> {
        let Some(rule) = input.measures("rule").pop() else { return Ok(None) };
        let breakers: Vec<&Value> = broken.iter().map(|&index| &family.members()[index]).collect();
        let exceptions = input.optional("exceptions")?;
        // Both lists will be hashed and compared.
        let weight =
            exceptions.iter().chain([&family.members]).map(Value::weight).fold(0, u64::saturating_add);
        input.at("rule", |machine| machine.charge(weight.saturating_mul(2)))?;
        let mut judge = Judge { input, family, rule: &rule };
        let stated = match &exceptions {
            None => Stated::Nothing { breakers: judge.breakers(&breakers) },
            Some(Value::List(listed)) => Stated::List {
                missing: judge.breakers(&without(breakers.iter().copied(), listed.iter())),
                surplus: judge.surplus(&without(listed.iter(), breakers.iter().copied()), &breakers),
            },
            Some(other) => Stated::Count { count: judge.count(other)?, breakers: judge.breakers(&breakers) },
        };
        Ok(Some(Self { text: rule.text, broken: broken.len(), stated }))
    }

    pub(super) fn invariant(&self, total: usize) -> Invariant {
        let (rule, broken) = (&self.text, self.broken);
        let statement = match (&self.stated, broken) {
            (_, 0) => format!("Every member obeys the rule {rule}"),
            (Stated::List { .. }, _) => format!("The rule {rule} fails for exactly the {broken} listed"),
            _ => format!("The rule {rule} fails for exactly {}", counted(broken, "member")),
        };
        let key = if matches!(self.stated, Stated::Nothing { .. }) { "rule" } else { "exceptions" };
        Invariant::new(key, statement, self.breach(total))
    }

    fn breach(&self, total: usize) -> Option<Breach> {
        let tally = format!("the rule fails for {} of {}", self.broken, counted(total, "member"));
        let (message, notes, hint) = match &self.stated {
            Stated::Nothing { breakers } if self.broken > 0 => (
                breakers.finding.clone(),
                vec![breakers.listed(&tally)],
                "mend the rule, or add a line `exceptions: …` with these members or their number",
            ),
            Stated::Count { count, breakers } if *count != self.broken as u64 => (
                format!("{tally}, not {count}"),
                vec![breakers.finding.clone(), breakers.listed("it fails for")],
                "a number counts the exceptions; to name them, write a list in square brackets",
            ),
            Stated::List { missing, surplus } if missing.count + surplus.count > 0 => (
                match missing.count {
                    0 => surplus.finding.clone(),
                    _ => format!("an exception is missing: {}", missing.finding),
                },
                vec![
                    tally,
                    missing.listed("missing from `exceptions`"),
                    surplus.listed("surplus in `exceptions`"),
                ],
                "list each member that breaks the rule, as often as it occurs in the family, in any order; \
                 if the members are lists, that is a list of lists",
            ),
            _ => return None,
        };
        let notes = notes.into_iter().filter(|note| !note.is_empty()).collect();
        Some(Breach { notes, ..Breach::new(message, hint) })
    }
}

impl Sample {
    /// Empty if there are none.
    fn listed(&self, opening: &str) -> String {
        match (self.count, self.count - self.names.len()) {
            (0, _) => String::new(),
            (_, 0) => format!("{opening}: {}", self.names.join(", ")),
            (_, more) => format!("{opening}: {} and {more} more", self.names.join(", ")),
        }
    }
}

/// What is left of `values` when each of `removed` has cancelled one equal to it.
fn without<'a>(
    values: impl Iterator<Item = &'a Value>,
    removed: impl Iterator<Item = &'a Value>,
) -> Vec<&'a Value> {
    let mut owed = FxHashMap::<&Value, usize>::default();
    removed.for_each(|value| *owed.entry(value).or_default() += 1);
    let survives =
        |value: &&'a Value| owed.get_mut(value).filter(|owed| **owed > 0).map(|owed| *owed -= 1).is_none();
    values.filter(survives).collect()
}

struct Judge<'a, 'input> {
    input: &'a mut Input<'input>,
    family: &'a Family,
    rule: &'a Measure,
}

impl Judge<'_, '_> {
    fn count(&mut self, stated: &Value) -> Result<u64, Fault> {
        self.input.at("exceptions", |machine| match stated.as_number() {
            Some(_) => machine.expect_count(stated),
            None => Err(machine
                .mismatch("a list of members, or their number", stated)
                .hint("even one exception goes in square brackets")),
        })
    }

    fn breakers(&mut self, members: &[&Value]) -> Sample {
        self.sample(members, |judge, first| judge.verdict(first, false))
    }

    fn surplus(&mut self, members: &[&Value], breakers: &[&Value]) -> Sample {
        self.sample(members, |judge, first| {
            let name = judge.input.machine.brief(first);
            if breakers.contains(&first) {
                format!("{name} is listed more often than it occurs in the family")
            } else if judge.family.members().contains(first) {
                format!("{name} is not an exception: {}", judge.verdict(first, true))
            } else {
                format!("{name} is listed as an exception, but is not a member of the family")
            }
        })
    }

    fn verdict(&mut self, member: &Value, holds: bool) -> String {
        let case = self.family.case(member);
        let (verb, reason) =
            (if holds { "holds" } else { "fails" }, self.input.explain(self.rule, case, holds));
        format!("the rule {verb} for {}, where {reason}", self.input.describe(case))
    }

    fn sample(&mut self, members: &[&Value], finding: impl FnOnce(&mut Self, &Value) -> String) -> Sample {
        let names = members.iter().take(NAMED).map(|member| self.input.machine.brief(member)).collect();
        let finding = members.first().map(|first| finding(self, first)).unwrap_or_default();
        Sample { count: members.len(), names, finding }
    }
}
