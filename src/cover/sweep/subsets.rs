//! Sets of subsets of pieces, in 256 bits.
//!
//! A subset is a number with one digit for each tracked piece, which says how many copies are used.
//! The low digits make up a bit's place in its word, and the high ones the word. So using a piece
//! moves every subset by the same distance, either within its word or from word to word.

use crate::cover::bits::Bits;
use crate::cover::layout::Layout;

pub(super) type Set = Bits<4>;

/// A row of sets, with room before the first so that any can be read shifted by whole words.
pub(super) struct Sets(Vec<[u64; 4]>);

impl Sets {
    pub fn new(sets: impl ExactSizeIterator<Item = Set>) -> Self {
        let mut padded = Vec::with_capacity(sets.len() + 1);
        padded.push([0; 4]);
        padded.extend(sets.map(|set| set.0));
        Sets(padded)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Set {
        Bits(self.0[index + 1])
    }

    /// What the subsets of one set become by `step`.
    #[inline(always)]
    pub fn after(&self, index: usize, step: &Step) -> Set {
        let words = &self.0.as_flattened()[4 * (index + 1) - step.words..][..4];
        Bits(std::array::from_fn(|word| words[word] << step.bits)) & step.arrivals
    }
}

/// The use of one piece, or of none.
pub(super) struct Step {
    words: usize,
    bits: usize,
    /// The subsets that it can lead to.
    arrivals: Set,
}

impl Step {
    /// What it adds to the number of a subset.
    #[inline(always)]
    pub fn distance(&self) -> usize {
        64 * self.words + self.bits
    }

    /// The subsets that it turns into those of `set`.
    #[inline(always)]
    pub fn before(&self, set: Set) -> Set {
        let mut words = [0; 8];
        words[..4].copy_from_slice(&(set & self.arrivals).0);
        Bits(std::array::from_fn(|word| words[word + self.words % 4] >> self.bits))
    }

    #[inline(always)]
    pub fn leads_to(&self) -> Set {
        self.arrivals
    }
}

pub(super) struct Subsets {
    /// Step 0 uses no tracked piece.
    pub steps: Vec<Step>,
    /// By counter.
    step_of: Vec<usize>,
    /// For each step, and each area up to `too_large`: the subsets that can take the step and have
    /// at least that area.
    able: Vec<Set>,
    too_large: usize,
    /// The subsets that use each piece often enough.
    pub complete: Set,
}

impl Subsets {
    /// Tracks as many pieces as fit, starting with those that have most options.
    pub fn new(layout: &Layout) -> Option<Self> {
        if layout.pieces().any(|piece| piece.area.0 != piece.area.1) {
            return None;
        }
        let mut pieces: Vec<_> =
            layout.counters.iter().enumerate().filter(|x| x.1.is_piece).collect();
        pieces.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.options));
        let mut subsets = Subsets {
            steps: vec![Step { words: 0, bits: 0, arrivals: !Set::EMPTY }],
            step_of: vec![0; layout.counters.len()],
            able: Vec::new(),
            too_large: 1,
            complete: !Set::EMPTY,
        };
        let (mut bits, mut words, mut areas) = (1, 1, [0; 256]);
        for (counter, piece) in pieces.into_iter().filter(|(_, piece)| piece.most > 0) {
            let base = piece.most + 1;
            let in_word = bits * base <= 64;
            if !in_word && words * base > 4 {
                continue;
            }
            let digits: [usize; 256] = std::array::from_fn(
                |at| if in_word { at % 64 / bits } else { at / 64 / words } % base,
            );
            let with_at_least =
                |copies| (0..256).filter(|&at| digits[at] >= copies).collect::<Set>();
            let arrivals = with_at_least(1);
            subsets.complete = subsets.complete & with_at_least(piece.least);
            areas.iter_mut().zip(digits).for_each(|(area, digit)| *area += digit * piece.area.0);
            subsets.too_large += piece.most * piece.area.0;
            subsets.step_of[counter] = subsets.steps.len();
            if in_word {
                subsets.steps.push(Step { words: 0, bits, arrivals });
                bits *= base;
            } else {
                subsets.steps.push(Step { words, bits: 0, arrivals });
                words *= base;
            }
        }
        let mut at_least = vec![Set::EMPTY; subsets.too_large + 1];
        areas.iter().enumerate().for_each(|(subset, &area)| at_least[area].insert(subset));
        (0..subsets.too_large)
            .rev()
            .for_each(|area| at_least[area] = at_least[area] | at_least[area + 1]);
        for step in &subsets.steps {
            let able = step.before(!Set::EMPTY);
            subsets.able.extend(at_least.iter().map(|&large| large & able));
        }
        (subsets.steps.len() > 1).then_some(subsets)
    }

    pub fn tracks(&self, counter: usize) -> bool {
        self.step_of[counter] != 0
    }

    /// The step that a placement of this piece takes.
    pub fn step(&self, piece: Option<usize>) -> usize {
        piece.map_or(0, |counter| self.step_of[counter])
    }

    /// The subsets that can take `step` and have at least this area.
    #[inline(always)]
    pub fn able(&self, step: usize, area: isize) -> Set {
        let area = (area.max(0) as usize).min(self.too_large);
        self.able[step * (self.too_large + 1) + area]
    }
}
