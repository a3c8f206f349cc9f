//! What the preview serves, and to whom.

use super::server::Server;
use crate::support::Site;

#[test]
fn only_the_sites_output_is_served_and_only_to_this_machine() {
    let site = Site::with_essay("Text.");
    site.write("private.txt", "Private")
        .write("content/Gödel.md", "+++\ntitle = \"Hats\"\ndraft = true\n+++\n");
    let server = Server::start(&site, &[]);
    assert!(server.host.starts_with("127.0.0.1:"));
    assert!(server.shows("/essay/", "Text.").head.contains("text/html; charset=utf-8"));
    server.shows("/", "Hats");
    for path in
        ["/private.txt", "/../private.txt", "/%2e%2e/private.txt", "/site.toml", "/content/essay.md", "/%ff"]
    {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    assert!(server.get("/essay?x=1").head.contains("location: /essay/?x=1"));
    assert_eq!(server.get_as("/", "localhost:9000").status, 200);
    for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", ""] {
        assert_eq!(server.get_as("/essay/", host).status, 403);
        assert_eq!(server.get_as("/.sente-preview/events", host).status, 403);
    }
    assert!(!site.path("public").exists());
}

#[test]
fn a_site_with_a_subpath_is_served_under_it() {
    let site = Site::with_essay("Text.");
    site.write("site.toml", "title = \"Test\"\nbase_url = \"https://example.org/our%20essays\"\n");
    let server = Server::start(&site, &[]);
    server.shows("/our%20essays/essay/", "Text.");
    assert!("/our%20essays/".starts_with(&server.base_path));
    assert!(server.get("/").head.contains("location: /our%20essays/"));
    assert_eq!(server.get("/essay/").status, 404);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let site = Site::with_essay("Text.");
    let server = Server::start(&site, &[]);
    let port = server.host.rsplit(':').next().unwrap();
    site.run(&["serve", "--port", port]).exits(2).says(&format!("port {port} is already in use"));
}

#[test]
fn a_fault_lies_over_the_last_good_page_until_it_is_mended() {
    let site = Site::with_essay("Good [two]`= 1 + 1`.");
    site.write("content/other.md", "# Other\n");
    let server = Server::start(&site, &[]);
    server.shows("/essay/", "Good");

    site.write("content/essay.md", "# Essay\n\n`</script>` [three]`= 1 + 1`.");
    let page = server.shows("/essay/", "content/essay.md:3:").body;
    assert!(
        page.contains("Good") && page.contains("last version that held") && page.contains("&lt;/script&gt;")
    );
    site.write("content/other.md", "# Other\n\nStill updating.");
    assert!(!server.shows("/other/", "Still updating.").body.contains("last version that held"));
    site.write("site.toml", "title = ");
    assert!(server.shows("/other/", "site.toml:1:").body.contains("Still updating."));

    site.write("site.toml", "title = \"Test\"").write("content/essay.md", "# Essay\n\nMended.");
    server.until("/essay/", |page| page.body.contains("Mended.") && !page.body.contains("sente-overlay"));
}

#[test]
fn a_broken_site_starts_and_shows_no_false_figure() {
    let site = Site::with_essay("```thermograph\ngame: {5|1}\nclaim: temperature == 3\n```\n");
    let server = Server::start(&site, &[]);
    assert!(!server.shows("/essay/", "content/essay.md:5:").body.contains("<figure"));
}

#[test]
fn a_long_computation_shows_progress_blocks_nothing_and_is_abandoned() {
    let site = Site::with_essay("Before.");
    let server = Server::start(&site, &["--work", "1000000"]);
    server.shows("/essay/", "Before.");
    let mut events = server.events();
    let first = events.next().unwrap()["version"].clone();

    let endless =
        "`= count(a + b == c for a in 1..9000 for b in 1..9000 for c in 1..9000 if a > b + c + 9000)`";
    site.write("content/essay.md", format!("# Essay\n\n{endless}"));
    assert!(events.any(|event| event["progress"].is_string()));
    assert!(server.get("/essay/").body.contains("Before."));

    site.write("content/essay.md", "# Essay\n\nAfter.");
    assert!(events.any(|event| event["version"] != first));
    server.shows("/essay/", "After.");
}
