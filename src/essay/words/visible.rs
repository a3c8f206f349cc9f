//! The words of a phrase as a reader sees them: no Markdown, and TeX respelt as plain notation.

use pulldown_cmark::{Event, Parser, Tag};

use super::{symbols, tex};
use crate::diagnostic::{Excerpt, Span};
use crate::essay::body::OPTIONS;
use crate::essay::scan::{self, Atom, AtomKind};

/// Stands for a claim or given number inside the words, which is accounted for by itself.
pub const NESTED: char = '\u{fffc}';

#[derive(Default)]
pub struct Visible {
    pub text: String,
    /// Where each stretch of `text` starts, what it was typed as, and whether it is just as typed.
    origins: Vec<(usize, Span, bool)>,
    /// Why the reader may not see what `text` says.
    pub doubt: Option<&'static str>,
}

struct Gatherer<'a> {
    visible: Visible,
    paragraph: &'a Excerpt,
    consumed: usize,
    /// How many nested phrases are open.
    depth: usize,
    is_raised: bool,
}

impl Visible {
    pub fn of(words: &str) -> Self {
        let paragraph = scan::as_paragraph(&Excerpt::new(words, 0));
        let scanned = scan::scan(paragraph.text());
        let mut atoms = scanned.atoms.iter().peekable();
        let consumed = scan::FIRST_WORD.len();
        let mut gatherer = Gatherer {
            visible: Self::default(),
            paragraph: &paragraph,
            consumed,
            depth: 0,
            is_raised: false,
        };
        for (event, range) in Parser::new_ext(&scanned.masked, OPTIONS).into_offset_iter() {
            let span = Span::from(range);
            match event {
                Event::Text(shown) if *shown == scanned.masked[span.range()] => {
                    gatherer.consumed = gatherer.consumed.max(span.start);
                    while let Some(atom) = atoms.next_if(|atom| atom.span.start < span.end) {
                        gatherer.atom(atom);
                    }
                    gatherer.typed_until(span.end);
                }
                Event::Text(shown) => gatherer.push(&shown, span),
                Event::Code(_) => gatherer.push(paragraph.text()[span.range()].trim_matches('`'), span),
                Event::InlineHtml(html) => gatherer.html(&html, span),
                Event::Start(Tag::Strikethrough | Tag::Image { .. }) => {
                    gatherer.visible.doubt = Some("part of the phrase is struck out or is a picture");
                }
                _ => {}
            }
        }
        gatherer.visible
    }

    /// Where a part of `text` stands in the words as typed.
    pub fn locate(&self, part: Span) -> Span {
        let origin = |at: usize| self.origins[self.origins.partition_point(|&(start, ..)| start <= at) - 1];
        let ((first, from, starts_as_typed), (last, to, ends_as_typed)) =
            (origin(part.start), origin(part.end - 1));
        let start = from.start + if starts_as_typed { part.start - first } else { 0 };
        Span::new(start, if ends_as_typed { to.start + part.end - last } else { to.end })
    }
}

impl Gatherer<'_> {
    fn push(&mut self, shown: &str, span: Span) {
        if self.depth > 0 || shown.is_empty() {
            return;
        }
        let plain: String = shown.chars().filter_map(plain_twin).collect();
        let plain = if self.is_raised { tex::raised(&plain) } else { plain };
        let place = self.paragraph.locate(span);
        let is_as_typed = plain == self.paragraph.text()[span.range()] && plain.len() == place.range().len();
        self.visible.origins.push((self.visible.text.len(), place, is_as_typed));
        self.visible.text += &plain;
    }

    fn typed_until(&mut self, end: usize) {
        if self.consumed < end {
            let span = Span::new(self.consumed, end);
            self.push(&self.paragraph.text()[span.range()], span);
            self.consumed = end;
        }
    }

    fn atom(&mut self, atom: &Atom) {
        if atom.span.start < self.consumed {
            return;
        }
        self.typed_until(atom.span.start);
        self.consumed = atom.span.end;
        let text = self.paragraph.text();
        match atom.kind {
            AtomKind::Math { tex, .. } => self.formula(&text[tex.range()], atom.span),
            AtomKind::Value { .. } => self.push(&NESTED.to_string(), atom.span),
            AtomKind::OpenPhrase { .. } | AtomKind::OpenGiven => {
                self.push(&NESTED.to_string(), atom.span);
                self.depth += 1;
            }
            AtomKind::Close => self.depth = self.depth.saturating_sub(1),
            AtomKind::NoteMark { .. } | AtomKind::Reference { .. } => self.push(" ", atom.span),
            _ => self.push(&text[atom.span.range()].replace('\\', ""), atom.span),
        }
    }

    /// A stacked fraction does not take in the digits that touch it: `1$\frac34$` is not 13/4.
    fn formula(&mut self, tex: &str, span: Span) {
        let (plain, is_stacked) = (tex::respell(tex), tex.contains("frac") || tex.contains("\\over"));
        let follows_digit = self.visible.text.ends_with(|last: char| last.is_ascii_digit());
        let after = self.paragraph.text()[span.end..].trim_start_matches(['$', '*', '_', '\\', '(']);
        if is_stacked && follows_digit && symbols::starts_with_fraction(&plain) {
            return self.push(&format!(" {plain}"), span);
        }
        if is_stacked && (follows_digit || after.starts_with(|next: char| next.is_ascii_digit())) {
            self.visible.doubt = Some("digits touch a fraction");
        }
        self.push(&plain, span);
    }

    fn html(&mut self, html: &str, span: Span) {
        match html.replace(['/', ' '], "").as_str() {
            "<sup>" => self.is_raised = !html.starts_with("</"),
            "<br>" => self.push(" ", span),
            "<b>" | "<i>" | "<em>" | "<strong>" | "<u>" | "<mark>" | "<span>" | "<wbr>" => {}
            _ if html.starts_with("<!--") => {}
            _ => self.visible.doubt = Some("HTML in the phrase may change what a reader sees"),
        }
    }
}

/// One spelling for the characters that look alike, and none for the invisible.
fn plain_twin(character: char) -> Option<char> {
    Some(match character {
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => return None,
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0)?,
        '‐' | '‑' => '-',
        '‒' => '–',
        '⁄' | '∕' => '/',
        '∗' | '⋆' | '✱' => '*',
        '’' => '\'',
        '∣' => '|',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
