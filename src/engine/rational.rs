//! Exact fractions of any size: checked machine arithmetic that widens to big integers.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

/// A fraction in lowest terms.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rational(Form);

/// A value is `Wide` only if it cannot be `Small`, so equal values have equal forms.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Small(i64, u32),
    Wide(Arc<(BigInt, BigInt)>),
}

impl Rational {
    pub const ZERO: Self = Self(Form::Small(0, 1));
    pub const ONE: Self = Self(Form::Small(1, 1));

    /// Panics if the denominator is zero, as `/` does.
    pub fn new(numerator: i64, denominator: i64) -> Self {
        Self::reduce(numerator.into(), denominator.into())
    }

    pub fn power_of_two(exponent: u64) -> Self {
        if exponent < 63 { Self::from(1_i64 << exponent) } else { Self::from(BigInt::from(1) << exponent) }
    }

    #[inline]
    fn reduce(numerator: i128, denominator: i128) -> Self {
        assert!(denominator != 0, "division by zero");
        let (numerator, denominator) = if denominator > 0 && denominator & (denominator - 1) == 0 {
            let twos = (numerator | denominator).trailing_zeros();
            (numerator >> twos, denominator >> twos)
        } else {
            let divisor = numerator.gcd(&denominator) * denominator.signum();
            (numerator / divisor, denominator / divisor)
        };
        match (i64::try_from(numerator), u32::try_from(denominator)) {
            (Ok(numerator), Ok(denominator)) => Self(Form::Small(numerator, denominator)),
            _ => Self::in_lowest_terms(numerator.into(), denominator.into()),
        }
    }

    fn reduce_wide(numerator: BigInt, denominator: BigInt) -> Self {
        assert!(!denominator.is_zero(), "division by zero");
        if denominator.is_negative() {
            return Self::reduce_wide(-numerator, -denominator);
        }
        if is_power_of_two(&denominator) {
            let twos = numerator.trailing_zeros().unwrap_or(u64::MAX).min(denominator.bits() - 1);
            return Self::in_lowest_terms(numerator >> twos, denominator >> twos);
        }
        let divisor = greatest_common_divisor(&numerator, &denominator);
        Self::in_lowest_terms(numerator / &divisor, denominator / &divisor)
    }

    fn in_lowest_terms(numerator: BigInt, denominator: BigInt) -> Self {
        match (numerator.to_i64(), denominator.to_u32()) {
            (Some(numerator), Some(denominator)) => Self(Form::Small(numerator, denominator)),
            _ => Self(Form::Wide(Arc::new((numerator, denominator)))),
        }
    }

    /// The numerator and denominator, if they fit machine words.
    #[inline]
    pub(super) fn small(&self) -> Option<(i128, i128)> {
        match self.0 {
            Form::Small(numerator, denominator) => Some((numerator.into(), denominator.into())),
            Form::Wide(_) => None,
        }
    }

    pub fn numerator(&self) -> BigInt {
        match &self.0 {
            Form::Small(numerator, _) => (*numerator).into(),
            Form::Wide(parts) => parts.0.clone(),
        }
    }

    /// Always positive.
    pub fn denominator(&self) -> BigInt {
        match &self.0 {
            Form::Small(_, denominator) => (*denominator).into(),
            Form::Wide(parts) => parts.1.clone(),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.0, Form::Small(0, _))
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Small(numerator, _) => *numerator < 0,
            Form::Wide(parts) => parts.0.is_negative(),
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    pub fn is_integer(&self) -> bool {
        self.dyadic_exponent() == Some(0)
    }

    pub fn is_dyadic(&self) -> bool {
        self.dyadic_exponent().is_some()
    }

    /// The n for which the denominator is 2ⁿ.
    pub fn dyadic_exponent(&self) -> Option<u64> {
        match &self.0 {
            Form::Small(_, denominator) => denominator.is_power_of_two().then(|| denominator.ilog2().into()),
            Form::Wide(parts) => is_power_of_two(&parts.1).then(|| parts.1.bits() - 1),
        }
    }

    /// The length in binary of the numerator or the denominator, whichever is longer.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Form::Small(numerator, denominator) => {
                u64::from((numerator.unsigned_abs() | u64::from(*denominator)).ilog2()) + 1
            }
            Form::Wide(parts) => parts.0.bits().max(parts.1.bits()),
        }
    }

    /// About how much memory the digits take, if they do not fit in the number itself.
    #[inline]
    pub fn bytes_elsewhere(&self) -> u64 {
        match &self.0 {
            Form::Small(..) => 0,
            Form::Wide(parts) => 128 + (parts.0.bits() + parts.1.bits()) / 8,
        }
    }

    /// The steps that adding, multiplying or printing numbers of this size may take.
    #[inline]
    pub fn cost(&self) -> u64 {
        if self.small().is_some() {
            return 1;
        }
        let words = self.bits() / 64 + 1;
        let reduction = if self.is_dyadic() { 0 } else { 200 * words + 4 * words * words };
        30 + words + words * words.isqrt() + reduction
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Self {
        match &self.0 {
            Form::Small(numerator, denominator) => numerator.div_euclid((*denominator).into()).into(),
            Form::Wide(parts) => parts.0.div_floor(&parts.1).into(),
        }
    }

    pub fn half(&self) -> Self {
        self * &Self(Form::Small(1, 2))
    }

    /// The value, if it is an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small(numerator, 1) => Some(numerator),
            _ => None,
        }
    }

    /// The value, if it is an integer that fits.
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Form::Small(..) => self.to_i64()?.try_into().ok(),
            Form::Wide(parts) => parts.0.to_u64().filter(|_| self.is_integer()),
        }
    }

    /// The nearest float. For coordinates only.
    pub fn to_f64(&self) -> f64 {
        match self.0 {
            Form::Small(numerator, denominator) => numerator as f64 / f64::from(denominator),
            Form::Wide(_) => BigRational::from(self).to_f64().unwrap_or_default(),
        }
    }

    pub fn tex(&self) -> String {
        if self.is_integer() {
            return self.to_string();
        }
        let sign = if self.is_negative() { "-" } else { "" };
        format!("{sign}\\frac{{{}}}{{{}}}", self.numerator().abs(), self.denominator())
    }
}

fn is_power_of_two(positive: &BigInt) -> bool {
    positive.trailing_zeros() == Some(positive.bits() - 1)
}

/// One division first, because the binary method is slow on numbers of very different lengths.
fn greatest_common_divisor(first: &BigInt, second: &BigInt) -> BigInt {
    let (long, short) = if first.bits() >= second.bits() { (first, second) } else { (second, first) };
    if short.is_zero() { long.abs() } else { (long % short).gcd(short) }
}

/// Defines an operator by one formula in a/b and c/d. Products of small parts stay below 2¹²⁷.
macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident, $c:ident, $d:ident| $fraction:expr) => {
        impl $name for &Rational {
            type Output = Rational;

            #[inline]
            fn $method(self, other: Self) -> Rational {
                if let (Some(($a, $b)), Some(($c, $d))) = (&self.small(), &other.small()) {
                    let (numerator, denominator) = $fraction;
                    return Rational::reduce(numerator, denominator);
                }
                let ($a, $b) = (&self.numerator(), &self.denominator());
                let ($c, $d) = (&other.numerator(), &other.denominator());
                let (numerator, denominator) = $fraction;
                Rational::reduce_wide(numerator, denominator)
            }
        }
    };
}

operator!(Add, add, |a, b, c, d| (a * d + c * b, b * d));
operator!(Sub, sub, |a, b, c, d| (a * d - c * b, b * d));
operator!(Mul, mul, |a, b, c, d| (a * c, b * d));
operator!(Div, div, |a, b, c, d| (a * d, b * c));

impl Neg for &Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        match self.0 {
            Form::Small(numerator, denominator) if numerator != i64::MIN => {
                Rational(Form::Small(-numerator, denominator))
            }
            _ => Rational::in_lowest_terms(-self.numerator(), self.denominator()),
        }
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.small(), other.small()) {
            (Some(this), Some(that)) => (this.0 * that.1).cmp(&(that.0 * this.1)),
            _ => (self.numerator() * other.denominator()).cmp(&(other.numerator() * self.denominator())),
        }
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Rational {
    fn from(integer: i64) -> Self {
        Self(Form::Small(integer, 1))
    }
}

impl From<BigInt> for Rational {
    fn from(integer: BigInt) -> Self {
        Self::in_lowest_terms(integer, 1.into())
    }
}

impl From<BigRational> for Rational {
    fn from(fraction: BigRational) -> Self {
        let (numerator, denominator) = fraction.into_raw();
        Self::in_lowest_terms(numerator, denominator)
    }
}

impl From<&Rational> for BigRational {
    fn from(fraction: &Rational) -> Self {
        Self::new_raw(fraction.numerator(), fraction.denominator())
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Small(numerator, 1) => write!(formatter, "{numerator}"),
            Form::Small(numerator, denominator) => write!(formatter, "{numerator}/{denominator}"),
            Form::Wide(parts) if self.is_integer() => write!(formatter, "{}", parts.0),
            Form::Wide(parts) => write!(formatter, "{}/{}", parts.0, parts.1),
        }
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
