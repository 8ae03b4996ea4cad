//! One random path through a tree.

use rand::{Rng, SeedableRng};

use crate::Random;

pub(super) struct Probe {
    rng: Random,
    /// The paths that it stands for, and the work of the whole tree as far down as it has come.
    weight: f64,
    pub estimate: f64,
    /// Its own work up to there.
    pub work: u64,
}

impl Probe {
    pub fn new(seed: u64) -> Self {
        Probe { rng: Random::seed_from_u64(seed), weight: 1.0, estimate: 0.0, work: 0 }
    }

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
