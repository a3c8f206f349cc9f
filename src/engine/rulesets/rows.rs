//! Cuts a board's text into rows, and says where a text is wrong.

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misprint {
    /// The byte at fault.
    pub offset: usize,
    pub message: String,
    pub hint: String,
}

impl Misprint {
    pub(super) fn new(offset: usize, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { offset, message: message.into(), hint: hint.into() }
    }

    /// A character that the ruleset does not have. `legend` lists those that it has.
    pub(super) fn stranger(offset: usize, character: char, title: &str, legend: &str) -> Self {
        let name = match character {
            ' ' => "a space".to_owned(),
            '!'..='~' => format!("`{character}`"),
            _ if character.is_control() || character.is_whitespace() => {
                format!("the character U+{:04X}", u32::from(character))
            }
            _ => format!("`{character}` (U+{:04X})", u32::from(character)),
        };
        Self::new(offset, format!("{name} has no meaning in {title}"), format!("use {legend}"))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub offset: usize,
    pub text: &'a str,
}

impl Row<'_> {
    /// Each character, with its place in the whole text.
    pub fn characters(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.char_indices().map(|(index, character)| (self.offset + index, character))
    }
}

/// A row ends at `|`, at a line break, or at both. Spaces are dropped only beside a line break, since
/// elsewhere they might be meant for empty cells. So might a deeper indentation, which is refused.
pub(super) fn rows(text: &str) -> Result<Vec<Row<'_>>, Misprint> {
    let (mut rows, mut line_start, mut margin) = (Vec::new(), 0, None);
    let is_block = text.contains('\n');
    for line in text.split('\n') {
        let content = if is_block { line.trim() } else { line };
        let indentation = if is_block { &line[..line.len() - line.trim_start().len()] } else { "" };
        let mut offset = line_start + indentation.len();
        if line_start > 0 && !content.is_empty() && *margin.get_or_insert(indentation) != indentation {
            let hint = "indent every row alike, and give each cell a character";
            return Err(Misprint::new(offset, "this row is not indented like the one above", hint));
        }
        for text in content.split_terminator('|') {
            if text.is_empty() {
                return Err(Misprint::new(offset, "this `|` ends a row that has nothing in it", "remove it"));
            }
            rows.push(Row { offset, text });
            offset += text.len() + 1;
        }
        line_start += line.len() + 1;
    }
    Ok(rows)
}
