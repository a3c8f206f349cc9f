//! Games taken out of their store, to be kept or handed to another.

use rustc_hash::FxHashMap;

use super::game::ShapeId;
use super::infinitesimal::Infinitesimal;
use super::offset::Offset;
use super::order::Stops;
use super::{Game, Options, Player, Rational, Result, Store};

/// A list of games with all their positions, and nothing that depends on a store.
#[derive(Clone, Debug, Default)]
pub struct Frozen {
    /// Each after those that it mentions.
    shapes: Vec<FrozenShape>,
    options: Vec<FrozenGame>,
    wide_numbers: Vec<Rational>,
    games: Vec<FrozenGame>,
}

#[derive(Clone, Debug)]
enum FrozenShape {
    Inline(Infinitesimal),
    /// Its options are the next ones in the list.
    Listed {
        counts: [usize; 2],
        right_stop: FrozenNumber,
        is_within_stop: [bool; 2],
    },
}

#[derive(Clone, Copy, Debug)]
enum FrozenNumber {
    Inline(Offset),
    Wide(u32),
}

#[derive(Clone, Copy, Debug)]
struct FrozenGame {
    shape: u32,
    offset: FrozenNumber,
}

struct Freezer<'a> {
    store: &'a Store,
    frozen: Frozen,
    shape_indices: FxHashMap<ShapeId, u32>,
    number_indices: FxHashMap<Offset, u32>,
}

impl Freezer<'_> {
    fn number(&mut self, offset: Offset) -> FrozenNumber {
        if offset.is_inline() {
            return FrozenNumber::Inline(offset);
        }
        FrozenNumber::Wide(*self.number_indices.entry(offset).or_insert_with(|| {
            self.frozen.wide_numbers.push(self.store.unpack(offset));
            self.frozen.wide_numbers.len() as u32 - 1
        }))
    }

    /// Names a game whose shape is already frozen.
    fn game(&mut self, game: Game) -> FrozenGame {
        FrozenGame { shape: self.shape_indices[&game.shape], offset: self.number(game.offset) }
    }

    /// Freezes the pending shapes, and first whatever they mention.
    fn drain(&mut self, pending: &mut Vec<ShapeId>) {
        let store = self.store;
        while let Some(&id) = pending.last() {
            if self.shape_indices.contains_key(&id) {
                pending.pop();
            } else if let Some(part) = store.as_infinitesimal(id) {
                self.record(id, FrozenShape::Inline(part));
            } else {
                let shape = store.shapes[id.index()];
                let options = shape.sides.iter().flat_map(|run| &store.arena[run.range()]);
                let shapes = options.clone().map(|option| option.shape);
                pending.extend(shapes.filter(|shape| !self.shape_indices.contains_key(shape)));
                if pending.last() == Some(&id) {
                    for &option in options {
                        let option = self.game(option);
                        self.frozen.options.push(option);
                    }
                    let counts = shape.sides.map(|run| run.range().len());
                    let (right_stop, is_within_stop) = (self.number(shape.right_stop), shape.is_within_stop);
                    self.record(id, FrozenShape::Listed { counts, right_stop, is_within_stop });
                }
            }
        }
    }

    fn record(&mut self, id: ShapeId, shape: FrozenShape) {
        self.shape_indices.insert(id, self.frozen.shapes.len() as u32);
        self.frozen.shapes.push(shape);
    }
}

/// The names that a frozen list's shapes and numbers have been given in a store.
struct Thawed {
    shapes: Vec<ShapeId>,
    wide_numbers: Vec<Offset>,
}

impl Thawed {
    fn number(&self, number: FrozenNumber) -> Offset {
        match number {
            FrozenNumber::Inline(offset) => offset,
            FrozenNumber::Wide(index) => self.wide_numbers[index as usize],
        }
    }

    fn game(&self, game: &FrozenGame) -> Game {
        Game { shape: self.shapes[game.shape as usize], offset: self.number(game.offset) }
    }
}

impl Store {
    pub fn freeze(&self, games: &[Game]) -> Frozen {
        let mut freezer = Freezer {
            store: self,
            frozen: Frozen { games: Vec::with_capacity(games.len()), ..Frozen::default() },
            shape_indices: FxHashMap::default(),
            number_indices: FxHashMap::default(),
        };
        let mut pending = Vec::new();
        for &game in games {
            pending.push(game.shape);
            freezer.drain(&mut pending);
            let game = freezer.game(game);
            freezer.frozen.games.push(game);
        }
        freezer.frozen
    }

    /// The frozen games as games of this store, in the order in which they were given.
    pub fn import(&mut self, frozen: &Frozen) -> Result<Vec<Game>> {
        self.meter.charge(1 + frozen.games.len() as u64 / 2)?;
        let wide_numbers =
            frozen.wide_numbers.iter().map(|number| self.pack(number)).collect::<Result<_>>()?;
        let mut thawed = Thawed { shapes: Vec::with_capacity(frozen.shapes.len()), wide_numbers };
        let mut options = frozen.options.iter();
        for shape in &frozen.shapes {
            let game = match *shape {
                FrozenShape::Inline(part) => self.infinitesimal(part)?,
                FrozenShape::Listed { counts, right_stop, is_within_stop } => {
                    let mut sides: [Options; 2] = Player::BOTH.map(|player| {
                        options.by_ref().take(counts[player as usize]).map(|game| thawed.game(game)).collect()
                    });
                    let values = [Offset::ZERO, thawed.number(right_stop)];
                    self.intern(&mut sides, Stops { values, is_within: is_within_stop })?
                }
            };
            thawed.shapes.push(game.shape);
        }
        Ok(frozen.games.iter().map(|game| thawed.game(game)).collect())
    }
}
