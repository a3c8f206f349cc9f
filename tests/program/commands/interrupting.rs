//! Builds that are killed, run out of disk, or race each other.

use std::fs;
use std::process::{Child, Stdio};

use super::folder::{Contents, assert_holds, contents};
use crate::support::Site;

const FILES: usize = 120;

/// A site whose files are partly shared by name with those of other editions, and all differ from them.
fn edition(name: &str) -> (Site, Contents) {
    let site = Site::with_essay(name);
    site.write("site.toml", "title = \"Test\"\nsearch = false\n");
    for index in 0..FILES {
        let folder = if index % 3 == 0 { name } else { "shared" };
        site.write(&format!("static/{folder}/{index:03}/page.html"), name.repeat(4000));
    }
    site.page();
    let built = contents(&site.path("public"));
    (site, built)
}

fn start_build(site: &Site, out: &Site) -> Child {
    site.command(&["build", "--out"]).arg(out.root()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_build_killed_at_any_point_leaves_whole_files_and_is_put_right() {
    let ((old_site, old), (new_site, new)) = (edition("old"), edition("new"));
    let out = Site::new();
    fs::remove_file(out.path("site.toml")).unwrap();
    // The build is killed as soon as one of these appears, or disappears.
    let staged = [".sente-staging", ".sente-staging/0", ".sente-staging/40", ".sente-staging/ahead"];
    let committed = ["old/000/page.html", "old/057/page.html", "old", "new", "new/030/page.html", "new/117"];
    let mut interrupted = 0;
    assert!(start_build(&old_site, &out).wait().unwrap().success());
    for sign in staged.iter().chain(&committed).map(|path| out.path(path)) {
        let existed = sign.exists();
        let mut build = start_build(&new_site, &out);
        while sign.exists() == existed && build.try_wait().unwrap().is_none() {
            std::hint::spin_loop();
        }
        build.kill().unwrap();
        build.wait().unwrap();

        let left = contents(out.root());
        interrupted += usize::from(left != new);
        for (path, bytes) in left.iter().filter(|(path, _)| !path.starts_with(".sente-")) {
            assert!([&old, &new].iter().any(|whole| whole.get(path) == Some(bytes)), "{path} after {sign:?}");
        }
        assert!(start_build(&old_site, &out).wait().unwrap().success());
        assert_holds(out.root(), &old);
    }
    assert!(interrupted > 0);
}

#[test]
fn builds_at_once_do_not_mix() {
    let editions = ["one", "two", "six"].map(edition);
    let out = Site::new();
    fs::remove_file(out.path("site.toml")).unwrap();
    for mut build in editions.each_ref().map(|(site, _)| start_build(site, &out)) {
        assert!(build.wait().unwrap().success());
    }
    let found = contents(out.root());
    assert!(editions.iter().any(|(_, whole)| *whole == found));
}

#[test]
#[cfg(unix)]
fn a_full_disk_changes_nothing() {
    let site = Site::with_essay("Old.");
    site.page();
    let before = contents(&site.path("public"));
    site.write("content/essay.md", "# New\n").write("static/large", vec![b'x'; 1 << 20]);
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 512; exec \"$0\" build";
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_sente")]).current_dir(site.root());
    crate::support::Run::from(limited.output().unwrap()).exits(2).says("cannot write");
    assert_holds(&site.path("public"), &before);
    assert!(site.page().contains("New"));
}
