//! Arithmetic on both sides of every point at which it widens.

use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;

use super::{Written, seeded, store, written};
use crate::engine::{Game, Player, Rational, Result, Store};

fn near_a_power_of_two() -> impl Strategy<Value = BigInt> {
    let exponents = proptest::sample::select(vec![0_u32, 1, 10, 20, 31, 32, 63, 64, 100]);
    (exponents, -2..=2, any::<bool>()).prop_map(|(exponent, error, is_negative)| {
        ((BigInt::from(1) << exponent) + error) * if is_negative { -1 } else { 1 }
    })
}

fn fraction() -> impl Strategy<Value = BigRational> {
    let denominator = near_a_power_of_two().prop_filter("not zero", |number| number.bits() > 0);
    (near_a_power_of_two(), denominator).prop_map(BigRational::from)
}

fn dyadic() -> impl Strategy<Value = Rational> {
    let exponents = proptest::sample::select(vec![0, 1, 10, 11, 31, 32, 64, 100]);
    (near_a_power_of_two(), exponents)
        .prop_map(|(top, exponent)| &top.into() / &Rational::power_of_two(exponent))
}

/// The game with every number at which it stops multiplied by `factor`, which keeps the order of games.
fn scaled(store: &mut Store, game: Game, factor: &Rational) -> Result<Game> {
    if let Some(number) = store.as_number(game) {
        return store.number(&(&number * factor));
    }
    let [left, right] = Player::BOTH.map(|player| {
        store
            .options(game, player)?
            .into_iter()
            .map(|option| scaled(store, option, factor))
            .collect::<Result<Vec<_>>>()
    });
    store.from_options(&left?, &right?)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn arithmetic_agrees_with_big_rationals(first in fraction(), second in fraction()) {
        let (ours, other) = (Rational::from(first.clone()), Rational::from(second.clone()));
        prop_assert_eq!(&ours + &other, (&first + &second).into());
        prop_assert_eq!(&ours - &other, (&first - &second).into());
        prop_assert_eq!(&ours * &other, (&first * &second).into());
        prop_assert!(other.is_zero() || &ours / &other == (&first / &second).into());
        prop_assert_eq!(-&ours, (-&first).into());
        prop_assert_eq!(ours.floor(), first.floor().into());
        prop_assert_eq!(ours.cmp(&other), first.cmp(&second));
        prop_assert_eq!(ours.to_string(), first.to_string());
    }

    #[test]
    fn numbers_behave_as_games(first in dyadic(), second in dyadic()) {
        let mut store = store();
        let games = (store.number(&first)?, store.number(&second)?);
        prop_assert_eq!(store.add(games.0, games.1)?, store.number(&(&first + &second))?);
        prop_assert_eq!(store.sub(games.0, games.1)?, store.number(&(&first - &second))?);
        prop_assert_eq!(store.compare(games.0, games.1)?, Some(first.cmp(&second)));
        let between = store.from_options(&[games.0], &[games.1])?;
        if first >= second {
            prop_assert_eq!(store.temperature(between)?, (&first - &second).half());
        } else {
            // The simplest number in an interval is the one whose options lie outside it.
            let value = |game| store.as_number(game).unwrap();
            prop_assert!(first < value(between) && value(between) < second);
            for (player, end) in [(Player::Left, games.0), (Player::Right, games.1)] {
                for option in store.options(between, player)? {
                    prop_assert!(store.is_no_better(player, option, end)?);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn games_on_wide_numbers_behave_as_those_on_small_ones(terms in [written(2), written(1)], factor in dyadic()) {
        prop_assume!(factor.is_positive());
        let mut store = store();
        let [first, second] = terms.map(|term: Written| term.value(&mut store).unwrap());
        let wide = (scaled(&mut store, first, &factor)?, scaled(&mut store, second, &factor)?);
        prop_assert_eq!(store.compare(wide.0, wide.1)?, store.compare(first, second)?);
        let sum = store.add(first, second)?;
        prop_assert_eq!(store.add(wide.0, wide.1)?, scaled(&mut store, sum, &factor)?);
        prop_assert_eq!(store.mean(wide.0)?, &store.mean(first)? * &factor);
    }
}
