//! Sizes that must cost nothing, depths that must not overflow, and work that must be refused.

use super::{braces, store, switch};
use crate::engine::{Control, Error, Game, Meter, Player, Rational, Result, Store};

fn sum_of_switches(store: &mut Store, count: i64) -> Result<Game> {
    (1..=count).try_fold(Game::ZERO, |sum, size| {
        let term = switch(size, -size).value(store)?;
        store.add(sum, term)
    })
}

fn nimber(store: &mut Store, size: i64) -> Result<Game> {
    store.infinitesimal_sum(&Rational::ZERO, &Rational::ZERO, &size.into())
}

#[test]
fn large_numbers_and_nimbers_are_never_written_out() -> Result<()> {
    let mut store = Store::new(Meter::with_step_limit(10_000));
    let (first, second) = (nimber(&mut store, 1_000_000)?, nimber(&mut store, 999)?);
    let sum = store.add(first, second)?;
    assert_eq!(store.as_nimber(sum), Some(1_000_000 ^ 999));
    assert_eq!(store.birthday(first)?, 1_000_000.into());
    assert_eq!(store.abbreviated(first, 20)?.tex, r"{\ast}1000000");
    let largest = store.number(&i64::MAX.into())?;
    let next = store.from_options(&[largest], &[])?;
    assert_eq!(store.birthday(next)?, Rational::power_of_two(63));
    let hot = switch(1_000_000, 0).value(&mut store)?;
    let pile = store.multiply(&1_000_000_001.into(), hot)?;
    assert_eq!(store.ascii(pile)?, "{500000001000000 | 500000000000000}");
    let ups = store.infinitesimal_sum(&Rational::ZERO, &1_000_000_000.into(), &Rational::ZERO)?;
    let with_ups = store.add(hot, ups)?;
    assert_eq!(store.ascii(with_ups)?, "{1000000+^1000000000 | ^1000000000}");
    Ok(())
}

#[test]
fn a_very_deep_game_does_not_overflow_the_stack() -> Result<()> {
    const DEPTH: i64 = 10_000;
    let mut store = store();
    let mut game = Game::ZERO;
    for level in 1..=DEPTH {
        let left = store.number(&level.into())?;
        game = store.from_options(&[left], &[game])?;
    }
    assert_eq!(store.depth(game)?, DEPTH.into());
    assert_eq!(store.birthday(game)?, (DEPTH + 1).into());
    assert!(store.temperature(game)?.is_positive());
    let star = nimber(&mut store, 1)?;
    let starred = store.add(game, star)?;
    assert_eq!(store.compare(game, starred)?, None);
    let negative = store.neg(game)?;
    assert_eq!(store.ascii(negative)?.matches('{').count(), DEPTH as usize);
    assert!(store.abbreviated(game, usize::MAX)?.tex.len() > DEPTH as usize);
    let mut other = super::store();
    let copy = other.import(&store.freeze(&[game]))?[0];
    assert_eq!(other.fingerprint(copy)?, store.fingerprint(game)?);
    Ok(())
}

#[test]
fn a_sum_of_switches_is_cheap_but_printing_it_is_refused() -> Result<()> {
    let mut store = Store::new(Meter::with_step_limit(2_000_000));
    let sum = sum_of_switches(&mut store, 40)?;
    assert_eq!(store.stop(sum, Player::Left)?, 20.into());
    assert!(matches!(store.ascii(sum), Err(Error::Limit(message)) if message.contains("limit")));
    Ok(())
}

#[test]
fn a_long_sum_of_small_games_takes_work_in_proportion_to_its_size() -> Result<()> {
    let mut store = Store::new(Meter::with_step_limit(10_000_000));
    let (mut sum, mut mean) = (Game::ZERO, Rational::ZERO);
    for index in 1..=11 {
        let (left, right) =
            (switch(index * 7 % 23 + 9, index * 5 % 9), switch(-(index * 3 % 7), -(index * 11 % 19) - 8));
        let term = braces(&[left], &[right]).value(&mut store)?;
        (sum, mean) = (store.add(sum, term)?, &mean + &store.mean(term)?);
    }
    assert_eq!(store.mean(sum)?, mean);
    Ok(())
}

#[test]
fn hopeless_sizes_are_refused_at_once() -> Result<()> {
    let mut store = store();
    let huge = nimber(&mut store, 1 << 40)?;
    assert!(matches!(store.options(huge, Player::Left), Err(Error::Limit(_))));
    let ups = store.infinitesimal_sum(&Rational::ZERO, &i64::MAX.into(), &Rational::ZERO)?;
    assert!(matches!(store.add(ups, ups), Err(Error::Limit(_))));
    assert!(matches!(store.number(&Rational::new(1, 3)), Err(Error::Invalid(_))));
    assert!(store.meter.spent().steps < 100);
    Ok(())
}

#[test]
fn a_cancelled_computation_stops() {
    let control = Control::default();
    let mut store = Store::new(Meter::new(1, control.clone()));
    sum_of_switches(&mut store, 2).unwrap();
    control.cancel();
    assert_eq!(sum_of_switches(&mut store, 10_000), Err(Error::Cancelled));
    assert!(store.meter.spent().steps < 100_000);
}

#[test]
fn a_fork_allows_exactly_what_remains() -> Result<()> {
    let mut meter = Meter::with_step_limit(100);
    meter.charge(60)?;
    let mut fork = meter.fork();
    fork.charge(40)?;
    meter.charge(40)?;
    assert!(fork.charge(1).is_err() && meter.charge(1).is_err() && meter.charge(u64::MAX).is_err());
    Ok(())
}
