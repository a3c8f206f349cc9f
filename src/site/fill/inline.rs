//! Titles, summaries and headings, which may hold formulas and values but no links or figures.

use minijinja::Value;

use crate::diagnostic::Fault;
use crate::engine::Notation;
use crate::essay::{ClaimView, Essay, FigureView, Filler, Fragment, LinkView};
use crate::typeset::{Typesetter, escape};

/// The same words as markup and as plain text.
#[derive(Clone, Default, PartialEq)]
pub struct Wording {
    pub html: String,
    pub text: String,
}

impl Wording {
    pub fn plain(text: &str) -> Self {
        Self { html: escape(text).into_owned(), text: text.to_owned() }
    }

    /// The HTML, which a template will not escape again.
    pub fn markup(&self) -> Value {
        Value::from_safe_string(self.html.clone())
    }
}

#[derive(Clone, Copy)]
pub struct Inline<'a> {
    pub typesetter: &'a Typesetter,
    pub claims: &'a [Option<Notation>],
}

impl Inline<'_> {
    pub fn wording(&mut self, essay: &Essay, fragment: &Fragment) -> Wording {
        Wording { html: essay.html(fragment, self), text: essay.plain(fragment, self) }
    }
}

impl Filler for Inline<'_> {
    fn math(&mut self, tex: &str, display: bool, out: &mut String) -> Result<(), Fault> {
        self.typesetter.html(tex, display, out)
    }

    fn claim(&self, index: usize) -> Option<ClaimView<'_>> {
        let value = self.claims.get(index)?.as_ref()?;
        Some(ClaimView { ascii: &value.ascii, tex: &value.tex })
    }

    fn figure(&mut self, _index: usize) -> Option<FigureView> {
        None
    }

    fn link(&mut self, _index: usize) -> LinkView {
        LinkView::Unlinked { html: String::new() }
    }

    fn code(&mut self, _language: &str, code: &str, out: &mut String) {
        out.push_str(&escape(code));
    }
}
