//! The one interface to all engines: its settings here, and its questions in a file for each kind.

mod counting;
mod graphs;
mod listing;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use super::memory::{Caps, USUAL_LIMIT};
use super::plan::{self, Settings};
use super::switches::Switches;
use super::{Error, Monitor, OptionId, Problem, Technique, locked};

/// A search method. All give the same answers.
///
/// ```
/// use dlx_cover::{Engine, Problem, Solver, Technique};
///
/// let problem: Problem = "a b \n a \n b \n a b".parse()?;
/// assert_eq!(Solver::new().engine(Engine::Dlx).threads(1).count(&problem)?, 2);
/// assert_eq!(Solver::new().without(Technique::Parts).memory_limit(1 << 20).count(&problem)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever method suits the problem.
    #[default]
    Auto,
    /// Algorithm X on bit sets, with equal subproblems merged. It needs an order of the items in
    /// which a few hundred at most are unfinished at once.
    Sweep,
    /// Dancing links, which handle any problem in little memory.
    Dlx,
    /// The dlx-rs crate, as an independent check. It has no colours or multiplicities.
    DlxRs,
}

/// Settings for searching. A solver keeps nothing from one search to the next.
///
/// ```
/// use std::ops::ControlFlow;
/// use dlx_cover::{Engine, Problem, Solver};
///
/// let mut builder = Problem::builder();
/// let [a, b] = ["a", "b"].map(|name| builder.primary(name));
/// let both = builder.option([a, b])?;
/// builder.option([a])?;
/// let problem = builder.build();
///
/// let mut first = Vec::new();
/// Solver::new().engine(Engine::Dlx).visit(&problem, |solution| {
///     first = solution.to_vec();
///     ControlFlow::Break(())
/// })?;
/// assert_eq!(first, [both]);
/// # Ok::<(), dlx_cover::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    switches: Switches,
    memory_limit: usize,
    monitor: Monitor,
    wanted: u64,
    budget: Option<Arc<AtomicU64>>,
    pool: Option<Arc<rayon::ThreadPool>>,
    symmetries: Arc<[Vec<usize>]>,
}

impl Default for Solver {
    fn default() -> Self {
        Solver {
            engine: Engine::Auto,
            switches: Switches::default(),
            memory_limit: Caps::get().fit(USUAL_LIMIT),
            monitor: Monitor::new(),
            wanted: u64::MAX,
            budget: None,
            pool: None,
            symmetries: Arc::new([]),
        }
    }
}

impl Solver {
    /// The automatic engine, on all cores, within 2 GiB or what rlimits and cgroups leave.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Solver { engine, ..self }
    }

    /// Turns a technique off, to measure what it gains.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Solver { switches: self.switches.without(technique), ..self }
    }

    /// Counts on this many threads; 0 means all cores, as does a number that the system refuses.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let pool =
            (threads > 0).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        Solver { pool: pool.and_then(Result::ok).map(Arc::new), ..self }
    }

    /// Bounds the memory for merging subproblems. Past it the search goes on in batches, more
    /// slowly, to the same answer.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Solver { memory_limit: bytes, ..self }
    }

    /// Reports to `monitor`, which can also cancel.
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Solver { monitor: monitor.clone(), ..self }
    }

    /// Limits the total counted work of all its searches and those of its clones, in units of about
    /// a nanosecond. Past the limit they end with [`Error::TooLong`]. They run on one thread, so
    /// that they stop at the same point on every machine.
    #[must_use]
    pub fn budget(self, work: u64) -> Self {
        Solver { budget: Some(Arc::new(work.into())), ..self }
    }

    /// Says that this many solutions are enough. A count may then give any number from there up to
    /// the true one, and a listing may end after them.
    #[must_use]
    pub fn wanting(self, solutions: u64) -> Self {
        Solver { wanted: solutions.max(1), ..self }
    }

    /// Gives it a whole group of permutations of the items, each as the list of the items' images.
    /// Those that map a problem's options onto themselves are its symmetries, which also speed a
    /// count up.
    ///
    /// Identical options are mapped in their order. To choose otherwise, append the images of all
    /// the options to those of the items.
    #[must_use]
    pub fn symmetries(self, group: Vec<Vec<usize>>) -> Self {
        Solver { symmetries: group.into(), ..self }
    }

    /// A problem's options in an order that keeps few items unfinished at a time, for the checker.
    pub(super) fn narrow_order(&self, problem: &Problem) -> Result<Vec<OptionId>, Error> {
        self.run(1, |settings| Ok(plan::narrow_order(problem, settings)))
    }

    /// Runs `work` in its [thread pool](Self::threads), so that any use of rayon inside it runs
    /// there too.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let (mut work, mut answer) = (Some(work), None);
        self.enter_pool(&mut || answer = work.take().map(|work| work()));
        answer.expect("the pool runs what it is given")
    }

    /// Its engine.
    pub fn chosen_engine(&self) -> Engine {
        self.engine
    }

    /// Its memory limit, in bytes.
    pub fn memory(&self) -> usize {
        self.memory_limit
    }

    /// The monitor that it reports to.
    pub fn watcher(&self) -> &Monitor {
        &self.monitor
    }

    /// Runs a search on up to `threads` threads. Whatever a cancelled search returns is discarded.
    fn run<T>(
        &self,
        threads: usize,
        search: impl FnOnce(Settings) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Solver {
            engine, switches, memory_limit: memory, wanted, ref monitor, ref budget, ..
        } = *self;
        let threads = if budget.is_some() { 1 } else { threads };
        let budget = budget.as_deref();
        if monitor.is_due(0) {
            return Err(Error::Cancelled);
        }
        let settings = Settings { engine, switches, memory, threads, wanted, budget, monitor };
        monitor.catch(|| search(settings))?
    }

    /// Runs a search on the calling thread.
    fn here<T>(&self, search: impl FnOnce(Settings) -> Result<T, Error>) -> Result<T, Error> {
        self.monitor.begin();
        self.run(1, search)
    }

    /// Runs a search in its thread pool.
    fn in_pool<T: Send>(
        &self,
        search: impl FnOnce(Settings) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.monitor.begin();
        self.in_pool_again(search)
    }

    /// Like [`in_pool`](Self::in_pool), but the monitor keeps its report, as if the latest search
    /// went on.
    pub(super) fn in_pool_again<T: Send>(
        &self,
        search: impl FnOnce(Settings) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.install(|| self.run(rayon::current_num_threads(), search))
    }

    /// Not generic, since rayon's code for each kind of job is slow to compile.
    fn enter_pool(&self, job: &mut (dyn FnMut() + Send)) {
        match &self.pool {
            Some(pool) => pool.install(job),
            // Such searches are short and on one thread, so handing them over would only cost time.
            None if self.budget.is_some() => job(),
            None => rayon::scope(|_| job()),
        }
    }
}

/// A pool of per-thread states. A new one is made only when all are in use.
struct States<S>(Mutex<Vec<S>>);

impl<S> States<S> {
    fn new() -> Self {
        States(Mutex::new(Vec::new()))
    }

    fn lend(&self, start: impl Fn() -> S, work: impl FnOnce(&mut S)) {
        let idle = locked(&self.0).pop();
        let mut state = idle.unwrap_or_else(start);
        work(&mut state);
        locked(&self.0).push(state);
    }

    fn into_vec(self) -> Vec<S> {
        std::mem::take(&mut locked(&self.0))
    }
}
