//! What the portfolio needs to know of a search.

use super::layout::Layout;
use super::tree::Tree;
use super::{Job, Search};
use crate::switches::Switches;
use crate::{Engine, Error, Monitor, Problem, Technique};

/// A kind of search that can join the portfolio.
pub(crate) struct Member {
    /// What turns it off.
    pub switch: Option<Technique>,
    pub style: Style,
    /// About the work of setting it up.
    pub fee: fn(&Problem) -> u64,
    /// Its relative share of the work on a problem while it has no forecast. 1 is the usual.
    pub promise: fn(&Problem) -> f64,
    /// Whether it gets a head start on a problem. The second argument says that a few solutions are
    /// enough.
    pub leads: fn(&Problem, bool) -> bool,
    pub start: Start,
}

pub(crate) fn never(_: &Problem, _: bool) -> bool {
    false
}

/// How a search behaves, which is all that the portfolio schedules it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// It meets one solution after another, and random paths tell how long that will take.
    Backtracking,
    /// It is quick to a first solution or a proof of none, has no forecast, and takes one thread.
    Restarting,
    /// It merges equal subproblems, and has its solutions all at once near its end.
    Merging,
    /// It merges along a tree decomposition, on one thread, and its graph has products. It may give
    /// up.
    Factoring,
    /// It may find a few solutions, but never shows that there are no more.
    Guessing,
    /// It may prove that there is no solution, and finds none.
    Refuting,
}

impl Style {
    /// Whether it has its solutions all at once.
    pub fn merges(self) -> bool {
        matches!(self, Style::Merging | Style::Factoring)
    }

    /// Whether it can use several threads.
    pub fn is_parallel(self) -> bool {
        matches!(self, Style::Backtracking | Style::Merging)
    }
}

pub(crate) enum Start {
    /// The search needs only the problem, and returns `None` if that does not suit it.
    Alone(for<'a> fn(Given<'a>, Job<'a>) -> Option<Named<dyn Search + 'a>>),
    Tree(for<'a> fn(Given<'a>) -> Started<dyn Tree + 'a>),
    /// The second argument is none if the problem is too wide for a layout.
    OnLayout(for<'a> fn(Job<'a>, Option<&'a Layout>) -> Started<dyn Search + 'a>),
}

/// What a search is set up from.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub problem: &'a Problem,
    pub engine: Engine,
    pub switches: Switches,
    pub monitor: &'a Monitor,
}

/// A search or a tree, with the name that reports give it.
pub(crate) type Named<T> = (&'static str, Box<T>);
/// A [`Named`] search, or the reason why it cannot handle the problem.
type Started<T> = Result<Named<T>, Error>;
