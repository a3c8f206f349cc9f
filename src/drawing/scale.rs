//! Linear maps from exact values to pixels, and round values for their axes.

use num_bigint::BigInt;

use crate::engine::Rational;

/// Divides exactly before it rounds, so that 10³⁰ and 10³⁰ + 1 are as far apart as 0 and 1.
#[derive(Clone, Debug)]
pub struct Scale {
    origin: Rational,
    span: Rational,
    pixels: f64,
}

impl Scale {
    /// Maps `origin` to 0 and `origin + span` to `pixels`, which is negative for upward or leftward.
    /// A span of 0 is taken as 1.
    pub fn new(origin: &Rational, span: &Rational, pixels: f64) -> Self {
        Self {
            origin: origin.clone(),
            span: if span.is_zero() { Rational::ONE } else { span.clone() },
            pixels,
        }
    }

    pub fn at(&self, value: &Rational) -> f64 {
        (&(value - &self.origin) / &self.span).to_f64() * self.pixels
    }
}

/// The multiples from `low` to `high` of the least round step that cuts the range into at most `parts`.
/// The round steps are …, 1/4, 1/2, 1, 2, 5, 10, 20, …, and none is less than `least_step`.
pub fn round_values(low: &Rational, high: &Rational, parts: u32, least_step: &Rational) -> Vec<Rational> {
    if low >= high {
        return vec![low.clone()];
    }
    let wanted = (&(high - low) / &Rational::from(i64::from(parts.max(1)))).max(least_step.clone());
    let step = round_step(&wanted);
    let first = -&(&(&-low / &step).floor() * &step);
    std::iter::successors(Some(first), |value| Some(value + &step))
        .take_while(|value| value <= high)
        .collect()
}

/// The least round step that is at least `wanted`, which is positive.
fn round_step(wanted: &Rational) -> Rational {
    if *wanted <= Rational::ONE {
        let halvings = (wanted.denominator() / wanted.numerator()).bits() - 1;
        return &Rational::ONE / &Rational::power_of_two(halvings);
    }
    let digits = wanted.floor().numerator().to_string().len();
    let power = Rational::from(num_traits::pow(BigInt::from(10), digits - 1));
    let steps = [1, 2, 5].into_iter().map(|factor| &power * &Rational::from(factor));
    steps.into_iter().find(|step| step >= wanted).unwrap_or_else(|| &power * &Rational::from(10))
}
