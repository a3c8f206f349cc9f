//! Raw HTML passes through, but its ids are recorded and its addresses are checked like any link.

use super::Walker;
use crate::diagnostic::{Excerpt, Fault, Span};
use crate::essay::fragment::Piece;
use crate::essay::tags::{self, Tag};
use crate::essay::unchecked::Region;
use crate::essay::{Link, LinkKind, Place, Target};

impl Walker<'_, '_> {
    pub(super) fn inline_html(&mut self, shown: &str, span: Span) {
        let html = if self.typed(span) == &self.masked[span.range()] { shown } else { self.typed(span) };
        self.reader.accounts.region(self.text.locate(span), Region::Html);
        let setting = self.setting();
        let is_text = setting.place == Place::Caption || setting.is_description || self.is_in_title();
        if !is_text {
            self.raw_html(&Excerpt::new(html, self.text.locate(span).start));
        } else if !html.starts_with("<!--") {
            self.out.push(Piece::Text(html.into()));
        }
    }

    pub(super) fn end_html_block(&mut self) {
        let html = std::mem::take(&mut self.lines);
        self.reader.accounts.region(html.span(), Region::Html);
        let text = html.text().trim_start();
        let closer = match tags::tag(text) {
            Some(Tag {
                name: name @ ("script" | "style" | "pre" | "textarea"), is_closing: false, ..
            }) => format!("</{name}>"),
            _ if text.starts_with("<!--") => "-->".to_owned(),
            _ => String::new(),
        };
        if !text.contains(&closer) {
            let opening = html.locate(Span::new(0, 1).shifted(html.text().len() - text.len()));
            let fault = Fault::error(opening, "this HTML is never closed, so it swallows the text below");
            self.reader.faults.push(fault.hint(format!("end it with `{closer}`")));
        }
        self.raw_html(&html);
    }

    fn raw_html(&mut self, html: &Excerpt) {
        let text = html.text();
        let (mut copied, mut at) = (0, 0);
        while let Some(offset) = text[at..].find('<') {
            at += offset;
            let Some(tag) = tags::tag(&text[at..]) else {
                at = if text[at..].starts_with("<!--") { skip_to(text, at + 2, "-->") } else { at + 1 };
                continue;
            };
            for attribute in &tag.attributes {
                let Some(value) = attribute.value.map(|value| value.shifted(at)) else { continue };
                let is_set = attribute.name.eq_ignore_ascii_case("srcset");
                // An address may come to need quotes. One in a set cannot, as it is percent-encoded.
                let quote = if is_set || text[..value.start].ends_with(['"', '\'']) { "" } else { "\"" };
                for part in if is_set { tags::addresses_in_set(text, value) } else { vec![value] } {
                    let Some(link) = self.attribute(tag.name, attribute.name, &html.slice(part)) else {
                        continue;
                    };
                    self.out.extend([
                        Piece::Html([&text[copied..part.start], quote].concat().into()),
                        Piece::Address { link },
                        Piece::Html(quote.into()),
                    ]);
                    copied = part.end;
                }
            }
            at += tag.length;
            if !tag.is_closing && matches!(tag.name, "script" | "style" | "textarea") {
                at = skip_to(text, at, &format!("</{}", tag.name));
            }
        }
        self.out.push(Piece::Html(text[copied..].into()));
    }

    /// Records an id or a link, and gives the link's index.
    fn attribute(&mut self, element: &str, name: &str, value: &Excerpt) -> Option<usize> {
        let text = value.text().trim().replace("&quot;", "\"").replace("&#39;", "'").replace("&amp;", "&");
        let kind = match (element, name.to_ascii_lowercase().as_str()) {
            (_, "href" | "xlink:href") => LinkKind::Worded,
            (_, "src" | "srcset" | "poster") | ("object", "data") => LinkKind::Image,
            (_, "id") | ("a", "name") => {
                let anchors = &self.reader.ids.anchors;
                // `<a id="x" name="x">` is one anchor.
                let is_twin = element == "a"
                    && anchors
                        .last()
                        .is_some_and(|last| last.id == text && value.span().start < last.span.end + 12);
                if !is_twin {
                    self.reader.ids.choose(text, Target::Element, value.span());
                }
                return None;
            }
            _ => return None,
        };
        Some(self.add_link(Link::new(kind, text, value.span())))
    }
}

fn skip_to(text: &str, at: usize, closer: &str) -> usize {
    text[at..].find(closer).map_or(text.len(), |offset| at + offset)
}
