//! A narrow order for an irregular matrix, by beam search.
//!
//! A greedy order cannot see that a narrow place lies a few pivots further on. The beam keeps many partial orders
//! of the same length: those with the narrowest frontiers, and of equal ones those that have cost least. Partial
//! orders of the same pivots have the same future, so only the best of them is kept.

use rand::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use super::Matrix;
use crate::Random;

/// About the work of a partial order, and of reading an entry of the matrix.
const PREFIX_WORK: u64 = 150;
const ENTRY_WORK: u64 = 4;

/// A partial order.
#[derive(Clone, Default)]
struct Prefix {
    /// A bit for each row that is in a layer.
    gone: Vec<u64>,
    /// The items that those rows have touched and that still matter, each with its other rows.
    open: Vec<(u32, u32)>,
    bits: i32,
    /// The sum over its layers of 2 to the frontier's bits.
    patterns: f64,
    /// Of the set of its pivots.
    hash: u64,
}

impl Prefix {
    fn has_gone(&self, row: u32) -> bool {
        self.gone[row as usize / 64] >> (row % 64) & 1 == 1
    }
}

/// A pivot that could follow a partial order, and the bits of the frontier after it.
struct Extension {
    bits: i32,
    prefix: u32,
    pivot: u32,
}

struct Beam<'a> {
    matrix: &'a Matrix<'a>,
    links: Vec<bool>,
    /// By item: its rows that are in no layer. Between uses, that is all of them.
    left: Vec<u32>,
    /// By item: how many of a pivot's rows have it. It is zero between uses.
    shared: Vec<u32>,
    touched: Vec<u32>,
    work: u64,
}

/// The best order of the `pivots` that a beam of this `width` finds, and its work. None past `effort` work.
pub(super) fn order(
    matrix: &Matrix,
    pivots: &[u32],
    width: usize,
    effort: u64,
) -> Option<(Vec<u32>, u64)> {
    let (left, mut rng) = (matrix.frontier().left, Random::seed_from_u64(0));
    let keys = Vec::from_iter(left.iter().map(|_| rng.random::<u64>()));
    let shared = vec![0; left.len()];
    let mut beam =
        Beam { matrix, links: matrix.links(), left, shared, touched: Vec::new(), work: 0 };
    let root =
        Prefix { gone: vec![0; matrix.rows.members.len().div_ceil(64)], ..Prefix::default() };
    let (mut prefixes, mut next) = (vec![root], Vec::<Prefix>::new());
    let (mut history, mut seen) = (Vec::<Vec<Extension>>::new(), FxHashSet::default());
    let mut extensions = Vec::new();
    for _ in pivots {
        let before = beam.work;
        (0..).zip(&prefixes).for_each(|(at, it)| beam.extend(it, at, pivots, &mut extensions));
        let rank = |it: &Extension| (it.bits, prefixes[it.prefix as usize].patterns.to_bits());
        extensions.sort_by_key(rank);
        seen.clear();
        let hash = |it: &Extension| prefixes[it.prefix as usize].hash ^ keys[it.pivot as usize];
        let kept =
            Vec::from_iter(extensions.drain(..).filter(|it| seen.insert(hash(it))).take(width));
        next.resize_with(kept.len(), Prefix::default);
        for (own, extension) in next.iter_mut().zip(&kept) {
            let prefix = &prefixes[extension.prefix as usize];
            beam.take(prefix, extension.pivot, own);
            (own.bits, own.hash) = (extension.bits, hash(extension));
            own.patterns = prefix.patterns + 2f64.powi(own.bits);
        }
        std::mem::swap(&mut prefixes, &mut next);
        history.push(kept);
        matrix.pace.step((beam.work - before) as usize / 4);
        if beam.work > effort {
            return None;
        }
    }
    let mut at = 0;
    let mut order = Vec::from_iter(history.iter().rev().map(|kept| {
        let last = &kept[at];
        at = last.prefix as usize;
        last.pivot
    }));
    order.reverse();
    Some((order, beam.work))
}

impl Beam<'_> {
    /// Adds the pivots near the frontier, or else any. One that does not widen the frontier is the only choice.
    fn extend(&mut self, prefix: &Prefix, at: u32, pivots: &[u32], all: &mut Vec<Extension>) {
        let Matrix { rows, rows_on, widths, .. } = self.matrix;
        let own = |item: u32| rows_on[item as usize].iter().filter(|&&row| !prefix.has_gone(row));
        let mut near = Vec::with_capacity(prefix.open.len());
        for &(item, left) in &prefix.open {
            self.left[item as usize] = left;
            if rows.is_sized(item) {
                near.push(item);
            } else if self.links[item as usize] {
                let others = own(item).flat_map(|&row| &rows.members[row as usize]);
                near.extend(others.filter(|&&other| rows.is_sized(other)));
            }
        }
        if near.is_empty() {
            near.extend(pivots.iter().filter(|&&pivot| own(pivot).next().is_some()));
            self.work += ENTRY_WORK * pivots.len() as u64;
        }
        near.sort_unstable();
        near.dedup();
        let first = all.len();
        for pivot in near {
            self.count_rows(prefix, pivot);
            let mut bits = prefix.bits;
            for item in self.touched.drain(..).map(|item| item as usize) {
                let (shared, left) = (std::mem::take(&mut self.shared[item]), self.left[item]);
                let was_open = left < rows_on[item].len() as u32;
                bits += i32::from(widths[item]) * (i32::from(shared < left) - i32::from(was_open));
            }
            all.truncate(if bits <= prefix.bits { first } else { all.len() });
            all.push(Extension { bits, prefix: at, pivot });
            if bits <= prefix.bits {
                break;
            }
        }
        for &(item, _) in &prefix.open {
            self.left[item as usize] = rows_on[item as usize].len() as u32;
        }
    }

    /// Fills `shared` and `touched` from the pivot's rows that are in no layer.
    fn count_rows(&mut self, prefix: &Prefix, pivot: u32) {
        let Matrix { rows, rows_on, .. } = self.matrix;
        self.work += ENTRY_WORK * (4 + rows_on[pivot as usize].len() as u64);
        for &row in rows_on[pivot as usize].iter().filter(|&&row| !prefix.has_gone(row)) {
            for &item in &rows.members[row as usize] {
                self.touched.extend((self.shared[item as usize] == 0).then_some(item));
                self.shared[item as usize] += 1;
                self.work += ENTRY_WORK;
            }
        }
    }

    /// Gives `next` the rows and items that `prefix` has after the pivot's layer.
    fn take(&mut self, prefix: &Prefix, pivot: u32, next: &mut Prefix) {
        let Matrix { rows, rows_on, .. } = self.matrix;
        self.count_rows(prefix, pivot);
        next.gone.clone_from(&prefix.gone);
        for &row in &rows_on[pivot as usize] {
            next.gone[row as usize / 64] |= 1 << (row % 64);
        }
        let mut less = |(item, left): (u32, u32)| {
            let shared = std::mem::take(&mut self.shared[item as usize]);
            (item, left - shared, shared > 0)
        };
        next.open.clear();
        next.open.extend(prefix.open.iter().map(|&it| less(it)).map(|it| (it.0, it.1)));
        let fresh =
            self.touched.drain(..).map(|item| less((item, rows_on[item as usize].len() as u32)));
        next.open.extend(fresh.filter(|it| it.2).map(|it| (it.0, it.1)));
        // A pivot needs its layer even if no row is left for it.
        next.open.retain(|&(item, left)| item != pivot && (left > 0 || rows.is_sized(item)));
        self.work += PREFIX_WORK + (next.gone.len() / 4 + 4 * next.open.len()) as u64;
    }
}
