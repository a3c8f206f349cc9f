//! The search that every ruleset shares: split a position, and find each part's value once.

use std::any::{Any, TypeId};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::engine::store::table_bytes;
use crate::engine::{Game, Options, Player, Result, Store};

/// Room for one level of the search, unoptimised, on the widest grid, and for the store's own recursion.
const STACK_RESERVE: usize = 512 << 10;
const STACK_SEGMENT: usize = 8 << 20;
/// A table with more entries than this outgrows the processor's cache, and each look-up costs more.
const CACHED_ENTRIES: usize = 1 << 17;
const UNCACHED_STEPS: u64 = 20;

/// What the search needs to know of a game.
pub(super) trait Searchable: Clone + Eq + Hash + Send + 'static {
    type Position: Clone + Eq + Hash + Send;

    fn moves(&self, position: &Self::Position, player: Player, moves: &mut Vec<Self::Position>);

    /// Adds parts whose values sum to the position's. The more alike equal parts are made, the faster.
    fn split(&self, position: &Self::Position, parts: &mut Vec<Part<Self::Position>>);

    /// The steps that it takes to make a position, split it and look up a part.
    fn steps(&self, position: &Self::Position) -> u64;

    /// What a position holds on the heap.
    fn held_bytes(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// A part's value, where a theorem gives it without trying the moves.
    fn shortcut(_search: &mut Search<'_, Self>, _part: &Self::Position) -> Result<Option<Game>> {
        Ok(None)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part<Position> {
    pub position: Position,
    /// It stands for the negative of the position.
    pub is_negated: bool,
}

type Table<Rules> = FxHashMap<<Rules as Searchable>::Position, Game>;

/// A store's transposition tables, one for each set of rules.
#[derive(Default)]
pub struct Tables(FxHashMap<TypeId, Box<dyn Any + Send>>);

impl Tables {
    fn of<Rules: Searchable>(&mut self, rules: &Rules) -> &mut Table<Rules> {
        let empty = || Box::new(FxHashMap::<Rules, Table<Rules>>::default()) as Box<dyn Any + Send>;
        let tables = self.0.entry(TypeId::of::<Rules>()).or_insert_with(empty);
        let tables: &mut FxHashMap<Rules, Table<Rules>> = tables.downcast_mut().expect("filed by type");
        tables.entry(rules.clone()).or_default()
    }
}

pub(super) struct Search<'a, Rules: Searchable> {
    pub store: &'a mut Store,
    rules: &'a Rules,
    table: Table<Rules>,
    /// The moves and the parts of every position on the line of play, end to end.
    moves: Vec<Rules::Position>,
    parts: Vec<Part<Rules::Position>>,
}

pub(super) fn solve<Rules: Searchable>(
    store: &mut Store,
    rules: &Rules,
    position: &Rules::Position,
) -> Result<Game> {
    let table = std::mem::take(store.memo.positions.of(rules));
    let mut search = Search { store, rules, table, moves: Vec::new(), parts: Vec::new() };
    let value = search.value(position);
    *search.store.memo.positions.of(rules) = search.table;
    value
}

impl<Rules: Searchable> Search<'_, Rules> {
    pub fn value(&mut self, position: &Rules::Position) -> Result<Game> {
        let start = self.parts.len();
        self.rules.split(position, &mut self.parts);
        let count = (self.parts.len() - start) as u64;
        let look_up = if self.table.len() > CACHED_ENTRIES { UNCACHED_STEPS } else { 0 };
        self.store.meter.charge(self.rules.steps(position) * (1 + count) / 2 + look_up * count)?;
        let mut sum = Game::ZERO;
        for index in start..self.parts.len() {
            let mut value = match self.table.get(&self.parts[index].position) {
                Some(&known) => known,
                None => self.learn(self.parts[index].position.clone())?,
            };
            if self.parts[index].is_negated {
                value = self.store.neg(value)?;
            }
            sum = if index == start { value } else { self.store.add(sum, value)? };
        }
        self.parts.truncate(start);
        Ok(sum)
    }

    /// Finds the value of a part that is not in the table, on a stack that grows and counts as memory.
    fn learn(&mut self, part: Rules::Position) -> Result<Game> {
        let held = self.rules.held_bytes(&part);
        let frame = 1024 + 16 * size_of::<Rules::Position>() as u64 + 4 * held;
        self.store.meter.allocate(frame)?;
        let value = stacker::maybe_grow(STACK_RESERVE, STACK_SEGMENT, || {
            Rules::shortcut(self, &part)?.map_or_else(|| self.value_by_moves(&part), Ok)
        })?;
        self.store.meter.release(frame);
        self.store.meter.charge(10)?;
        self.store.meter.allocate(table_bytes::<(Rules::Position, Game)>() + held)?;
        self.table.insert(part, value);
        Ok(value)
    }

    fn value_by_moves(&mut self, part: &Rules::Position) -> Result<Game> {
        let move_bytes = 2 * size_of::<Rules::Position>() as u64 + self.rules.held_bytes(part);
        let mut sides = [Options::new(), Options::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            let start = self.moves.len();
            self.rules.moves(part, player, &mut self.moves);
            let count = self.moves.len() - start;
            self.store.meter.charge(self.rules.steps(part))?;
            self.store.meter.allocate(move_bytes * count as u64)?;
            while let Some(option) = (self.moves.len() > start).then(|| self.moves.pop()).flatten() {
                side.push(self.value(&option)?);
            }
            self.store.meter.release(move_bytes * count as u64);
            side.sort_unstable_by_key(|option| option.key());
            side.dedup();
        }
        self.store.canonical(sides)
    }
}
