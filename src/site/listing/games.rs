//! The index of the games in the site's figures by value, however each was written.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::site::address;
use crate::site::entry::Entry;
use crate::site::memo::Same;
use crate::site::setup::Setup;
use crate::typeset::{Typesetter, escape};

pub fn has_games(entry: &Entry) -> bool {
    entry.verified.figures.iter().flatten().any(|figure| !figure.games.is_empty())
}

pub fn html(entries: &[Same<Entry>], setup: &Setup) -> String {
    // The shortest values come first; the fingerprint parts long values that are shortened alike.
    let mut by_value = BTreeMap::new();
    for entry in entries {
        for (index, figure) in entry.verified.figures.iter().enumerate() {
            let anchor = entry.essay().figure_anchor(index);
            for game in figure.iter().flat_map(|figure| &figure.games) {
                let showing = format!(
                    "<li><a href=\"{}#{}\">{} of “{}”</a>, as <code>{}</code></li>\n",
                    setup.href("", &entry.card.address),
                    address::encode(&anchor.id),
                    anchor.target.label().unwrap_or_default(),
                    entry.card.title.html,
                    escape(&game.written),
                );
                let key = (game.value.ascii.len(), &game.value.ascii, game.fingerprint);
                let (_, showings) = by_value.entry(key).or_insert((&game.value, Vec::new()));
                if showings.last() != Some(&showing) {
                    showings.push(showing);
                }
            }
        }
    }
    let mut html = String::new();
    for (value, showings) in by_value.into_values() {
        html.push_str("<dt>");
        if Typesetter::plain().html(&value.tex, false, &mut html).is_err() {
            html.push_str(&escape(&value.ascii));
        }
        let remark = if value.is_shortened { " <small>(shortened)</small>" } else { "" };
        let _ = writeln!(html, "{remark}</dt>\n<dd><ul>\n{}</ul></dd>", showings.concat());
    }
    if html.is_empty() { html } else { format!("<dl class=\"games\">\n{html}</dl>\n") }
}
