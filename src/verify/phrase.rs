//! Checks that an author's words state the value of the expression that follows them.

use std::sync::Arc;

use super::task::Evaluation;
use crate::diagnostic::{Fault, Span};
use crate::engine::Rational;
use crate::essay::words::{self, Stated, Statement};
use crate::expression::functions::round;
use crate::expression::{
    self, Bound, Error, INTENDED_HINT, Linker, Machine, NoNames, Node, Value, one_line, with_stack,
};

const HOW_TO_NAME_AN_OUTCOME: &str =
    "an outcome is stated by its letter, or by its winner: “Left wins”, “a first-player win”";

/// The words are the unit's text up to byte `end`.
pub fn check(evaluation: &mut Evaluation<'_>, value: &Value, end: usize) -> Result<(), Fault> {
    let (text, span) = (&evaluation.unit.text.text()[..end], Span::new(0, end));
    let members = value.as_list().unwrap_or(std::slice::from_ref(value));
    if let Some(wanted) =
        members.iter().map(Value::as_text).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
    {
        return match words::outcomes(text) {
            _ if wanted == [text.trim().trim_matches(['"', '“', '”', '`'])] => Ok(()),
            Some(named) if named == wanted => Ok(()),
            None if matches!(members[0], Value::Outcome(_)) => {
                Err(no_value(evaluation, value, span).hint(HOW_TO_NAME_AN_OUTCOME))
            }
            _ => Err(false_words(evaluation, value, span)),
        };
    }
    if value.as_truth().is_some() {
        evaluation.uphold(value, true)?;
        warn_of_unchecked(evaluation, &words::read_sentence(text));
        return Ok(());
    }
    let statements = words::read(text);
    if let Some(fault) = statements.iter().find_map(unreadable) {
        return Err(fault);
    }
    let holds = match (&statements[..], value.as_list()) {
        ([] | [_], Some(members)) if names_nothing(text, &statements) => Ok(members.is_empty()),
        ([], _) => return Err(no_value(evaluation, value, span)),
        ([only], None) => states(&mut evaluation.machine, only, value),
        (_, None) => return Err(too_many(&statements, text)),
        (_, Some(members)) => states_list(&mut evaluation.machine, &statements, value, members),
    };
    match holds {
        Ok(true) => {
            warn_of_echo(evaluation, &statements);
            Ok(())
        }
        Ok(false) => Err(false_words(evaluation, value, span)),
        Err(error) => {
            let message = format!(
                "these words do not state {}, the value of {}",
                evaluation.machine.brief(value),
                evaluation.expression()
            );
            Err(Fault::error(span, message).note(error.into_fault(span).message))
        }
    }
}

/// The members in order, or one statement of the whole list.
fn states_list(
    machine: &mut Machine,
    statements: &[Statement],
    list: &Value,
    members: &[Value],
) -> expression::Result<bool> {
    let by_members = states_each(machine, statements, members);
    match (statements, &by_members) {
        (_, Ok(true)) => by_members,
        ([only @ Statement { stated: Stated::List(_) | Stated::Expression(_), .. }], _) => {
            states(machine, only, list)
        }
        _ => by_members,
    }
}

fn states_each(
    machine: &mut Machine,
    statements: &[Statement],
    members: &[Value],
) -> expression::Result<bool> {
    let mut holds = statements.len() == members.len();
    for (statement, member) in statements.iter().zip(members) {
        holds &= with_stack(|| states(machine, statement, member))?;
    }
    Ok(holds)
}

fn states(machine: &mut Machine, statement: &Statement, value: &Value) -> expression::Result<bool> {
    match &statement.stated {
        Stated::Exact(number) => machine.equal(&Rational::from(number.clone()).into(), value),
        Stated::Decimal { value: stated, places, is_percent } => {
            let scale = Rational::from(if *is_percent { 100 } else { 1 });
            let unit = &Rational::ONE / &Rational::from(num_bigint::BigInt::from(10).pow(*places));
            Ok(round(&(machine.expect_number(value)? * &scale), &unit) == Rational::from(stated.clone()))
        }
        Stated::Rounded { value: stated, step } => {
            Ok(round(machine.expect_number(value)?, &Rational::from(step.clone()))
                == Rational::from(stated.clone()))
        }
        Stated::Expression(text) => {
            let stated = evaluate(machine, text)?;
            machine.equal(&stated, value)
        }
        Stated::List(statements) => {
            let members = machine.expect_list(value)?;
            states_each(machine, statements, members)
        }
        Stated::Unreadable { why, .. } => Err(Error::new(why)),
    }
}

/// Words cannot use the essay's names, or they could hide a value behind a letter.
fn evaluate(machine: &mut Machine, text: &str) -> expression::Result<Value> {
    let refuse = |fault: &Fault| Error::new(format!("they read as `{}`: {}", one_line(text), fault.message));
    let mut linker = Linker::new(&NoNames, 0, None);
    linker.expression(&expression::parse(text).map_err(|fault| refuse(&fault))?, &[]);
    let linked = linker.finish(text);
    if let Some(fault) = linked.faults.iter().find(|fault| fault.is_error()) {
        return Err(refuse(fault));
    }
    machine.run(&Arc::new(Bound { program: linked.program, inputs: Vec::new() }), 0, &[])
}

/// Of a list, "none" and "no exceptions" say that it is empty, and not that it holds 0.
fn names_nothing(words: &str, statements: &[Statement]) -> bool {
    let stated = statements.first().map_or(words, |only| &words[only.span.range()]);
    let stated = stated.trim().trim_matches(['*', '_']).to_lowercase();
    ["none", "nothing", "nowhere", "never", "empty", "no"].contains(&stated.as_str())
}

fn unreadable(statement: &Statement) -> Option<Fault> {
    match &statement.stated {
        Stated::Unreadable { why, .. } => Some(
            Fault::error(statement.span, format!("these words do not plainly state a value: {why}"))
                .hint("put only the value between the brackets, or follow the words with a claim that is true or false"),
        ),
        Stated::List(members) => with_stack(|| members.iter().find_map(unreadable)),
        _ => None,
    }
}

fn no_value(evaluation: &mut Evaluation<'_>, value: &Value, span: Span) -> Fault {
    let message = format!(
        "these words state no value, and {} is {}",
        evaluation.expression(),
        evaluation.machine.brief(value)
    );
    Fault::error(span, message)
        .hint("put the value between the brackets, or follow the words with a claim that is true or false")
}

fn too_many(statements: &[Statement], text: &str) -> Fault {
    let quoted: Vec<String> =
        statements.iter().take(3).map(|it| format!("“{}”", one_line(&text[it.span.range()]))).collect();
    Fault::error(
        Span::new(0, text.len()),
        format!("these words state {} values, where one is wanted", statements.len()),
    )
    .note(format!("they were read as {}", quoted.join(", then ")))
    .hint("give each value brackets and an expression of its own")
}

fn false_words(evaluation: &mut Evaluation<'_>, value: &Value, span: Span) -> Fault {
    let text = evaluation.unit.text.text();
    let (words, expression) = (one_line(&text[span.range()]), one_line(&text[span.end..]));
    let fault = Fault::error(
        span,
        format!("false claim: {expression} is {}, not {words}", evaluation.machine.brief(value)),
    );
    match (&words::read(&text[span.range()])[..], value.plain()) {
        ([Statement { stated: Stated::Decimal { places, is_percent, .. }, .. }], Value::Number(number)) => {
            fault.note(format!("to the digits shown, it is {}", decimal(number, *places, *is_percent)))
        }
        ([Statement { stated: Stated::Exact(number), .. }], Value::List(_)) => {
            fault.note(format!("the words were read as the one number {number}"))
        }
        _ => fault,
    }
}

fn decimal(number: &Rational, places: u32, is_percent: bool) -> String {
    let scale = num_bigint::BigInt::from(10).pow(places + if is_percent { 2 } else { 0 });
    let units = round(&(number * &Rational::from(scale)), &Rational::ONE);
    let digits = format!("{:0>1$}", units.abs().to_string(), (places as usize + 1).min(1_000));
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places as usize));
    let (sign, point) = (if units.is_negative() { "-" } else { "" }, if places > 0 { "." } else { "" });
    format!("{sign}{whole}{point}{fraction}{}", if is_percent { "%" } else { "" })
}

/// Under a claim that is true or false, a number in the words is backed only if the claim has it too.
fn warn_of_unchecked(evaluation: &mut Evaluation<'_>, statements: &[Statement]) {
    let Some(root) = evaluation.unit.root() else { return };
    let value_at =
        |span: Span| evaluate(&mut evaluation.machine, &evaluation.unit.text.text()[span.range()]).ok();
    let spelt: Vec<Value> = spelt_values(root).into_iter().filter_map(value_at).collect();
    let mut waiting: Vec<&Statement> = statements.iter().rev().collect();
    while let Some(statement) = waiting.pop() {
        let machine = &mut evaluation.machine;
        let is_backed = match &statement.stated {
            Stated::List(members) => {
                waiting.extend(members.iter().rev());
                true
            }
            Stated::Unreadable { number: None, .. } => true,
            Stated::Unreadable { number: Some(number), .. } => {
                spelt.contains(&Rational::from(number.clone()).into())
            }
            _ => spelt.iter().any(|value| states(machine, statement, value).unwrap_or(false)),
        };
        let words = &evaluation.unit.text.text()[statement.span.range()];
        if !is_backed {
            let message =
                format!("“{}” is unchecked: it is in the words, but not in their claim", one_line(words));
            let hint = "put the number in the claim, or give it brackets and an expression of its own";
            evaluation.warnings.push(Fault::warning(statement.span, message).hint(hint));
        }
    }
}

/// The values that an expression spells out. The 3 of `-3` or of `3/4` is not one of them.
fn spelt_values(root: &Node) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut number_ends = 0;
    for part in root.parts(|_| true) {
        if part.span.start >= number_ends && spans.len() < 1_000 && (part.calls("pow") || part.is_literal()) {
            spans.push(part.span);
            number_ends = if part.literal_number().is_some() { part.span.end } else { number_ends };
        }
    }
    spans
}

fn warn_of_echo(evaluation: &mut Evaluation<'_>, statements: &[Statement]) {
    let Some(root) = evaluation.unit.root() else { return };
    let typed = &evaluation.unit.text.text()[root.span.range()];
    let is_echo = match statements {
        [Statement { stated: Stated::Exact(_), .. }] => root.literal_number().is_some(),
        [Statement { stated: Stated::Expression(text), .. }] => {
            expression::parse(text).ok() == expression::parse(typed).ok()
        }
        _ => false,
    };
    if is_echo {
        let message = "this claim cannot fail: the expression only repeats the words";
        evaluation.warnings.push(Fault::warning(root.span, message).hint(INTENDED_HINT));
    }
}
