//! The one interface to all engines.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rustc_hash::FxHashMap;

use super::plan::{self, Settings};
use super::search::dlx::estimate;
use super::search::{Job, Sink, Visitor};
use super::solutions::Marks;
use super::switches::Switches;
use super::{
    Cost, Count, Error, Estimate, Graph, Key, Monitor, NoRoom, OptionId, Problem, Proof, Random,
    Solutions, Strip, StripShape, Tally, Technique, locked,
};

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
            memory_limit: crate::memory::default_limit(),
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

    /// Lets all its searches, and those of its clones, do this much counted work between them, of
    /// which a unit takes about a nanosecond. They then end with [`Error::TooLong`]. They run on one
    /// thread, so that they end alike on every machine.
    #[must_use]
    pub fn budget(self, work: u64) -> Self {
        Solver { budget: Some(Arc::new(work.into())), ..self }
    }

    /// Says that so many solutions will do. A count may then give any number from there up to the
    /// true one, and a listing may end after them.
    #[must_use]
    pub fn wanting(self, solutions: u64) -> Self {
        Solver { wanted: solutions.max(1), ..self }
    }

    /// Gives it a whole group of permutations of the items, each by item as its image. Those that
    /// map a problem's options onto themselves are its symmetries, which also speed a count up. Equal
    /// options keep their order, unless the images of all the options follow those of the items.
    #[must_use]
    pub fn symmetries(self, group: Vec<Vec<usize>>) -> Self {
        Solver { symmetries: group.into(), ..self }
    }

    /// Counts the solutions, if it can without meeting each.
    ///
    /// # Errors
    ///
    /// If the engine cannot express the problem, or the search is cancelled.
    pub fn count(&self, problem: &Problem) -> Result<Count, Error> {
        self.in_pool(|settings| plan::count_all(problem, &self.symmetries, settings))
    }

    /// The number of solutions, or `limit` if there are more. It stops as soon as it knows.
    ///
    /// ```
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a \n a \n a \n a".parse()?;
    /// assert_eq!(Solver::new().count_up_to(&problem, 2)?, 2);
    /// assert_eq!(Solver::new().count_up_to(&problem, 9)?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_up_to(&self, problem: &Problem, limit: u64) -> Result<u64, Error> {
        let count = self.clone().wanting(limit).count(problem)?;
        Ok(count.to_u64().map_or(limit, |count| count.min(limit)))
    }

    /// Counts the solutions that no [symmetry](Self::symmetries) makes of each other.
    ///
    /// ```
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a b c \n a b \n c \n a \n b c".parse()?;
    /// let solver = Solver::new().symmetries(vec![vec![0, 1, 2], vec![2, 1, 0]]);
    /// assert_eq!(solver.count(&problem)?, 2);
    /// assert_eq!(solver.count_distinct(&problem)?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct(&self, problem: &Problem) -> Result<Count, Error> {
        self.in_pool(|settings| plan::count_orbits(problem, &self.symmetries, None, settings))
    }

    /// The same, from the number of `all` solutions. That leaves only the symmetric ones to count.
    pub fn count_distinct_of(&self, problem: &Problem, all: &Count) -> Result<Count, Error> {
        self.in_pool(|settings| plan::count_orbits(problem, &self.symmetries, Some(all), settings))
    }

    /// [`visit`](Self::visit) for the solutions that [`count_distinct`](Self::count_distinct) counts.
    pub fn for_each_distinct(
        &self,
        problem: &Problem,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.here(|settings| plan::visit_orbits(problem, &self.symmetries, settings, &mut visitor))
    }

    /// Hands each solution to `visitor`, as its options in ascending order, until it breaks.
    ///
    /// The search runs on the calling thread. The order of the solutions depends on the problem,
    /// the engine and the version of this crate, and on nothing else.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn visit(
        &self,
        problem: &Problem,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut sorted = Vec::new();
        self.here(|settings| {
            plan::visit(problem, settings, &mut |solution| {
                solution.clone_into(&mut sorted);
                sorted.sort_unstable();
                visitor(&sorted)
            })
        })
    }

    /// The solutions, to be counted, drawn or priced with this solver's settings.
    ///
    /// # Errors
    ///
    /// If the search is cancelled.
    pub fn solutions<'a>(&self, problem: &'a Problem) -> Result<Solutions<'a>, Error> {
        self.here(|settings| Ok(Solutions::new(problem, self, settings)))
    }

    /// Puts a question to graphs that have each solution once between them. `ask` may run on several
    /// threads at a time, and adds nothing to the answer if it fails.
    ///
    /// ```
    /// use std::sync::Mutex;
    /// use dlx_cover::{Count, Graph, Problem, Solver, locked};
    ///
    /// let problem: Problem = "a b \n a \n b \n a b".parse()?;
    /// let add = |total: &Mutex<Count>, graph: Graph| Ok(*locked(total) += &graph.count());
    /// assert_eq!(*locked(&Solver::new().ask(&problem, Mutex::default, add)?), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ask<A: Send + Sync>(
        &self,
        problem: &Problem,
        start: impl Fn() -> A + Sync,
        ask: impl Fn(&A, Graph) -> Result<(), NoRoom> + Sync,
    ) -> Result<A, Error> {
        self.in_pool(|settings| plan::ask(problem, settings, &start, &ask))
    }

    /// Counts the solutions by which of the `marked` options they use.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n b \n a b".parse()?;
    /// let a = problem.option(0).unwrap();
    /// let tally = dlx_cover::Solver::new().tally(&problem, &[a])?;
    /// assert_eq!(Vec::from_iter(tally), [(vec![], 1u64.into()), (vec![a], 2u64.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(&self, problem: &Problem, marked: &[OptionId]) -> Result<Tally, Error> {
        if marked.is_empty() {
            let count = self.count(problem)?;
            return Ok((!count.is_zero()).then(|| (Vec::new(), count)).into_iter().collect());
        }
        if self.monitor.checkpoint().is_some() && marked.len() <= crate::Checkpoint::MOST_MARKS {
            return self.in_pool(|settings| plan::tally_by_sums(problem, marked, settings));
        }
        let mut is_marked = vec![false; problem.option_count()];
        marked.iter().for_each(|option| is_marked[option.index()] = true);
        let mark = |option: OptionId| Vec::from_iter(is_marked[option.index()].then_some(option));
        let marks = Marks::new(problem.option_count(), mark);
        let ask = |tally: &Mutex<FxHashMap<_, _>>, graph: Graph| graph.add_tally(&marks, tally);
        let tally = self.ask(problem, Mutex::default, ask)?;
        Ok(locked(&tally).drain().collect())
    }

    /// Counts the solutions by the sum of their options' marks. Each thread adds counts to a state
    /// of its own, a key perhaps several times, and the states are returned.
    pub fn tally_by<K: Key, S: Send>(
        &self,
        problem: &Problem,
        mark: impl Fn(OptionId) -> K,
        start: impl Fn() -> S + Sync,
        add: impl Fn(&mut S, K, Count) + Sync,
    ) -> Result<Vec<S>, Error> {
        let marks = Marks::new(problem.option_count(), mark);
        let ask = |states: &States<S>, graph: Graph| {
            graph.tally(&marks, &|counts| {
                states.lend(&start, |state| {
                    counts.drain(..).for_each(|(key, count)| add(state, key, count))
                });
            })
        };
        Ok(self.ask(problem, States::new, ask)?.into_vec())
    }

    /// Counts the solutions by the sum of a `weight` on their options. Sums that do not occur are left out.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n a b".parse()?;
    /// let by_size = dlx_cover::Solver::new().count_by(&problem, |_| 1)?;
    /// assert_eq!(Vec::from_iter(by_size), [(1, 1u64.into()), (2, 1u64.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_by(
        &self,
        problem: &Problem,
        weight: impl Fn(OptionId) -> i64 + Sync,
    ) -> Result<BTreeMap<i128, Count>, Error> {
        self.in_pool(|settings| plan::count_by(problem, &|option| weight(option).into(), settings))
    }

    /// The same by [cost](super::ProblemBuilder::cost).
    pub fn count_by_cost(&self, problem: &Problem) -> Result<BTreeMap<Cost, Count>, Error> {
        let unit = problem.costs.unit();
        let sums = self.in_pool(|settings| {
            plan::count_by(problem, &|option| unit.of(problem.costs.of(option)), settings)
        })?;
        Ok(sums.into_iter().map(|(units, count)| (unit.cost(units), count)).collect())
    }

    /// Prepares the counts of a [`Strip`] of any length. None if it is too wide for that, or for the memory.
    pub fn strip(&self, problem: &Problem, shape: StripShape) -> Result<Option<Strip>, Error> {
        self.here(|settings| Ok(Strip::new(problem, shape, settings.job())))
    }

    /// For each option, the solutions that use it.
    pub fn usage(&self, problem: &Problem) -> Result<Vec<Count>, Error> {
        self.solutions(problem)?.usage()
    }

    /// Visits the solutions on all threads, each with a state of its own, and returns the states.
    /// Options and solutions come in any order. The first may come only after most of the work.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    ///
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n a b".parse()?;
    /// let sizes = dlx_cover::Solver::new().fold(&problem, || 0, |sum, it| Continue(*sum += it.len()))?;
    /// assert_eq!(sizes.iter().sum::<usize>(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fold<S: Send>(
        &self,
        problem: &Problem,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<S>, Error> {
        let states = States::new();
        let lend = |work: &mut dyn FnMut(Visitor)| {
            states.lend(&start, |state| work(&mut |solution| step(state, solution)));
        };
        self.in_pool(|settings| plan::list(problem, settings, &lend))?;
        Ok(states.into_vec())
    }

    /// Like [`fold`](Self::fold), for the solutions of a graph that [`ask`](Self::ask) has given.
    pub fn fold_graph<S: Send>(
        &self,
        graph: Graph,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) + Sync,
    ) -> Vec<S> {
        let states = States::new();
        let lend = |work: &mut dyn FnMut(Visitor)| {
            states.lend(&start, |state| {
                work(&mut |solution| {
                    step(state, solution);
                    ControlFlow::Continue(())
                });
            });
        };
        let (sink, threads) = (Sink::Each(&lend), rayon::current_num_threads());
        let _ = Job {
            sink,
            grading: None,
            portion: None,
            memory: 0,
            threads,
            wanted: u64::MAX,
            monitor: &self.monitor,
        }
        .answer(graph);
        states.into_vec()
    }

    /// About the work of [`visit`](Self::visit) on a puzzle's problem, from a few random paths.
    pub fn work_to_visit(&self, problem: &Problem) -> Result<f64, Error> {
        self.run(1, |settings| Ok(plan::tree_size(problem, settings)))
    }

    /// Some solution, as its options in ascending order. It is the same on any threads and in any memory.
    pub fn first(&self, problem: &Problem) -> Result<Option<Vec<OptionId>>, Error> {
        self.in_pool(|settings| plan::first(problem, settings))
    }

    /// Some solution that varies with the seed: the [`first`](Self::first) once items and options are shuffled. It
    /// needs no count, and so is not uniform as [`Solutions::sample`] is.
    ///
    /// ```
    /// use std::collections::BTreeSet;
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a b \n a \n b \n b".parse()?;
    /// let found = (0..20).map(|seed| Solver::new().first_by_seed(&problem, seed));
    /// assert_eq!(found.collect::<Result<BTreeSet<_>, _>>()?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_by_seed(
        &self,
        problem: &Problem,
        seed: u64,
    ) -> Result<Option<Vec<OptionId>>, Error> {
        let (shuffled, order) = problem.shuffled(&mut Random::seed_from_u64(seed));
        let mut first = self.first(&shuffled)?;
        if let Some(options) = &mut first {
            options.iter_mut().for_each(|option| *option = order[option.index()]);
            options.sort_unstable();
        }
        Ok(first)
    }

    /// Looks for a [`Proof`] by arithmetic that there is no solution. Many such problems have none.
    pub fn refute(&self, problem: &Problem) -> Result<Option<Proof>, Error> {
        self.here(|settings| plan::refute(problem, settings))
    }

    /// The number of solutions and one drawn uniformly, the same for the same seed.
    pub fn random(
        &self,
        problem: &Problem,
        seed: u64,
    ) -> Result<Option<(Count, Vec<OptionId>)>, Error> {
        let (total, mut drawn) = self.draw(problem, 1, seed)?;
        Ok(drawn.pop().map(|options| (total, options)))
    }

    /// The same for any number of independent draws.
    pub fn draw(
        &self,
        problem: &Problem,
        draws: u64,
        seed: u64,
    ) -> Result<(Count, Vec<Vec<OptionId>>), Error> {
        let mut drawn = Vec::new();
        // Simplifying may change from one release to the next, and the ranks of the solutions with it.
        let solver = self.clone().engine(Engine::Auto).without(Technique::Simplifying);
        let total = solver.solutions(problem)?.draw(draws, seed, |block| {
            drawn.extend(block);
            ControlFlow::Continue(())
        })?;
        Ok((total, drawn))
    }

    /// Estimates the solutions and the size of the dancing-links tree from random paths.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n a \n b \n b".parse()?;
    /// let estimate = dlx_cover::Solver::new().estimate(&problem, 100, 1)?;
    /// assert!((estimate.solutions.value - 4.0).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, problem: &Problem, probes: u64, seed: u64) -> Result<Estimate, Error> {
        self.in_pool(|_| Ok(estimate::run(problem, probes, seed, &self.monitor)))
    }

    /// Its options in an order that keeps few items unfinished at a time, for a method that goes through them once.
    pub(super) fn narrow_order(&self, problem: &Problem) -> Result<Vec<OptionId>, Error> {
        self.run(1, |settings| Ok(plan::narrow_order(problem, settings)))
    }

    /// Runs `work` among its [threads](Self::threads), which then do whatever that hands to rayon.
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

    /// Runs a search that may use so many threads. Whatever a cancelled search returns is discarded.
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

    /// Runs a search among its threads.
    fn in_pool<T: Send>(
        &self,
        search: impl FnOnce(Settings) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.monitor.begin();
        self.in_pool_again(search)
    }

    /// The same for a search that the monitor takes as more of the latest.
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

/// As many states as threads have needed at once.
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
