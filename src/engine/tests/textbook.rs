//! Games by their definitions, with no shortcut but memory: every option of every number is written out.

use rustc_hash::FxHashMap;

use super::Written;
use crate::engine::{Game, Player, Store};

/// Values and heights are counted in these parts of 1, which is fine enough for the games tested.
pub const UNIT: i64 = 128;

/// An index into the list of forms.
pub type Form = usize;

#[derive(Default)]
pub struct Textbook {
    pub forms: Vec<[Vec<Form>; 2]>,
    indices: FxHashMap<[Vec<Form>; 2], Form>,
    order: FxHashMap<(Form, Form), bool>,
    sums: FxHashMap<(Form, Form), Form>,
    numbers: FxHashMap<Form, Option<i64>>,
    copies: FxHashMap<Game, Form>,
}

/// Both walls at every height from 0 to a chosen top.
pub struct Sampled {
    pub walls: [Vec<i64>; 2],
    pub temperature: usize,
}

impl Textbook {
    fn form(&mut self, mut sides: [Vec<Form>; 2]) -> Form {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        *self.indices.entry(sides.clone()).or_insert_with(|| {
            self.forms.push(sides);
            self.forms.len() - 1
        })
    }

    pub fn le(&mut self, lower: Form, upper: Form) -> bool {
        if let Some(&known) = self.order.get(&(lower, upper)) {
            return known;
        }
        let holds = !self.forms[lower][0].clone().into_iter().any(|left| self.le(upper, left))
            && !self.forms[upper][1].clone().into_iter().any(|right| self.le(right, lower));
        self.order.insert((lower, upper), holds);
        holds
    }

    fn is_no_better(&mut self, player: usize, first: Form, second: Form) -> bool {
        if player == 0 { self.le(first, second) } else { self.le(second, first) }
    }

    /// The canonical form of a game whose options are canonical.
    pub fn canonical(&mut self, sides: [Vec<Form>; 2]) -> Form {
        let game = self.form(sides);
        for player in 0..2 {
            let options = self.forms[game][player].clone();
            for (index, &option) in options.iter().enumerate() {
                let mut sides = self.forms[game].clone();
                sides[player].remove(index);
                if sides[player].iter().any(|&other| self.is_no_better(player, option, other)) {
                    return self.canonical(sides);
                }
                let replies = self.forms[option][1 - player].clone();
                if let Some(reply) = replies.into_iter().find(|&reply| self.is_no_better(player, reply, game))
                {
                    sides[player].extend(&self.forms[reply][player]);
                    return self.canonical(sides);
                }
            }
        }
        game
    }

    pub fn add(&mut self, first: Form, second: Form) -> Form {
        if let Some(&known) = self.sums.get(&(first, second)) {
            return known;
        }
        let sides = [0, 1].map(|player| {
            let mut moves: Vec<_> =
                self.forms[first][player].iter().map(|&option| (option, second)).collect();
            moves.extend(self.forms[second][player].iter().map(|&option| (first, option)));
            moves.into_iter().map(|(first, second)| self.add(first, second)).collect()
        });
        let sum = self.canonical(sides);
        self.sums.insert((first, second), sum);
        sum
    }

    pub fn read(&mut self, written: &Written) -> Form {
        let (quarters, ups, nimber) = match *written {
            Written::Atom { quarters, ups, nimber } => (quarters, ups, nimber),
            Written::Braces(ref sides) => {
                let sides =
                    sides.each_ref().map(|side| side.iter().map(|option| self.read(option)).collect());
                return self.canonical(sides);
            }
        };
        let mut nimbers = Vec::new();
        for _ in 0..=nimber.max(1) {
            nimbers.push(self.form([nimbers.clone(), nimbers.clone()]));
        }
        let up = self.form([vec![nimbers[0]], vec![nimbers[1]]]);
        let down = self.form([vec![nimbers[1]], vec![nimbers[0]]]);
        let mut sum = nimbers[nimber as usize];
        for _ in 0..ups.abs() {
            sum = self.add(sum, if ups > 0 { up } else { down });
        }
        let number = self.number(quarters * UNIT / 4);
        self.add(sum, number)
    }

    fn number(&mut self, units: i64) -> Form {
        let gap = 1 << (units | UNIT).trailing_zeros();
        let sides = [-gap, gap].map(|step| {
            let has_option = gap < UNIT || units * step < 0;
            has_option.then(|| self.number(units + step)).into_iter().collect()
        });
        self.form(sides)
    }

    /// The value of a canonical form, if it is a number.
    pub fn as_number(&mut self, game: Form) -> Option<i64> {
        if let Some(&known) = self.numbers.get(&game) {
            return known;
        }
        let sides = self.forms[game].clone();
        let [left, right] =
            sides.map(|side| side.iter().map(|&option| self.as_number(option)).collect::<Vec<_>>());
        let number = match (&left[..], &right[..]) {
            ([], []) => Some(0),
            ([Some(left)], []) => Some(left + UNIT),
            ([], [Some(right)]) => Some(right - UNIT),
            ([Some(left)], [Some(right)]) if left < right => Some((left + right) / 2),
            _ => None,
        };
        self.numbers.insert(game, number);
        number
    }

    pub fn stop(&mut self, game: Form, player: usize) -> i64 {
        self.as_number(game).unwrap_or_else(|| {
            let stops =
                self.forms[game][player].clone().into_iter().map(|option| self.stop(option, 1 - player));
            if player == 0 { stops.max() } else { stops.min() }.unwrap()
        })
    }

    /// The longest run of moves, which ends at the first number if `stops_at_numbers`.
    pub fn height(&mut self, game: Form, stops_at_numbers: bool, known: &mut FxHashMap<Form, i64>) -> i64 {
        if !known.contains_key(&game) {
            let has_ended = stops_at_numbers && self.as_number(game).is_some();
            let options = if has_ended { Vec::new() } else { self.forms[game].concat() };
            let heights = options.into_iter().map(|option| 1 + self.height(option, stops_at_numbers, known));
            let height = heights.max().unwrap_or(0);
            known.insert(game, height);
        }
        known[&game]
    }

    /// What a player gets at each height by moving to an option and paying the height.
    pub fn taxed(&mut self, option: Form, player: usize, top: usize) -> Vec<i64> {
        let wall = &self.thermograph(option, top).walls[1 - player];
        wall.iter().zip(0..).map(|(value, tax)| if player == 0 { value - tax } else { value + tax }).collect()
    }

    pub fn thermograph(&mut self, game: Form, top: usize) -> Sampled {
        if let Some(number) = self.as_number(game) {
            return Sampled { walls: [vec![number; top + 1], vec![number; top + 1]], temperature: 0 };
        }
        let mut walls = [0, 1].map(|player| {
            let best = if player == 0 { i64::max } else { i64::min };
            let taxed =
                self.forms[game][player].clone().into_iter().map(|option| self.taxed(option, player, top));
            taxed
                .reduce(|one, other| one.into_iter().zip(other).map(|pair| best(pair.0, pair.1)).collect())
                .unwrap()
        });
        let temperature = (0..=top).find(|&height| walls[0][height] <= walls[1][height]).unwrap_or(top);
        for wall in &mut walls {
            let mast = wall[temperature];
            wall[temperature..].fill(mast);
        }
        Sampled { walls, temperature }
    }

    /// The form that the engine holds to be canonical, copied with no simplifying.
    pub fn copy(&mut self, store: &mut Store, game: Game) -> Form {
        if !self.copies.contains_key(&game) {
            let sides = Player::BOTH.map(|player| {
                store
                    .options(game, player)
                    .unwrap()
                    .into_iter()
                    .map(|option| self.copy(store, option))
                    .collect()
            });
            let form = self.form(sides);
            self.copies.insert(game, form);
        }
        self.copies[&game]
    }
}
