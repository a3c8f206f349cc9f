//! Long sums of small games, simplified by comparing incentives instead of the sums themselves.
//!
//! A move in a sum changes it by just what it changes its part. So whether one option dominates another,
//! or is reversed, is a question about a few small games, however large the sum has grown.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::game::ShapeId;
use super::store::table_bytes;
use super::{Game, Options, Player, Result, Store};

/// A part with more positions than this has incentives that are too dear to add.
const SMALL_PART: u16 = 7;
/// Sums of fewer parts than this are quicker compared directly.
const LONG_SUM: u8 = 6;
/// Bypassing adds incentives together. The method gives up on two whose positions make more pairs than this.
const MOST_PAIRS: u32 = 1 << 16;

#[derive(Clone, Copy)]
struct Move {
    option: Game,
    /// The option less the game: Left's incentive, or the negative of Right's.
    change: Game,
}

type Moves = SmallVec<[Move; 2]>;

#[derive(Default)]
pub(super) struct Incentives {
    /// For a shape that first arose as a sum of small parts, its two summands.
    origins: FxHashMap<ShapeId, (ShapeId, ShapeId)>,
    moves: FxHashMap<ShapeId, Arc<[Moves; 2]>>,
    /// Set while incentives are themselves being added, which must not call for more of them.
    is_busy: bool,
}

/// How many small parts make up a shape with this many positions, if nothing else is known of it.
pub(super) fn parts_at_sight(positions: u16) -> u8 {
    u8::from(positions <= SMALL_PART)
}

impl Store {
    /// The sum of two shapes that are not numbers, by incentives if it is long and they stay simple.
    pub(super) fn add_afresh(&mut self, first: ShapeId, second: ShapeId) -> Result<Game> {
        let parts = [first, second].map(|shape| self.shapes[shape.index()].parts);
        if parts.contains(&0) || self.memo.incentives.is_busy {
            return self.add_by_options(first, second);
        }
        let parts = parts[0].saturating_add(parts[1]);
        let sum = if parts < LONG_SUM {
            self.add_by_options(first, second)?
        } else if let Some(sum) = self.add_by_incentives(first, second)? {
            sum
        } else {
            return self.add_by_options(first, second);
        };
        if self.shapes[sum.shape.index()].parts == 0 {
            self.meter.allocate(table_bytes::<[ShapeId; 3]>())?;
            self.shapes[sum.shape.index()].parts = parts;
            self.memo.incentives.origins.insert(sum.shape, (first, second));
        }
        Ok(sum)
    }

    fn add_by_incentives(&mut self, first: ShapeId, second: ShapeId) -> Result<Option<Game>> {
        let (Some(first_moves), Some(second_moves)) = (self.moves(first)?, self.moves(second)?) else {
            return Ok(None);
        };
        let mut sides = [Moves::new(), Moves::new()];
        for player in Player::BOTH {
            let mut candidates: SmallVec<[(Move, ShapeId); 8]> = SmallVec::new();
            for (moves, other) in [(&first_moves, second), (&second_moves, first)] {
                candidates.extend(moves[player as usize].iter().map(|&step| (step, other)));
            }
            self.remove_dominated(&mut candidates, player, |candidate| candidate.0.change)?;
            for (Move { option, change }, other) in candidates {
                sides[player as usize]
                    .push(Move { option: self.add(option, Game::unshifted(other))?, change });
            }
        }
        let stops = match self.stops_or_number(&mut options_of(&sides))? {
            Ok(stops) => stops,
            Err(number) => return Ok(Some(number)),
        };
        for player in Player::BOTH {
            if !self.bypass_by_incentives(&mut sides[player as usize], player)? {
                return Ok(None);
            }
        }
        let sum = self.intern(&mut options_of(&sides), stops)?;
        for step in sides.iter_mut().flatten() {
            step.option.offset = self.minus(step.option.offset, sum.offset)?;
        }
        self.remember_moves(sum.shape, sides)?;
        Ok(Some(sum))
    }

    /// Tells whether it could finish.
    fn bypass_by_incentives(&mut self, side: &mut Moves, player: Player) -> Result<bool> {
        let mut index = 0;
        while let Some(&step) = side.get(index) {
            let Some(replies) = self.moves(step.option.shape)? else { return Ok(false) };
            let Some(reply) = self.reversing_move(step, &replies[player.opponent() as usize], player)? else {
                index += 1;
                continue;
            };
            let Some(followers) = self.moves(reply.option.shape)? else { return Ok(false) };
            side.remove(index);
            let offset = self.plus(step.option.offset, reply.option.offset)?;
            let Some(so_far) = self.add_changes(step.change, reply.change)? else { return Ok(false) };
            for follower in &followers[player as usize] {
                let Some(change) = self.add_changes(so_far, follower.change)? else { return Ok(false) };
                side.push(Move { option: self.translate(follower.option, offset)?, change });
            }
            self.remove_dominated(side, player, |step| step.change)?;
            index = 0;
        }
        Ok(true)
    }

    /// A reply that takes back at least what `step` gave to `player`.
    fn reversing_move(&mut self, step: Move, replies: &[Move], player: Player) -> Result<Option<Move>> {
        self.meter.charge(2 * replies.len() as u64)?;
        let undoing = self.neg(step.change)?;
        for &reply in replies {
            if self.is_no_better(player, reply.change, undoing)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Both players' moves, if their incentives can be had cheaply.
    fn moves(&mut self, shape: ShapeId) -> Result<Option<Arc<[Moves; 2]>>> {
        self.meter.charge(4)?;
        if let Some(known) = self.memo.incentives.moves.get(&shape) {
            return Ok(Some(known.clone()));
        }
        // Adding the summands again finds the incentives. The origin is used up, so this cannot loop.
        if let Some((first, second)) = self.memo.incentives.origins.remove(&shape) {
            self.descend(|store| store.add_by_incentives(first, second))?;
            return self.moves(shape);
        }
        if self.shapes[shape.index()].positions > SMALL_PART {
            return Ok(None);
        }
        let negative = self.neg(Game::unshifted(shape))?;
        let mut sides = [Moves::new(), Moves::new()];
        for player in Player::BOTH {
            for index in self.side(shape, player)? {
                let option = self.arena[index];
                let Some(change) = self.add_changes(option, negative)? else { return Ok(None) };
                sides[player as usize].push(Move { option, change });
            }
        }
        self.remember_moves(shape, sides).map(Some)
    }

    fn remember_moves(&mut self, shape: ShapeId, sides: [Moves; 2]) -> Result<Arc<[Moves; 2]>> {
        self.meter.charge(12)?;
        let moves = Arc::new(sides);
        if self.memo.incentives.moves.insert(shape, moves.clone()).is_none() {
            self.meter.allocate(160 + table_bytes::<Move>() * (moves[0].len() + moves[1].len()) as u64)?;
        }
        Ok(moves)
    }

    fn add_changes(&mut self, first: Game, second: Game) -> Result<Option<Game>> {
        let positions = |game: Game| u32::from(self.shapes[game.shape.index()].positions);
        if positions(first) * positions(second) > MOST_PAIRS {
            return Ok(None);
        }
        self.memo.incentives.is_busy = true;
        let sum = self.add(first, second);
        self.memo.incentives.is_busy = false;
        sum.map(Some)
    }
}

fn options_of(sides: &[Moves; 2]) -> [Options; 2] {
    sides.each_ref().map(|side| side.iter().map(|step| step.option).collect())
}
