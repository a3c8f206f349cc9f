//! A false or undecided claim fails at its line, and says why.

use crate::support::Site;

/// An essay whose figure has these lines from line 5 on.
fn figure_with(lines: &str) -> Site {
    Site::with_essay(&format!("```thermograph #lead\ngame: {{{{5|{{3|1}}}}|0}}\n{lines}\n```\n"))
}

#[test]
fn a_false_claim_gives_the_value_of_each_side() {
    for (claim, words) in [
        ("temperature == 2", "temperature is 7/4, not 2"),
        ("2 == temperature", "temperature is 7/4, not 2"),
        ("mean == 7/4 and left_bends == [1]", "left_bends is [1, 3/2], not [1]"),
        ("left_stop == right_stop", "right_stop is 0"),
        ("0 < temperature < 1", "temperature is 7/4, which is not less than 1"),
        ("game > 1", "confused with 1"),
        ("not is_hot", "is_hot is true"),
        ("2 in left_bends", "2 is not in [1, 3/2]"),
        ("all(h < 5/4 for h in left_bends)", "false claim at h = 3/2"),
        ("is_number(game + 1)", "game + 1 is {{6 | {4 | 2}} | 1}"),
    ] {
        figure_with(&format!("claim: {claim}")).check().fails_at(5).says(words);
    }
}

#[test]
fn a_refutation_must_be_false() {
    figure_with("refute: temperature == 2").check().passes();
    figure_with("refute: temperature == 7/4").check().fails_at(5).says("cannot be refuted");
    figure_with("refute: any(h > 1 for h in left_bends)").check().fails_at(5).says("at h = 3/2");
}

#[test]
fn neither_a_claim_nor_a_refutation_passes_undecided() {
    for key in ["claim", "refute"] {
        for undecided in
            ["temperature", "left_bends == 1", "mean / 0 == 1", "len(1..pow(10, 12)) > mean", "", "[is_hot]"]
        {
            figure_with(&format!("{key}: {undecided}")).check().fails_at(5);
        }
    }
}

#[test]
fn no_part_of_a_claim_can_be_a_comment() {
    figure_with("claim: is_hot # and mean == 9").check().fails_at(5).says("only in `define`");
}

#[test]
fn a_continued_claim_fails_at_its_first_line() {
    figure_with("claim: mean == 7/4\n  and temperature == 2").check().fails_at(5).says("7/4, not 2");
}

#[test]
fn a_counterexample_is_the_first_and_shows_what_broke_it() {
    let essay = "```define\nshort(s) = period(subtraction(s)) <= 2 * max(s) + 2\n```\n\n\
                 [Always]`= all(short(s) for s in subsets(1..9, 3))`.\n";
    Site::with_essay(essay)
        .check()
        .fails_at(7)
        .says("at s = [2, 5, 7]")
        .says("is 22, which is greater than 16");
}

#[test]
fn all_faults_are_reported_in_one_run_and_nothing_is_written() {
    let site = figure_with(
        "claim: mean == 1\nclaim: temperature == 7/4\nclaim: tempreature == 1\nclaim: depth == 9",
    );
    let run = site.run(&["build"]);
    run.fails_at(5).fails_at(7).fails_at(8).says("did you mean `temperature`?");
    assert_eq!(run.stderr.matches("content/essay.md:").count(), 3);
    assert!(!site.path("public").exists());
}

#[test]
fn a_captions_claims_have_the_figures_facts() {
    figure_with("caption: It turns [twice]`= len(left_bends)`.").check().passes();
    figure_with("caption: It turns [once]`= len(left_bends)`.").check().fails_at(5).says("is 2, not once");
}

#[test]
fn the_convention_for_numbers_can_be_chosen() {
    let site = Site::with_essay("[−1]`= temperature(1/2)` and [0]`= temperature(*)`.\n");
    site.check().fails_at(3).says("is -1/2");
    site.write("site.toml", "title = \"T\"\nnumber_temperature = \"minus-one\"\n").check().passes();
}
