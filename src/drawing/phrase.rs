//! Words mixed with exact values, to be set as HTML, as a label or as plain text.

use std::fmt::{self, Display, Write};

use num_bigint::BigUint;

use super::Label;
use crate::engine::{Notation, Rational};
use crate::typeset::{Glyphs, Typesetter, UNITS_PER_EM, escape};

/// A longer run of digits is shortened to its two ends.
const MAX_DIGITS: usize = 20;
const DIGITS_AT_EACH_END: usize = 5;

/// Built as `Phrase::from("Mean ").number(&mean).text(".")`. It displays as plain text.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    plain: String,
    /// Absent for words.
    tex: Option<String>,
    is_code: bool,
}

impl<Words: AsRef<str>> From<Words> for Phrase {
    fn from(words: Words) -> Self {
        Self::default().text(words.as_ref())
    }
}

impl Phrase {
    pub fn text(mut self, words: impl Display) -> Self {
        match self.parts.last_mut().filter(|last| last.tex.is_none() && !last.is_code) {
            Some(last) => last.plain.push_str(&words.to_string()),
            None => self.parts.push(Part { plain: words.to_string(), tex: None, is_code: false }),
        }
        self
    }

    /// A formula, and how it reads in plain text.
    pub fn math(mut self, tex: impl Into<String>, plain: impl Into<String>) -> Self {
        self.parts.push(Part { plain: plain.into(), tex: Some(tex.into()), is_code: false });
        self
    }

    /// An expression as the author typed it.
    pub fn code(mut self, typed: &str) -> Self {
        self.parts.push(Part { plain: typed.to_owned(), tex: None, is_code: true });
        self
    }

    /// An exact number. An integer is plain digits, and one too long to read says how long it is.
    pub fn number(self, number: &Rational) -> Self {
        let (tex, plain) = digits(number.numerator().magnitude());
        let (tex_sign, sign) = if number.is_negative() { ("-", "−") } else { ("", "") };
        if number.is_integer() {
            return self.text(format_args!("{sign}{plain}"));
        }
        let (tex_below, below) = match number.denominator().magnitude() {
            power if power.count_ones() == 1 && power.bits() > 65 => {
                (format!("2^{{{}}}", power.bits() - 1), format!("2^{}", power.bits() - 1))
            }
            denominator => digits(denominator),
        };
        self.math(format!(r"{tex_sign}\frac{{{tex}}}{{{tex_below}}}"), format!("{sign}{plain}/{below}"))
    }

    /// A game's value, which says so if it is shortened.
    pub fn game(self, value: &Notation) -> Self {
        let phrase = self.math(&value.tex, &value.ascii);
        if value.is_shortened { phrase.text(" (shortened)") } else { phrase }
    }

    pub fn then(self, next: Self) -> Self {
        next.parts.into_iter().fold(self, |phrase, part| match part.tex {
            Some(tex) => phrase.math(tex, part.plain),
            None if part.is_code => phrase.code(&part.plain),
            None => phrase.text(part.plain),
        })
    }

    pub fn join(phrases: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        phrases.into_iter().reduce(|joined, next| joined.text(separator).then(next)).unwrap_or_default()
    }

    pub fn html(&self) -> String {
        let mut html = String::new();
        for part in &self.parts {
            if part.is_code {
                html.extend(["<code>", &escape(&part.plain), "</code>"]);
            } else if part
                .tex
                .as_ref()
                .is_none_or(|tex| Typesetter::plain().html(tex, false, &mut html).is_err())
            {
                html.push_str(&escape(&part.plain));
            }
        }
        html
    }

    pub fn label(&self) -> Label {
        let mut line = Glyphs::default();
        for part in &self.parts {
            let typeset = part.tex.as_ref().and_then(|tex| Typesetter::plain().glyphs(tex).ok());
            let glyphs = typeset.unwrap_or_else(|| Glyphs::words(&part.plain));
            match (line.width * UNITS_PER_EM).round() {
                0.0 => line.markup.push_str(&glyphs.markup),
                x => drop(write!(line.markup, "<g transform=\"translate({x})\">{}</g>", glyphs.markup)),
            }
            line.width += glyphs.width;
            line.height = line.height.max(glyphs.height);
            line.depth = line.depth.max(glyphs.depth);
        }
        Label::of(line)
    }
}

impl Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.parts.iter().try_for_each(|part| formatter.write_str(&part.plain))
    }
}

/// The TeX and the plain text of a whole number.
fn digits(number: &BigUint) -> (String, String) {
    let digits = number.to_string();
    let count = digits.len();
    if count <= MAX_DIGITS {
        return (digits.clone(), digits);
    }
    let (head, tail) = (&digits[..DIGITS_AT_EACH_END], &digits[count - DIGITS_AT_EACH_END..]);
    (format!(r"{head}{{\ldots}}{tail}\text{{ ({count} digits)}}"), format!("{head}…{tail} ({count} digits)"))
}

/// A figure's computed footer, as inline HTML with a break between lines.
pub fn footer(lines: &[Phrase]) -> String {
    lines.iter().map(Phrase::html).collect::<Vec<_>>().join("<br>")
}
