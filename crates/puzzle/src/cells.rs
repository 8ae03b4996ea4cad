//! Sets of cells.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::CellId;
use super::limits::MAX_CELLS;

const WORDS: usize = MAX_CELLS / 64;

/// A set of a board's cells, cheap to copy and to combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet([u64; WORDS]);

/// A [`CellSet`] in few bytes, for a map that has a key for each row of a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellKey([u64; 3], Option<Box<CellSet>>);

impl From<CellSet> for CellKey {
    fn from(cells: CellSet) -> Self {
        let [a, b, c, rest @ ..] = cells.0;
        Self([a, b, c], (rest.iter().fold(0, |all, word| all | word) != 0).then(|| cells.into()))
    }
}

impl CellSet {
    /// Adds a cell.
    pub fn insert(&mut self, cell: CellId) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    /// Whether the cell is in the set.
    pub fn contains(self, cell: CellId) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// The number of cells.
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether the sets share a cell.
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every cell is also in `other`.
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The first cell in reading order.
    pub fn first(&self) -> Option<CellId> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(CellId::new(at * 64 + self.0[at].trailing_zeros() as usize))
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = CellId> {
        let (mut words, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(CellId::new(at * 64 + bit))
        })
    }

    /// The raw bits: cell `i` is bit `i % 64` of word `i / 64`.
    pub fn words(self) -> [u64; WORDS] {
        self.0
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| operation(self.0[at], other.0[at])))
    }
}

impl Hash for CellSet {
    /// Hashes no more words than a small board has.
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().filter(|&&word| word != 0).for_each(|&word| state.write_u64(word));
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }
}

impl FromIterator<CellId> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellId>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl FromIterator<CellSet> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellSet>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::bitor)
    }
}
