//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

use dlx_cover::bits::Bits;

use super::CellId;

const WORDS: usize = 3;

/// A set of a board's cells. The first 192 cells are a bit set, which is fast on a small board. Later
/// cells are a sorted list, so that the size of a set does not grow with the size of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet {
    low: [u64; WORDS],
    /// In ascending order.
    high: Vec<CellId>,
}

impl CellSet {
    /// Adds a cell. On a large board that is quick only in reading order.
    #[inline]
    pub fn insert(&mut self, cell: CellId) {
        match self.low.get_mut(cell.index() / 64) {
            Some(word) => *word |= 1 << (cell.index() % 64),
            None => {
                if let Err(at) = self.high.binary_search(&cell) {
                    self.high.insert(at, cell);
                }
            }
        }
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: CellId) -> bool {
        match self.low.get(cell.index() / 64) {
            Some(word) => word >> (cell.index() % 64) & 1 == 1,
            None => self.high.binary_search(&cell).is_ok(),
        }
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        Bits(self.low).len() + self.high.len()
    }

    /// Whether there is no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        Bits(self.low).is_empty() && self.high.is_empty()
    }

    /// Whether the sets share a cell.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        let (few, many) =
            if self.high.len() < other.high.len() { (self, other) } else { (other, self) };
        !(Bits(self.low) & Bits(other.low)).is_empty()
            || few.high.iter().any(|&cell| many.contains(cell))
    }

    /// Whether every cell is also in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        (Bits(self.low) & !Bits(other.low)).is_empty()
            && self.high.iter().all(|&cell| other.contains(cell))
    }

    /// The first cell in reading order.
    #[inline]
    pub fn first(&self) -> Option<CellId> {
        self.iter().next()
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = CellId> {
        Bits(self.low).iter().map(CellId::new).chain(self.high.iter().copied())
    }

    fn sorted(mut self) -> Self {
        self.high.sort_unstable();
        self.high.dedup();
        self
    }
}

impl BitOr for &CellSet {
    type Output = CellSet;

    fn bitor(self, other: Self) -> CellSet {
        [self, other].into_iter().collect()
    }
}

impl BitAnd for &CellSet {
    type Output = CellSet;

    fn bitand(self, other: Self) -> CellSet {
        let high = self.high.iter().copied().filter(|&cell| other.contains(cell)).collect();
        CellSet { low: (Bits(self.low) & Bits(other.low)).0, high }
    }
}

impl Sub for &CellSet {
    type Output = CellSet;

    fn sub(self, other: Self) -> CellSet {
        let high = self.high.iter().copied().filter(|&cell| !other.contains(cell)).collect();
        CellSet { low: (Bits(self.low) & !Bits(other.low)).0, high }
    }
}

impl Sub<&CellSet> for CellSet {
    type Output = CellSet;

    fn sub(self, other: &CellSet) -> CellSet {
        &self - other
    }
}

impl FromIterator<CellId> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellId>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| {
            if cell.index() < 64 * WORDS { set.insert(cell) } else { set.high.push(cell) }
        });
        set.sorted()
    }
}

impl<'a> FromIterator<&'a CellSet> for CellSet {
    fn from_iter<I: IntoIterator<Item = &'a CellSet>>(sets: I) -> Self {
        let mut union = Self::default();
        for set in sets {
            union.low = (Bits(union.low) | Bits(set.low)).0;
            union.high.extend(&set.high);
        }
        union.sorted()
    }
}
