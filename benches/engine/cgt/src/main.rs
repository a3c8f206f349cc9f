//! Runs a workload on the `cgt` crate.

#[path = "../../workloads.rs"]
mod workloads;

use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use cgt::total::TotalWrapper;

struct Cgt;

impl workloads::Engine for Cgt {
    type Game = CanonicalForm;
    type Key = TotalWrapper<CanonicalForm>;

    fn integer(&mut self, value: i64) -> CanonicalForm {
        CanonicalForm::new_integer(value)
    }

    fn game(&mut self, left: &[CanonicalForm], right: &[CanonicalForm]) -> CanonicalForm {
        CanonicalForm::new_from_moves(left.to_vec(), right.to_vec())
    }

    fn add(&mut self, first: &CanonicalForm, second: &CanonicalForm) -> CanonicalForm {
        first + second
    }

    fn le(&mut self, lower: &CanonicalForm, upper: &CanonicalForm) -> bool {
        CanonicalForm::leq(lower, upper)
    }

    fn domineering(&mut self, rows: u8, columns: u8) -> CanonicalForm {
        let grid = SmallBitGrid::empty(columns, rows).expect("a board of at most 64 cells");
        Domineering::new(grid).canonical_form(&ParallelTranspositionTable::new())
    }

    fn key(game: &CanonicalForm) -> Self::Key {
        TotalWrapper::new(game.clone())
    }

    fn describe(&mut self, game: &CanonicalForm) -> [String; 7] {
        [
            game.left_stop().to_string(),
            game.right_stop().to_string(),
            game.mean().to_string(),
            game.temperature().to_string(),
            game.birthday().to_string(),
            game.left_moves().count().to_string(),
            game.right_moves().count().to_string(),
        ]
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    workloads::run(&mut Cgt, &arguments.iter().map(String::as_str).collect::<Vec<_>>());
}
