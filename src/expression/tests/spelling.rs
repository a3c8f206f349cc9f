//! How expressions are spelt, and what is refused for having two readings.

use super::{evaluate, fail, gives, hold};

#[test]
fn a_number_with_arrows_or_a_star_is_one_literal() {
    hold(&[
        "1/8* == {1/8 | 1/8}",
        "1/2^* == 1/2 + ^ + *",
        "1^*3 == 1 + ^ + *3",
        "-1/2v == -1/2 + v and -1/2v != -(1/2v)",
        "-3^^ == -3 + ^ + ^",
        "1v2 == 1 + v + v and vvv == v3 and ^2 == ⇑",
        "1* + 1* == 2 and 1*+1* == 2 and 1* - 1* == 0",
        "3 -1* == 2*",
        "3 - 1^ == 2v",
        "[1* for n in 1..2] == [1*, 1*] and 1* in [1*]",
        "*0 == 0 and *1 == * and -* == * and -^ == v",
        "+-1/2 == {1/2 | -1/2} and +-1* == {1* | -1*} and 3 ± 1 == {4 | 2}",
        "+-[2, {3 | 1}] == {2, {3 | 1} | -2, {-1 | -3}}",
        "+-(1, {2 | 0}) == {1, {2 | 0} | -1, {0 | -2}} and ±(0, *) == *2",
        "0.125 == 1/8",
    ]);
}

#[test]
fn a_star_before_a_name_or_bracket_multiplies() {
    gives(&[
        ("m = 5\n2*m", "10"),
        ("m = 5\n2*(m + 1)", "12"),
        ("m = 5\n1/2*m", "5/2"),
        ("m = 5\nm*2", "10"),
        ("value = 5\n2*value", "10"),
        ("2*{2|0}", "2"),
        ("3 * *", "*"),
        ("2 * -1", "-2"),
        ("2 × 3 · 4", "24"),
    ]);
}

#[test]
fn what_can_be_read_in_two_ways_is_refused() {
    let ambiguous = [
        "2*3",
        "2∗3",
        "2 *3",
        "2* 3",
        "1/2*3",
        "1 + 2*3",
        "2* -1",
        "2*-1",
        "2* (3)",
        "2*^",
        "^* -1",
        "{1|0}*2",
        "G = {1|0}\nG*2",
        "m = 2\n2* m",
        "2^10",
        "2↑3",
        "2^-1",
        "2^(3)",
        "2^{10}",
        "m = 2\n2^m",
        "{1|0}+-1",
        "1 +-1",
        "{1|0} -1^",
        "{1|0}-1/2v",
        "- 1^",
        "+-1^",
        "{0|1|2}",
        "{0||1||2}",
        "{3|2|1||0}",
        "1–7",
        "[-5..5]",
        "count([ (1)..(5) ])",
        "5 ± 2 * 2",
        "t = 2\n5 ± t/2",
        "1/2.temperature",
        "-7/4.floor",
    ];
    ambiguous.iter().for_each(|lines| fail(&[(lines, "two ways")]));
    fail(&[("2^10", "pow(2, 10)"), ("2*3", "`2 * 3`"), ("2*3", "`2 + *3`"), ("2**3", "pow(2, 3)")]);
    fail(&[("[1..5]", "`[(1..5)]`"), ("5 ± 2 * 2", "`± (2 * 2)`"), ("7/4.floor", "`(7/4).floor`")]);
    hold(&[
        "[(1..2)] == [[1, 2]] and [1..2, 3..3] == [[1, 2], [3]] and [1..n for n in [1]] == [[1]]",
        "5 ± (2 * 2) == {9 | 1} and 5 + (± 2) * 2 == 5 and 5 ± 1/2 - 1 == {9/2 | 7/2}",
        "(7/4).floor == 1 and 7 / 4.floor == 7/4 and 1/1..4/2 == [1, 2]",
    ]);
}

#[test]
fn bars_bind_by_their_number() {
    hold(&[
        "{3, 4 || 2 | 1, 0} == {3, 4 | {2 | 1, 0}}",
        "{9 | 8 || 7 | 6 ||| 5 || 4 | 3} == {{{9 | 8} | {7 | 6}} | {5 | {4 | 3}}}",
        "{2 || 0} == {2 | 0} and {0 | ||} == 2 and {|| | 0} == -2",
        "{if (* || 0) then 1 else 2 | 0} == {1 | 0}",
        "{[1, 2, 3] | -2..0} == {3 | -2}",
    ]);
}

#[test]
fn binding_goes_from_calls_to_or() {
    gives(&[
        ("1 + 2 * 3 - 8 / 4 / 2", "6"),
        ("-[1, 2][1] * 3", "-6"),
        ("-{2 | 0}.mean", "-1"),
        ("1..1 + 2", "[1, 2, 3]"),
        ("2 in 1..3", "true"),
        ("not 1 == 2", "true"),
        ("not true and false", "false"),
        ("true or true and false", "true"),
        ("[3, 1].sort.reverse[0].pow(2)", "9"),
        ("1 + 1 # a remark", "2"),
    ]);
}

#[test]
fn typographic_characters_are_their_plain_twins() {
    hold(&[
        "−3\u{a0}≤ –2 ≠ 4 ≥ 4",
        "outcome(∗) == “N”",
        "{1 ∣ 0} ‖ 1/2",
        "2 ∈ 1…3 and 5 ∉ 1..3",
        "G’ = 1\nG' == 1",
    ]);
}

#[test]
fn slips_get_a_hint() {
    fail(&[
        ("v = 1", "spelling of down"),
        ("[1 for vv in 1..2]", "spelling of down"),
        ("f(v2) = 1", "spelling of down"),
        ("f(x, x) = 1", "names two arguments"),
        ("1 = 1", "`==`"),
        ("17,255", "without commas"),
        ("{1,000 | 0}", "cannot start with 0"),
        ("{1 | 0", "never closed"),
        ("\"abc", "never closed"),
        ("x = 2\n2x", "operator is missing"),
        ("x = 2\nx^2", "pow(x, n)"),
        ("x = 2\n*x", "nimber(n)"),
        (r"\frac{1}{2}", "not TeX"),
        ("temperture(1)", "did you mean `temperature`?"),
        ("outcome(*) == N", "in quotes"),
        ("bound({1|0}, 1)", "takes 3 arguments, not 2"),
        ("1/0*", "division by zero"),
    ]);
}

#[test]
fn an_error_is_placed_at_the_offending_part() {
    for (line, part) in
        [("1 + len(3)", "3"), ("1 + lenn([])", "lenn"), ("{1/3 | 0}", "1/3"), ("↑ + 2*3", "2*3")]
    {
        assert_eq!(&line[evaluate(line).unwrap_err().span.range()], part);
    }
}

#[test]
fn nesting_has_a_limit_and_length_has_none() {
    let nested = |open: &str, close: &str, depth| format!("{}0{}", open.repeat(depth), close.repeat(depth));
    gives(&[
        (&nested("(", ")", 1_000), "0"),
        (&nested("{", "|}", 1_000), "1000"),
        (&["1"; 20_000].join(" + "), "20000"),
    ]);
    for deep in
        [nested("(", ")", 1_001), nested("{", "", 100_000), nested("-", "", 5_000), nested("", ".abs", 5_000)]
    {
        fail(&[(&deep, "limit of 1000 levels")]);
    }
}
