//! Text gathered from several places in a source, such as a continued line or a fence in a quote.

use super::{Fault, Span};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    text: String,
    /// Where each run starts in `text`, and where it came from.
    runs: Vec<(usize, usize)>,
}

impl Excerpt {
    /// Text that stands in the source at `origin`.
    pub fn new(text: &str, origin: usize) -> Self {
        Self { text: text.to_owned(), runs: vec![(0, origin)] }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds text that stands in the source at `origin`.
    pub fn push(&mut self, text: &str, origin: usize) {
        if self.runs.is_empty() || self.origin_of(self.text.len()) != origin {
            self.runs.push((self.text.len(), origin));
        }
        self.text.push_str(text);
    }

    pub fn append(&mut self, other: &Self) {
        let shift = self.text.len();
        self.runs.extend(other.runs.iter().map(|&(start, origin)| (start + shift, origin)));
        self.text.push_str(&other.text);
    }

    /// A part of the text, which still knows where it came from.
    pub fn slice(&self, part: Span) -> Self {
        let first = self.runs.partition_point(|&(start, _)| start <= part.start);
        let later = self.runs[first..].iter().take_while(|&&(start, _)| start < part.end);
        let mut slice = Self::new(&self.text[part.range()], self.origin_of(part.start));
        slice.runs.extend(later.map(|&(start, origin)| (start - part.start, origin)));
        slice
    }

    pub fn trimmed(&self) -> Self {
        let end = self.text.trim_end().len();
        let start = end - self.text[..end].trim_start().len();
        self.slice(Span::new(start, end))
    }

    /// Where the whole text stands in the source.
    pub fn span(&self) -> Span {
        self.locate(Span::new(0, self.text.len()))
    }

    /// Where a part of the text stands in the source.
    pub fn locate(&self, part: Span) -> Span {
        let start = self.origin_of(part.start);
        if part.end <= part.start {
            return Span::new(start, start);
        }
        Span::new(start, start.max(self.origin_of(part.end - 1) + 1))
    }

    /// Moves a fault from this text's offsets to the source's.
    pub fn place(&self, fault: Fault) -> Fault {
        Fault { span: self.locate(fault.span), ..fault }
    }

    fn origin_of(&self, offset: usize) -> usize {
        let after = self.runs.partition_point(|&(start, _)| start <= offset);
        let (start, origin) = after.checked_sub(1).map_or((0, 0), |run| self.runs[run]);
        origin + (offset - start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_a_continued_line_are_found_in_the_source() {
        let source = "> a +\n>   bcd ";
        let mut excerpt = Excerpt::new("a +\n", 2);
        excerpt.push("  bcd ", 8);
        assert_eq!(&source[excerpt.locate(Span::new(6, 9)).range()], "bcd");
        assert_eq!(&source[excerpt.slice(Span::new(4, 10)).trimmed().span().range()], "bcd");
        assert_eq!(&source[excerpt.locate(Span::new(0, 4)).range()], "a +\n");
    }
}
