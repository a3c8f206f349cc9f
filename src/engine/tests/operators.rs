//! The operators against their definitions, and against the theorems that characterise them.

use proptest::prelude::*;

use super::{Written, atom, hot, nested, seeded, store, written};
use crate::engine::{Error, Game, Player, Rational, Result, Store};

fn all_small(levels: u32) -> BoxedStrategy<Written> {
    nested(atom(Just(0)).boxed(), levels, 1, 0)
}

/// {image(Gᴸ) + bonus | image(Gᴿ) − bonus}, with nothing remembered.
fn rewarded(
    store: &mut Store,
    game: Game,
    bonus: Game,
    image: &dyn Fn(&mut Store, Game) -> Result<Game>,
) -> Result<Game> {
    let mut sides = [Vec::new(), Vec::new()];
    for (player, bonus) in Player::BOTH.into_iter().zip([bonus, store.neg(bonus)?]) {
        for option in store.options(game, player)? {
            let image = image(store, option)?;
            sides[player as usize].push(store.add(image, bonus)?);
        }
    }
    store.from_options(&sides[0], &sides[1])
}

fn plainly_heated(store: &mut Store, game: Game, bonus: Game) -> Result<Game> {
    if game.is_number() {
        return Ok(game);
    }
    rewarded(store, game, bonus, &|store, option| plainly_heated(store, option, bonus))
}

fn plainly_overheated(store: &mut Store, game: Game, unit: Game, bonus: Game) -> Result<Game> {
    match store.as_number(game).filter(Rational::is_integer) {
        Some(integer) => store.multiply(&integer, unit),
        None => rewarded(store, game, bonus, &|store, option| plainly_overheated(store, option, unit, bonus)),
    }
}

fn plain_ordinal_sum(store: &mut Store, base: Game, branch: Game) -> Result<Game> {
    let mut sides = [store.options(base, Player::Left)?, store.options(base, Player::Right)?];
    for player in Player::BOTH {
        for option in store.options(branch, player)? {
            sides[player as usize].push(plain_ordinal_sum(store, base, option)?);
        }
    }
    store.from_options(&sides[0], &sides[1])
}

fn ups_and_star(store: &mut Store, ups: i64, nimber: i64) -> Result<Game> {
    store.infinitesimal_sum(&Rational::ZERO, &ups.into(), &nimber.into())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cooling_follows_the_walls_and_respects_sums(first in hot(2), second in written(2), eighths in 0..24_i64) {
        let (mut store, tax) = (store(), Rational::new(eighths, 8));
        let games = [first.value(&mut store)?, second.value(&mut store)?];
        let cooled = [store.cool(games[0], &tax)?, store.cool(games[1], &tax)?];
        let graph = store.thermograph(games[0])?;
        for player in Player::BOTH {
            prop_assert_eq!(store.stop(cooled[0], player)?, graph.wall(player).at(&tax));
        }
        prop_assert_eq!(cooled[0].is_number(), tax > graph.temperature);
        let sum = store.add(games[0], games[1])?;
        prop_assert_eq!(store.cool(sum, &tax)?, store.add(cooled[0], cooled[1])?);
    }

    #[test]
    fn heating_and_overheating_are_as_defined(game in written(2), unit in atom(0..=4_i64), bonus in atom(-8..=8_i64)) {
        let mut store = store();
        let [game, unit, bonus] = [game.value(&mut store)?, unit.value(&mut store)?, bonus.value(&mut store)?];
        prop_assert_eq!(store.heat(game, bonus)?, plainly_heated(&mut store, game, bonus)?);
        prop_assert_eq!(store.overheat(game, unit, bonus)?, plainly_overheated(&mut store, game, unit, bonus)?);
    }

    #[test]
    fn the_reduced_form_is_one_for_all_that_are_infinitesimally_close(game in hot(3), small in all_small(1)) {
        let mut store = store();
        let (game, small) = (game.value(&mut store)?, small.value(&mut store)?);
        let (reduced, nudged) = (store.reduced(game)?, store.add(game, small)?);
        let difference = store.sub(game, reduced)?;
        for player in Player::BOTH {
            prop_assert_eq!(store.stop(difference, player)?, Rational::ZERO);
        }
        prop_assert_eq!(store.reduced(nudged)?, reduced);
        prop_assert!(store.depth(reduced)? <= store.depth(game)?);
    }

    #[test]
    fn atomic_weights_add_and_count_ups_beside_a_remote_star(first in all_small(3), second in all_small(1)) {
        let mut store = store();
        let games = [first.value(&mut store)?, second.value(&mut store)?];
        let weights = [store.atomic_weight(games[0])?, store.atomic_weight(games[1])?];
        let sum = store.add(games[0], games[1])?;
        prop_assert_eq!(store.atomic_weight(sum)?, store.add(weights[0], weights[1])?);
        for ups in -3..=3 {
            let (rival, threshold) = (ups_and_star(&mut store, ups, 16)?, store.number(&(ups + 1).into())?);
            prop_assert_eq!(store.le(rival, games[0])?, store.le(threshold, weights[0])?);
        }
    }

    #[test]
    fn ordinal_sums_are_as_defined(base in written(1), branch in written(2)) {
        let mut store = store();
        let (base, branch) = (base.value(&mut store)?, branch.value(&mut store)?);
        prop_assert_eq!(store.ordinal_sum(base, branch)?, plain_ordinal_sum(&mut store, base, branch)?);
    }
}

#[test]
fn the_formulas_for_ordinal_sums_of_numbers_and_nimbers_are_as_defined() -> Result<()> {
    let mut store = store();
    let mut games = vec![ups_and_star(&mut store, 0, 1)?, ups_and_star(&mut store, 0, 3)?];
    for eighths in -24..=24 {
        games.push(store.number(&Rational::new(eighths, 8))?);
    }
    for (&base, &branch) in games.iter().flat_map(|base| games.iter().map(move |branch| (base, branch))) {
        assert_eq!(store.ordinal_sum(base, branch)?, plain_ordinal_sum(&mut store, base, branch)?);
    }
    Ok(())
}

#[test]
fn a_long_game_is_heated_without_a_deep_stack_and_a_hopeless_sum_is_refused() -> Result<()> {
    let mut store = store();
    let (ups, one) = (ups_and_star(&mut store, 20_000, 0)?, store.number(&Rational::ONE)?);
    let heated = store.heat(ups, one)?;
    assert_eq!(store.stop(heated, Player::Left)?, Rational::ONE);
    let far = store.number(&Rational::from(-1_000_000_000_000))?;
    assert!(matches!(store.ordinal_sum(one, far), Err(Error::Limit(_))));
    Ok(())
}
