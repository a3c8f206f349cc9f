//! Splits text into the terms that search matches. `static/search.js` splits a query the same way.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Nobody types a longer term, and the bound keeps nested games from costing quadratic space.
const LONGEST: usize = 80;

/// Lower case without accents, and notation in its ASCII spelling.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().flat_map(char::to_lowercase).filter(|&letter| !is_combining_mark(letter)) {
        match letter {
            '−' => folded.push('-'),
            '∣' => folded.push('|'),
            '∗' => folded.push('*'),
            '⁄' => folded.push('/'),
            '↑' => folded.push('^'),
            '↓' => folded.push('v'),
            '⇑' => folded.push_str("^^"),
            '⇓' => folded.push_str("vv"),
            '±' => folded.push_str("+-"),
            'ς' => folded.push('σ'),
            other => folded.push(other),
        }
    }
    folded
}

/// Visits each word of folded text, each short value such as `*2` or `7/4`, and each game in braces.
pub fn each_term(folded: &str, mut visit: impl FnMut(&str)) {
    let mut visit = |term: &str| {
        if (1..=LONGEST).contains(&term.len()) {
            visit(term);
        }
    };
    for run in folded.split(|letter: char| !letter.is_alphanumeric() && !"*^/+-".contains(letter)) {
        if run.contains(['*', '^', '/']) || run.starts_with("+-") {
            visit(run);
        }
        for word in run.split(|letter: char| !letter.is_alphanumeric() || is_ideograph(letter)) {
            visit(word);
        }
        run.matches(is_ideograph).for_each(&mut visit);
    }
    let mut open = Vec::new();
    for at in memchr::memchr2_iter(b'{', b'}', folded.as_bytes()) {
        if folded.as_bytes()[at] == b'{' {
            open.push(at);
        } else if let Some(start) = open.pop().filter(|start| at - start <= 2 * LONGEST) {
            visit(&folded[start..=at].replace(char::is_whitespace, ""));
        }
    }
}

/// Chinese and Japanese put no spaces between words, so each character is a term.
fn is_ideograph(letter: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&letter)
}

/// Terms that begin with the same two characters share a shard, so one request finds every completion.
pub fn shard_of(term: &str, shards: usize) -> usize {
    term.chars().take(2).fold(0, |hash, letter| hash * 31 + letter as usize) % shards
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> Vec<String> {
        let mut terms = Vec::new();
        each_term(&fold(text), |term| terms.push(term.to_owned()));
        terms
    }

    #[test]
    fn words_lose_their_case_and_accents() {
        assert_eq!(terms("Gödel's well-known 囲碁"), ["godel", "s", "well", "known", "囲", "碁"]);
    }

    #[test]
    fn notation_is_a_term_in_any_spelling() {
        let found = terms("{5 ∣ {3 | −1}} beats ↑∗ by 7/4.");
        for term in ["{5|{3|-1}}", "{3|-1}", "^*", "7/4"] {
            assert!(found.iter().any(|found| found == term), "{term} is not in {found:?}");
        }
    }
}
