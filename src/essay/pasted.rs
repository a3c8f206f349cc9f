//! The characters that come with text pasted from a word processor, a paper or a web page.

use crate::diagnostic::{Fault, Span};

/// Each is replaced by one character, so lines and columns stay as the author's editor has them.
const ODD_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{2003}', '\u{3000}'];
const PAGE_AND_LINE_BREAKS: [char; 5] = ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Makes plain spaces of those that only look like one where Markdown, TOML or YAML needs one.
pub fn with_plain_spacing(text: String) -> String {
    let has_break = memchr::memchr2(0xb, 0xc, text.as_bytes()).is_some();
    if !has_break && (text.is_ascii() || !text.contains(ODD_SPACES) && !text.contains(PAGE_AND_LINE_BREAKS)) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.replace(PAGE_AND_LINE_BREAKS, " ").split_inclusive('\n') {
        let (structure, content) = line.split_at(structure_length(line));
        plain += &structure.replace(ODD_SPACES, " ");
        plain += content;
    }
    plain
}

/// How much of a line is indentation, markers, a fence, or a key with its `=` or `:`.
fn structure_length(line: &str) -> usize {
    let content = line.trim_start_matches(|first: char| first.is_whitespace() || "#>*+-|:".contains(first));
    if content.starts_with("```") || content.starts_with("~~~") {
        return line.len();
    }
    let after_number = content.trim_start_matches(|first: char| first.is_ascii_digit());
    let after_key =
        content.trim_start_matches(|first: char| first.is_ascii_lowercase() || "_-".contains(first));
    let after_marker =
        after_number.strip_prefix(['.', ')']).or_else(|| after_key.trim_start().strip_prefix(['=', ':']));
    // Four no-break spaces are a paragraph's indent, not code.
    let is_indent = !content.is_empty() && line.chars().take(4).all(|first| ODD_SPACES.contains(&first));
    if is_indent && line.trim_start().len() == content.len() {
        return 0;
    }
    line.len() - after_marker.map_or(content, str::trim_start).len()
}

/// What shows that the text was damaged on its way into the file.
pub fn damage(text: &str) -> Option<Fault> {
    if text.trim().is_empty() {
        return Some(Fault::warning(Span::default(), "this essay is empty"));
    }
    let is_control = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t';
    if text.bytes().fold(false, |found, byte| found | is_control(byte)) {
        let at = text.bytes().position(is_control)?;
        let message =
            format!("the control character U+{:04X} cannot be shown on a page", text.as_bytes()[at]);
        let hint = "it may be a terminal's colour code, or a ligature from a PDF: type the words again";
        return Some(Fault::warning(Span::new(at, at + 1), message).hint(hint));
    }
    let at = text.find(char::REPLACEMENT_CHARACTER)?;
    let fault =
        Fault::warning(Span::new(at, at + 1), "a character was lost here when the text changed its encoding");
    Some(fault.hint("type it again"))
}
