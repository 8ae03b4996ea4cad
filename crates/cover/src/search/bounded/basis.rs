//! A simplex basis: one column for each row, and the dense inverse of their matrix.

use super::relaxation::Relaxation;
use crate::cpu::vectorised;

/// Smaller numbers are taken to be rounding errors of 0.
const NOISE: f64 = 1e-11;
const LEAST_PIVOT: f64 = 1e-7;

pub(super) struct Basis {
    /// By place: its column, its row of the inverse, and the square of that row's length.
    pub columns: Vec<u32>,
    inverse: Vec<f64>,
    pub weights: Vec<f64>,
    /// By column.
    pub is_basic: Vec<bool>,
    /// The exchanges since the inverse was made afresh.
    age: usize,
    pub work: u64,
}

impl Basis {
    /// The basis that consists of the slacks.
    pub fn new(relaxation: &Relaxation) -> Self {
        let rows = relaxation.items.len();
        let mut inverse = vec![0.0; rows * rows];
        inverse.iter_mut().step_by(rows + 1).for_each(|one| *one = 1.0);
        Basis {
            columns: (0..rows).map(|row| relaxation.slack(row) as u32).collect(),
            inverse,
            weights: vec![1.0; rows],
            is_basic: (0..relaxation.columns.len()).map(|at| at >= relaxation.slack(0)).collect(),
            age: 0,
            work: 0,
        }
    }

    pub fn row(&self, place: usize) -> &[f64] {
        &self.inverse[place * self.columns.len()..][..self.columns.len()]
    }

    /// Multiplies the inverse by a sparse vector, given as pairs of a row and a value.
    pub fn solve(&mut self, vector: impl ExactSizeIterator<Item = (u32, f64)> + Clone) -> Vec<f64> {
        self.work += (self.columns.len() * (2 + vector.len())) as u64;
        let product = |place| {
            let row = self.row(place);
            vector.clone().map(|(at, value)| row[at as usize] * value).sum()
        };
        (0..self.columns.len()).map(product).collect()
    }

    /// A column in terms of the basis.
    pub fn express(&mut self, relaxation: &Relaxation, column: usize) -> Vec<f64> {
        self.solve(relaxation.columns[column].iter().map(|&row| (row, 1.0)))
    }

    /// Pivots `column` into the basis at `place`. `expressed` is what [`express`](Self::express)
    /// gave for it.
    pub fn exchange(&mut self, place: usize, column: usize, expressed: &[f64]) {
        let pivot_row =
            Vec::from_iter(self.row(place).iter().map(|value| value / expressed[place]));
        let rows = self.inverse.chunks_exact_mut(pivot_row.len()).zip(&mut self.weights);
        let changed =
            rows.zip(expressed).enumerate().filter(|(_, (_, factor))| factor.abs() > NOISE);
        vectorised(
            #[inline(always)]
            || {
                for (at, ((row, weight), &factor)) in changed {
                    *weight =
                        subtract(row, &pivot_row, if at == place { factor - 1.0 } else { factor });
                    self.work += 10 + row.len() as u64 / 3;
                }
            },
        );
        self.is_basic[self.columns[place] as usize] = false;
        (self.columns[place], self.is_basic[column]) = (column as u32, true);
        self.age += 1;
    }

    /// Goes back to the columns of an earlier basis, as far as rounding allows.
    pub fn restore(&mut self, relaxation: &Relaxation, wanted: &[u32]) {
        let (mut wanted, rows) = (wanted.to_vec(), wanted.len());
        wanted.sort_unstable();
        let mut places = Vec::from_iter(
            (0..wanted.len()).filter(|&place| wanted.binary_search(&self.columns[place]).is_err()),
        );
        wanted.retain(|&column| !self.is_basic[column as usize]);
        wanted.sort_by_key(|&column| relaxation.columns[column as usize].len());
        for column in relaxation.monitor.paced_by(wanted.into_iter(), |_| rows * rows / 8) {
            let expressed = self.express(relaxation, column as usize);
            let size = |&at: &usize| expressed[places[at]].abs();
            let best = (0..places.len()).max_by(|a, b| size(a).total_cmp(&size(b)));
            if let Some(at) = best.filter(|at| size(at) > LEAST_PIVOT) {
                self.exchange(places.swap_remove(at), column as usize, &expressed);
            }
        }
    }

    /// Whether enough pivots have passed for their rounding errors to add up.
    pub fn is_stale(&self) -> bool {
        self.age > 200 + 8 * self.columns.len()
    }

    pub fn refresh(&mut self, relaxation: &Relaxation) {
        let (wanted, work) = (std::mem::take(&mut self.columns), self.work);
        self.inverse = Vec::new();
        *self = Basis { work, ..Basis::new(relaxation) };
        self.restore(relaxation, &wanted);
        self.age = 0;
    }
}

/// Takes `factor` times `other` from `row`, and returns the square of its new length. The sum is in
/// lanes of a fixed width, so that it rounds alike with any vector instructions.
#[inline(always)]
fn subtract(row: &mut [f64], other: &[f64], factor: f64) -> f64 {
    let ((lanes, rest), (their_lanes, their_rest)) =
        (row.as_chunks_mut::<16>(), other.as_chunks::<16>());
    let mut squares = [0.0; 16];
    // Plain loops on copies, which the compiler keeps inline and in vector registers.
    for (row, &other) in lanes.iter_mut().zip(their_lanes) {
        let mut values = *row;
        for lane in 0..16 {
            values[lane] -= factor * other[lane];
            squares[lane] += values[lane] * values[lane];
        }
        *row = values;
    }
    let mut tail = [0.0; 16];
    for ((value, other), copy) in rest.iter_mut().zip(their_rest).zip(&mut tail) {
        *value -= factor * other;
        *copy = *value;
    }
    squares.iter().zip(tail).map(|(square, value)| square + value * value).sum()
}
