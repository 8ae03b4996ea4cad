//! Watching and cancelling a search from another thread.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Checkpoint, Cost, Count, locked};

/// Reports on the searches of a [`Solver`](super::Solver) and cancels them. Clones share one state.
///
/// ```
/// use dlx_cover::{Error, Monitor, Problem, Solver};
///
/// let monitor = Monitor::new();
/// let solver = Solver::new().monitor(&monitor);
/// monitor.cancel(); // usually from another thread
/// assert_eq!(solver.count(&Problem::builder().build()), Err(Error::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    state: Arc<State>,
    limits: Arc<Limits>,
    checkpoint: Option<Checkpoint>,
}

/// When to stop.
#[derive(Debug, Default)]
struct Limits {
    /// A request to stop becomes `cancelled` as soon as no [`Delay`] is alive. Neither is ever
    /// reset.
    asked_to_stop: AtomicBool,
    cancelled: AtomicBool,
    deadline: Option<Instant>,
    /// The steps so far, which are counted only under a step limit.
    steps: AtomicU64,
    most_steps: Option<u64>,
    /// How many searches have put a stop off, until they can save their progress.
    delays: AtomicUsize,
}

/// While it lives, the searches of a monitor go on although they are asked to stop.
pub(super) struct Delay<'a>(&'a Limits);

impl Drop for Delay<'_> {
    fn drop(&mut self) {
        self.0.delays.fetch_sub(1, SeqCst);
    }
}

#[derive(Debug, Default)]
struct State {
    /// In units of `1 / WHOLE`.
    progress: AtomicU64,
    nodes: AtomicU64,
    updates: AtomicU64,
    latest: Mutex<Latest>,
}

/// What the latest search has reported. The getters of [`Monitor`] describe the fields.
#[derive(Debug, Default)]
struct Latest {
    method: &'static str,
    remarks: Vec<&'static str>,
    found: Count,
    cost: Option<Cost>,
    floor: Option<Cost>,
    is_refuted: bool,
    memory: (usize, usize),
    merging: f64,
}

const WHOLE: f64 = (1u64 << 60) as f64;

impl Monitor {
    /// The [remark](Self::remarks) that a seed has drawn other solutions than it would with more memory.
    pub const OTHER_DRAWS: &str = "in another order for lack of memory";

    /// A monitor that has seen no work.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that cancels its searches once `time` has passed from now.
    ///
    /// ```
    /// use std::time::Duration;
    /// use dlx_cover::{Error, Monitor, Problem, Solver};
    ///
    /// let solver = Solver::new().monitor(&Monitor::with_time_limit(Duration::ZERO));
    /// assert_eq!(solver.count(&Problem::builder().build()), Err(Error::Cancelled));
    /// ```
    pub fn with_time_limit(time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time);
        Monitor { limits: Arc::new(Limits { deadline, ..Limits::default() }), ..Self::new() }
    }

    /// A monitor that cancels its searches after this many [`steps`](Self::steps). On one thread
    /// they then always stop at the same point.
    pub fn with_step_limit(steps: u64) -> Self {
        let limits = Limits { most_steps: Some(steps), ..Limits::default() };
        Monitor { limits: Arc::new(limits), ..Self::new() }
    }

    /// Under a [step limit](Self::with_step_limit), the steps of all phases so far. Each takes a few
    /// nanoseconds.
    pub fn steps(&self) -> u64 {
        self.limits.steps.load(Relaxed)
    }

    /// A monitor with its own report and counters, which shares this one's limits, cancellation and
    /// checkpoint.
    #[must_use]
    pub fn beside(&self) -> Self {
        Monitor { state: Arc::default(), ..self.clone() }
    }

    /// The same monitor, whose counts go on from a checkpoint and save their progress in it. When they are cancelled,
    /// they first finish the step that they are in.
    #[must_use]
    pub fn saving_to(self, checkpoint: &Checkpoint) -> Self {
        Monitor { checkpoint: Some(checkpoint.clone()), ..self }
    }

    /// The checkpoint given to [`saving_to`](Self::saving_to).
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_ref()
    }

    pub(super) fn delay(&self) -> Delay<'_> {
        self.limits.delays.fetch_add(1, SeqCst);
        Delay(&self.limits)
    }

    /// Whether it is time to stop, in spite of any delay.
    pub(super) fn is_asked_to_stop(&self) -> bool {
        self.is_due(0) || self.limits.asked_to_stop.load(Relaxed)
    }

    /// Counts steps, and tells whether it is time to stop.
    pub(super) fn is_due(&self, steps: u64) -> bool {
        let Limits { deadline, most_steps, steps: so_far, .. } = &*self.limits;
        if most_steps.is_some_and(|most| so_far.fetch_add(steps, Relaxed) + steps >= most)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.checkpoint.as_ref().is_some_and(Checkpoint::is_stopped)
        {
            self.cancel();
        }
        self.is_cancelled()
    }

    /// Makes running and later searches end with [`Error::Cancelled`](super::Error::Cancelled).
    pub fn cancel(&self) {
        self.limits.asked_to_stop.store(true, SeqCst);
    }

    /// An estimate of the share of the latest search that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.state.progress.load(Relaxed) as f64 / WHOLE).min(1.0)
    }

    /// The bytes that the latest search holds for merging subproblems, and a guess at the most that it will.
    pub fn memory(&self) -> (usize, usize) {
        self.latest().memory
    }

    /// How much the latest search has merged: the mean number of ways in which it reached a
    /// subproblem.
    pub fn merging(&self) -> f64 {
        self.latest().merging.max(1.0)
    }

    pub(super) fn set_merging(&self, merging: f64, memory: (usize, usize)) {
        let mut latest = self.latest();
        (latest.merging, latest.memory) = (merging, memory);
    }

    /// The subproblems that all searches so far have visited.
    pub fn nodes(&self) -> u64 {
        self.state.nodes.load(Relaxed)
    }

    /// The elementary steps of all searches so far: links removed in dancing links, or options
    /// applied to bit sets.
    pub fn updates(&self) -> u64 {
        self.state.updates.load(Relaxed)
    }

    /// The method of the latest search, in words.
    pub fn method(&self) -> &'static str {
        self.latest().method
    }

    /// What else the latest search did, in words.
    pub fn remarks(&self) -> Vec<&'static str> {
        self.latest().remarks.clone()
    }

    /// The solutions that the latest search has counted so far: never more than there are.
    pub fn found(&self) -> Count {
        self.latest().found.clone()
    }

    /// The least cost that the latest search has met so far.
    pub fn cost(&self) -> Option<Cost> {
        self.latest().cost
    }

    /// A cost below which the latest search has proved that there is no solution.
    pub fn floor(&self) -> Option<Cost> {
        self.latest().floor
    }

    pub(super) fn set_floor(&self, cost: Option<Cost>) {
        self.latest().floor = cost;
    }

    /// Whether the latest search ended with a [`Proof`](crate::Proof), which was for the simplified problem.
    pub fn is_refuted(&self) -> bool {
        self.latest().is_refuted
    }

    pub(super) fn set_refuted(&self, is_refuted: bool) {
        self.latest().is_refuted = is_refuted;
    }

    /// Resets [`found`](Self::found), so that a caller who adds up several searches counts none
    /// twice.
    pub fn forget_found(&self) {
        self.latest().found = Count::default();
    }

    /// Whether the search has been told to stop, or has reached a limit.
    pub fn is_cancelled(&self) -> bool {
        let Limits { asked_to_stop, cancelled, delays, .. } = &*self.limits;
        asked_to_stop.load(SeqCst)
            && (cancelled.fetch_or(delays.load(SeqCst) == 0, SeqCst) || cancelled.load(SeqCst))
    }

    /// Clears the progress and the report of the latest search. The counters of work go on.
    pub(super) fn begin(&self) {
        *self.latest() = Latest::default();
        self.set_progress(0.0);
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        locked(&self.state.latest)
    }

    pub(super) fn set_method(&self, method: &'static str) {
        self.latest().method = method;
    }

    pub(super) fn mention(&self, remark: &'static str) {
        let remarks = &mut self.latest().remarks;
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }

    pub(super) fn set_found(&self, solutions: Count) {
        self.latest().found = solutions;
    }

    pub(super) fn set_cost(&self, cost: Option<Cost>) {
        self.latest().cost = cost;
    }

    pub(super) fn set_progress(&self, share: f64) {
        self.state.progress.store((share * WHOLE) as u64, Relaxed);
    }

    pub(super) fn advance(&self, share: f64) {
        self.state.progress.fetch_add((share * WHOLE) as u64, Relaxed);
    }

    pub(super) fn add_work(&self, nodes: u64, updates: u64) {
        self.state.nodes.fetch_add(nodes, Relaxed);
        self.state.updates.fetch_add(updates, Relaxed);
    }
}
