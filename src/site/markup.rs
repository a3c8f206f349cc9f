//! Reads the words back out of HTML, and keeps them from becoming HTML again.

use std::borrow::Cow;

use crate::typeset::plain_text;

/// The words under one heading, or those above the first.
#[derive(Default, serde::Serialize)]
pub struct Section {
    pub id: String,
    /// It opens with the heading.
    pub text: String,
    #[serde(skip)]
    pub heading_length: usize,
}

/// Elements that may stand in the middle of a word.
const INLINE: &[&str] = &["a", "b", "code", "del", "em", "i", "span", "strong"];
/// Elements whose content is not words.
const WORDLESS: &[&str] = &["math", "script", "style", "svg"];
/// Begins the class of a note's number, at its mark and in the note.
const NOTE_NUMBER: &str = "class=\"note-";

pub fn sections(mut html: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut section = Section::default();
    while let Some((text, rest)) = html.split_once('<') {
        push_words(&mut section.text, &unescape(text));
        let (tag, rest) =
            rest.split_once(if rest.starts_with("!--") { "-->" } else { ">" }).unwrap_or_default();
        let name = tag.split([' ', '\n']).next().unwrap_or(tag);
        html = rest;
        match name.as_bytes() {
            [b'h', b'1'..=b'6'] => {
                let id = tag
                    .split_once("id=\"")
                    .and_then(|(_, value)| value.split('"').next())
                    .unwrap_or_default();
                sections.push(std::mem::replace(
                    &mut section,
                    Section { id: unescape(id).into(), ..Section::default() },
                ));
            }
            [b'/', b'h', b'1'..=b'6'] => {
                section.heading_length = section.text.len();
                section.text.push_str(" · ");
            }
            _ if WORDLESS.contains(&name) || tag.contains(NOTE_NUMBER) => {
                html = rest.split_once(&format!("</{name}>")).unwrap_or_default().1
            }
            _ if tag.starts_with("span class=\"tex\"") => {
                let (tex, after) = rest.split_once('<').unwrap_or_default();
                push_words(&mut section.text, &plain_text(&unescape(tex)));
                html = after.split_once('>').unwrap_or_default().1;
            }
            _ if INLINE.contains(&name.trim_start_matches('/')) && !tag.contains("class=\"note") => {}
            _ => push_words(&mut section.text, " "),
        }
    }
    push_words(&mut section.text, &unescape(html));
    sections.push(section);
    sections
}

/// Appends text with each run of white space as one space.
fn push_words(out: &mut String, text: &str) {
    for (index, word) in text.split([' ', '\n', '\t']).enumerate() {
        if index > 0 && !out.is_empty() && !out.ends_with(' ') {
            out.push(' ');
        }
        out.push_str(word);
    }
}

/// Undoes `typeset::escape`.
pub fn unescape(html: &str) -> Cow<'_, str> {
    if !html.contains('&') {
        return html.into();
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", " "), ("&amp;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, letter)| text.replace(entity, letter)).into()
}

/// JSON that stays text even if it is pasted into a `<script>`.
pub fn inert_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string").replace('<', "\\u003c")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_reader_sees_is_kept() {
        let html = "<p>Un<em>like</em> a &lt;b&gt;</p><!-- a > b --><h2 id=\"x\">Two</h2>\n<p>a<svg><text>b</text></svg></p>";
        let read: Vec<_> = sections(html).into_iter().map(|section| (section.id, section.text)).collect();
        assert_eq!(
            read,
            [(String::new(), "Unlike a <b> ".to_owned()), ("x".to_owned(), "Two · a ".to_owned())]
        );
    }
}
