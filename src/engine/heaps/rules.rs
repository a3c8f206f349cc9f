//! The rules of a game played on heaps of counters.

use std::fmt;
use std::sync::Arc;

use crate::engine::{Error, Result};

/// Cheap to clone. It prints as the expression that makes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapRules {
    pub(super) is_octal: bool,
    /// The numbers of counters that may be taken so as to leave no heap, one heap and two heaps.
    pub(super) takes: Arc<[Vec<u64>; 3]>,
}

impl HeapRules {
    /// The game in which a move takes one of these numbers of counters.
    pub fn subtraction(moves: &[u64]) -> Result<Self> {
        if moves.contains(&0) {
            return Err(Error::Invalid(
                "a move in a subtraction game must take at least 1 counter".to_owned(),
            ));
        }
        let mut moves = moves.to_vec();
        moves.sort_unstable();
        moves.dedup();
        Ok(Self { is_octal: false, takes: Arc::new([moves.clone(), moves, Vec::new()]) })
    }

    /// The game with a code such as `0.137`, `.07` or `4.3`.
    pub fn octal(code: &str) -> Result<Self> {
        let invalid = |fault: &str| Err(Error::Invalid(format!("{fault}, as in \"0.137\"")));
        let (whole, fraction) = code.trim().split_once(['.', '·']).unwrap_or((code.trim(), ""));
        if !matches!(whole, "" | "0" | "4") || whole.len() + fraction.len() == 0 {
            return invalid("an octal code starts with 0 or 4 and a point");
        }
        let mut takes: [Vec<u64>; 3] = Default::default();
        let digits = (if whole == "4" { "4" } else { "0" }).chars().chain(fraction.chars());
        for (taken, character) in (0..).zip(digits) {
            let Some(digit) = character.to_digit(8) else {
                return invalid(&format!("an octal code has only the digits 0 to 7, not {character:?}"));
            };
            (0..3).filter(|heaps| digit >> heaps & 1 == 1).for_each(|heaps| takes[heaps].push(taken));
        }
        Ok(Self { is_octal: true, takes: Arc::new(takes) })
    }

    /// The most counters that one move takes.
    pub fn largest_move(&self) -> u64 {
        self.takes.iter().filter_map(|takes| takes.last().copied()).max().unwrap_or(0)
    }

    /// The steps that it takes to copy or to hash the rules, and their memory in units of 16 bytes.
    pub fn size(&self) -> u64 {
        self.takes.iter().map(Vec::len).sum::<usize>() as u64 / 2
    }

    /// For each move from a heap, the heaps that it leaves: none, one or two, and never an empty one.
    pub fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        let remainders = move |heaps: usize| {
            self.takes[heaps].iter().take_while(move |&&taken| taken < heap).map(move |taken| heap - taken)
        };
        let splits = |rest: u64| (1..=rest / 2).map(move |smaller| vec![smaller, rest - smaller]);
        let cleared = self.may_take(heap, 0).then(Vec::new);
        cleared.into_iter().chain(remainders(1).map(|rest| vec![rest])).chain(remainders(2).flat_map(splits))
    }

    pub(super) fn may_take(&self, counters: u64, heaps_left: usize) -> bool {
        self.takes[heaps_left].binary_search(&counters).is_ok()
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_octal {
            return write!(formatter, "subtraction({:?})", self.takes[1]);
        }
        let digit = |taken| (0..3).map(|heaps| u8::from(self.may_take(taken, heaps)) << heaps).sum::<u8>();
        write!(formatter, "octal(\"{}.", digit(0))?;
        (1..=self.largest_move().max(1)).try_for_each(|taken| write!(formatter, "{}", digit(taken)))?;
        formatter.write_str("\")")
    }
}
