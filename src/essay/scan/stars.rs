//! Tells the stars of games (`*2`, `1*`, `2*n`) from those of emphasis.
//!
//! A star beside a word is emphasis. One beside a number is a game's, unless a star beside a word
//! needs it as a partner, as in `*see chapter 1*`.

use super::{AtomKind, Scanner, run_length};
use crate::diagnostic::Span;

const ARROWS: &str = "^↑↓⇑⇓";
/// How far a parenthesis beside a star is followed, in bytes.
const LONGEST_SUM: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Opens,
    Closes,
    OpensOrCloses,
    MayOpen,
    MayClose,
    Game,
    /// The second of `*2*`, unless an emphasis has no other end, as in `*the game *2*`.
    EndsNumber,
    /// Markdown is left to read it.
    Ordinary,
}

impl Scanner<'_> {
    pub(super) fn star(&mut self, at: usize) -> usize {
        let run = Span::new(at, at + run_length(self.rest(at), b'*'));
        if run.range().len() % 2 == 1 {
            self.block.stars.push(run);
        }
        run.end
    }

    /// Decides among the stars met since `start`.
    pub(super) fn settle_stars(&mut self, start: usize) {
        let first = self.block.stars.partition_point(|star| star.start < start);
        let stars = self.block.stars.split_off(first);
        let mut roles: Vec<Role> = stars.iter().map(|&star| role(self.text, star)).collect();
        pair_neighbours(self.text, &stars, &mut roles);
        find_partners(&mut roles);
        let mut taken = start;
        for (star, role) in stars.into_iter().zip(roles) {
            if matches!(role, Role::MayOpen | Role::MayClose | Role::Game) {
                taken = self.push(whole_value(self.text, taken, star), AtomKind::Star);
            }
        }
    }
}

/// The star with the digits and arrows that touch it, from `earliest` on.
fn whole_value(text: &str, earliest: usize, star: Span) -> Span {
    let is_part = |part: char| part.is_ascii_digit() || part == '/' || ARROWS.contains(part);
    let before = text[earliest..star.start].trim_end_matches(is_part);
    let start = if before.ends_with('\\') { star.start } else { earliest + before.len() };
    Span::new(start, star.end + text[star.end..].bytes().take_while(u8::is_ascii_digit).count())
}

fn role(text: &str, star: Span) -> Role {
    let (before, after) = (&text[..star.start], &text[star.end..]);
    let (last, next) = (before.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
    let is_single = star.range().len() == 1;
    let ends_value = is_single && ends_with_value(before);
    let starts_value = is_single && starts_with_value(after);
    match (last.is_alphanumeric() || ends_value, next.is_alphanumeric()) {
        _ if last.is_whitespace() && next.is_whitespace() => Role::Ordinary,
        _ if (ends_value || is_single && last == ')') && (starts_value || starts_with_factor(after)) => {
            Role::Game
        }
        _ if ends_value || is_single && !next.is_alphanumeric() && ends_with_sum(before) => Role::MayClose,
        _ if starts_value || is_single && !last.is_alphanumeric() && starts_with_size(after) => Role::MayOpen,
        (true, true) => Role::OpensOrCloses,
        (true, false) => Role::Closes,
        (false, true) => Role::Opens,
        (false, false) if is_single => role_among_punctuation(last, after),
        (false, false) if last.is_whitespace() => Role::Opens,
        (false, false) => Role::Closes,
    }
}

fn role_among_punctuation(last: char, after: &str) -> Role {
    let mut following = after.chars();
    let (next, second) = (following.next().unwrap_or(' '), following.next().unwrap_or(' '));
    let ends_sentence = next == '.' && second != '.' && !second.is_alphanumeric();
    let nothing_follows = next.is_whitespace() || ends_sentence || ",;:)]}|+=?!”’".contains(next);
    let nothing_precedes = last.is_whitespace() || "([{“‘".contains(last);
    match (nothing_precedes, nothing_follows) {
        (true, true) => Role::Game,
        (true, false) => Role::Opens,
        (false, true) if "=+-−±|<,".contains(last) => Role::MayClose,
        (false, true) => Role::Closes,
        (false, false) if last == next && "\"'".contains(last) => Role::Game,
        (false, false) => Role::OpensOrCloses,
    }
}

/// A year beside a star is more likely the edge of a title than a nimber.
pub fn is_small_number(word: &str) -> bool {
    (1..4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|next: char| !next.is_alphanumeric()).unwrap_or(text.len())]
}

fn ends_with_value(before: &str) -> bool {
    let word = &before[before.trim_end_matches(char::is_alphanumeric).len()..];
    let is_letter = word.len() == 1 && !before[..before.len() - 1].ends_with(['\'', '’']);
    before.ends_with(|last| last == '}' || ARROWS.contains(last))
        || is_letter
        || word == "vv"
        || is_small_number(word.trim_start_matches('v'))
        || !word.is_empty()
            && before[..before.len() - word.len()].ends_with('/')
            && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_with_value(after: &str) -> bool {
    let word = first_word(after);
    let is_year = word.len() == 4 && (word.starts_with("19") || word.starts_with("20"));
    matches!(word, "n" | "m" | "k")
        || !word.is_empty() && !is_year && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_with_factor(after: &str) -> bool {
    after.starts_with(['(', '{']) || first_word(after).len() == 1
}

/// Numbers, letters and signs in parentheses, with no word among them.
fn is_sum(inside: &str) -> bool {
    let is_short = |word: &str| word.len() < 2 || word.bytes().all(|byte| byte.is_ascii_digit());
    inside.contains(['+', '-', '−', '/', '⊕'])
        && inside.split(|gap: char| !gap.is_alphanumeric()).all(is_short)
}

/// The `(1/2)` of `(1/2)*`.
fn ends_with_sum(before: &str) -> bool {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_SUM))..];
    near.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).is_some_and(|(_, inside)| is_sum(inside))
}

/// The heap's size in `*(n+1)` or `*$n$`.
fn starts_with_size(after: &str) -> bool {
    let between = |open, close| {
        Some(after[..after.floor_char_boundary(LONGEST_SUM)].strip_prefix(open)?.split_once(close)?.0)
    };
    between('(', ')').is_some_and(is_sum)
        || between('$', '$').is_some_and(|tex| starts_with_value(tex) && first_word(tex) == tex)
}

/// Finds the stars that can only be each other's partners: `*2*`, `*17,255*`, `*f*(x)`, `2*n*` and `*n = 3*`.
fn pair_neighbours(text: &str, stars: &[Span], roles: &mut [Role]) {
    for second in 1..stars.len() {
        let (open, close) = (stars[second - 1], stars[second]);
        let (before, between, after) =
            (&text[..open.start], &text[open.end..close.start], &text[close.end..]);
        let is_letter = between.chars().count() == 1 && between.starts_with(char::is_alphabetic);
        let is_emphasis = match (roles[second - 1], roles[second]) {
            (Role::MayOpen, Role::MayClose) => is_one_term(between) || is_equation(between),
            (Role::Opens | Role::MayOpen, Role::Game) => is_letter && after.starts_with('('),
            (Role::Game, Role::MayClose) => is_letter && before.ends_with(|last: char| last.is_ascii_digit()),
            _ => false,
        };
        if is_emphasis {
            let is_number = between.bytes().all(|byte| byte.is_ascii_digit());
            roles[second - 1] = Role::Ordinary;
            roles[second] = if is_number { Role::EndsNumber } else { Role::Ordinary };
        }
    }
}

fn is_one_term(text: &str) -> bool {
    let is_wrapped = text.starts_with('(') && text.find(')') == Some(text.len() - 1);
    let is_part = |part: char| part.is_alphanumeric() || ".,/-–\u{a0}\u{2009}\u{202f}".contains(part);
    text.chars().all(is_part) && !text.ends_with([',', '/', '-', '–']) || is_wrapped
}

/// Such as `n = 3`.
fn is_equation(text: &str) -> bool {
    let mut words = text.split(' ');
    words.next().is_some_and(|name| name.starts_with(char::is_alphabetic))
        && words.next().is_some_and(|relation| ["=", "≤", "≥", "≠"].contains(&relation))
        && words.count() == 1
}

/// Gives to emphasis the doubtful stars that it cannot do without.
fn find_partners(roles: &mut [Role]) {
    // For each open emphasis, the first doubtful star that could close it.
    let mut open: Vec<Option<usize>> = Vec::new();
    let (mut may_open, mut last_resort) = (None, None);
    let mut partners = Vec::new();
    for (index, &role) in roles.iter().enumerate() {
        match role {
            Role::MayOpen => may_open = Some(index),
            Role::MayClose => _ = open.last_mut().map(|closer| closer.get_or_insert(index)),
            Role::Closes | Role::OpensOrCloses if !open.is_empty() => {
                // "*Figure 1* shows *3 moves*" is two stretches, not one.
                if let Some(closer) = open.pop().flatten().filter(|&closer| Some(closer) < may_open) {
                    partners.extend([Some(closer), may_open.take()]);
                }
            }
            Role::Closes => partners.push(may_open.take()),
            Role::Opens | Role::OpensOrCloses => {
                partners.extend(open.pop_if(|closer| closer.is_some()));
                open.push(None);
            }
            Role::EndsNumber if open.last() == Some(&None) => last_resort = Some(index),
            Role::Game | Role::Ordinary | Role::EndsNumber => {}
        }
    }
    if let Some(closer) =
        last_resort.filter(|&closer| open.last() == Some(&None) && closer + 1 == roles.len())
    {
        roles[closer - 1] = Role::Game;
    }
    for partner in partners.into_iter().chain(open).flatten() {
        roles[partner] = Role::Ordinary;
    }
}
