//! Tells from the start of a line, roughly as Markdown will, whether it begins a new block.

use super::run_length;
use super::stars::is_small_number;
use crate::diagnostic::{Fault, Span};
use crate::essay::words::is_listed;

/// A line that ends in one of these is in mid-sentence, so that a `1.` below it is no list.
const AWAITS_A_NUMBER: &str = "is are was be equals worth of to by at than exactly least most only = + - < >";

#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    pub start: usize,
    /// Past the indentation, the `>`s and the markers of lists and notes.
    pub content: usize,
    /// At the line break.
    pub end: usize,
    pub quote_depth: usize,
    /// The column of the first marker of a list item or note.
    pub marker: Option<usize>,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    #[default]
    Text,
    Blank,
    Fence,
    /// A heading, rule or table row, which is a block by itself.
    Single,
}

impl Line {
    pub fn at(text: &str, start: usize) -> Self {
        let end =
            memchr::memchr(b'\n', &text.as_bytes()[start..]).map_or(text.len(), |length| start + length);
        let mut line = Self { start, end, ..Self::default() };
        let mut rest = &text[start..end];
        loop {
            rest = rest.trim_start_matches([' ', '\t']);
            if let Some(quoted) = rest.strip_prefix('>') {
                line.quote_depth += 1;
                rest = quoted;
            } else if let Some(length) = marker_length(rest) {
                line.marker.get_or_insert(end - rest.len() - start);
                rest = &rest[length..];
            } else {
                break;
            }
        }
        line.content = end - rest.len();
        line.kind = if rest.is_empty() && line.marker.is_none() { LineKind::Blank } else { kind_of(rest) };
        line
    }

    pub fn and_following(self, text: &str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |line| {
            (line.end < text.len()).then(|| Self::at(text, line.end + 1))
        })
    }

    pub fn ends_passage(&self) -> bool {
        matches!(self.kind, LineKind::Blank | LineKind::Fence)
    }

    /// Whether this is more of the paragraph that `first` begins.
    pub fn continues(&self, first: &Self) -> bool {
        (first.kind, self.kind) == (LineKind::Text, LineKind::Text)
            && self.marker.is_none()
            && self.quote_depth <= first.quote_depth
    }

    /// The first star of `* + * = 0`, which is no bullet.
    pub fn star_that_begins_a_sum(&self, text: &str) -> Option<usize> {
        let star = self.start + self.marker?;
        let rest = text[star..self.end].strip_prefix("* ")?;
        let is_sum = rest.starts_with("+ ") && rest.contains('=');
        (is_sum || rest.starts_with("= ") || rest.starts_with("|| ")).then_some(star)
    }

    /// The `- 1` or `> 0` of a sentence that has wrapped after `above`, which Markdown takes for a new block.
    pub fn wrapped_sign(&self, above: &Self, text: &str) -> Option<Fault> {
        let sign = text[self.start..self.content].trim();
        if let Some(fault) = self.below_lone_equals(text) {
            return Some(fault);
        }
        let is_in_mid_sentence = (above.kind, above.marker, above.quote_depth) == (LineKind::Text, None, 0)
            && text[..self.start]
                .trim_end()
                .ends_with(|last: char| last.is_alphanumeric() || "})$*+-=".contains(last));
        if !is_in_mid_sentence || !matches!(sign, "-" | "+" | "*" | ">" | "1." | "1)") {
            return None;
        }
        let content = &text[self.content..self.end];
        let word = content.split([' ', ',', '.', '/']).next()?;
        let is_term = match word.as_bytes() {
            _ if sign.starts_with('1') => {
                let last = text[above.content..self.start].split_whitespace().next_back();
                !word.is_empty() && last.is_some_and(|last| is_listed(AWAITS_A_NUMBER, last))
            }
            _ if sign == "*" => matches!(word, "and" | "or" | "is"),
            [b'{', ..] | [b'*', b'0'..=b'9', ..] => true,
            [letter] if letter.is_ascii_alphabetic() => !b"aAI".contains(letter),
            _ => is_small_number(word),
        };
        let mut below = self.and_following(text).skip(1).take_while(|line| !line.ends_passage());
        if !is_term || below.any(|line| line.marker.is_some() || line.quote_depth > 0) {
            return None;
        }
        let block = if sign == ">" { "quotation" } else { "list" };
        let message = format!("the `{sign}` of this line starts a {block}, in the middle of a sentence");
        let hint = format!("move it to the end of the line above; for a {block}, put a blank line above it");
        Some(Fault::warning(Span::new(self.content, self.content + word.len()), message).hint(hint))
    }

    /// A `=` alone on its line makes a heading of the left side of an equation.
    fn below_lone_equals(&self, text: &str) -> Option<Fault> {
        let left_side = text[..self.start].strip_suffix("\n=\n")?;
        let word = text[self.content..self.end].split(' ').next()?;
        let message = "the `=` above this line makes a heading of the text above it";
        let fault = Fault::warning(Span::new(self.content, self.content + word.len()), message);
        let hint = "put it on a line with one of its sides; for a heading, put a blank line below it";
        (!left_side.ends_with('\n')).then(|| fault.hint(hint))
    }

    /// What is wrong if this line ends up as running text.
    pub fn suspicion(&self, text: &str) -> Option<Fault> {
        let content = text[self.content..self.end].trim_end();
        let span = Span::new(self.content, self.content + content.len());
        if is_table_rule(content) {
            let fault =
                Fault::error(span, "this table's head and the rule under it have different numbers of cells");
            return Some(fault.hint("give each column one `---`, and write a bar inside a cell as `\\|`"));
        }
        if content == "+++" && crate::essay::front::starts_with_key(text.get(self.end + 1..)?) {
            let fault = Fault::error(span, "this front matter is being shown as text");
            return Some(fault.hint("move it to the top of the file"));
        }
        let info = content.trim_start_matches(['\'', '´', '‘', '’', '｀']);
        if content[..content.len() - info.len()].chars().count() == 3 && is_kind_and_id(info) {
            let fault =
                Fault::error(span, "nothing checks this block, because these marks are not backticks");
            return Some(fault.hint("open and close it with ```"));
        }
        let word = content.strip_prefix(":::")?.trim_start_matches([':', ' ', '{', '.']);
        let word = &word[..word.find(|next: char| !next.is_alphabetic()).unwrap_or(word.len())];
        crate::essay::statement::misspelt_block(word, span)
    }
}

fn is_kind_and_id(info: &str) -> bool {
    let kind = info.split('#').next().unwrap_or_default().trim();
    !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

fn marker_length(text: &str) -> Option<usize> {
    let length = match text.as_bytes() {
        [b'-' | b'+' | b'*', ..] => 1,
        [b'0'..=b'9', ..] => {
            let digits = text.bytes().take_while(u8::is_ascii_digit).count();
            (digits < 10 && text[digits..].starts_with(['.', ')'])).then_some(digits + 1)?
        }
        [b'[', b'^', ..] => {
            let close = text.find(']')?;
            return text[close..].starts_with("]:").then_some(close + 2);
        }
        _ => return None,
    };
    matches!(text.as_bytes().get(length), None | Some(b' ' | b'\t')).then_some(length)
}

fn kind_of(content: &str) -> LineKind {
    let is_single = match content.as_bytes() {
        [b'~', b'~', b'~', ..] => return LineKind::Fence,
        [b'`', b'`', b'`', ..] if !content.trim_start_matches('`').contains('`') => return LineKind::Fence,
        [b'#', ..] => content[run_length(content, b'#')..].chars().next().is_none_or(char::is_whitespace),
        [b'|', ..] | b"+++" => true,
        [b'-' | b'=' | b'_' | b':', ..] => content.bytes().all(|byte| b"-=_:| ".contains(&byte)),
        _ => false,
    };
    if is_single { LineKind::Single } else { LineKind::Text }
}

fn is_table_rule(content: &str) -> bool {
    content.bytes().all(|byte| b"-:| ".contains(&byte)) && content.contains('|') && content.contains("--")
}

/// The lines of `span`, each with its line break, less the `>`s of the quotation that it stands in.
pub fn quoted_runs(text: &str, span: Span, quote_depth: usize) -> impl Iterator<Item = Span> {
    let mut end = span.start;
    text[span.range()].split_inclusive('\n').enumerate().map(move |(index, mut line)| {
        end += line.len();
        for _ in 0..if index == 0 { 0 } else { quote_depth } {
            let Some(quoted) = line.trim_start_matches([' ', '\t']).strip_prefix('>') else { break };
            line = quoted.strip_prefix(' ').unwrap_or(quoted);
        }
        Span::new(end - line.len(), end)
    })
}
