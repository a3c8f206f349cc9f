//! Makes a [`Ruleset`] searchable: splits its grids, and turns each part the same way up.

use super::bits::Bits;
use super::board::{Board, WIDEST};
use super::grid::{Grid, Size};
use super::ruleset::{Contact, Negation, Ruleset, Symmetry};
use super::search::{Part, Searchable, solve};
use crate::engine::{Game, Player, Result, Store};

/// The words of a grid that is too large for one, and far from the limit.
const MIDDLING: usize = 3;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Packed<Rules, const WORDS: usize>(Rules);

/// Searches each part of a board in the fewest words that hold it.
pub(super) fn value<Rules: Ruleset>(board: &Board, store: &mut Store) -> Result<Game> {
    store.meter.charge(20 + board.bits() as u64)?;
    if board.bits() <= Bits::<1>::CAPACITY {
        return value_of_part::<Rules>(board, store);
    }
    let mut parts = Vec::new();
    for_each_part::<Rules, WIDEST>(&board.packed(), |grid, size| parts.push(board.unpacked(&grid, size)));
    let mut sum = Game::ZERO;
    for part in parts {
        store.meter.charge(400 + 20 * part.bits() as u64)?;
        let value = value_of_part::<Rules>(&part, store)?;
        sum = store.add(sum, value)?;
    }
    Ok(sum)
}

fn value_of_part<Rules: Ruleset>(board: &Board, store: &mut Store) -> Result<Game> {
    if can_transpose::<Rules>() && board.width() > board.height() {
        let value = value_of_part::<Rules>(&board.transposed(), store)?;
        return if Rules::NEGATION == Negation::Transpose { store.neg(value) } else { Ok(value) };
    }
    match board.bits().div_ceil(Bits::<1>::CAPACITY) {
        0 => Ok(Game::ZERO),
        1 => solve(store, &Packed::<Rules, 1>::default(), &board.packed()),
        2..=MIDDLING => solve(store, &Packed::<Rules, MIDDLING>::default(), &board.packed()),
        _ => solve(store, &Packed::<Rules, WIDEST>::default(), &board.packed()),
    }
}

fn can_transpose<Rules: Ruleset>() -> bool {
    Rules::SYMMETRY == Symmetry::ReflectionsAndTurns || Rules::NEGATION == Negation::Transpose
}

impl<Rules: Ruleset, const WORDS: usize> Searchable for Packed<Rules, WORDS> {
    type Position = Grid<WORDS>;

    fn moves(&self, grid: &Grid<WORDS>, player: Player, moves: &mut Vec<Grid<WORDS>>) {
        Rules::moves(grid, player, moves);
    }

    #[inline]
    fn split(&self, grid: &Grid<WORDS>, parts: &mut Vec<Part<Grid<WORDS>>>) {
        for_each_part::<Rules, WORDS>(grid, |grid, size| {
            parts.push(standard_form::<Rules, WORDS>(grid, size))
        });
    }

    #[inline]
    fn steps(&self, grid: &Grid<WORDS>) -> u64 {
        if WORDS == 1 {
            return if grid.occupied().is_empty() { 14 } else { 28 };
        }
        let rows = grid.open.last().unwrap_or(0) / grid.stride;
        (WORDS * (8 + rows + grid.stride)) as u64
    }
}

/// Visits each connected set of live cells, slid into the corner.
#[inline]
fn for_each_part<Rules: Ruleset, const WORDS: usize>(
    grid: &Grid<WORDS>,
    mut visit: impl FnMut(Grid<WORDS>, Size),
) {
    let mut rest = Rules::live(grid);
    while let Some(seed) = rest.first() {
        let mut part = Bits::only(seed);
        loop {
            let along = part | part << 1 | part >> 1;
            let across = match Rules::CONTACT {
                Contact::Row => Bits::NONE,
                Contact::Sides => part,
                Contact::SidesAndCorners => along,
            };
            let grown = (along | across << grid.stride | across >> grid.stride) & rest;
            if std::mem::replace(&mut part, grown) == grown || grown == rest {
                break;
            }
        }
        rest = rest - part;
        let (cornered, size) = grid.map(|plane| plane & part).cornered();
        visit(cornered, size);
    }
}

/// The least of the images of a part and of its negative, among those that are no wider than tall.
#[inline]
fn standard_form<Rules: Ruleset, const WORDS: usize>(grid: Grid<WORDS>, size: Size) -> Part<Grid<WORDS>> {
    if !can_transpose::<Rules>() || size.rows > size.columns {
        return least_reflection::<Rules, WORDS>(grid, size);
    }
    let turned = Size { rows: size.columns, columns: size.rows };
    let mut least = least_reflection::<Rules, WORDS>(grid.transposed(size), turned);
    least.is_negated ^= Rules::NEGATION == Negation::Transpose;
    if size.rows < size.columns { least } else { least.min(least_reflection::<Rules, WORDS>(grid, size)) }
}

#[inline]
fn least_reflection<Rules: Ruleset, const WORDS: usize>(grid: Grid<WORDS>, size: Size) -> Part<Grid<WORDS>> {
    let with_negative = |position: Grid<WORDS>| {
        let negative = match Rules::NEGATION {
            Negation::Transpose => position,
            Negation::SwapColours => position.with_colours_swapped(),
            Negation::MirrorAndSwapColours => {
                position.upside_down(size).half_turned(size).with_colours_swapped()
            }
        };
        let is_negated = Rules::NEGATION != Negation::Transpose && negative < position;
        Part { position: if is_negated { negative } else { position }, is_negated }
    };
    let mut least = with_negative(grid);
    if Rules::SYMMETRY != Symmetry::None {
        let flipped = grid.upside_down(size);
        for image in [flipped, flipped.half_turned(size), grid.half_turned(size)] {
            least = least.min(with_negative(image));
        }
    }
    least
}
