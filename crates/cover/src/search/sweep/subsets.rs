//! Sets of subsets of tokens, in 256 bits.
//!
//! Up to eight tokens are *tracked*: they are left out of the state, which instead carries the set
//! of all the subsets of them that reach it. A subset is a number with one digit for each, which
//! says how often it is used. The low digits make up a bit's place in its word, and the high ones
//! the word. So using a token moves every subset by the same distance, either within its word or
//! from word to word, and one vector operation does it for all.

use crate::bits::Bits;
use crate::search::layout::{Layout, Place};

pub(super) type Set = Bits<4>;

/// Stranded pivots are counted up to this many.
pub(super) const LEVELS: usize = 3;
/// One for no token, and one for each that is tracked.
pub(super) const MAX_STEPS: usize = 9;
/// Fewer tokens than this make so few subsets that they do better in the state.
const FEWEST_TRACKED: usize = 3;

/// A row of sets, with room at both ends so that any can be read shifted by whole words.
#[derive(Default)]
pub(super) struct Sets {
    words: Vec<u64>,
    /// Where the first starts, such that none lies in two lines of the cache.
    start: usize,
    len: usize,
}

impl Sets {
    /// The words that are not of a set.
    const PADDING: usize = 12;

    fn start_in(words: &[u64]) -> usize {
        4 + words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % 4
    }

    pub fn empty(len: usize) -> Self {
        let words = vec![0; 4 * len + Self::PADDING];
        Sets { start: Self::start_in(&words), words, len }
    }

    #[inline(always)]
    pub fn of(sets: impl ExactSizeIterator<Item = Set>) -> Self {
        let (len, mut words) = (sets.len(), Vec::with_capacity(4 * sets.len() + Self::PADDING));
        let start = Self::start_in(&words);
        words.resize(start, 0);
        for set in sets {
            words.extend_from_slice(&set.0);
        }
        words.resize(4 * len + Self::PADDING, 0);
        Sets { words, start, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn truncate(&mut self, len: usize) {
        self.words.truncate(4 * len + Self::PADDING);
        self.words.shrink_to_fit();
        self.len = len;
    }

    #[inline(always)]
    pub fn all(&self) -> &[[u64; 4]] {
        &self.words[self.start..].as_chunks().0[..self.len]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [[u64; 4]] {
        &mut self.words[self.start..].as_chunks_mut().0[..self.len]
    }

    #[inline(always)]
    fn at(&self, word: usize) -> Set {
        Bits(*self.words[word..word + 4].first_chunk().expect("there are four"))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Set {
        self.at(self.start + 4 * index)
    }

    /// What the subsets of one set become by `shift`.
    #[inline(always)]
    pub fn after(&self, index: usize, shift: &Shift) -> Set {
        let words = self.at(self.start + 4 * index - shift.words).0;
        Bits(std::array::from_fn(|word| words[word] << shift.bits)) & shift.arrivals
    }

    /// The subsets that `shift` turns into those of one set.
    #[inline(always)]
    pub fn before(&self, index: usize, shift: &Shift) -> Set {
        let words = self.at(self.start + 4 * index + shift.words).0;
        Bits(std::array::from_fn(|word| words[word] >> shift.bits)) & shift.departures
    }
}

/// The use of one token, or of none.
#[derive(Clone)]
pub(super) struct Shift {
    words: usize,
    bits: usize,
    /// The subsets that can take it, and those that it leads to.
    pub departures: Set,
    arrivals: Set,
}

impl Shift {
    /// What it adds to the number of a subset.
    #[inline(always)]
    pub fn distance(&self) -> usize {
        64 * self.words + self.bits
    }

    pub fn is_within_word(&self) -> bool {
        self.words == 0
    }
}

pub(super) struct Subsets {
    /// The places of the tracked tokens.
    pub tracked: Vec<usize>,
    /// For no token, and then for each of those.
    pub steps: Vec<Shift>,
    /// For each size from `-LEVELS` to as far past the largest: the subsets of at least that size.
    at_least: Vec<Set>,
    /// The subsets that use each token often enough.
    pub complete: Set,
}

impl Subsets {
    /// The set of the empty subset alone.
    pub const NO_TOKEN: Set = Bits([1, 0, 0, 0]);

    /// Tracks as many tokens as fit, starting with those that have most moves.
    pub fn new(layout: &Layout) -> Self {
        let mut tokens: Vec<_> = layout.tokens().collect();
        tokens.sort_by_key(|(_, token)| std::cmp::Reverse(token.moves));
        if tokens.len() < FEWEST_TRACKED || !layout.switches.allow(crate::Technique::TokenSubsets) {
            tokens.clear();
        }
        Self::of(tokens.into_iter())
    }

    /// Tracks those of these tokens that fit, after their places.
    pub fn of<'a>(tokens: impl Iterator<Item = (usize, &'a Place)>) -> Self {
        let mut subsets = Subsets {
            tracked: Vec::new(),
            steps: vec![Shift {
                words: 0,
                bits: 0,
                departures: !Set::EMPTY,
                arrivals: !Set::EMPTY,
            }],
            at_least: Vec::new(),
            complete: !Set::EMPTY,
        };
        let (mut bits, mut words, mut sizes) = (1, 1, [0; 256]);
        for (place, token) in tokens {
            let (least, most, size) =
                (token.least as usize, token.most as usize, token.sizes.1 as usize);
            let base = most + 1;
            let in_word = bits * base <= 64;
            if !in_word && words * base > 4 {
                continue;
            }
            let digit = |at: usize| if in_word { at % 64 / bits } else { at / 64 / words } % base;
            let mut by_digit = vec![Set::EMPTY; base];
            for (subset, sum) in sizes.iter_mut().enumerate() {
                let digit = digit(subset);
                by_digit[digit].insert(subset);
                *sum += digit * size;
            }
            let with_at_least = |times| by_digit.iter().skip(times).fold(Set::EMPTY, |a, &b| a | b);
            let (departures, arrivals) = (!with_at_least(most), with_at_least(1));
            subsets.complete = subsets.complete & with_at_least(least);
            subsets.tracked.push(place);
            if in_word {
                subsets.steps.push(Shift { words: 0, bits, departures, arrivals });
                bits *= base;
            } else {
                subsets.steps.push(Shift { words, bits: 0, departures, arrivals });
                words *= base;
            }
        }
        let largest = sizes.iter().max().unwrap_or(&0);
        let at_least = &mut subsets.at_least;
        at_least.resize(largest + 2 * (LEVELS + 1), Set::EMPTY);
        sizes.iter().enumerate().for_each(|(subset, &size)| at_least[LEVELS + size].insert(subset));
        (1..at_least.len()).rev().for_each(|at| at_least[at - 1] = at_least[at - 1] | at_least[at]);
        subsets
    }

    /// The step that a move with this token takes.
    pub fn step(&self, token: Option<u32>) -> usize {
        self.tracked.iter().position(|&place| Some(place as u32) == token).map_or(0, |at| at + 1)
    }

    /// The subsets that have at least `size`, and at least each of the next few sizes.
    #[inline(always)]
    pub fn no_smaller_than(&self, size: isize) -> &[Set; LEVELS + 1] {
        let at = ((size + LEVELS as isize).max(0) as usize).min(self.at_least.len() - LEVELS - 1);
        self.at_least[at..].first_chunk().expect("there are so many")
    }
}
