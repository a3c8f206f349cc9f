//! Bound columns: their claims, their guards and their bars.

use super::{FENCE, claims_are_checked, drawings, fails_on, marks, numbers, site};

const KIND: &str = "bound-column";

#[test]
fn claims_are_checked_against_the_piles() {
    let claims = ["bounds == [13/16, 9/16, 3/4, 1/16]", "mean == 5/4", "temperature == 3/4"];
    claims_are_checked(KIND, "game: {2|{1|0}}\ncopies: 4", &claims);
    claims_are_checked(KIND, "game: {2|0}\nstep: 1/64", &["len(bounds) == 8", "bounds[0] == 65/64"]);
    claims_are_checked(KIND, "game: 3/2", &["max(bounds) == 0"]);
}

#[test]
fn each_guard_names_the_key_that_relaxes_it() {
    let late = "game: {{3|{2|1}}|{1|0}}\ncopies: 4";
    site(KIND, late).check().fails_at(FENCE).says("`peak-by: 3`");
    fails_on(KIND, &format!("{late}\npeak-by: 2"), "peak-by").says("15/16");
    site(KIND, &format!("{late}\npeak-by: 3")).check().passes();
    site(KIND, "game: {20|0}").check().fails_at(FENCE).says("`cap: 11`");
    fails_on(KIND, "game: {20|0}\ncap: 10", "cap").says("161/16");
    site(KIND, "game: {20|0}\ncap: 161/16").check().passes();
}

#[test]
fn bad_keys_fail_at_their_lines() {
    for (line, words) in [
        ("step: 1/10", "power of 2"),
        ("step: 0", "positive"),
        ("copies: 0", "at least 1"),
        ("copies: 501", "limit"),
        ("cap: *", "a number"),
    ] {
        fails_on(KIND, &format!("game: {{2|0}}\n{line}"), line).says(words);
    }
    fails_on(KIND, "game: [1, 2]", "game").says("one game");
}

#[test]
fn bars_are_measured_against_the_temperature() {
    let page = site(KIND, "game: {2|{1|0}}\ncopies: 4").page();
    let drawing = drawings(&page).next().unwrap();
    let bars = marks(drawing.root(), "bar");
    let line = numbers(marks(drawing.root(), "temperature dashed")[0], "x1")[0];
    let sixteenth = (line - numbers(bars[0], "x")[0]) / 12.0;
    assert_eq!(bars.len(), 4);
    for (bar, sixteenths) in bars.into_iter().zip([13.0, 9.0, 12.0, 1.0]) {
        assert!((numbers(bar, "width")[0] - sixteenths * sixteenth).abs() < 0.05);
    }
}
