//! Cooling, heating, overheating, and the reduced canonical form.

use super::Images;
use crate::engine::{Error, Game, Player, Rational, Result, Store};

impl Store {
    /// Taxes every move by `tax`. Cooling by exactly the temperature keeps the infinitesimal.
    pub fn cool(&mut self, game: Game, tax: &Rational) -> Result<Game> {
        if tax.is_negative() || !tax.is_dyadic() {
            let message = "a game is cooled by a number from 0 up, with a power of 2 for its denominator";
            return Err(Error::Invalid(message.to_owned()));
        }
        if tax.is_zero() {
            return Ok(game);
        }
        self.with_images(|store, images| store.cooled(game, tax, images))
    }

    fn cooled(&mut self, game: Game, tax: &Rational, images: &mut Images) -> Result<Game> {
        self.translated_image_of(game, images, |store, game, images| {
            if store.temperature(game)? < *tax {
                let mean = store.mean(game)?;
                return store.number(&mean);
            }
            let bonus = store.number(&-tax)?;
            store.rebuild(game, |store, option, player| {
                let cooled = store.cooled(option, tax, images)?;
                store.reward(cooled, player, bonus)
            })
        })
    }

    /// Pays `bonus` for every move until a number is reached.
    pub fn heat(&mut self, game: Game, bonus: Game) -> Result<Game> {
        if bonus == Game::ZERO {
            return Ok(game);
        }
        self.with_images(|store, images| store.heated(game, bonus, images))
    }

    fn heated(&mut self, game: Game, bonus: Game, images: &mut Images) -> Result<Game> {
        let heat = |store: &mut Self, game, images: &mut Images| {
            store.rebuild(game, |store, option, player| {
                let heated = store.heated(option, bonus, images)?;
                store.reward(heated, player, bonus)
            })
        };
        // Any other bonus can leave a gap between the options, and the simplest number in a gap does not
        // move with the game.
        if game.is_number() || self.as_number(bonus).is_some_and(|bonus| bonus.is_positive()) {
            return self.translated_image_of(game, images, heat);
        }
        self.image_of(game, images, |store, images| heat(store, game, images))
    }

    /// Pays `bonus` for every move until an integer is reached, which becomes that many copies of `unit`.
    pub fn overheat(&mut self, game: Game, unit: Game, bonus: Game) -> Result<Game> {
        self.with_images(|store, images| store.overheated(game, unit, bonus, images))
    }

    fn overheated(&mut self, game: Game, unit: Game, bonus: Game, images: &mut Images) -> Result<Game> {
        self.image_of(game, images, |store, images| {
            if let Some(integer) = store.as_number(game).filter(Rational::is_integer) {
                return store.multiply(&integer, unit);
            }
            store.rebuild(game, |store, option, player| {
                let overheated = store.overheated(option, unit, bonus, images)?;
                store.reward(overheated, player, bonus)
            })
        })
    }

    /// The simplest game that differs from this one by an infinitesimal.
    ///
    /// By the theorem of Calistrate, Grossman and Siegel, it is the game heated by ∗, with the star then
    /// taken from every x∗. Infinitesimals are dropped first, which only keeps the work small.
    pub fn reduced(&mut self, game: Game) -> Result<Game> {
        let star = self.infinitesimal_sum(&Rational::ZERO, &Rational::ZERO, &Rational::ONE)?;
        let stripped = self.with_images(|store, images| store.stripped(game, images))?;
        let heated = self.heat(stripped, star)?;
        self.with_images(|store, images| store.stripped(heated, images))
    }

    /// Puts a number in the place of each position that is infinitesimally close to one.
    fn stripped(&mut self, game: Game, images: &mut Images) -> Result<Game> {
        self.translated_image_of(game, images, |store, shape, images| {
            if store.stop(shape, Player::Right)?.is_zero() {
                return Ok(Game::ZERO);
            }
            store.rebuild(shape, |store, option, _| store.stripped(option, images))
        })
    }
}
