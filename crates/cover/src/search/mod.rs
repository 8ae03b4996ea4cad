//! The searches, a folder each, behind the trait [`Search`].
//!
//! The [`sweep`] merges equal subproblems along a [`layout`], and [`products`] merges them along a
//! tree decomposition. Most others visit one solution after another in a [`tree`], and the
//! [`bounded`] search visits only the cheap ones. For hard problems there are clause [`learning`],
//! the incomplete [`local`] and [`beam`] searches, and two proofs of no solution, [`congruence`]
//! and [`bounded::linear`]. [`MEMBERS`] lists those that take turns in the portfolio.

pub(super) mod beam;
pub(super) mod bounded;
pub(super) mod congruence;
pub(super) mod descent;
pub(super) mod dlx;
pub(super) mod dlx_rs;
mod elimination;
pub(super) mod fewest_first;
pub(super) mod layout;
pub(super) mod learning;
pub(super) mod live;
pub(super) mod local;
pub(super) mod member;
mod outlet;
pub(super) mod products;
mod sets;
pub(super) mod strip;
pub(super) mod sweep;
pub(super) mod tree;
pub(super) mod weighted;

use std::ops::ControlFlow;

use super::checkpoint::Portion;
use super::solutions::{Graph, NoRoom};
use super::{Count, Monitor, OptionId, Proof};
use layout::Layout;
use member::{Given, Member};

/// The members of the portfolio, in the order in which they usually join.
pub(super) const MEMBERS: [Member; 9] = [
    fewest_first::MEMBER,
    weighted::MEMBER,
    sweep::MEMBER,
    products::MEMBER,
    learning::MEMBER,
    local::MEMBER,
    beam::MEMBER,
    congruence::MEMBER,
    bounded::linear::MEMBER,
];

/// The layout for the sweep and the descent, unless the problem is too wide.
pub(super) fn lay_out(given: Given) -> Option<Layout> {
    Layout::new(given.problem, sweep::MAX_BITS, given.switches, given.monitor)
}

/// A search under way. It can be paused, so that several can take turns.
///
/// *Work* is counted, never timed, in units that take about a nanosecond on one thread.
pub(super) trait Search: Send {
    /// Goes on until about this much more work is done.
    fn resume(&mut self, work: u64) -> Status;

    /// The work so far.
    fn work(&self) -> u64;

    /// A guess at the share that is done, from 0 to 1.
    fn progress(&self) -> f64 {
        0.0
    }

    /// Estimates the work that is left. All its estimates together may take `effort` work.
    fn forecast(&mut self, _effort: u64) -> f64 {
        f64::INFINITY
    }

    /// An upper bound on its work, which assumes that every possible subproblem occurs.
    fn bound(&self) -> f64 {
        f64::INFINITY
    }

    /// A factor on its member's [promise](Member::promise), from how the search has gone so far.
    fn promise(&self) -> f64 {
        1.0
    }

    /// Its proof that there is no solution, once it has one.
    fn proof(&self) -> Option<&Proof> {
        None
    }

    /// The mean number of ways in which it has reached a subproblem.
    fn merging(&self) -> f64 {
        1.0
    }

    /// Whether it merges in batches, any of which may have solutions.
    fn answers_in_batches(&self) -> bool {
        false
    }

    /// Whether it can be replaced by a new search without its sink getting any solution twice.
    fn can_start_again(&self) -> bool {
        false
    }

    /// The bytes that it holds for merging, and a guess at the most that it will.
    fn memory(&self) -> (usize, usize) {
        (0, 0)
    }

    /// Describes, for a checkpoint, the solutions that it has not yet counted or handed to its
    /// sink. Each portion comes with its share of the work that is left. `None` if it cannot tell,
    /// or has made no progress.
    fn rest(&self) -> Option<Vec<(Portion, f64)>> {
        None
    }

    /// The solutions found so far. The sweep reports them only for a [`Sink::Count`].
    fn found(&self) -> Count {
        Count::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Paused,
    Done,
    /// The monitor or a visitor has stopped it.
    Stopped,
    /// It has given up, and leaves the answer to the others.
    Spent,
}

/// [`Search::resume`] for a search that goes on in short steps.
#[inline(always)]
fn in_steps<S: Search>(
    search: &mut S,
    work: u64,
    monitor: &Monitor,
    step: impl Fn(&mut S) -> Status,
) -> Status {
    let (limit, pace) = (search.work().saturating_add(work), monitor.pace());
    loop {
        let before = search.work();
        let status = step(search);
        pace.step(1 + (search.work() - before) as usize / 4);
        if status != Status::Paused || search.work() >= limit {
            return status;
        }
    }
}

/// Receives each solution, as options in no particular order, and may stop the search.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

/// Lends a visitor to any thread that asks.
pub(super) type Lender<'a> = &'a (dyn Fn(&mut dyn FnMut(Visitor)) + Sync);

/// Where the solutions go.
#[derive(Clone, Copy)]
pub(super) enum Sink<'a> {
    /// Nowhere: the search counts them.
    Count,
    /// Into graphs, each solution into one. A graph that is refused comes again as smaller ones.
    Graphs(&'a (dyn Fn(Graph) -> Result<(), NoRoom> + Sync)),
    /// To visitors, one at a time.
    Each(Lender<'a>),
}

/// What a search is to do with its solutions, and what it may use.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub sink: Sink<'a>,
    /// If the graphs are only to be counted by degree, a search may add its counts here instead.
    pub grading: Option<&'a sweep::Grading>,
    /// Restricts the job to a part of the solutions. Only the sweep supports this.
    pub portion: Option<&'a Portion>,
    pub memory: usize,
    pub threads: usize,
    /// A count may end once it has this many solutions.
    pub wanted: u64,
    pub monitor: &'a Monitor,
}

impl<'a> Job<'a> {
    /// The job of handing all solutions to `sink`.
    pub fn new(sink: Sink<'a>, memory: usize, threads: usize, monitor: &'a Monitor) -> Self {
        Job { sink, grading: None, portion: None, memory, threads, wanted: u64::MAX, monitor }
    }

    /// Hands the solutions of a graph to a sink that takes more than their number.
    pub fn answer(&self, graph: Graph) -> Result<Status, NoRoom> {
        match self.sink {
            Sink::Graphs(ask) => ask(graph).map(|()| Status::Done),
            // An empty graph must not borrow a visitor, because a merging search wins a listing by
            // borrowing one.
            _ if graph.root() == 0 => Ok(Status::Done),
            _ => Ok(tree::Walk::new(&tree::Paths(&graph), *self).resume(u64::MAX)),
        }
    }
}

/// Luby's sequence 1, 1, 2, 1, 1, 2, 4, ... Restarts at these intervals are within a logarithmic
/// factor of the best for any problem.
fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}
