//! A number of solutions, which never wraps.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;
use std::str::FromStr;

use num_bigint::BigUint;
use num_integer::Integer;

/// An exact number of solutions, of any size.
///
/// ```
/// use dlx_cover::Count;
///
/// let mut count = Count::from(u128::MAX);
/// count += &Count::from(1u64);
/// assert_eq!(count.to_u128(), None);
/// assert_eq!(count.to_string(), "340282366920938463463374607431768211456");
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Repr);

/// `Big` holds only what `Small` cannot, so the derived comparisons are right.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Repr {
    Small(u64),
    Big(Box<BigUint>),
}

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Repr::Small(number) => Some(number),
            Repr::Big(_) => None,
        }
    }

    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        match &self.0 {
            Repr::Small(number) => Some(u128::from(*number)),
            Repr::Big(number) => u128::try_from(&**number).ok(),
        }
    }

    /// The count, rounded; infinite if it is past the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(number) => *number as f64,
            Repr::Big(number) => number.to_string().parse().unwrap_or(f64::INFINITY),
        }
    }

    /// Counts as floats, all scaled down alike if the greatest would come near infinity.
    pub fn in_proportion<const N: usize>(counts: [&Count; N]) -> [f64; N] {
        const MOST_BITS: usize = 1000;
        let bits = counts.iter().map(|count| count.bits()).max().unwrap_or(0);
        counts.map(|count| match bits.saturating_sub(MOST_BITS) {
            0 => count.to_f64(),
            excess => Count::from_big(count.to_big() >> excess).to_f64(),
        })
    }

    /// Whether there is no solution.
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0))
    }

    pub(crate) fn from_big(number: BigUint) -> Self {
        Count(u64::try_from(&number).map_or_else(|_| Repr::Big(number.into()), Repr::Small))
    }

    pub(crate) fn to_big(&self) -> BigUint {
        match &self.0 {
            Repr::Small(number) => BigUint::from(*number),
            Repr::Big(number) => (**number).clone(),
        }
    }

    /// The number of these words, the lowest first.
    pub(crate) fn from_words(words: &[u64]) -> Self {
        match words {
            [low, high @ ..] if high.iter().all(|&word| word == 0) => (*low).into(),
            _ => Count::from_big(BigUint::new(
                words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect(),
            )),
        }
    }

    pub(crate) fn bits(&self) -> usize {
        match &self.0 {
            Repr::Small(number) => 64 - number.leading_zeros() as usize,
            Repr::Big(number) => number.bits() as usize,
        }
    }

    /// None if `other` is more.
    pub(crate) fn minus(&self, other: &Count) -> Option<Count> {
        match (&self.0, &other.0) {
            (Repr::Small(one), Repr::Small(other)) => one.checked_sub(*other).map(Count::from),
            _ => (self >= other).then(|| Count::from_big(self.to_big() - other.to_big())),
        }
    }

    /// The quotient and the remainder.
    #[inline]
    pub(crate) fn divided(&self, divisor: &Count) -> (Count, Count) {
        let (quotient, remainder) = match (&self.0, &divisor.0) {
            (Repr::Small(one), Repr::Small(other)) => {
                return ((one / other).into(), (one % other).into());
            }
            (Repr::Big(one), Repr::Big(other)) => one.div_rem(other),
            _ => self.to_big().div_rem(&divisor.to_big()),
        };
        (Count::from_big(quotient), Count::from_big(remainder))
    }

    /// The product of two counts.
    #[must_use]
    pub fn times(&self, other: &Count) -> Count {
        match (&self.0, &other.0) {
            (Repr::Small(one), Repr::Small(other)) => match one.checked_mul(*other) {
                Some(product) => product.into(),
                None => Count::from_big(BigUint::from(*one) * *other),
            },
            (Repr::Big(one), Repr::Big(other)) => Count::from_big(&**one * &**other),
            (Repr::Big(big), Repr::Small(small)) | (Repr::Small(small), Repr::Big(big)) => {
                Count::from_big(&**big * *small)
            }
        }
    }

    #[cold]
    fn add_big(&mut self, other: &Count) {
        match (&mut self.0, &other.0) {
            (Repr::Big(sum), Repr::Big(more)) => **sum += &**more,
            (Repr::Big(sum), Repr::Small(more)) => **sum += *more,
            (Repr::Small(sum), _) => *self = Count::from_big(other.to_big() + *sum),
        }
    }
}

impl Default for Count {
    fn default() -> Self {
        Count(Repr::Small(0))
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Count(Repr::Small(number))
    }
}

impl From<u128> for Count {
    fn from(number: u128) -> Self {
        Count::from_big(number.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl AddAssign<&Count> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Count) {
        if let (Repr::Small(sum), Repr::Small(more)) = (&mut self.0, &other.0)
            && let Some(total) = sum.checked_add(*more)
        {
            *sum = total;
        } else {
            self.add_big(other);
        }
    }
}

impl<'a> Sum<&'a Count> for Count {
    fn sum<I: Iterator<Item = &'a Count>>(counts: I) -> Count {
        let mut sum = Count::default();
        counts.for_each(|count| sum += count);
        sum
    }
}

impl FromStr for Count {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let big = |error| text.parse().map(Count::from_big).map_err(|_| error);
        text.parse::<u64>().map(Count::from).or_else(big)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(number) => number.fmt(f),
            Repr::Big(number) => number.fmt(f),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
