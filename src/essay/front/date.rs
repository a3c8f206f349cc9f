//! Reads a date in any form that can mean only one day.

use jiff::civil::Date;

use crate::diagnostic::{Fault, Span};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

#[derive(Clone, Copy)]
enum Part {
    Year(i16),
    Month(i8),
    /// A day, or a month in figures.
    Small(i8),
}

/// The day as written: a time of day and a time zone are passed over.
pub fn read(text: &str, span: Span) -> Result<Date, Fault> {
    let refuse = |why: &str| {
        Fault::error(span, format!("the date `{text}` {why}"))
            .hint("write it as 2024-03-09 or \"9 March 2024\"")
    };
    let (year, month, day) = match parts(without_time(text)).as_deref() {
        Some(
            &([Part::Year(year), Part::Small(month) | Part::Month(month), Part::Small(day)]
            | [Part::Small(day), Part::Month(month), Part::Year(year)]
            | [Part::Month(month), Part::Small(day), Part::Year(year)]),
        ) => (year, month, day),
        Some(&[Part::Small(first), Part::Small(second), Part::Year(year)]) => {
            match (month_name(first), month_name(second)) {
                (Some(one), Some(other)) if first != second => {
                    return Err(refuse(&format!(
                        "is ambiguous: it could be {first} {other} or {second} {one}"
                    )));
                }
                _ => (year, first.min(second), first.max(second)),
            }
        }
        _ => return Err(refuse("does not give a day, a month and a year of four digits")),
    };
    Date::new(year, month, day).map_err(|_| match (month_name(month), Date::new(year, month, 1)) {
        (Some(name), Ok(first)) => {
            refuse(&format!("does not exist: {name} {year} has {} days", first.days_in_month()))
        }
        _ => refuse(&format!("does not exist: there is no month {month}")),
    })
}

fn month_name(month: i8) -> Option<&'static str> {
    MONTHS.get(usize::try_from(month).ok()?.checked_sub(1)?).copied()
}

fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text.trim_end_matches('Z') };
    before
        .trim_end_matches(|last: char| last.is_ascii_digit())
        .trim_end_matches(['T', 't'])
        .trim_end_matches(" at ")
}

fn parts(text: &str) -> Option<Vec<Part>> {
    if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return [&text[..4], &text[4..6], &text[6..]].into_iter().map(part).collect();
    }
    let words = text.split(|gap: char| !gap.is_alphanumeric());
    words
        .filter(|word| !matches!(*word, "" | "of" | "the") && position(&WEEKDAYS, word).is_none())
        .map(part)
        .collect()
}

fn part(word: &str) -> Option<Part> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix)).unwrap_or(word);
    match position(&MONTHS, word) {
        Some(index) => Some(Part::Month(i8::try_from(index + 1).ok()?)),
        None if word.len() == 4 && digits == word => word.parse().ok().map(Part::Year),
        None => digits.parse().ok().filter(|_| digits.len() <= 2).map(Part::Small),
    }
}

/// The name of which `word` is the first three letters or more.
fn position(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|name| {
        word.len() >= 3 && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    })
}
