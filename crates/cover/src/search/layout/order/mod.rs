//! The order of the pivots, which decides how many states there are.

mod axis;
mod growth;

use super::Rows;
use super::packing::Field;
use crate::lists::Lists;
use crate::search::elimination::Elimination;
use crate::stop::Pace;

/// Finding the axis takes time in the square of the items, and in the pairs that share a row.
const AXIS_ITEMS: usize = 512;
const AXIS_PAIRS: usize = 1 << 28;
/// That order takes pivots with few rows first, so fewer of its patterns really occur.
const AXIS_FAVOUR: f64 = 3.0;

/// With more patterns a layer than this, the order that suits a tree is tried too, for so much work an entry.
const WIDE: f64 = 1e4;
const TREE_EFFORT: u64 = 300;

/// The sized pivots in order, unless none is found that keeps the frontier within `bits`. Before them
/// comes about the number of patterns that its frontiers can have; infinity for a puzzle, unrated.
pub(super) fn choose(rows: &Rows, bits: usize) -> Option<(f64, Vec<u32>)> {
    let widths: Vec<u8> = (rows.items.iter().zip(&rows.is_pivot))
        .map(|(item, &is_pivot)| match (is_pivot, item.is_token) {
            (true, _) => 1,
            (_, true) => 0,
            _ => Field::of(item).width() as u8,
        })
        .collect();
    let is_small = rows.items.len() <= AXIS_ITEMS && rows.pairs() <= AXIS_PAIRS;
    let along_axis = is_small.then(|| axis::order(&rows.regular, &rows.regular_on, &rows.monitor));
    if along_axis.is_some() && rows.is_hinted {
        return along_axis.map(|order| (f64::INFINITY, order));
    }
    let matrix = Matrix {
        rows,
        rows_on: rows.members.transpose(rows.items.len(), &rows.monitor),
        widths,
        pace: rows.monitor.pace(),
    };
    let favoured = along_axis.map(|order| (matrix.patterns(&order) / AXIS_FAVOUR, order));
    let rated = favoured
        .into_iter()
        .chain(growth::orders(&matrix, bits).map(|order| (matrix.patterns(&order), order)));
    let best = rated.min_by(|a, b| a.0.total_cmp(&b.0));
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

impl Matrix<'_> {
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

    /// The sum over the layers of 2 to the frontier's bits.
    fn patterns(&self, order: &[u32]) -> f64 {
        let mut frontier = self.frontier();
        let layer = |&pivot: &u32| {
            frontier.take(pivot, |_| ());
            2f64.powi(frontier.bits as i32)
        };
        order.iter().map(layer).sum()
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
