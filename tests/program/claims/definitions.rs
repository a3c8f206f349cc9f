//! Names: in an essay, in the site, and as the facts of figures.

use crate::support::Site;

const LEAD: &str = "```thermograph #my-lead\ngame: {5|1}\n```\n";

fn defining(lines: &str, rest: &str) -> Site {
    Site::with_essay(&format!("```define\n{lines}\n```\n\n{rest}\n"))
}

#[test]
fn definitions_serve_the_whole_essay_in_any_order() {
    let essay = "[Six]`= b`.\n\n```define\n# A remark.\nb = double(a) # and another\ndouble(x) =\n  x +\n  x\n```\n\n```define\na = 3\n```\n";
    Site::with_essay(essay).run(&["check", "--strict"]).passes();
}

#[test]
fn a_name_means_one_thing() {
    defining("a = 1\na = 1", "`= a`").check().fails_at(5).says("already defined on line 4");
    defining("my_lead = 1", LEAD).check().fails_at(4).says("also the id of the figure");
    Site::with_essay(&format!("{LEAD}\n{}", LEAD.replace('-', "_"))).check().fails_at(7);
}

#[test]
fn a_cycle_is_an_error_that_shows_it() {
    defining("a = b + 1\nb = a", "`= a`").check().fails_at(4).says("a -> b -> a");
    defining("a = f(1)\nf(x) = a", "`= a`").check().fails_at(4).says("depends on itself");
    let through_figure = "```thermograph #lead\ngame: g\n```";
    defining("g = lead.game", through_figure).check().fails_at(4).says("#lead");
}

#[test]
fn a_faulty_definition_is_reported_once_even_if_unused() {
    for (definition, used) in [
        ("a = 1 / 0", "`= a` `= a + 1`"),
        ("f(x) = y", "`= f(1)` `= f(2)`"),
        ("a = 1 +", "`= a`"),
        ("a = [][0]", ""),
    ] {
        let run = defining(definition, used).check();
        assert_eq!(run.fails_at(4).stderr.matches("content/essay.md:").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_claim_is_no_definition() {
    defining("a = 1\na == 2", "`= a`").check().fails_at(5).says("not a definition");
}

#[test]
fn the_sites_definitions_serve_every_essay_and_keep_their_own_names() {
    let site = defining("base = 100", "[11]`= above(1)` and [100]`= base`.");
    site.write("site.toml", "title = \"T\"\ndefine = \"\"\"\nbase = 10\nabove(x) = base + x\n\"\"\"\n");
    site.run(&["check", "--strict"]).passes();
    site.write("site.toml", "title = \"T\"\ndefine = \"\"\"\nbase = 1/0\nabove(x) = base + x\n\"\"\"\n");
    site.check().fails_at(7).says("cannot be decided").says("site.toml:3:8");
}

#[test]
fn facts_are_in_scope_through_the_essay_and_from_others() {
    let site = Site::with_essay(&format!("[2]`= my_lead.temperature`, [3]`= my_lead.game.mean`.\n\n{LEAD}"));
    let other = |claim: &str| site.write("content/deep/other.md", format!("# Other\n\n{claim}\n")).check();
    other("[3]`= figure(\"../essay.md#my-lead\").mean`").passes();
    other("[4]`= figure(\"../essay.md#my-lead\").mean`")
        .exits(1)
        .says("content/deep/other.md:3:")
        .says("is 3, not 4");
    other("`= figure(\"../essay.md#my-led\").mean`").exits(1).says("did you mean `my-lead`?");
    other("`= figure(\"esay.md#my-lead\").mean`").exits(1).says("did you mean `essay.md`?");
    other("`= figure(\"/essay.md#my-lead\").maen`").exits(1).says("did you mean `mean`?");
}

#[test]
fn inside_a_figure_its_fact_outranks_a_definition() {
    let figure = |claim: &str| {
        defining("mean = 9\ngame = {5|1}", &format!("```thermograph\ngame: game\nclaim: {claim}\n```"))
    };
    figure("mean == 3").check().passes();
    figure("mean == 9").check().fails_at(10).says("mean is 3, not 9");
}

#[test]
fn eval_can_use_an_essays_names() {
    let site = defining("a = 4\nbroken = 1/0", LEAD);
    assert_eq!(site.run(&["eval", "--in", "essay.md", "a + my_lead.mean"]).passes().stdout, "7\n");
    site.run(&["eval", "--in", "essay.md", "broken"]).fails_at(5);
    site.run(&["eval", "a"]).exits(1).says("unknown name");
}

#[test]
fn an_id_that_spells_a_value_is_not_mistaken_for_it() {
    // Downs have the mean 0, and the figure has the mean 3.
    for id in ["v", "vv", "v2"] {
        let figure = format!("```thermograph #{id}\ngame: {{6|0}}\n```\n\n");
        Site::with_essay(&format!("{figure}[0]`= {id}.mean`")).check().fails_at(7).says("two ways");
        Site::with_essay(&format!("{figure}[0]`= mean({id})`")).check().passes();
    }
}

#[test]
fn an_unknown_name_in_a_figure_is_answered_with_its_facts() {
    let run = Site::with_essay("```coin-row\nrow: [1, 2]\nclaim: row == [1, 2]\n```").check();
    run.fails_at(5).says("facts are margin, has_incentive, is_hereditary");
}

#[test]
fn a_hyphen_in_an_id_is_explained() {
    let run = Site::with_essay("```thermograph #fig-1\ngame: 1\n```\n\n`= fig-1.mean`").check();
    run.fails_at(7).says("`fig_1`");
}
