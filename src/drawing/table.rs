//! A table of phrases and small pictures: HTML on a page, and a canvas where only SVG will do.

use super::{Canvas, Label, Phrase, Point, Rect, Side};
use crate::engine::Rational;
use crate::typeset::escape;

const PADDING: Point = Point::new(10.0, 5.0);

#[derive(Clone, Debug, Default)]
pub struct Cell {
    phrase: Phrase,
    picture: Option<Canvas>,
    classes: Vec<String>,
    heads_row: bool,
    /// How many rows under its own it covers.
    rows_below: usize,
    is_covered: bool,
}

impl Cell {
    pub fn new(phrase: impl Into<Phrase>) -> Self {
        Self { phrase: phrase.into(), ..Self::default() }
    }

    /// A number, aligned to the right.
    pub fn number(number: &Rational) -> Self {
        Self::new(Phrase::default().number(number)).class("numeric")
    }

    /// A picture, such as a bar, that repeats what other cells say.
    pub fn picture(picture: Canvas) -> Self {
        Self { picture: Some(picture), ..Self::default() }
    }

    /// Adds a CSS class: `numeric` aligns to the right and `centred` in the middle, `opens-group` draws a
    /// rule above, `breach` is red, and see [`super::shade`].
    pub fn class(mut self, class: &str) -> Self {
        self.classes.push(class.to_owned());
        self
    }

    /// Makes this the heading of its row.
    pub fn heading(self) -> Self {
        Self { heads_row: true, ..self }
    }

    /// This cell spread over several rows, then the cells that hold its place in the rows below.
    pub fn spanning(self, rows: usize) -> impl Iterator<Item = Self> {
        let rows_below = rows.saturating_sub(1);
        let covered = Self { is_covered: true, ..Self::default() };
        std::iter::once(Self { rows_below, ..self }).chain(std::iter::repeat_n(covered, rows_below))
    }

    fn write(&self, heads_column: bool, html: &mut String) {
        let (tag, scope) = match (heads_column, self.heads_row) {
            _ if self.is_covered => return,
            _ if self.phrase.to_string().is_empty() => ("td", ""),
            (true, _) => ("th", " scope=\"col\""),
            (_, true) => ("th", " scope=\"row\""),
            _ => ("td", ""),
        };
        html.extend(["<", tag, scope]);
        if self.rows_below > 0 {
            html.push_str(&format!(" rowspan=\"{}\"", self.rows_below + 1));
        }
        if !self.classes.is_empty() {
            html.extend([" class=\"", &escape(&self.classes.join(" ")), "\""]);
        }
        let content = self.picture.clone().map_or_else(|| self.phrase.html(), Canvas::decoration);
        // A heading takes no name from MathML, so one with a formula is named in plain text.
        let content = match tag == "th" && content.contains("<math") {
            true => {
                let name = self.phrase.to_string();
                format!("<span role=\"group\" aria-label=\"{}\">{content}</span>", escape(&name))
            }
            false => content,
        };
        html.extend([">", &content, "</", tag, ">"]);
    }

    fn content(&self) -> Canvas {
        self.picture.clone().unwrap_or_else(|| {
            let mut canvas = Canvas::default();
            let label: Label = self.phrase.label().class(&self.classes.join(" "));
            canvas.label(&label, Point::default(), Side::Right);
            canvas
        })
    }

    fn draw(&self, content: Canvas, area: Rect, canvas: &mut Canvas) {
        if let Some(shade) = self.classes.iter().find(|class| class.starts_with("shade-")) {
            canvas.rect(shade, area);
        }
        let bounds = content.bounds();
        let has = |wanted: &str| self.classes.iter().any(|class| class == wanted);
        let x = if has("numeric") {
            area.right - PADDING.x - bounds.right
        } else if has("centred") {
            area.point(Side::Centre).x - bounds.point(Side::Centre).x
        } else {
            area.left + PADDING.x - bounds.left
        };
        if has("opens-group") {
            canvas.line("rule", area.point(Side::AboveLeft), area.point(Side::AboveRight));
        }
        canvas.insert("", content, Point::new(x, area.point(Side::Centre).y - bounds.point(Side::Centre).y));
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    /// The headings, then the body.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = Cell>) -> Self {
        Self { rows: vec![headings.into_iter().collect()] }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// A `<table class="figure-table">`, which a screen reader announces by its description.
    pub fn html(&self, description: &str) -> String {
        let mut html =
            format!("<table class=\"figure-table\" aria-label=\"{}\"><thead>", escape(description));
        for (index, row) in self.rows.iter().enumerate() {
            html.push_str("<tr>");
            row.iter().for_each(|cell| cell.write(index == 0, &mut html));
            html.push_str(if index == 0 { "</tr></thead><tbody>" } else { "</tr>" });
        }
        html + "</tbody></table>"
    }

    /// The same table as a drawing, for a standalone SVG.
    pub fn canvas(&self) -> Canvas {
        let contents: Vec<Vec<Canvas>> =
            self.rows.iter().map(|row| row.iter().map(Cell::content).collect()).collect();
        let column_width = |column: usize| {
            let widths =
                contents.iter().filter_map(|row| row.get(column)).map(|content| content.bounds().width());
            widths.fold(0.0, f64::max) + 2.0 * PADDING.x
        };
        let widths: Vec<f64> =
            (0..contents.iter().map(Vec::len).max().unwrap_or(0)).map(column_width).collect();
        let mut canvas = Canvas::default();
        let (mut top, mut rules) = (0.0, Vec::new());
        for (cells, contents) in self.rows.iter().zip(contents) {
            let height = contents.iter().map(|content| content.bounds().height()).fold(0.0, f64::max)
                + 2.0 * PADDING.y;
            let mut left = 0.0;
            for ((cell, content), &width) in cells.iter().zip(contents).zip(&widths) {
                cell.draw(content, Rect::new(left, top, width, height), &mut canvas);
                left += width;
            }
            rules.push(top);
            top += height;
        }
        for y in rules.into_iter().take(2).chain([top]) {
            canvas.line("axis", Point::new(0.0, y), Point::new(widths.iter().sum(), y));
        }
        canvas
    }
}
