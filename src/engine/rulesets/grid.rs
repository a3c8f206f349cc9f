//! A board packed into bits, on which a ruleset makes its moves.

use super::bits::Bits;
use crate::engine::Player;

/// The cell in row r and column c is bit r × `stride` + c. The last column is always blocked, so that
/// no step leads from the end of one row to the start of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<const WORDS: usize> {
    /// The cells that are not blocked.
    pub open: Bits<WORDS>,
    /// Left's and Right's pieces. One that belongs to either player is in both.
    pub pieces: [Bits<WORDS>; 2],
    pub stride: usize,
}

/// The rows and columns that a grid in its corner takes up.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl<const WORDS: usize> Grid<WORDS> {
    pub fn of(&self, player: Player) -> Bits<WORDS> {
        self.pieces[player as usize]
    }

    pub fn occupied(&self) -> Bits<WORDS> {
        self.pieces[0] | self.pieces[1]
    }

    pub fn empty(&self) -> Bits<WORDS> {
        self.open - self.occupied()
    }

    /// The step to the cell below. The step to the right is 1.
    pub fn down(&self) -> isize {
        self.stride.cast_signed()
    }

    /// The steps along a row or a column.
    pub fn straight_steps(&self) -> [isize; 4] {
        [-self.down(), -1, 1, self.down()]
    }

    pub fn diagonal_steps(&self) -> [isize; 4] {
        [-self.down() - 1, 1 - self.down(), self.down() - 1, self.down() + 1]
    }

    /// The cells that share a side with one of these.
    #[inline]
    pub fn beside(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    pub fn blocked_at(self, cells: Bits<WORDS>) -> Self {
        self.map(|plane| plane - cells)
    }

    pub fn emptied_at(self, cells: Bits<WORDS>) -> Self {
        Self { pieces: self.pieces.map(|plane| plane - cells), ..self }
    }

    /// With the player's pieces on these cells, in the place of any others.
    pub fn with_piece(self, player: Player, cells: Bits<WORDS>) -> Self {
        let mut grid = self.emptied_at(cells);
        grid.pieces[player as usize] = grid.of(player) | cells;
        grid
    }

    /// Changes each of the three sets of cells, of which an empty one must stay empty.
    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(Bits<WORDS>) -> Bits<WORDS>) -> Self {
        let [left, right] = self.pieces;
        let pieces = if self.occupied().is_empty() { self.pieces } else { [change(left), change(right)] };
        Self { open: change(self.open), pieces, ..self }
    }

    /// Slides the open cells into the top left corner.
    #[inline]
    pub(super) fn cornered(self) -> (Self, Size) {
        let row_of = |index: Option<usize>| (index.unwrap_or(0) as u32 / self.stride as u32) as usize;
        let (top, bottom) = (row_of(self.open.first()), row_of(self.open.last()));
        let (mut columns, mut folded) = (self.open >> (top * self.stride), 1);
        while folded <= bottom - top {
            columns = columns | columns >> (folded * self.stride);
            folded *= 2;
        }
        let columns = columns & Bits::below(self.stride);
        let (left, right) = (columns.first().unwrap_or(0), columns.last().unwrap_or(0));
        let size = Size { rows: bottom - top + 1, columns: right - left + 1 };
        (self.map(|plane| plane >> (top * self.stride + left)), size)
    }

    #[inline]
    pub(super) fn upside_down(self, size: Size) -> Self {
        let first_row = Bits::below(self.stride);
        self.map(|mut plane| {
            let mut flipped = Bits::NONE;
            for _ in 0..size.rows {
                flipped = flipped << self.stride | plane & first_row;
                plane = plane >> self.stride;
            }
            flipped
        })
    }

    #[inline]
    pub(super) fn half_turned(self, size: Size) -> Self {
        self.map(|plane| plane.reversed((size.rows - 1) * self.stride + size.columns))
    }

    /// Rows for columns. There must be no more rows than columns.
    #[inline]
    pub(super) fn transposed(self, size: Size) -> Self {
        let first_row = Bits::below(self.stride);
        self.map(|plane| {
            let mut transposed = Bits::NONE;
            for row in 0..size.rows {
                for column in (plane >> (row * self.stride) & first_row).indices() {
                    transposed.insert(column * self.stride + row);
                }
            }
            transposed
        })
    }

    pub(super) fn with_colours_swapped(self) -> Self {
        Self { pieces: [self.pieces[1], self.pieces[0]], ..self }
    }
}
