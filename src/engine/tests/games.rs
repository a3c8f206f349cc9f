//! Canonical forms, order and sums.

use proptest::prelude::*;

use super::textbook::{Textbook, UNIT};
use super::{Written, atom, braces, hot, integer, seeded, store, written};
use crate::engine::{Game, Player, Rational};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn forms_and_their_measures_are_the_textbooks(written in written(3)) {
        let (mut store, mut book) = (store(), Textbook::default());
        let (game, form) = (written.value(&mut store)?, book.read(&written));
        prop_assert_eq!(book.copy(&mut store, game), form);
        for player in Player::BOTH {
            prop_assert_eq!(store.stop(game, player)?, Rational::new(book.stop(form, player as usize), UNIT));
        }
        prop_assert_eq!(store.birthday(game)?, book.height(form, false, &mut Default::default()).into());
        prop_assert_eq!(store.depth(game)?, book.height(form, true, &mut Default::default()).into());
    }

    #[test]
    fn order_is_the_textbooks_for_every_translate(
        first in written(2),
        second in written(2),
        shifts in proptest::collection::vec(-8..=8_i64, 6),
    ) {
        let (mut store, mut book) = (store(), Textbook::default());
        let (lower, upper) = (first.value(&mut store)?, second.value(&mut store)?);
        for quarters in shifts.into_iter().chain([0]) {
            let shift = store.number(&Rational::new(quarters, 4))?;
            let upper = store.add(upper, shift)?;
            let forms = [lower, upper].map(|game| book.copy(&mut store, game));
            prop_assert_eq!(store.le(lower, upper)?, book.le(forms[0], forms[1]));
            prop_assert_eq!(store.le(upper, lower)?, book.le(forms[1], forms[0]));
        }
    }

    #[test]
    fn sums_are_the_textbooks(first in written(2), second in written(1)) {
        let (mut store, mut book) = (store(), Textbook::default());
        let games = (first.value(&mut store)?, second.value(&mut store)?);
        let forms = (book.read(&first), book.read(&second));
        let sum = store.add(games.0, games.1)?;
        prop_assert_eq!(book.copy(&mut store, sum), book.add(forms.0, forms.1));
    }

    #[test]
    fn games_form_a_group(first in written(2), second in written(2)) {
        let mut store = store();
        let (first, second) = (first.value(&mut store)?, second.value(&mut store)?);
        prop_assert_eq!(store.sub(first, first)?, Game::ZERO);
        let sum = store.add(first, second)?;
        prop_assert_eq!(store.sub(sum, second)?, first);
        let difference = store.sub(first, second)?;
        prop_assert_eq!(store.compare(difference, Game::ZERO)?, store.compare(first, second)?);
    }

    #[test]
    fn a_multiple_is_a_repeated_sum(written in written(1), count in -9..=9_i64) {
        let mut store = store();
        let game = written.value(&mut store)?;
        let term = if count < 0 { store.neg(game)? } else { game };
        let sum = (0..count.abs()).try_fold(Game::ZERO, |sum, _| store.add(sum, term))?;
        prop_assert_eq!(store.multiply(&count.into(), game)?, sum);
    }

    #[test]
    fn a_game_is_recognised_from_its_options(written in prop_oneof![atom(-9..=9_i64), written(2)]) {
        let mut store = store();
        let game = written.value(&mut store)?;
        let (left, right) = (store.options(game, Player::Left)?, store.options(game, Player::Right)?);
        prop_assert_eq!(store.from_options(&left, &right)?, game);
    }

    #[test]
    fn nothing_shown_depends_on_the_stores_history(written in written(3), earlier in hot(2), exponent in 0..80_u64) {
        let (mut home, mut abroad) = (store(), store());
        let (game, shift) = (written.value(&mut home)?, home.number(&Rational::power_of_two(exponent))?);
        let game = home.add(game, shift)?;
        earlier.value(&mut abroad)?;
        let expected = mirrored(&written).value(&mut abroad)?;
        let shift = abroad.number(&Rational::power_of_two(exponent))?;
        let expected = abroad.sub(shift, expected)?;
        prop_assert_eq!(abroad.import(&home.freeze(&[game, Game::ZERO]))?, [expected, Game::ZERO]);
        prop_assert_eq!(home.ascii(game)?, abroad.ascii(expected)?);
        prop_assert_eq!(home.fingerprint(game)?, abroad.fingerprint(expected)?);
        prop_assert_ne!(home.fingerprint(game)?, abroad.fingerprint(Game::ZERO)?);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A game that has been through another store is not known to be a sum, so it is added directly.
    #[test]
    fn long_sums_by_incentives_agree_with_direct_ones(terms in proptest::collection::vec(small_part(), 7..11)) {
        let mut store = store();
        let (mut sum, mut direct) = (Game::ZERO, store.freeze(&[Game::ZERO]));
        for term in terms {
            let game = term.value(&mut store)?;
            sum = store.add(sum, game)?;
            let mut other = super::store();
            let (before, game) = (other.import(&direct)?[0], term.value(&mut other)?);
            let after = other.add(before, game)?;
            direct = other.freeze(&[after]);
        }
        prop_assert_eq!(store.import(&direct)?, [sum]);
    }

    #[test]
    fn sums_with_long_infinitesimals_are_the_textbooks(
        written in prop_oneof![written(1), hot(2)],
        (ups, nimber) in prop_oneof![(Just(0), 12..18_i64), (proptest::sample::select(vec![-13, -1, 1, 12]), 0..14_i64)],
    ) {
        let (mut store, mut book) = (store(), Textbook::default());
        let games = [written, Written::Atom { quarters: 0, ups, nimber }].map(|term| term.value(&mut store).unwrap());
        let forms = games.map(|game| book.copy(&mut store, game));
        let sum = store.add(games[0], games[1])?;
        prop_assert_eq!(book.copy(&mut store, sum), book.add(forms[0], forms[1]));
    }
}

fn small_part() -> impl Strategy<Value = Written> {
    let leaf = prop_oneof![6 => Just(integer(0)), 1 => atom(-1..=1_i64)];
    let level = |inner: BoxedStrategy<Written>| {
        (inner.clone(), 0..4_i64, inner, -3..=0_i64).prop_map(|(left, gain, right, loss)| {
            braces(&[left.plus_integer(gain)], &[right.plus_integer(loss)])
        })
    };
    level(prop_oneof![Just(integer(0)), level(leaf.boxed())].boxed())
}

/// The negative, with its options in the opposite order.
fn mirrored(written: &Written) -> Written {
    match *written {
        Written::Atom { quarters, ups, nimber } => Written::Atom { quarters: -quarters, ups: -ups, nimber },
        Written::Braces([ref left, ref right]) => {
            Written::Braces([right, left].map(|side| side.iter().rev().map(mirrored).collect()))
        }
    }
}

#[test]
fn inline_infinitesimals_are_their_written_out_forms() {
    let (mut store, mut book) = (store(), Textbook::default());
    let atoms = (-5..=5).flat_map(|ups| (0..6).map(move |nimber| Written::Atom { quarters: 0, ups, nimber }));
    let pairs: Vec<_> = atoms.map(|atom| (atom.value(&mut store).unwrap(), book.read(&atom))).collect();
    for &(game, form) in &pairs {
        assert_eq!(book.copy(&mut store, game), form);
        assert_eq!(store.birthday(game).unwrap(), book.height(form, false, &mut Default::default()).into());
        for &(other, other_form) in &pairs {
            assert_eq!(store.le(game, other).unwrap(), book.le(form, other_form));
        }
    }
}

#[test]
fn twenty_two_games_are_born_by_day_two() {
    let mut store = store();
    let mut games = vec![Game::ZERO];
    for _ in 0..2 {
        let subsets = games.iter().fold(vec![Vec::new()], |subsets: Vec<Vec<Game>>, &game| {
            subsets.into_iter().flat_map(|subset| [[&subset[..], &[game]].concat(), subset]).collect()
        });
        let pairs = subsets.iter().flat_map(|left| subsets.iter().map(move |right| (left, right)));
        games = pairs.map(|(left, right)| store.from_options(left, right).unwrap()).collect();
        games.sort_by_key(|game| game.key());
        games.dedup();
    }
    assert_eq!(games.len(), 22);
}
