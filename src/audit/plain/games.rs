//! Short games: comparison by playing the difference, and canonical forms by domination and reversal.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cooling::Thermograph;
use super::{Budget, Number, Position, Result, Stop};

/// What it costs to put an entry in a table, which also bounds the tables' memory.
const ENTRY: u64 = 6;

/// A place in [`Games`]. Those that leave this file are canonical, so equal games have equal places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

pub type Options = Rc<[Game]>;

/// Whether one game is at most another, exactly or in some looser sense.
pub(super) type Order = fn(&mut Games, Game, Game) -> Result<bool>;

struct Node {
    number: Option<Number>,
    /// A number's are made when first asked for.
    options: Option<[Options; 2]>,
    canonical: Option<Game>,
}

/// The operations whose results are remembered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Sum(Game, Game),
    Negative(Game),
    Stop(Game, Side),
    Birthday(Game),
    Depth(Game),
    Cool(Game, Game),
    Heat(Game, Game),
    Overheat(Game, Game, Game),
    Reduced(Game),
    AtomicWeight(Game),
    OrdinalSum(Game, Game),
}

pub struct Games {
    pub budget: Budget,
    nodes: Vec<Node>,
    numbers: FxHashMap<Number, Game>,
    forms: FxHashMap<[Options; 2], Game>,
    order: FxHashMap<(Game, Game), bool>,
    results: FxHashMap<Operation, Game>,
    pub(super) thermographs: FxHashMap<Game, Rc<Thermograph>>,
    pub(super) positions: FxHashMap<Position, Game>,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// An amount in this side's favour, as Left counts it.
    pub fn signed(self, amount: &Number) -> Number {
        if self == Self::Left { amount.clone() } else { -amount }
    }

    pub fn best(self, numbers: impl IntoIterator<Item = Number>) -> Option<Number> {
        if self == Self::Left { numbers.into_iter().max() } else { numbers.into_iter().min() }
    }

    /// A pair in the order in which "the first is no better for this side" reads as "at most".
    fn ordered(self, worse: Game, better: Game) -> (Game, Game) {
        if self == Self::Left { (worse, better) } else { (better, worse) }
    }
}

impl Game {
    pub const ZERO: Self = Self(0);
}

impl AsMut<Budget> for Games {
    fn as_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

impl Games {
    pub fn new(steps: u64) -> Self {
        Self {
            budget: Budget::new(steps),
            nodes: vec![Node { number: Some(Number::ZERO), options: None, canonical: Some(Game::ZERO) }],
            numbers: [(Number::ZERO, Game::ZERO)].into_iter().collect(),
            forms: FxHashMap::default(),
            order: FxHashMap::default(),
            results: FxHashMap::default(),
            thermographs: FxHashMap::default(),
            positions: FxHashMap::default(),
        }
    }

    fn push(&mut self, node: Node) -> Result<Game> {
        self.budget.spend(4 * ENTRY)?;
        let game = Game(u32::try_from(self.nodes.len()).map_err(|_| Stop::TooLarge)?);
        self.nodes.push(node);
        Ok(game)
    }

    pub fn number(&mut self, number: &Number) -> Result<Game> {
        self.budget.spend(number.cost())?;
        if let Some(&game) = self.numbers.get(number) {
            return Ok(game);
        }
        if !number.is_dyadic() {
            return Err(Stop::Disagrees(format!("{number} is not a game")));
        }
        let game = self.push(Node { number: Some(number.clone()), options: None, canonical: None })?;
        self.numbers.insert(number.clone(), game);
        Ok(game)
    }

    pub fn as_number(&self, game: Game) -> Option<&Number> {
        self.nodes[game.0 as usize].number.as_ref()
    }

    pub fn options(&mut self, game: Game, side: Side) -> Result<Options> {
        let node = &self.nodes[game.0 as usize];
        if let Some(options) = &node.options {
            return Ok(Rc::clone(&options[side as usize]));
        }
        // n = {n − 1 | }, −n = { | 1 − n}, and m/2ᵏ = {(m − 1)/2ᵏ | (m + 1)/2ᵏ}.
        let number = node.number.clone().unwrap_or(Number::ZERO);
        let mut options = [Options::default(), Options::default()];
        for side in Side::BOTH {
            if !number.is_integer() || side.signed(&number) > Number::ZERO {
                options[side as usize] = [self.number(&(&number - &side.signed(&number.grain())))?].into();
            }
        }
        Ok(Rc::clone(&self.nodes[game.0 as usize].options.insert(options)[side as usize]))
    }

    /// G ≤ H if Left, moving first in G − H, has no winning move: no Gᴸ ≥ H and no Hᴿ ≤ G.
    pub fn at_most(&mut self, game: Game, other: Game) -> Result<bool> {
        if let (Some(one), Some(other)) = (self.as_number(game), self.as_number(other)) {
            let (holds, cost) = (one <= other, one.cost().max(other.cost()));
            return self.budget.spend(cost).map(|()| holds);
        }
        self.budget.spend(1)?;
        if let Some(&known) = self.order.get(&(game, other)) {
            return Ok(known);
        }
        let holds = Budget::descend(self, |games| {
            for &option in games.options(game, Side::Left)?.iter() {
                if games.at_most(other, option)? {
                    return Ok(false);
                }
            }
            for &option in games.options(other, Side::Right)?.iter() {
                if games.at_most(option, game)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.budget.spend(ENTRY)?;
        self.order.insert((game, other), holds);
        Ok(holds)
    }

    /// Whether `better` is at least as good as `worse` for this side.
    pub fn is_as_good(&mut self, side: Side, better: Game, worse: Game) -> Result<bool> {
        let (low, high) = side.ordered(worse, better);
        self.at_most(low, high)
    }

    /// The canonical form of the game with these options.
    pub fn game(&mut self, [left, right]: [Vec<Game>; 2]) -> Result<Game> {
        let left = self.undominated(left, Side::Left, Self::at_most)?;
        let right = self.undominated(right, Side::Right, Self::at_most)?;
        let written = self.form(&[left.clone(), right.clone()])?;
        if self.as_number(written).is_some() {
            return Ok(written);
        }
        if let Some(canonical) = self.nodes[written.0 as usize].canonical {
            return Ok(canonical);
        }
        let simplest = self.simplify([left, right], written, Self::at_most)?;
        let canonical = self.form(&simplest)?;
        self.nodes[written.0 as usize].canonical = Some(canonical);
        Ok(canonical)
    }

    /// The game with just these options, which are sorted and undominated.
    fn form(&mut self, sides: &[Vec<Game>; 2]) -> Result<Game> {
        self.budget.spend(ENTRY)?;
        let lone_number = |side: &[Game]| match side {
            [] => Some(None),
            [only] => self.as_number(*only).map(Some),
            _ => None,
        };
        if let (Some(low), Some(high)) = (lone_number(&sides[0]), lone_number(&sides[1]))
            && low.zip(high).is_none_or(|(low, high)| low < high)
        {
            let simplest = self.simplest_between(low.cloned(), high.cloned())?;
            return self.number(&simplest);
        }
        let options: [Options; 2] = sides.each_ref().map(|side| side[..].into());
        if let Some(&game) = self.forms.get(&options) {
            return Ok(game);
        }
        let game = self.push(Node { number: None, options: Some(options.clone()), canonical: None })?;
        self.forms.insert(options, game);
        Ok(game)
    }

    /// The simplicity rule: 0 if it fits, else the integer nearest 0, else the fraction with the coarsest grain.
    fn simplest_between(&mut self, low: Option<Number>, high: Option<Number>) -> Result<Number> {
        let low = match (low, &high) {
            (Some(low), _) if low >= Number::ZERO => low,
            (low, Some(high)) if *high <= Number::ZERO => {
                return Ok(-&self.simplest_between(Some(-high), low.map(|low| -&low))?);
            }
            _ => return Ok(Number::ZERO),
        };
        let mut grain = Number::ONE;
        loop {
            self.budget.spend(4 * low.cost().max(grain.cost()))?;
            let next = &(&(&low / &grain).floor() + &Number::ONE) * &grain;
            if high.as_ref().is_none_or(|high| next < *high) {
                return Ok(next);
            }
            grain = grain.half();
        }
    }

    fn undominated(&mut self, mut options: Vec<Game>, side: Side, at_most: Order) -> Result<Vec<Game>> {
        self.budget.spend(options.len() as u64)?;
        options.sort_unstable();
        options.dedup();
        let mut kept: Vec<Game> = Vec::with_capacity(options.len());
        'options: for option in options {
            for place in (0..kept.len()).rev() {
                let (low, high) = side.ordered(option, kept[place]);
                if at_most(self, low, high)? {
                    continue 'options;
                } else if at_most(self, high, low)? {
                    kept.remove(place);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// Deletes dominated options and bypasses reversible ones, until there are none. `whole` has their value.
    pub(super) fn simplify(
        &mut self,
        mut sides: [Vec<Game>; 2],
        whole: Game,
        at_most: Order,
    ) -> Result<[Vec<Game>; 2]> {
        for side in Side::BOTH {
            let (mut waiting, mut kept) = (std::mem::take(&mut sides[side as usize]), Vec::new());
            'options: while let Some(option) = waiting.pop() {
                for &reply in self.options(option, side.other())?.iter() {
                    let (low, high) = side.ordered(reply, whole);
                    if at_most(self, low, high)? {
                        waiting.extend(self.options(reply, side)?.iter());
                        continue 'options;
                    }
                }
                kept.push(option);
            }
            sides[side as usize] = self.undominated(kept, side, at_most)?;
        }
        Ok(sides)
    }

    pub(super) fn remembered(
        &mut self,
        operation: Operation,
        compute: impl FnOnce(&mut Self) -> Result<Game>,
    ) -> Result<Game> {
        self.budget.spend(2)?;
        if let Some(&known) = self.results.get(&operation) {
            return Ok(known);
        }
        let result = Budget::descend(self, compute)?;
        self.budget.spend(ENTRY)?;
        self.results.insert(operation, result);
        Ok(result)
    }

    /// Each option of each side, changed.
    pub fn map_options<T>(
        &mut self,
        game: Game,
        mut change: impl FnMut(&mut Self, Side, Game) -> Result<T>,
    ) -> Result<[Vec<T>; 2]> {
        let mut sides = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for &option in self.options(game, side)?.iter() {
                sides[side as usize].push(change(self, side, option)?);
            }
        }
        Ok(sides)
    }
}
