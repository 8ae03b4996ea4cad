//! Knuth's estimate of the work in a tree, from random paths.
//!
//! A path through forks of `a`, `b` and `c` branches stands for `a * b * c` paths like it.

use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};

use super::gate::{Gate, Report, Route};
use super::{Explorer, Prices, Tree};
use crate::{Monitor, Random};

/// A tree in which one path takes more work than this is taken to be endless.
const LONGEST_PATH: u64 = 5_000_000;

/// One random path through a tree.
pub(super) struct Probe {
    rng: Random,
    /// The number of paths that it stands for: the product of the forks' sizes so far.
    weight: f64,
    /// Estimates for the whole tree, as far down as the path has come: its work, nodes and solutions.
    pub estimate: f64,
    pub nodes: f64,
    pub solutions: f64,
    /// Its own work up to there.
    pub work: u64,
}

impl Probe {
    pub fn new(seed: u64) -> Self {
        let rng = Random::seed_from_u64(seed);
        Probe { rng, weight: 1.0, estimate: 0.0, nodes: 0.0, solutions: 0.0, work: 0 }
    }

    /// Counts what was done on the path since its last fork.
    pub fn count(&mut self, Report { work, nodes, solutions, .. }: Report) {
        // The weight may be infinite.
        let scaled = |number: u64| if number == 0 { 0.0 } else { self.weight * number as f64 };
        self.estimate += scaled(work);
        self.nodes += scaled(nodes);
        self.solutions += scaled(solutions);
        // The work counts twice, because it is undone on the way back.
        self.work += 2 * work;
    }

    /// Picks a branch at a fork. Passing the others is work too.
    pub fn branch(&mut self, branches: u32) -> u32 {
        (self.weight, self.work) =
            (self.weight * f64::from(branches), self.work + u64::from(branches));
        self.rng.random_range(0..branches.max(1))
    }
}

/// The running mean of the estimates of several paths.
#[derive(Default)]
pub(super) struct Probes {
    count: u64,
    sum: f64,
    work: u64,
}

impl Probes {
    /// Follows more paths until all so far have taken `effort` work, and returns their mean
    /// estimate. The explorer must be at the root. If a path is too long, this returns `None` and
    /// leaves the explorer in mid-tree, so it must not be used again.
    pub fn mean(
        &mut self,
        explorer: &mut Explorer,
        prices: Prices,
        effort: u64,
        monitor: &Monitor,
    ) -> Option<f64> {
        while self.work <= effort {
            let Some(probe) = follow(explorer, prices, self.count, LONGEST_PATH, monitor) else {
                (self.count, self.sum, self.work) = (1, f64::MAX, u64::MAX);
                return None;
            };
            (self.count, self.sum, self.work) =
                (self.count + 1, self.sum + probe.estimate, self.work + probe.work + 100);
        }
        Some((self.sum / self.count as f64).min(f64::MAX))
    }
}

/// Follows one random path from the root. If that takes more work than is `left`, it returns `None`
/// and leaves the explorer in mid-tree.
pub(super) fn follow(
    explorer: &mut Explorer,
    prices: Prices,
    seed: u64,
    mut left: u64,
    monitor: &Monitor,
) -> Option<Probe> {
    let mut watch = |_: &mut Route, report: Report| {
        monitor.spend(report.work as usize);
        left = left.saturating_sub(report.work);
        if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut gate = Gate::new(Route::default(), prices, None, &mut watch, monitor);
    gate.probe = Some(Probe::new(seed));
    explorer(&mut gate).continue_value()?;
    let mut probe = gate.probe?;
    probe.count(gate.report);
    Some(probe)
}

/// About the work in a whole tree, from probes that take `effort` work.
pub(crate) fn probe(tree: &dyn Tree, effort: u64, monitor: &Monitor) -> f64 {
    Probes::default()
        .mean(&mut tree.explorer(monitor), tree.prices(), effort, monitor)
        .unwrap_or(f64::MAX)
}
