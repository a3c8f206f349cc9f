//! Reads an essay: front matter and Markdown to a tree with spans. It does no mathematics.

mod decode;
mod directives;
mod filler;
mod outline;
pub mod words;

use std::sync::Arc;

pub use decode::{check_size, decode};
pub use directives::{Directives, Entry, FigureBlock, InlineClaim};
pub use filler::{ClaimView, FigureView, Filler, LinkView};
pub use outline::{Anchor, Heading, Link, LinkKind, Place, Prose, ProseKind, Target};

use crate::diagnostic::{Fault, Source, Span};

/// The keys that a kind of figure takes, those common to all kinds included.
#[derive(Clone, Debug)]
pub struct KindSyntax {
    pub name: &'static str,
    pub keys: Vec<&'static str>,
    pub repeatable: Vec<&'static str>,
}

#[derive(Debug)]
pub struct Essay {
    pub source: Arc<Source>,
    pub front: FrontMatter,
    pub directives: Directives,
    pub headings: Vec<Heading>,
    pub links: Vec<Link>,
    pub anchors: Vec<Anchor>,
    pub prose: Vec<Prose>,
    pub faults: Vec<Fault>,
}

#[derive(Debug, Default)]
pub struct FrontMatter {
    /// The `title` key, or else the first `# Heading`, which then leaves the body.
    pub title: Option<Fragment>,
    pub summary: Option<Fragment>,
    pub date: Option<jiff::civil::Date>,
    pub draft: bool,
    pub ladder: Option<Located<String>>,
    pub rung: Option<Located<u32>>,
    pub aliases: Vec<Located<String>>,
    /// Every other key, for the templates.
    pub extra: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

/// Text with markup, formulas and values, which its essay can render.
#[derive(Clone, Debug, Default)]
pub struct Fragment;

#[derive(Debug, Default)]
pub struct Rendered {
    /// What goes inside the page's `<h1>`; empty if the essay has no title.
    pub title: String,
    pub body: String,
    /// Faults in the TeX of the body, title and summary.
    pub faults: Vec<Fault>,
}

pub fn read(source: Arc<Source>, _kinds: &[KindSyntax]) -> Essay {
    let (front, directives, headings, links, anchors, prose, faults) = Default::default();
    Essay { source, front, directives, headings, links, anchors, prose, faults }
}

impl Essay {
    pub fn render(&self, _filler: &mut impl Filler) -> Rendered {
        Rendered::default()
    }

    /// A title, summary or heading as HTML with no links or ids, fit to stand inside a link.
    /// Only the filler's `math` and `claim` are called.
    pub fn html(&self, _fragment: &Fragment, _filler: &mut impl Filler) -> String {
        String::new()
    }

    /// The same as plain text, not escaped. Only the filler's `claim` is called.
    pub fn plain(&self, _fragment: &Fragment, _filler: &impl Filler) -> String {
        String::new()
    }

    /// A figure or numbered image, without ids, for another place. `label_html` replaces its number.
    pub fn figure_again(
        &self,
        _anchor: &Anchor,
        _label_html: &str,
        _filler: &mut impl Filler,
    ) -> Option<String> {
        None
    }

    /// The anchor that a link's decoded `#fragment` means. Link to its `id`, which may be spelt otherwise.
    pub fn anchor(&self, fragment: &str) -> Option<&Anchor> {
        self.anchors.iter().find(|anchor| anchor.id == fragment)
    }

    /// The anchor of one of the figures in the directives; every figure has one.
    pub fn figure_anchor(&self, figure: usize) -> &Anchor {
        &self.anchors[figure]
    }
}
