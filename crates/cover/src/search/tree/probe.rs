//! One random path through a tree.

use rand::{Rng, SeedableRng};

use super::gate::Report;
use crate::Random;

pub(super) struct Probe {
    rng: Random,
    /// The paths that it stands for.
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
        Probe {
            rng: Random::seed_from_u64(seed),
            weight: 1.0,
            estimate: 0.0,
            nodes: 0.0,
            solutions: 0.0,
            work: 0,
        }
    }

    /// Counts what was done on the path since its last fork.
    pub fn count(&mut self, Report { work, nodes, solutions, .. }: Report) {
        // The weight may be infinite.
        let scaled = |number: u64| if number == 0 { 0.0 } else { self.weight * number as f64 };
        self.estimate += scaled(work);
        self.nodes += scaled(nodes);
        self.solutions += scaled(solutions);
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
