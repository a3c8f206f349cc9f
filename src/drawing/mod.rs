//! Scales, marks and label placement: where exact numbers become coordinates.
//!
//! A figure maps its facts through a [`Scale`] and puts marks and [`Label`]s on a [`Canvas`], whose frame
//! grows round them. A [`Phrase`] is one wording for a label, a footer and a description, and a [`Table`]
//! is set as HTML or on a canvas. Colours come only from classes, styled in `static/figures*.css`.

mod canvas;
mod geometry;
mod label;
mod marks;
mod phrase;
mod placement;
mod scale;
mod standalone;
mod table;
#[cfg(test)]
mod tests;
mod ticks;

pub use canvas::Canvas;
pub use geometry::{Point, Rect, Side};
pub use label::Label;
pub use marks::shade;
pub use phrase::{Phrase, footer};
pub use scale::{Scale, round_values};
pub use standalone::standalone;
pub use table::{Cell, Table};
