//! `sente eval` and `sente draw`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Run, Site};

const FIGURE: &str = "```thermograph #lead\ngame: {5|1}\nclaim: temperature == 2\n```\n";

#[test]
fn an_expression_may_begin_with_a_minus_and_needs_no_site() {
    let site = Site::new();
    fs::remove_file(site.path("site.toml")).unwrap();
    assert_eq!(site.run(&["eval", "-1/2"]).passes().stdout, "-1/2\n");
    assert_eq!(site.run(&["eval", "-{2|0}", "--work", "3"]).passes().stdout, "{0 | -2}\n");
    assert_eq!(site.run(&["eval", "1 == 2"]).passes().stdout, "false\n");
    assert_eq!(site.run(&["eval", "1 +"]).exits(1).stdout, "");
}

#[test]
fn an_essay_answers_to_any_natural_name() {
    let site = Site::new();
    site.write("content/heaps/Small Sets.md", "# Sets\n\n```define\nsize = 7\n```\n");
    let on_disk = site.path("content/heaps/Small Sets.md");
    let names =
        ["heaps/Small Sets.md", "./content/heaps/Small Sets", "small-sets", on_disk.to_str().unwrap()];
    for name in names {
        assert_eq!(site.run(&["eval", "--in", name, "-size"]).passes().stdout, "-7\n");
    }
    site.run(&["eval", "--in", "heaps/smal-sets", "1"]).exits(2).says("did you mean `heaps/small-sets`?");
    site.write("content/coins/small-sets.md", "# Others\n");
    site.run(&["eval", "--in", "small-sets", "1"]).exits(2).says("could be");
}

#[test]
fn every_line_gets_one_answer_however_it_was_saved() {
    let site = Site::new();
    site.write("lines", b"\xef\xbb\xbfx = 3\r\n\r\n# caf\xe9\r\nx + 1\r\n1 \xff 2\r\nnope\r\nx");
    let input = fs::File::open(site.path("lines")).unwrap();
    let run = Run::from(site.command(&["eval", "-"]).stdin(input).output().unwrap());
    assert_eq!(run.exits(1).says(":5:3").says("UTF-8").says(":6:1").stdout, "4\nerror\nerror\n3\n");
}

#[test]
fn a_line_is_answered_before_the_next_is_read() {
    let site = Site::new();
    let mut child =
        site.command(&["eval", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in 1..4 {
        writeln!(child.stdin.as_ref().unwrap(), "2 * {number}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), (2 * number).to_string());
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_figure_is_drawn_to_a_file_or_to_standard_output() {
    let site = Site::with_essay(FIGURE);
    site.run(&["draw", "essay.md#lead", "--out", "figures/lead.svg"]).passes();
    let svg = site.read("figures/lead.svg");
    assert!(roxmltree::Document::parse(&svg).unwrap().root_element().has_tag_name("svg"));
    assert_eq!(site.run(&["draw", "essay#lead"]).passes().stdout, svg);
    assert_eq!(site.run(&["draw", "essay#lead", "--out", "-"]).passes().stdout, svg);
    site.write("README.md", "Mine").write("static/custom.css", "p {}");
    for mine in ["content/essay.md", "site.toml", "README.md", "static/custom.css"] {
        site.run(&["draw", "essay#lead", "--out", mine]).exits(2).says("would overwrite");
    }
    for again in ["figures/lead.svg", "picture", "picture"] {
        site.run(&["draw", "essay#lead", "--out", again]).passes();
    }
    assert!(site.read("content/essay.md").contains(FIGURE));
}

#[test]
fn a_false_figure_is_not_drawn() {
    let site = Site::with_essay(&FIGURE.replace("== 2", "== 3"));
    site.run(&["draw", "essay#lead", "--out", "lead.svg"]).fails_at(5);
    assert!(!site.path("lead.svg").exists());
}
