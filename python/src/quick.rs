//! Answers quick questions on the caller's thread, since a switch of threads costs as much as a small search.
//!
//! While it searches, that thread cannot notice Ctrl-C and has no others to help it. So it takes a
//! question only if the previous one about the same problem was quick. If the search then takes too
//! long, it is cancelled and run again on a thread pool. The answer is the same either way.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dlx_cover::{Engine, Error, Monitor, Solver};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::bad_input;
use crate::search::{Limits, Running};

/// A question that the pool answers within this time counts as quick.
const QUICK: Duration = Duration::from_micros(300);
/// A search on the caller's thread is cancelled after this time.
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
        let can_stop = limits.engine.0 != Engine::DlxRs;
        let has_time = limits.time.is_none_or(|time| time > PATIENCE);
        if self.0.load(Relaxed) && can_stop && has_time && is_own_pool() {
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

/// Makes this thread a pool of one. Otherwise a search would start rayon's global pool, whose
/// threads do not exist in a forked child.
fn is_own_pool() -> bool {
    static THREADS: AtomicUsize = AtomicUsize::new(0);
    let join = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    rayon::current_thread_index().is_some()
        || THREADS.fetch_add(1, Relaxed) < MOST_THREADS && join().map(std::mem::forget).is_ok()
}
