//! What `--audit` says and counts.

use crate::support::Site;

const FIGURE: &str =
    "```thermograph\ngame: {2|0}\nclaim: mean == 1\n```\n\nIt is [one]`= temperature({2|0})`.\n";

#[test]
fn every_claim_and_figure_is_counted() {
    let site = Site::with_essay(FIGURE);
    site.run(&["check", "--strict", "--audit"]).passes().says("3 audited, 0 sampled, 0 skipped");
    assert!(!site.check().stderr.contains("audited"));
}

#[test]
fn what_is_too_large_says_so_and_so_does_all_that_rests_on_it() {
    let essay = "```define\nhuge = *1000000\nvalue = grundy(octal(\"0.007\"), 40000)\n```\n\n\
                 `= outcome(huge)`\n\n`= value`\n\n`= {1000000|0} + 1`\n";
    let run = Site::with_essay(essay).run(&["check", "--strict", "--audit", "--format", "json"]);
    run.passes().says("1 audited, 1 sampled, 1 skipped");
    let notes: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = [(4, "skipped"), (5, "sampled"), (8, "skipped"), (10, "sampled")];
    assert_eq!(notes.len(), expected.len(), "{}", run.stdout);
    for (note, (line, word)) in notes.iter().zip(expected) {
        assert_eq!((&note["severity"], &note["line"]), (&"note".into(), &line.into()));
        assert!(note["message"].as_str().unwrap().starts_with(word), "{note}");
    }
}

#[test]
fn a_false_claim_is_the_authors_and_is_not_counted() {
    let run = Site::with_essay(&FIGURE.replace("== 1", "== 2")).run(&["check", "--audit"]);
    run.fails_at(5).says("false claim");
    assert!(!run.stderr.contains("Sente disagrees"), "{}", run.stderr);
}

#[test]
fn wrong_exceptions_are_the_authors_too() {
    let sweep = "```sweep\nover: n in 1..3\nrule: n < 3\nexceptions: [2]\n```\n";
    let run = Site::with_essay(sweep).run(&["check", "--audit"]);
    assert!(!run.fails_at(6).stderr.contains("Sente disagrees"), "{}", run.stderr);
}

#[test]
fn the_sites_conventions_and_definitions_are_followed() {
    let site = Site::with_essay("[-1]`= temperature(half)`\n\n```thermograph\ngame: half\n```\n");
    site.write(
        "site.toml",
        "title = \"Test\"\nnumber_temperature = \"minus-one\"\ndefine = \"half = {0|1}\"\n",
    );
    site.run(&["check", "--strict", "--audit"]).passes().says("2 audited, 0 sampled, 0 skipped");
}
