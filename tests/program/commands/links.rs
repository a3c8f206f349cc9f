//! Symbolic links and other special files, among the sources and in the output folder.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use super::folder::{assert_holds, contents};
use crate::support::Site;

#[test]
fn a_linked_folder_is_followed_and_a_link_out_of_the_site_is_announced() {
    let (site, outside) = (Site::with_essay("Text."), Site::new());
    site.write("notes/inner.md", "# Inner\n");
    symlink("../notes", site.path("content/notes")).unwrap();
    symlink("user@host.1234", site.path("content/.#essay.md")).unwrap();
    site.run(&["check", "--strict"]).passes().says("2 essays");

    symlink(outside.write("secret.txt", "Secret").path("secret.txt"), site.path("notes/secret.txt")).unwrap();
    site.run(&["build"]).passes().says("content/notes/secret.txt").says("outside the site");
    site.run(&["check", "--strict"]).exits(1);

    symlink(outside.root(), site.path("static")).unwrap();
    site.check().says("static:1:1").says("2 warnings");
}

#[test]
fn loops_and_dangling_links_are_errors() {
    for (target, words) in [(".", "loop"), ("..", "loop"), ("link", "loop"), ("gone.md", "does not exist")] {
        let site = Site::with_essay("Text.");
        symlink(target, site.path("content/link")).unwrap();
        site.check().exits(1).says("content/link:1:1").says(words).says("1 error");
    }
}

#[test]
fn a_pipe_is_never_opened() {
    let site = Site::with_essay("Text.");
    let make_pipe = |path| assert!(Command::new("mkfifo").arg(site.path(path)).status().unwrap().success());
    make_pipe("content/pipe");
    site.check().passes().says("not an ordinary file");
    make_pipe("content/pipe.md");
    site.check().exits(1).says("content/pipe.md");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_text_is_an_error() {
    use std::os::unix::ffi::OsStrExt;
    let site = Site::with_essay("Text.");
    fs::write(site.path("content").join(std::ffi::OsStr::from_bytes(b"caf\xe9.md")), "# Cafe\n").unwrap();
    site.check().exits(1).says("not UTF-8");
}

#[test]
fn an_output_folder_is_judged_by_where_it_leads() {
    let site = Site::with_essay("Text.");
    site.write("shared/notes/a.md", "# A\n");
    symlink("../shared/notes", site.path("content/notes")).unwrap();
    symlink("content", site.path("alias")).unwrap();
    for out in ["alias", "alias/new", "shared", "shared/notes/new"] {
        site.run(&["build", "--out", out]).exits(2).says("sources");
    }
}

#[test]
fn no_link_in_the_output_folder_is_written_or_removed_through() {
    let (site, outside) = (Site::with_essay("Text."), Site::new());
    outside.write("index.html", site.write("content/other.md", "# Other\n").page());
    let before = contents(outside.root());
    let replace_with_link = |path: &str, target: &str| {
        fs::remove_dir_all(site.path(path)).or_else(|_| fs::remove_file(site.path(path))).ok();
        symlink(outside.root().join(target), site.path(path)).unwrap();
    };
    site.write("content/essay.md", "# Changed\n");
    replace_with_link("public/essay/index.html", "index.html");
    site.run(&["build"]).exits(2).says("essay/index.html");
    replace_with_link("public/essay", "");
    site.run(&["build"]).exits(2).says("public/essay");

    fs::remove_file(site.path("content/essay.md")).unwrap();
    replace_with_link("public/.sente-staging", "");
    site.run(&["build"]).passes();
    replace_with_link("public/.sente-manifest.json", "index.html");
    site.run(&["build"]).passes();
    assert_holds(outside.root(), &before);
}
