//! Reads TOML, with hints for the slips of those who seldom write it.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};
use serde_json::Value;

use super::{Field, swallowed_command};
use crate::diagnostic::{Fault, Span};

pub(super) fn fields(text: &str, faults: &mut Vec<Fault>) -> Vec<Field> {
    let table = match DeTable::parse(text) {
        Ok(table) => table.into_inner(),
        Err(error) => {
            faults.push(syntax_fault(text, &error));
            return Vec::new();
        }
    };
    let fields = table.iter().map(|(key, value)| Field {
        key: key.get_ref().to_string(),
        key_span: key.span().into(),
        value: to_json(text, value, faults),
        span: value.span().into(),
    });
    fields.collect()
}

fn to_json(text: &str, value: &Spanned<DeValue>, faults: &mut Vec<Fault>) -> Value {
    let typed = text.get(value.span()).unwrap_or_default();
    match value.get_ref() {
        DeValue::String(string) => {
            faults.extend(
                typed.starts_with('"').then(|| swallowed_command(typed, value.span().start)).flatten(),
            );
            string.as_ref().into()
        }
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).map_or(typed.into(), Value::from)
        }
        DeValue::Float(float) => float.as_str().parse::<f64>().map_or(typed.into(), Value::from),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(_) => typed.into(),
        DeValue::Array(members) => members.iter().map(|member| to_json(text, member, faults)).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), to_json(text, value, faults)))
            .collect(),
    }
}

pub fn syntax_fault(text: &str, error: &::toml::de::Error) -> Fault {
    let span = error.span().map_or_else(Span::default, Span::from);
    let at = text.floor_char_boundary(span.start);
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
    if let Some(fault) = swallowed_command(line, start).filter(|_| {
        !value.starts_with('\'') && ["escape", "unicode"].iter().any(|word| error.message().contains(word))
    }) {
        return fault;
    }
    if key == "date"
        && let Err(fault) =
            super::date::read(value.trim_matches(['"', '“', '”']), Span::new(at, start + line.len()))
    {
        return fault;
    }
    Fault::error(span, format!("this is not valid TOML: {}", error.message().trim()))
        .maybe_hint(hint(line, key, value))
}

fn hint(line: &str, key: &str, value: &str) -> Option<String> {
    if key.contains(':') {
        return Some(
            "TOML has `key = \"value\"`; `key: value` is YAML, which stands between `---` lines".to_owned(),
        );
    }
    if let Some(stranger) = key
        .chars()
        .chain(value.chars().take(1))
        .find(|part| !part.is_ascii() && !part.is_alphabetic() && !"“”‘’„".contains(*part))
    {
        return Some(format!(
            "this line has the character U+{:04X}, which may be invisible: type it again",
            u32::from(stranger)
        ));
    }
    let quotes = value.matches('"').count() - value.matches("\\\"").count();
    if value.starts_with(['“', '”', '‘', '’', '„']) || quotes < 2 && line.contains(['“', '”']) {
        Some("a word processor has curled the quotation marks: use straight ones, \"…\"".to_owned())
    } else if ["true", "false", "yes", "no"].contains(&value.to_lowercase().as_str()) {
        Some("TOML spells truth values `true` and `false`".to_owned())
    } else if !value.is_empty() && !value.starts_with(['"', '\'', '[']) {
        Some(format!("text needs quotation marks: {key} = '{value}'"))
    } else if value.starts_with('"') && quotes > 2 && !value.starts_with("\"\"\"") {
        Some("to have \" inside a value, put the value between single quotes".to_owned())
    } else {
        (value.starts_with('\'') && value.matches('\'').count() == 3).then(|| {
            "to have ' inside a value, put the value between three single quotes: '''…'''".to_owned()
        })
    }
}
