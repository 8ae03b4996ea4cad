//! Finding guards. Once a pivot's guards are all covered, no regular move can cover it.

use super::Rows;
use crate::lists::Lists;

/// More guards are seldom all covered, so they would only cost time.
pub(crate) const MAX_GUARDS: usize = 6;
/// In a denser matrix than this, a few guards are not found or not worth the time.
const MAX_PAIRS_PER_ROW: usize = 256;
/// Nor are they for a pivot whose rows and their items make more words of sets than this.
const MOST_WORDS: usize = 1 << 16;

/// For each of `pivots`, the places of its guards; or none, as when a move has no other pivot.
pub(super) fn find(rows: &Rows, pivots: &[u32], place_of: &[u32], are_wanted: bool) -> Lists<u32> {
    let is_sparse = are_wanted && rows.pairs() <= MAX_PAIRS_PER_ROW * rows.options.len();
    let mut finder = Finder { numbers: vec![0; rows.items.len()], ..Finder::default() };
    let mut guards = Lists::new();
    for &pivot in
        rows.monitor.paced_by(pivots.iter(), |&&at| 64 * rows.regular_on[at as usize].len())
    {
        let found = if is_sparse { finder.guards_of(rows, pivot) } else { None };
        guards.push(found.into_iter().flatten().map(|&item| place_of[item as usize]));
    }
    guards
}

#[derive(Default)]
struct Finder {
    /// The items that are in any of the pivot's rows, and by item its place among them from 1.
    met: Vec<u32>,
    numbers: Vec<u32>,
    /// Sets of the pivot's rows: those that have no guard yet, and then those of each item met.
    sets: Vec<u64>,
    guards: Vec<u32>,
}

impl Finder {
    /// Takes the item that is in most of the rows left, until none are.
    fn guards_of(&mut self, rows: &Rows, pivot: u32) -> Option<&[u32]> {
        let Finder { met, numbers, sets, guards } = self;
        let own = &rows.regular_on[pivot as usize];
        let words = own.len().div_ceil(64).max(1);
        met.drain(..).for_each(|item| numbers[item as usize] = 0);
        sets.clear();
        sets.resize(words, 0);
        for (at, &row) in own.iter().enumerate() {
            sets[at / 64] |= 1 << (at % 64);
            for &item in &rows.regular[row as usize] {
                if numbers[item as usize] == 0 {
                    met.push(item);
                    numbers[item as usize] = met.len() as u32;
                    (sets.len() < MOST_WORDS).then(|| sets.resize(sets.len() + words, 0))?;
                }
                sets[numbers[item as usize] as usize * words + at / 64] |= 1 << (at % 64);
            }
        }
        let ((left, sets), mut unguarded) = (sets.split_at_mut(words), own.len());
        guards.clear();
        while unguarded > 0 {
            let shared = |set: &[u64]| -> usize {
                set.iter().zip(&*left).map(|(own, left)| (own & left).count_ones() as usize).sum()
            };
            let others = met.iter().zip(sets.chunks(words)).filter(|(item, _)| **item != pivot);
            let (count, &guard, set) =
                others.map(|(item, set)| (shared(set), item, set)).max_by_key(|x| x.0)?;
            if count * (MAX_GUARDS - guards.len()) < unguarded {
                return None;
            }
            guards.push(guard);
            left.iter_mut().zip(set).for_each(|(left, own)| *left &= !own);
            unguarded -= count;
        }
        Some(guards)
    }
}
