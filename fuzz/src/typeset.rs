//! The little that the essay reader asks of the typesetter, without the libraries that lay out TeX.

#[path = "../../src/typeset/escape.rs"]
mod escape;

pub use escape::escape;

pub fn plain_text(tex: &str) -> String {
    tex.to_owned()
}
