//! Carries a value from the machine that computed it to others.
//!
//! Each definition, figure and claim has its own store, so that none is made cheaper by what ran before.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::Result;
use super::machine::Machine;
use super::value::Value;
use super::with_stack;
use super::written::Written;
use crate::engine::{self, Game};

pub struct Frozen {
    /// Its games still have the ids of the store that made them.
    value: Value,
    ids: Vec<Game>,
    games: engine::Frozen,
}

impl Machine {
    pub fn freeze(&self, value: Value) -> Arc<Frozen> {
        let (mut ids, mut seen_ids, mut seen_shared) =
            (Vec::new(), FxHashSet::default(), FxHashSet::default());
        let mut waiting = vec![std::slice::from_ref(&value)];
        while let Some(members) = waiting.pop() {
            for member in members.iter().filter(|member| member.holds_games()) {
                match member {
                    Value::Game(game) if seen_ids.insert(*game) => ids.push(*game),
                    _ if !shared_address(member).is_none_or(|address| seen_shared.insert(address)) => {}
                    Value::List(list) => waiting.push(list),
                    Value::Written(written) => {
                        waiting
                            .extend(written.form.parts().chain([&written.value]).map(std::slice::from_ref));
                    }
                    _ => {}
                }
            }
        }
        Arc::new(Frozen { games: self.store.freeze(&ids), ids, value })
    }

    pub fn thaw(&mut self, frozen: &Arc<Frozen>) -> Result<Value> {
        if frozen.ids.is_empty() {
            return Ok(frozen.value.clone());
        }
        let address = Arc::as_ptr(frozen).addr();
        if let Some((_, value)) = self.thawed.get(&address) {
            return Ok(value.clone());
        }
        let games = frozen.ids.iter().copied().zip(self.store.import(&frozen.games)?).collect();
        let mut copier = Copier { games, copies: FxHashMap::default(), values: 0 };
        let value = copier.copy(&frozen.value);
        self.store.meter.charge(copier.values)?;
        self.store.meter.allocate(copier.values * size_of::<Value>() as u64)?;
        self.thawed.insert(address, (Arc::clone(frozen), value.clone()));
        Ok(value)
    }
}

/// Identifies a part that occurs more than once, which must be visited once only.
fn shared_address(value: &Value) -> Option<usize> {
    match value {
        Value::List(list) if Arc::strong_count(list) > 1 => Some(Arc::as_ptr(list).addr()),
        Value::Written(written) if Arc::strong_count(written) > 1 => Some(Arc::as_ptr(written).addr()),
        _ => None,
    }
}

struct Copier {
    games: FxHashMap<Game, Game>,
    copies: FxHashMap<usize, Value>,
    values: u64,
}

impl Copier {
    fn copy(&mut self, value: &Value) -> Value {
        self.values += 1;
        let shared = shared_address(value);
        if let Some(copy) = shared.and_then(|address| self.copies.get(&address)) {
            return copy.clone();
        }
        let copy: Value = match value {
            Value::Game(game) => return Value::Game(self.games[game]),
            Value::List(list) if list.holds_games => {
                with_stack(|| list.iter().map(|it| self.copy(it)).collect())
            }
            Value::Written(written) => with_stack(|| {
                let form = written.form.map(|part| self.copy(part));
                Value::Written(Arc::new(Written { value: self.copy(&written.value), form }))
            }),
            _ => return value.clone(),
        };
        if let Some(address) = shared {
            self.copies.insert(address, copy.clone());
        }
        copy
    }
}
