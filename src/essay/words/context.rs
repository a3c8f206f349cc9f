//! Finds the quantities among a phrase's tokens, and doubts those that other words change.

use std::ops::Range;

use num_bigint::BigInt;

use super::tokens::{Token, TokenKind};
use super::{Stated, Statement, quantity, symbols};

/// These change a number wherever they stand before it.
const CHANGE_WHAT_FOLLOWS: &str = "not never neither nor no none nothing non cannot without except excluding unless but \
    than least most between within nearly almost hardly barely scarcely upwards exceed exceeds exceeded exceeding \
    more less fewer greater root roots square cube factorial log logarithm double triple quadruple reciprocal inverse \
    negation negative opposite multiple multiples power powers divisible modulo mod plus minus times several many few \
    twice thrice < > ≤ ≥ ≠ <= >= != ≉ √";
/// These do so just before it.
const CHANGE_THE_NEXT: &str = "over under above below beyond past every unlike outside sub some circa \
    + - − – — × / ÷ · ± ¬";
/// These do so just after it.
const CHANGE_THE_LAST: &str = "squared cubed factorial plus minus halved doubled tripled negated inverted over star \
    stars up ups down downs choose mod modulo divided multiplied raised below short shy negative positive ish \
    something permille gross score k m bn < > ≤ ≥ ≠ <= >= != + - − – × / ÷ · ! ‰ … ...";
/// After "or" or "and", these make a bound of the number before.
const BOUNDS: &str = "more less fewer greater smaller larger bigger higher lower so above below over under up upwards \
    beyond better worse longer shorter later earlier thereabouts counting hotter colder";
/// Between two numbers, these make one quantity of both.
const JOINERS: &str = "of to or in out by per from through times over into point the a = ≈ : x";
/// After these, "minus" is a sign and not a subtraction.
const BEFORE_A_SIGN: &str =
    ", = ≈ of is are was be at to and or equals by exactly just only about with has worth a the";
/// These hint at a number without giving it.
const VAGUE: &str = "tens dozens hundreds thousands millions billions teens twenties thirties forties fifties \
    sixties seventies eighties nineties umpteen infinity ∞ … ...";

fn is_in(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|listed| listed == word)
}

struct Found {
    tokens: Range<usize>,
    stated: Stated,
    /// A word such as "none" or "first", which is a number only where there is no other.
    is_faint: bool,
    /// Another claim, which is checked by itself but can still change its neighbours.
    is_nested: bool,
}

pub fn statements(tokens: &[Token], wants_value: bool) -> Vec<Statement> {
    let mut found = find(tokens, wants_value);
    if !wants_value || found.iter().any(|quantity| !quantity.is_faint) {
        let is_list = tokens.iter().any(|token| matches!(token.word(), "," | "and"));
        found.retain(|quantity| !quantity.is_faint || wants_value && is_list);
    }
    doubt_the_changed(tokens, &mut found);
    for second in 1..found.len() {
        if let Some(why) = joining(tokens, &found[second - 1], &found[second]) {
            found[second - 1..=second].iter_mut().for_each(|quantity| quantity.stated.doubt(&why));
        }
    }
    let statements = found.into_iter().filter(|quantity| !quantity.is_nested).map(
        |Found { tokens: range, stated, .. }| Statement {
            span: tokens[range.start].span.to(tokens[range.end - 1].span),
            stated,
        },
    );
    statements.collect()
}

fn find(tokens: &[Token], wants_value: bool) -> Vec<Found> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let before = if at == 0 { "," } else { tokens[at - 1].word() };
        let has_sign = matches!(token.word(), "minus" | "negative" | "plus") && is_in(BEFORE_A_SIGN, before);
        let signed = has_sign.then(|| quantity::read(&tokens[at + 1..], false)).flatten().map(
            |(mut stated, length)| {
                if token.word() != "plus" {
                    symbols::negate(&mut stated);
                }
                (stated, length + 1)
            },
        );
        let reading =
            signed.or_else(|| quantity::read(&tokens[at..], before == "the")).or_else(|| match &token.kind {
                TokenKind::List(members) => Some((Stated::List(statements(members, wants_value)), 1)),
                TokenKind::Nested => Some((Stated::List(Vec::new()), 1)),
                _ if is_in(VAGUE, token.word()) => Some((Stated::unreadable("it gives no exact number"), 1)),
                _ => faint_number(token.word()).map(|number| (Stated::Exact(BigInt::from(number).into()), 1)),
            });
        let Some((stated, length)) = reading else {
            at += 1;
            continue;
        };
        let is_pronoun = token.word() == "one" && is_in("every each no any the this that which", before);
        let is_faint = length == 1 && (faint_number(token.word()).is_some() || is_pronoun && !wants_value);
        found.push(Found {
            tokens: at..at + length,
            stated,
            is_faint,
            is_nested: matches!(token.kind, TokenKind::Nested),
        });
        at += length;
    }
    found
}

fn faint_number(word: &str) -> Option<u8> {
    match word {
        "none" | "no" | "nothing" | "never" | "neither" => Some(0),
        "once" | "single" | "first" => Some(1),
        "twice" | "both" | "second" => Some(2),
        "thrice" => Some(3),
        _ => None,
    }
}

fn doubt_the_changed(tokens: &[Token], found: &mut [Found]) {
    let word = |at: usize| tokens.get(at).map_or("", Token::word);
    let changes_what_follows = |word: &&str| is_in(CHANGE_WHAT_FOLLOWS, word) || word.ends_with("n't");
    let mut changer = None;
    let mut gap_start = 0;
    let gap_ends: Vec<usize> =
        found.iter().skip(1).map(|next| next.tokens.start).chain([tokens.len()]).collect();
    for (quantity, gap_end) in found.iter_mut().zip(gap_ends) {
        let Range { start, end } = quantity.tokens;
        changer = changer.or_else(|| (gap_start..start).map(word).find(changes_what_follows));
        let mut before =
            (gap_start..start).rev().map(word).skip_while(|word| matches!(*word, "a" | "an" | "the"));
        let before = match (before.next(), before.next()) {
            (Some("to"), Some(lead @ ("up" | "down" | "close" | "next" | "near"))) => Some(lead),
            (last, _) => last.filter(|last| is_in(CHANGE_THE_NEXT, last)),
        };
        let is_suffixed =
            tokens.get(end).is_some_and(|next| next.is_hyphenated && matches!(next.word(), "odd" | "some"));
        let after = Some(word(end)).filter(|next| is_in(CHANGE_THE_LAST, next) || is_suffixed);
        let bound = (end..gap_end).find_map(|at| match (word(at), word(at + 1)) {
            ("or" | "and", bound) if is_in(BOUNDS, bound) => Some(bound),
            ("at", bound @ ("most" | "least" | "best" | "worst")) | ("to", bound @ "the")
                if bound != "the" || at == end =>
            {
                Some(bound)
            }
            // "No more" and "nothing but" are not zero.
            (next @ ("more" | "less" | "fewer" | "longer" | "but" | "all"), _)
                if quantity.is_faint && at == end =>
            {
                Some(next)
            }
            _ => None,
        });
        if let Some(changer) = before.or(changer).or(after).or(bound) {
            quantity.stated.doubt(format!("“{changer}” changes or bounds it"));
        }
        gap_start = end;
    }
}

/// Why two quantities are not simply one after the other, as a list's members are.
fn joining(tokens: &[Token], first: &Found, second: &Found) -> Option<String> {
    let between = &tokens[first.tokens.end..second.tokens.start];
    let is_symbolic = |quantity: &Found| {
        quantity.tokens.len() == 1 && tokens[quantity.tokens.start].word().is_empty() && !quantity.is_nested
    };
    match between {
        [] if is_symbolic(first) && is_symbolic(second) => None,
        [] => Some("it runs into the number beside it".to_owned()),
        [joiner, ..] if between.iter().all(|token| is_in(JOINERS, token.word())) => {
            Some(format!("“{}” joins it to another number", joiner.word()))
        }
        _ => None,
    }
}
