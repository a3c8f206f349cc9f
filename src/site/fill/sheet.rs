//! Everything that the body of one essay depends on, so that equal sheets give equal bodies.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::essay::Target;
use crate::site::entry::Entry;
use crate::site::links::{Destination, Links};
use crate::site::memo::Same;

#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub entry: Same<Entry>,
    pub destinations: Arc<[Destination]>,
    /// The essays whose figures this one shows again, by entry. They have no lenders of their own.
    pub lenders: BTreeMap<usize, Sheet>,
}

impl Sheet {
    pub fn new(index: usize, entries: &[Same<Entry>], links: &Links) -> Self {
        let alone = |index: usize| Self {
            entry: entries[index].clone(),
            destinations: Arc::clone(&links.destinations[index]),
            lenders: BTreeMap::new(),
        };
        let sheet = alone(index);
        Self { lenders: sheet.borrowed().map(|(lender, _)| (lender, alone(lender))).collect(), ..sheet }
    }

    /// The entry and anchor of each figure shown again.
    fn borrowed(&self) -> impl Iterator<Item = (usize, usize)> {
        self.destinations.iter().filter_map(|destination| match *destination {
            Destination::Figure { entry, anchor } => Some((entry, anchor)),
            _ => None,
        })
    }

    /// Each computed figure on the page, by the entry that owns it and its index there.
    pub fn figures(&self) -> impl Iterator<Item = (&Same<Entry>, usize)> {
        let own = (0..self.entry.verified.figures.len()).map(|index| (&self.entry, index));
        own.chain(self.borrowed_figures())
    }

    fn borrowed_figures(&self) -> impl Iterator<Item = (&Same<Entry>, usize)> {
        self.borrowed().filter_map(|(lender, anchor)| {
            let lender = &self.lenders[&lender].entry;
            let Target::Figure { index, .. } = lender.essay().anchors[anchor].target else { return None };
            Some((lender, index))
        })
    }

    /// Whether something on the page failed its check, here or in the essay that it comes from.
    pub fn has_failures(&self) -> bool {
        let has_failed = |(lender, index): (&Same<Entry>, usize)| {
            let mut claims = lender.essay().directives.claims.iter().zip(&lender.verified.claims);
            lender.verified.figures[index].is_none()
                || claims.any(|(claim, value)| claim.figure == Some(index) && value.is_none())
        };
        self.entry.verified.has_errors || self.borrowed_figures().any(has_failed)
    }
}
