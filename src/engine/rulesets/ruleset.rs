//! What a game on a grid must say about itself.

use super::Cell;
use super::bits::Bits;
use super::grid::Grid;
use crate::engine::Player;

pub trait Ruleset: Clone + Default + Eq + std::hash::Hash + Send + 'static {
    /// The name of its function.
    const NAME: &'static str;
    /// Its name in prose.
    const TITLE: &'static str;
    /// How each kind of cell is typed, and what authors call it.
    const CHARACTERS: &'static [(char, Cell, &'static str)];
    const LOOK: Look;
    const CONTACT: Contact;
    const SYMMETRY: Symmetry;
    const NEGATION: Negation;

    /// Adds each grid that `player` can move to. Every line of play must end.
    fn moves<const WORDS: usize>(grid: &Grid<WORDS>, player: Player, moves: &mut Vec<Grid<WORDS>>);

    /// The cells that may yet play a part. Blocking the others must not change the game.
    fn live<const WORDS: usize>(grid: &Grid<WORDS>) -> Bits<WORDS> {
        grid.open
    }
}

/// Which live cells belong to one part. Play in one part must never affect another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Row,
    Sides,
    SidesAndCorners,
}

/// The motions of a board that keep its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    None,
    /// Left for right, and top for bottom.
    Reflections,
    /// Also rows for columns.
    ReflectionsAndTurns,
}

/// The change to a board that gives each player the other's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negation {
    Transpose,
    SwapColours,
    MirrorAndSwapColours,
}

/// How the books draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Only the free squares are drawn. A move lays a domino, of the mover's colour or of neither's.
    Region {
        is_impartial: bool,
    },
    Stones,
    Queens,
    /// Each piece is its character, as a capital.
    Letters,
    /// Pieces that stand on a line, with no squares.
    Uprights,
}

pub(super) const EMPTY: (char, Cell, &str) = ('.', Cell::Empty, "empty");
pub(super) const BLOCKED: (char, Cell, &str) = ('#', Cell::Blocked, "blocked");
pub(super) const STONES: &[(char, Cell, &str)] =
    &[('x', Cell::Left, "Left's"), ('o', Cell::Right, "Right's"), EMPTY, BLOCKED];
