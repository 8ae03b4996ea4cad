//! What the portfolio needs to know of a search.

use super::layout::Layout;
use super::tree::Tree;
use super::{Job, Search};
use crate::switches::Switches;
use crate::{Engine, Error, Monitor, Problem, Technique};

pub(crate) struct Member {
    /// What turns it off.
    pub switch: Option<Technique>,
    pub style: Style,
    /// About the work of setting it up.
    pub fee: fn(&Problem) -> u64,
    pub start: Start,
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
}

pub(crate) enum Start {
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

/// A search or a tree, after its name in reports.
pub(crate) type Named<T> = (&'static str, Box<T>);
/// The same, unless it cannot handle the problem.
type Started<T> = Result<Named<T>, Error>;
