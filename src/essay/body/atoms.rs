//! Running text, and the formulas, games and marks that the scanner found in it.

use super::{Closing, Walker};
use crate::diagnostic::{Excerpt, Fault, Span};
use crate::essay::formula::{self, Formula};
use crate::essay::fragment::Piece;
use crate::essay::scan::{Atom, AtomKind, quoted_runs};
use crate::essay::{Link, LinkKind, Place, ProseKind, Target, ids};

impl Walker<'_, '_> {
    pub(super) fn text_event(&mut self, shown: &str, span: Span) {
        while let Some(fault) = self.suspicions.next_if(|fault| fault.span.start < span.end) {
            if fault.span.end > span.start {
                self.fault(fault);
            }
        }
        // An entity, or smart punctuation. Neither can be part of an atom.
        if shown != &self.masked[span.range()] && span.start >= self.consumed {
            self.out.push(Piece::Text(shown.into()));
            return self.note_prose(span, ProseKind::Text);
        }
        self.consumed = self.consumed.max(span.start);
        while let Some(atom) = self.atoms.next_if(|atom| atom.span.start < span.end) {
            if atom.span.start >= self.consumed {
                self.words_until(atom.span.start);
                self.consumed = atom.span.end;
                self.atom(&atom);
            }
        }
        self.words_until(span.end);
    }

    fn words_until(&mut self, end: usize) {
        if self.consumed < end {
            let span = Span::new(self.consumed, end);
            self.words(span, ProseKind::Text);
            self.consumed = end;
        }
    }

    pub(super) fn words(&mut self, span: Span, kind: ProseKind) {
        self.show(span);
        self.note_prose(span, kind);
    }

    pub(super) fn line_break(&mut self, span: Span, is_hard: bool) {
        if matches!(self.open.last().map(|open| &open.closing), Some(Closing::Paragraph))
            && self.end_statement_head()
        {
            return self.out.push(Piece::Text("\n".into()));
        }
        if is_hard {
            self.markup("<br>");
        }
        match self.typed(span) {
            "\n" => self.words(span, ProseKind::Text),
            _ => self.out.push(Piece::Text("\n".into())),
        }
    }

    fn atom(&mut self, atom: &Atom) {
        let span = atom.span;
        match atom.kind {
            AtomKind::Math { tex, .. } if self.setting().is_description => {
                self.out.push(Piece::Text(crate::typeset::plain_text(self.typed(tex)).into()));
            }
            _ if self.setting().is_description => self.show(span),
            AtomKind::Math { tex, display, id } => self.formula(atom, tex, display, id),
            AtomKind::Game => self.game(atom),
            AtomKind::Star => self.words(span, ProseKind::Notation),
            AtomKind::Literal => self.words(span, ProseKind::Text),
            AtomKind::Value { expression } => self.value(atom, expression),
            AtomKind::OpenPhrase { words, claim, expression } => {
                self.open_phrase(atom, words, claim, expression)
            }
            AtomKind::OpenGiven => self.open_given(span),
            AtomKind::Close => self.close_phrase(span),
            AtomKind::NoteMark { label } => self.note_mark(self.typed(label), span),
            AtomKind::Reference { id } => self.reference(id, span),
            AtomKind::Id { id } => self.id(id, span),
            AtomKind::Callout { name } => self.callout(name, span),
        }
    }

    /// A part of an atom, without the `>`s that start its lines in a quotation.
    pub(super) fn excerpt(&self, atom: &Atom, part: Span) -> Excerpt {
        let mut excerpt = self.text.slice(Span::new(part.start, part.start));
        for run in quoted_runs(self.text.text(), part, atom.quote_depth) {
            excerpt.append(&self.text.slice(run));
        }
        excerpt
    }

    fn game(&mut self, atom: &Atom) {
        self.markup("<span class=\"game\">");
        if self.typed(atom.span).contains(['\\', '\n']) {
            // Those who have met other generators escape their stars and bars.
            let game = self
                .excerpt(atom, atom.span)
                .text()
                .replace("\\*", "*")
                .replace("\\|", "|")
                .replace("\\^", "^");
            self.out.push(Piece::Text(game.into()));
        } else {
            self.show(atom.span);
        }
        self.markup("</span>");
        self.note_prose(atom.span, ProseKind::Notation);
    }

    fn formula(&mut self, atom: &Atom, tex: Span, display: bool, id: Option<Span>) {
        let typed = self.typed(tex);
        self.note_prose(tex, ProseKind::Math);
        let is_simple =
            !display && !typed.contains('\n') && !typed.contains("\\val") && !typed.contains("\\label");
        if let Some(place) = self.verbatim(tex).filter(|_| is_simple) {
            return self.out.push(Piece::Math(place));
        }
        if typed.trim().is_empty() {
            return self.fault(
                Fault::error(atom.span, "this formula is empty").hint("for a dollar sign, write `\\$`"),
            );
        }

        self.add_formula(&self.excerpt(atom, tex), display, id.map(|id| self.text.slice(id)));
    }

    /// A `math` fence, as GitHub has them.
    pub(super) fn formula_block(&mut self, tex: &Excerpt) {
        self.markup("<p>");
        self.add_formula(tex, true, None);
        self.markup("</p>\n");
    }

    fn add_formula(&mut self, tex: &Excerpt, display: bool, id: Option<Excerpt>) {
        let mut formula = Formula { tex: formula::trimmed(tex), display, values: Vec::new(), anchor: None };
        let outcome = self.number_formula(&mut formula, id).and_then(|()| self.values_in(&mut formula));
        match self.reader.report(outcome) {
            Some(()) => self.out.push(Piece::Formula(Box::new(formula))),
            None => self.reader.accounts.settle(tex.span()),
        }
    }

    /// Takes any `\label` out of the TeX.
    fn number_formula(&mut self, formula: &mut Formula, id: Option<Excerpt>) -> Result<(), Fault> {
        let labels = formula::uses(&formula.tex, "\\label")?;
        let mut ids = labels.iter().map(|label| formula.tex.slice(label.argument).trimmed()).chain(id);
        let Some(id) = ids.next() else { return Ok(()) };
        if let Some(second) = ids.next() {
            return Err(
                Fault::error(second.span(), "a formula has one number, so one label").hint("split it in two")
            );
        }
        if !formula.display {
            return Err(Fault::error(id.span(), "only a displayed formula can be numbered")
                .hint("put it between `$$`"));
        }
        if let Some(label) = labels.first() {
            let after = formula.tex.slice(Span::new(label.whole.end, formula.tex.text().len()));
            formula.tex = formula.tex.slice(Span::new(0, label.whole.start));
            formula.tex.append(&after);
            formula.tex = formula::trimmed(&formula.tex);
        }
        self.reader.equations += 1;
        let target = Target::Equation { number: self.reader.equations };
        formula.anchor =
            Some(self.reader.ids.choose(ids::chosen_id(id.text(), id.span())?, target, id.span()));
        Ok(())
    }

    pub(super) fn note_mark(&mut self, label: &str, span: Span) {
        let note = self.reader.notes.mark(label, self.text.locate(span));
        let setting = self.setting();
        let is_in_running_text =
            setting.place == Place::Body && self.phrases.is_empty() && self.statement_head.is_none();
        self.out.push(Piece::NoteMark { note, has_room: setting.has_room_for_notes && is_in_running_text });
        self.notes_are_due = true;
    }

    fn reference(&mut self, id: Span, span: Span) {
        let destination = format!("#{}", self.typed(id));
        let link = self.add_link(Link::new(LinkKind::Empty, destination, self.text.locate(span)));
        self.out.extend([Piece::OpenLink { link }, Piece::CloseLink]);
    }
}
