//! A block of states, turned on its side.
//!
//! A *plane* has one bit of each state. Whether a move fits is then an OR of a few planes, for the
//! whole block and without a branch.

use std::array::from_fn;

use super::subsets::MAX_STEPS;
use crate::bits::Bits;

/// The words in a plane: a few vectors, so that finding a plane takes less time than using it.
const LANES: usize = 16;
pub(super) const BLOCK: usize = 64 * LANES;

/// Bit `b` of word `w` belongs to state `LANES * b + w` of the block. No vector of it lies in two
/// lines of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Plane([u64; LANES]);

impl Plane {
    pub const EMPTY: Plane = Plane([0; LANES]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        Bits(self.0).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        Bits(self.0).len()
    }
}

macro_rules! as_bits {
    ($($operator:ident $method:ident($($other:ident)?),)*) => {$(
        impl std::ops::$operator for Plane {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $($other: Self)?) -> Self {
                Plane(Bits(self.0).$method($(Bits($other.0))?).0)
            }
        }
    )*};
}

as_bits! { BitAnd bitand(other), BitOr bitor(other), Not not(), }

/// A plane for each bit of a state, and then one that is all on, and one for each tracked token.
pub(super) struct Planes<const W: usize>(pub Vec<Plane>);

impl<const W: usize> Default for Planes<W> {
    fn default() -> Self {
        Planes(vec![!Plane::EMPTY; 64 * W + MAX_STEPS])
    }
}

impl<const W: usize> Planes<W> {
    pub const FULL: usize = 64 * W;

    /// The plane of the states in which no subset can take this step, which is not 0.
    pub fn spent(step: usize) -> usize {
        64 * W + step
    }

    #[inline(always)]
    pub fn load(&mut self, block: &[Bits<W>]) {
        for (word, rows) in self.0.as_chunks_mut::<64>().0.iter_mut().take(W).enumerate() {
            if block.len() < BLOCK {
                rows.fill(!Plane::EMPTY);
            }
            let put = |(at, state): (usize, &Bits<W>)| {
                rows[at / LANES % 64].0[at % LANES] = state.0[word]
            };
            block.iter().enumerate().for_each(put);
            swap_quadrants::<32>(rows);
            swap_quadrants::<16>(rows);
            swap_quadrants::<8>(rows);
            swap_quadrants::<4>(rows);
            swap_quadrants::<2>(rows);
            swap_quadrants::<1>(rows);
        }
    }

    /// The states that have any of these bits on.
    #[inline(always)]
    pub fn any(&self, bits: &[u16]) -> Plane {
        // A `fold` may not be inlined, and would then lose the vector instructions.
        let mut any = Plane::EMPTY;
        for &bit in bits {
            any = any | self.0[bit as usize];
        }
        any
    }
}

/// The plane of the states whose word has none of the bits of `mask`.
#[inline(always)]
pub(super) fn lacking(words: &[u64; BLOCK], mask: u64) -> Plane {
    let mut plane = Plane::EMPTY;
    for row in words.as_chunks::<LANES>().0.iter().rev() {
        plane = Plane(from_fn(|word| plane.0[word] << 1 | u64::from(row[word] & mask == 0)));
    }
    plane
}

/// The plane of the first `states` states.
#[inline(always)]
pub(super) fn first(states: usize) -> Plane {
    Plane(from_fn(|word| ((1u128 << ((states + LANES - 1 - word) / LANES)) - 1) as u64))
}

/// Writes the numbers of a plane's states to `list`, and returns those.
#[inline(always)]
pub(super) fn members<'a>(plane: &Plane, list: &'a mut [u16; BLOCK + 8]) -> &'a [u16] {
    let mut count = 0;
    for (word, mut bits) in plane.0.into_iter().enumerate() {
        // Eight are written whether or not there are so many: a loop's end would be mispredicted.
        let (mut at, end) = (count, count + bits.count_ones() as usize);
        while at == count || at < end {
            for slot in &mut list[at % BLOCK..][..8] {
                *slot = (LANES * bits.trailing_zeros() as usize + word) as u16;
                bits &= bits.wrapping_sub(1);
            }
            at += 8;
        }
        count = end;
    }
    &list[..count]
}

/// One state's bit of a plane.
#[inline(always)]
pub(super) fn bit(plane: &Plane, state: usize) -> u64 {
    plane.0[state % LANES] >> (state / LANES % 64) & 1
}

/// One round of transposing a 64 by 64 bit matrix in each lane: in each square of twice `SIDE` bits, the
/// two quadrants off the diagonal change places.
#[inline(always)]
fn swap_quadrants<const SIDE: usize>(rows: &mut [Plane; 64]) {
    let low = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (top, bottom) = square.split_at_mut(SIDE);
        for (top, bottom) in top.iter_mut().zip(bottom) {
            let difference: [u64; LANES] =
                from_fn(|word| (top.0[word] >> SIDE ^ bottom.0[word]) & low);
            *top = Plane(from_fn(|word| top.0[word] ^ difference[word] << SIDE));
            *bottom = Plane(from_fn(|word| bottom.0[word] ^ difference[word]));
        }
    }
}
