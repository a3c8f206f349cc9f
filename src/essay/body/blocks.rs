//! Paragraphs, lists, headings, notes, and the quotations that are theorems.

use pulldown_cmark::{CodeBlockKind, Tag};

use super::{Closing, Open, Walker};
use crate::diagnostic::{Fault, Span};
use crate::essay::fragment::Piece;
use crate::essay::notes::NoteText;
use crate::essay::scan::id_at;
use crate::essay::{Fragment, Heading, Place, ProseKind, Target, ids, statement};
use crate::typeset::escape;

/// The first line of a theorem, while it is being read.
pub struct Head {
    /// The index of the block's opening tag.
    piece: usize,
    class: &'static str,
    target: Target,
    has_name: bool,
}

impl Walker<'_, '_> {
    pub(super) fn start_block(&mut self, tag: Tag) -> Closing {
        self.blocks_begun += 1;
        let (opening, closing) = match tag {
            Tag::Paragraph if self.figure.is_some() => ("", Closing::Markup("")),
            Tag::Paragraph => ("<p>", Closing::Paragraph),
            Tag::BlockQuote(_) => ("<blockquote>\n", Closing::Quotation),
            Tag::List(None) => ("<ul>\n", Closing::Markup("</ul>\n")),
            Tag::List(Some(1)) => ("<ol>\n", Closing::Markup("</ol>\n")),
            Tag::List(Some(first)) => {
                self.out.push(Piece::Html(format!("<ol start=\"{first}\">\n").into()));
                ("", Closing::Markup("</ol>\n"))
            }
            Tag::Item => ("<li>", Closing::Item),
            Tag::Heading { level, .. } => ("", Closing::Heading { level: level as u8 }),
            Tag::CodeBlock(kind) => {
                ("", Closing::Code { is_fenced: matches!(kind, CodeBlockKind::Fenced(_)) })
            }
            Tag::HtmlBlock => ("", Closing::Html),
            Tag::FootnoteDefinition(label) => {
                ("", Closing::Note { label: label.to_string(), blocks_before: self.blocks_begun })
            }
            // The parser's other extensions are switched off.
            _ => ("", Closing::Markup("")),
        };
        self.markup(opening);
        closing
    }

    pub(super) fn block_markup(&mut self, markup: &'static str) {
        self.blocks_begun += 1;
        self.markup(markup);
    }

    pub(super) fn end_paragraph(&mut self) {
        self.end_statement_head();
        self.markup("</p>\n");
    }

    /// Takes back the pieces made since an element began.
    pub(super) fn take_pieces(&mut self, first_piece: usize) -> Vec<Piece> {
        self.out.split_off(first_piece.min(self.out.len()))
    }

    pub(super) fn end_heading(&mut self, level: u8, first_piece: usize, span: Span) {
        self.end_statement_head();
        let mut pieces = self.take_pieces(first_piece);
        let chosen = self.heading_id.take().and_then(|id| self.chosen_id(id));
        let words = Fragment::from(pieces.clone()).typed_text(self.reader.source);
        let may_be_title = level == 1 && self.open.is_empty();
        let title = self.reader.front.title.as_ref();
        let repeats_title = || {
            self.out.is_empty()
                && title.is_some_and(|title| {
                    ids::slug(&title.typed_text(self.reader.source)) == ids::slug(&words)
                })
        };
        if may_be_title && (title.is_none() || repeats_title()) {
            if let Some((id, span)) = chosen {
                self.out.push(Piece::Html(format!("<div id=\"{}\"></div>\n", escape(&id)).into()));
                self.reader.ids.choose(id, Target::Element, span);
            }
            if !pieces.is_empty() {
                self.reader.front.title.get_or_insert(pieces.into());
            }
            return;
        }
        let target = Target::Heading(self.reader.headings.len());
        let anchor = match chosen {
            Some((id, span)) => self.reader.ids.choose(id, target, span),
            None => self.reader.ids.propose(ids::slug(&words), target, self.text.locate(span)),
        };
        pieces.shrink_to_fit();
        self.reader.headings.push(Heading { level, id: String::new(), text: pieces.into() });
        self.out.push(Piece::Heading { anchor });
    }

    /// Whether the text being read will be the essay's title.
    pub(super) fn is_in_title(&self) -> bool {
        self.reader.front.title.is_none()
            && matches!(self.open.first(), Some(Open { closing: Closing::Heading { level: 1 }, .. }))
    }

    pub(super) fn chosen_id(&mut self, id: Span) -> Option<(String, Span)> {
        let span = self.text.locate(id);
        let id = ids::chosen_id(self.typed(id).trim_end(), span);
        self.reader.report(id).map(|id| (id, span))
    }

    /// `{#id}` names the heading or theorem whose first line it ends. Elsewhere it is text.
    pub(super) fn id(&mut self, id: Span, span: Span) {
        let after = self.text.text()[span.end..].trim_start_matches([' ', '\t', '#']);
        let ends_line = after.is_empty() || after.starts_with('\n');
        let is_heading = self.setting().place == Place::Heading;
        if !ends_line || !is_heading && self.statement_head.is_none() {
            return self.words(span, ProseKind::Text);
        }
        if let Some(Piece::Source(last)) = self.out.last_mut() {
            last.end = last.start + self.reader.source[last.range()].trim_end().len();
        }
        if is_heading {
            self.heading_id = Some(id);
        } else if let (Some((id, span)), Some(head)) = (self.chosen_id(id), &self.statement_head) {
            let opening = format!("<div class=\"statement {}\" id=\"{}\">\n", head.class, escape(&id));
            self.out[head.piece] = Piece::Html(opening.into());
            self.reader.ids.choose(id, head.target, span);
        }
    }

    /// `[!theorem]` turns the quotation that it opens into a theorem.
    pub(super) fn callout(&mut self, name: Span, span: Span) {
        let opens_quotation = matches!(
            self.open.as_slice(),
            [.., Open { closing: Closing::Quotation, first_piece, .. }, Open { closing: Closing::Paragraph, .. }]
                if first_piece + 2 == self.out.len()
        );
        if !opens_quotation {
            let fault = Fault::error(span, "this opens a block only on the first line of a quotation");
            return self.fault(fault.hint("put a blank line, with no `>`, above it"));
        }
        let kind = statement::kind_named(self.typed(name), self.text.locate(name));
        let Some(kind) = self.reader.report(kind) else { return };
        self.reader.statements += usize::from(kind.is_numbered);
        let target =
            Target::Statement { name: kind.name, number: kind.is_numbered.then_some(self.reader.statements) };
        let rest = self.text.text()[span.end..].lines().next().unwrap_or_default().trim_end();
        let has_name = !rest.is_empty() && id_at(rest).is_none_or(|id| id.end + 1 < rest.len());
        let (piece, quotation) = (self.out.len() - 2, self.open.len() - 2);
        self.open[quotation].closing = Closing::Markup("</div>\n");
        self.out[piece] = Piece::Html(format!("<div class=\"statement {}\">\n", kind.class).into());
        self.markup("<span class=\"statement-head\">");
        self.out.extend(target.label().map(|label| Piece::Text(label.into())));
        self.markup(if has_name { " <span class=\"statement-name\">(" } else { "" });
        self.statement_head = Some(Head { piece, class: kind.class, target, has_name });
    }

    /// Says whether there was a head to end.
    pub(super) fn end_statement_head(&mut self) -> bool {
        let Some(head) = self.statement_head.take() else { return false };
        self.markup(if head.has_name { ")</span>.</span>" } else { ".</span>" });
        true
    }

    pub(super) fn end_note(&mut self, label: &str, blocks_before: usize, first_piece: usize, span: Span) {
        let mut pieces = self.take_pieces(first_piece);
        let is_one_paragraph =
            self.blocks_begun == blocks_before + 1 && matches!(pieces.first(), Some(Piece::Markup("<p>")));
        if is_one_paragraph {
            pieces.pop();
            pieces.remove(0);
        }
        let head =
            self.typed(span).find("]:").map_or(span, |close| Span::new(span.start, span.start + close + 1));
        let text = NoteText { span: self.text.locate(head), text: pieces.into(), is_one_paragraph };
        let defined = self.reader.notes.define(label, text);
        self.reader.report(defined);
    }
}
