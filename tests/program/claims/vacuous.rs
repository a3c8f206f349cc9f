//! Claims that cannot fail get a warning, unless the author says that they are intended.

use crate::support::Site;

/// `«` and `»` stand round the part that `intended` may wrap.
#[track_caller]
fn warns(essay: &str, line: usize, words: &str) {
    let site = Site::with_essay(&essay.replace(['«', '»'], ""));
    site.check().passes().says("warning").says(words);
    site.run(&["check", "--strict"]).fails_at(line);
    Site::with_essay(&essay.replace('«', "intended(").replace('»', ")")).run(&["check", "--strict"]).passes();
}

#[test]
fn a_quantifier_over_nothing() {
    warns("[So]`= «all(n < 0 for n in 1..9 if n > 9)»`", 3, "is empty");
    warns("[So]`= «not any([])»`", 3, "is empty");
    warns("```define\nok(xs) = all(x < 0 for x in xs)\n```\n\n[So]`= «ok(3..2)»`", 7, "is empty");
    warns("```define\nok = «all([])»\n```\n\n[So]`= ok`", 4, "is empty");
}

#[test]
fn intended_covers_only_what_it_wraps() {
    warns("[So]`= intended(1 < 2) and «all([])»`", 3, "is empty");
}

#[test]
fn a_quantifier_that_is_only_sometimes_empty_is_sound() {
    Site::with_essay("[So]`= all(all(k < n for k in 1..n - 1) for n in 1..5)`")
        .run(&["check", "--strict"])
        .passes();
}

#[test]
fn the_same_expression_on_both_sides() {
    warns("[So]`= «mean({1|0}) == (mean( {1 | 0} ))»`", 3, "same expression");
    warns("[So]`= all(«0 < n <= n» for n in 1..3)`", 3, "same expression");
    warns("```define\nsame(g) = «g == g»\n```\n\n[So]`= same(1)`", 4, "same expression");
    warns("```sweep\nover: n in 1..3\nrule: «n <= n»\n```", 5, "same expression");
    warns("```census\nover: n in 1..3\nclass: All = «n == n»\n```", 5, "same expression");
    warns("[Seven]`= «7»`", 3, "only repeats the words");
    warns("[{2 | 0}]`= «{2|0}»`", 3, "only repeats the words");
}

#[test]
fn a_figures_claim_that_uses_none_of_its_facts() {
    warns("```thermograph\ngame: {2|0}\nclaim: «mean({2|0}) == 1»\n```", 5, "none of its facts");
    let through_a_name = "```thermograph #a\ngame: {2|0}\nclaim: m == 1\n```\n\n```define\nm = a.mean\n```";
    Site::with_essay(through_a_name).run(&["check", "--strict"]).passes();
}

#[test]
fn a_definition_that_nothing_uses() {
    warns("```define\na = «1»\n```", 4, "nothing uses `a`");
    warns("```define\nf(n) = «f(n - 1)»\n```", 4, "nothing uses `f`");
    let site = Site::with_essay("Text.");
    site.write("site.toml", "title = \"T\"\ndefine = \"a = 1\"\n")
        .check()
        .passes()
        .says("site.toml:2:")
        .says("nothing uses `a`");
}

#[test]
fn a_rule_that_forgets_its_variable() {
    warns("```sweep\nover: n in 1..3\nrule: «all(k > 0 for k in 1..3)»\n```", 5, "none of the variables");
}
