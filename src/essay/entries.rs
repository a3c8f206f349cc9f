//! Reads the `key: value` lines of a figure's block.

use super::unchecked::{CLAIM_KEYS, RULE_KEY, is_expression};
use super::{Entry, KindSyntax};
use crate::diagnostic::{Excerpt, Fault, Span, did_you_mean, nearest};

/// An entry that may yet be continued, in offsets of the block's text.
struct Written {
    /// None if the line was at fault, so that what continues it is passed over.
    key: Option<&'static str>,
    key_span: Span,
    value: Span,
}

pub fn read(block: &Excerpt, kind: &KindSyntax, faults: &mut Vec<Fault>) -> Vec<Entry> {
    let mut written: Vec<Written> = Vec::new();
    let mut given = Vec::new();
    let mut end = 0;
    for line in block.text().split_inclusive('\n') {
        end += line.len();
        let content = line.trim();
        if content.is_empty() {
            continue;
        }
        let span = Span::new(0, content.len()).shifted(end - line.trim_start().len());
        let is_indented = line.starts_with(char::is_whitespace);
        let fault = if is_indented { indented_key(content, kind) } else { None };
        if let Some(above) = written.last_mut().filter(|_| is_indented && fault.is_none()) {
            above.value.end = span.end;
            continue;
        }
        let entry = fault.map_or_else(|| entry(content, kind, &mut given), Err).unwrap_or_else(|fault| {
            faults.push(block.place(Fault { span: fault.span.shifted(span.start), ..fault }));
            Written { key: None, key_span: Span::default(), value: Span::default() }
        });
        written.push(Written {
            key_span: entry.key_span.shifted(span.start),
            value: entry.value.shifted(span.start),
            ..entry
        });
    }
    let entries = written.into_iter().filter_map(|Written { key, key_span, value }| {
        Some(Entry { key: key?, key_span: block.locate(key_span), value: block.slice(value).trimmed() })
    });
    entries.collect()
}

/// The word before the colon, and where the value starts.
fn split_key(line: &str) -> Option<(&str, usize)> {
    let (key, value) = line.split_once([':', '：'])?;
    let key = key.trim_end();
    let is_word = !key.is_empty()
        && key.len() < 40
        && key.chars().all(|part| part.is_alphanumeric() || "-_ ".contains(part));
    is_word.then_some((key, line.len() - value.len()))
}

fn known_key(word: &str, kind: &KindSyntax) -> Option<&'static str> {
    kind.keys.iter().copied().find(|key| key.eq_ignore_ascii_case(word))
}

/// An indented claim, even a misspelt one, would pass as more of a caption.
fn indented_key(line: &str, kind: &KindSyntax) -> Option<Fault> {
    let is_claim =
        |word: &str| nearest(word, CLAIM_KEYS.into_iter().chain(known_key(RULE_KEY, kind))).is_some();
    let is_equation = is_expression(line);
    let word = match split_key(line) {
        Some((word, _)) if known_key(word, kind).is_some() => word,
        Some((word, _)) if is_claim(word) && line.contains(['=', '<', '>', '(', '_']) => word,
        Some((word, _)) if is_equation && !word.contains(' ') => word,
        _ => line.split(' ').next().filter(|word| is_equation && CLAIM_KEYS.contains(word))?,
    };
    let message = format!("`{word}:` is indented, so it would only continue the line above");
    Some(Fault::error(Span::new(0, word.len()), message).hint("start a key at the left edge of the block"))
}

fn entry(line: &str, kind: &KindSyntax, given: &mut Vec<&'static str>) -> Result<Written, Fault> {
    let Some((word, value_start)) = split_key(line) else { return Err(keyless(line, kind)) };
    let key_span = Span::new(0, word.len());
    let key = known_key(word, kind).ok_or_else(|| {
        let hint = did_you_mean(word, kind.keys.iter().copied())
            .unwrap_or_else(|| format!("its keys are {}", kind.keys.join(", ")));
        Fault::error(key_span, format!("the figure `{}` has no key `{word}`", kind.name)).hint(hint)
    })?;
    if given.contains(&key) {
        let fault = Fault::error(key_span, format!("`{key}` is given twice"));
        return Err(fault.hint("keep one; to continue a value on another line, indent that line"));
    }
    if !kind.repeatable.contains(&key) {
        given.push(key);
    }
    Ok(Written { key: Some(key), key_span, value: Span::new(value_start, line.len()) })
}

fn keyless(line: &str, kind: &KindSyntax) -> Fault {
    let first_word = line.split([' ', '=']).next().unwrap_or_default();
    let hint = match known_key(first_word, kind) {
        Some(key) => format!("put a colon after the key: `{key}: …`"),
        None => "to continue the line above, indent this one".to_owned(),
    };
    Fault::error(Span::new(0, line.len()), "each line of a figure is `key: value`").hint(hint)
}
