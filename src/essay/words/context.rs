//! Finds the quantities among a phrase's tokens, and doubts those that other words change.

use std::ops::Range;

use num_bigint::BigInt;

use super::tokens::{Sign, Token, TokenKind};
use super::{Stated, Statement, is_listed, quantity, spelt, symbols};

/// These deny a number wherever they stand before it.
const DENIALS: &str = "not never neither nor no none nothing non cannot hardly scarcely unless";
/// These change a number after them, unless "is" comes between, as in "the least period is 7".
const CHANGE_WHAT_FOLLOWS: &str = "without except excluding but than least most between within nearly almost \
    barely upward upwards excess exceed exceeds exceeded exceeding more less fewer greater root roots square \
    cube factorial log logarithm double triple quadruple reciprocal inverse negation negative neg opposite \
    multiple multiples power powers divisible modulo mod plus minus times several many few twice thrice \
    bar barring save besides successor predecessor ln lg exp sqrt choose couple virtually practically \
    approaching approaches confused fuzzy incomparable unequal differ differs";
/// These do so just before it.
const CHANGE_THE_NEXT: &str = "over under above below beyond past every unlike outside sub some circa near —";
/// These do so just after it.
const CHANGE_THE_LAST: &str = "squared cubed factorial plus minus halved doubled tripled negated inverted \
    choose mod modulo divided multiplied raised twice thrice ish something permille pc pct ppm k m mn bn \
    lakh crore milliard sextillion zillion pi";
/// The only marks that leave a number as it is. Any other, such as `≠` or `∥`, may deny or change it.
const HARMLESS_MARKS: &str = ", = ≈ ~ ≃ : := & — § # ( )";
/// These do so just after it, unless they describe a noun, as in "22 short games".
const MAY_CHANGE_THE_LAST: &str =
    "over star stars up ups down downs below short shy negative gross score grand";
/// After "or" or "and", these make a bound of the number before.
const BOUNDS: &str = "more less fewer greater smaller larger bigger higher lower so above below over under up upwards \
    beyond better worse longer shorter later earlier thereabouts counting hotter colder \
    none nothing never bit little some change";
/// Between two numbers, these make one quantity of both.
const JOINERS: &str = "of to or in out by per from through times over into point the a = ≈ : x";
/// After these, "minus" is a sign and not a subtraction.
const BEFORE_A_SIGN: &str =
    ", = ≈ of is are was be at to and or equals by exactly just only about with has worth a the";
/// These hint at a number without giving it.
const VAGUE: &str = "tens dozens hundreds thousands millions billions teens twenties thirties forties fifties \
    sixties seventies eighties nineties umpteen infinity ∞ … ...";

/// Whether a word is or holds a sign whose meaning is not known to be harmless.
fn is_operator(word: &str) -> bool {
    let is_spelling = |part: char| part.is_alphanumeric() || "'.,_-–—/()?\"“”‘".contains(part);
    let is_word = word.contains(char::is_alphabetic) && word.chars().all(is_spelling);
    !word.is_empty() && !is_word && !is_listed(HARMLESS_MARKS, word)
}

/// A lone letter beside a number may be a factor or a term.
fn is_variable(word: &str) -> bool {
    word.chars().count() == 1 && word.starts_with(char::is_alphabetic) && word != "a"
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
        let has_sign =
            matches!(token.word(), "minus" | "negative" | "plus") && is_listed(BEFORE_A_SIGN, before);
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
                _ if is_listed(VAGUE, token.word()) => {
                    Some((Stated::unreadable("it gives no exact number"), 1))
                }
                _ => faint_number(token.word()).map(|number| (Stated::Exact(BigInt::from(number).into()), 1)),
            });
        let Some((stated, length)) = reading else {
            at += 1;
            continue;
        };
        let is_pronoun = token.word() == "one" && is_listed("every each no any the this that which", before);
        let counts_times = match token.word() {
            "twice" | "thrice" => true,
            "once" => before != "at" && tokens.get(at + 1).is_none_or(|next| next.word() == ","),
            _ => false,
        };
        let is_faint = length == 1
            && match wants_value {
                true => faint_number(token.word()).is_some(),
                false => is_pronoun || faint_number(token.word()).is_some() && !counts_times,
            };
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
    let (mut denial, mut changer) = (None, None::<&str>);
    let mut gap_start = 0;
    for (quantity, gap_end) in found.iter_mut().zip(gap_ends) {
        let Range { start, end } = quantity.tokens;
        let (before, after) = (&words[gap_start..start], &words[end..gap_end]);
        for &word in before {
            match word {
                "is" | "are" | "was" | "were" => changer = None,
                // The second half of `\not=` or `> =`.
                "=" => changer = changer.filter(|changer| is_operator(changer)),
                _ if is_listed(DENIALS, word) || word.ends_with("n't") => denial = denial.or(Some(word)),
                _ if is_listed(CHANGE_WHAT_FOLLOWS, word) || is_operator(word) => changer = Some(word),
                _ => {}
            }
        }
        let is_hyphenated = tokens.get(end).is_some_and(|next| next.is_hyphenated);
        let factor = after.first().copied().filter(|next| is_variable(next) && after.len() == 1);
        let neighbour = changer_before(before, tokens[start].sign)
            .or(factor)
            .or_else(|| changer_after(after, is_hyphenated, quantity.is_faint));
        if let Some(changer) = neighbour.or(changer).or(denial) {
            quantity.stated.doubt(format!("“{changer}” changes or bounds it"));
        } else if let Some(slip) = before
            .last()
            .filter(|word| spelt::is_slip(word))
            .or(after.first().filter(|word| spelt::is_slip_after(words[end - 1], word, is_hyphenated)))
        {
            quantity.stated.doubt(format!("“{slip}” looks like a misspelt part of it"));
        }
        gap_start = end;
    }
}

fn changer_before<'a>(words: &[&'a str], sign: Option<Sign>) -> Option<&'a str> {
    // "The mean − 1" and "n −1" are differences, and "the mean −1" is not.
    let is_term = |last: &&str| match sign {
        Some(Sign::Spaced) => !is_listed(BEFORE_A_SIGN, last),
        Some(Sign::Touching) => is_variable(last),
        None => false,
    };
    if let Some(term) = words.last().copied().filter(is_term) {
        return Some(term);
    }
    let mut nearest = words.iter().copied().rev().skip_while(|word| matches!(*word, "a" | "an" | "the"));
    match (nearest.next()?, nearest.next()) {
        ("to", Some(lead @ ("up" | "down" | "close" | "next" | "near")))
        | ("of", Some(lead @ ("short" | "shy")))
        | ("from" | "to", Some(lead @ ("different" | "distinct" | "apart" | "away" | "far")))
        | ("by", Some(lead @ ("bounded" | "capped" | "limited" | "dominated"))) => Some(lead),
        (last, _) => is_listed(CHANGE_THE_NEXT, last).then_some(last),
    }
}

fn changer_after<'a>(words: &[&'a str], is_hyphenated: bool, is_faint: bool) -> Option<&'a str> {
    let telling: Vec<&str> = words.iter().copied().filter(|word| !is_listed("a an the very", word)).collect();
    if let [
        "and" | "with" | "less" | "but",
        added @ ("star" | "up" | "down" | "tiny" | "miny" | "infinitesimal"),
        ..,
    ] = telling[..]
    {
        return Some(added);
    }
    let changes = match *words {
        [] => false,
        ["odd" | "some", ..] => is_hyphenated,
        ["to", "the", ..] | ["per", "mille", ..] => true,
        // "No more" and "nothing but" are not zero.
        ["more" | "less" | "fewer" | "longer" | "but" | "all", ..] => is_faint,
        [next] | [next, "," | "of" | "and" | "the" | "a", ..] if is_listed(MAY_CHANGE_THE_LAST, next) => true,
        [next, ..] => is_listed(CHANGE_THE_LAST, next) || is_operator(next),
    };
    let bound = telling.windows(2).find_map(|pair| match *pair {
        ["or" | "and", bound] if is_listed(BOUNDS, bound) => Some(bound),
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
        [joiner, ..] if between.iter().all(|token| is_listed(JOINERS, token.word())) => {
            Some(format!("“{}” joins it to another number", joiner.word()))
        }
        _ => None,
    }
}
