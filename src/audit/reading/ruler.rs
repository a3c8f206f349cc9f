//! Checks that one scale fits every tick of an axis and every mark that is measured against it.

use num_rational::BigRational;

use super::{Mark, require};
use crate::audit::plain::{Number, Result};

/// The most that rounding coordinates can add to a distance, in pixels.
pub const BLUR: f64 = 0.025;

/// Lengths in the picture, each with the amount that it stands for. Ticks go first, so that a mark gets the blame.
#[derive(Default)]
pub struct Ruler {
    lengths: Vec<(String, Number, f64)>,
}

impl Ruler {
    pub fn measure(&mut self, what: impl Into<String>, amount: Number, pixels: f64) {
        self.lengths.push((what.into(), amount, pixels));
    }

    /// Measures each tick whose label is a whole number or a fraction. `length` takes its value and its mark.
    pub fn ticks(&mut self, axis: &Mark, length: impl Fn(&Number, &Mark) -> (Number, f64)) {
        for tick in axis.all(".tick") {
            if let Ok(value) = tick.reading().parse::<BigRational>().map(Number::from)
                && super::is_whole(&tick.reading())
            {
                let (amount, pixels) = length(&value, tick);
                self.lengths.insert(0, (format!("the tick at {value}"), amount, pixels));
            }
        }
    }

    pub fn check(&self) -> Result<()> {
        let unit =
            self.lengths.iter().map(|(_, amount, _)| amount.abs()).max().filter(|it| *it > Number::ZERO);
        let (unit, mut least, mut most) = (unit.unwrap_or(Number::ONE), 0.0_f64, f64::MAX);
        for (what, amount, pixels) in &self.lengths {
            let share = (amount / &unit).to_f64();
            let fits = if share == 0.0 {
                pixels.abs() <= BLUR
            } else {
                least = least.max(pixels / share - BLUR / share.abs());
                most = most.min(pixels / share + BLUR / share.abs());
                least <= most
            };
            require(fits, || format!("{what} is not where the scale puts it"))?;
        }
        Ok(())
    }
}
