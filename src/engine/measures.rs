//! Numbers that measure games: birthdays, depths, bounds on piles and the endgame account.

use super::simplicity::birthday_of_number;
use super::store::table_bytes;
use super::{Error, Game, Player, Rational, Result, Store};

impl Store {
    /// The height of the canonical form's tree.
    pub fn birthday(&mut self, game: Game) -> Result<Rational> {
        if let Some(infinitesimal) = self.as_infinitesimal(game.shape) {
            return Ok(&birthday_of_number(&self.unpack(game.offset)) + &infinitesimal.height());
        }
        if let Some(birthday) = self.memo.birthdays.get(&game) {
            return Ok(birthday.clone());
        }
        let birthday = self.one_more_than_options(game, Self::birthday)?;
        self.memo.birthdays.insert(game, birthday.clone());
        Ok(birthday)
    }

    /// The most moves, by either player in any order, before a number is reached.
    pub fn depth(&mut self, game: Game) -> Result<Rational> {
        if let Some(infinitesimal) = self.as_infinitesimal(game.shape) {
            return Ok(infinitesimal.height());
        }
        if let Some(depth) = self.memo.depths.get(&game.shape) {
            return Ok(depth.clone());
        }
        let depth = self.one_more_than_options(game, Self::depth)?;
        self.memo.depths.insert(game.shape, depth.clone());
        Ok(depth)
    }

    fn one_more_than_options(
        &mut self,
        game: Game,
        measure: fn(&mut Self, Game) -> Result<Rational>,
    ) -> Result<Rational> {
        let mut greatest = Rational::ZERO;
        for player in Player::BOTH {
            for option in self.unordered_options(game, player)? {
                let measured = self.descend(|store| measure(store, option))?;
                self.meter.charge(8 * measured.cost())?;
                greatest = greatest.max(measured);
            }
        }
        self.meter.allocate(table_bytes::<(Game, Rational)>() + greatest.bits() / 8)?;
        Ok(&greatest + &Rational::ONE)
    }

    /// The least multiple b ≥ 0 of `step` with −b ≤ nG − n·mean(G) ≤ b, found by comparing games.
    pub fn bound(&mut self, game: Game, copies: u64, step: &Rational) -> Result<Rational> {
        if !step.is_positive() || !step.is_dyadic() {
            let message = "the step of a bound must be positive, with a power of 2 for its denominator";
            return Err(Error::Invalid(format!("{message}, such as 1/16")));
        }
        let mean = self.mean(game)?;
        let mean = self.number(&mean)?;
        let centred = self.sub(game, mean)?;
        let excess = self.multiply(&num_bigint::BigInt::from(copies).into(), centred)?;
        if excess == Game::ZERO {
            return Ok(Rational::ZERO);
        }
        let (mut too_small, mut enough) = (Rational::ZERO, step.clone());
        while !self.lies_within(excess, &enough)? {
            (too_small, enough) = (enough.clone(), &enough + &enough);
        }
        while &(&enough - &too_small) > step {
            let middle = (&too_small + &enough).half();
            if self.lies_within(excess, &middle)? {
                enough = middle;
            } else {
                too_small = middle;
            }
        }
        Ok(enough)
    }

    fn lies_within(&mut self, game: Game, bound: &Rational) -> Result<bool> {
        self.meter.charge(8 * bound.cost())?;
        let (lowest, highest) = (self.number(&-bound)?, self.number(bound)?);
        Ok(self.le(lowest, game)? && self.le(game, highest)?)
    }

    /// The estimate of a sum's Left stop: the means, plus the positive temperatures from the largest
    /// down with alternating signs.
    pub fn account(&mut self, regions: &[Game]) -> Result<Rational> {
        let mut estimate = Rational::ZERO;
        let mut temperatures = Vec::new();
        for &region in regions {
            estimate = &estimate + &self.mean(region)?;
            temperatures.push(self.temperature(region)?.max(Rational::ZERO));
            self.meter.charge(16 * estimate.cost())?;
        }
        temperatures.sort_unstable();
        for (temperature, player) in temperatures.iter().rev().zip(Player::BOTH.into_iter().cycle()) {
            estimate = &estimate + &player.gain(temperature);
        }
        Ok(estimate)
    }
}
