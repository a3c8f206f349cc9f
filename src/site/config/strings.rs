//! Ties the text of a TOML string to where it was typed, across quotes and escapes.

use crate::diagnostic::{Excerpt, Span};

/// The `value` of the string at `span`, each part of it tied to where it was typed.
pub fn excerpt(text: &str, span: Span, value: &str) -> Excerpt {
    let typed = &text[span.range()];
    let has_escapes = typed.starts_with('"');
    let mut rest = match typed.strip_prefix("\"\"\"").or(typed.strip_prefix("'''")) {
        Some(lines) => lines.strip_prefix('\n').unwrap_or(lines),
        None => &typed[1..],
    };
    let mut excerpt = Excerpt::new("", span.end - rest.len());
    for letter in value.chars() {
        // A backslash that ends a line removes the space after it.
        while has_escapes && rest.starts_with('\\') && rest[1..].starts_with([' ', '\t', '\n']) {
            rest = rest[1..].trim_start_matches([' ', '\t', '\n']);
        }
        excerpt.push(letter.encode_utf8(&mut [0; 4]), span.end - rest.len());
        let length = match rest.as_bytes() {
            [b'\\', b'x', ..] if has_escapes => 4,
            [b'\\', b'u', ..] if has_escapes => 6,
            [b'\\', b'U', ..] if has_escapes => 10,
            [b'\\', ..] if has_escapes => 2,
            _ => letter.len_utf8(),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    excerpt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_after_escapes_is_found_where_it_was_typed() {
        let typed = "\"\"\"\na = \\\"\\u2191\\\" \\\n   + wrong\"\"\"";
        let value = "a = \"↑\" + wrong";
        let excerpt = excerpt(typed, Span::new(0, typed.len()), value);
        assert_eq!(excerpt.text(), value);
        assert_eq!(&typed[excerpt.locate(Span::new(value.len() - 5, value.len())).range()], "wrong");
    }
}
