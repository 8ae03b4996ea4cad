//! How much a search has done, for the progress bar and for the tests that guard speed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dlx_cli::{Progress, with_progress};
use dlx_cover::{Error, Monitor};
use dlx_puzzle::text::grouped;

/// The gradings between two looks at the clock.
const CHECK_EVERY: usize = 1 << 20;

#[derive(Default)]
pub struct Meter {
    /// Stops the scans at the time limit.
    pub monitor: Monitor,
    gradings: AtomicUsize,
    planned: AtomicUsize,
    done: AtomicUsize,
}

impl Meter {
    pub fn add_gradings(&self, gradings: usize) {
        let before = self.gradings.fetch_add(gradings, Relaxed);
        if before / CHECK_EVERY != (before + gradings) / CHECK_EVERY {
            self.monitor.check();
        }
    }

    /// How many pairs of a guess and a secret all scans have graded.
    pub fn gradings(&self) -> usize {
        self.gradings.load(Relaxed)
    }

    /// Starts the bar again, for a job of this many steps.
    pub fn plan(&self, steps: usize) {
        self.planned.store(steps, Relaxed);
        self.done.store(0, Relaxed);
    }

    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// Runs `work` under a progress bar, until time runs out.
    pub fn watch<T>(&self, label: &str, work: impl FnOnce() -> T) -> Result<T, Error> {
        let poll = || Progress {
            fraction: self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64,
            detail: format!("{} million gradings", grouped(self.gradings() / 1_000_000)),
        };
        with_progress(label, poll, || self.monitor.catch(work))
    }
}
