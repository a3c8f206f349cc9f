//! A compile that reuses earlier work gives just what a fresh one gives, after any series of edits.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Cache, Compiled, File, Inputs, Options, compile};
use crate::engine::Control;

const ESSAYS: &[&str] = &["content/a.md", "content/b.md", "content/deep/c.md", "content/index.md"];
const FRONT_MATTER: &[&str] = &[
    "title = 'One'",
    "title = 'Two $x$'\ndate = 2024-03-09\nsummary = 'Short.'",
    "title = 'One'\ndraft = true",
    "title = 'One'\nladder = 'L'\nrung = 1",
    "title = 'Three'\nladder = 'L'",
    "title = 'One'\naliases = ['old']",
];
const FIGURES: &[&str] = &[
    "```thermograph #f\ngame: {2|0}\ncaption: See [](/b.md).\n```",
    "```thermograph #f\ngame: {shared|0}\ncaption: At `= temperature`.\n```",
    "```thermograph #g\ngame: 1\n```\n\n```thermograph #f\ngame: {4|0}\nclaim: mean == shared\n```",
    "## F",
];
const PARAGRAPHS: &[&str] = &[
    "Plain words.",
    "\n\nLower down, $\\half$.",
    "[two]`= shared`",
    "`= figure(\"/a.md#f\").mean`",
    "[](/a.md)",
    "[](/b.md#f)",
    "[](/deep/c.md)",
    "![](/a.md#f)",
    "![A picture](/picture.png)",
];
/// Other files with what they may hold. The first of each is how the site starts.
const OTHERS: &[(&str, &[&str])] = &[
    (
        "site.toml",
        &[
            "title = 'A'\ndefine = 'shared = 2'\n[macros]\nhalf = '1/2'",
            "title = 'B'\nsearch = false\ndefine = 'shared = 3'\n[macros]\nhalf = '\\frac12'",
            "title = 'A'\nbase_url = '/sub'\ndefine = 'shared = 2'\n[ladders.L]\nplanned = [{ title = 'P', file = 'b.md' }]",
            "title = ",
        ],
    ),
    ("content/picture.png", &["one", "two"]),
    ("static/style.css", &["one", "two"]),
    ("templates/essay.html", &["{{ page }} {{ ladder }}", "{{ page.date|length }}"]),
];

#[derive(Clone, Debug)]
enum Edit {
    Write(&'static str, String),
    Remove(&'static str),
    ToggleDrafts,
    /// A compile that is abandoned must leave the cache fit for the next.
    WriteAndAbandon(&'static str, String),
}

fn essay() -> impl Strategy<Value = String> {
    (select(FRONT_MATTER), prop::collection::vec(select(PARAGRAPHS), 0..3), select(FIGURES)).prop_map(
        |(front, paragraphs, figure)| format!("+++\n{front}\n+++\n{}\n\n{figure}\n", paragraphs.join("\n\n")),
    )
}

fn edit() -> impl Strategy<Value = Edit> {
    let other = select(OTHERS).prop_flat_map(|(path, texts)| (Just(path), select(texts)));
    prop_oneof![
        12 => (select(ESSAYS), essay()).prop_map(|(path, text)| Edit::Write(path, text)),
        3 => other.prop_map(|(path, text)| Edit::Write(path, text.to_owned())),
        1 => select(ESSAYS).prop_map(Edit::Remove),
        1 => select(&OTHERS[1..]).prop_map(|(path, _)| Edit::Remove(path)),
        1 => Just(Edit::ToggleDrafts),
        1 => (select(ESSAYS), essay()).prop_map(|(path, text)| Edit::WriteAndAbandon(path, text)),
    ]
}

fn write(inputs: &mut Inputs, path: &str, text: &str) {
    inputs.files.insert(path.to_owned(), File::new(text.as_bytes()));
}

/// All that a caller can observe, but for the fonts, which are large and never change.
fn observed(compiled: &Compiled) -> impl PartialEq + std::fmt::Debug {
    let files = compiled.files.iter().filter(|(path, _)| !path.starts_with("fonts/"));
    let files: BTreeMap<_, _> =
        files.map(|(path, file)| (path, String::from_utf8_lossy(file.bytes()))).collect();
    let diagnostics: Vec<_> =
        compiled.diagnostics.iter().map(|one| (&one.source.path, &one.source.text, &one.fault)).collect();
    (files, diagnostics, &compiled.summary, &compiled.base_path, &compiled.broken)
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_warm_compile_equals_a_fresh_one(essays in [essay(), essay(), essay()], edits in prop::collection::vec(edit(), 12)) {
        let (mut inputs, mut options, mut cache) = (Inputs::default(), Options::default(), Cache::default());
        ESSAYS.iter().zip(&essays).for_each(|(path, text)| write(&mut inputs, path, text));
        OTHERS[..2].iter().for_each(|(path, texts)| write(&mut inputs, path, texts[0]));
        for edit in edits {
            match edit {
                Edit::Write(path, text) => write(&mut inputs, path, &text),
                Edit::Remove(path) => drop(inputs.files.remove(path)),
                Edit::ToggleDrafts => options.drafts ^= true,
                Edit::WriteAndAbandon(path, text) => {
                    write(&mut inputs, path, &text);
                    let control = Control::default();
                    control.cancel();
                    compile(&inputs, &options, &mut cache, &control).ok();
                }
            }
            let warm = compile(&inputs, &options, &mut cache, &Control::default()).unwrap();
            let fresh = compile(&inputs, &options, &mut Cache::default(), &Control::default()).unwrap();
            prop_assert_eq!(observed(&warm), observed(&fresh));
        }
    }
}

#[test]
fn an_edit_remakes_only_the_pages_that_it_changes() {
    let (mut inputs, mut cache) = (Inputs::default(), Cache::default());
    write(&mut inputs, "site.toml", "title = 'A'");
    write(&mut inputs, "content/b.md", "# B\n\n[](a.md)");
    let [first, reworded, retitled] = ["# A\n\nOne.", "# A\n\nTwo.", "# Z\n\nTwo."].map(|text| {
        write(&mut inputs, "content/a.md", text);
        compile(&inputs, &Options::default(), &mut cache, &Control::default()).unwrap().files
    });
    for file in ["b/index.html", "index.html"] {
        assert!(std::ptr::eq(first[file].bytes(), reworded[file].bytes()), "{file} was made again");
        assert_ne!(reworded[file].bytes(), retitled[file].bytes());
    }
}

#[test]
fn a_new_essay_remakes_no_other() {
    let (mut inputs, mut cache) = (Inputs::default(), Cache::default());
    write(&mut inputs, "site.toml", "title = 'A'");
    write(&mut inputs, "content/y.md", "[](z.md)");
    let [before, after] = ["content/z.md", "content/a.md"].map(|path| {
        write(&mut inputs, path, "Words.");
        compile(&inputs, &Options::default(), &mut cache, &Control::default()).unwrap().files
    });
    assert!(std::ptr::eq(before["y/index.html"].bytes(), after["y/index.html"].bytes()));
}

#[test]
fn a_page_that_would_show_a_false_figure_is_withheld() {
    let mut inputs = Inputs::default();
    write(&mut inputs, "site.toml", "title = 'A'");
    write(&mut inputs, "content/false.md", "```thermograph #f\ngame: {2|0}\nclaim: mean == 2\n```");
    write(&mut inputs, "content/borrower.md", "![](false.md#f)");
    write(&mut inputs, "content/sound.md", "[](false.md#f)");
    let compiled = compile(&inputs, &Options::default(), &mut Cache::default(), &Control::default()).unwrap();
    assert_eq!(compiled.broken.keys().collect::<Vec<_>>(), ["content/borrower.md", "content/false.md"]);
    let pages: Vec<_> = compiled.files.keys().filter(|path| path.ends_with("/index.html")).collect();
    assert_eq!(pages, ["sound/index.html"]);
}

#[test]
fn a_refuted_phrase_is_marked_where_another_page_quotes_it() {
    let mut inputs = Inputs::default();
    write(&mut inputs, "site.toml", "title = 'A'");
    write(&mut inputs, "content/a.md", "# All [eight]`= 7` sets\n\n## Only [two]`= 1` bend {#b}\n");
    write(&mut inputs, "content/b.md", "# B\n\n[](a.md), [](a.md#b)\n");
    let compiled = compile(&inputs, &Options::default(), &mut Cache::default(), &Control::default()).unwrap();
    let page = String::from_utf8_lossy(compiled.files["b/index.html"].bytes());
    assert!(page.contains("All (check failed) eight") && page.contains("Only (check failed) two"), "{page}");
}
