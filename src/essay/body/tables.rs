//! Tables: each in a box that scrolls, with its columns of numbers marked.

use pulldown_cmark::{Alignment, Tag};

use super::{Closing, Walker};
use crate::diagnostic::{Fault, Span};
use crate::essay::fragment::Piece;
use crate::typeset::escape;

#[derive(Default)]
pub struct Table {
    alignments: Vec<Alignment>,
    /// Row by row. The parser gives every row as many cells as the head.
    cells: Vec<Cell>,
    /// Where the last cell with any text ended.
    text_end: usize,
}

struct Cell {
    /// The index of its opening tag.
    piece: usize,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nothing,
    Number,
    Words,
}

impl Walker<'_, '_> {
    pub(super) fn start_table_part(&mut self, tag: Tag, span: Span) -> Closing {
        match tag {
            Tag::Table(alignments) => {
                self.table = Table { alignments, ..Table::default() };
                self.block_markup("<div class=\"table-box\" tabindex=\"0\"><table>");
                Closing::Table
            }
            Tag::TableHead => self.element("<thead><tr>", "</tr></thead><tbody>\n"),
            Tag::TableRow => {
                self.markup("<tr>");
                Closing::Row
            }
            _ => {
                self.table.cells.push(Cell { piece: self.out.len(), content: content_of(self.typed(span)) });
                self.markup("<td>");
                Closing::Cell
            }
        }
    }

    /// An empty cell in the head heads nothing.
    fn is_header(&self, cell: usize) -> bool {
        cell < self.table.alignments.len() && self.table.cells[cell].content != Content::Nothing
    }

    pub(super) fn end_cell(&mut self, span: Span) {
        self.table.text_end = self.table.text_end.max(span.end);
        let cell = self.table.cells.len() - 1;
        if !self.is_header(cell) {
            return self.markup("</td>");
        }
        // A formula gives a header no name that a screen reader can announce with its cells.
        let first = self.table.cells[cell].piece + 1;
        if self.out[first..].iter().all(|piece| matches!(piece, Piece::Math(_) | Piece::Markup(_))) {
            let name = escape(&self.description(&self.out[first..])).into_owned();
            self.out
                .insert(first, Piece::Html(format!("<span role=\"group\" aria-label=\"{name}\">").into()));
            self.markup("</span>");
        }
        self.markup("</th>");
    }

    /// The parser drops surplus cells in silence.
    pub(super) fn end_row(&mut self, row: Span) {
        self.markup("</tr>\n");
        let rest = Span::new(self.table.text_end.clamp(row.start, row.end), row.end);
        let surplus = self.typed(rest).trim_start_matches(['|', ' ', '\t', '\n']);
        if !surplus.is_empty() {
            let span = Span::new(0, surplus.trim_end().len()).shifted(rest.end - surplus.len());
            let message = format!(
                "this row has more cells than the {} of the table's head",
                self.table.alignments.len()
            );
            self.fault(
                Fault::error(span, message)
                    .hint("write a bar inside a cell as `\\|`, or put its game in braces"),
            );
            self.reader.accounts.settle(self.text.locate(span));
        }
    }

    pub(super) fn end_table(&mut self) {
        self.markup("</tbody></table></div>\n");
        let width = self.table.alignments.len();
        for (column, alignment) in self.table.alignments.iter().enumerate() {
            let cells = || self.table.cells.iter().enumerate().skip(column).step_by(width);
            let is_numeric = cells().skip(1).map(|(_, cell)| cell.content).max() == Some(Content::Number);
            let (header, data) = match alignment {
                Alignment::Left => ("<th scope=\"col\" class=\"left\">", "<td class=\"left\">"),
                Alignment::Center => ("<th scope=\"col\" class=\"center\">", "<td class=\"center\">"),
                Alignment::Right => ("<th scope=\"col\" class=\"right\">", "<td class=\"right\">"),
                Alignment::None if is_numeric => {
                    ("<th scope=\"col\" class=\"numeric\">", "<td class=\"numeric\">")
                }
                Alignment::None => ("<th scope=\"col\">", "<td>"),
            };
            for (index, cell) in cells() {
                self.out[cell.piece] = Piece::Markup(if self.is_header(index) { header } else { data });
            }
        }
    }
}

fn content_of(cell: &str) -> Content {
    let cell = cell.trim();
    // A computed value is taken for a number, and a checked phrase is judged by its words.
    let words = cell
        .split("`=")
        .next()
        .unwrap_or_default()
        .replace("\\tfrac", "")
        .replace("\\frac", "")
        .replace("{.given}", "");
    let is_numeral =
        |part: char| part.is_numeric() || part.is_whitespace() || "+-−–—.,/%$[]{}*_".contains(part);
    if cell.chars().all(|part| "-–—".contains(part)) {
        Content::Nothing
    } else if words.chars().all(is_numeral)
        && (words.contains(char::is_numeric) || words.is_empty() && cell.ends_with('`'))
    {
        Content::Number
    } else {
        Content::Words
    }
}
