//! The `position` figure.

use super::texts;
use crate::figures::labels::assert_legible;
use crate::figures::{claims_are_checked, drawings, fails_on, marks, numbers, site};

#[test]
fn every_claim_is_checked() {
    let claims = ["game == {2 | -1/2}", "outcome == \"N\"", "temperature == 5/4", "left_options == [2]"];
    claims_are_checked("position", "game: domineering(2, 3)\nshow: moves", &claims);
    claims_are_checked("position", "game: [cram(1, 2), cram(1, 4)]", &["game == [*, *2]"]);
}

#[test]
fn a_game_with_no_board_is_refused() {
    for game in ["{2 | 0}", "cool(domineering(2, 2), 1)", "[cram(1, 2), *]", "0 * cram(1, 2)"] {
        fails_on("position", &format!("game: {game}"), "game").says("no board to draw");
    }
}

#[test]
fn a_figure_that_is_too_large_meets_a_limit() {
    fails_on("position", "game: 1000 * cram(1, 2)", "game").says("limit of 24 terms");
    fails_on("position", "game: [cram(1, 2) for n in 1..49]", "game").says("limit of 48");
    fails_on("position", "game: cram(1, 2) + *300\nshow: moves", "show").says("limit of 400 positions");
}

/// The squares of each board, as its numbers of columns and rows.
fn shapes(game: &str) -> Vec<[usize; 2]> {
    let page = site("position", &format!("game: {game}")).page();
    let drawing = drawings(&page).next().unwrap();
    let shape = |board| {
        ["x", "y"].map(|axis| {
            let mut places: Vec<_> = marks(board, "square").iter().map(|&it| numbers(it, axis)[0]).collect();
            places.sort_by(f64::total_cmp);
            places.dedup();
            places.len()
        })
    };
    marks(drawing.root_element(), "board").into_iter().map(shape).collect()
}

#[test]
fn a_recursive_function_keeps_apart_boards_of_equal_value() {
    let essay = "```define\npile(n, g) = if n == 1 then g else g + pile(n - 1, g)\n```\n\n\
                 ```position\ngame: pile(2, domineering(2, 1)) + pile(2, domineering(3, 1))\n```";
    let page = crate::support::Site::with_essay(essay).page();
    let boards = drawings(&page).next().unwrap();
    let sizes = marks(boards.root_element(), "board").into_iter().map(|board| marks(board, "square").len());
    assert_eq!(sizes.collect::<Vec<_>>(), [2, 2, 3, 3]);
}

#[test]
fn sums_negatives_and_copies_are_drawn_term_by_term() {
    assert_eq!(shapes("domineering(2, 3) - domineering(2, 3)"), [[3, 2], [2, 3]]);
    assert_eq!(shapes("-2 * (domineering(2, 1) - domineering(4, 1))"), [[2, 1], [1, 4], [2, 1], [1, 4]]);
    assert_eq!(shapes("sum(domineering(1, n) for n in 2..3) + *"), [[2, 1], [3, 1]]);
}

#[test]
fn a_board_is_remembered_through_a_definition() {
    let essay = "```define\nrow(n) = cram(1, n)\nfour = row(4)\n```\n\n```position\ngame: four\n```\n";
    let page = crate::support::Site::with_essay(essay).page();
    assert_eq!(marks(drawings(&page).next().unwrap().root_element(), "square").len(), 4);
}

#[test]
fn moves_are_drawn_with_their_values_and_the_winners_marked() {
    // Left can lay the top or the middle of the column, and Right the foot.
    let page = site("position", "game: domineering(\".#|.#|..\")\nshow: moves").page();
    let drawing = drawings(&page).next().unwrap();
    let [left, right] = ["by-left", "by-right"].map(|class| marks(drawing.root_element(), class)[0]);
    assert_eq!(texts(left, "option"), ["−1", "0wins"]);
    assert_eq!(texts(right, "option"), ["1"]);
    assert_eq!(marks(drawing.root_element(), "domino").len(), 3);
}

#[test]
fn every_ruleset_is_drawn_legibly() {
    let games = r#"game: [cram(2, 3), toads_and_frogs("t.tff"), clobber("xox|o.o"), konane("xo.o."),
  amazons("x#|.o"), toppling_dominoes("rel"), hackenbush("l(r)(e)|r") + hackenbush("lr"),
  hackenbush_graph("ground -l- a -r- ground | a -e- a | ground -r- ground"),
  partizan_subtraction([1, 3], [2], 50), domineering("") + domineering(3, 4)]
show: moves"#;
    assert_legible(&site("position", games).page());
}
