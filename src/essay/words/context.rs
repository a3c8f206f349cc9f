//! Finds the quantities among a phrase's tokens, and doubts those that other words change.

use std::ops::Range;

use num_bigint::BigInt;

use super::tokens::{Token, TokenKind};
use super::{Stated, Statement, quantity, spelt, symbols};

/// These deny a number wherever they stand before it.
const DENIALS: &str = "not never neither nor no none nothing non cannot hardly scarcely unless";
/// These change a number after them, unless "is" comes between, as in "the least period is 7".
const CHANGE_WHAT_FOLLOWS: &str = "without except excluding but than least most between within nearly almost \
    barely upward upwards excess exceed exceeds exceeded exceeding more less fewer greater root roots square \
    cube factorial log logarithm double triple quadruple reciprocal inverse negation negative neg opposite \
    multiple multiples power powers divisible modulo mod plus minus times several many few twice thrice \
    < > ≤ ≥ ≠ <= >= != ≉ √";
/// These do so just before it.
const CHANGE_THE_NEXT: &str = "over under above below beyond past every unlike outside sub some circa \
    + - − – — × / ÷ · ± ¬";
/// These do so just after it.
const CHANGE_THE_LAST: &str = "squared cubed factorial plus minus halved doubled tripled negated inverted \
    choose mod modulo divided multiplied raised twice thrice ish something permille pc pct ppm k m mn bn \
    lakh crore milliard sextillion zillion pi π < > ≤ ≥ ≠ <= >= != + - − – × / ÷ · ! ‰ … ...";
/// These do so just after it, unless they describe a noun, as in "22 short games".
const MAY_CHANGE_THE_LAST: &str =
    "over star stars up ups down downs below short shy negative gross score grand";
/// After "or" or "and", these make a bound of the number before.
const BOUNDS: &str = "more less fewer greater smaller larger bigger higher lower so above below over under up upwards \
    beyond better worse longer shorter later earlier thereabouts counting hotter colder \
    none nothing never";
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
        let is_edge = |at: usize| tokens.get(at).is_none_or(|token| matches!(token.word(), "," | "and"));
        let is_member = |range: &Range<usize>| is_edge(range.start.wrapping_sub(1)) && is_edge(range.end);
        found.retain(|quantity| !quantity.is_faint || wants_value && is_member(&quantity.tokens));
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
        "twice" | "both" | "second" | "pair" => Some(2),
        "thrice" => Some(3),
        _ => None,
    }
}

fn doubt_the_changed(tokens: &[Token], found: &mut [Found]) {
    let words: Vec<&str> = tokens.iter().map(Token::word).collect();
    let gap_ends: Vec<usize> =
        found.iter().skip(1).map(|next| next.tokens.start).chain([tokens.len()]).collect();
    let (mut denial, mut changer) = (None, None);
    let mut gap_start = 0;
    for (quantity, gap_end) in found.iter_mut().zip(gap_ends) {
        let Range { start, end } = quantity.tokens;
        let (before, after) = (&words[gap_start..start], &words[end..gap_end]);
        for &word in before {
            match word {
                "is" | "are" | "was" | "were" | "=" => changer = None,
                _ if is_in(DENIALS, word) || word.ends_with("n't") => denial = denial.or(Some(word)),
                _ if is_in(CHANGE_WHAT_FOLLOWS, word) => changer = Some(word),
                _ => {}
            }
        }
        let is_hyphenated = tokens.get(end).is_some_and(|next| next.is_hyphenated);
        let neighbour =
            changer_before(before).or_else(|| changer_after(after, is_hyphenated, quantity.is_faint));
        if let Some(changer) = neighbour.or(changer).or(denial) {
            quantity.stated.doubt(format!("“{changer}” changes or bounds it"));
        } else if let Some(slip) =
            [before.last(), after.first()].into_iter().flatten().find(|word| spelt::is_slip(word))
        {
            quantity.stated.doubt(format!("“{slip}” looks like a misspelt part of it"));
        }
        gap_start = end;
    }
}

fn changer_before<'a>(words: &[&'a str]) -> Option<&'a str> {
    let mut nearest = words.iter().copied().rev().skip_while(|word| matches!(*word, "a" | "an" | "the"));
    match (nearest.next()?, nearest.next()) {
        ("to", Some(lead @ ("up" | "down" | "close" | "next" | "near")))
        | ("of", Some(lead @ ("short" | "shy"))) => Some(lead),
        (last, _) => is_in(CHANGE_THE_NEXT, last).then_some(last),
    }
}

fn changer_after<'a>(words: &[&'a str], is_hyphenated: bool, is_faint: bool) -> Option<&'a str> {
    let changes = match *words {
        [] => false,
        ["odd" | "some", ..] => is_hyphenated,
        ["to", "the", ..] | ["per", "mille", ..] => true,
        // "No more" and "nothing but" are not zero.
        ["more" | "less" | "fewer" | "longer" | "but" | "all", ..] => is_faint,
        [next] | [next, "," | "of" | "and" | "the" | "a", ..] if is_in(MAY_CHANGE_THE_LAST, next) => true,
        [next, ..] => is_in(CHANGE_THE_LAST, next),
    };
    let bound = words.windows(2).find_map(|pair| match *pair {
        ["or" | "and", bound] if is_in(BOUNDS, bound) => Some(bound),
        ["at", bound @ ("most" | "least" | "best" | "worst")] => Some(bound),
        _ => None,
    });
    if changes { Some(words[0]) } else { bound }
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
