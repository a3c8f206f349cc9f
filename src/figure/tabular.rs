//! Finishes a figure that consists of tables.

use super::kind::Drawing;
use crate::drawing::{Canvas, Phrase, Table, footer};

/// The most cells in a two-way table.
pub const CELL_LIMIT: usize = 10_000;

/// The tables stand one above another. `subject` opens the description, and the footer completes it.
pub fn drawing(tables: &[Table], subject: &str, lines: &[Phrase], alt: Option<&str>) -> Drawing {
    let description = alt.map_or_else(|| describe(subject, lines), str::to_owned);
    let picture = Canvas::panels(tables.iter().map(Table::canvas).collect(), 0.0).svg(&description);
    let names = std::iter::once(description.as_str()).chain(std::iter::repeat("The same figure, continued"));
    Drawing {
        body: tables.iter().zip(names).map(|(table, name)| table.html(name)).collect(),
        footer: footer(lines),
        description,
        picture: Some(picture),
    }
}

pub fn describe(subject: &str, lines: &[Phrase]) -> String {
    format!("{subject} {}", Phrase::join(lines.iter().cloned(), " "))
}
