//! Fills an essay's body for one medium: its page, the feed or the search index.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Inline, Sheet};
use crate::diagnostic::Fault;
use crate::essay::{ClaimView, FigureView, Filler, LinkView, Rendered};
use crate::site::links::Destination;
use crate::site::listing::{feed, ledger};
use crate::site::setup::Setup;
use crate::site::{address, theme};
use crate::typeset::escape;

pub enum Medium<'a> {
    Page,
    /// A feed reader has neither our styles nor our address. It gets MathML, and pictures as files.
    Feed,
    /// Only words. It keeps the plain text of the formulas that it has met.
    Search(&'a mut FxHashMap<String, String>),
}

pub struct Body<'a> {
    setup: &'a Setup,
    sheet: &'a Sheet,
    inline: Inline<'a>,
    medium: Medium<'a>,
    /// The address of the page being made, which for a figure shown again is not the sheet's.
    page: &'a str,
}

impl<'a> Body<'a> {
    pub fn render(setup: &'a Setup, sheet: &'a Sheet, medium: Medium<'a>) -> Rendered {
        let inline = sheet.entry.inline(&setup.config.typesetter);
        sheet.entry.essay().render(&mut Self {
            setup,
            sheet,
            inline,
            medium,
            page: &sheet.entry.card.address,
        })
    }

    fn href(&self, address: &str, suffix: &str) -> String {
        match self.medium {
            Medium::Feed => self.setup.url(address) + suffix,
            _ if address == self.page && suffix.starts_with('#') => suffix.to_owned(),
            _ => self.setup.href(self.page, address) + suffix,
        }
    }

    /// Text made for a page, as this medium needs it.
    fn adapted(&self, html: &str) -> String {
        match self.medium {
            Medium::Feed => feed::with_mathml(html, self.inline.typesetter),
            Medium::Page | Medium::Search(_) => html.to_owned(),
        }
    }

    fn figure_again(&mut self, lender: usize, anchor: usize) -> Option<String> {
        let sheet = self.sheet.lenders.get(&lender)?;
        let (entry, anchor) = (&sheet.entry, &sheet.entry.essay().anchors[anchor]);
        let href = self.href(&entry.card.address, &format!("#{}", address::encode(&anchor.id)));
        let origin = match entry.card.address == self.page {
            true => ", again".to_owned(),
            false => format!(" of “{}”", self.adapted(&entry.card.title.html)),
        };
        let label = format!("<a href=\"{}\">{}{origin}</a>.", escape(&href), anchor.target.label()?);
        let medium = match &mut self.medium {
            Medium::Page => Medium::Page,
            Medium::Feed => Medium::Feed,
            Medium::Search(formulas) => Medium::Search(formulas),
        };
        let inline = entry.inline(self.inline.typesetter);
        entry.essay().figure_again(
            anchor,
            &label,
            &mut Body { setup: self.setup, sheet, inline, medium, page: self.page },
        )
    }
}

impl Filler for Body<'_> {
    fn math(&mut self, tex: &str, display: bool, out: &mut String) -> Result<(), Fault> {
        let typesetter = self.inline.typesetter;
        match &mut self.medium {
            Medium::Page => typesetter.html(tex, display, out),
            Medium::Feed => typesetter.mathml(tex, display, out),
            Medium::Search(formulas) => {
                out.push_str(&escape(
                    formulas.entry(tex.to_owned()).or_insert_with(|| typesetter.plain_text(tex)),
                ));
                Ok(())
            }
        }
    }

    fn claim(&self, index: usize) -> Option<ClaimView<'_>> {
        self.inline.claim(index)
    }

    fn figure(&mut self, index: usize) -> Option<FigureView> {
        let figure = self.sheet.entry.verified.figures[index].as_ref()?;
        let drawing = &figure.drawing;
        let mut view = FigureView::default();
        match self.medium {
            Medium::Search(_) => {
                view.body_html = escape(&drawing.description).into_owned();
                for game in &figure.games {
                    let _ =
                        write!(view.body_html, " {} = {}.", escape(&game.written), escape(&game.value.ascii));
                }
                return Some(view);
            }
            Medium::Feed => {
                let url = self.setup.url(&feed::picture_address(drawing));
                view.body_html =
                    format!("<img src=\"{}\" alt=\"{}\">", escape(&url), escape(&drawing.description));
            }
            Medium::Page => view.body_html.clone_from(&drawing.body),
        }
        view.footer_html = format!("<p class=\"figure-facts\">{}</p>", self.adapted(&drawing.footer));
        view.checked_html = ledger::fold(&figure.checks);
        Some(view)
    }

    fn link(&mut self, index: usize) -> LinkView {
        match &self.sheet.destinations[index] {
            Destination::External => {
                let href = self.sheet.entry.essay().links[index].destination.clone();
                LinkView::Address { html: escape(&href).into_owned(), href }
            }
            Destination::Local { address, suffix, words, .. } => {
                LinkView::Address { href: self.href(address, suffix), html: self.adapted(words) }
            }
            Destination::Nowhere { words } => LinkView::Unlinked { html: self.adapted(words) },
            &Destination::Figure { entry, anchor } => {
                LinkView::Figure(self.figure_again(entry, anchor).unwrap_or_default())
            }
        }
    }

    fn code(&mut self, language: &str, code: &str, out: &mut String) {
        match matches!(self.medium, Medium::Page).then(|| theme::highlight(language, code)).flatten() {
            Some(highlighted) => out.push_str(&highlighted),
            None => self.inline.code(language, code, out),
        }
    }
}
