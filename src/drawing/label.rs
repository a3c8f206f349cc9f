//! Typeset text of known size, ready to be put on a canvas.

use super::{Phrase, Point, Rect, Side};
use crate::engine::Rational;
use crate::typeset::{Glyphs, Typesetter, plain_text};

/// Every label's box spans at least a capital's height and a tail's depth, so that baselines line up.
const LEAST_HEIGHT: f64 = 0.75;
const LEAST_DEPTH: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Label {
    pub(super) glyphs: Glyphs,
    pub(super) size: f64,
    pub(super) class: String,
}

impl Label {
    /// The usual font size, in pixels.
    pub const SIZE: f64 = 17.0;
    pub const SMALL: f64 = 14.0;

    /// Plain upright text, in any script.
    pub fn text(text: &str) -> Self {
        Self::of(Glyphs::words(text))
    }

    /// A formula. One that cannot be set is shown as plain text.
    pub fn tex(tex: &str) -> Self {
        Typesetter::plain().glyphs(tex).map_or_else(|_| Self::text(&plain_text(tex)), Self::of)
    }

    pub fn number(number: &Rational) -> Self {
        Phrase::default().number(number).label()
    }

    pub(super) fn of(glyphs: Glyphs) -> Self {
        Self { glyphs, size: Self::SIZE, class: "label".to_owned() }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Adds CSS classes, such as `left`, `right` or `muted`.
    pub fn class(self, class: &str) -> Self {
        Self { class: format!("{} {class}", self.class).trim_end().to_owned(), ..self }
    }

    pub fn width(&self) -> f64 {
        self.glyphs.width * self.size
    }

    pub fn height(&self) -> f64 {
        self.ascent() + self.glyphs.depth.max(LEAST_DEPTH) * self.size
    }

    pub(super) fn ascent(&self) -> f64 {
        self.glyphs.height.max(LEAST_HEIGHT) * self.size
    }

    /// The box that touches `point` and lies on that side of it.
    pub fn area(&self, point: Point, side: Side) -> Rect {
        let (across, down) = side.direction();
        let (width, height) = (self.width(), self.height());
        Rect::new(
            point.x + width * (across - 1.0) / 2.0,
            point.y + height * (down - 1.0) / 2.0,
            width,
            height,
        )
    }
}
