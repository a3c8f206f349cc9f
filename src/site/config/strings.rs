//! TOML's quoting, which does not suit TeX: where a string's text stands, and what its escapes swallowed.

use crate::diagnostic::{Excerpt, Fault, Span};

const SINGLE_QUOTES: &str = "put the text in single quotes ('…' or '''…'''), which keep every backslash";

pub fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().map(Span::from).unwrap_or_default();
    let start = text.floor_char_boundary(span.start);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let hint = if error.message().contains("escape") || error.message().contains("unicode") {
        Some(SINGLE_QUOTES)
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("this line has a word processor's curly quotes; type straight ones")
    } else if line.contains('\u{a0}') {
        Some("this line has a no-break space; type a plain one")
    } else {
        None
    };
    Fault::error(span, format!("this is not TOML: {}", error.message())).maybe_hint(hint.map(str::to_owned))
}

/// Finds a TeX command, such as `\tfrac`, whose start the string at `span` reads as a control character.
pub fn swallowed_command(text: &str, span: Span, has_lines: bool) -> Option<Fault> {
    let mut rest = text[span.range()].strip_prefix('"')?;
    while let Some((_, escape)) = rest.split_once('\\') {
        let name =
            &escape[..escape.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(escape.len())];
        let is_line_break = name == "n" || has_lines && name.starts_with('n');
        if name.starts_with(['b', 'e', 'f', 'n', 'r', 't']) && !is_line_break {
            let start = span.end - escape.len() - 1;
            let message =
                format!("in double quotes, the `\\{}` of `\\{name}` is a control character", &name[..1]);
            return Some(Fault::error(Span::new(start, start + 1 + name.len()), message).hint(SINGLE_QUOTES));
        }
        rest = escape.strip_prefix('\\').unwrap_or(escape);
    }
    None
}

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

    #[test]
    fn only_commands_that_double_quotes_would_spoil_are_refused() {
        let is_refused = |typed: &str| swallowed_command(typed, Span::new(0, typed.len()), false).is_some();
        assert!([r#""\tfrac12""#, r#""\\ \beta""#, r#""\nim""#].map(is_refused) == [true; 3]);
        assert!([r"'\tfrac12'", r#""\\tfrac12""#, r#""a\n b \"c\"""#].map(is_refused) == [false; 3]);
    }
}
