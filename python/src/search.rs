//! Running a search beside the interpreter, which meanwhile watches for Ctrl-C and the time limit.

use std::fmt::Display;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use dlx_cover::{Engine, Monitor, Solver, locked};
use dlx_puzzle::study::Comparison;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::bad_input;

pyo3::import_exception!(dlx_calendar._limits, TimeLimitError);

/// Ctrl-C is answered within this time.
const POLL: Duration = Duration::from_millis(20);
/// A search that has taken this long may have used much memory.
const LONG: Duration = Duration::from_millis(20);
/// A listing stays at most so many solutions ahead of its reader, and about so many bytes.
const AHEAD: usize = 256;
const AHEAD_BYTES: usize = 1 << 20;

/// The keywords of every search, which Python has checked and passes as a dict.
#[derive(FromPyObject, Clone, Copy)]
#[pyo3(from_item_all)]
pub struct Limits {
    threads: Option<usize>,
    memory: Option<usize>,
    #[pyo3(from_py_with = seconds)]
    pub time: Option<Duration>,
    pub engine: EngineName,
}

/// A time too long to represent, such as infinity, becomes the longest that there is.
fn seconds(time: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let seconds: Option<f64> = time.extract()?;
    Ok(seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
}

#[derive(Clone, Copy)]
pub struct EngineName(pub Engine);

impl FromPyObject<'_, '_> for EngineName {
    type Error = PyErr;

    fn extract(name: Borrowed<PyAny>) -> PyResult<Self> {
        let name: &str = &name.extract::<PyBackedStr>()?;
        let named = Comparison::ENGINES.into_iter().find(|it| it.0 == name);
        Ok(EngineName(named.map_or(Engine::Auto, |it| it.1)))
    }
}

impl Limits {
    pub fn solver(self, monitor: &Monitor) -> Solver {
        let solver = Solver::new().engine(self.engine.0).monitor(monitor);
        self.memory.into_iter().fold(solver, Solver::memory_limit)
    }
}

/// The last thread pool to fall idle, with its process id and its `threads`. Running searches never
/// share a pool, so none waits for another, and a forked process starts its own.
static IDLE: Mutex<Option<(u32, Option<usize>, ThreadPool)>> = Mutex::new(None);

/// A search that sends its results. Dropping it ends the search.
pub struct Running<T> {
    results: Mutex<Option<Receiver<PyResult<T>>>>,
    monitor: Monitor,
    /// The time that may still be spent waiting for it.
    time_left: Mutex<Duration>,
    pool: Option<(Option<usize>, ThreadPool)>,
    /// The process that has its threads.
    process: u32,
}

impl<T: Send + 'static> Running<T> {
    /// `work` gets a function to send each result to, which says whether to go on. A result takes up
    /// to `each` bytes.
    pub fn start<E: Display>(
        limits @ Limits { threads, .. }: Limits,
        each: usize,
        work: impl FnOnce(&Solver, &dyn Fn(T) -> ControlFlow<()>) -> Result<(), E> + Send + 'static,
    ) -> PyResult<Self> {
        let pool = match locked(&IDLE).take() {
            Some((process, size, pool)) if (process, size) == (std::process::id(), threads) => {
                Some(pool)
            }
            // Its threads are the parent's, and one of them may hold a lock that dropping it takes.
            Some((process, _, pool)) if process != std::process::id() => {
                std::mem::forget(pool);
                None
            }
            _ => None,
        };
        let new = || ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        let pool = pool.map_or_else(new, Ok).map_err(|error| {
            PyValueError::new_err(format!("cannot start the threads: {error}; ask for fewer"))
        })?;
        let (monitor, (sender, results)) =
            (Monitor::new(), mpsc::sync_channel((AHEAD_BYTES / each.max(1)).clamp(1, AHEAD)));
        let solver = limits.solver(&monitor);
        pool.spawn(move || {
            let started = Instant::now();
            let send =
                |result| if sender.send(Ok(result)).is_ok() { Continue(()) } else { Break(()) };
            let ended = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                work(&solver, &send).map_err(bad_input)
            }));
            let bug = |_| Err(PyRuntimeError::new_err("the search failed, which is a bug"));
            if let Err(error) = ended.unwrap_or_else(bug) {
                let _ = sender.send(Err(error));
            }
            drop(sender);
            // The allocator would keep the memory until it is next used.
            if started.elapsed() > LONG {
                mimalloc::collect(true);
            }
        });
        Ok(Running {
            results: Some(results).into(),
            monitor,
            time_left: limits.time.unwrap_or(Duration::MAX).into(),
            pool: Some((threads, pool)),
            process: std::process::id(),
        })
    }

    /// The next result, or none at the end. Once time has run out, the search is cancelled.
    pub fn next(&self, py: Python) -> PyResult<Option<T>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "this iterator's search stayed in the process that forked; call solutions() again in this one",
            ));
        }
        let ready =
            self.results.try_lock().ok().and_then(|results| results.as_ref()?.try_recv().ok());
        let result = match ready {
            Some(result) => Some(result),
            None => self.wait(py)?,
        };
        match result.transpose() {
            Err(_) if self.monitor.is_cancelled() => {
                Err(TimeLimitError::new_err("time ran out; raise time_limit"))
            }
            result => result,
        }
    }

    fn wait(&self, py: Python) -> PyResult<Option<PyResult<T>>> {
        loop {
            let (start, left) = (Instant::now(), *locked(&self.time_left));
            if left.is_zero() {
                self.monitor.cancel();
            }
            let patience = if left.is_zero() { POLL } else { left.min(POLL) };
            let waited = py.detach(|| {
                locked(&self.results)
                    .as_ref()
                    .map_or(Err(RecvTimeoutError::Disconnected), |it| it.recv_timeout(patience))
            });
            *locked(&self.time_left) = left.saturating_sub(start.elapsed());
            match waited {
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                result => return Ok(result.ok()),
            }
        }
    }

    /// Runs `work` to its end.
    pub fn run<E: Display>(
        py: Python,
        limits: Limits,
        work: impl FnOnce(&Solver) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let mut search =
            Self::start(limits, 0, |solver, send| work(solver).map(|result| _ = send(result)))?;
        let result =
            search.next(py)?.ok_or_else(|| PyRuntimeError::new_err("the search gave no result"));
        *locked(&IDLE) = search.pool.take().map(|(size, pool)| (std::process::id(), size, pool));
        result
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
        if self.process != std::process::id() {
            // A thread of the parent may have held a lock that dropping these takes.
            let results = self.results.get_mut().ok().and_then(Option::take);
            std::mem::forget((results, self.pool.take()));
        }
    }
}
