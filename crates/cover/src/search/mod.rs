//! The searches, a folder each, behind the trait [`Search`].
//!
//! The [`sweep`] merges equal subproblems, on a [`layout`]. The others meet one solution after
//! another in a [`tree`], but for the [`bounded`] search, which meets only the cheap ones.
//! [`MEMBERS`] lists those that take turns in the portfolio.

pub(super) mod bounded;
pub(super) mod descent;
pub(super) mod dlx;
pub(super) mod dlx_rs;
pub(super) mod fewest_first;
pub(super) mod layout;
pub(super) mod live;
pub(super) mod member;
mod sets;
pub(super) mod sweep;
pub(super) mod tree;
pub(super) mod weighted;

use std::ops::ControlFlow;

use super::solutions::{Graph, NoRoom};
use super::{Count, Monitor, OptionId};
use layout::Layout;
use member::{Given, Member};

/// The members of the portfolio, in the order in which they usually join.
pub(super) const MEMBERS: [Member; 3] = [fewest_first::MEMBER, weighted::MEMBER, sweep::MEMBER];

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
    fn progress(&self) -> f64;

    /// A guess at the work that is left. All guessing so far may take `effort` work.
    fn forecast(&mut self, effort: u64) -> f64;

    /// In how many ways it has come to a subproblem, on average.
    fn merging(&self) -> f64 {
        1.0
    }

    /// Whether it merges in batches, any of which may have solutions.
    fn answers_in_batches(&self) -> bool {
        false
    }

    /// Whether it has handed its sink nothing that a new search would hand it again.
    fn can_start_again(&self) -> bool {
        false
    }

    /// The solutions met so far; the sweep tells only those of a [`Sink::Count`].
    fn found(&self) -> Count;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Paused,
    Done,
    /// By the monitor or by a visitor.
    Stopped,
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
    pub memory: usize,
    pub threads: usize,
    /// A count may end once it has so many solutions.
    pub wanted: u64,
    pub monitor: &'a Monitor,
}

impl Job<'_> {
    /// Hands the solutions of a graph to a sink that takes more than their number.
    pub fn answer(&self, graph: Graph) -> Result<Status, NoRoom> {
        match self.sink {
            Sink::Graphs(ask) => ask(graph).map(|()| Status::Done),
            // A listing goes to the first search that borrows a visitor for a whole graph.
            _ if graph.root() == 0 => Ok(Status::Done),
            _ => Ok(tree::Walk::new(&tree::Paths(&graph), *self).resume(u64::MAX)),
        }
    }
}
