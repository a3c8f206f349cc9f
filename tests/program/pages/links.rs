//! Every link, anchor and image within the site is checked.

use super::THERMOGRAPH;
use crate::support::Site;

fn site_with(body: &str) -> Site {
    let site = Site::with_essay(body);
    site.essay("walls/periods.md", "Periods", "", "## A long period\n\nWords.");
    site.essay("draft.md", "Draft", "draft = true", "");
    site.write("content/board.png", "1").write("static/paper.pdf", "2");
    site
}

#[test]
fn a_dead_link_fails_at_its_line_with_advice() {
    for (link, words) in [
        ("[a](walls/perods.md)", "did you mean `walls/periods.md`?"),
        ("[a](periods.md)", "did you mean `walls/periods.md`?"),
        ("[a](walls/Periods.md)", "did you mean `walls/periods.md`?"),
        ("[a](walls/periods.md#a-long-perod)", "did you mean `#a-long-period`?"),
        ("[a](/walls/periods/#nothing)", "no anchor"),
        ("[a](#nothing)", "no anchor"),
        ("[a](/ledger.html#nothing)", "no anchor"),
        ("![a](board.jpg)", "did you mean `board.png`?"),
        (
            "<img src=\"board.png\" srcset=\"board.png 1x, bord.png 2x\" alt=\"a\">",
            "did you mean `board.png`?",
        ),
        ("<img src=\"bord.png\" alt=\"a\">", "did you mean `board.png`?"),
        ("<a href=\"/nowhere/\">a</a>", "dead link"),
        ("[a](draft.md)", "is a draft"),
        ("[a](../../secret.txt)", "outside the site"),
        ("[a](file:///home/me/paper.pdf)", "outside the site"),
        ("[a](../site.toml)", "dead link"),
        ("[a](www.example.org)", "https://www.example.org"),
        ("[a]()", "no address"),
        ("![](walls/periods.md#a-long-period)", "not a figure"),
    ] {
        site_with(&format!("Words.\n\n{link}")).check().fails_at(5).says(words);
    }
}

#[test]
fn a_link_may_name_a_source_or_an_address() {
    for (typed, href) in [
        ("walls/periods.md#a-long-period", "../walls/periods/#a-long-period"),
        ("./walls/../walls/periods.md", "../walls/periods/"),
        ("/walls/periods", "../walls/periods/"),
        ("../walls/periods/", "../walls/periods/"),
        ("walls/periods.md#periods", "../walls/periods/"),
        ("walls/periods.md#:~:text=Words", "../walls/periods/#:~:text=Words"),
        ("walls/periods.md#a-long-period:~:text=W", "../walls/periods/#a-long-period:~:text=W"),
        ("board.png", "../board.png"),
        ("/paper.pdf#page=2", "../paper.pdf#page=2"),
        ("../static/paper.pdf", "../paper.pdf"),
        ("/search.html?q=wall", "../search.html?q=wall"),
        ("mailto:a@example.org", "mailto:a@example.org"),
    ] {
        let page = site_with(&format!("[words]({typed})")).page();
        assert!(page.contains(&format!("href=\"{href}\">words</a>")), "{typed}: {page}");
    }
}

#[test]
fn a_full_address_within_the_site_is_checked() {
    let check = |base: &str, path: &str| {
        site_with(&format!("[a](https://example.org/{path})"))
            .settings(&format!("base_url = 'https://example.org/{base}'"))
            .check()
    };
    for path in ["games/", "games/walls/periods/#a-long-period", "games/paper.pdf", "chess/"] {
        check("games", path).passes();
    }
    for path in ["games/walls/perods/", "games/walls/periods/#nothing", "games/draft/"] {
        check("games", path).fails_at(3).says("dead link");
    }
    check("", "chess/").passes();
    check("", "draft/").fails_at(3);
}

#[test]
fn a_draft_withholds_no_file_that_a_style_names() {
    let site = site_with("Words.");
    site.essay("draft.md", "Draft", "draft = true", "![a](board.png) ![b](secret.png)");
    site.write("content/secret.png", "3")
        .write("static/custom.css", "p { background: url(board.png) }")
        .built();
    assert!(site.path("public/board.png").exists() && !site.path("public/secret.png").exists());
}

#[test]
fn each_picture_of_a_set_is_found_from_the_page() {
    let set = |folder| format!("srcset=\"{folder}board.png, {folder}board.png 2x,data:image/png,A,B 3x\"");
    let page = site_with(&format!("<img src=board.png {} alt=\"a\">", set(""))).page();
    assert!(page.contains(&format!("<img src=\"../board.png\" {}", set("../"))), "{page}");
}

#[test]
fn a_link_with_no_words_takes_them_from_its_target() {
    let site = site_with(&format!(
        "[](walls/periods.md) [](walls/periods.md#a-long-period) [](#lead)\n\n{THERMOGRAPH}"
    ));
    site.built()
        .shows("essay/index.html", "periods/\">Periods</a>")
        .shows("essay/index.html", "\">A long period</a>");
    site.shows("essay/index.html", "<a href=\"#lead\">Figure 1</a>");
}

#[test]
fn an_essay_lists_each_essay_that_links_to_it_once() {
    let site = site_with("[a](walls/periods.md) and [b](walls/periods.md#a-long-period), [c](essay.md)");
    let page = site.built().read("public/walls/periods/index.html");
    assert_eq!(page.matches("href=\"../../essay/\">Essay</a>").count(), 1);
    site.hides("essay/index.html", "link here");
}

#[test]
fn a_link_to_a_shown_draft_is_a_warning() {
    site_with("[a](draft.md)").run(&["build", "--drafts"]).passes().says("will be dead when published");
}

#[test]
fn a_figure_shown_again_keeps_its_caption_and_its_links() {
    let site = Site::with_essay("![](deep/owner.md#lead)\n\n![](deep/owner.md#lead)");
    let figure =
        "```thermograph #lead\ngame: {2|0}\ncaption: At `= temperature`, as [below](#why).\n```\n\n## Why";
    site.essay("deep/owner.md", "Owner", "", figure).built();
    site.shows("essay/index.html", "href=\"../deep/owner/#lead\">Figure 1 of “Owner”</a>");
    site.shows("essay/index.html", "href=\"../deep/owner/#why\">below</a>")
        .shows("essay/index.html", "role=\"img\"");
    site.hides("essay/index.html", "id=\"lead\"");
}

#[test]
fn a_page_is_suggested_before_a_script_of_the_same_name() {
    Site::with_essay("[Look](/search/)").check().fails_at(3).says("`search.html`");
}
