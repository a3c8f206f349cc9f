//! Which files are a site's sources.

use std::fs::File;

use super::folder::{assert_holds, contents};
use crate::support::Site;

#[test]
fn what_editors_leave_behind_changes_nothing() {
    let site = Site::with_essay("Text.");
    site.page();
    let clean = contents(&site.path("public"));
    for folder in ["content", "templates", "static"] {
        for name in [
            "a.md~",
            "#a.md#",
            ".#a.md",
            ".a.md.swp",
            "._a.md",
            "~$a.md",
            ".DS_Store",
            "Thumbs.db",
            ".git/HEAD",
        ] {
            site.write(&format!("{folder}/{name}"), b"\xff`= 1 +`");
        }
    }
    site.write("content/.obsidian/a.md", "`= 1 +`").write("content/essay.md.bak", "Withdrawn.").page();
    assert_holds(&site.path("public"), &clean);
}

#[test]
fn hidden_static_files_are_published() {
    let site = Site::with_essay("Text.");
    site.write("static/.nojekyll", "").write("static/.well-known/security.txt", "Contact").page();
    assert_eq!(site.read("public/.nojekyll"), "");
    assert_eq!(site.read("public/.well-known/security.txt"), "Contact");
}

#[test]
fn a_huge_essay_is_refused_without_being_read() {
    let site = Site::with_essay("Text.");
    // Windows would fill the file, where other systems leave a hole.
    let length = if cfg!(windows) { 1 << 26 } else { 1 << 36 };
    File::create(site.path("content/huge.md")).unwrap().set_len(length).unwrap();
    site.check().exits(1).says("content/huge.md:1:1").says("limit");
}

#[test]
fn markdown_is_an_essay_to_every_command_or_else_gets_a_warning() {
    let site = Site::with_essay("![](b.markdown#lead)");
    site.write("content/b.markdown", "# B\n\n```thermograph #lead\ngame: {5|1}\n```\n");
    site.run(&["check", "--strict"]).passes();
    assert_eq!(site.run(&["eval", "--in", "b", "lead.mean"]).passes().stdout, "3\n");
    site.run(&["draw", "b#lead", "--out", "content/b.markdown"]).exits(2).says("overwrite");
    site.write("content/c.md.txt", "[seven]`= 8`");
    site.run(&["check", "--strict"]).exits(1).says("content/c.md.txt").says("nothing in it is checked");
}
