//! The pages of a site: its settings, addresses, links, listings and theme.

mod addresses;
mod feed;
mod ladders;
mod ledger;
mod links;
mod search;
mod settings;
mod templates;

use crate::support::Site;

const THERMOGRAPH: &str = "```thermograph #lead\ngame: {2|0}\nclaim: temperature == 1\n```\n";

impl Site {
    /// Writes `content/NAME` with a title on line 2 and the rest of its front matter from line 3.
    fn essay(&self, name: &str, title: &str, front: &str, body: &str) -> &Self {
        self.write(&format!("content/{name}"), format!("+++\ntitle = '{title}'\n{front}\n+++\n{body}\n"))
    }

    /// Writes `site.toml` with a title on line 1 and these settings from line 2.
    fn settings(&self, settings: &str) -> &Self {
        self.write("site.toml", format!("title = \"Test\"\n{settings}\n"))
    }

    #[track_caller]
    fn built(&self) -> &Self {
        self.run(&["build"]).passes();
        self
    }

    #[track_caller]
    fn shows(&self, file: &str, html: &str) -> &Self {
        let page = self.read(&format!("public/{file}"));
        assert!(page.contains(html), "no {html:?} in {file}:\n{page}");
        self
    }

    #[track_caller]
    fn hides(&self, file: &str, html: &str) -> &Self {
        let page = self.read(&format!("public/{file}"));
        assert!(!page.contains(html), "{html:?} is in {file}:\n{page}");
        self
    }

    fn publishes(&self, file: &str) -> bool {
        self.path("public").join(file).exists()
    }
}
