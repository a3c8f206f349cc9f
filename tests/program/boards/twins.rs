//! Each ruleset against a twin that is written in the language, from the rules alone.

use super::all_hold;

/// A board of `size` cells is a list of its rows end to end, and `width` is defined by each test.
const GRID: &str = r#"
put(b, i, c) = [if j == i then c else b[j] for j in 0..len(b) - 1]
cells(b) = 0..len(b) - 1
inside(b, i, d, k) = 0 <= mod(i, width) + k * d[1] < width and 0 <= floor(i / width) + k * d[0] < len(b) / width
to(i, d, k) = i + k * (d[0] * width + d[1])
holds(b, i, d, k, c) = if inside(b, i, d, k) then b[to(i, d, k)] == c else false
rows(b) = [[b[r * width + c] for c in 0..width - 1] for r in 0..len(b) / width - 1]
straight = [[0, 1], [1, 0], [0, -1], [-1, 0]]
"#;

fn agree(width: usize, twin: &str, name: &str, boards: &str) {
    let claim = format!("all(game(left, right, b) == {name}(rows(b)) for b in {boards})");
    all_hold(&format!("width = {width}{GRID}{twin}\n{claim}\n"), 1);
}

const DOMINOES: &str = r##"
lay(b, d) = [put(put(b, i, "#"), to(i, d, 1), "#") for i in cells(b) if b[i] == "." and holds(b, i, d, 1, ".")]
"##;

#[test]
fn domineering_and_cram() {
    let boards = r##"tuples([".", "#"], 9)"##;
    agree(
        3,
        &format!("{DOMINOES}left(b) = lay(b, [1, 0])\nright(b) = lay(b, [0, 1])"),
        "domineering",
        boards,
    );
    let either = "left(b) = concat(lay(b, [1, 0]), lay(b, [0, 1]))\nright(b) = left(b)";
    agree(4, &format!("{DOMINOES}{either}"), "cram", r##"tuples([".", "#"], 8)"##);
}

#[test]
fn clobber() {
    let twin = r#"
take(b, me, you) = [put(put(b, i, "."), to(i, d, 1), me) for i in cells(b) if b[i] == me for d in straight if holds(b, i, d, 1, you)]
left(b) = take(b, "x", "o")
right(b) = take(b, "o", "x")"#;
    agree(3, twin, "clobber", r#"tuples(["x", "o", "."], 6)"#);
}

#[test]
fn toads_and_frogs() {
    let twin = r#"
go(b, me, you, d) = [put(put(b, i, "."), to(i, d, k), me) for i in cells(b) if b[i] == me for k in 1..2 if holds(b, i, d, k, ".") and (k == 1 or holds(b, i, d, 1, you))]
left(b) = go(b, "t", "f", [0, 1])
right(b) = go(b, "f", "t", [0, -1])"#;
    agree(6, twin, "toads_and_frogs", r#"tuples(["t", "f", "."], 6)"#);
}

#[test]
fn konane() {
    let twin = r#"
jump(b, i, d, me) = put(put(put(b, i, "."), to(i, d, 1), "."), to(i, d, 2), me)
run(b, i, d, me, you) = if holds(b, i, d, 1, you) and holds(b, i, d, 2, ".") then concat([jump(b, i, d, me)], run(jump(b, i, d, me), to(i, d, 2), d, me, you)) else []
jumps(b, me, you) = [m for i in cells(b) if b[i] == me for d in straight for m in run(b, i, d, me, you)]
left(b) = jumps(b, "x", "o")
right(b) = jumps(b, "o", "x")"#;
    agree(1, twin, "konane", r#"tuples(["x", "o", "."], 6)"#);
    agree(
        3,
        twin,
        "konane",
        r#"[concat(["x", "o", "."], b, [".", "x", "."]) for b in tuples(["x", "o", "."], 3)]"#,
    );
}

#[test]
fn amazons() {
    let twin = r##"
lines = concat(straight, [[1, 1], [1, -1], [-1, 1], [-1, -1]])
seen(b, i) = [to(i, d, k) for d in lines for k in 1..2 if all(holds(b, i, d, j, ".") for j in 1..k)]
shots(b, i) = [put(b, j, "#") for j in seen(b, i)]
play(b, me) = [m for i in cells(b) if b[i] == me for j in seen(b, i) for m in shots(put(put(b, i, "."), j, me), j)]
left(b) = play(b, "x")
right(b) = play(b, "o")"##;
    let boards = r#"[put(put([".", ".", ".", ".", ".", "."], i, "x"), j, "o") for i in 0..1 for j in 0..5]"#;
    agree(3, twin, "amazons", boards);
}

#[test]
fn toppling_dominoes_and_hackenbush_strings() {
    let lines = r#"
run(b, first, last) = [b[j] for j in first..last]
own(b, me) = [i for i in 0..len(b) - 1 if b[i] in [me, "e"]]
cut(b, me) = [run(b, 0, i - 1) for i in own(b, me)]
topple(b, me) = concat(cut(b, me), [run(b, i + 1, len(b) - 1) for i in own(b, me)])
left_cuts(b) = cut(b, "l")
right_cuts(b) = cut(b, "r")
left_topples(b) = topple(b, "l")
right_topples(b) = topple(b, "r")
all(game(left_cuts, right_cuts, b) == hackenbush(b) for b in tuples(["l", "r", "e"], 5))
all(game(left_topples, right_topples, b) == toppling_dominoes(b) for b in tuples(["l", "r", "e"], 5))
"#;
    all_hold(lines, 2);
}

#[test]
fn partizan_subtraction() {
    let lines = "left(n) = [n - k for k in [1, 4] if k <= n]\nright(n) = [n - k for k in [2, 3] if k <= n]\n\
                 all(game(left, right, n) == partizan_subtraction([4, 1], {2, 3}, n) for n in 0..40)\n";
    all_hold(lines, 1);
}
