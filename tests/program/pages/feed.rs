//! The feed is well-formed, and its essays can be read without the site's styles.

use super::THERMOGRAPH;
use crate::support::Site;

/// The text of each element of this name.
fn texts(xml: &str, name: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(name));
    elements.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[test]
fn formulas_figures_and_links_survive() {
    let site = Site::with_essay(&format!("Half is $\\frac12$; see [](#lead).\n\n{THERMOGRAPH}"));
    site.settings("base_url = 'https://example.org/sub/'").built();
    let content = texts(&site.read("public/feed.xml"), "content").remove(0);
    assert!(content.contains("<mfrac>") && !content.contains("<svg"), "{content}");
    assert!(content.contains("href=\"https://example.org/sub/essay/#lead\""), "{content}");
    let picture =
        content.split("<img src=\"https://example.org/sub/").nth(1).unwrap().split('"').next().unwrap();
    let svg = site.read(&format!("public/{picture}"));
    assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains("@font-face"));
}

#[test]
fn it_holds_the_twenty_newest_essays() {
    let site = Site::new();
    for day in 1..=22 {
        site.essay(&format!("{day}.md"), &format!("Day {day}"), &format!("date = 2024-03-{day:02}"), "");
    }
    let feed = site.built().read("public/feed.xml");
    let expected: Vec<_> = (3..=22).rev().map(|day| format!("Day {day}")).collect();
    assert_eq!(texts(&feed, "title")[1..], expected);
    assert_eq!(texts(&feed, "updated")[0], "2024-03-22T00:00:00Z");
}

#[test]
fn text_stays_text_in_every_file() {
    const TEXT: &str = "A <b> & \"c\" </script>";
    let site = Site::new();
    let settings = format!(
        "title = '{TEXT}'\nauthor = '{TEXT}'\ndescription = '{TEXT}'\n[ladders.'{TEXT}']\ndescription = '{TEXT}'"
    );
    let front = format!("summary = '{TEXT}'\nladder = '{TEXT}'\naliases = ['old']");
    site.write("site.toml", settings).essay("a&b.md", TEXT, &front, THERMOGRAPH).built();
    for file in [
        "index.html",
        "a&b/index.html",
        "old/index.html",
        "games.html",
        "ledger.html",
        "ladders/a-b-c-script.html",
    ] {
        site.hides(file, "<b>").shows(file, "A &lt;b&gt; &amp; &quot;c&quot; &lt;/script&gt;");
    }
    for file in ["ledger.json", "search-index/essay-0.json"] {
        site.hides(file, "<").shows(file, "A \\u003cb> &");
    }
    let titles = texts(&site.read("public/feed.xml"), "title");
    assert!(titles.len() == 2 && titles.iter().all(|title| title.starts_with("A <b> & ")), "{titles:?}");
    assert!(texts(&site.read("public/sitemap.xml"), "loc").contains(&"/a%26b/".to_owned()));
}
