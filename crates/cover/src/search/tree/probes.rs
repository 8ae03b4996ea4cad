//! Knuth's estimate of the work in a tree, from random paths.
//!
//! A path through forks of `a`, `b` and `c` branches stands for `a * b * c` paths like it.

use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};

use super::gate::{Gate, Report, Route};
use super::{Explorer, Prices, Tree};
use crate::{Monitor, Random};

/// One random path, as it is being followed.
pub(super) struct Probe {
    rng: Random,
    /// The paths that it stands for, and the work of the whole tree as far down as it has come.
    weight: f64,
    estimate: f64,
    /// Its own work up to there.
    work: u64,
}

impl Probe {
    /// Counts work on the path since its last fork.
    pub fn count(&mut self, work: u64) {
        self.estimate += self.weight * work as f64;
        // It is undone on the way back.
        self.work += 2 * work;
    }

    /// Picks a branch at a fork. Passing the others is work too.
    pub fn branch(&mut self, branches: u32) -> u32 {
        (self.weight, self.work) =
            (self.weight * f64::from(branches), self.work + u64::from(branches));
        self.rng.random_range(0..branches.max(1))
    }
}

#[derive(Default)]
pub(super) struct Probes {
    count: u64,
    sum: f64,
    work: u64,
}

impl Probes {
    /// The mean estimate, once all probes so far have taken `effort` work. The explorer is at the root.
    pub fn mean(
        &mut self,
        explorer: &mut Explorer,
        prices: Prices,
        effort: u64,
        monitor: &Monitor,
    ) -> f64 {
        let mut watch = |_: &mut Route, report: Report| {
            monitor.spend(report.work as usize);
            ControlFlow::Continue(())
        };
        while self.work <= effort {
            let probe = Probe {
                rng: Random::seed_from_u64(self.count),
                weight: 1.0,
                estimate: 0.0,
                work: 0,
            };
            let mut gate =
                Gate::new(Route::default(), prices, None, &mut watch, monitor).probing(probe);
            let _ = explorer(&mut gate);
            let Some(mut probe) = gate.probe else { break };
            probe.count(gate.report.work);
            (self.count, self.sum, self.work) =
                (self.count + 1, self.sum + probe.estimate, self.work + probe.work + 100);
        }
        (self.sum / self.count as f64).min(f64::MAX)
    }
}

/// About the work in a whole tree, from probes that take `effort` work.
pub(crate) fn probe(tree: &dyn Tree, effort: u64, monitor: &Monitor) -> f64 {
    Probes::default().mean(&mut tree.explorer(monitor), tree.prices(), effort, monitor)
}
