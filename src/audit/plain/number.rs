//! Exact fractions. All the arithmetic is `num-rational`'s, in machine words while they suffice.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::{BigRational, Rational64};
use num_traits::ToPrimitive;

/// With both parts below this, no one operation overflows a word.
const SMALL: u64 = 1 << 30;

/// Each number has one form.
#[derive(Clone, Debug)]
pub enum Number {
    Small(Rational64),
    Large(Rc<BigRational>),
}

impl Number {
    pub const ZERO: Self = Self::Small(Rational64::ZERO);
    pub const ONE: Self = Self::Small(Rational64::ONE);

    pub fn big(&self) -> BigRational {
        match self {
            Self::Small(small) => BigRational::new_raw((*small.numer()).into(), (*small.denom()).into()),
            Self::Large(large) => (**large).clone(),
        }
    }

    pub fn is_integer(&self) -> bool {
        match self {
            Self::Small(small) => small.is_integer(),
            Self::Large(large) => large.is_integer(),
        }
    }

    pub fn floor(&self) -> Self {
        match self {
            Self::Small(small) => small.floor().into(),
            Self::Large(large) => large.floor().into(),
        }
    }

    pub fn abs(&self) -> Self {
        self.clone().max(-self)
    }

    pub fn half(&self) -> Self {
        self / &2.into()
    }

    /// The nearest multiple of a positive step. A tie goes away from zero.
    pub fn round(&self, step: &Self) -> Self {
        step * &(self / step).big().round().into()
    }

    /// 1/n for the fraction m/n in lowest terms.
    pub fn grain(&self) -> Self {
        match self {
            Self::Small(small) => Rational64::new_raw(1, *small.denom()).into(),
            Self::Large(large) => BigRational::new_raw(1.into(), large.denom().clone()).into(),
        }
    }

    pub fn is_dyadic(&self) -> bool {
        match self {
            Self::Small(small) => small.denom().count_ones() == 1,
            Self::Large(large) => large.denom().magnitude().count_ones() == 1,
        }
    }

    pub fn to_count(&self) -> Option<u64> {
        match self {
            _ if !self.is_integer() => None,
            Self::Small(small) => small.numer().to_u64(),
            Self::Large(large) => large.numer().to_u64(),
        }
    }

    /// For comparing with coordinates.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Small(small) => *small.numer() as f64 / *small.denom() as f64,
            Self::Large(large) => large.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// The steps that one operation on it is counted as.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Small(_) => 1,
            Self::Large(large) => {
                let words = (large.numer().bits() + large.denom().bits()) / 64 + 1;
                40 * words + 4 * words * words
            }
        }
    }
}

impl From<Rational64> for Number {
    fn from(ratio: Rational64) -> Self {
        match (*ratio.numer(), *ratio.denom()) {
            (above, below) if above.unsigned_abs().max(below.unsigned_abs()) < SMALL => Self::Small(ratio),
            (above, below) => Self::Large(Rc::new(BigRational::new_raw(above.into(), below.into()))),
        }
    }
}

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Self {
        match (ratio.numer().to_i64(), ratio.denom().to_i64()) {
            (Some(above), Some(below)) => Rational64::new_raw(above, below).into(),
            _ => Self::Large(Rc::new(ratio)),
        }
    }
}

impl From<BigInt> for Number {
    fn from(integer: BigInt) -> Self {
        BigRational::from(integer).into()
    }
}

impl From<u64> for Number {
    fn from(count: u64) -> Self {
        i64::try_from(count).map_or_else(|_| BigInt::from(count).into(), |it| Rational64::from(it).into())
    }
}

macro_rules! operation {
    ($name:ident, $method:ident) => {
        impl $name for &Number {
            type Output = Number;

            fn $method(self, other: Self) -> Number {
                match (self, other) {
                    (Number::Small(one), Number::Small(other)) => one.$method(other).into(),
                    _ => self.big().$method(other.big()).into(),
                }
            }
        }
    };
}

operation!(Add, add);
operation!(Sub, sub);
operation!(Mul, mul);
operation!(Div, div);

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        match self {
            Number::Small(small) => Number::Small(-small),
            Number::Large(large) => Number::Large(Rc::new(-&**large)),
        }
    }
}

/// By cross-multiplying, since the crate's own order recurses as deep as a continued fraction.
impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Self::Small(one), Self::Small(other)) = (self, other) {
            return (one.numer() * other.denom()).cmp(&(other.numer() * one.denom()));
        }
        let (one, other) = (self.big(), other.big());
        (one.numer() * other.denom()).cmp(&(other.numer() * one.denom()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Small(small) => (small.numer(), small.denom()).hash(state),
            Self::Large(large) => (large.numer(), large.denom()).hash(state),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.big().fmt(formatter)
    }
}
