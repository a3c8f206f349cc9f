//! Nim checks: each heap's Grundy value by mex, and the table of who wins beside each Nim heap.

use super::{Audit, Derivation, confirm};
use crate::audit::interpreter::Value;
use crate::audit::notation::shown_reading;
use crate::audit::plain::Result;
use crate::audit::reading::{Mark, require, require_count, require_numbers, require_rows};
use crate::figure::nim_check::{Facts, Heap, NimCheck};

impl Audit for NimCheck {
    fn derive(facts: &Facts, audit: &mut Derivation<'_>) -> Result<()> {
        let rules = audit.key("game")?.rules()?;
        let heaps = audit.optional("heaps")?.unwrap_or_else(|| (0..=12_u64).collect());
        audit.compare_count("the number of heaps", facts.heaps.len(), heaps.list()?.len())?;
        let mut values = Vec::new();
        for (heap, position) in facts.heaps.iter().zip(heaps.list()?) {
            let (value, name) = (audit.grundy(&rules, position)?, shown_reading(&heap.position));
            audit.compare_shown("a heap", &heap.position, position)?;
            audit.compare_count(&format!("the Grundy value of {name}"), heap.value, value)?;
            let losses = (0..facts.nim_heaps as u64).map(|nim| nim == value);
            confirm(losses.eq(heap.mover_loses.iter().copied()), || format!("these winners beside {name}"))?;
            values.push(value);
            audit.progress = Some(format!("the first {} of the {} heaps", values.len(), facts.heaps.len()));
        }
        audit.published("values", Value::from_iter(values))
    }

    fn read_back(facts: &Facts, picture: &Mark, footer: &str) -> Result<()> {
        let mut rest = &facts.heaps[..];
        for table in picture.all("table") {
            let width = table.all("tr").first().map_or(0, |row| row.children.len().saturating_sub(1));
            require(width <= rest.len(), || "there are too many heaps".into())?;
            read_band(table, &rest[..width], facts.nim_heaps)?;
            rest = &rest[width..];
        }
        require_count("heaps", facts.heaps.len() - rest.len(), facts.heaps.len())?;
        require_numbers("the footer", footer, [facts.heaps.len() * facts.nim_heaps])
    }
}

fn read_band(table: &Mark, heaps: &[Heap], nim_heaps: usize) -> Result<()> {
    let mut rows = vec![heaps.iter().map(|heap| shown_reading(&heap.position)).collect()];
    for nim in 0..nim_heaps {
        let outcomes = heaps.iter().map(|heap| if heap.mover_loses[nim] { "P" } else { "N" }.to_owned());
        rows.push([format!("+∗{nim}")].into_iter().chain(outcomes).collect());
    }
    rows.push(heaps.iter().map(|heap| heap.value.to_string()).collect());
    require_rows(table, &rows)?;
    let is_right = table.all("td").iter().all(|cell| cell.shade().is_some() == (cell.reading() == "P"));
    require(is_right, || "the shaded cells are not the mover's losses".into())
}
