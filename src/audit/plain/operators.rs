//! Sums, measures and operators, each by its recursive definition on canonical forms.

use super::games::Operation;
use super::{Game, Games, Number, Result, Side};

impl Games {
    pub fn negative(&mut self, game: Game) -> Result<Game> {
        if let Some(negative) = self.as_number(game).map(|number| -number) {
            return self.number(&negative);
        }
        self.remembered(Operation::Negative(game), |games| {
            let [left, right] = games.map_options(game, |games, _, option| games.negative(option))?;
            games.game([right, left])
        })
    }

    /// A move is made in either part, but by the translation theorem never in a number.
    pub fn add(&mut self, one: Game, other: Game) -> Result<Game> {
        match (self.as_number(one), self.as_number(other)) {
            _ if one == Game::ZERO || other == Game::ZERO => Ok(one.max(other)),
            (Some(one), Some(other)) => self.number(&(one + other)),
            _ => self.remembered(Operation::Sum(one.min(other), one.max(other)), |games| {
                let (mut left, mut right) = (Vec::new(), Vec::new());
                for (part, rest) in [(one, other), (other, one)] {
                    if games.as_number(part).is_none() {
                        let moved = games.map_options(part, |games, _, option| games.add(option, rest))?;
                        left.extend(&moved[0]);
                        right.extend(&moved[1]);
                    }
                }
                games.game([left, right])
            }),
        }
    }

    pub fn subtract(&mut self, one: Game, other: Game) -> Result<Game> {
        let negative = self.negative(other)?;
        self.add(one, negative)
    }

    pub fn sum(&mut self, parts: impl IntoIterator<Item = Game>) -> Result<Game> {
        parts.into_iter().try_fold(Game::ZERO, |sum, part| self.add(sum, part))
    }

    /// An integer number of copies, added one at a time.
    pub fn copies(&mut self, count: &Number, game: Game) -> Result<Game> {
        if let Some(product) = self.as_number(game).map(|number| number * count) {
            return self.number(&product);
        }
        let game = if *count < Number::ZERO { self.negative(game)? } else { game };
        let count = count.abs().to_count().unwrap_or(u64::MAX);
        self.budget.foresee(count.saturating_mul(100))?;
        self.sum((0..count).map(|_| game))
    }

    pub fn nimber(&mut self, size: u64) -> Result<Game> {
        self.budget.foresee(size.saturating_pow(3))?;
        let (mut heap, mut smaller) = (Game::ZERO, Vec::new());
        for _ in 0..size {
            smaller.push(heap);
            heap = self.game([smaller.clone(), smaller.clone()])?;
        }
        Ok(heap)
    }

    pub fn up(&mut self) -> Result<Game> {
        let star = self.nimber(1)?;
        self.game([vec![Game::ZERO], vec![star]])
    }

    /// `"L"`, `"R"`, `"N"` or `"P"`.
    pub fn outcome(&mut self, game: Game) -> Result<&'static str> {
        Ok(match (self.at_most(Game::ZERO, game)?, self.at_most(game, Game::ZERO)?) {
            (true, true) => "P",
            (true, false) => "L",
            (false, true) => "R",
            (false, false) => "N",
        })
    }

    /// A measure that is a dyadic number, kept in the table as a game.
    fn measure(
        &mut self,
        operation: Operation,
        compute: impl FnOnce(&mut Self) -> Result<Option<Number>>,
    ) -> Result<Number> {
        let measure = self.remembered(operation, |games| {
            let number = compute(games)?.unwrap_or(Number::ZERO);
            games.number(&number)
        })?;
        Ok(self.as_number(measure).cloned().unwrap_or(Number::ZERO))
    }

    pub fn stop(&mut self, game: Game, mover: Side) -> Result<Number> {
        if let Some(number) = self.as_number(game) {
            return Ok(number.clone());
        }
        self.measure(Operation::Stop(game, mover), |games| {
            let options = games.options(game, mover)?;
            let stops = options.iter().map(|&option| games.stop(option, mover.other()));
            Ok(mover.best(stops.collect::<Result<Vec<_>>>()?))
        })
    }

    pub fn birthday(&mut self, game: Game) -> Result<Number> {
        match self.as_number(game) {
            Some(integer) if integer.is_integer() => Ok(integer.abs()),
            _ => self.measure(Operation::Birthday(game), |games| games.above_options(game, Self::birthday)),
        }
    }

    pub fn depth(&mut self, game: Game) -> Result<Number> {
        match self.as_number(game) {
            Some(_) => Ok(Number::ZERO),
            None => self.measure(Operation::Depth(game), |games| games.above_options(game, Self::depth)),
        }
    }

    fn above_options(
        &mut self,
        game: Game,
        height: fn(&mut Self, Game) -> Result<Number>,
    ) -> Result<Option<Number>> {
        let heights = self.map_options(game, |games, _, option| height(games, option))?;
        Ok(heights.iter().flatten().max().map(|highest| highest + &Number::ONE))
    }

    /// {f(Gᴸ) + bonus | f(Gᴿ) − bonus}.
    fn with_bonus(
        &mut self,
        game: Game,
        bonus: Game,
        change: impl Fn(&mut Self, Game) -> Result<Game>,
    ) -> Result<Game> {
        let sides = self.map_options(game, |games, side, option| {
            let changed = change(games, option)?;
            if side == Side::Left { games.add(changed, bonus) } else { games.subtract(changed, bonus) }
        })?;
        self.game(sides)
    }

    /// Each move pays the tax, unless the game has frozen at a lower one.
    pub fn cool(&mut self, game: Game, tax: &Number) -> Result<Game> {
        let graph = self.thermograph(game)?;
        if *tax > graph.temperature {
            return self.number(&graph.mean);
        }
        let bonus = self.number(&-tax)?;
        self.remembered(Operation::Cool(game, bonus), |games| {
            games.with_bonus(game, bonus, |games, option| games.cool(option, tax))
        })
    }

    pub fn heat(&mut self, game: Game, bonus: Game) -> Result<Game> {
        if self.as_number(game).is_some() {
            return Ok(game);
        }
        self.remembered(Operation::Heat(game, bonus), |games| {
            games.with_bonus(game, bonus, |games, option| games.heat(option, bonus))
        })
    }

    pub fn overheat(&mut self, game: Game, unit: Game, bonus: Game) -> Result<Game> {
        if let Some(integer) = self.as_number(game).filter(|number| number.is_integer()).cloned() {
            return self.copies(&integer, unit);
        }
        self.remembered(Operation::Overheat(game, unit, bonus), |games| {
            games.with_bonus(game, bonus, |games, option| games.overheat(option, unit, bonus))
        })
    }

    /// Grossman and Siegel: simplify as for the canonical form, but ignoring infinitesimal differences.
    pub fn reduced(&mut self, game: Game) -> Result<Game> {
        let stop = self.stop(game, Side::Left)?;
        if stop == self.stop(game, Side::Right)? {
            return self.number(&stop);
        }
        self.remembered(Operation::Reduced(game), |games| {
            let sides = games.map_options(game, |games, _, option| games.reduced(option))?;
            let sides = games.simplify(sides, game, |games, one, other| {
                let difference = games.subtract(one, other)?;
                Ok(games.stop(difference, Side::Left)? <= Number::ZERO)
            })?;
            games.game(sides)
        })
    }

    /// {aw(Gᴸ) − 2 | aw(Gᴿ) + 2}, but if that is an integer, the remote star chooses among those that fit.
    pub fn atomic_weight(&mut self, game: Game) -> Result<Game> {
        self.remembered(Operation::AtomicWeight(game), |games| {
            let sides = games.map_options(game, |games, side, option| {
                let (weight, two) = (games.atomic_weight(option)?, games.number(&side.signed(&2.into()))?);
                games.subtract(weight, two)
            })?;
            let guess = games.game(sides.clone())?;
            if game == Game::ZERO || !games.as_number(guess).is_some_and(Number::is_integer) {
                return Ok(guess);
            }
            // A nimber born later than the game is none of its positions.
            let birthday = games.birthday(game)?.to_count().unwrap_or(u64::MAX);
            let remote = games.nimber(birthday.saturating_add(1))?;
            for side in Side::BOTH {
                if games.is_as_good(side, game, remote)? {
                    return games.furthest_integer(side, guess, &sides[side.other() as usize]);
                }
            }
            Ok(Game::ZERO)
        })
    }

    /// Goes on from `integer` in a side's favour, while the next is as good for it as none of the `limits`.
    fn furthest_integer(&mut self, side: Side, mut integer: Game, limits: &[Game]) -> Result<Game> {
        let step = self.number(&side.signed(&Number::ONE))?;
        loop {
            let next = self.add(integer, step)?;
            for &limit in limits {
                if self.is_as_good(side, next, limit)? {
                    return Ok(integer);
                }
            }
            integer = next;
        }
    }

    /// A move in the base sweeps away the branch.
    pub fn ordinal_sum(&mut self, base: Game, branch: Game) -> Result<Game> {
        self.remembered(Operation::OrdinalSum(base, branch), |games| {
            let mut sides = games.map_options(branch, |games, _, option| games.ordinal_sum(base, option))?;
            for side in Side::BOTH {
                sides[side as usize].extend(games.options(base, side)?.iter());
            }
            games.game(sides)
        })
    }

    /// The least multiple b of `step` with −b ≤ pile − mean ≤ b, by doubling and then halving.
    pub fn bound(&mut self, pile: Game, mean: &Number, step: &Number) -> Result<Number> {
        let mut holds = |bound: &Number| -> Result<bool> {
            let (low, high) = (self.number(&(mean - bound))?, self.number(&(mean + bound))?);
            Ok(self.at_most(low, pile)? && self.at_most(pile, high)?)
        };
        let (mut fails, mut enough) = (-step, Number::ZERO);
        while !holds(&enough)? {
            (fails, enough) = (enough.clone(), &(&enough + &enough) + step);
        }
        while &enough - &fails > *step {
            let middle = (&fails + &enough).half().round(step);
            (fails, enough) = if holds(&middle)? { (fails, middle) } else { (middle, enough) };
        }
        Ok(enough)
    }

    pub fn account(&mut self, regions: &[Game]) -> Result<Number> {
        let (mut estimate, mut temperatures) = (Number::ZERO, Vec::new());
        for &region in regions {
            let graph = self.thermograph(region)?;
            estimate = &estimate + &graph.mean;
            temperatures.push(graph.temperature.clone().max(Number::ZERO));
        }
        temperatures.sort();
        let turns = temperatures.iter().rev().zip(Side::BOTH.into_iter().cycle());
        Ok(turns.fold(estimate, |estimate, (temperature, mover)| &estimate + &mover.signed(temperature)))
    }
}
