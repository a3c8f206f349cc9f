//! Ladders, their order, and the essays that are only planned.

use crate::support::Site;

const PLANNED: &str = "[ladders.'Hot games']\ndescription = 'From $x$ on.'\n\
    planned = [{ title = 'Cooling', file = 'cooling.md', rung = 3 }]";

fn ladder() -> Site {
    let site = Site::new();
    site.settings(PLANNED);
    for (name, rung) in [("a", 10), ("b", 1), ("c", 2)] {
        site.essay(&format!("{name}.md"), name, &format!("ladder = 'Hot games'\nrung = {rung}"), "");
    }
    site
}

#[test]
fn rungs_are_in_order_and_neighbours_pass_over_planned_essays() {
    let site = ladder();
    let page = site.built().read("public/ladders/hot-games.html");
    let places = ["../b/", "../c/", "Cooling", "../a/"].map(|text| page.find(text).unwrap());
    assert!(places.is_sorted() && page.contains("<math"), "{page}");
    site.shows("c/index.html", "rung 2 of 10").shows("c/index.html", "rel=\"prev\" href=\"../b/\"");
    site.shows("c/index.html", "rel=\"next\" href=\"../a/\"").hides("a/index.html", "rel=\"next\"");
}

#[test]
fn a_link_to_a_planned_essay_is_plain_text_until_it_is_written() {
    let site = ladder();
    site.essay("essay.md", "Essay", "", "See [](cooling.md) and [its end](cooling.md#end).").built();
    site.shows("essay/index.html", "Cooling")
        .shows("essay/index.html", "its end")
        .hides("essay/index.html", "cooling/");
    site.essay("cooling.md", "Cooled", "ladder = 'Hot games'\nrung = 3", "## End").built();
    site.shows("essay/index.html", "href=\"../cooling/\">Cooled</a>")
        .hides("ladders/hot-games.html", "planned");
}

#[test]
fn two_essays_on_one_rung_are_an_error() {
    let site = ladder();
    site.essay("essay.md", "Essay", "ladder = 'Hot games'\nrung = 2", "")
        .check()
        .fails_at(4)
        .says("content/c.md");
    site.essay("essay.md", "Essay", "ladder = 'Hot games'\nrung = 3", "")
        .check()
        .exits(1)
        .says("planned essay \"Cooling\"");
}

#[test]
fn a_slip_in_the_name_of_a_ladder_is_noticed() {
    let site = ladder();
    site.essay("essay.md", "Essay", "ladder = 'Hot game'", "")
        .check()
        .passes()
        .says("did you mean `Hot games`?");
    site.essay("essay.md", "Essay", "ladder = 'Hot Games'", "").check().fails_at(3).says("same address");
}

#[test]
fn a_planned_essay_does_not_fall_off_its_ladder_in_silence() {
    ladder().essay("cooling.md", "Cooled", "", "").check().passes().says("planned for \"Hot games\"");
}

#[test]
fn ladders_that_are_named_by_signs_have_their_own_pages() {
    let site = Site::new();
    site.essay("a.md", "Ups", "ladder = '↑'", "").essay("b.md", "Stars", "ladder = '*'", "").built();
    site.shows("ladders/ladder-2191.html", "Ups").shows("ladders/ladder-2a.html", "Stars");
}
