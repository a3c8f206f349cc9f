//! Nim checks: play agrees with the Grundy values, under rules of every sort.

use super::{claims_are_checked, fails_on, site, tables};
use crate::support::Site;

#[test]
fn its_facts_are_checked() {
    claims_are_checked("nim-check", "game: {1, 2}", &["values == [mod(n, 3) for n in 0..12]"]);
    claims_are_checked(
        "nim-check",
        "game: octal(\"0.77\")",
        &["values == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]"],
    );
    claims_are_checked("nim-check", "game: {1, 2}\nheaps: [30001, 2]", &["values == [1, 2]"]);
}

#[test]
fn the_table_marks_where_the_mover_loses() {
    let table = tables(&site("nim-check", "game: {1}\nheaps: 0..2").page()).remove(0);
    let cells: Vec<&str> = table.iter().map(|row| row.split_once("; ").unwrap().1).collect();
    assert_eq!(cells, ["0; 1; 2", "P; N; P", "N; P; N", "N; N; N", "0; 1; 0"]);
}

#[test]
fn a_long_table_wraps_and_loses_no_heap() {
    let bands = tables(&site("nim-check", "game: {1}\nheaps: 0..49").page());
    let heaps: Vec<&str> = bands.iter().flat_map(|band| band[0].split("; ").skip(1)).collect();
    assert_eq!(
        (bands.len(), heaps.join(" ")),
        (3, (0..50).map(|heap| heap.to_string()).collect::<Vec<_>>().join(" "))
    );
}

#[test]
fn play_bears_out_every_octal_game_of_two_digits() {
    let codes = (0..128).map(|code| format!("{}.{:02o}", code / 64 * 4, code % 64));
    let blocks = codes.map(|code| format!("```nim-check\ngame: octal(\"{code}\")\nheaps: 0..10\n```\n\n"));
    Site::with_essay(&blocks.collect::<String>()).check().passes().says("128 figures");
}

#[test]
fn an_authors_game_is_played_too() {
    let essay = |definitions, keys| {
        Site::with_essay(&format!("```nim-check\n{keys}\n```\n\n```define\n{definitions}\n```\n"))
    };
    // In Fibonacci Nim the first player loses exactly on the Fibonacci numbers.
    let fibonacci = "moves(p) = [[p[0] - k, 2 * k] for k in 1..min(p)]\nstart(n) = [n, n - 1]";
    let keys = "game: impartial(moves, start)\nheaps: 0..13\nclaim: [n for n in 1..13 if values[n] == 0] == [1, 2, 3, 5, 8, 13]";
    essay(fibonacci, keys).check().passes();
    let nim = "moves(p) = concat([[a, p[1]] for a in 0..p[0] - 1], [[p[0], b] for b in 0..p[1] - 1])";
    essay(nim, "game: impartial(moves)\nheaps: [[1, 2], [3, 3]]\nclaim: values == [3, 0]").check().passes();
    essay("moves(n) = [1 - n]", "game: impartial(moves)").check().fails_at(4).says("play can loop");
}

#[test]
fn misuse_is_refused_at_its_line() {
    fails_on("nim-check", "game: {2 | 0}", "game").says("expected rules");
    for (heaps, message) in [
        ("12", "expected a list"),
        ("3..2", "no heaps"),
        ("[-1]", "expected a whole number"),
        ("[pow(10, 12)]", "limit of 1000000"),
        ("0..2500", "limit of 10000 cells"),
    ] {
        fails_on("nim-check", &format!("game: {{1, 2}}\nheaps: {heaps}"), "heaps").says(message);
    }
}

#[test]
fn several_games_are_refused() {
    fails_on("nim-check", "game: [{1, 2}, {2, 3}]", "game").says("one game, not a list");
}
