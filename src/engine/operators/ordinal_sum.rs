//! The ordinal sum G : H, in which a move in the base G destroys the branch H.

use super::Images;
use crate::engine::{Game, Options, Player, Rational, Result, Store};

impl Store {
    /// The ordinal sum on the canonical form of the base.
    pub fn ordinal_sum(&mut self, base: Game, branch: Game) -> Result<Game> {
        if base == Game::ZERO {
            return Ok(branch);
        }
        self.with_images(|store, images| store.grafted(base, branch, images))
    }

    fn grafted(&mut self, base: Game, branch: Game, images: &mut Images) -> Result<Game> {
        if branch == Game::ZERO {
            return Ok(base);
        }
        if let (Some(lower), Some(upper)) = (self.as_nimber(base), self.as_nimber(branch)) {
            let height = Rational::from(num_bigint::BigInt::from(lower) + upper);
            return self.infinitesimal_sum(&Rational::ZERO, &Rational::ZERO, &height);
        }
        let integer = self.as_number(base).filter(Rational::is_integer);
        if let (Some(integer), Some(number)) = (integer, self.as_number(branch)) {
            let owner = if integer.is_positive() { Player::Left } else { Player::Right };
            let gain = self.number_on_integer(&integer.abs(), &owner.gain(&number))?;
            return self.number(&owner.gain(&gain));
        }
        self.image_of(branch, images, |store, images| {
            let mut sides = [Options::new(), Options::new()];
            for player in Player::BOTH {
                sides[player as usize] = store.unordered_options(base, player)?;
                for option in store.unordered_options(branch, player)? {
                    sides[player as usize].push(store.grafted(base, option, images)?);
                }
            }
            store.canonical(sides)
        })
    }

    /// For an integer n > 0: n : x is n + x if x ≥ 0, and otherwise n − 1 + (x + k + 1)/2ᵏ, where k is the
    /// least integer with x + k > 0.
    fn number_on_integer(&mut self, integer: &Rational, number: &Rational) -> Result<Rational> {
        self.meter.charge(8 * (integer.cost() + number.cost()))?;
        if !number.is_negative() {
            return Ok(integer + number);
        }
        let halvings = &(-number).floor() + &Rational::ONE;
        let exponent = halvings.to_u64().unwrap_or(u64::MAX);
        // Reducing a fraction takes time quadratic in its length.
        self.meter.charge((exponent / 16).saturating_pow(2))?;
        let fraction = &(&(number + &halvings) + &Rational::ONE) / &Rational::power_of_two(exponent);
        Ok(&(integer - &Rational::ONE) + &fraction)
    }
}
