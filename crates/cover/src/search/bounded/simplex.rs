//! Optimal dual prices, by the dual simplex method with bounded variables.
//!
//! A [`Basis`] sets the dual prices, so that its columns have no reduced cost. Every other column stands at the
//! end of its range that its reduced cost favours, and the basic ones make up the rest. While one of those
//! is out of its range, it leaves the basis, which raises the bound. All ranges are finite, so any
//! basis is a valid start, and nothing else needs keeping from one node of the search to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::basis::Basis;
use super::relaxation::Relaxation;

/// How far a value may be out of its range, and how small a pivot may be.
const TOLERANCE: f64 = 1e-7;
/// Costs are perturbed by about this much, because equal ones would stall the method.
const SHAKE: f64 = 1e-7;

pub(super) struct Simplex {
    pub basis: Basis,
    /// By column: its perturbed cost, and its index in `free`.
    costs: Vec<f64>,
    indices: Vec<u32>,
    /// The columns whose range is more than a point.
    free: Vec<Free>,
    /// By place in the basis.
    values: Vec<f64>,
    /// The bound, as far as the method knows.
    pub objective: f64,
    pub steps: u64,
}

#[derive(Clone, Copy)]
struct Free {
    column: u32,
    /// 1 at the low end of its range, -1 at the high end, and 0 in the basis.
    side: f32,
    reduced_cost: f64,
    /// How fast the reduced cost falls as the dual prices move in the current step.
    rate: f64,
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Optimal,
    /// The bound has passed the goal.
    Beyond,
    Unfinished,
}

impl Simplex {
    pub fn new(relaxation: &Relaxation) -> Self {
        let shaken = |(column, cost): (usize, &f64)| {
            let share = (column as f64 * 0.618_033_988_749_895).fract();
            cost + if column < relaxation.slack(0) { SHAKE * (1.0 + share) } else { 0.0 }
        };
        Simplex {
            basis: Basis::new(relaxation),
            costs: relaxation.costs.iter().enumerate().map(shaken).collect(),
            indices: vec![0; relaxation.costs.len()],
            free: Vec::new(),
            values: Vec::new(),
            objective: 0.0,
            steps: 0,
        }
    }

    /// After this many steps the method is assumed to be cycling.
    pub fn most_steps(&self) -> u64 {
        1000 + 50 * self.basis.columns.len() as u64
    }

    /// The options that have a positive value in the current fractional solution, with those
    /// values.
    pub fn shares<'a>(&'a self, relaxation: &'a Relaxation) -> impl Iterator<Item = (u32, f64)> {
        let full = self.free.iter().filter(|free| free.side < 0.0).map(|free| (free.column, 1.0));
        let basic = self.basis.columns.iter().copied().zip(self.values.iter().copied());
        full.chain(basic).filter(|&(column, share)| {
            (column as usize) < relaxation.slack(0)
                && share > 1e-6
                && relaxation.ranges[column as usize].1 > 0.0
        })
    }

    /// Moves the dual prices until they are the best, the bound passes `goal`, or it `is_spent`.
    pub fn solve(
        &mut self,
        relaxation: &mut Relaxation,
        live: &[u32],
        goal: f64,
        is_spent: impl Fn(&Self) -> bool,
    ) -> Ending {
        self.start(relaxation, live);
        self.go_on(relaxation, live, goal, is_spent)
    }

    /// Continues [`solve`](Self::solve) from where it stopped. No range may have changed since.
    pub fn go_on(
        &mut self,
        relaxation: &mut Relaxation,
        live: &[u32],
        goal: f64,
        is_spent: impl Fn(&Self) -> bool,
    ) -> Ending {
        let goal = goal + 1e-6 * (1.0 + goal.abs());
        loop {
            let excess = |place: usize| {
                let (low, high) = relaxation.ranges[self.basis.columns[place] as usize];
                self.values[place] - self.values[place].clamp(low, high)
            };
            let steepness =
                |place: usize| (place, excess(place).powi(2) / self.basis.weights[place]);
            let out = (0..self.values.len()).filter(|&place| excess(place).abs() > TOLERANCE);
            let Some((place, _)) = out.map(steepness).max_by(|a, b| a.1.total_cmp(&b.1)) else {
                return Ending::Optimal;
            };
            if self.objective > goal {
                return Ending::Beyond;
            }
            self.steps += 1;
            relaxation.monitor.spend(self.values.len());
            if !self.step(relaxation, place, excess(place), goal) || self.basis.is_stale() {
                self.basis.refresh(relaxation);
                self.start(relaxation, live);
            }
            if self.objective <= goal && is_spent(self) {
                return Ending::Unfinished;
            }
        }
    }

    /// Works out the dual prices, the reduced costs and the values from the basis.
    pub fn start(&mut self, relaxation: &mut Relaxation, live: &[u32]) {
        let rows = relaxation.duals.len();
        relaxation.duals.fill(0.0);
        for (place, &column) in self.basis.columns.iter().enumerate() {
            let (cost, duals) = (self.costs[column as usize], relaxation.duals.iter_mut());
            if cost != 0.0 {
                duals.zip(self.basis.row(place)).for_each(|(dual, part)| *dual += cost * part);
            }
        }
        let (mut lacks, mut objective) = (vec![0.0; rows], 0.0);
        self.free.clear();
        let pace = relaxation.monitor.pace();
        for column in live
            .iter()
            .map(|&option| option as usize)
            .chain(relaxation.slack(0)..relaxation.slack(rows))
        {
            let (low, high) = relaxation.ranges[column];
            let reduced_cost = self.costs[column] - relaxation.sum(column, &relaxation.duals);
            let (side, value) = match self.basis.is_basic[column] {
                true => (0.0, 0.0),
                false if reduced_cost < -1e-10 => (-1.0, high),
                false => (1.0, low),
            };
            if value != 0.0 {
                relaxation.columns[column].iter().for_each(|&row| lacks[row as usize] -= value);
                objective += reduced_cost * value;
            }
            if low < high {
                self.indices[column] = self.free.len() as u32;
                self.free.push(Free { column: column as u32, side, reduced_cost, rate: 0.0 });
            }
            pace.step(relaxation.columns[column].len());
            self.basis.work += 5 + relaxation.columns[column].len() as u64;
        }
        self.basis.work += (rows * rows / 4) as u64;
        (self.values, self.objective) = (self.solve_for(&lacks), objective);
    }

    fn solve_for(&mut self, by_row: &[f64]) -> Vec<f64> {
        let given = Vec::from_iter((0..).zip(by_row.iter().copied()).filter(|x| x.1 != 0.0));
        self.basis.solve(given.into_iter())
    }

    /// Takes a column out of the basis, whose value is past its range by `excess`. False if the
    /// inverse proves too inexact for that.
    fn step(&mut self, relaxation: &mut Relaxation, place: usize, excess: f64, goal: f64) -> bool {
        let direction =
            Vec::from_iter(self.basis.row(place).iter().map(|part| part * excess.signum()));
        let (entering, passed, slope) = self.choose(relaxation, &direction, excess.abs());
        let distance = |free: &Free| (free.reduced_cost / free.rate).max(0.0);
        // If no column can stop the dual prices, there is no solution, and the bound rises without end.
        let length = entering.map_or_else(
            || {
                passed.last().map_or(0.0, |&last| distance(&self.free[last]))
                    + 2.0 * (goal - self.objective + 1.0) / slope
            },
            |entering| distance(&self.free[entering]),
        );
        relaxation.duals.iter_mut().zip(&direction).for_each(|(dual, part)| *dual += length * part);
        let Some(entering) = entering else {
            self.objective = f64::INFINITY;
            return true;
        };
        self.free.iter_mut().for_each(|free| free.reduced_cost -= length * free.rate);
        self.objective += length * excess.abs();
        self.flip(relaxation, &passed);

        let Free { column, side, rate, .. } = self.free[entering];
        let expressed = self.basis.express(relaxation, column as usize);
        if (expressed[place].abs() - rate.abs()).abs() > 1e-6 * rate.abs() {
            return false;
        }
        let leaving = self.basis.columns[place] as usize;
        let (low, high) = relaxation.ranges[leaving];
        let change =
            (self.values[place] - if excess > 0.0 { high } else { low }) / expressed[place];
        self.values.iter_mut().zip(&expressed).for_each(|(value, part)| *value -= change * part);
        let ends = relaxation.ranges[column as usize];
        self.values[place] = change + if side > 0.0 { ends.0 } else { ends.1 };
        self.free[entering].side = 0.0;
        if low < high {
            let free = &mut self.free[self.indices[leaving] as usize];
            (free.side, free.reduced_cost) = (-excess.signum() as f32, -excess.signum() * length);
        }
        self.basis.exchange(place, column as usize, &expressed);
        true
    }

    /// The ratio test, with bound flipping. As the dual prices move in `direction`, the bound rises
    /// at a `slope` that falls each time a reduced cost passes 0. Returns the entering column, at
    /// which it stops rising, the columns passed before that, and the slope that is left.
    fn choose(
        &mut self,
        relaxation: &Relaxation,
        direction: &[f64],
        mut slope: f64,
    ) -> (Option<usize>, Vec<usize>, f64) {
        let (mut ahead, mut entries) = (Vec::new(), 0);
        for (index, free) in relaxation.monitor.paced(self.free.iter_mut()).enumerate() {
            entries += relaxation.columns[free.column as usize].len();
            free.rate = relaxation.sum(free.column as usize, direction);
            if free.rate * f64::from(free.side) > TOLERANCE {
                // Numbers that are not negative are in the order of their bits.
                ahead.push(Reverse((
                    (free.reduced_cost / free.rate).max(0.0).abs().to_bits(),
                    index,
                )));
            }
        }
        self.basis.work += (entries + 8 * self.free.len() + 8 * direction.len()) as u64;
        let (mut ahead, mut passed) = (BinaryHeap::from(ahead), Vec::new());
        while slope > TOLERANCE {
            let Some(Reverse((_, index))) = ahead.pop() else { return (None, passed, slope) };
            let (low, high) = relaxation.ranges[self.free[index].column as usize];
            slope -= self.free[index].rate.abs() * (high - low);
            passed.push(index);
        }
        // A small pivot would spoil the inverse, so the step may end early at a larger one.
        let size = |&index: &usize| self.free[index].rate.abs();
        let enough = 0.01 * passed.iter().map(size).fold(0.0, f64::max).min(1.0);
        let last = passed.iter().rposition(|index| size(index) >= enough).unwrap_or(0);
        let entering = passed.get(last).copied();
        passed.truncate(last);
        (entering, passed, slope)
    }

    /// Moves columns to the other ends of their ranges.
    fn flip(&mut self, relaxation: &Relaxation, indices: &[usize]) {
        if indices.is_empty() {
            return;
        }
        let mut changes = vec![0.0; self.values.len()];
        for &index in indices {
            let free = &mut self.free[index];
            let (low, high) = relaxation.ranges[free.column as usize];
            let change = f64::from(free.side) * (high - low);
            relaxation.columns[free.column as usize]
                .iter()
                .for_each(|&row| changes[row as usize] += change);
            self.objective += free.reduced_cost * change;
            free.side = -free.side;
        }
        let changes = self.solve_for(&changes);
        self.values.iter_mut().zip(changes).for_each(|(value, change)| *value -= change);
    }
}
