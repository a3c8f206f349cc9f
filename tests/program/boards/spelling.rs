//! How boards are typed, and what is said of one that is mistyped.

use super::all_hold;
use crate::figures::site;
use crate::support::Site;

#[test]
fn a_board_of_more_than_64_cells_can_be_hotter_than_2() {
    let board = ".#######.|.#######.|....#....|###.#.###|###...###|#....####|##...####|#..######";
    all_hold(&format!("temperature(domineering(\"{board}\")) == 33/16\n"), 1);
}

#[test]
fn rows_branches_and_paths_mean_what_the_manual_says() {
    let lines = r#"
domineering("..|..|") == +-1 and domineering("") == 0 and domineering(0, 5) == 0
domineering([[".", "."], [".", "."]]) == +-1
hackenbush("ll|r") == 1 and hackenbush("l(r)(r)") == hackenbush("l(r)r") and hackenbush("e(e)(ee)") == *4
hackenbush_graph("ground -e- a -e- b -e- ground") == * and hackenbush_graph("ground-l-ground") == 1
hackenbush_graph("ground -l- a | a -r- a") == 1/2
toppling_dominoes("ll.r") == 1 and toads_and_frogs("t..|.#f") == 2
"#;
    all_hold(lines, 6);
}

/// Each case has a `»` before the character at fault.
#[test]
fn a_misprint_is_reported_at_its_character() {
    let cases = [
        (r#"domineering("..|.»x")"#, "`x` has no meaning in Domineering"),
        (r#"clobber("x»0o")"#, "`o` (Right's)"),
        (r#"toads_and_frogs("t» f")"#, "a space has no meaning"),
        (r#"toads_and_frogs("t»…f")"#, "U+2026"),
        (r#"toppling_dominoes("l»#r")"#, "`.` (a gap)"),
        (r#"amazons("x.|..».")"#, "row 2 has 3 cells, but the first has 2"),
        (r#"cram("...|.».|...")"#, "row 2 has 2 cells, but the first has 3"),
        (r#"konane("xo.|»|xo.")"#, "has nothing in it"),
        (r#"hackenbush("l»b")"#, "no meaning in Hackenbush"),
        (r#"hackenbush("l»(r|l)")"#, "never closed"),
        (r#"hackenbush("lr»)")"#, "closes no branch"),
        (r#"hackenbush_graph("ground -»x- a")"#, "expected an edge"),
        (r#"hackenbush_graph("ground -l»-")"#, "expected a node's name"),
        (r#"hackenbush_graph("ground -l- a», a -r- b")"#, "expected a node's name"),
        (r#"hackenbush_graph("ground -l- a | »b -r- c")"#, "nothing joins `b` to the ground"),
        (r#"hackenbush_graph("ground -l- a -r- »Ground")"#, "in the air"),
        (r#"domineering(»["..", ".."])"#, "one character"),
        (r#"domineering(2, »-1)"#, "a whole number"),
        (r#"»domineering(1000000, 1000000)"#, "limit of 1024 cells"),
        (r#"partizan_subtraction([1], »[0], 5)"#, "at least 1 counter"),
        (r#"cool({1|-1}, »-1)"#, "from 0 up"),
        (r#"cool({1|-1}, »1/3)"#, "power of 2"),
        (r#"atomic_weight(»tiny(2))"#, "all-small"),
    ];
    let lines: String = cases.iter().map(|(case, _)| case.replace('»', "") + "\n").collect();
    let run = Site::new().run_with_input(&["eval", "-"], &lines);
    let errors: Vec<&str> = run.exits(1).stderr.split("error: ").skip(1).collect();
    assert_eq!(errors.len(), cases.len());
    for (index, ((case, words), error)) in cases.iter().zip(errors).enumerate() {
        let place = format!(":{}:{}\n", index + 1, case.find('»').unwrap() + 1);
        assert!(error.contains(words) && error.contains(&place), "{case}: {error}");
    }
}

#[test]
fn a_board_may_be_a_block_in_a_figure_or_a_definition() {
    site("position", "game: domineering\n  #.\n  ..\nclaim: game == *").check().passes();
    site("position", "game: hackenbush_graph\n  ground -l- a\n  a -r- b\nclaim: game == 1/2")
        .check()
        .passes();
    let essay = "```define\nell = domineering\n  #.\n  #.\n  ..\n```\n\n[It is a half]`= ell == 1/2`.\n";
    Site::with_essay(essay).check().passes();
}

#[test]
fn a_misprint_in_a_block_is_reported_at_its_line_and_column() {
    site("position", "game: clobber\n  xo\n  oq").check().fails_at(6).says("essay.md:6:4");
    site("position", "game: domineering\n  ...\n  ..\n  ...").check().fails_at(6).says("row 2 has 2 cells");
    site("position", "game: domineering\n   ..\n  ..").check().fails_at(6).says("not indented like");
}
