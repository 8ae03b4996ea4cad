//! Grading 64 codes at a time.
//!
//! A [`Panel`] stores codes by columns, in blocks of 64: a row of bytes for each slot,
//! holding its colour, and a row for each colour, holding how often it occurs. Grading a
//! block against one code takes two comparisons a slot. A peg is black where the slot's
//! row equals its colour. The k-th peg of a colour is a hit, black or white, where that
//! colour's row is at least k.
//!
//! Grading is symmetric, so the lanes may be secrets, to split a set by one guess, or
//! guesses, to count the buckets of 64 guesses at once without leaving the registers.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x16, u8x64};

use crate::meter::Meter;
use crate::rules::{Answer, Code, MAX_COLOURS, Size};

const LANES: usize = 64;
/// The most secrets that a byte can count.
const BATCH: usize = u8::MAX as usize;
/// Buckets counted in one pass; three fill the registers, and divide 6, 15, 21 and 36.
const PASS: usize = 3;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u8; LANES]);

const BLANK: Row = Row([0; LANES]);

/// A list of codes laid out for grading.
#[derive(Default)]
pub struct Panel {
    codes: Vec<Code>,
    rows: Vec<Row>,
}

impl Panel {
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    pub fn blocks(&self) -> Range<usize> {
        0..self.codes.len().div_ceil(LANES)
    }
}

/// One slot of a code.
#[derive(Clone, Copy)]
pub struct Peg {
    pub colour: u8,
    /// How many earlier slots have this colour.
    rank: u8,
}

/// Limits on the buckets of a guess, by which a scan may skip it.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// The most secrets in one bucket.
    pub largest: u32,
    /// The most secrets beyond the first of each bucket.
    pub surplus: u32,
}

impl Sieve {
    pub const OPEN: Self = Self { largest: u32::MAX, surplus: u32::MAX };
}

/// Gets a guess and its bucket sizes by [`Answer::index`], and may narrow the sieve.
pub type Visitor<'a> = dyn FnMut(Code, &[u32], &mut Sieve) -> ControlFlow<()> + 'a;

/// Every code of one size, ready for grading.
pub struct Game {
    pub size: Size,
    /// All codes, in ascending order.
    pub all: Panel,
    pub meter: Meter,
    pegs: Vec<Peg>,
    level: Level,
}

impl Game {
    pub fn new(size: Size) -> Self {
        Self::at_level(size, dlx_cover::cpu::level())
    }

    fn at_level(size: Size, level: Level) -> Self {
        let mut pegs = Vec::with_capacity(size.codes() as usize * size.slots);
        for code in 0..size.codes() {
            let mut seen = [0; MAX_COLOURS];
            for &colour in &size.pegs(code)[..size.slots] {
                pegs.push(Peg { colour, rank: seen[usize::from(colour)] });
                seen[usize::from(colour)] += 1;
            }
        }
        let game = Self { size, all: Panel::default(), meter: Meter::default(), pegs, level };
        Self { all: game.panel((0..size.codes()).collect()), ..game }
    }

    #[inline(always)]
    pub fn pegs(&self, code: Code) -> &[Peg] {
        &self.pegs[code as usize * self.size.slots..][..self.size.slots]
    }

    #[inline(always)]
    fn rows_per_block(&self) -> usize {
        self.size.slots + self.size.colours
    }

    pub fn panel(&self, codes: Vec<Code>) -> Panel {
        let mut rows = vec![BLANK; codes.len().div_ceil(LANES) * self.rows_per_block()];
        for (block, codes) in rows.chunks_mut(self.rows_per_block()).zip(codes.chunks(LANES)) {
            for (lane, &code) in codes.iter().enumerate() {
                for (slot, peg) in self.pegs(code).iter().enumerate() {
                    block[slot].0[lane] = peg.colour;
                    block[self.size.slots + usize::from(peg.colour)].0[lane] = peg.rank + 1;
                }
            }
        }
        Panel { codes, rows }
    }

    /// The buckets into which `guess` splits `secrets`, without the empty ones. Buckets
    /// come in the order of [`Answer::index`], and keep the order of `secrets`.
    pub fn split(&self, secrets: &Panel, guess: Code) -> Vec<(Answer, Vec<Code>)> {
        let mut graded = vec![BLANK; secrets.blocks().len()];
        dispatch!(self.level, simd => {
            for (row, block) in graded.iter_mut().zip(secrets.rows.chunks(self.rows_per_block())) {
                self.grade(simd, block, guess).store_array(&mut row.0);
            }
        });
        let mut buckets: Vec<_> = self.size.answers().map(|answer| (answer, Vec::new())).collect();
        for (row, codes) in graded.iter().zip(secrets.codes.chunks(LANES)) {
            for (&answer, &code) in row.0.iter().zip(codes) {
                buckets[usize::from(answer)].1.push(code);
            }
        }
        buckets.retain(|(_, bucket)| !bucket.is_empty());
        buckets
    }

    /// Shows `visit` the guesses in `blocks`, in order, with their buckets of `secrets`.
    /// It sees every guess that passes the sieve, and perhaps some that do not.
    pub fn scan(
        &self,
        guesses: &Panel,
        blocks: Range<usize>,
        secrets: &[Code],
        mut sieve: Sieve,
        visit: &mut Visitor<'_>,
    ) {
        let answers = self.size.win().index() + 1;
        let mut rows = vec![BLANK; secrets.len().min(BATCH) + answers.next_multiple_of(PASS)];
        let (graded, counts) = rows.split_at_mut(secrets.len().min(BATCH));
        let mut sizes = vec![0; answers];
        let mut sums = vec![[0_u32; LANES]; if secrets.len() > BATCH { answers } else { 0 }];
        let mut secrets_graded = 0;
        dispatch!(self.level, simd => for index in blocks {
            let block = &guesses.rows[index * self.rows_per_block()..][..self.rows_per_block()];
            let mut passed = u64::MAX;
            sums.fill([0; LANES]);
            for batch in secrets.chunks(BATCH) {
                for (row, &secret) in graded.iter_mut().zip(batch) {
                    self.grade(simd, block, secret).store_array(&mut row.0);
                }
                secrets_graded += batch.len();
                // A guess that fails the sieve on some secrets fails it on all.
                passed &= count(simd, &graded[..batch.len()], counts, sieve);
                if passed == 0 {
                    break;
                }
                for (sums, counts) in sums.iter_mut().zip(&*counts) {
                    sums.iter_mut().zip(counts.0).for_each(|(sum, n)| *sum += u32::from(n));
                }
            }
            while passed != 0 {
                let lane = passed.trailing_zeros() as usize;
                passed &= passed - 1;
                let Some(&guess) = guesses.codes.get(index * LANES + lane) else { return };
                if sums.is_empty() {
                    sizes.iter_mut().zip(&*counts).for_each(|(n, row)| *n = row.0[lane].into());
                } else {
                    sizes.iter_mut().zip(&sums).for_each(|(n, row)| *n = row[lane]);
                }
                if visit(guess, &sizes, &mut sieve).is_break() {
                    return;
                }
            }
        });
        self.meter.add_gradings(secrets_graded * LANES);
    }

    /// The index of the answer between `code` and each code of a block.
    #[inline(always)]
    fn grade<S: Simd>(&self, simd: S, block: &[Row], code: Code) -> u8x64<S> {
        /// The index of the first answer with each number of hits.
        const FIRST: [u8; 16] = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120];
        let (slots, colours) = block.split_at(self.size.slots);
        let mut black = i8x64::splat(simd, 0);
        let mut hits = black;
        for (slot, peg) in slots.iter().zip(self.pegs(code)) {
            // A true lane is -1.
            black -= load(simd, slot).simd_eq(peg.colour).to_vector();
            let occurrences = load(simd, &colours[usize::from(peg.colour)]).cast_signed();
            hits -= occurrences.simd_gt(peg.rank.cast_signed()).to_vector();
        }
        let first = u8x64::block_splat(u8x16::load_array(simd, FIRST));
        first.swizzle_dyn_within_blocks(hits.cast_unsigned()) + black.cast_unsigned()
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> u8x64<S> {
    u8x64::load_array_ref(simd, &row.0)
}

/// Counts each answer in each lane of `graded`, and returns the lanes that pass the
/// sieve. It gives up as soon as none does.
#[inline(always)]
fn count<S: Simd>(simd: S, graded: &[Row], counts: &mut [Row], sieve: Sieve) -> u64 {
    let limit = |most: u32| u8::try_from(most).unwrap_or(u8::MAX);
    let mut largest = u8x64::splat(simd, 0);
    let mut surplus = largest;
    let mut passed = 0;
    for (pass, counts) in counts.as_chunks_mut::<PASS>().0.iter_mut().enumerate() {
        let mut sums = [i8x64::splat(simd, 0); PASS];
        for row in graded {
            for (offset, sum) in sums.iter_mut().enumerate() {
                *sum -= load(simd, row).simd_eq((pass * PASS + offset) as u8).to_vector();
            }
        }
        for (count, sum) in counts.iter_mut().zip(sums) {
            let sum = sum.cast_unsigned();
            sum.store_array(&mut count.0);
            largest = largest.max(sum);
            surplus += sum.saturating_sub(1);
        }
        passed = (largest.simd_le(limit(sieve.largest)) & surplus.simd_le(limit(sieve.surplus)))
            .to_bitmask();
        if passed == 0 {
            break;
        }
    }
    passed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn buckets_by_definition(size: Size, guess: Code, secrets: &[Code]) -> Vec<u32> {
        let mut sizes = vec![0; size.win().index() + 1];
        for &secret in secrets {
            let [guess, secret] = [guess, secret].map(|code| size.pegs(code));
            sizes[Answer::of(&guess[..size.slots], &secret[..size.slots]).index()] += 1;
        }
        sizes
    }

    #[test]
    fn vectors_agree_with_the_definition() {
        for (slots, colours) in [(1, 35), (2, 1), (3, 7), (4, 6), (7, 3), (15, 2)] {
            let size = Size::new(slots, colours).unwrap();
            let spread = |count| (0..size.codes()).rev().step_by(size.codes() as usize / count + 1);
            for level in [Level::baseline(), Level::new()] {
                let game = Game::at_level(size, level);
                let guesses = game.panel(spread(100).collect());
                for secrets in [5, 255, 700].map(|count| game.panel(spread(count).collect())) {
                    let mut seen = Vec::new();
                    let mut visit = |guess, sizes: &[u32], _: &mut Sieve| {
                        assert_eq!(sizes, buckets_by_definition(size, guess, secrets.codes()));
                        for (answer, bucket) in game.split(&secrets, guess) {
                            assert_eq!(bucket.len(), sizes[answer.index()] as usize);
                        }
                        seen.push(guess);
                        ControlFlow::Continue(())
                    };
                    game.scan(&guesses, guesses.blocks(), secrets.codes(), Sieve::OPEN, &mut visit);
                    assert_eq!(seen, guesses.codes());
                }
            }
        }
    }

    #[test]
    fn the_sieve_passes_exactly_the_guesses_within_it() {
        let game = Game::new(Size::new(4, 6).unwrap());
        let secrets: Vec<Code> = (0..1296).step_by(31).collect();
        let mut seen = Vec::new();
        let sieve = Sieve { largest: 11, surplus: 32 };
        game.scan(&game.all, game.all.blocks(), &secrets, sieve, &mut |guess, _, _| {
            seen.push(guess);
            ControlFlow::Continue(())
        });
        let within = (0..1296).filter(|&guess| {
            let sizes = buckets_by_definition(game.size, guess, &secrets);
            sizes.iter().all(|&n| n <= 11)
                && sizes.iter().map(|n| n.saturating_sub(1)).sum::<u32>() <= 32
        });
        assert_eq!(seen, within.collect::<Vec<_>>());
        assert!((1..1296).contains(&seen.len()));
    }
}
