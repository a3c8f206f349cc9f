//! Keeps text as text in HTML and XML.

use std::borrow::Cow;

/// Escapes text for an element's content or a quoted attribute. Characters that XML forbids become U+FFFD.
pub fn escape(text: &str) -> Cow<'_, str> {
    // 0xEF begins U+FFFE and U+FFFF.
    let is_suspect = |byte: u8| matches!(byte, b'&' | b'<' | b'>' | b'"' | 0..=8 | 11 | 12 | 14..=31 | 0xEF);
    // Not stopping at the first suspect lets the compiler test many bytes at once.
    if !text.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\t' | '\n' | '\r' => escaped.push(character),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    Cow::Owned(escaped)
}
