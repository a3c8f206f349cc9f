//! Seeded properties of the language.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::evaluate;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

fn game() -> impl Strategy<Value = String> {
    let atom =
        (-9..9_i32, 0..3_u32, -3..4_i32, 0..4_u32, 0..4_u8).prop_map(|(top, halvings, ups, star, mix)| {
            let parts = [format!("{top}/{}", 1 << halvings), format!("({ups}) * ^"), format!("*{star}")];
            if mix == 3 { parts.join(" + ") } else { parts[usize::from(mix)].clone() }
        });
    atom.prop_recursive(3, 12, 2, |inner| {
        let side = || prop::collection::vec(inner.clone(), 0..3).prop_map(|options| options.join(", "));
        prop_oneof![
            4 => (side(), side()).prop_map(|(left, right)| format!("{{{left} | {right}}}")),
            1 => inner.clone().prop_map(|game| format!("+-({game})")),
            1 => inner.clone().prop_map(|game| format!("tiny({game})")),
        ]
    })
}

const PIECES: &[&str] = &[
    "{",
    "}",
    "|",
    "||",
    "[",
    "]",
    "(",
    ")",
    ",",
    " ",
    "*",
    "^",
    "v",
    "-",
    "+",
    "+-",
    "/",
    "..",
    ".",
    "0",
    "1",
    "12",
    "x",
    " for x in ",
    " if ",
    " then ",
    " else ",
    " and ",
    "not ",
    "==",
    "<",
    "=",
    "\"",
    "#",
    "⇑",
    "≤",
    "é",
    "len(",
    "all(",
    "mean",
    "figure(",
    "\u{200b}",
    "\0",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_printed_value_parses_back_to_itself(games in prop::collection::vec(game(), 1..3)) {
        let written = format!("[{}]", games.join(", "));
        let printed = evaluate(&written).unwrap();
        prop_assert!(printed.is_ascii());
        prop_assert_eq!(evaluate(&format!("{printed} == {written}")), Ok("true".to_owned()), "{}", printed);
        prop_assert_eq!(evaluate(&printed), Ok(printed));
    }
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn nothing_panics_and_every_fault_lies_in_its_line(pieces in prop::collection::vec(prop::sample::select(PIECES), 1..9)) {
        let line = pieces.concat();
        if let Err(fault) = evaluate(&line) {
            prop_assert!(line.get(fault.span.range()).is_some(), "{:?} in {:?}", fault, line);
        }
    }
}
