//! Respells TeX as the plain notation that it shows: `\tfrac{7}{4}` as 7/4, and `2^{10}` as 2¹⁰.

use std::str::Chars;

use super::visible::NESTED;

pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// Stands for what has no plain spelling. It is a letter, so a number that touches it is not read.
const UNKNOWN: &str = "ξ";
const MAX_DEPTH: usize = 100;

pub fn respell(tex: &str) -> String {
    let mut reader = TexReader { rest: tex.chars(), depth: 0 };
    let mut plain = String::new();
    while !reader.rest.as_str().is_empty() {
        plain += &reader.group(false);
    }
    plain
}

/// An exponent in raised characters, if it is a whole number.
pub fn raised(exponent: &str) -> String {
    let raise = |character: char| match character {
        '0'..='9' => RAISED_DIGITS[character as usize - '0' as usize].to_string(),
        '-' | '−' => "⁻".to_owned(),
        // Marking the marks would double the text at each level of a tower of exponents.
        _ if UNKNOWN.contains(character) => UNKNOWN.to_owned(),
        _ => format!("{UNKNOWN}{character}"),
    };
    match exponent.trim() {
        suffix @ ("*" | "st" | "nd" | "rd" | "th") => suffix.to_owned(),
        exponent => exponent.chars().map(raise).collect(),
    }
}

struct TexReader<'a> {
    rest: Chars<'a>,
    depth: usize,
}

impl<'a> TexReader<'a> {
    /// Up to the closing brace, or the end.
    fn group(&mut self, is_text: bool) -> String {
        let mut plain = String::new();
        while let Some(character) = self.rest.next().filter(|&character| character != '}') {
            if character == '\\' && self.take_command("over") {
                return fraction(&plain, &self.nested(|reader| reader.group(is_text)), false);
            }
            self.item(character, is_text, &mut plain);
        }
        plain
    }

    fn take_command(&mut self, name: &str) -> bool {
        let after =
            self.rest.as_str().strip_prefix(name).filter(|after| !after.starts_with(char::is_alphabetic));
        after.map(|after| self.rest = after.chars()).is_some()
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> String) -> String {
        if self.depth == MAX_DEPTH {
            self.rest = "".chars();
            return format!("{UNKNOWN}0");
        }
        self.depth += 1;
        let plain = read(self);
        self.depth -= 1;
        plain
    }

    fn argument(&mut self, is_text: bool) -> String {
        self.nested(|reader| {
            let mut plain = String::new();
            if let Some(first) = reader.rest.find(|character| !character.is_whitespace()) {
                reader.item(first, is_text, &mut plain);
            }
            plain
        })
    }

    fn item(&mut self, character: char, is_text: bool, plain: &mut String) {
        match character {
            '{' => *plain += &self.nested(|reader| reader.group(is_text)),
            '\\' => self.command(is_text, plain),
            '~' => plain.push(' '),
            _ if is_text => plain.push(character),
            '^' => *plain += &raised(&self.argument(false)),
            '_' => subscript(&self.argument(false), plain),
            '=' if plain.ends_with(['!', '/']) => *plain += " ≠ ",
            '=' | '<' | '>' => plain.extend([' ', character, ' ']),
            '-' => plain.push('−'),
            // In a formula this letter is a variable, not down.
            'v' => *plain += UNKNOWN,
            _ if character.is_whitespace() => plain.extend(plain.ends_with(',').then_some(' ')),
            _ => plain.push(character),
        }
    }

    fn name(&mut self) -> &'a str {
        let text = self.rest.as_str();
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, after) = text.split_at(text.ceil_char_boundary(letters.max(1)));
        self.rest = after.chars();
        name
    }

    fn command(&mut self, is_text: bool, plain: &mut String) {
        match self.name() {
            "frac" | "tfrac" | "dfrac" | "cfrac" | "nicefrac" | "sfrac" => {
                let (numerator, denominator) = (self.argument(false), self.argument(false));
                let fraction =
                    fraction(&numerator, &denominator, self.rest.as_str().trim_start().starts_with('^'));
                // A whole number and a fraction make a mixed number.
                plain.extend(plain.ends_with(|last: char| last.is_ascii_digit()).then_some(' '));
                *plain += &fraction;
                plain.extend(
                    self.rest
                        .as_str()
                        .trim_start()
                        .starts_with(|next: char| next.is_ascii_digit())
                        .then_some('ξ'),
                );
            }
            "text" | "textrm" | "textit" | "textbf" | "textnormal" | "mbox" | "operatorname" | "mathrm" => {
                *plain += &self.argument(true)
            }
            "mathbf" | "boldsymbol" | "bm" | "mathit" | "mathsf" | "mathord" | "mathbin" | "mathrel"
            | "mathopen" | "mathclose" | "boxed" | "mathcal" | "mathscr" => {
                *plain += &self.argument(is_text);
            }
            name @ ("tinyg" | "minyg") => *plain += &format!("{}({})", &name[..4], self.argument(false)),
            "game" => *plain += &format!("{{{}|{}}}", self.argument(false), self.argument(false)),
            "val" => {
                self.argument(true);
                plain.push(NESTED);
            }
            "left" | "right" if self.rest.as_str().starts_with('.') => _ = self.rest.next(),
            // A thin space groups digits, and is otherwise not worth a break.
            "!" if plain.ends_with(',') => {}
            "," | "thinspace" | "!" => {
                let is_in_numeral = plain.ends_with(|last: char| last.is_ascii_digit())
                    && self.rest.as_str().trim_start().starts_with(|next: char| next.is_ascii_digit());
                plain.extend((is_in_numeral || plain.ends_with(',')).then_some(' '));
            }
            name => *plain += symbol(name),
        }
    }
}

fn fraction(numerator: &str, denominator: &str, is_base: bool) -> String {
    let is_whole = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if is_whole(numerator) && is_whole(denominator) && !is_base {
        format!("{numerator}/{denominator}")
    } else {
        format!("(({numerator})/({denominator}))")
    }
}

/// Books write tiny-2 as a plus with a subscript.
fn subscript(index: &str, plain: &mut String) {
    match plain.pop() {
        Some('*') => *plain += &format!("*{index}"),
        Some('+') => *plain += &format!("tiny({index})"),
        Some('−') => *plain += &format!("miny({index})"),
        // The index is part of a name, and states nothing.
        Some(letter) if letter.is_alphabetic() => plain.push(letter),
        last => plain.extend(last.into_iter().chain(UNKNOWN.chars()).chain(index.chars())),
    }
}

fn symbol(name: &str) -> &str {
    match name {
        "{" | "lbrace" => "{",
        "}" | "rbrace" => "}",
        "lbrack" => "[",
        "rbrack" => "]",
        "mid" | "vert" => "|",
        "|" | "Vert" | "parallel" => "||",
        "uparrow" | "up" => "↑",
        "downarrow" | "down" => "↓",
        "Uparrow" | "Up" => "⇑",
        "Downarrow" | "Down" => "⇓",
        "ast" | "star" | "nim" => "*",
        "pm" => "±",
        "times" | "cdot" => "×",
        "%" | "$" | "#" => name,
        "emptyset" | "varnothing" => "∅",
        "approx" | "simeq" => " ≈ ",
        "le" | "leq" | "leqslant" => " ≤ ",
        "ge" | "geq" | "geqslant" => " ≥ ",
        "ne" | "neq" | "not" => " ≠ ",
        "lt" | "ll" => " < ",
        "gt" | "gg" => " > ",
        "dots" | "ldots" | "cdots" => "…",
        " " | ";" | ":" | "quad" | "qquad" | "enspace" => " ",
        "left" | "right" | "middle" | "big" | "Big" | "bigl" | "bigr" | "bigm" | "Bigl" | "Bigr" | "Bigm"
        | "bigg" | "displaystyle" | "textstyle" | "cal" | "bf" | "rm" => "",
        "neg" | "lnot" => " ¬ ",
        "notin" | "nleq" | "ngeq" | "nless" | "ngtr" | "nsim" | "ncong" | "fuzzy" | "lhd" | "rhd" => " ≠ ",
        _ => UNKNOWN,
    }
}
