//! What `position` and `game-tree` share: boards valued by trying every move, and their options.

use std::collections::BTreeSet;

use super::{Derivation, confirm};
use crate::audit::interpreter::Value;
use crate::audit::plain::{Edge, Game, Position, Result, Side, Stop};
use crate::engine::rulesets::{self, Colour};
use crate::engine::{Outcome, Player};
use crate::figure::play::{Scene, Worth};

/// A board crosses over as the text that an author would type for it.
pub fn position(theirs: &rulesets::Position) -> Result<Position> {
    Ok(match theirs {
        rulesets::Position::Board(board) => {
            let call = board.to_string();
            let grid = Position::read(board.rules.name, call.split('"').nth(1).unwrap_or_default());
            grid.ok_or_else(|| Stop::Unknown(format!("`{}`", board.rules.name)))?
        }
        rulesets::Position::Bush(bush) => {
            let standing = bush.planted().iter().enumerate().filter(|(index, _)| bush.stands(*index));
            let letter = |colour| match colour {
                Colour::Of(Player::Left) => b'l',
                Colour::Of(Player::Right) => b'r',
                Colour::Either => b'e',
            };
            Position::Bush(
                standing.map(|(_, edge)| Edge(edge.ends.map(usize::from), letter(edge.colour))).collect(),
            )
        }
        rulesets::Position::Heap(heap) => {
            Position::Heap([0, 1].map(|side| heap.takes[side].to_vec()), heap.counters)
        }
    })
}

/// The boards of a sum that has nothing else, in a fixed order.
fn boards(scene: &Scene) -> Result<Option<Vec<Position>>> {
    let mut boards: Vec<Position> = scene.positions().map(position).collect::<Result<_>>()?;
    boards.sort();
    Ok((!boards.is_empty() && boards.len() == scene.summands.len()).then_some(boards))
}

impl Derivation<'_> {
    /// The value of what a scene shows, which must be the value that it gives.
    pub(super) fn scene(&mut self, scene: &Scene) -> Result<Game> {
        let mut terms = Vec::new();
        for summand in &scene.summands {
            let term = match &summand.position {
                Some(theirs) => self.games.position(&position(theirs)?)?,
                None => self.as_printed(&summand.worth)?,
            };
            self.compare_worth(&summand.worth, term)?;
            terms.push(term);
        }
        let game = if terms.is_empty() { self.as_printed(&scene.worth)? } else { self.games.sum(terms)? };
        self.compare_worth(&scene.worth, game).map(|()| game)
    }

    fn as_printed(&mut self, worth: &Worth) -> Result<Game> {
        let value =
            worth.exact.as_ref().and_then(|exact| self.read(&exact.ascii)).ok_or(Stop::TooLarge)??;
        self.game(&value)
    }

    fn compare_worth(&mut self, worth: &Worth, game: Game) -> Result<()> {
        let value = self.value(game);
        self.compare_notation("the value of a position", &worth.label, &value)?;
        for exact in worth.exact.iter().filter(|exact| **exact != worth.label) {
            self.compare_notation("the value of a position", exact, &value)?;
        }
        let letters =
            [(Outcome::Left, "L"), (Outcome::Right, "R"), (Outcome::Next, "N"), (Outcome::Previous, "P")];
        let outcome = self.games.outcome(game)?;
        confirm(letters.contains(&(worth.outcome, outcome)), || {
            format!("the outcome of {}", worth.label.ascii)
        })?;
        self.compare_count("whether a position is a number", worth.is_number, value.number().is_ok())
    }

    /// Fails unless the game that is shown first is the one that the author gave.
    pub(super) fn compare_scene(&mut self, scene: &Scene, given: &Value) -> Result<Game> {
        let game = self.scene(scene)?;
        let shown = self.value(game);
        self.compare("the game that is drawn", &shown, given).map(|()| game)
    }

    /// Fails unless these are all the options of a scene. Gives their values.
    pub(super) fn options(&mut self, scene: &Scene, options: [Vec<&Scene>; 2]) -> Result<[Vec<Game>; 2]> {
        let mut values = [Vec::new(), Vec::new()];
        for (side, options) in Side::BOTH.into_iter().zip(options) {
            values[side as usize] = options.iter().map(|option| self.scene(option)).collect::<Result<_>>()?;
            if let Some(start) = boards(scene)? {
                let drawn: BTreeSet<_> = options.into_iter().map(boards).collect::<Result<_>>()?;
                confirm(drawn == moves(&start, side), || {
                    format!("just these moves for {side:?} from {}", scene.text())
                })?;
            }
        }
        let (whole, rebuilt) = (self.scene(scene)?, self.games.game(values.clone())?);
        confirm(whole == rebuilt, || format!("that the options make up {}", scene.text())).map(|()| values)
    }
}

fn moves(boards: &[Position], side: Side) -> BTreeSet<Option<Vec<Position>>> {
    let after = |(place, option): (usize, Position)| {
        let mut moved = boards.to_vec();
        moved[place] = option;
        moved.sort();
        Some(moved)
    };
    let options = boards
        .iter()
        .enumerate()
        .flat_map(|(place, it)| it.moves(side).into_iter().map(move |to| (place, to)));
    options.map(after).collect()
}
