//! Reads a value written in digits and signs: a numeral, a fraction, a power or a game.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use unicode_normalization::UnicodeNormalization;

use super::Stated;
use super::tex::RAISED_DIGITS;

const FUNCTIONS: [&str; 5] = ["tiny(", "miny(", "Tiny(", "Miny(", "pow("];

/// Whether a value could be made of it.
pub fn is_symbol(character: char) -> bool {
    character.is_numeric() || "*^↑↓⇑⇓±{}∅⧾⧿".contains(character)
}

/// Such as `G₁` or `x_2`, which states no number.
pub fn is_name(text: &str) -> bool {
    let index = text.trim_start_matches(char::is_alphabetic);
    let is_lowered = index.chars().all(|digit| ('₀'..='₉').contains(&digit));
    index.len() < text.len() && (is_lowered || index.strip_prefix('_').is_some_and(is_digits))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_vulgar(character: char) -> bool {
    matches!(character, '¼'..='¾' | '⅐'..='⅞')
}

/// Whether a fraction that could end a mixed number comes first.
pub fn starts_with_fraction(text: &str) -> bool {
    let length = text.find(|next: char| !next.is_ascii_digit() && next != '/').unwrap_or(text.len());
    text.starts_with(is_vulgar)
        || fraction(&text[..length]).is_some_and(|value| value.numer() < value.denom())
}

/// One value, or else each number in the text as unreadable.
pub fn read(text: &str) -> Vec<Stated> {
    let text = spell_out_fractions(text);
    if let Some(stated) = signed_number(&text).or_else(|| expression(&text)) {
        return vec![stated];
    }
    let why = if text.ends_with('!') { "`!` makes a factorial" } else { "it is not a plain number or game" };
    let numerals = text.split(|gap: char| !gap.is_ascii_digit() && !",./".contains(gap));
    let numbers =
        numerals.filter_map(|numeral| unsigned(numeral.trim_matches([',', '.', '/']))?.number().cloned());
    let mut numbers: Vec<_> = numbers.map(Some).collect();
    numbers.resize(numbers.len().max(1), None);
    numbers.into_iter().map(|number| Stated::Unreadable { why: why.to_owned(), number }).collect()
}

/// `1½` and `1¹/₂` become `1 1/2`.
fn spell_out_fractions(text: &str) -> String {
    let has_lowered_denominator = text
        .split_once('/')
        .is_some_and(|(_, below)| below.starts_with(|first| ('₀'..='₉').contains(&first)));
    let mut plain = String::new();
    let mut last = ' ';
    for character in text.chars() {
        if is_vulgar(character) || has_lowered_denominator && character.is_numeric() && !character.is_ascii()
        {
            plain.extend(last.is_ascii_digit().then_some(' '));
            plain.extend(character.nfkc().map(|part| if part == '⁄' { '/' } else { part }));
        } else {
            plain.extend((is_vulgar(last) && character.is_ascii_digit()).then_some('?'));
            plain.push(character);
        }
        last = character;
    }
    plain
}

fn signed_number(text: &str) -> Option<Stated> {
    let is_negative = text.starts_with(['-', '−', '–']);
    let text = text.strip_prefix(['-', '−', '–', '+']).unwrap_or(text).trim_start();
    let text = text.strip_prefix(['$', '£', '€', '¥', '#', '≈', '~']).unwrap_or(text);
    let mut stated = match text.strip_suffix('%') {
        Some(number) => percentage(unsigned(number.trim_end())?),
        None => unsigned(text).or_else(|| ordinal(text))?,
    };
    if is_negative {
        negate(&mut stated);
    }
    Some(stated)
}

pub fn negate(stated: &mut Stated) {
    match stated {
        Stated::Exact(value)
        | Stated::Decimal { value, .. }
        | Stated::Rounded { value, .. }
        | Stated::Unreadable { number: Some(value), .. } => *value = -&*value,
        Stated::Expression(expression) if expression.contains(['+', '-']) && !expression.starts_with('{') => {
            stated.doubt("it is not clear how far the minus reaches");
        }
        Stated::Expression(expression) => expression.insert(0, '-'),
        _ => stated.doubt("it has a minus before it"),
    }
}

pub fn percentage(stated: Stated) -> Stated {
    match stated {
        Stated::Exact(value) if value.is_integer() => Stated::Decimal { value, places: 0, is_percent: true },
        Stated::Exact(value) => Stated::Expression(format!("{}/{}", value.numer(), value.denom() * 100)),
        Stated::Decimal { value, places, is_percent: false } => {
            Stated::Decimal { value, places, is_percent: true }
        }
        mut other => {
            other.doubt("it is not a plain percentage");
            other
        }
    }
}

fn ordinal(text: &str) -> Option<Stated> {
    let digits = ["st", "nd", "rd", "th", "fold"].iter().find_map(|suffix| text.strip_suffix(suffix))?;
    let value = whole(digits).map(BigRational::from).or_else(|| fraction(digits))?;
    Some(Stated::Exact(value))
}

fn unsigned(text: &str) -> Option<Stated> {
    if let Some((units, decimals)) = text.split_once('.') {
        let decimals = decimals.replace(' ', "");
        let units = if units.is_empty() { BigInt::ZERO } else { whole(units)? };
        let digits = format!("{units}{decimals}").parse().ok().filter(|_| is_digits(&decimals))?;
        return Some(decimal(digits, u32::try_from(decimals.len()).ok()?));
    }
    let mixed = || {
        let (units, part) = text.rsplit_once(' ')?;
        Some(fraction(part).filter(|part| part.numer() < part.denom())? + whole(units)?)
    };
    whole(text).map(BigRational::from).or_else(|| fraction(text)).or_else(mixed).map(Stated::Exact)
}

/// The number with these digits, of which `places` follow the point.
pub fn decimal(digits: BigInt, places: u32) -> Stated {
    Stated::Decimal {
        value: BigRational::new(digits, BigInt::from(10).pow(places)),
        places,
        is_percent: false,
    }
}

fn fraction(text: &str) -> Option<BigRational> {
    let (above, below) = text.split_once('/')?;
    // "1 100/128" is a mixed number, not 1100/128.
    let above = whole(above.trim_end()).filter(|_| !above.trim_end().contains(' '))?;
    Some(BigRational::new(above, whole(below.trim_start()).filter(|below| !below.is_zero())?))
}

/// Digits, perhaps in threes. A leading zero shows that a comma or space was meant as something else.
fn whole(text: &str) -> Option<BigInt> {
    let separator = text.chars().find(|character| ", '_".contains(*character)).unwrap_or(',');
    let mut groups = text.split(separator);
    let first = groups.next().filter(|first| is_digits(first) && (text == "0" || !first.starts_with('0')))?;
    let is_grouped = groups.all(|group| group.len() == 3 && is_digits(group) && first.len() <= 3);
    is_grouped.then(|| text.replace(separator, "").parse().ok())?
}

/// A game, or arithmetic on whole numbers. It can name nothing of the essay's.
fn expression(text: &str) -> Option<Stated> {
    if matches!(text, "∅" | "{}") {
        return Some(Stated::List(Vec::new()));
    }
    let text = &as_game(text);
    let bare = FUNCTIONS.iter().fold(text.to_owned(), |text, function| text.replace(function, "("));
    let is_known = |part: char| {
        part.is_ascii_digit() || RAISED_DIGITS.contains(&part) || "*^v↑↓⇑⇓±{}|‖(),/+-−×·⁻∅. ".contains(part)
    };
    let is_game = bare.contains(['{', '*', '^', '↑', '↓', '⇑', '⇓', '±'])
        || bare.contains("+-")
        || bare.len() < text.len();
    // Between plain numbers a hyphen may be a range, and a comma or a second slash may be anything.
    let is_doubtful = !is_game
        && (bare.trim_start_matches('-').contains(['-', ',']) || bare.contains("..") || is_date(&bare));
    if !bare.chars().all(is_known)
        || is_doubtful
        || bare.starts_with("--")
        || bare.ends_with(['+', '-', '−', '/'])
    {
        return None;
    }
    let respelt = respell(text)?;
    let has_operation = respelt.contains(|part: char| !part.is_ascii_digit() && part != ' ');
    has_operation.then_some(Stated::Expression(respelt))
}

/// Respells what books and word processors do to a game: `5|1` with no braces, `{0 | ·}` and `{1 | –1}`.
fn as_game(text: &str) -> String {
    let has_lone_bar = text.split(|part| part != '|').any(|bars| bars == "|");
    let is_bare = has_lone_bar && !text.contains('{') && !text.starts_with('|') && !text.ends_with('|');
    let text = if is_bare { format!("{{{text}}}") } else { text.to_owned() };
    let respell_side = |side: &str| match side.trim_end_matches(['{', '|', '}']) {
        options if matches!(options.trim(), "·" | "×") => side[options.len()..].to_owned(),
        _ => side.replace('–', "−"),
    };
    if text.contains('|') { text.split_inclusive(['{', '|', '}']).map(respell_side).collect() } else { text }
}

fn is_date(text: &str) -> bool {
    text.matches('/').count() > 1 && text.split('/').all(is_digits)
}

fn respell(text: &str) -> Option<String> {
    let mut plain = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_raised = |part: char| part == '⁻' || RAISED_DIGITS.contains(&part);
        let mut length = first.len_utf8();
        match first {
            '0'..='9' | '.' => {
                length = numeral_length(rest);
                plain += &match &rest[..length] {
                    digits if is_digits(digits) => whole(digits)?.to_string(),
                    numeral => format!("({})", unsigned(numeral)?.number()?),
                };
            }
            _ if is_raised(first) => {
                length = rest.len() - rest.trim_start_matches(is_raised).len();
                let exponent = rest[..length].nfkc().collect::<String>().replace('−', "-");
                let start = base_start(&plain).filter(|_| !rest[length..].starts_with(char::is_numeric))?;
                let base = plain.split_off(start);
                plain += &format!("pow({base}, {exponent})");
            }
            '×' | '·' => plain += " * ",
            '−' => plain.push('-'),
            '‖' => plain += "||",
            '∅' => {}
            _ => plain.push(first),
        }
        rest = &rest[length..];
    }
    Some(plain)
}

/// Of the digits, with any decimals or fraction of a mixed number.
fn numeral_length(text: &str) -> usize {
    let end = |from: usize, extra: char| {
        from + text[from..].chars().take_while(|next| next.is_ascii_digit() || *next == extra).count()
    };
    let length = end(0, '.');
    if text[length..].strip_prefix(' ').is_some_and(starts_with_fraction) {
        end(length + 1, '/')
    } else {
        length
    }
}

/// Where the number or parenthesis that ends `plain` starts. ↑² is no power, so it has none.
fn base_start(plain: &str) -> Option<usize> {
    let before = plain.trim_end_matches(|last: char| last.is_ascii_digit());
    let mut start = before.len();
    if start == plain.len() {
        let mut depth = 0;
        start = plain.rfind(|part| {
            depth += i32::from(part == ')') - i32::from(part == '(');
            depth == 0
        })?;
        plain[start..].starts_with('(').then_some(())?;
    }
    let lead = plain[..start].chars().next_back();
    lead.is_none_or(|lead| " (+-/{|,±".contains(lead)).then_some(start)
}
