//! Ladders: series of essays in which each rung builds on the last.

use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::{Value, context};
use rustc_hash::FxHashMap;

use super::address;
use super::config::{Config, PlannedEssay};
use super::entry::{Card, Entry};
use super::fill::Wording;
use super::memo::Same;
use crate::diagnostic::{Diagnostic, Fault, Source, Span, did_you_mean};
use crate::essay::Located;
use crate::paths;

#[derive(Clone, PartialEq)]
pub struct Ladder {
    pub name: String,
    pub address: String,
    pub description: Option<Wording>,
    rungs: Vec<(Option<u32>, Rung)>,
}

#[derive(Clone, PartialEq)]
enum Rung {
    Written(Same<Card>),
    Planned(Wording),
}

/// An essay's place on its ladder.
#[derive(Clone, PartialEq)]
pub struct Place {
    name: String,
    address: String,
    previous: Option<Same<Card>>,
    next: Option<Same<Card>>,
    /// The last rung's number, written or not.
    top: Option<u32>,
}

/// Those that `site.toml` describes, in its order, and then the rest by name.
#[derive(Default)]
pub struct Ladders<'a> {
    pub ladders: Vec<Ladder>,
    /// Where each is first named.
    pub origins: Vec<(&'a Located<String>, &'a Arc<Source>)>,
    /// For each entry.
    pub places: Vec<Option<Place>>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A rung while the ladder is being put together.
struct Member<'a> {
    number: Option<&'a Located<u32>>,
    source: &'a Arc<Source>,
    entry: Option<usize>,
    rung: Rung,
}

impl<'a> Ladders<'a> {
    pub fn arrange(entries: &'a [Same<Entry>], config: &'a Config) -> Self {
        let mut arranged = Self { places: vec![None; entries.len()], ..Self::default() };
        let mut named = arranged.gather(entries);
        let written: FxHashMap<&str, &Entry> =
            entries.iter().map(|entry| (entry.manuscript.name.as_str(), &**entry)).collect();
        for described in &config.ladders {
            let mut members =
                named.remove(described.name.value.as_str()).map_or(Vec::new(), |(_, members)| members);
            let entry_of = |essay: &PlannedEssay| written.get(essay.file.as_deref()?);
            let is_unwritten = |essay: &&PlannedEssay| entry_of(essay).is_none();
            let arrived = described.planned.iter().filter_map(entry_of);
            arranged
                .diagnostics
                .extend(arrived.filter_map(|entry| off_its_ladder(entry, &described.name.value)));
            members.extend(described.planned.iter().filter(is_unwritten).map(|essay| Member {
                number: essay.rung.as_ref(),
                source: &config.source,
                entry: None,
                rung: Rung::Planned(essay.title.clone()),
            }));
            arranged.add((&described.name, &config.source), described.description.clone(), members);
        }
        for (name, members) in named.into_values() {
            let source = members[0].source;
            if let Some(hint) =
                did_you_mean(&name.value, config.ladders.iter().map(|ladder| &*ladder.name.value))
            {
                let message =
                    format!("site.toml describes no ladder \"{}\", but one very like it", name.value);
                let fault =
                    Fault::warning(name.span, message).hint(hint).hint("if not, describe this one too");
                arranged.diagnostics.push(fault.in_source(source));
            }
            arranged.add((name, source), None, members);
        }
        arranged
    }

    /// The essays by the ladder that they name, with the first naming of it.
    fn gather(
        &mut self,
        entries: &'a [Same<Entry>],
    ) -> BTreeMap<&'a str, (&'a Located<String>, Vec<Member<'a>>)> {
        let mut named = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let (front, source) = (&entry.essay().front, &entry.essay().source);
            if let Some(name) = &front.ladder {
                let rung = Rung::Written(entry.card.clone());
                let member = Member { number: front.rung.as_ref(), source, entry: Some(index), rung };
                named.entry(name.value.trim()).or_insert((name, Vec::new())).1.push(member);
            } else if let Some(rung) = &front.rung {
                let fault = Fault::warning(rung.span, "this essay has a `rung` but no `ladder`");
                self.diagnostics.push(fault.hint("name its ladder, or remove the rung").in_source(source));
            }
        }
        named
    }

    fn add(
        &mut self,
        origin: (&'a Located<String>, &'a Arc<Source>),
        description: Option<Wording>,
        mut members: Vec<Member>,
    ) {
        let name = origin.0.value.trim().to_owned();
        let address = format!("ladders/{}.html", file_name(&name));
        // Essays without a number follow, oldest first.
        members.sort_by_key(|member| match (member.number, &member.rung) {
            (Some(number), _) => (0, number.value, None),
            (None, Rung::Written(card)) => (1, 0, card.date),
            (None, Rung::Planned(_)) => (2, 0, None),
        });
        self.diagnostics.extend(members.windows(2).filter_map(|pair| shared_rung(&name, &pair[0], &pair[1])));
        let top = members.iter().filter_map(|member| Some(member.number?.value)).max();
        let written: Vec<_> =
            members.iter().filter_map(|member| Some((member.entry?, member.rung.card()?))).collect();
        for (position, &(entry, _)) in written.iter().enumerate() {
            let card = |position: usize| written.get(position).map(|&(_, card)| card.clone());
            let (previous, next) = (position.checked_sub(1).and_then(card), card(position + 1));
            self.places[entry] =
                Some(Place { name: name.clone(), address: address.clone(), previous, next, top });
        }
        let rungs = members.into_iter().map(|member| (member.number.map(|number| number.value), member.rung));
        self.ladders.push(Ladder { name, address, description, rungs: rungs.collect() });
        self.origins.push(origin);
    }
}

fn shared_rung(ladder: &str, first: &Member, second: &Member) -> Option<Diagnostic> {
    let number =
        second.number.filter(|number| first.number.is_some_and(|first| first.value == number.value))?;
    let describe = |member: &Member| match &member.rung {
        Rung::Written(_) => format!("`{}`", member.source.path),
        Rung::Planned(title) => format!("the planned essay \"{}\"", title.text),
    };
    let (both, span): (_, Span) = (format!("{} and {}", describe(first), describe(second)), number.span);
    let fault = Fault::error(span, format!("{both} are both on rung {} of \"{ladder}\"", number.value));
    let hint = match second.rung {
        Rung::Written(_) => "give one of them another `rung`",
        Rung::Planned(_) => {
            "if it is now written, remove it from `planned`; otherwise give it another `rung`"
        }
    };
    Some(fault.hint(hint).in_source(second.source))
}

fn off_its_ladder(entry: &Entry, ladder: &str) -> Option<Diagnostic> {
    entry.card.ladder.is_none().then(|| {
        Fault::warning(
            Span::default(),
            format!("this essay is planned for \"{ladder}\", but names no ladder"),
        )
        .hint("give it `ladder` and `rung` in its front matter, or remove it from `planned` in site.toml")
        .in_source(&entry.essay().source)
    })
}

/// A name that is all signs, such as `↑`, goes by their code points.
fn file_name(name: &str) -> String {
    let signs = || name.chars().map(|sign| format!("-{:x}", u32::from(sign))).take(20).collect::<String>();
    Some(paths::name_from_title(name))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| format!("ladder{}", signs()))
}

impl Rung {
    fn card(&self) -> Option<&Same<Card>> {
        match self {
            Self::Written(card) => Some(card),
            Self::Planned(_) => None,
        }
    }
}

impl Ladder {
    pub fn variable(&self) -> Value {
        let rungs = self.rungs.iter().map(|(number, rung)| {
            let title = match rung {
                Rung::Written(card) => &card.title,
                Rung::Planned(title) => title,
            };
            let essay = rung.card().map(|card| card.variable());
            context! { number => *number, title => &title.text, title_html => title.markup(), essay }
        });
        context! {
            name => &self.name,
            path => address::encode(&self.address),
            description => self.description.as_ref().map(|description| description.text.as_str()),
            description_html => self.description.as_ref().map(Wording::markup),
            rungs => rungs.collect::<Value>(),
        }
    }
}

impl Place {
    pub fn variable(&self) -> Value {
        context! {
            name => &self.name,
            path => address::encode(&self.address),
            top => self.top,
            previous => self.previous.as_ref().map(|card| card.variable()),
            next => self.next.as_ref().map(|card| card.variable()),
        }
    }
}
