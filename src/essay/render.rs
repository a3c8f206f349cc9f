//! Writes an essay's fragments as HTML or plain text, with a filler for all that was computed elsewhere.

use std::collections::VecDeque;

use super::formula::Formula;
use super::fragment::{CodeBlock, Piece};
use super::{Anchor, Essay, Filler, Fragment, LinkKind, LinkView, Target, reader};
use crate::diagnostic::Fault;
use crate::typeset::{escape, plain_text};

/// A value longer than this is left out of the note on a checked phrase.
const LONGEST_SHOWN_VALUE: usize = 200;
/// In the preview, other pages still quote the title and headings of an essay that has failed.
const FAILED: &str = "(check failed) ";

#[derive(Debug, Default)]
pub struct Rendered {
    /// What goes inside the page's `<h1>`; empty if the essay has no title.
    pub title: String,
    pub body: String,
    /// Faults in the TeX of the body, title and summary.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Page,
    /// On another page, or a second time on this one, so with no ids or notes.
    Again,
    /// Inside a link, so with only inline styles and formulas.
    Label,
}

impl Essay {
    pub fn render(&self, filler: &mut impl Filler) -> Rendered {
        let mut writer = Writer::new(self, filler, Mode::Page);
        // The summary is written only to find its faults.
        self.front.summary.iter().for_each(|summary| writer.fragment(summary));
        writer.out.clear();
        self.front.title.iter().for_each(|title| writer.fragment(title));
        let title = std::mem::replace(&mut writer.out, String::with_capacity(4 * self.source.text.len()));
        writer.fragment(&self.body);
        writer.remaining_notes();
        Rendered { title, body: writer.out, faults: reader::tidy(writer.faults, &self.source.text) }
    }

    /// A title, summary or heading as HTML with no links or ids, fit to stand inside a link.
    /// Only the filler's `math` and `claim` are called.
    pub fn html(&self, fragment: &Fragment, filler: &mut impl Filler) -> String {
        let mut writer = Writer::new(self, filler, Mode::Label);
        writer.fragment(fragment);
        writer.out
    }

    /// The same as plain text, not escaped. Only the filler's `claim` is called.
    pub fn plain(&self, fragment: &Fragment, filler: &impl Filler) -> String {
        let mut text = String::new();
        for piece in &fragment.pieces {
            match piece {
                Piece::Source(span) => text += &self.source.text[span.range()],
                Piece::Text(words) => text += words,
                Piece::Math(span) => text += &plain_text(&self.source.text[span.range()]),
                Piece::Formula(formula) => {
                    text.extend(filled(formula, filler).map(|tex| plain_text(tex.text())))
                }
                Piece::Value { claim } => text.extend(filler.claim(*claim).map(|value| value.ascii)),
                Piece::OpenPhrase { claim } if filler.claim(*claim).is_none() => text += FAILED,
                Piece::OpenLink { link } => text.extend(self.words_for_label(*link)),
                _ => {}
            }
        }
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// A figure or numbered image, without ids, for another place. `label_html` replaces its number.
    pub fn figure_again(
        &self,
        anchor: &Anchor,
        label_html: &str,
        filler: &mut impl Filler,
    ) -> Option<String> {
        let (Target::Figure { number, .. } | Target::Image { number }) = anchor.target else { return None };
        let mut writer = Writer::new(self, filler, Mode::Again);
        writer.figure(number, Some(label_html));
        Some(writer.out)
    }

    /// What a link with no words says where no other essay can be asked.
    fn words_for_label(&self, link: usize) -> Option<String> {
        let link = Some(&self.links[link]).filter(|link| link.kind == LinkKind::Empty)?;
        let anchor = link.destination.strip_prefix('#').and_then(|id| self.anchor(id));
        let label = anchor.and_then(|anchor| anchor.target.label());
        Some(label.unwrap_or_else(|| link.destination.replace(".md", "").replace(['-', '#'], " ")))
    }
}

fn filled(formula: &Formula, filler: &impl Filler) -> Option<crate::diagnostic::Excerpt> {
    formula.filled(|claim| filler.claim(claim).map(|value| value.tex))
}

struct Writer<'a, F> {
    essay: &'a Essay,
    filler: &'a mut F,
    mode: Mode,
    out: String,
    faults: Vec<Fault>,
    /// For each open link, whether it has an `<a>`.
    links: Vec<bool>,
    is_note_placed: Vec<bool>,
    due_notes: VecDeque<usize>,
}

impl<'a, F: Filler> Writer<'a, F> {
    fn new(essay: &'a Essay, filler: &'a mut F, mode: Mode) -> Self {
        let is_note_placed = vec![false; if mode == Mode::Page { essay.notes.len() } else { 0 }];
        let (out, faults, links, due_notes) = Default::default();
        Self { essay, filler, mode, out, faults, links, is_note_placed, due_notes }
    }

    fn write(&mut self, parts: &[&str]) {
        self.out.extend(parts.iter().copied());
    }

    fn fragment(&mut self, fragment: &Fragment) {
        for piece in &fragment.pieces {
            self.piece(piece);
        }
    }

    fn piece(&mut self, piece: &Piece) {
        let source = &self.essay.source.text;
        match *piece {
            Piece::Source(span) => self.out += &escape(&source[span.range()]),
            Piece::Text(ref text) => self.out += &escape(text),
            Piece::Markup(markup) => self.out += markup,
            Piece::Math(span) => {
                let typeset = self.filler.math(&source[span.range()], false, &mut self.out);
                self.faults.extend(
                    typeset.err().map(|fault| Fault { span: fault.span.shifted(span.start), ..fault }),
                );
            }
            Piece::Formula(ref formula) => self.formula(formula),
            Piece::Value { claim } => self.value(claim),
            Piece::OpenLink { link } if self.mode == Mode::Label => {
                self.out += &escape(&self.essay.words_for_label(link).unwrap_or_default());
            }
            Piece::OpenPhrase { claim } if self.mode == Mode::Label && self.filler.claim(claim).is_none() => {
                self.out += FAILED;
            }
            _ if self.mode == Mode::Label => {}
            Piece::Html(ref html) => self.out += html,
            Piece::Code(ref block) => self.code(block),
            Piece::OpenPhrase { claim } => self.open_checked("checked", &[claim]),
            Piece::ClosePhrase => self.out += "</span>",
            Piece::OpenLink { link } => self.open_link(link),
            Piece::CloseLink => self.out += if self.links.pop() == Some(true) { "</a>" } else { "" },
            Piece::Address { link } => {
                if let LinkView::Address { href, .. } = self.filler.link(link) {
                    self.out += &attribute_address(&href);
                }
            }
            _ if self.mode == Mode::Again => {}
            Piece::Embed { link } => {
                if let LinkView::Figure(html) | LinkView::Unlinked { html } = self.filler.link(link) {
                    self.out += &html;
                }
            }
            Piece::Heading { anchor } => self.heading(&self.essay.anchors[anchor]),
            Piece::Figure { number } => self.figure(number, None),
            Piece::NoteMark { note, has_room } => self.note_mark(note, has_room),
            Piece::NotesDue => self.due_notes(),
        }
    }

    fn formula(&mut self, formula: &Formula) {
        let Some(tex) = filled(formula, self.filler) else { return self.out.push('?') };
        let is_block = formula.display && self.mode != Mode::Label;
        let anchor = formula.anchor.map(|anchor| &self.essay.anchors[anchor]);
        if is_block {
            self.out += "<span class=\"equation\"";
            if let Some(anchor) = anchor.filter(|_| self.mode == Mode::Page) {
                self.write(&[" id=\"", &anchor.id, "\""]);
            }
            self.write(&["><span class=\"equation-body\"", self.focus(), ">"]);
        }
        let claims: Vec<usize> = formula.values.iter().map(|&(_, claim)| claim).collect();
        let is_checked = !claims.is_empty() && self.mode != Mode::Label;
        if is_checked {
            self.open_checked("checked value", &claims);
        }
        let typeset = self.filler.math(tex.text(), is_block, &mut self.out);
        self.faults.extend(typeset.err().map(|fault| tex.place(fault)));
        self.out += if is_checked { "</span>" } else { "" };
        if is_block {
            self.out += "</span>";
            if let Some(number) = anchor.and_then(|anchor| anchor.target.label()) {
                self.write(&["<span class=\"equation-number\">", &number, "</span>"]);
            }
            self.out += "</span>";
        }
    }

    /// A link takes the focus itself, and nothing inside it may.
    fn focus(&self) -> &'static str {
        if self.links.is_empty() { " tabindex=\"0\"" } else { "" }
    }

    /// What was checked goes in an attribute, so that a sentence copies, searches and reads as written.
    fn open_checked(&mut self, class: &str, claims: &[usize]) {
        let checks = claims.iter().map(|&claim| {
            let expression = self.essay.directives.claims[claim].expression.text();
            let expression = expression.split_whitespace().collect::<Vec<_>>().join(" ");
            match self.filler.claim(claim).map(|value| value.ascii) {
                Some(truth @ ("true" | "false")) => format!("{expression} is {truth}"),
                Some(value) if value.len() <= LONGEST_SHOWN_VALUE => format!("{expression} = {value}"),
                _ => expression,
            }
        });
        let checks = checks.collect::<Vec<_>>().join("; ");
        self.write(&["<span class=\"", class, "\"", self.focus(), " data-check=\"", &escape(&checks), "\">"]);
    }

    fn value(&mut self, claim: usize) {
        let Some(value) = self.filler.claim(claim) else { return self.out.push('?') };
        let (ascii, tex) = (value.ascii.to_owned(), value.tex.to_owned());
        if self.mode != Mode::Label {
            self.open_checked("checked value", &[claim]);
        }
        // Whole numbers and words read best in the text's own type.
        let is_text =
            ascii.bytes().all(|byte| byte.is_ascii_digit()) || matches!(ascii.as_str(), "true" | "false");
        if is_text || self.filler.math(&tex, false, &mut self.out).is_err() {
            self.out += &escape(&ascii);
        }
        self.out += if self.mode == Mode::Label { "" } else { "</span>" };
    }

    fn open_link(&mut self, index: usize) {
        let link = &self.essay.links[index];
        let (href, words) = match self.filler.link(index) {
            LinkView::Address { href, html } => (Some(href).filter(|_| !self.links.contains(&true)), html),
            LinkView::Unlinked { html } | LinkView::Figure(html) => (None, html),
        };
        if let Some(href) = &href {
            self.write(&["<a href=\"", &attribute_address(href), "\""]);
            if !link.title.is_empty() {
                self.write(&[" title=\"", &escape(&link.title), "\""]);
            }
            self.out += ">";
        }
        self.links.push(href.is_some());
        if link.kind == LinkKind::Empty {
            self.out += &words;
        }
    }

    fn code(&mut self, CodeBlock { language, code }: &CodeBlock) {
        self.out += "<pre tabindex=\"0\"><code";
        if !language.is_empty() {
            self.write(&[" class=\"language-", &escape(language), "\""]);
        }
        self.out += ">";
        self.filler.code(language, code, &mut self.out);
        self.out += "</code></pre>\n";
    }

    fn heading(&mut self, anchor: &Anchor) {
        let Target::Heading(index) = anchor.target else { return };
        let heading = &self.essay.headings[index];
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from(heading.level - 1)];
        self.write(&["<", tag, " id=\"", &anchor.id, "\">"]);
        self.fragment(&heading.text);
        self.write(&[
            "<a class=\"anchor\" href=\"#",
            &anchor.id,
            "\" aria-label=\"Link to this section\"></a></",
            tag,
            ">\n",
        ]);
    }

    fn figure(&mut self, number: usize, label_html: Option<&str>) {
        let figure = &self.essay.figures[number - 1];
        let Anchor { id, target, .. } = &self.essay.anchors[figure.anchor];
        let view = match *target {
            Target::Figure { index, .. } => self.filler.figure(index).unwrap_or_default(),
            _ => super::FigureView::default(),
        };
        match label_html {
            Some(_) => self.write(&["<figure class=\"figure ", figure.kind, " again\">"]),
            None => self.write(&["<figure id=\"", id, "\" class=\"figure ", figure.kind, "\">"]),
        }
        self.write(&["<div class=\"figure-body\" tabindex=\"0\">", &view.body_html]);
        self.fragment(&figure.image);
        self.out += "</div><figcaption><p class=\"caption\">";
        match label_html {
            Some(label) => self.write(&["<span class=\"figure-number\">", label, "</span>"]),
            None => self.out += &format!("<a class=\"figure-number\" href=\"#{id}\">Figure {number}.</a>"),
        }
        self.out += if figure.caption.pieces.is_empty() { "" } else { " " };
        self.fragment(&figure.caption);
        self.write(&["</p>", &view.footer_html, &view.checked_html, "</figcaption></figure>\n"]);
    }

    fn note_id_and_number(&self, note: usize) -> (&'a str, usize) {
        let anchor = &self.essay.anchors[self.essay.notes[note].anchor];
        (&anchor.id, if let Target::Note { number } = anchor.target { number } else { 0 })
    }

    fn note_mark(&mut self, note: usize, has_room: bool) {
        let (id, number) = self.note_id_and_number(note);
        self.out += &match self.links.is_empty() {
            true => format!(
                "<sup class=\"note-mark\"><a href=\"#{id}\" aria-label=\"Note {number}\">{number}</a></sup>"
            ),
            false => format!("<sup class=\"note-mark\">{number}</sup>"),
        };
        if std::mem::replace(&mut self.is_note_placed[note], true) {
            return;
        }
        if has_room && self.essay.notes[note].is_one_paragraph {
            self.note(note, "span");
        } else {
            self.due_notes.push_back(note);
        }
    }

    fn note(&mut self, index: usize, tag: &str) {
        let (id, number) = self.note_id_and_number(index);
        let note = &self.essay.notes[index];
        let number = format!("<span class=\"note-number\">{number}</span> ");
        self.write(&["<", tag, " class=\"note\" id=\"", id, "\" role=\"note\">"]);
        let pieces = match &*note.text.pieces {
            [Piece::Markup("<p>"), rest @ ..] if !note.is_one_paragraph => {
                self.out += "<p>";
                rest
            }
            pieces => pieces,
        };
        // The space keeps the note apart from its mark where there is no stylesheet, as in a feed.
        self.write(&[" ", &number]);
        pieces.iter().for_each(|piece| self.piece(piece));
        self.write(&["</", tag, ">"]);
    }

    fn due_notes(&mut self) {
        while let Some(note) = self.due_notes.pop_front() {
            self.note(note, "div");
            self.out += "\n";
        }
    }

    /// The notes that nothing on the page refers to are still the author's work.
    fn remaining_notes(&mut self) {
        self.due_notes();
        for note in 0..self.is_note_placed.len() {
            if !std::mem::replace(&mut self.is_note_placed[note], true) {
                self.due_notes.push_back(note);
                self.due_notes();
            }
        }
    }
}

/// An address may stand between either kind of quotation mark, and may hold no space.
fn attribute_address(href: &str) -> String {
    escape(&href.replace('\'', "%27").replace(' ', "%20")).into_owned()
}
