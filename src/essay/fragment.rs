//! Text that is ready to render but for what a filler must supply.

use super::formula::Formula;
use crate::diagnostic::Span;

/// Text with markup, formulas and values, which its essay can render.
#[derive(Clone, Debug, Default)]
pub struct Fragment {
    pub(super) pieces: Box<[Piece]>,
}

/// Most pieces point into the source, so an essay is little larger than its file.
/// Numbers are indices into the essay's lists.
#[derive(Clone, Debug)]
pub(super) enum Piece {
    Source(Span),
    Text(Box<str>),
    /// Our own tags.
    Markup(&'static str),
    /// HTML that only the page itself shows, not a contents list or a link's words.
    Html(Box<str>),
    /// An inline formula that stands in the source just as it is typeset.
    Math(Span),
    Formula(Box<Formula>),
    Code(Box<CodeBlock>),
    Value {
        claim: usize,
    },
    OpenPhrase {
        claim: usize,
    },
    ClosePhrase,
    OpenLink {
        link: usize,
    },
    CloseLink,
    /// The bare address, as an attribute's value.
    Address {
        link: usize,
    },
    Embed {
        link: usize,
    },
    Heading {
        anchor: usize,
    },
    Figure {
        number: usize,
    },
    NoteMark {
        note: usize,
        has_room: bool,
    },
    /// A place between blocks, for the notes that had no room beside their marks.
    NotesDue,
}

#[derive(Clone, Debug)]
pub(super) struct CodeBlock {
    pub language: String,
    pub code: String,
}

/// A computed figure or a numbered image.
#[derive(Debug)]
pub(super) struct Figure {
    pub anchor: usize,
    pub kind: &'static str,
    /// The `<img>`, if it is not computed.
    pub image: Fragment,
    pub caption: Fragment,
}

#[derive(Debug)]
pub(super) struct Note {
    pub anchor: usize,
    /// Without its `<p>`, if it is one paragraph.
    pub text: Fragment,
    pub is_one_paragraph: bool,
}

impl From<Vec<Piece>> for Fragment {
    fn from(pieces: Vec<Piece>) -> Self {
        Self { pieces: pieces.into_boxed_slice() }
    }
}

impl Fragment {
    /// The words and TeX, without any computed value.
    pub(super) fn typed_text(&self, source: &str) -> String {
        let words = self.pieces.iter().map(|piece| match piece {
            Piece::Source(span) | Piece::Math(span) => &source[span.range()],
            Piece::Text(text) => &**text,
            Piece::Formula(formula) => formula.tex.text(),
            _ => "",
        });
        words.collect()
    }
}
