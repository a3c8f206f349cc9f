//! From any lists of options to the canonical form: the simplicity theorem, then the removal of
//! dominated options and the bypassing of reversible ones.

use std::convert::identity;

use rustc_hash::FxHashMap;
use smallvec::{Array, SmallVec};

use super::offset::Offset;
use super::order::Stops;
use super::simplicity::{End, simplest_between};
use super::store::table_bytes;
use super::{Game, Options, Player, Result, Store};

/// The best stop that a player can move to, and whether the option is at least that good for them.
#[derive(Clone, Copy)]
struct Reach {
    stop: Offset,
    is_secured: bool,
}

/// A game that is not a number and has no name yet. Its value stays the same while it is simplified.
struct Draft {
    sides: [Options; 2],
    stops: Stops,
    verdicts: FxHashMap<(Game, Player), bool>,
}

const VERDICT_BYTES: u64 = table_bytes::<(Game, Player, bool)>();

impl Store {
    /// The value of {`left` | `right`}.
    #[expect(clippy::wrong_self_convention, reason = "it makes a game, not a store")]
    pub fn from_options(&mut self, left: &[Game], right: &[Game]) -> Result<Game> {
        self.canonical([Options::from_slice(left), Options::from_slice(right)])
    }

    /// The value of the game with these Left and Right options.
    pub(super) fn canonical(&mut self, mut sides: [Options; 2]) -> Result<Game> {
        let stops = match self.stops_or_number(&mut sides)? {
            Ok(stops) => stops,
            Err(number) => return Ok(number),
        };
        for player in Player::BOTH {
            self.remove_dominated(&mut sides[player as usize], player, identity)?;
        }
        let mut draft = Draft { sides, stops, verdicts: FxHashMap::default() };
        for player in Player::BOTH {
            while let Some(mut side) = self.bypass_reversible(&mut draft, player)? {
                self.remove_dominated(&mut side, player, identity)?;
                draft.sides[player as usize] = side;
            }
        }
        self.meter.release(VERDICT_BYTES * draft.verdicts.len() as u64);
        self.intern(&mut draft.sides, stops)
    }

    /// The stops of the game with these options, or else the number that it equals.
    pub(super) fn stops_or_number(&mut self, sides: &mut [Options; 2]) -> Result<Result<Stops, Game>> {
        self.meter.charge(4 + (sides[0].len() + sides[1].len()) as u64)?;
        let reaches = [self.reach(&mut sides[0], Player::Left)?, self.reach(&mut sides[1], Player::Right)?];
        let Some(stops) = self.stops_unless_number(reaches) else {
            let end = |reach: Reach| End { value: self.unpack(reach.stop), is_excluded: reach.is_secured };
            let number = simplest_between(&reaches.map(|reach| reach.map(end)), &mut self.meter)?;
            return self.number(&number).map(Err);
        };
        Ok(Ok(stops))
    }

    /// Also brings the option that reaches furthest to the front, as the likeliest to dominate.
    fn reach(&mut self, options: &mut [Game], player: Player) -> Result<Option<Reach>> {
        let mut best: Option<Reach> = None;
        for index in 0..options.len() {
            let stops = self.stops(options[index])?;
            let reply = player.opponent() as usize;
            let reach = Reach { stop: stops.values[reply], is_secured: stops.is_within[reply] };
            let is_further = |best: Reach| {
                let order = player.preference(self.order_of(reach.stop, best.stop));
                order.then(reach.is_secured.cmp(&best.is_secured)).is_gt()
            };
            if best.is_none_or(is_further) {
                best = Some(reach);
                options.swap(0, index);
            }
        }
        Ok(best)
    }

    /// A game is a number exactly when some number x has every Gᴸ ⧏ x ⧏ every Gᴿ.
    fn stops_unless_number(&self, reaches: [Option<Reach>; 2]) -> Option<Stops> {
        let (left, right) = (reaches[0]?, reaches[1]?);
        let order = self.order_of(left.stop, right.stop);
        (order.is_gt() || (order.is_eq() && (left.is_secured || right.is_secured))).then_some(Stops {
            values: [left.stop, right.stop],
            is_within: [!left.is_secured, !right.is_secured],
        })
    }

    /// Keeps one of each option whose `worth` no other's exceeds.
    pub(super) fn remove_dominated<List: Array<Item: Copy>>(
        &mut self,
        options: &mut SmallVec<List>,
        player: Player,
        worth: impl Fn(List::Item) -> Game,
    ) -> Result<()> {
        let mut kept = options.len().min(1);
        'candidates: for index in 1..options.len() {
            let candidate = options[index];
            self.meter.charge(2 * kept as u64)?;
            for rival in 0..kept {
                if self.is_no_better(player, worth(candidate), worth(options[rival]))? {
                    continue 'candidates;
                }
            }
            let mut survivors = 0;
            for rival in 0..kept {
                if !self.is_no_better(player, worth(options[rival]), worth(candidate))? {
                    options[survivors] = options[rival];
                    survivors += 1;
                }
            }
            options[survivors] = candidate;
            kept = survivors + 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// The player's options with the reversible ones bypassed, or `None` if there are none.
    ///
    /// Numbers count as having no options. In a game that is not a number, an option that is a number
    /// and reverses, or that comes from reversing through a number, is dominated anyway.
    fn bypass_reversible(&mut self, draft: &mut Draft, player: Player) -> Result<Option<Options>> {
        let mut bypassed: Option<Options> = None;
        for index in 0..draft.sides[player as usize].len() {
            let option = draft.sides[player as usize][index];
            if let Some(reply) = self.reversing_reply(option, draft, player)? {
                let side = bypassed.get_or_insert_with(|| draft.sides[player as usize][..index].into());
                for follower in self.side(reply.shape, player)? {
                    side.push(self.translate(self.arena[follower], reply.offset)?);
                }
            } else if let Some(side) = &mut bypassed {
                side.push(option);
            }
        }
        Ok(bypassed)
    }

    /// An option of the opponent's in `game` that `player` likes no more than the draft.
    fn reversing_reply(&mut self, game: Game, draft: &mut Draft, player: Player) -> Result<Option<Game>> {
        for index in self.side(game.shape, player.opponent())? {
            let reply = self.translate(self.arena[index], game.offset)?;
            if self.is_no_better_than_draft(player, reply, draft)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// For Left: H ≤ G unless some Gᴿ ≤ H, or G ≤ some Hᴸ.
    fn is_no_better_than_draft(&mut self, player: Player, game: Game, draft: &mut Draft) -> Result<bool> {
        self.meter.charge(2)?;
        let stops = self.stops(game)?;
        let (lower, upper) = if player == Player::Left { (stops, draft.stops) } else { (draft.stops, stops) };
        if let Some(verdict) = self.le_by_stops(lower, upper) {
            return Ok(verdict);
        }
        if let Some(&verdict) = draft.verdicts.get(&(game, player)) {
            return Ok(verdict);
        }
        let replies = &draft.sides[player.opponent() as usize];
        self.meter.charge(replies.len() as u64)?;
        for &reply in replies {
            if self.is_no_better(player, reply, game)? {
                return Ok(false);
            }
        }
        let verdict = self.descend(|store| store.reversing_reply(game, draft, player.opponent()))?.is_none();
        self.meter.charge(4)?;
        self.meter.allocate(VERDICT_BYTES)?;
        draft.verdicts.insert((game, player), verdict);
        Ok(verdict)
    }
}
