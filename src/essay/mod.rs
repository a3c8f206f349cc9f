//! Reads an essay: front matter and Markdown to a tree with spans. It does no mathematics.

mod directives;

pub use directives::{Directives, Entry, FigureBlock, InlineClaim};
