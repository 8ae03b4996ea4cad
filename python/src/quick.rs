//! Answering quick questions on the caller's thread, since handing one over takes as long as a small search.
//!
//! That thread cannot watch for Ctrl-C meanwhile, and is only one. So it gets a question only if the last
//! to the same problem was quick, and hands it over after all if it takes too long. The answer is the same.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dlx_cover::{Engine, Error, Monitor, Solver};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::bad_input;
use crate::search::{Limits, Running};

/// A question that was handed over counts as quick within the first, and one here is given up after the second.
const QUICK: Duration = Duration::from_micros(300);
const PATIENCE: Duration = Duration::from_micros(600);
/// Rayon keeps some kilobytes for ever for each thread that has answered here.
const MOST_THREADS: usize = 64;

/// Whether the last question to a problem was quick.
#[derive(Default)]
pub struct Habit(AtomicBool);

impl Habit {
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        limits: Limits,
        work: impl Fn(&Solver) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        // The dlx-rs crate would run on after it was given up.
        let can_stop = limits.3.0 != Engine::DlxRs;
        if self.0.load(Relaxed) && can_stop && limits.time() > PATIENCE && is_own_pool() {
            let monitor = Monitor::with_time_limit(PATIENCE);
            let answer = py.detach(|| work(&limits.solver(&monitor)));
            if !monitor.is_cancelled() {
                return answer.map_err(bad_input);
            }
        }
        let started = Instant::now();
        let answer = Running::run(py, limits, work);
        self.0.store(started.elapsed() < QUICK, Relaxed);
        answer
    }
}

/// Makes this thread a pool of one. Otherwise a search would start rayon's global pool, which no fork survives.
fn is_own_pool() -> bool {
    static THREADS: AtomicUsize = AtomicUsize::new(0);
    let join = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    rayon::current_thread_index().is_some()
        || THREADS.fetch_add(1, Relaxed) < MOST_THREADS && join().map(std::mem::forget).is_ok()
}
