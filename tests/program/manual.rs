//! Runs the examples in the README and the manual.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::support::{Run, Site};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let files = WalkDir::new(repository().join("docs")).sort_by_file_name().into_iter();
    let files = files.map(|entry| entry.unwrap().into_path()).chain([repository().join("README.md")]);
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Each fenced block of a page, with its language.
fn blocks(page: &Path) -> Vec<(String, String)> {
    let (mut blocks, mut is_open) = (Vec::<(String, String)>::new(), false);
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                blocks.push((language.to_string(), String::new()));
                is_open = true;
            }
            Event::Text(text) if is_open => blocks.last_mut().unwrap().1.push_str(&text),
            Event::End(TagEnd::CodeBlock) => is_open = false,
            _ => {}
        }
    }
    blocks
}

/// The blocks in one language. The tutorial's depend on one another, and are run apart.
fn examples(language: &str) -> Vec<String> {
    let all =
        pages().into_iter().filter(|page| !page.ends_with("tutorial.md")).flat_map(|page| blocks(&page));
    let examples: Vec<String> = all.filter(|block| block.0 == language).map(|block| block.1).collect();
    assert!(!examples.is_empty(), "no {language} examples");
    examples
}

#[test]
fn every_expression_is_true() {
    let site = Site::new();
    for example in examples("sente") {
        let run = site.run_with_input(&["eval", "-"], &example);
        assert!(
            !run.passes().stdout.is_empty() && run.stdout.lines().all(|line| line == "true"),
            "{example}"
        );
    }
}

#[test]
fn every_essay_passes_the_audit() {
    let site = Site::new();
    for (number, example) in examples("markdown").iter().enumerate() {
        let title = if example.starts_with("+++") { "" } else { "# Example\n\n" };
        site.write(&format!("content/{number}.md"), format!("{title}{example}"));
    }
    site.run(&["check", "--strict", "--audit"]).passes();
}

#[test]
fn every_site_toml_is_accepted() {
    for example in examples("toml") {
        Site::with_essay("Text.").write("site.toml", example).check().passes();
    }
}

#[test]
fn every_template_renders() {
    for example in examples("html") {
        assert!(!Site::with_essay("Text.").write("templates/essay.html", example).page().is_empty());
    }
}

#[test]
fn the_readme_shows_the_real_error() {
    let blocks = blocks(&repository().join("README.md"));
    let lie = blocks[0].1.replace("== 7/4", "== 2");
    Site::with_essay(&lie).check().exits(1).says(&blocks[1].1);
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
            let file = dest_url.split('#').next().unwrap();
            assert!(
                file.contains("://") || page.with_file_name(file).exists(),
                "{dest_url} in {}",
                page.display()
            );
        }
    }
}

#[test]
fn the_tutorial_works_word_for_word() {
    let site = Site::new();
    fs::remove_file(site.path("site.toml")).unwrap();
    let (mut folder, essay) = (site.root().to_owned(), "notes/content/two-corners.md");
    for (language, text) in blocks(&repository().join("docs/tutorial.md")) {
        match language.as_str() {
            "console" => text.split("$ ").skip(1).for_each(|step| follow(&site, &mut folder, step)),
            "markdown" => _ = site.write(essay, format!("{}\n\n{text}", site.read(essay).trim_end())),
            "diff" => {
                let without =
                    |sign| text.lines().filter(move |line| !line.starts_with(sign)).map(|line| &line[1..]);
                let [old, new] = ['+', '-'].map(|sign| without(sign).collect::<Vec<_>>().join("\n"));
                site.write(essay, site.read(essay).replace(&old, &new));
            }
            other => panic!("the tutorial has a block of {other}"),
        }
    }
    assert!(site.read("notes/public/two-corners/index.html").contains("<figure id=\"periods\""));
}

/// Runs the command on a step's first line, which must print the lines that follow.
fn follow(site: &Site, folder: &mut PathBuf, step: &str) {
    let (command, shown) = step.split_once('\n').unwrap();
    let (words, quoted) = command.split_once(['\'', '"']).unwrap_or((command, ""));
    let quoted = quoted.strip_suffix(['\'', '"']);
    match &words.split_whitespace().chain(quoted).collect::<Vec<_>>()[..] {
        ["cd", name] => folder.push(name),
        // It would never end, and has tests of its own.
        ["sente", "serve", ..] => {}
        ["sente", arguments @ ..] => {
            let run = Run::from(site.command(arguments).current_dir(&*folder).output().unwrap());
            run.exits(i32::from(shown.starts_with("error")));
            let printed = format!("{}{}", run.stdout, run.stderr);
            shown.lines().for_each(|line| assert!(printed.contains(line), "no {line:?} in:\n{printed}"));
        }
        other => panic!("the tutorial runs {other:?}"),
    }
}
