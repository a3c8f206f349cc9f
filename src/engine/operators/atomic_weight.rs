//! Atomic weights of all-small games.

use super::Images;
use crate::engine::{Error, Game, Player, Rational, Result, Store};

impl Store {
    /// How many ups an all-small game is worth beside a remote star.
    pub fn atomic_weight(&mut self, game: Game) -> Result<Game> {
        self.with_images(|store, images| store.weight(game, images, &mut 1))
    }

    /// No nimber that has been met is larger than `largest_nimber`.
    fn weight(&mut self, game: Game, images: &mut Images, largest_nimber: &mut u64) -> Result<Game> {
        let stops = self.stops(game)?;
        if stops.values != [Game::ZERO.offset; 2] {
            let message = "only an all-small game has an atomic weight, and play in this one can reach a \
                           number other than 0";
            return Err(Error::Invalid(message.to_owned()));
        }
        if let Some(infinitesimal) = self.as_infinitesimal(game.shape) {
            *largest_nimber = (*largest_nimber).max(infinitesimal.nimber | 1);
            return self.number(&infinitesimal.ups.into());
        }
        self.image_of(game, images, |store, images| {
            let bonus = store.number(&Rational::from(-2))?;
            let mut sides = [Vec::new(), Vec::new()];
            let guess = store.rebuild(game, |store, option, player| {
                let weight = store.weight(option, images, largest_nimber)?;
                let adjusted = store.reward(weight, player, bonus)?;
                sides[player as usize].push(adjusted);
                Ok(adjusted)
            })?;
            if !store.as_number(guess).is_some_and(|number| number.is_integer()) {
                return Ok(guess);
            }
            let remote = Rational::from(num_bigint::BigInt::from(*largest_nimber) + 1);
            let remote_star = store.infinitesimal_sum(&Rational::ZERO, &Rational::ZERO, &remote)?;
            match store.compare(game, remote_star)? {
                Some(order) if order.is_gt() => store.best_integer(Player::Left, &sides[1]),
                Some(_) => store.best_integer(Player::Right, &sides[0]),
                None => Ok(Game::ZERO),
            }
        })
    }

    /// For Left, the greatest integer that is less than or confused with each of `limits`.
    fn best_integer(&mut self, player: Player, limits: &[Game]) -> Result<Game> {
        let mut gains = Vec::new();
        for &limit in limits {
            let gain = player.gain(&self.stop(limit, player)?).floor();
            let integer = self.number(&player.gain(&gain))?;
            let is_too_good = self.is_no_better(player, limit, integer)?;
            gains.push(if is_too_good { &gain - &Rational::ONE } else { gain });
        }
        self.number(&player.gain(&gains.into_iter().min().unwrap_or(Rational::ZERO)))
    }
}
