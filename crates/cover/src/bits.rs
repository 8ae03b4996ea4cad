//! A bit set of a fixed number of words, which the compiler keeps in registers.
//!
//! ```
//! let mut set = dlx_cover::bits::Bits::<2>::EMPTY;
//! [100, 3].into_iter().for_each(|number| set.insert(number));
//! assert_eq!(Vec::from_iter(set.iter()), [3, 100]);
//! ```

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::{Add, BitAnd, BitOr, Not};

/// A set of numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    /// The set without members.
    pub const EMPTY: Self = Bits([0; W]);

    /// Adds a member.
    #[inline(always)]
    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// ORs `value` into the set at bit `start`. It must not cross into the next word.
    #[inline(always)]
    pub fn put(&mut self, start: usize, value: u64) {
        self.0[start / 64 % W] |= value << (start % 64);
    }

    /// Whether this is a member.
    #[inline(always)]
    pub fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64 % W] >> (bit % 64) & 1 != 0
    }

    /// Whether there is no member.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The number of members.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The least member, or `64 * W` if there is none.
    #[inline(always)]
    pub fn first(&self) -> usize {
        let lowest =
            |rest, &word: &u64| word.trailing_zeros() as usize + if word == 0 { rest } else { 0 };
        self.0.iter().rev().fold(0, lowest)
    }

    /// The 64 bits from `start` on; those past the end are 0.
    #[inline(always)]
    pub fn window(&self, start: usize) -> u64 {
        let word = start / 64 % W;
        let next = if word + 1 < W { self.0[word + 1] } else { 0 };
        ((u128::from(next) << 64 | u128::from(self.0[word])) >> (start % 64)) as u64
    }

    /// The members in ascending order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        // Going straight to the words that have members saves a branch on each that has none.
        let occupied = |all, (at, &word): (usize, &u64)| all | u64::from(word != 0) << at;
        let (mut words, mut left) = (self.0.iter().enumerate().fold(0, occupied), self.0);
        std::iter::from_fn(move || {
            let word = (words != 0).then(|| words.trailing_zeros() as usize % W)?;
            let bits = left[word];
            left[word] = bits & (bits - 1);
            words &= words - u64::from(left[word] == 0);
            Some(64 * word + bits.trailing_zeros() as usize)
        })
    }

    /// A hash whose high bits are well mixed.
    #[inline(always)]
    pub(crate) fn scramble(&self) -> u64 {
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.0.iter().fold(0, mix)
    }
}

/// The positions of the ones in `word`, in ascending order.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut bits = Self::EMPTY;
        members.into_iter().for_each(|bit| bits.insert(bit));
        bits
    }
}

impl<const W: usize> Hash for Bits<W> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

macro_rules! wordwise {
    ($($operator:ident $method:ident,)*) => {$(
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Bits(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

// Addition is for counters packed into words, none of which overflows.
wordwise! { BitAnd bitand, BitOr bitor, Add add, }

impl<const W: usize> Not for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Bits(self.0.map(Not::not))
    }
}
