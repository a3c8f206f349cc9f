//! A named text, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A run of bytes in some text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// A decoded file, whose lines end in `\n`.
#[derive(Debug)]
pub struct Source {
    /// The path from the site's root, with `/` between folders.
    pub path: String,
    pub text: String,
    lines_before: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::from_line(path, 1, text)
    }

    /// Text that starts on a later line of its file, as one line of standard input does.
    pub fn from_line(path: impl Into<String>, line: usize, text: impl Into<String>) -> Arc<Self> {
        let (path, text) = (path.into(), text.into());
        Arc::new(Self { path, text, lines_before: line - 1, line_starts: OnceLock::new() })
    }

    /// The line and column of a byte, both from 1. Columns count characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (self.lines_before + line, self.text[starts[line - 1]..offset].chars().count() + 1)
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_span(&self, line: usize) -> Span {
        let (starts, line) = (self.line_starts(), line - self.lines_before);
        let end = starts.get(line).map_or(self.text.len(), |next| next - 1);
        Span::new(starts[line - 1], end)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_breaks = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}
