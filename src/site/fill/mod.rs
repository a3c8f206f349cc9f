//! Fills an essay's text with what it cannot know by itself: values, drawings, addresses and type.

mod body;
mod inline;
mod sheet;

pub use body::{Body, Medium};
pub use inline::{Inline, Wording};
pub use sheet::Sheet;
