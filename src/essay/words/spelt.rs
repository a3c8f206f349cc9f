//! The English names of whole numbers, ordinals and the simplest games.

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [&str; 6] = ["thousand", "million", "billion", "trillion", "quadrillion", "quintillion"];
const IRREGULAR_ORDINALS: [(&str, u128); 7] =
    [("first", 1), ("second", 2), ("third", 3), ("fifth", 5), ("eighth", 8), ("ninth", 9), ("twelfth", 12)];

/// One word of a number's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Below a hundred.
    Small(u128),
    /// A hundred, a thousand, a million and so on.
    Scale(u128),
    And,
}

pub fn cardinal_word(word: &str) -> Option<Part> {
    let position = |names: &[&str]| {
        names.iter().zip(0..).find(|(name, _)| **name == word).map(|(_, index): (_, u32)| index)
    };
    match word {
        "nought" | "naught" | "nil" => Some(Part::Small(0)),
        "hundred" => Some(Part::Scale(100)),
        _ => position(&SMALL)
            .map(|small| Part::Small(small.into()))
            .or_else(|| position(&TENS).map(|tens| Part::Small((10 * tens + 20).into())))
            .or_else(|| position(&SCALES).map(|scale| Part::Scale(1000_u128.pow(scale + 1)))),
    }
}

/// Such as "fourty", beside which "two" must not pass for 2.
pub fn is_slip(word: &str) -> bool {
    let mut names = SMALL[11..].iter().chain(&TENS).chain(&SCALES).chain(&["hundred", "negative"]);
    word.len() > 4 && names.any(|name| is_near(word, name))
}

/// The same of the word after a number's `last`, where it may be a misspelt denominator or unit.
pub fn is_slip_after(last: &str, word: &str, is_hyphenated: bool) -> bool {
    const PARTS: &str =
        "third quarter fourth fifth sixth seventh eighth ninth tenth eleventh twelfth sixteenth";
    const REAL_WORDS: [&str; 5] = ["teeth", "tents", "quartet", "quartets", "seen"];
    let is_part = |part: &str| is_near(word, part) || is_near(word, &format!("{part}s"));
    let takes_unit = TENS.contains(&last) && word.len() > 3;
    // With only a space, "twenty fine games" is too near "twenty five".
    let units = if is_hyphenated { &SMALL[1..10] } else { &SMALL[7..9] };
    !REAL_WORDS.contains(&word)
        && (is_slip(word)
            || word == "halfs"
            || is_near(word, "halves")
            || PARTS.split(' ').any(is_part)
            || takes_unit && units.iter().any(|unit| is_near(word, unit)))
}

fn is_near(word: &str, name: &str) -> bool {
    word.get(..2) == name.get(..2) && strsim::osa_distance(word, name) == 1
}

/// The cardinal that an ordinal such as "twentieth" is made from.
pub fn ordinal_word(word: &str) -> Option<Part> {
    if let Some(&(_, value)) = IRREGULAR_ORDINALS.iter().find(|(name, _)| *name == word) {
        return Some(Part::Small(value));
    }
    match word.strip_suffix("ieth") {
        Some(stem) => cardinal_word(&format!("{stem}y")),
        None => cardinal_word(word.strip_suffix("th")?),
    }
}

/// The number that all of `parts` name.
pub fn cardinal(parts: &[Part]) -> Option<u128> {
    let Some((at, scale)) = largest_scale(parts) else {
        return match *parts {
            [Part::Small(value)] => Some(value),
            [Part::Small(tens @ 20..), Part::Small(units @ 1..=9)] => Some(tens + units),
            _ => None,
        };
    };
    let count =
        if at == 0 { 1 } else { cardinal(&parts[..at]).filter(|count| (1..scale).contains(count))? };
    let rest = match &parts[at + 1..] {
        [] => 0,
        [Part::Scale(_), ..] => return None,
        [Part::And, rest @ ..] | rest => cardinal(rest).filter(|rest| (1..scale).contains(rest))?,
    };
    count.checked_mul(scale)?.checked_add(rest)
}

fn largest_scale(parts: &[Part]) -> Option<(usize, u128)> {
    let scales = parts
        .iter()
        .enumerate()
        .filter_map(|(at, part)| if let Part::Scale(scale) = part { Some((at, *scale)) } else { None });
    scales.max_by_key(|&(_, scale)| scale)
}

/// The game that the whole of `text` names, such as "double up star" or "star two".
pub fn game(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    let number = |words: &[&str]| match words {
        [digits] if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits.parse().ok(),
        _ => cardinal(&words.iter().take(16).map(|word| cardinal_word(word)).collect::<Option<Vec<_>>>()?),
    };
    let (arrows, star) = words.split_at(words.iter().position(|word| *word == "star").unwrap_or(words.len()));
    let arrows = match arrows {
        _ if text.contains(['−', '–']) || text.trim_start().starts_with('-') || text.contains(" -") => {
            return None;
        }
        [] => String::new(),
        ["up"] => "^".to_owned(),
        ["down"] => "v".to_owned(),
        ["double", "up"] => "^^".to_owned(),
        ["double", "down"] => "vv".to_owned(),
        ["plus", "or", "minus", size @ ..] if star.is_empty() => format!("+-{}", number(size)?),
        [name @ ("tiny" | "miny"), size @ ..] if star.is_empty() => format!("{name}({})", number(size)?),
        whole if star.len() == 1 => number(whole)?.to_string(),
        _ => return None,
    };
    let game = match star {
        [] => arrows,
        [_] => arrows + "*",
        [_, heap @ ..] => format!("{arrows}*{}", number(heap)?),
    };
    Some(game).filter(|game| !game.is_empty())
}
