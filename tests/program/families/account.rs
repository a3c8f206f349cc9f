//! Accounts: the estimate, the exact stop and the lines between.

use super::{claims_are_checked, fails_on, site, tables};

#[test]
fn its_facts_are_checked() {
    claims_are_checked("account", "regions: [{2|0}, {6|0}]", &["estimate == 6", "exact == 6", "error == 0"]);
    // Two copies have means 5/2 and temperatures that cancel. Left moves to 4, and after Right's move to 2.
    claims_are_checked(
        "account",
        "regions: [{4|{2|0}}, {4|{2|0}}]",
        &["estimate == 5", "exact == 6", "error == -1"],
    );
    claims_are_checked("account", "regions: [1/2, *, ^]", &["estimate == 1/2 and error == 0"]);
}

#[test]
fn the_lines_stand_hottest_first() {
    let regions = "regions: [5, {2|0}, {6|0}]";
    let table = tables(&site("account", regions).page()).remove(0);
    assert!(table[1].starts_with("3; ") && table[1].ends_with("; 3; Left; 3; +3"), "{table:?}");
    assert!(table[2].starts_with("2; ") && table[2].ends_with("; 1; Right; 1; −1"), "{table:?}");
    assert_eq!(
        table[3..],
        ["1; 5; −1; neither; 5; 0", "Totals; 9; +2", "Estimate; 11", "Exact Left stop; 11", "Error; 0"]
    );
}

#[test]
fn a_number_has_the_sites_temperature() {
    let site = site("account", "regions: [1/4]");
    assert!(tables(&site.page())[0][1].contains(r"; -\frac{1}{4}; neither"));
    site.write("site.toml", "title = \"Test\"\nnumber_temperature = \"minus-one\"\n");
    assert!(tables(&site.page())[0][1].contains("; −1; neither"));
}

#[test]
fn misuse_is_refused_at_its_line() {
    for (regions, message) in [("[]", "no games"), ("[1/3]", "not a game"), ("1..101", "limit of 100")] {
        fails_on("account", &format!("regions: {regions}"), "regions").says(message);
    }
}
