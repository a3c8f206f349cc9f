//! Which values in the text `--coverage` asks the author to back.

use crate::support::Site;

/// The words of each warning.
fn unbacked(body: &str) -> Vec<String> {
    let run = Site::with_essay(body).run(&["check", "--coverage", "--format", "json"]);
    let messages = run.passes().stdout.lines().filter_map(|line| line.split_once("no claim backs “"));
    messages.map(|(_, rest)| rest.split('”').next().unwrap().replace(r"\\", r"\")).collect()
}

#[test]
fn numerals_words_and_games_are_found_wherever_text_stands() {
    let essay = r"Of 17,255 games, eighty-one have temperature 7/4, and 31% are like {2 | 0}.

## The 112 sets

| Game | Mean |
|---|---|
| *2 | 3.5 |

The period is one.[^a] We tried 1976 games. So $t = \tfrac{7}{4}$ and $\{3 \mid 1\}$ is worth $0$.

[^a]: Two thirds of them bend.

```thermograph
game: {2|0}
caption: Left’s wall meets the other one after twelve steps,
  or after thirteen.
```
";
    let expected = [
        "17,255",
        "eighty-one",
        "7/4",
        "31%",
        "{2 | 0}",
        "112",
        "*2",
        "3.5",
        "one",
        "1976",
        r"\tfrac{7}{4}",
        r"\{3 \mid 1\}",
        "0",
        "Two thirds",
        "twelve",
        "thirteen",
    ];
    assert_eq!(unbacked(essay), expected);
}

#[test]
fn a_result_is_not_taken_for_a_year() {
    assert_eq!(unbacked("The period is 1980. It was found in 1981."), ["1980"]);
}

#[test]
fn what_states_no_result_is_passed_over() {
    let essay = r"## 2. History

In 1976 Conway (1937–2020) proved Theorem 4; see Section 2.1, Figures 2 and 3, and pp. 45–67.
Since the 1970s, and by 3 March 1982, one might say that two players move, one at a time.
The first player takes the 7th coin, the two walls meet, and no one wins (1) here or (2) there.
Both $G_1$ and $x^2 + 2n$ are fine, as are $\sum_{i=1}^{n} a_i$, $n \ge 1$, $1/\phi + 1/\phi^2 = 1$, $G - G = 0$ and $\ast$.
A switch is {a | b}. See <https://example.org/2003/45>, `code 42`, and [79]{.given} sets.

1. A list.
2. Its second item.

## References

Integers 3, 45–67.
";
    assert_eq!(unbacked(essay), [""; 0]);
}

#[test]
fn the_share_is_printed_and_held_to_the_floor() {
    let site = Site::with_essay("It is [four]`= 2 + 2`, or `= 1 + 3`, or $x = \\val{8 / 2}$, not five.\n");
    site.run(&["check", "--coverage"]).passes().says("coverage is 75%: claims back 3 of the 4");
    site.run(&["check", "--coverage", "--strict"]).fails_at(3);
    site.run(&["check", "--strict"]).passes();
    site.write("site.toml", "title = \"Test\"\ncoverage_floor = 75\n");
    site.run(&["check", "--coverage"]).passes();
    site.write("site.toml", "title = \"Test\"\ncoverage_floor = 76\n");
    site.run(&["check", "--coverage"]).fails_at(1).says("below the floor of 76%");
}

#[test]
fn the_share_alone_does_not_fail_a_strict_check() {
    Site::with_essay("No numbers.\n").run(&["check", "--coverage", "--strict"]).passes().says("100%");
}
