//! A position on a grid, cell by cell, as it is typed and drawn.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::grid::{Grid, Size};
use super::grid_search;
use super::rows::{Misprint, rows};
use super::ruleset::{Look, Negation, Ruleset};
use crate::engine::{Error, Game, Player, Result, Store};

const CELL_LIMIT: usize = 1024;
/// The words that hold any board: a single column takes two bits a cell.
pub(super) const WIDEST: usize = 2 * CELL_LIMIT / Bits::<1>::CAPACITY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Empty,
    Blocked,
    Left,
    Right,
    Either,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub rules: &'static Rules,
    width: usize,
    cells: Vec<Cell>,
}

/// A [`Ruleset`] with its type forgotten.
#[derive(Debug)]
pub struct Rules {
    pub name: &'static str,
    pub title: &'static str,
    pub look: Look,
    characters: &'static [(char, Cell, &'static str)],
    negation: Negation,
    moves: fn(&Grid<WIDEST>, Player, &mut Vec<Grid<WIDEST>>),
    value: fn(&Board, &mut Store) -> Result<Game>,
}

impl Rules {
    fn of<R: Ruleset>() -> &'static Self {
        &const {
            Self {
                name: R::NAME,
                title: R::TITLE,
                look: R::LOOK,
                characters: R::CHARACTERS,
                negation: R::NEGATION,
                moves: R::moves,
                value: grid_search::value::<R>,
            }
        }
    }

    pub fn character(&self, cell: Cell) -> char {
        self.characters.iter().find(|entry| entry.1 == cell).map_or('?', |entry| entry.0)
    }

    fn cell(&self, offset: usize, character: char) -> Result<Cell, Misprint> {
        self.characters.iter().find(|entry| entry.0 == character).map(|entry| entry.1).ok_or_else(|| {
            let each =
                self.characters.iter().map(|(character, _, meaning)| format!("`{character}` ({meaning}), "));
            Misprint::stranger(
                offset,
                character,
                self.title,
                &(each.collect::<String>() + "and `|` to end a row"),
            )
        })
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

fn too_many_cells() -> String {
    format!("this board passes the limit of {CELL_LIMIT} cells")
}

const SPLITTING_HINT: &str = "write its separate regions as boards of their own, and add them";

impl Board {
    pub fn read<R: Ruleset>(text: &str) -> Result<Self, Misprint> {
        let mut board = Self { rules: Rules::of::<R>(), width: 0, cells: Vec::new() };
        for (index, row) in rows(text)?.into_iter().enumerate() {
            for (offset, character) in row.characters() {
                board.cells.push(board.rules.cell(offset, character)?);
                if board.cells.len() > CELL_LIMIT {
                    return Err(Misprint::new(offset, too_many_cells(), SPLITTING_HINT));
                }
            }
            let length = board.cells.len() - index * board.width;
            if index == 0 {
                board.width = length;
            } else if length != board.width {
                let offset = row.characters().take(board.width + 1).last().map_or(0, |(offset, _)| offset);
                return Err(board.ragged(offset, index, length));
            }
        }
        Ok(board)
    }

    fn ragged(&self, offset: usize, row: usize, length: usize) -> Misprint {
        let cells = if length == 1 { "cell" } else { "cells" };
        let message = format!("row {} has {length} {cells}, but the first has {}", row + 1, self.width);
        let has_walls = self.rules.characters.iter().any(|entry| entry.1 == Cell::Blocked);
        let filler = self.rules.character(if has_walls { Cell::Blocked } else { Cell::Empty });
        Misprint::new(
            offset,
            message,
            format!("make the rows equally long, with `{filler}` where there is no cell"),
        )
    }

    pub fn empty<R: Ruleset>(rows: u64, columns: u64) -> Result<Self> {
        match rows.saturating_mul(columns) {
            0 => Ok(Self { rules: Rules::of::<R>(), width: 0, cells: Vec::new() }),
            count if count > CELL_LIMIT as u64 => {
                Err(Error::Limit(too_many_cells() + "; take a smaller one"))
            }
            count => Ok(Self {
                rules: Rules::of::<R>(),
                width: columns as usize,
                cells: vec![Cell::Empty; count as usize],
            }),
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len().checked_div(self.width).unwrap_or(0)
    }

    /// Each cell with its row and column, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.cells.iter().enumerate().map(|(index, &cell)| (index / self.width, index % self.width, cell))
    }

    pub(super) fn value(&self, store: &mut Store) -> Result<Game> {
        (self.rules.value)(self, store)
    }

    pub(super) fn moves(&self, player: Player) -> Vec<Self> {
        let (mut grids, mut seen) = (Vec::new(), FxHashSet::default());
        (self.rules.moves)(&self.packed(), player, &mut grids);
        let size = Size { rows: self.height(), columns: self.width };
        let boards = grids.iter().map(|grid| self.unpacked(grid, size));
        boards.filter(|board| seen.insert(board.clone())).collect()
    }

    pub(super) fn negative(&self) -> Self {
        let swapped = |row: usize, column: usize| match self.cells[row * self.width + column] {
            Cell::Left => Cell::Right,
            Cell::Right => Cell::Left,
            neutral => neutral,
        };
        let size = Size { rows: self.height(), columns: self.width };
        match self.rules.negation {
            Negation::Transpose => self.transposed(),
            Negation::SwapColours => self.filled(size, swapped),
            Negation::MirrorAndSwapColours => {
                self.filled(size, |row, column| swapped(row, self.width - 1 - column))
            }
        }
    }

    pub(super) fn transposed(&self) -> Self {
        let size = Size { rows: self.width, columns: self.height() };
        self.filled(size, |row, column| self.cells[column * self.width + row])
    }

    /// The bits that it takes as a grid.
    pub(super) fn bits(&self) -> usize {
        (self.width + 1) * self.height()
    }

    pub(super) fn packed<const WORDS: usize>(&self) -> Grid<WORDS> {
        let mut grid = Grid { open: Bits::NONE, pieces: [Bits::NONE; 2], stride: self.width + 1 };
        for (row, column, cell) in self.cells().filter(|&(.., cell)| cell != Cell::Blocked) {
            let index = row * grid.stride + column;
            grid.open.insert(index);
            for (pieces, own) in grid.pieces.iter_mut().zip([Cell::Left, Cell::Right]) {
                if cell == own || cell == Cell::Either {
                    pieces.insert(index);
                }
            }
        }
        grid
    }

    /// The corner of a grid, as a board with the same rules.
    pub(super) fn unpacked(&self, grid: &Grid<WIDEST>, size: Size) -> Self {
        self.filled(size, |row, column| {
            let index = row * grid.stride + column;
            match (grid.pieces[0].contains(index), grid.pieces[1].contains(index)) {
                (true, true) => Cell::Either,
                (true, false) => Cell::Left,
                (false, true) => Cell::Right,
                (false, false) if grid.open.contains(index) => Cell::Empty,
                (false, false) => Cell::Blocked,
            }
        })
    }

    fn filled(&self, size: Size, cell: impl Fn(usize, usize) -> Cell) -> Self {
        let cells =
            (0..size.rows * size.columns).map(|index| cell(index / size.columns, index % size.columns));
        Self { rules: self.rules, width: size.columns, cells: cells.collect() }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}(\"", self.rules.name)?;
        for (row, column, cell) in self.cells() {
            if row > 0 && column == 0 {
                formatter.write_char('|')?;
            }
            formatter.write_char(self.rules.character(cell))?;
        }
        formatter.write_str("\")")
    }
}
