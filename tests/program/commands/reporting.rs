//! Usage, exit statuses and the forms of diagnostics.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Run, Site};

const FALSE_CLAIM: &str = "Gödel has [three]`= 1 + 1` hats.\n";

#[test]
fn bad_usage_exits_with_two() {
    let site = Site::with_essay("Text.");
    let usages: [&[&str]; 9] = [
        &[],
        &["bulid"],
        &["check", "--format", "xml"],
        &["check", "--work", "0"],
        &["check", "--root", "nowhere"],
        &["eval", "--bogus"],
        &["eval", "--in", "absent", "1"],
        &["draw", "essay.md"],
        &["new", " "],
    ];
    for arguments in usages {
        site.run(arguments).exits(2).says(if arguments.is_empty() { "Usage" } else { "error" });
    }
    fs::remove_file(site.path("site.toml")).unwrap();
    site.run(&["build"]).exits(2).says("sente init");
}

#[test]
fn the_site_is_found_upward_or_by_root_in_any_position() {
    let (site, elsewhere) = (Site::with_essay(FALSE_CLAIM), Site::with_essay("Text."));
    Run::from(site.command(&["check"]).current_dir(site.path("content")).output().unwrap()).fails_at(3);
    let root = site.root().to_str().unwrap();
    elsewhere.run(&["--root", root, "--work", "2", "check"]).fails_at(3);
    elsewhere.run(&["check", "--work", "2", "--root", root]).fails_at(3);
}

#[test]
fn people_read_the_source_line_and_a_summary_on_standard_error() {
    let run = Site::with_essay(FALSE_CLAIM).check();
    run.fails_at(3).says(FALSE_CLAIM).says("1 essay, 0 figures and 1 claim checked: 1 error");
    assert_eq!(run.stdout, "");
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
fn json_has_one_object_a_line_in_file_order() {
    let site = Site::with_essay(&format!("{FALSE_CLAIM}\n{FALSE_CLAIM}"));
    site.write("content/another.md", format!("# Another\n{FALSE_CLAIM}"));
    let run = site.run(&["check", "--format", "json"]);
    let place = |line: &str| {
        let object: Value = serde_json::from_str(line).unwrap();
        assert_eq!(object["severity"], "error");
        assert!(object["message"].is_string() && object["column"].as_u64().unwrap() > 10);
        format!("{}:{}", object["file"].as_str().unwrap(), object["line"])
    };
    let places: Vec<_> = run.exits(1).stdout.lines().map(place).collect();
    assert_eq!(places, ["content/another.md:2", "content/essay.md:3", "content/essay.md:5"]);
}

#[test]
fn annotations_name_files_from_the_root_of_the_repository() {
    let site = Site::new();
    site.write(".git/HEAD", "").write("www/site.toml", "title = \"Inner\"\n");
    site.write("www/content/a,b.md", format!("# A\n{FALSE_CLAIM}"));
    let run = site.run(&["check", "--root", "www", "--format", "github"]);
    assert!(
        run.exits(1).stdout.starts_with("::error file=www/content/a%2Cb.md,line=2,col="),
        "{}",
        run.stdout
    );
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn warnings_fail_only_when_strict() {
    let site = Site::with_essay("```define\nunused = 1\n```\n");
    site.check().passes().says("1 warning");
    site.run(&["check", "--strict"]).fails_at(4);
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let site = Site::with_essay(FALSE_CLAIM);
    let commands: [(&[&str], i32); 4] = [
        (&["check"], 1),
        (&["check", "--format", "json"], 1),
        (&["eval", "1"], 0),
        (&["completions", "zsh"], 0),
    ];
    for (arguments, status) in commands {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let ended = site.command(arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn the_program_explains_itself_to_people_and_shells() {
    let site = Site::new();
    for command in ["build", "check", "serve", "eval", "draw", "init", "new"] {
        assert!(
            site.run(&[command, "--help"]).passes().stdout.contains(&format!("Examples:\n  sente {command}"))
        );
    }
    assert!(site.run(&["reference", "figures"]).passes().stdout.contains("## `thermograph`"));
    assert!(site.run(&["completions", "bash"]).passes().stdout.contains("--base-url"));
}
