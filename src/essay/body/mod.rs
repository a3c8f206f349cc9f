//! Walks Markdown's events, putting the scanner's atoms back where they stood, and makes a fragment.

mod atoms;
mod blocks;
mod claims;
mod fences;
mod html;
mod links;
mod tables;

use std::iter::Peekable;
use std::vec;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag};

use super::fragment::Piece;
use super::reader::Reader;
use super::scan::{self, Atom, AtomKind, Scanned};
use super::{Fragment, Place, Prose, ProseKind};
use crate::diagnostic::{Excerpt, Fault, Span};

const MAX_DEPTH: usize = 1000;
pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_SMART_PUNCTUATION);

/// Offsets are in `text`, unless they are on their way to the reader.
struct Walker<'w, 'a> {
    reader: &'w mut Reader<'a>,
    text: &'w Excerpt,
    masked: &'w str,
    atoms: Peekable<vec::IntoIter<Atom>>,
    suspicions: Peekable<vec::IntoIter<Fault>>,
    /// The text before here has been dealt with.
    consumed: usize,
    out: Vec<Piece>,
    open: Vec<Open>,
    /// The figure whose caption this is.
    figure: Option<usize>,
    /// The open checked phrases and given numbers.
    phrases: Vec<claims::Phrase>,
    table: tables::Table,
    /// The lines of the open code or HTML block.
    lines: Excerpt,
    /// The `{#id}` of the open heading.
    heading_id: Option<Span>,
    statement_head: Option<blocks::Head>,
    blocks_begun: usize,
    notes_are_due: bool,
}

/// An element that has begun.
struct Open {
    span: Span,
    closing: Closing,
    /// How many pieces there were before it.
    first_piece: usize,
    /// What holds inside it.
    setting: Setting,
}

#[derive(Clone, Copy)]
struct Setting {
    place: Place,
    /// Only the words are kept, for an image's `alt`.
    is_description: bool,
    has_room_for_notes: bool,
}

enum Closing {
    Markup(&'static str),
    Paragraph,
    Item,
    Quotation,
    Heading { level: u8 },
    Note { label: String, blocks_before: usize },
    Code { is_fenced: bool },
    Html,
    Table,
    Row,
    Cell,
    Link { link: usize },
    Image(links::Image),
}

pub fn read(reader: &mut Reader, text: &Excerpt) -> Fragment {
    let Scanned { masked, atoms, suspicions } = scan::scan(text.text());
    let parser = Parser::new_ext(&masked, OPTIONS);
    for (label, definition) in parser.reference_definitions().iter() {
        let target =
            (definition.dest.to_string(), definition.title.as_deref().unwrap_or_default().to_owned());
        reader.link_definitions.insert(label.to_lowercase(), target);
    }
    Walker::new(reader, text, &masked, atoms, suspicions).walk(parser.into_offset_iter())
}

fn read_caption(reader: &mut Reader, caption: &Excerpt, figure: usize) -> Fragment {
    let text = scan::as_paragraph(caption);
    let Scanned { masked, atoms, suspicions } = scan::scan(text.text());
    let look_up = |link: BrokenLink| {
        let (address, title) = reader.link_definitions.get(&link.reference.to_lowercase())?.clone();
        Some((address.into(), title.into()))
    };
    let events: Vec<_> =
        Parser::new_with_broken_link_callback(&masked, OPTIONS, Some(look_up)).into_offset_iter().collect();
    let walker = Walker::new(reader, &text, &masked, atoms, suspicions);
    Walker { figure: Some(figure), consumed: scan::FIRST_WORD.len(), ..walker }.walk(events.into_iter())
}

/// A title or summary is shown as typed, but for its formulas and games.
pub fn read_as_typed(reader: &mut Reader, text: &Excerpt) -> Fragment {
    let Scanned { mut atoms, suspicions, .. } = scan::scan(text.text());
    atoms.retain(|atom| match atom.kind {
        AtomKind::Math { display, .. } => !display && !text.text()[atom.span.range()].contains("\\val"),
        _ => matches!(atom.kind, AtomKind::Game),
    });
    let prose_before = reader.prose.len();
    let mut walker = Walker::new(reader, text, text.text(), atoms, suspicions);
    let mut start = 0;
    for escape in text.text().match_indices("\\$").map(|(at, _)| at).chain([text.text().len()]) {
        walker.text_event(&text.text()[start..escape], Span::new(start, escape));
        start = escape + 1;
    }
    walker.reader.prose.truncate(prose_before);
    walker.out.into()
}

impl<'w, 'a> Walker<'w, 'a> {
    fn new(
        reader: &'w mut Reader<'a>,
        text: &'w Excerpt,
        masked: &'w str,
        atoms: Vec<Atom>,
        suspicions: Vec<Fault>,
    ) -> Self {
        Self {
            reader,
            text,
            masked,
            atoms: atoms.into_iter().peekable(),
            suspicions: suspicions.into_iter().peekable(),
            consumed: 0,
            out: Vec::new(),
            open: Vec::new(),
            figure: None,
            phrases: Vec::new(),
            table: tables::Table::default(),
            lines: Excerpt::default(),
            heading_id: None,
            statement_head: None,

            blocks_begun: 0,
            notes_are_due: false,
        }
    }

    fn walk<'e>(mut self, events: impl Iterator<Item = (Event<'e>, std::ops::Range<usize>)>) -> Fragment {
        for (event, range) in events {
            if self.open.len() > MAX_DEPTH + 1 {
                let message =
                    format!("this is nested past the limit of {MAX_DEPTH} quotations, lists and emphases");
                self.fault(
                    Fault::error(Span::new(range.start, range.start + 1), message)
                        .hint("nest it less deeply"),
                );
                self.reader.accounts.settle(self.text.span());
                return Fragment::default();
            }
            self.event(event, range.into());
        }
        self.out.into()
    }

    fn event(&mut self, event: Event, span: Span) {
        let is_in_block =
            matches!(self.open.last(), Some(Open { closing: Closing::Code { .. } | Closing::Html, .. }));
        match event {
            Event::Start(tag) => self.start(tag, span),
            Event::End(_) => self.end(),
            Event::Text(text) | Event::Html(text) if is_in_block => self.block_line(&text, span),
            Event::Text(text) => self.text_event(&text, span),
            Event::Code(code) => self.code_span(&code, span),
            Event::Html(html) | Event::InlineHtml(html) => self.inline_html(&html, span),
            Event::SoftBreak | Event::HardBreak if span.start < self.consumed => {}
            Event::SoftBreak => self.line_break(span, false),
            Event::HardBreak => self.line_break(span, true),
            Event::Rule => self.block_markup("<hr>\n"),
            Event::TaskListMarker(true) => {
                self.markup("<input type=\"checkbox\" aria-label=\"Done\" disabled checked>\n")
            }
            Event::TaskListMarker(false) => {
                self.markup("<input type=\"checkbox\" aria-label=\"To do\" disabled>\n")
            }
            Event::FootnoteReference(label) => self.note_mark(&label, span),
            // The parser's own math is switched off.
            Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
    }

    fn start(&mut self, tag: Tag, span: Span) {
        let mut setting = self.setting();
        let first_piece = self.out.len();
        let closing = match tag {
            Tag::Emphasis => self.element("<em>", "</em>"),
            Tag::Strong => self.element("<strong>", "</strong>"),
            Tag::Strikethrough => self.element("<del>", "</del>"),
            Tag::Link { .. } | Tag::Image { .. } if setting.is_description => Closing::Markup(""),
            Tag::Link { link_type, dest_url, title, .. } => {
                self.start_link(link_type, &dest_url, &title, span)
            }
            Tag::Image { dest_url, title, .. } => self.start_image(&dest_url, &title, span),
            Tag::Table(_) | Tag::TableHead | Tag::TableRow | Tag::TableCell => {
                self.start_table_part(tag, span)
            }
            _ => self.start_block(tag),
        };
        match &closing {
            Closing::Heading { .. } => setting.place = Place::Heading,
            Closing::Table => setting.place = Place::Table,
            Closing::Note { .. } => setting.place = Place::Note,
            Closing::Image(image) if image.is_numbered() => setting.place = Place::Caption,
            Closing::Image(_) => setting.is_description = true,
            Closing::Link { .. } => setting.has_room_for_notes = false,
            _ => {}
        }
        let first_piece = first_piece.min(self.out.len());
        self.open.push(Open { span, closing, first_piece, setting });
    }

    fn end(&mut self) {
        self.close_crossing_phrases();
        let Some(Open { span, closing, first_piece, .. }) = self.open.pop() else { return };
        match closing {
            Closing::Markup(markup) => self.markup(markup),
            Closing::Paragraph => self.end_paragraph(),
            Closing::Item => self.markup("</li>\n"),
            Closing::Quotation => self.markup("</blockquote>\n"),
            Closing::Heading { level } => self.end_heading(level, first_piece, span),
            Closing::Note { label, blocks_before } => self.end_note(&label, blocks_before, first_piece, span),
            Closing::Code { is_fenced } => self.end_code(is_fenced, span),
            Closing::Html => self.end_html_block(),
            Closing::Table => self.end_table(),
            Closing::Row => self.end_row(span),
            Closing::Cell => self.end_cell(span),
            Closing::Link { link } => self.end_link(link, first_piece, span),
            Closing::Image(image) => self.end_image(image, first_piece, span),
        }
        if self.open.is_empty() && self.figure.is_none() && std::mem::take(&mut self.notes_are_due) {
            self.out.push(Piece::NotesDue);
        }
    }

    fn setting(&self) -> Setting {
        let place = if self.figure.is_some() { Place::Caption } else { Place::Body };
        self.open
            .last()
            .map_or(Setting { place, is_description: false, has_room_for_notes: true }, |open| open.setting)
    }

    fn element(&mut self, opening: &'static str, closing: &'static str) -> Closing {
        self.markup(opening);
        Closing::Markup(closing)
    }

    fn markup(&mut self, markup: &'static str) {
        if !markup.is_empty() {
            self.out.push(Piece::Markup(markup));
        }
    }

    fn typed(&self, span: Span) -> &'w str {
        &self.text.text()[span.range()]
    }

    /// Where the text stands in the source, if it stands there letter for letter.
    fn verbatim(&self, span: Span) -> Option<Span> {
        let place = self.text.locate(span);
        (self.reader.source.get(place.range()) == Some(self.typed(span))).then_some(place)
    }

    /// Shows a stretch of the text as typed.
    fn show(&mut self, span: Span) {
        match (self.verbatim(span), self.out.last_mut()) {
            (Some(place), Some(Piece::Source(last))) if last.end == place.start => last.end = place.end,
            (Some(place), _) => self.out.push(Piece::Source(place)),
            (None, _) => self.out.push(Piece::Text(self.typed(span).into())),
        }
    }

    fn note_prose(&mut self, span: Span, kind: ProseKind) {
        let Setting { place, is_description, .. } = self.setting();
        if is_description || !self.phrases.is_empty() {
            return;
        }
        let span = self.text.locate(span);
        match self.reader.prose.last_mut() {
            Some(last)
                if last.span.end == span.start && (last.kind, kind) == (ProseKind::Text, ProseKind::Text) =>
            {
                last.span.end = span.end;
            }
            _ => self.reader.prose.push(Prose { span, kind, place }),
        }
    }

    fn fault(&mut self, fault: Fault) {
        self.reader.faults.push(self.text.place(fault));
    }
}
