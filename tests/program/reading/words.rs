//! Each form of words passes with its value, and fails at its line with another.

use crate::support::Site;

/// The words, their value, and a value close to it.
const FORMS: [(&str, &str, &str); 26] = [
    ("17,255", "17255", "17"),
    ("17\u{2009}255", "17255", "255"),
    ("$17{,}255$", "17255", "17256"),
    ("eighty-one", "81", "80"),
    ("One hundred and twelve sets", "112", "100"),
    ("nought", "0", "1"),
    ("twice", "2", "1"),
    ("two fifths", "2/5", "2"),
    ("one and a half", "3/2", "1"),
    ("−3/2", "-3/2", "3/2"),
    ("minus three halves", "-3/2", "3/2"),
    (r"$\tfrac{7}{4}$", "7/4", "4/7"),
    ("$4^7$", "16384", "28"),
    ("$2^{-3}$", "1/8", "-8"),
    (r"$1.5 \times 10^6$", "1500000", "1500001"),
    ("3.14", "22/7", "63/20"),
    ("31%", "5/16", "31"),
    ("1.5 million", "1534000", "1560000"),
    ("{2 | 0}", "1 + {1|-1}", "{2|1}"),
    (r"$\{\tfrac12, \ast \mid -1\}$", "{1/2|-1}", "{1|-1}"),
    (r"$\uparrow\ast$", "{0, *|0}", "^"),
    ("*2", "{0, *|0, *}", "2"),
    ("±1", "{1|-1}", "1"),
    ("$+_2$", "{0||0|-2}", "2"),
    ("1, 2 and 3", "1..3", "[1, 3, 2]"),
    ("[1, 3/2]", "[1, 3/2]", "[1]"),
];

fn essay(phrases: impl Iterator<Item = (&'static str, &'static str)>) -> Site {
    Site::with_essay(&phrases.map(|(words, value)| format!("- [{words}]`= {value}`\n")).collect::<String>())
}

#[test]
fn each_form_states_its_value_and_no_other() {
    essay(FORMS.iter().map(|&(words, value, _)| (words, value))).check().passes();
    let run = essay(FORMS.iter().map(|&(words, _, other)| (words, other))).check();
    for index in 0..FORMS.len() {
        run.fails_at(index + 3);
    }
}

#[test]
fn words_that_do_not_plainly_state_a_value_fail() {
    let phrases = ["not seven", "more than 7", "7 factorial", "7 or 8", "several", "~~7~~", "— 7", "7 of 7"];
    let run = essay(phrases.iter().map(|&words| (words, "3 + 4"))).check();
    for index in 0..phrases.len() {
        run.fails_at(index + 3);
    }
}

#[test]
fn a_sentence_is_warned_only_of_its_unchecked_numbers() {
    let claim = "`= all(n * n <= 22 for n in 1..4)`";
    Site::with_essay(&format!("[none of them is ever more than 22]{claim}"))
        .run(&["check", "--strict"])
        .passes();
    Site::with_essay(&format!("[none is more than 21]{claim}"))
        .run(&["check", "--strict"])
        .fails_at(3)
        .says("21");
}
