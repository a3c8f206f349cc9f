//! The workloads on games, written once for both drivers.
//!
//! A driver takes a workload as its arguments, and prints the seconds that it took and then its answer.

use std::collections::HashSet;
use std::hash::Hash;
use std::time::Instant;

pub trait Engine {
    type Game: Clone;
    type Key: Hash + Eq;

    fn integer(&mut self, value: i64) -> Self::Game;
    fn game(&mut self, left: &[Self::Game], right: &[Self::Game]) -> Self::Game;
    fn add(&mut self, first: &Self::Game, second: &Self::Game) -> Self::Game;
    fn le(&mut self, lower: &Self::Game, upper: &Self::Game) -> bool;
    fn domineering(&mut self, rows: u8, columns: u8) -> Self::Game;
    /// Equal for equal games.
    fn key(game: &Self::Game) -> Self::Key;
    /// The stops, mean, temperature and birthday, and how many options each player has.
    fn describe(&mut self, game: &Self::Game) -> [String; 7];
}

/// Prints how long `work` takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("{}", start.elapsed().as_secs_f64());
    result
}

pub fn run<E: Engine>(engine: &mut E, arguments: &[&str]) {
    let size = |text: &str| text.parse::<u8>().expect("a size");
    let game = match *arguments {
        ["born-by", day] => return println!("{:?}", timed(|| compare_all(engine, size(day)))),
        ["domineering", rows, columns] => timed(|| engine.domineering(size(rows), size(columns))),
        ["sum", ref terms @ ..] => timed(|| {
            terms.iter().fold(engine.integer(0), |sum, term| {
                let term = parse(engine, term);
                engine.add(&sum, &term)
            })
        }),
        _ => panic!("unknown workload {arguments:?}"),
    };
    println!("{}", engine.describe(&game).join(" "));
}

/// Reads an integer, or `{G|H}` with one option on each side.
fn parse<E: Engine>(engine: &mut E, text: &str) -> E::Game {
    let mut stack = Vec::new();
    for piece in text.split_inclusive(['{', '|', '}']) {
        if let Ok(value) = piece.trim_end_matches(['|', '}']).parse() {
            stack.push(engine.integer(value));
        }
        if piece.ends_with('}') {
            let sides = stack.split_off(stack.len() - 2);
            stack.push(engine.game(&sides[..1], &sides[1..]));
        }
    }
    stack.pop().expect("a game")
}

/// How many games are born by a day, and how many ordered pairs of them have G ≤ H.
fn compare_all<E: Engine>(engine: &mut E, day: u8) -> (usize, usize) {
    let mut games = vec![engine.integer(0)];
    for _ in 0..day {
        let sides = antichains(engine, &games);
        let mut seen = HashSet::new();
        let pairs = sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right)));
        let born = pairs.map(|(left, right)| engine.game(left, right));
        games = born.filter(|game| seen.insert(E::key(game))).collect();
    }
    let above = |lower| games.iter().filter(|upper| engine.le(lower, upper)).count();
    (games.len(), games.iter().map(above).sum())
}

fn antichains<E: Engine>(engine: &mut E, games: &[E::Game]) -> Vec<Vec<E::Game>> {
    let mut antichains: Vec<Vec<E::Game>> = vec![Vec::new()];
    for game in games {
        for index in 0..antichains.len() {
            if antichains[index].iter().all(|other| !engine.le(game, other) && !engine.le(other, game)) {
                antichains.push([&antichains[index][..], std::slice::from_ref(game)].concat());
            }
        }
    }
    antichains
}
