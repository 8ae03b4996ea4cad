//! Knuth's estimate of a search tree from random paths through it.
//!
//! A path that meets `a`, `b`, `c` choices stands for `a * b * c` like it. The mean over many
//! paths is unbiased, but its error is understated while rare, heavy paths have not been drawn.

use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::Tree;
use super::probes::follow;
use crate::{Monitor, Random};

/// The probes are dealt into this many streams, however many threads there are.
const STREAMS: u64 = 16;

/// A mean over the probes. [`Solver::estimate`](crate::Solver::estimate) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    /// Infinite past the range of `f64`.
    pub value: f64,
    /// Its standard error.
    pub standard_error: f64,
}

/// The estimated size of the dancing-links search, as [`Solver::estimate`](crate::Solver::estimate) gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The number of random paths.
    pub probes: u64,
    /// The number of solutions.
    pub solutions: Mean,
    /// The nodes of the tree.
    pub nodes: Mean,
}

/// The sum of some samples and the root of the sum of their squares, which does not overflow.
#[derive(Clone, Copy, Default)]
struct Sums(f64, f64);

impl Sums {
    fn plus(self, other: Sums) -> Sums {
        Sums(self.0 + other.0, self.1.hypot(other.1))
    }

    fn mean(self, samples: f64) -> Mean {
        let (value, root_mean_square) = (self.0 / samples, self.1 / samples.sqrt());
        let spread = (root_mean_square - value).max(0.0).sqrt() * (root_mean_square + value).sqrt();
        Mean { value, standard_error: spread / (samples - 1.0).max(1.0).sqrt() }
    }
}

pub(crate) fn estimate(tree: &dyn Tree, probes: u64, seed: u64, monitor: &Monitor) -> Estimate {
    let probes = probes.max(1);
    monitor.begin();
    monitor.set_method("random probes");
    let mut seeds = Random::seed_from_u64(seed);
    let streams: Vec<_> =
        (0..STREAMS.min(probes)).map(|at| (at, Random::from_rng(&mut seeds))).collect();
    let run_stream = |(stream, mut rng): (u64, Random)| {
        let mut explorer = tree.explorer(monitor);
        let mut sums = [Sums::default(); 2];
        for _ in (stream..probes).step_by(STREAMS as usize).take_while(|_| !monitor.is_due(1)) {
            let path = follow(&mut explorer, tree.prices(), rng.random(), u64::MAX, monitor)
                .expect("no path is too long");
            let [solutions, nodes] = [path.solutions, path.nodes].map(|x| Sums(x, x));
            sums = [sums[0].plus(solutions), sums[1].plus(nodes)];
            monitor.advance(1.0 / probes as f64);
        }
        sums
    };
    let sums: Vec<[Sums; 2]> = streams.into_par_iter().map(run_stream).collect();
    let mean =
        |at: usize| sums.iter().fold(Sums::default(), |all, s| all.plus(s[at])).mean(probes as f64);
    Estimate { probes, solutions: mean(0), nodes: mean(1) }
}
