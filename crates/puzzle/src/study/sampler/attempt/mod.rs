//! The attempts themselves, on bit sets.
//!
//! An attempt shuffles the pieces and, for each, shuffles its forms and places the first that fits,
//! at the first position in a scan from a corner. Three changes make that fast and leave the chance
//! of every outcome as it is:
//!
//! - The pieces are shuffled one draw at a time, so an attempt that fails draws no more.
//! - The first form to fit in a shuffled list is a uniform choice among those that fit, and only
//!   its corner matters. So one corner is drawn, all forms are tried at once, and one of those that
//!   fit is drawn.
//! - A batch of attempts advances together, in short loops with no branch on whether a piece
//!   fitted, so the processor overlaps them.
//!
//! A [`Surface`] finds where forms fit: [`shifts`] on a board that fits in a word, else [`tables`].

mod shifts;
mod tables;

use std::array::from_fn;
use std::hint::black_box;

use rand::RngCore;
use rand_xoshiro::Xoshiro256PlusPlus;

use self::shifts::Shifts;
use self::tables::Tables;
use super::Scan;
use crate::{PlacementId, Puzzle};
use dlx_cover::bits::{Bits, ones};
use dlx_cover::cpu::vectorised;

/// The attempts that advance together.
pub(super) const BATCH: usize = 128;
/// The cells of the largest surface.
pub(super) const MOST_CELLS: usize = 256;
/// The most forms that a piece has on a square grid, and on any flat one.
const SQUARE_FORMS: usize = 8;
const HEX_FORMS: usize = 12;
/// The directions in which rows and columns are scanned from each corner, the top left first.
const CORNERS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Takes the number of an attempt that placed every piece, and its placements in their order.
pub(super) type Finished<'a> = &'a mut dyn FnMut(usize, &[PlacementId]);

/// Makes attempts on one puzzle.
pub(super) trait Attempts: Sync {
    /// Makes `batches` times [`BATCH`] attempts, and reports the finished ones in order.
    fn run(&self, batches: usize, random: Xoshiro256PlusPlus, finished: Finished);
}

/// Picks the fastest surface that holds the puzzle. All make the same attempts.
pub(super) fn prepare(puzzle: &Puzzle, scan: Scan) -> Box<dyn Attempts> {
    match (Shifts::new(puzzle), puzzle.board().area().div_ceil(64)) {
        (Some(shifts), _) => Dealer::boxed(puzzle, scan, shifts),
        (None, ..=1) => Dealer::boxed(puzzle, scan, Tables::<1>::new(puzzle)),
        (None, 2) => Dealer::boxed(puzzle, scan, Tables::<2>::new(puzzle)),
        (None, _) => Dealer::boxed(puzzle, scan, Tables::<4>::new(puzzle)),
    }
}

/// For each of `F` forms, a set of its positions, numbered in the order of a scan.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Fits<const W: usize, const F: usize>([Bits<W>; F]);

/// A board on which forms are tried and placed.
///
/// A *view* is a class of pieces scanned from one corner. Its number is four times the class, plus the corner.
trait Surface<const W: usize, const F: usize>: Sync + 'static {
    /// The cells that are covered so far.
    type Covered: Copy;
    const NOTHING: Self::Covered;

    /// The positions of each form that avoid the covered cells.
    fn fits(&self, view: usize, covered: &Self::Covered) -> Fits<W, F>;

    /// The placement of a form at one of its positions.
    fn placement(&self, view: usize, form: usize, position: usize) -> u32;

    /// The covered cells with those of a placement.
    fn cover(&self, covered: Self::Covered, placement: u32) -> Self::Covered;
}

/// Deals pieces, corners and forms onto a surface.
struct Dealer<S, const W: usize, const F: usize> {
    surface: S,
    /// The first view of each piece.
    pieces: Vec<u32>,
    /// The bits of a corner that are drawn at random.
    corner_bits: u32,
    /// For each bit mask of forms, the indices of its set bits.
    members: Vec<[u8; 16]>,
}

/// The attempts of a batch that have not failed yet, as a struct of arrays.
struct Batch<C, const W: usize, const F: usize> {
    live: usize,
    /// The attempt's number within the batch.
    numbers: [u8; BATCH],
    covered: [C; BATCH],
    /// The piece in hand: its view, the random bits that choose its form, and where it fits.
    views: [u32; BATCH],
    luck: [u32; BATCH],
    fits: [Fits<W, F>; BATCH],
    /// The set of its forms that fit.
    fitting: [u16; BATCH],
    /// A row for each attempt: its placements so far, then the first view of each piece still to be placed.
    hands: Vec<u32>,
}

impl<S: Surface<W, F>, const W: usize, const F: usize> Dealer<S, W, F> {
    fn boxed(puzzle: &Puzzle, scan: Scan, surface: S) -> Box<dyn Attempts> {
        let classes = (0..).step_by(CORNERS.len()).zip(puzzle.classes());
        let pieces = classes.flat_map(|(view, class)| std::iter::repeat_n(view, class.copies));
        let members = |set| {
            let mut forms = ones(set);
            from_fn(|_| forms.next().unwrap_or(0) as u8)
        };
        Box::new(Self {
            surface,
            pieces: pieces.collect(),
            corner_bits: if scan == Scan::Random { 3 } else { 0 },
            members: (0..1 << F).map(members).collect(),
        })
    }

    /// Gives each attempt its next piece and a corner.
    #[inline(always)]
    fn draw_pieces(
        &self,
        batch: &mut Batch<S::Covered, W, F>,
        placed: usize,
        random: &mut Xoshiro256PlusPlus,
    ) {
        let (count, hands) = (self.pieces.len(), &mut batch.hands[..]);
        for at in 0..batch.live.min(BATCH) {
            let draw = random.next_u64();
            let next = usize::from(batch.numbers[at]) * count + placed;
            let drawn = next + below((count - placed) as u32, (draw >> 32) as u32);
            batch.views[at] = hands[drawn] + (draw as u32 & self.corner_bits);
            hands[drawn] = hands[next];
            batch.luck[at] = draw as u32 & !3;
        }
    }

    #[inline(always)]
    fn try_forms(&self, batch: &mut Batch<S::Covered, W, F>) {
        let live = batch.live.min(BATCH);
        for at in 0..live {
            batch.fits[at] = self.surface.fits(batch.views[at] as usize, &batch.covered[at]);
        }
        // If the compiler can see these constants, it handles some forms in scalar code.
        let bits: [u64; F] = black_box(from_fn(|form| 1 << form));
        for at in 0..live {
            let bit = |form: usize| if batch.fits[at].0[form].is_empty() { 0 } else { bits[form] };
            batch.fitting[at] = (0..F).fold(0, |set, form| set | bit(form)) as u16;
        }
    }

    /// Drops the attempts whose piece fits nowhere, and places a form in each of the others.
    #[inline(always)]
    fn place_forms(&self, batch: &mut Batch<S::Covered, W, F>, placed: usize) {
        let (mut kept, mut live) = ([0u8; BATCH], 0);
        for at in 0..batch.live.min(BATCH) {
            kept[live % BATCH] = at as u8;
            live += usize::from(batch.fitting[at] != 0);
        }
        batch.live = live;
        let (count, hands) = (self.pieces.len(), &mut batch.hands[..]);
        for (to, &at) in kept[..live].iter().enumerate() {
            let at = usize::from(at) % BATCH;
            let (number, fitting) = (batch.numbers[at], batch.fitting[at]);
            let choice = below(fitting.count_ones(), batch.luck[at]);
            let form = usize::from(self.members[usize::from(fitting)][choice % 16]) % F;
            let position = batch.fits[at].0[form].first();
            let placement = self.surface.placement(batch.views[at] as usize, form, position);
            batch.numbers[to] = number;
            batch.covered[to] = self.surface.cover(batch.covered[at], placement);
            hands[usize::from(number) * count + placed] = placement;
        }
    }

    #[inline(always)]
    fn run_batches(&self, batches: usize, mut random: Xoshiro256PlusPlus, finished: Finished) {
        let (count, hands) = (self.pieces.len(), self.pieces.repeat(BATCH));
        let mut batch = Batch {
            live: 0,
            numbers: [0; BATCH],
            covered: [S::NOTHING; BATCH],
            views: [0; BATCH],
            luck: [0; BATCH],
            fits: [Fits([Bits::EMPTY; F]); BATCH],
            fitting: [0; BATCH],
            hands: hands.clone(),
        };
        for earlier in (0..batches * BATCH).step_by(BATCH) {
            batch.live = BATCH;
            batch.numbers = from_fn(|number| number as u8);
            batch.covered.fill(S::NOTHING);
            batch.hands.copy_from_slice(&hands);
            for placed in 0..count {
                self.draw_pieces(&mut batch, placed, &mut random);
                self.try_forms(&mut batch);
                self.place_forms(&mut batch, placed);
            }
            for number in batch.numbers[..batch.live].iter().map(|&number| usize::from(number)) {
                let hand = batch.hands[number * count..][..count].iter();
                let placements: Vec<_> = hand.map(|&at| PlacementId::new(at as usize)).collect();
                finished(earlier + number, &placements);
            }
        }
    }
}

impl<S: Surface<W, F>, const W: usize, const F: usize> Attempts for Dealer<S, W, F> {
    fn run(&self, batches: usize, random: Xoshiro256PlusPlus, finished: Finished) {
        vectorised(
            #[inline(always)]
            || self.run_batches(batches, random, finished),
        );
    }
}

/// Scales random bits to a number under `bound`. With 30 bits, no chance is off by 2^-30 or more.
#[inline(always)]
fn below(bound: u32, bits: u32) -> usize {
    ((u64::from(bound) * u64::from(bits)) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn finished(attempts: Box<dyn Attempts>) -> Vec<(usize, Vec<PlacementId>)> {
        let (mut all, random) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(7));
        attempts.run(100, random, &mut |number, placements| all.push((number, placements.into())));
        all
    }

    #[test]
    fn every_surface_makes_the_same_attempts() {
        for name in ["dragonfjord", "therammer"] {
            let (puzzle, scan) = (&Puzzle::load(name).unwrap(), Scan::Random);
            let expected = finished(Dealer::boxed(puzzle, scan, Shifts::new(puzzle).unwrap()));
            assert!(expected.len() >= 3, "{name}");
            assert_eq!(finished(Dealer::boxed(puzzle, scan, Tables::<1>::new(puzzle))), expected);
            assert_eq!(finished(Dealer::boxed(puzzle, scan, Tables::<4>::new(puzzle))), expected);
        }
    }
}
