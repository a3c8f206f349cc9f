//! However a file was saved, it gives the same page and the same line numbers.

use crate::support::Site;

const ESSAY: &str =
    "+++\ntitle = 'Gödel'\ndate = 2024-03-09\n+++\n\n```thermograph\ngame: {2|0}\nclaim: mean == 1\n```\n";

fn ways_to_save(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
    ]
}

#[test]
fn every_way_of_saving_gives_one_page() {
    let site = Site::new();
    let clean = site.write("content/essay.md", ESSAY).page();
    for bytes in ways_to_save(ESSAY) {
        assert_eq!(site.write("content/essay.md", bytes).page(), clean);
    }
    for bytes in ways_to_save(&ESSAY.replace("== 1", "== 2")) {
        site.write("content/essay.md", bytes).check().fails_at(8);
    }
}

#[test]
fn an_older_encoding_is_named() {
    Site::new().write("content/essay.md", b"# Title\n\nG\xf6del\n").check().fails_at(3).says("UTF-8");
}

#[test]
fn faults_in_front_matter_are_all_reported() {
    let text = "+++\ntitle = \"\\tfrac12\"\ndate = \"03/09/2024\"\ndarft = true\n+++\n";
    Site::new().write("content/essay.md", text).check().fails_at(2).fails_at(3).fails_at(4).says("`draft`");
}

#[test]
fn a_title_and_a_caption_stay_text() {
    let text =
        "---\ntitle: {5|3} </script> & <b>\n---\n```thermograph\ngame: {5|3}\ncaption: so <script>\n```\n";
    let page = Site::new().write("content/essay.md", text).page();
    assert!(page.contains("<title>{5|3} &lt;/script&gt; &amp; &lt;b&gt;"), "{page}");
    assert!(page.contains("so &lt;script&gt;"), "{page}");
}

#[test]
fn nesting_past_the_limit_is_refused() {
    Site::with_essay(&">".repeat(50_000)).check().fails_at(3).says("limit");
}
