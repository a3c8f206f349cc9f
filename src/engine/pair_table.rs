//! What is remembered about pairs of shapes.

use rustc_hash::FxHashMap;

use super::game::ShapeId;
use super::store::table_bytes;
use super::{Meter, Result};

const SHAPES_PER_PAGE: usize = 32;

/// A map cut into pages by the newer shape of each pair. Work on recent shapes then stays in the cache,
/// and no rehashing is long enough to delay a cancellation.
pub(super) struct PairTable<Value> {
    pages: Vec<FxHashMap<(ShapeId, ShapeId), Value>>,
    entries: u64,
}

impl<Value> Default for PairTable<Value> {
    fn default() -> Self {
        Self { pages: Vec::new(), entries: 0 }
    }
}

impl<Value: Copy> PairTable<Value> {
    #[inline]
    pub fn get(&self, pair: (ShapeId, ShapeId), meter: &mut Meter) -> Result<Option<Value>> {
        // The larger the table, the likelier it is that a look-up waits for main memory.
        meter.charge(2 + (self.entries >> 18).min(5))?;
        Ok(self.pages.get(page_of(pair)).and_then(|page| page.get(&pair)).copied())
    }

    pub fn insert(&mut self, pair: (ShapeId, ShapeId), value: Value, meter: &mut Meter) -> Result<()> {
        meter.charge(6)?;
        if self.pages.len() <= page_of(pair) {
            self.pages.resize_with(page_of(pair) + 1, FxHashMap::default);
        }
        if self.pages[page_of(pair)].insert(pair, value).is_none() {
            self.entries += 1;
            meter.allocate(table_bytes::<(u64, Value)>() * 2 / 3)?;
        }
        Ok(())
    }
}

fn page_of((first, second): (ShapeId, ShapeId)) -> usize {
    first.max(second).index() / SHAPES_PER_PAGE
}
