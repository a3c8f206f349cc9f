//! Math and game notation reach the page as typed.

use crate::support::Site;

#[test]
fn notation_survives_markdown() {
    let page = Site::with_essay(
        r"## The game {5 | 3}

Both {*|*} and {{2|1}|0}; *2 + *3 = *1, and *emphasis*. It pays $3-$7. G <H and H> K.

The switch $\{2 \mid -1\}$; $\bar{G}_L$ and \(\bar{H}_{R}\).

| TeX | plain | words |
|---|---|---|
| $\{0|1\}$ | {2|0} | half |

$$
G + H
=
K
- 1
$$
",
    )
    .page();
    let parts = [
        "id=\"the-game-5-3\"",
        ">{*|*}<",
        ">{{2|1}|0}<",
        "*2 + *3 = *1, and <em>emphasis</em>. It pays $3-$7. G &lt;H and H&gt; K.",
        r"\{2 \mid -1\}",
        r"\bar{H}_{R}",
        "{2|0}</span></td><td>half</td>",
        "class=\"equation\"",
    ];
    for part in parts {
        assert!(page.contains(part), "no {part} in {page}");
    }
}

#[test]
fn broken_math_and_tables_fail_at_their_lines() {
    let site = Site::with_essay("So $\\frac{1}{$.\n\n$$ x\n\n| a |\n|---|\n| 1 | 2 |\n\nA note.[^proof]\n");
    site.check().fails_at(3).fails_at(5).fails_at(9).fails_at(11);
}

#[test]
fn links_take_the_numbers_of_equations_theorems_and_images() {
    let site = Site::with_essay(
        "$$ x \\label{eq:x} $$\n\n> [!theorem] {#mean}\n> So.\n\n![A board](board.png){#board}\n\n\
         See \\eqref{eq:x}, [](#mean) and [](#board).\n",
    );
    let page = site.write("content/board.png", "").page();
    for link in ["#eq-x\">(1)</a>", "#mean\">Theorem 1</a>", "#board\">Figure 1</a>"] {
        assert!(page.contains(link), "no {link} in {page}");
    }
}
