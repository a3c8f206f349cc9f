//! Links, images, numbered images and figures shown again.

use pulldown_cmark::LinkType;

use super::{Closing, Walker};
use crate::diagnostic::{Fault, Span};
use crate::essay::fragment::{Figure, Piece};
use crate::essay::scan::id_at;
use crate::essay::unchecked::Region;
use crate::essay::{Fragment, Link, LinkKind, Target};
use crate::paths::essay_stem;
use crate::typeset::{escape, plain_text};

pub struct Image {
    link: usize,
    /// The `{#id}` that makes it a figure.
    id: Option<Span>,
}

impl Image {
    pub fn is_numbered(&self) -> bool {
        self.id.is_some()
    }
}

impl Walker<'_, '_> {
    pub(super) fn add_link(&mut self, link: Link) -> usize {
        self.reader.links.push(link);
        self.reader.links.len() - 1
    }

    pub(super) fn start_link(
        &mut self,
        link_type: LinkType,
        address: &str,
        title: &str,
        span: Span,
    ) -> Closing {
        let destination =
            if link_type == LinkType::Email { format!("mailto:{address}") } else { address.to_owned() };
        let link = Link::new(LinkKind::Worded, destination, self.text.locate(span));
        let link = self.add_link(Link { title: title.into(), ..link });
        self.out.push(Piece::OpenLink { link });
        Closing::Link { link }
    }

    pub(super) fn end_link(&mut self, link: usize, first_piece: usize, span: Span) {
        if self.out.len() == first_piece + 1 {
            self.reader.links[link].kind = LinkKind::Empty;
        }
        self.out.push(Piece::CloseLink);
        if self.typed(span).contains(['`', '\\']) {
            let target = Span::new(self.consumed.clamp(span.start, span.end), span.end);
            self.reader.accounts.region(self.text.locate(target), Region::LinkTarget);
        }
    }

    pub(super) fn start_image(&mut self, address: &str, title: &str, span: Span) -> Closing {
        let after = self.text.text()[span.end..].trim_start_matches(' ');
        let id = id_at(after).map(|id| id.shifted(self.text.text().len() - after.len()));
        let kind = if is_essay_address(address) { LinkKind::Embed } else { LinkKind::Image };
        let id = id.filter(|_| kind == LinkKind::Image);
        let is_block = id.is_some() || kind == LinkKind::Embed;
        let is_placed = is_block && self.take_paragraph(id.map_or(span.end, |id| id.end + 1));
        if is_block && !is_placed {
            let fault = Fault::error(span, "a figure must stand alone in its paragraph");
            self.fault(fault.hint("put a blank line above and below it; to link to one, leave out the `!`"));
        }
        let link = Link::new(kind, address.to_owned(), self.text.locate(span));
        let link = self.add_link(Link { title: title.into(), ..link });
        Closing::Image(Image { link, id: id.filter(|_| is_placed) })
    }

    /// Takes the place of the open paragraph, if nothing else stands in it before or after `end`.
    fn take_paragraph(&mut self, end: usize) -> bool {
        let Some(parent) = self.open.last_mut().filter(|parent| parent.first_piece + 1 == self.out.len())
        else {
            return false;
        };
        let after = self.text.text().get(end..parent.span.end).unwrap_or_default();
        match parent.closing {
            Closing::Paragraph if after.trim().is_empty() => {
                parent.closing = Closing::Markup("");
                self.out.pop();
                true
            }
            Closing::Item => after.lines().next().is_none_or(|line| line.trim().is_empty()),
            _ => false,
        }
    }

    pub(super) fn end_image(&mut self, Image { link, id }: Image, first_piece: usize, span: Span) {
        let words = Fragment::from(self.take_pieces(first_piece));
        let Link { kind, title, .. } = &self.reader.links[link];
        let (kind, title) = (*kind, title.to_string());
        let Some(id) = id else {
            self.reader.accounts.region(self.text.locate(span), Region::Image);
            return match kind {
                LinkKind::Embed => self.out.push(Piece::Embed { link }),
                _ => self.out.extend(image_tag(
                    link,
                    &words.typed_text(self.reader.source).replace('\n', " "),
                    &title,
                )),
            };
        };
        self.consumed = id.end + 1;
        let alt = if title.is_empty() { self.description(&words.pieces) } else { title };
        let number = self.reader.figures.len() + 1;
        let (id, span) =
            self.chosen_id(id).unwrap_or_else(|| (format!("figure-{number}"), self.text.locate(span)));
        let anchor = self.reader.ids.choose(id, Target::Image { number }, span);
        let image = Vec::from(image_tag(link, &alt, "")).into();
        self.reader.figures.push(Figure { anchor, kind: "image", image, caption: words });
        self.out.push(Piece::Figure { number });
    }

    /// Plain words for those who cannot see the text.
    pub(super) fn description(&self, pieces: &[Piece]) -> String {
        let source = self.reader.source;
        let parts = pieces.iter().map(|piece| match piece {
            Piece::Math(span) => plain_text(&source[span.range()]),
            Piece::Source(span) => source[span.range()].replace('\n', " "),
            Piece::Text(text) => text.to_string(),
            Piece::Value { .. } | Piece::Formula(_) => "…".to_owned(),
            _ => String::new(),
        });
        parts.collect()
    }
}

fn is_essay_address(address: &str) -> bool {
    let path = address.split('#').next().unwrap_or_default();
    address.starts_with('#') || !path.contains("://") && essay_stem(path).is_some()
}

fn image_tag(link: usize, alt: &str, title: &str) -> [Piece; 3] {
    let title = if title.is_empty() { String::new() } else { format!(" title=\"{}\"", escape(title)) };
    let rest = format!("\" alt=\"{}\"{title}>", escape(alt));
    [Piece::Html("<img src=\"".into()), Piece::Address { link }, Piece::Html(rest.into())]
}
