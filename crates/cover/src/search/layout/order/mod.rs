//! The order of the pivots, which decides how many states there are.
//!
//! An order is rated by its *patterns*: the sum over its layers of 2 to the bits of the frontier, which bounds the
//! states. The first order is the best of a few greedy ones. A long sweep may then pay for a [`beam`] search.

mod axis;
mod beam;
mod growth;

use super::packing::Field;
use super::{Place, Rows};
use crate::lists::Lists;
use crate::search::elimination::Elimination;
use crate::stop::Pace;

/// Finding the axis takes time in the square of the items, and in the pairs that share a row.
const AXIS_ITEMS: usize = 512;
const AXIS_PAIRS: usize = 1 << 28;
/// The order along the axis takes pivots with few rows first, so fewer of its patterns really occur.
const AXIS_FAVOUR: f64 = 3.0;

/// With more patterns a layer than this, the order that suits a tree is tried too, for so much work an entry.
const WIDE: f64 = 1e4;
const TREE_EFFORT: u64 = 300;

/// An item in this many times the usual number of rows says nothing of where they lie.
const HUB: usize = 8;

/// The beam search tries these widths in turn. Each may take a share of the work that the sweep would need in the best
/// order so far: little if no width has gained, as on a regular board; more at first; most if the last width gained.
const BEAM_WIDTHS: [usize; 5] = [16, 64, 256, 1024, 4096];
const BEAM_SHARES: [f64; 3] = [0.004, 0.05, 0.25];
/// It is not tried unless the states grow at least as this power of the patterns, and stops at an order that still
/// has more states than any sweep could finish.
const LEAST_EXPONENT: f64 = 0.3;
const HOPELESS: f64 = 1e13;
/// The order has to leave this many times fewer states.
const BEAM_GAIN: f64 = 1.5;
/// About the work of a state.
const STATE_WORK: f64 = 70.0;

/// The patterns of an order, and its sized pivots.
type Rated = (f64, Vec<u32>);

/// The best greedy order. None if no order keeps the frontier within `bits`.
/// The order of a small puzzle is not rated, and has infinite patterns.
pub(super) fn choose(rows: &Rows, bits: usize) -> Option<Rated> {
    let is_small = rows.items.len() <= AXIS_ITEMS && rows.pairs() <= AXIS_PAIRS;
    let along_axis = is_small.then(|| axis::order(&rows.regular, &rows.regular_on, &rows.monitor));
    if along_axis.is_some() && rows.is_hinted {
        return along_axis.map(|order| (f64::INFINITY, order));
    }
    let matrix = Matrix::new(rows);
    let favoured = along_axis.map(|order| (matrix.patterns(&order) / AXIS_FAVOUR, order));
    let best = growth::best(&matrix, bits, favoured);
    let is_wide =
        best.as_ref().is_none_or(|(patterns, order)| *patterns > WIDE * order.len() as f64);
    let of_a_tree = is_wide
        .then(|| matrix.depth_first())
        .flatten()
        .map(|order| (matrix.patterns(&order), order));
    let is_narrow = |(patterns, _): &(f64, _)| patterns.log2() < bits as f64;
    best.into_iter().chain(of_a_tree.filter(is_narrow)).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Other orders of the sized `pivots`, the narrowest first, for a sweep that turns out to be long.
pub(super) fn alternatives(rows: &Rows, pivots: &[u32]) -> Vec<Vec<u32>> {
    if rows.items.len() > AXIS_ITEMS || rows.pairs() > AXIS_PAIRS {
        return Vec::new();
    }
    let mut orders = axis::from_corners(pivots, &rows.regular, &rows.regular_on, &rows.monitor);
    orders.sort_by(|a, b| a.1.total_cmp(&b.1));
    orders.dedup();
    orders.into_iter().map(|(order, _)| order).collect()
}

/// An order with clearly fewer states than the `current` one, if `effort` work finds one. The layer `seen.0` of the
/// current order has `seen.1` states, which shows how the states grow with the bits of the frontier.
pub(super) fn narrower(
    rows: &Rows,
    current: &[u32],
    seen: (usize, usize),
    effort: u64,
) -> Option<Rated> {
    let matrix = Matrix::new(rows);
    let bits = matrix.bits(current).take(seen.0.max(1)).last()?;
    let exponent = ((seen.1 as f64).log2() / bits as f64).min(1.0);
    let states = |order: &[u32]| -> f64 {
        matrix.bits(order).map(|bits| (exponent * bits as f64).exp2()).sum()
    };
    let (usual, mut best) = (states(current), None);
    let (mut least, mut share, mut next) = (usual, BEAM_SHARES[1], 0);
    for width in BEAM_WIDTHS.into_iter().take_while(|_| exponent >= LEAST_EXPONENT) {
        let effort = effort.min((share * STATE_WORK * least) as u64);
        let tried = (next <= effort).then(|| beam::order(&matrix, current, width, effort));
        let Some((order, work)) = tried.flatten() else { break };
        let own = states(&order);
        let gains = own * BEAM_GAIN.sqrt() < least;
        (share, next) = (BEAM_SHARES[usize::from(gains) + usize::from(own < usual)], 4 * work);
        if own < least {
            (least, best) = (own, Some(order));
        }
        if least > HOPELESS {
            return None;
        }
    }
    best.filter(|_| least * BEAM_GAIN < usual).map(|order| (matrix.patterns(&order), order))
}

#[cfg(test)]
pub(super) fn by_beam(rows: &Rows, pivots: &[u32], width: usize) -> Vec<u32> {
    beam::order(&Matrix::new(rows), pivots, width, u64::MAX).unwrap().0
}

struct Matrix<'a> {
    rows: &'a Rows,
    /// By item: the rows that have it, and its bits in a state.
    rows_on: Lists<u32>,
    widths: Vec<u8>,
    pace: Pace<'a>,
}

/// The frontier, as pivots are put in order.
struct Frontier<'a> {
    matrix: &'a Matrix<'a>,
    /// By item: its rows that are in no layer yet.
    left: Vec<u32>,
    is_gone: Vec<bool>,
    bits: usize,
}

impl<'a> Matrix<'a> {
    fn new(rows: &'a Rows) -> Self {
        let width = |(item, &is_pivot): (&Place, _)| match (is_pivot, item.is_token) {
            (true, _) => 1,
            (_, true) => 0,
            _ => Field::of(item).width() as u8,
        };
        Matrix {
            rows,
            rows_on: rows.members.transpose(rows.items.len(), &rows.monitor),
            widths: rows.items.iter().zip(&rows.is_pivot).map(width).collect(),
            pace: rows.monitor.pace(),
        }
    }

    /// By item: whether the pivots that share a row with it are near it.
    fn links(&self) -> Vec<bool> {
        let mut degrees = Vec::from_iter(self.rows_on.iter().map(<[u32]>::len).filter(|&n| n > 0));
        let middle = degrees.len() / 2;
        let usual = if degrees.is_empty() { 0 } else { *degrees.select_nth_unstable(middle).1 };
        let links = |item: usize| self.widths[item] > 0 && self.rows_on[item].len() <= HUB * usual;
        (0..self.widths.len()).map(links).collect()
    }

    fn frontier(&self) -> Frontier<'_> {
        let left = self.rows_on.iter().map(|rows| rows.len() as u32).collect();
        Frontier { matrix: self, left, is_gone: vec![false; self.rows.members.len()], bits: 0 }
    }

    /// The pivots of a matrix that is shaped like a tree, one branch after another. A front that grows outwards
    /// would be in all branches at once.
    fn depth_first(&self) -> Option<Vec<u32>> {
        let Rows { items, members, monitor, .. } = self.rows;
        let tree = Elimination::new(
            items.len(),
            members,
            0,
            TREE_EFFORT * members.total() as u64,
            monitor,
        )?;
        Some(tree.depth_first().into_iter().filter(|&item| self.rows.is_sized(item)).collect())
    }

    /// The bits of the frontier after each layer.
    fn bits(&self, order: &[u32]) -> impl Iterator<Item = usize> {
        let mut frontier = self.frontier();
        order.iter().map(move |&pivot| {
            frontier.take(pivot, |_| ());
            frontier.bits
        })
    }

    /// The sum over the layers of 2 to the frontier's bits.
    fn patterns(&self, order: &[u32]) -> f64 {
        self.bits(order).map(|bits| 2f64.powi(bits as i32)).sum()
    }
}

impl Frontier<'_> {
    fn is_touched(&self, item: usize) -> bool {
        self.left[item] < self.matrix.rows_on[item].len() as u32
    }

    /// Makes a layer of the pivot's rows, and names each item that this brings onto the frontier.
    fn take(&mut self, pivot: u32, mut enters: impl FnMut(u32)) {
        let Matrix { rows, rows_on, widths, pace } = self.matrix;
        for &row in &rows_on[pivot as usize] {
            if std::mem::replace(&mut self.is_gone[row as usize], true) {
                continue;
            }
            pace.step(rows.members[row as usize].len());
            for &item in &rows.members[row as usize] {
                let (at, width) = (item as usize, usize::from(widths[item as usize]));
                if !self.is_touched(at) {
                    self.bits += width;
                    enters(item);
                }
                self.left[at] -= 1;
                self.bits -= if self.left[at] == 0 { width } else { 0 };
            }
        }
    }
}
