//! Searches games whose moves an author has defined, and the Grundy values of any rules.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::error::{Error, Result};
use super::functions::mex;
use super::machine::{Machine, footprint};
use super::tables::{Positions, Tables};
use super::value::{Closure, Rules, Value};
use crate::engine::heaps::{HeapRules, Sequence};
use crate::engine::{self, Game, Meter};

/// A position whose options are being searched.
struct Visit {
    position: Value,
    /// The options under each function for moves.
    options: Vec<Vec<Value>>,
    /// How many of them have been sent to be searched.
    sent: usize,
}

/// How one theory values a position from the values of its options.
trait Theory: Copy {
    fn table(tables: &mut Tables) -> &mut Positions<Self>;

    fn combine(machine: &mut Machine, options: &[Vec<Self>]) -> Result<Self>;
}

impl Theory for Game {
    fn table(tables: &mut Tables) -> &mut Positions<Self> {
        &mut tables.partizan
    }

    fn combine(machine: &mut Machine, options: &[Vec<Self>]) -> Result<Self> {
        Ok(machine.store.from_options(&options[0], &options[1])?)
    }
}

impl Theory for u64 {
    fn table(tables: &mut Tables) -> &mut Positions<Self> {
        &mut tables.impartial
    }

    fn combine(_: &mut Machine, options: &[Vec<Self>]) -> Result<Self> {
        Ok(mex(options[0].iter().copied()))
    }
}

impl Machine {
    pub(super) fn defined_game(&mut self, moves: [Arc<Closure>; 2], position: &Value) -> Result<Game> {
        self.search(moves.into(), position)
    }

    /// The Grundy value of a heap, or of a position of an author's game.
    pub fn grundy(&mut self, rules: &Rules, position: &Value) -> Result<u64> {
        match rules {
            Rules::Heaps(rules) => {
                let heap = self.expect_natural(position)?;
                self.with_sequence(rules, |sequence, meter| sequence.grundy(heap, meter))
            }
            Rules::Defined { moves, .. } => {
                let position = self.starting_position(rules, position)?;
                self.search(vec![Arc::clone(moves)], &position)
            }
        }
    }

    /// Works on the one sequence that this machine keeps for the rules.
    pub fn with_sequence<T>(
        &mut self,
        rules: &HeapRules,
        work: impl FnOnce(&mut Sequence, &mut Meter) -> engine::Result<T>,
    ) -> Result<T> {
        self.charge(rules.size() / 2)?;
        if !self.tables.sequences.contains_key(rules) {
            self.store.meter.allocate(512 + 16 * rules.size())?;
        }
        let sequence =
            self.tables.sequences.entry(rules.clone()).or_insert_with(|| Sequence::new(rules.clone()));
        Ok(work(sequence, &mut self.store.meter)?)
    }

    /// The position that a heap's size stands for. Anything else is a position already.
    pub fn starting_position(&mut self, rules: &Rules, heap: &Value) -> Result<Value> {
        match rules {
            Rules::Defined { start: Some(start), .. } if heap.as_number().is_some() => {
                self.call_with(start, heap)
            }
            _ => Ok(heap.clone()),
        }
    }

    /// The positions that the author's function `moves` reaches from one position.
    pub fn defined_moves(&mut self, moves: &Closure, position: &Value) -> Result<Vec<Value>> {
        let reached = self.call_with(moves, position)?;
        let Some(options) = reached.as_list() else {
            let call = format!("{}({})", moves.name(), self.brief(position));
            return Err(Error::new(format!("`{call}` is {}, not a list of positions", self.brief(&reached)))
                .hint("with no move, give `[]`; with one, `[position]`"));
        };
        self.charge(reached.weight().saturating_mul(4))?;
        Ok(options.to_vec())
    }

    fn search<T: Theory>(&mut self, moves: Vec<Arc<Closure>>, start: &Value) -> Result<T> {
        // The table is taken out, since a function for moves may itself ask for a search.
        let mut known = T::table(&mut self.tables).remove(&moves).unwrap_or_default();
        let result = self.search_with(&moves, start, &mut known);
        T::table(&mut self.tables).insert(moves, known);
        result
    }

    /// Depth first, with the line of play in a list so that a long game needs no deep stack.
    fn search_with<T: Theory>(
        &mut self,
        moves: &[Arc<Closure>],
        start: &Value,
        known: &mut FxHashMap<Value, T>,
    ) -> Result<T> {
        self.charge(start.weight())?;
        let (mut line, mut on_line) = (Vec::<Visit>::new(), FxHashMap::default());
        let mut next = Some(start.clone());
        loop {
            if let Some(position) = next.take().filter(|position| !known.contains_key(position)) {
                if let Some(first) = on_line.insert(position.clone(), line.len()) {
                    return Err(self.loop_in(&line[first..]));
                }
                line.push(self.open(moves, position)?);
            }
            let Some(visit) = line.last_mut() else { return Ok(known[start]) };
            next = visit.options.iter().flatten().nth(visit.sent).cloned();
            visit.sent += 1;
            if let Some(visit) = line.pop_if(|_| next.is_none()) {
                let values =
                    visit.options.iter().map(|side| side.iter().map(|option| known[option]).collect());
                let value = T::combine(self, &values.collect::<Vec<_>>())?;
                self.store.meter.release(visit.bytes());
                self.store.meter.allocate(footprint(&visit.position).saturating_add(64))?;
                on_line.remove(&visit.position);
                known.insert(visit.position, value);
            }
        }
    }

    fn open(&mut self, moves: &[Arc<Closure>], position: Value) -> Result<Visit> {
        let mut options = Vec::new();
        self.briefly(|machine| {
            for moves in moves {
                options.push(machine.defined_moves(moves, &position)?);
            }
            Ok(Value::Truth(true))
        })?;
        let visit = Visit { position, options, sent: 0 };
        self.charge(40)?;
        self.store.meter.allocate(visit.bytes())?;
        Ok(visit)
    }

    fn loop_in(&mut self, line: &[Visit]) -> Error {
        const SHOWN: usize = 12;
        let mut steps: Vec<String> =
            line.iter().take(SHOWN).map(|visit| self.brief(&visit.position)).collect();
        if line.len() > SHOWN {
            steps.push(format!("({} more)", line.len() - SHOWN));
        }
        Error::new(format!("play can loop: {} -> {}", steps.join(" -> "), steps[0]))
            .hint("every line of play must end, whoever moves; make each move reduce something")
    }
}

impl Visit {
    fn bytes(&self) -> u64 {
        self.options
            .iter()
            .flatten()
            .fold(256, |bytes, option| footprint(option).saturating_add(bytes).saturating_add(24))
    }
}
