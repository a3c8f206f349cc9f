//! Reads one quantity from a run of tokens: "two fifths", "one and a half", "1.5 million", "31 per cent".

use num_bigint::BigInt;
use num_rational::BigRational;

use super::spelt::{self, Part};
use super::tokens::{Token, TokenKind};
use super::{Stated, symbols};

/// No number's name is longer, and the splits of a fraction are tried one by one.
const LONGEST_NAME: usize = 48;

/// A reading, and how many tokens it takes.
pub type Quantity = (Stated, usize);

/// How the last word of a name ends it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Cardinal,
    /// "Fifth", which may be a place or a part.
    Ordinal,
    /// "Half" or "quarter".
    Part,
    /// "Fifths" or "halves".
    Parts,
}

fn word(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", Token::word)
}

fn exact(value: impl Into<BigInt>) -> Stated {
    Stated::Exact(value.into().into())
}

/// The quantity that `tokens` start with. `follows_the` marks "the hundredth" as a place.
pub fn read(tokens: &[Token], follows_the: bool) -> Option<Quantity> {
    let (mut stated, mut length) = match &tokens.first()?.kind {
        TokenKind::Value(stated) => numeral(stated, tokens),
        _ => name(tokens, follows_the)?,
    };
    if let Some((Stated::Exact(part), more)) = added_fraction(&tokens[length..])
        && let Stated::Exact(units) = &stated
        && units.is_integer()
    {
        // "A million and a half" may add half a million.
        let is_round = matches!(word(tokens, length - 1), "dozen")
            || matches!(spelt::cardinal_word(word(tokens, length - 1)), Some(Part::Scale(_)));
        stated = Stated::Exact(if units.numer() < &BigInt::ZERO { units - part } else { units + part });
        if is_round {
            stated.doubt("it is not clear what the fraction is a part of");
        }
        length += more;
    }
    if let Some((decimal, more)) = spelt_decimals(&stated, &tokens[length..]) {
        (stated, length) = (decimal, length + more);
    }
    while let Some((scale, more)) = scale(&tokens[length..], &stated) {
        multiply(&mut stated, &scale.into());
        length += more;
    }
    Some(match (word(tokens, length), word(tokens, length + 1)) {
        ("percent" | "%", _) => (symbols::percentage(stated), length + 1),
        ("per", "cent") => (symbols::percentage(stated), length + 2),
        _ => (stated, length),
    })
}

fn multiply(stated: &mut Stated, scale: &BigInt) {
    match stated {
        Stated::Exact(value) => *value *= scale,
        Stated::Decimal { value, places, is_percent: false } => {
            let step = BigRational::new(scale.clone(), BigInt::from(10).pow(*places));
            *stated = Stated::Rounded { value: &*value * scale, step };
        }
        _ => stated.doubt("it is not a plain number"),
    }
}

/// A numeral, which may count parts, as in "17 sixteenths".
fn numeral(stated: &Stated, tokens: &[Token]) -> Quantity {
    let (parts, ending) = gather(&tokens[1..]);
    match (stated, spelt::cardinal(&parts)) {
        (Stated::Exact(count), Some(size @ 2..))
            if count.is_integer()
                && is_denominator(
                    &tokens[1..],
                    &parts,
                    ending,
                    count == &BigRational::from(BigInt::from(1)),
                ) =>
        {
            (Stated::Exact(count / BigInt::from(size)), 1 + parts.len())
        }
        _ => (stated.clone(), 1),
    }
}

/// The words of one name, up to any that ends it.
fn gather(tokens: &[Token]) -> (Vec<Part>, Ending) {
    let mut parts = Vec::new();
    for (at, token) in tokens.iter().enumerate().take(LONGEST_NAME) {
        let (text, next) = (token.word(), word(tokens, at + 1));
        let follows_scale = matches!(parts.last(), Some(Part::Scale(_)));
        let (part, ending) = match text {
            "a" | "an" if at == 0 => (Part::Small(1), Ending::Cardinal),
            "and"
                if follows_scale
                    && matches!(
                        spelt::cardinal_word(next).or(spelt::ordinal_word(next.trim_end_matches('s'))),
                        Some(Part::Small(_))
                    ) =>
            {
                (Part::And, Ending::Cardinal)
            }
            "," if parts.last() > Some(&Part::Scale(100)) && word(tokens, at + 2) == "hundred" => {
                (Part::And, Ending::Cardinal)
            }
            "half" => (Part::Small(2), Ending::Part),
            "quarter" => (Part::Small(4), Ending::Part),
            "halves" => (Part::Small(2), Ending::Parts),
            "quarters" => (Part::Small(4), Ending::Parts),
            // These are of time, except in "thirty-seconds".
            "seconds" if at == 0 => break,
            "second" | "seconds"
                if at > 0
                    && !token.is_hyphenated
                    && (text == "seconds" || parts.last() < Some(&Part::Small(20))) =>
            {
                break;
            }
            _ => match (
                spelt::cardinal_word(text.trim_end_matches("fold")),
                spelt::ordinal_word(text),
                text.strip_suffix('s').and_then(spelt::ordinal_word),
            ) {
                (Some(part), ..) => (part, Ending::Cardinal),
                (_, Some(part), _) => (part, Ending::Ordinal),
                (.., Some(part)) => (part, Ending::Parts),
                _ => break,
            },
        };
        parts.push(part);
        if ending != Ending::Cardinal {
            return (parts, ending);
        }
    }
    (parts, Ending::Cardinal)
}

/// Whether `parts`, the name at the start of `tokens`, can be what a numerator counts.
fn is_denominator(tokens: &[Token], parts: &[Part], ending: Ending, is_one: bool) -> bool {
    let last = word(tokens, parts.len().saturating_sub(1));
    let is_only_a_place = parts.len() == 1 && (last.starts_with("first") || last.starts_with("second"));
    let stands_alone = parts.len() == 1 || !matches!(last, "half" | "halves" | "quarter" | "quarters");
    let agrees = match ending {
        Ending::Cardinal => false,
        Ending::Parts => !is_one,
        // "A three-quarter share".
        Ending::Part => is_one || tokens[0].is_hyphenated,
        Ending::Ordinal => is_one,
    };
    agrees && stands_alone && !is_only_a_place
}

fn name(tokens: &[Token], follows_the: bool) -> Option<Quantity> {
    let (parts, ending) = gather(tokens);
    let has_article = matches!(word(tokens, 0), "a" | "an");
    let length = parts.len();
    if word(tokens, usize::from(has_article)) == "dozen" {
        return Some((exact(12), usize::from(has_article) + 1));
    }
    let is_only_article =
        has_article && (length == 1 || ending == Ending::Cardinal && !matches!(parts[1], Part::Scale(_)));
    if length == 0 || is_only_article {
        return None;
    }
    let mut readings =
        if follows_the && ending == Ending::Ordinal { Vec::new() } else { fractions(tokens, &parts, ending) };
    let is_place = ending == Ending::Ordinal && !has_article && !(length == 2 && readings.len() == 1);
    if ending == Ending::Cardinal || is_place {
        readings.extend(spelt::cardinal(&parts).map(|value| BigRational::from(BigInt::from(value))));
    }
    if has_article && readings.is_empty() {
        return None;
    }
    let mut stated = match readings.as_slice() {
        [] => Stated::unreadable("these words do not make one number"),
        [only] => Stated::Exact(only.clone()),
        [first, second, ..] => Stated::unreadable(format!("it could be {first} or {second}")),
    };
    let next = tokens.get(length);
    if has_article
        && ending == Ending::Ordinal
        && next.is_some_and(|next| !matches!(next.word(), "of" | "," | "and" | "as"))
    {
        stated.doubt("it could be a fraction, or a place in an order");
    }
    // "Twenty one-move games".
    if ending == Ending::Cardinal
        && length > 1
        && !tokens[length - 1].is_hyphenated
        && next.is_some_and(|next| next.is_hyphenated)
    {
        stated.doubt("its last word may belong to the word after it");
    }
    Some((stated, length))
}

/// Each way to part a name into a numerator and a denominator.
fn fractions(tokens: &[Token], parts: &[Part], ending: Ending) -> Vec<BigRational> {
    let fraction = |count: u128, size: u128| BigRational::new(count.into(), size.into());
    if let ([Part::Small(size)], Ending::Part) = (parts, ending) {
        return vec![fraction(1, *size)];
    }
    // Where there are both spaces and hyphens, the hyphens bind tighter.
    let has_spaces = tokens.iter().take(parts.len()).skip(1).any(|token| !token.is_hyphenated);
    let splits = (1..parts.len()).filter(|&split| !has_spaces || !tokens[split].is_hyphenated);
    let readings = splits.filter_map(|split| {
        let (count, size) = (spelt::cardinal(&parts[..split])?, spelt::cardinal(&parts[split..])?);
        let is_bare_scale = matches!(parts[0], Part::Scale(_));
        (size > 1 && !is_bare_scale && is_denominator(&tokens[split..], &parts[split..], ending, count == 1))
            .then(|| fraction(count, size))
    });
    let mut readings: Vec<_> = readings.collect();
    // "One hundred and two thirds" may be a mixed number.
    if let Some(and) = parts.iter().rposition(|&part| part == Part::And).filter(|_| !readings.is_empty()) {
        let units = spelt::cardinal(&parts[..and]).map(BigInt::from);
        let part = fractions(&tokens[and + 1..], &parts[and + 1..], ending).pop();
        readings.extend(units.zip(part).map(|(units, part)| part + units));
    }
    readings
}

/// The "and a half" of a mixed number.
fn added_fraction(tokens: &[Token]) -> Option<Quantity> {
    let rest = tokens.get(1..).filter(|_| word(tokens, 0) == "and")?;
    let (parts, ending) = gather(rest);
    match fractions(rest, &parts, ending).as_slice() {
        [part] if parts.len() > 1 && part.numer() < part.denom() => {
            Some((Stated::Exact(part.clone()), 1 + parts.len()))
        }
        _ => None,
    }
}

/// "Three point one four".
fn spelt_decimals(units: &Stated, tokens: &[Token]) -> Option<Quantity> {
    let Stated::Exact(units) = units else { return None };
    let rest = tokens.get(1..).filter(|_| word(tokens, 0) == "point" && units.is_integer())?;
    let digits = rest.iter().map_while(|token| match spelt::cardinal_word(token.word()) {
        Some(Part::Small(digit @ 0..=9)) => Some(digit.to_string()),
        _ => None,
    });
    let digits = Some(digits.collect::<String>()).filter(|digits| !digits.is_empty())?;
    Some((
        symbols::decimal(format!("{units}{digits}").parse().ok()?, digits.len().try_into().ok()?),
        1 + digits.len(),
    ))
}

/// "Million" or "dozen" after a number, or "of a million" after a fraction.
fn scale(tokens: &[Token], count: &Stated) -> Option<(u128, usize)> {
    let is_fraction = matches!(count, Stated::Exact(value) if !value.is_integer());
    let at = match (word(tokens, 0), word(tokens, 1)) {
        ("of", "a") if is_fraction => 2,
        ("a", _) if is_fraction => 1,
        _ => 0,
    };
    match (word(tokens, at), spelt::cardinal_word(word(tokens, at))) {
        ("dozen", _) => Some((12, at + 1)),
        (_, Some(Part::Scale(scale))) => Some((scale, at + 1)),
        _ => None,
    }
}
