//! Tells the values in a formula from its coefficients, indices and exponents.

use super::coverage_words::is_asserted;
use crate::diagnostic::Span;
use crate::essay::words::is_listed;

const EQUALITIES: [&str; 3] = ["=", "≈", r"\approx"];
const PARTINGS: &str = r"< > ≤ ≥ ≠ \le \leq \ge \geq \ne \neq \lt \gt \in \to \equiv \\ \quad \qquad";
const GAME_SYMBOLS: &str = r"* ∗ ^ ↑ ↓ ⇑ ⇓ \ast \uparrow \downarrow \Uparrow \Downarrow \up \down \nim";
/// These stand for what is general or already checked, as a letter does.
const NOT_CONSTANT: &str = r"\val \dots \ldots \cdots … \infty \pmod \epsilon \varepsilon \delta \Delta \ell \alpha \beta \gamma \theta \lambda \mu \pi \sigma \tau \phi \varphi \omega";
/// Their argument is a name or words.
const WORDY: &str = r"\text \mathrm \textrm \label \tag \begin \end";

/// One side of a relation.
#[derive(Default)]
struct Side<'a> {
    span: Option<Span>,
    /// Its digits and game symbols.
    marks: Vec<&'a str>,
    is_general: bool,
    is_equated: bool,
}

/// The sides of the formula's relations that are constants. `$t = 7/4$` has one, and `$2n + 1$` none.
pub fn values(text: &str, formula: Span) -> Vec<Span> {
    let sides = sides(text, formula);
    let is_value = |side: &&Side<'_>| match side.marks[..] {
        _ if side.is_general => false,
        [] => false,
        // Alone, these name a game more often than they state a result.
        [mark] if sides.len() == 1 && (mark == "0" || is_listed(GAME_SYMBOLS, mark)) => {
            is_asserted(&text[..formula.start])
        }
        // Beside a letter, these belong to a definition or a condition.
        ["0"] => sides.iter().all(|side| !side.is_general),
        ["1"] => {
            sides.len() == 1
                || side.is_equated && sides.iter().all(|it| !it.is_general || it.marks.is_empty())
        }
        _ => true,
    };
    sides.iter().filter(is_value).filter_map(|side| side.span).collect()
}

fn sides(text: &str, formula: Span) -> Vec<Side<'_>> {
    let (mut sides, mut side, mut depth) = (Vec::new(), Side::default(), 0_usize);
    let mut start = formula.start;
    while start < formula.end {
        let token = token(&text[start..formula.end]);
        let span = Span::new(start, start + token.len());
        start = span.end;
        let is_equality = EQUALITIES.contains(&token);
        if depth == 0 && (is_equality || is_listed(PARTINGS, token)) {
            side.is_equated |= is_equality;
            sides.push(std::mem::replace(&mut side, Side { is_equated: is_equality, ..Side::default() }));
        } else if !token.trim().is_empty() {
            depth = (depth + usize::from(token == "{")).saturating_sub(usize::from(token == "}"));
            side.span = Some(side.span.unwrap_or(span).to(span));
            side.is_general |=
                is_listed(NOT_CONSTANT, token) || token.starts_with(char::is_alphabetic) && token != "v";
            if token.starts_with(|first: char| first.is_ascii_digit()) || is_listed(GAME_SYMBOLS, token) {
                side.marks.push(token);
            }
        }
    }
    sides.push(side);
    sides
}

/// A command, with its argument if that is words, or else one character.
fn token(rest: &str) -> &str {
    let Some(name) = rest.strip_prefix('\\') else { return &rest[..rest.ceil_char_boundary(1)] };
    let letters = name.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(name.len());
    let command = &rest[..rest.ceil_char_boundary((1 + letters.max(1)).min(rest.len()))];
    if is_listed(WORDY, command) { rest.split_inclusive('}').next().unwrap_or(rest) } else { command }
}
