//! The `game-tree` figure.

use super::texts;
use crate::figures::labels::assert_legible;
use crate::figures::{claims_are_checked, drawings, fails_on, marks, numbers, site};

/// The words of each mark of a class, in a figure with these lines.
fn drawn(lines: &str, class: &str) -> Vec<String> {
    let page = site("game-tree", lines).page();
    assert_legible(&page);
    texts(drawings(&page).next().unwrap().root_element(), class)
}

#[test]
fn every_claim_is_checked() {
    let claims = ["game == ^*", "left_options == [0, *]", "birthday == 2"];
    claims_are_checked("game-tree", "game: {^, * | 0, 1}\nshow: reduction", &claims);
}

#[test]
fn a_tree_is_canonical_unless_it_is_asked_for_as_written_or_has_a_board() {
    assert_eq!(drawn("game: {3, 2 | -1}", "value")[1..], ["3", "−1"]);
    assert_eq!(drawn("game: {3, 2 | -1}\nshow: written", "value")[1..], ["3", "2", "−1"]);
    assert_eq!(drawn("game: -{3, 2 | -1}\nshow: written", "value")[1..], ["1", "−3", "−2"]);
    assert_eq!(drawn("game: domineering(2, 2)\ndepth: 1", "board").len(), 5);
    assert_eq!(drawn("game: domineering(2, 2)\ndepth: 1\nshow: values", "card")[1..], ["1", "1", "−1", "−1"]);
    assert_eq!(drawn("game: domineering(2, 2)\nshow: canonical", "card")[1..], ["1", "−1"]);
}

#[test]
fn depth_counts_moves() {
    assert_eq!(drawn("game: 5\ndepth: 2", "value"), ["5", "4", "3"]);
    assert_eq!(drawn("game: *3\ndepth: 1", "more").len(), 4);
    assert_eq!(drawn("game: *\ndepth: 0", "card").len(), 1);
}

#[test]
fn each_player_keeps_to_their_own_side() {
    let page = site("game-tree", "game: [*3, {{5|{3|1}}|0}, domineering(2, 3), -3/4]\ndepth: 3").page();
    assert_legible(&page);
    let drawing = drawings(&page).next().unwrap();
    for (class, sign) in [("branch left", -1.0), ("branch right", 1.0)] {
        let branches = marks(drawing.root_element(), class);
        assert!(branches.len() > 10);
        for branch in branches {
            let [x1, x2, y1, y2] = ["x1", "x2", "y1", "y2"].map(|end| numbers(branch, end)[0]);
            assert!((x2 - x1) * sign > 0.0 && y2 > y1);
        }
    }
}

#[test]
fn a_reduction_marks_what_is_dominated_and_what_is_reversible() {
    let lines = "game: {^, * | 0, 1}\nshow: reduction";
    assert_eq!(drawn(lines, "node dominated"), ["1dominated"]);
    assert_eq!(drawn(lines, "node reversible"), ["↑reversible∗reply0"]);
    assert_eq!(drawn("game: {{3, 2 | 1} | 0}\nshow: reduction", "node dominated"), ["2dominated"]);
    assert!(site("game-tree", "game: {1 | 0}\nshow: reduction").page().contains("No option is dominated"));
}

/// The figure's own invariants judge each of these.
#[test]
fn every_reduction_arrives_at_the_canonical_form() {
    let atoms = "[0, 1, -1/2, *, ^, v*, *2, {1|0}, {0|{0|-1}}, {*|*}]";
    let mut essay = format!("```define\natoms = {atoms}\n```\n");
    for shape in ["{a, B | }", "{a | B, {a|B}}", "{{B|a}, a | B}", "a - B"] {
        for index in 0..10 {
            let game = shape.replace('B', &format!("atoms[{index}]"));
            for half in ["0..4", "5..9"] {
                let games = format!("[{game} for a in [atoms[i] for i in {half}]]");
                essay += &format!("\n```game-tree\ngame: {games}\nshow: reduction\n```\n");
            }
        }
    }
    crate::support::Site::with_essay(&essay).check().passes();
}

#[test]
fn what_cannot_be_drawn_is_refused_at_its_line() {
    fails_on("game-tree", "game: *\nshow: boards", "show").says("no board");
    fails_on("game-tree", "game: *\nshow: canonical, reduction", "show").says("different trees");
    fails_on("game-tree", "game: *\ndepth: 1000", "depth").says("limit of 24");
    fails_on("game-tree", "game: *8\ndepth: 8", "depth").says("limit of 400 positions");
    fails_on("game-tree", "game: *5000", "game").says("limit of 400 positions");
}
