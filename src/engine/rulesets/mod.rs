//! Games played on boards, and the search that finds their values.
//!
//! A game on a grid is one file that implements [`Ruleset`]. It is read as a [`Board`] and searched as a
//! bit-packed grid. Hackenbush and subtraction are not played on grids, and use the search directly.

mod amazons;
mod bits;
mod board;
mod clobber;
mod cram;
mod domineering;
mod grid;
mod grid_search;
mod hackenbush;
mod konane;
mod rows;
mod ruleset;
mod search;
mod subtraction;
mod toads_and_frogs;
mod toppling_dominoes;

use std::fmt;

pub use amazons::Amazons;
pub use board::{Board, Cell};
pub use clobber::Clobber;
pub use cram::Cram;
pub use domineering::Domineering;
pub use hackenbush::{Bush, Colour, Edge, GROUND};
pub use konane::Konane;
pub use rows::Misprint;
pub use ruleset::{Look, Ruleset};
pub(super) use search::Tables;
pub use subtraction::Heap;
pub use toads_and_frogs::ToadsAndFrogs;
pub use toppling_dominoes::TopplingDominoes;

use super::{Game, Player, Result, Store};

/// A position of any ruleset, as it would be drawn. It displays as the call that makes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Board(Board),
    Bush(Bush),
    Heap(Heap),
}

impl Position {
    pub fn value(&self, store: &mut Store) -> Result<Game> {
        match self {
            Self::Board(board) => board.value(store),
            Self::Bush(bush) => bush.value(store),
            Self::Heap(heap) => heap.value(store),
        }
    }

    /// Every position that `player` can move to, once each.
    pub fn moves(&self, player: Player) -> Vec<Self> {
        match self {
            Self::Board(board) => board.moves(player).into_iter().map(Self::Board).collect(),
            Self::Bush(bush) => bush.moves(player).map(Self::Bush).collect(),
            Self::Heap(heap) => heap.moves(player).map(Self::Heap).collect(),
        }
    }

    /// The position in which each player has the other's moves.
    pub fn negative(&self) -> Self {
        match self {
            Self::Board(board) => Self::Board(board.negative()),
            Self::Bush(bush) => Self::Bush(bush.negative()),
            Self::Heap(heap) => Self::Heap(heap.negative()),
        }
    }

    /// Its cells or edges, or the numbers in its rules.
    pub fn size(&self) -> usize {
        match self {
            Self::Board(board) => board.width() * board.height(),
            Self::Bush(bush) => bush.planted().len(),
            Self::Heap(heap) => heap.takes.iter().map(|takes| takes.len()).sum(),
        }
    }

    /// At least the memory that it holds.
    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + 8 * self.size()) as u64
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => board.fmt(formatter),
            Self::Bush(bush) => bush.fmt(formatter),
            Self::Heap(heap) => heap.fmt(formatter),
        }
    }
}
