//! Where a fault lies, with as much of its line as is worth showing.

use std::borrow::Cow;

use super::{Diagnostic, Source};

/// A line of up to this many bytes is shown whole.
const SHORT_LINE: usize = 320;

/// How many bytes of a longer line are shown before the fault, of it, and after it.
const BEFORE: usize = 90;
const MARKED: usize = 160;
const AFTER: usize = 60;

/// Longer messages are cut in the middle, as they may quote a whole essay.
const LONGEST_MESSAGE: usize = 4000;

pub(super) struct Place {
    pub line: usize,
    pub column: usize,
    /// The column after the marked text, which ends with its first line.
    pub end_column: usize,
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Place {
    /// False for a fault in a file as a whole, such as a broken link to it.
    pub fn has_text(&self) -> bool {
        !(self.before.is_empty() && self.marked.is_empty() && self.after.is_empty())
    }
}

/// Each diagnostic with its place. Columns are counted on from the fault before, so that many
/// faults on one huge line cost no more than reading it once.
pub(super) fn places(diagnostics: &[Diagnostic]) -> impl Iterator<Item = (&Diagnostic, Place)> {
    let mut last: Option<(&Source, usize, usize, usize)> = None;
    diagnostics.iter().map(move |diagnostic| {
        let source: &Source = &diagnostic.source;
        let start = source.text.floor_char_boundary(diagnostic.fault.span.start);
        let (line, column) = match last {
            Some((known, offset, line, column))
                if std::ptr::eq(known, source) && (offset..=source.line_span(line).end).contains(&start) =>
            {
                (line, column + source.text[offset..start].chars().count())
            }
            _ => source.line_and_column(start),
        };
        last = Some((source, start, line, column));
        (diagnostic, place(source, start, diagnostic.fault.span.end, line, column))
    })
}

fn place(source: &Source, start: usize, end: usize, line: usize, column: usize) -> Place {
    let text = &source.text;
    let whole = source.line_span(line);
    let [before, marked, after] =
        if whole.range().len() <= SHORT_LINE { [SHORT_LINE; 3] } else { [BEFORE, MARKED, AFTER] };
    let end = text.floor_char_boundary(end.clamp(start, whole.end.min(start + marked)));
    let from = text.ceil_char_boundary(whole.start.max(start.saturating_sub(before)));
    let to = text.floor_char_boundary(whole.end.min(end + after));
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    Place {
        line,
        column,
        end_column: column + text[start..end].chars().count(),
        before: format!("{}{}", ellipsis(from > whole.start), harmless(&text[from..start])),
        marked: harmless(&text[start..end]).into_owned(),
        after: format!("{}{}", harmless(&text[end..to]), ellipsis(to < whole.end)),
    }
}

/// The text with a visible sign for each character that could command a terminal or reorder a line.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let sign = |character: char| match character {
        '\n' | '\t' => None,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        _ => None,
    };
    if text.chars().all(|character| sign(character).is_none()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|character| sign(character).unwrap_or(character)).collect()
}

/// A message, note or hint, fit for a person to read.
pub(super) fn readable(text: &str) -> Cow<'_, str> {
    if text.len() <= LONGEST_MESSAGE {
        return harmless(text);
    }
    let head = &text[..text.floor_char_boundary(LONGEST_MESSAGE / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - LONGEST_MESSAGE / 2)..];
    Cow::Owned(format!("{} … {}", harmless(head), harmless(tail)))
}
