//! Words that must state the value of their expression.

use crate::support::Site;

/// Words, an expression that they state, and one that they do not.
const FORMS: &[(&str, &str, &str)] = &[
    ("17,255", "17254 + 1", "17256 + 0"),
    ("17 255", "17254 + 1", "[17, 255][0]"),
    ("eighty-one", "9 * 9", "80 + 0"),
    ("One hundred and twelve", "100 + 12", "100 + 0"),
    ("nought", "1 - 1", "1 + 0"),
    ("twice", "1 + 1", "1 + 2"),
    ("two fifths", "4 / 10 + 0", "2 + 0"),
    ("17/16", "1 + 1/16", "1 + 1/16 + 1/100000"),
    ("−3/2", "0 - 3/2", "0 + 3/2"),
    (r"$\tfrac{7}{4}$", "2 - 1/4", "2 - 1/8"),
    ("$4^7$", "16383 + 1", "4 + 7 * ^"),
    ("3", "6 / 2 + 0", "3 + 1/1000"),
    ("3", "2 + 1", "3 + *"),
    ("3.14", "22/7 + 0", "3.145 + 0"),
    ("0.13", "1/8 + 0", "0.1249 + 0"),
    ("-0.50", "0 - 0.504", "0 + 1/2"),
    ("31%", "5/16 + 0", "30 + 1"),
    ("1.5 million", "1549999 + 0", "1550000 + 0"),
    ("{2 | 0}", "1 + +-1", "{2 | 0} + *"),
    (r"$\{3 \mid \{2 \mid 1\}\}$", "{3 || 2 | 1} + 0", "{3 | 2 || 1} + 0"),
    ("↑∗", "{0, * | 0} + 0", "^ + 0"),
    ("1, 2 and 3", "1..3", "[1, 3, 2]"),
    ("1 and 2", "1..2", "1..3"),
    ("1, 2 and 3", "1..3", "1..2"),
    ("seven", "7..7", "7..8"),
    ("{2, 5, 7}", "sort([7, 5, 2])", "sort([7, 5, 3])"),
    ("{2, 5, 7}", "[sort([7, 5, 2])]", "[[2, 5, 7], [1]]"),
    ("none", "3..2", "1..1"),
    ("no exceptions", "3..2", "0..0"),
    (r"1$\frac34$", "2 - 1/4", "3 + 1/4"),
    ("5|1", "3 + +-2", "3 + +-1"),
    ("3 ± 2", "{5|1} + 0", "3 + 0"),
    ("the first player loses", "outcome(0)", "outcome(*)"),
    ("N, P and L", "[outcome(g) for g in [*, 0, 1]]", "[outcome(g) for g in [0, *, 1]]"),
    ("1", "1..1", "3..2"),
    ("N", "outcome(*)", "outcome(0)"),
    ("Left", "outcome(^)", "outcome(v)"),
    (r"$\mathcal{P}$-position", "outcome(0)", "outcome(*)"),
    ("a first-player win", "outcome(*)", "outcome(0)"),
    ("The second player wins", "outcome(0)", "outcome(*)"),
    ("a win for Right", "outcome(v)", "outcome(*)"),
    ("it is hot", "is_hot({1|0})", "is_hot(*)"),
];

fn essay_of(claims: impl Iterator<Item = String>) -> Site {
    Site::with_essay(&claims.map(|claim| claim + "\n\n").collect::<String>())
}

#[test]
fn words_that_state_the_value_pass() {
    essay_of(FORMS.iter().map(|(words, truth, _)| format!("So [{words}]`= {truth}`.")))
        .run(&["check", "--strict"])
        .passes();
}

#[test]
fn words_that_state_another_value_fail_at_their_line() {
    let run = essay_of(FORMS.iter().map(|(words, _, lie)| format!("So [{words}]`= {lie}`."))).check();
    (0..FORMS.len()).for_each(|index| _ = run.fails_at(3 + 2 * index));
}

#[test]
fn words_must_state_exactly_one_value() {
    for (claim, words) in [
        ("[many]`= 3 + 4`", "state no value"),
        ("[7 or 7]`= 3 + 4`", "these words"),
        ("[7 of 112]`= 3 + 4`", "these words"),
        ("[not seven]`= 3 + 4`", "these words"),
        ("[more than 7]`= 3 + 4`", "do not plainly state"),
        ("[(1, 7!)]`= [1, 3 + 4]`", "do not plainly state"),
        ("[a win-win for Left]`= outcome(1)`", "by its winner"),
        ("[not N]`= outcome(*)`", "by its winner"),
        ("[the first player loses]`= outcome(*)`", "false claim"),
        ("[none]`= [[]]`", "false claim"),
        ("[$x$]`= 3 + 4`", "these words"),
    ] {
        Site::with_essay(claim).check().fails_at(3).says(words);
    }
}

#[test]
fn a_false_count_gives_the_true_one() {
    Site::with_essay("[eight]`= count(n for n in 1..20 if mod(n, 3) == 0)`")
        .check()
        .fails_at(3)
        .says("is 6, not eight");
    Site::with_essay("[3.15]`= 22/7`").check().fails_at(3).says("to the digits shown, it is 3.14");
    Site::with_essay("[5%]`= -1/25`").check().fails_at(3).says("to the digits shown, it is -4%");
}

#[test]
fn a_number_that_a_true_claim_does_not_mention_gets_a_warning() {
    let strictly = |words: &str, claim: &str| {
        Site::with_essay(&format!("[{words}]`= {claim}`")).run(&["check", "--strict"])
    };
    strictly("none passes 22", "all(n <= 22 for n in 1..5)").passes();
    strictly("below three quarters", "1/2 < 3/4").passes();
    strictly("{2 | 0} is hot", "is_hot({2|0})").passes();
    strictly("none passes 21", "all(n <= 22 for n in 1..5)").fails_at(3).says("warning").says("21");
    strictly("it is 3", "1 - 4 == -3").fails_at(3).says("unchecked");
    strictly("{3 | 0} is hot", "is_hot({2|0})").fails_at(3).says("unchecked");
}

#[test]
fn a_value_is_inserted_whole_or_not_at_all() {
    assert!(Site::with_essay("It is `= 1000 + 234`.").page().contains("1234"));
    Site::with_essay("It is `= 1..5000`.").check().fails_at(3).says("limit");
}
