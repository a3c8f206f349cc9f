//! A false claim fails wherever it stands, and a true one fails where nothing would check it.

use crate::support::Site;

/// Each place is put in one essay, and must fail at the line that holds its `@`.
fn all_fail(places: &[&str], claim: &str) {
    let body = places.join("\n\nAnd so on.\n\n");
    let run = Site::with_essay(&body.replace('@', claim)).check();
    for (index, _) in body.lines().enumerate().filter(|(_, line)| line.contains('@')) {
        run.fails_at(index + 3);
    }
}

#[test]
fn claims_are_checked_wherever_text_stands() {
    let places = [
        "## A @",
        "- a\n  - @",
        "| a |\n|---|\n| @ |",
        "A note.[^n]\n\n[^n]: @",
        "[see @](essay.md)",
        "> [!proof]\n> @",
        "> ```Thermograph\n> game: {2|0}\n> caption: @\n> ```",
    ];
    let truth = "[two]`= left_stop({2|0})`";
    Site::with_essay(&places.join("\n\n").replace('@', truth)).run(&["check", "--strict"]).passes();
    all_fail(&places, &truth.replace("two", "three"));
    all_fail(&places, r"$\val{1/0}$");
}

#[test]
fn a_claim_that_nothing_evaluates_is_an_error() {
    let places = [
        "```python\n@\n```",
        "    @",
        "<div>@</div>",
        "<!-- @ -->",
        "[a](https://example.org '@')",
        "[two] @",
    ];
    all_fail(&places, "`= 1 + 1`");
    all_fail(&["```@\n```"], "thermogrpah");
    all_fail(&["```thermograph\ngame: {2|0}\n@\n```"], "clam: mean == 1");
}

#[test]
fn a_quoted_claim_is_only_shown() {
    let page = Site::with_essay("`` [3]`= 1 + 1` ``\n\n```text\nclaim: 1 == 2\n```\n").page();
    assert!(page.contains("<code>[3]`= 1 + 1`</code>") && page.contains("claim: 1 == 2"), "{page}");
}
