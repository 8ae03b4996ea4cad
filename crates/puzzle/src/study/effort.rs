//! What a study of many searches may use, and how far it has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dlx_cover::{Monitor, Solver};

/// A memory limit, and a gauge that another thread can read.
#[derive(Debug)]
pub struct Effort {
    memory: usize,
    pub(super) monitor: Monitor,
    /// The bits of an `f64`.
    done: AtomicU64,
}

impl Effort {
    /// For a study that may use this many bytes, and that this monitor stops.
    pub fn new(memory: usize, monitor: Monitor) -> Self {
        Self { memory, monitor, done: AtomicU64::new(0) }
    }

    /// Within the memory of a solver, and stopped by its monitor.
    pub(super) fn of(solver: &Solver) -> Self {
        Self::new(solver.memory(), solver.watcher().clone())
    }

    /// The share of the study that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }

    /// The bytes for the study's own data, which are half of the limit.
    pub(super) fn memory(&self) -> usize {
        self.memory / 2
    }

    /// A solver for its searches, which gets the other half.
    pub(super) fn solver(&self) -> Solver {
        Solver::new().memory_limit(self.memory / 2).monitor(&self.monitor)
    }

    /// Notes that one of `steps` equal steps is done.
    pub(super) fn step(&self, steps: usize) {
        let add = |bits| Some((f64::from_bits(bits) + 1.0 / steps as f64).min(1.0).to_bits());
        let _ = self.done.fetch_update(Relaxed, Relaxed, add);
    }
}
