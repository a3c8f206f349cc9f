//! Walls, bends, bounds and the account.

use proptest::prelude::*;

use super::textbook::{Textbook, UNIT};
use super::{braces, hot, integer, seeded, store, switch, written};
use crate::engine::{Cause, Game, Player, Rational};

fn fraction(units: i64) -> Rational {
    Rational::new(units, UNIT)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn walls_and_bends_are_the_textbooks(written in hot(3)) {
        let (mut store, mut book) = (store(), Textbook::default());
        let game = written.value(&mut store)?;
        prop_assume!(!game.is_number());
        let thermograph = store.thermograph(game)?;
        let top = (&thermograph.temperature * &UNIT.into()).floor().to_u64().unwrap() as usize + 2;
        let form = book.copy(&mut store, game);
        let sampled = book.thermograph(form, top);
        prop_assert_eq!(&thermograph.temperature, &fraction(sampled.temperature as i64));
        prop_assert_eq!(&thermograph.mean, &fraction(sampled.walls[0][top]));
        for (player, wall) in Player::BOTH.into_iter().zip(&sampled.walls) {
            for (height, &value) in (0..).zip(wall) {
                prop_assert_eq!(thermograph.wall(player).at(&fraction(height)), fraction(value));
            }
            let mut expected = Vec::new();
            for height in (1..sampled.temperature).filter(|&at| wall[at - 1] + wall[at + 1] != 2 * wall[at]) {
                let mut holder = |heights: std::ops::RangeInclusive<usize>| {
                    store.options(game, player).unwrap().into_iter().find(|&option| {
                        let option = book.copy(&mut store, option);
                        book.taxed(option, player as usize, top)[heights.clone()] == wall[heights.clone()]
                    })
                };
                let cause = match holder(height - 1..=height + 1) {
                    Some(option) => Cause::Inherited { option },
                    None => Cause::Handover {
                        from: holder(height - 1..=height).unwrap(),
                        to: holder(height..=height + 1).unwrap(),
                    },
                };
                expected.push((fraction(height as i64), cause));
            }
            let bends = store.bends(game, player)?.into_iter().map(|bend| (bend.height, bend.cause));
            prop_assert_eq!(bends.collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn means_add_and_no_sum_is_hotter_than_its_hottest_part(first in hot(2), second in written(2)) {
        let mut store = store();
        let (first, second) = (first.value(&mut store)?, second.value(&mut store)?);
        let sum = store.add(first, second)?;
        prop_assert_eq!(store.mean(sum)?, &store.mean(first)? + &store.mean(second)?);
        prop_assert!(store.temperature(sum)? <= store.temperature(first)?.max(store.temperature(second)?));
    }

    #[test]
    fn a_bound_is_the_least_that_holds(written in hot(2), copies in 1..4_u8) {
        let mut store = store();
        let (game, step) = (written.value(&mut store)?, Rational::new(3, 16));
        let bound = store.bound(game, copies.into(), &step)?;
        let pile = (0..copies).try_fold(Game::ZERO, |pile, _| store.add(pile, game))?;
        let centre = &store.mean(game)? * &i64::from(copies).into();
        let mut least = Rational::ZERO;
        loop {
            let (lowest, highest) = (store.number(&(&centre - &least))?, store.number(&(&centre + &least))?);
            if store.le(lowest, pile)? && store.le(pile, highest)? {
                break;
            }
            least = &least + &step;
        }
        prop_assert_eq!(bound, least);
    }

    #[test]
    fn the_account_is_exact_on_switches(ends in proptest::collection::vec((-9..9_i64, -9..9_i64), 0..7)) {
        let mut store = store();
        let regions: Vec<_> = ends.iter().map(|&(left, right)| switch(left, right).value(&mut store).unwrap()).collect();
        let sum = regions.iter().try_fold(Game::ZERO, |sum, &region| store.add(sum, region))?;
        prop_assert_eq!(store.account(&regions)?, store.stop(sum, Player::Left)?);
    }
}

#[test]
fn a_wall_passes_from_a_number_to_a_switch() {
    let mut store = store();
    let game = braces(&[integer(3), switch(5, 2)], &[integer(0)]).value(&mut store).unwrap();
    let [from, to] = [integer(3), switch(5, 2)].map(|option| option.value(&mut store).unwrap());
    let bends: Vec<_> =
        store.bends(game, Player::Left).unwrap().into_iter().map(|bend| (bend.height, bend.cause)).collect();
    let expected =
        [(1.into(), Cause::Handover { from, to }), (Rational::new(3, 2), Cause::Inherited { option: to })];
    assert_eq!(bends, expected);
}
