//! Numbers as games: their options, their birthdays, and the simplest one in an interval.

use super::offset::Offset;
use super::{Game, Meter, Player, Rational, Result, Store};

/// One end of an interval.
pub(super) struct End {
    pub value: Rational,
    pub is_excluded: bool,
}

impl End {
    /// Whether `number` is on the inner side of the end that `player`'s options set.
    fn admits(&self, player: Player, number: &Rational) -> bool {
        let order = player.preference(number.cmp(&self.value));
        order.is_gt() || (order.is_eq() && !self.is_excluded)
    }

    /// The multiple of 1/2^`exponent` that is nearest to this end on its inner side.
    fn nearest_multiple(&self, player: Player, exponent: u64) -> Rational {
        let scale = player.gain(&Rational::power_of_two(exponent));
        let scaled = &self.value * &scale;
        let is_admitted = scaled.is_integer() && !self.is_excluded;
        &(if is_admitted { scaled } else { &scaled.floor() + &Rational::ONE }) / &scale
    }
}

/// The simplest number in an interval that is not empty. A missing end is infinite.
pub(super) fn simplest_between(ends: &[Option<End>; 2], meter: &mut Meter) -> Result<Rational> {
    let excludes = |player: Player, number: &Rational| {
        ends[player as usize].as_ref().filter(|end| !end.admits(player, number))
    };
    let beyond_zero = |player| excludes(player, &Rational::ZERO).map(|end| (player, end));
    let Some((player, near)) = Player::BOTH.into_iter().find_map(beyond_zero) else {
        return Ok(Rational::ZERO);
    };
    // If a multiple of 1/2ⁿ fits then so does one of 1/2ⁿ⁺¹, so bisection finds the least n.
    let finest = ends.iter().flatten().filter_map(|end| end.value.dyadic_exponent()).max();
    let cost = ends.iter().flatten().map(|end| end.value.cost()).sum::<u64>();
    let (mut low, mut high) = (0, finest.unwrap_or(0) + 1);
    while low < high {
        meter.charge(4 * cost)?;
        let middle = (low + high - 1) / 2;
        if excludes(player.opponent(), &near.nearest_multiple(player, middle)).is_some() {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(near.nearest_multiple(player, low))
}

/// The gap between a dyadic number and its options: 1/2ⁿ for m/2ⁿ in lowest terms.
pub(super) fn last_place(number: &Rational) -> Rational {
    &Rational::ONE / &Rational::power_of_two(number.dyadic_exponent().unwrap_or(0))
}

pub(super) fn birthday_of_number(number: &Rational) -> Rational {
    match number.dyadic_exponent() {
        Some(exponent @ 1..) => &number.abs().floor() + &(exponent.cast_signed() + 1).into(),
        _ => number.abs(),
    }
}

impl Store {
    /// A number's canonical option. In an integer, only the player whom it favours has one.
    pub(super) fn option_of_number(&mut self, number: Offset, player: Player) -> Result<Option<Game>> {
        let number = self.unpack(number);
        if number.is_integer() && !player.gain(&number).is_positive() {
            return Ok(None);
        }
        self.number(&(&number - &player.gain(&last_place(&number)))).map(Some)
    }
}
