//! What can go wrong in building or solving a problem.

/// A faulty problem, or a search that did not finish.
///
/// ```
/// use dlx_cover::{Error, Problem};
///
/// let mut builder = Problem::builder();
/// let a = builder.primary("a");
/// assert_eq!(builder.option([a, a]), Err(Error::RepeatedItem("a".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option lists the named item twice.
    #[error("the item `{0}` appears twice in one option; list it once")]
    RepeatedItem(String),
    /// An option gives the named primary item a colour.
    #[error("the item `{0}` is primary, so it cannot have a colour; make it secondary")]
    ColouredPrimary(String),
    /// An option has an item that its builder did not make.
    #[error("an option has an item of another problem; use the items of its own builder")]
    ForeignItem,
    /// A cost is for an option that its builder did not make.
    #[error("a cost is for an option of another problem; use the options of its own builder")]
    ForeignOption,
    /// An option that is required or forbidden is not one of the problem's.
    #[error("an option of another problem is required or forbidden; use this problem's own")]
    NoSuchOption,
    /// The text cannot be read as a cost.
    #[error("the cost `{0}` is no number; write one such as 30, -2.5 or 1e6")]
    MalformedCost(String),
    /// A cost has too many digits, or the sum of all has too many before the point.
    #[error("the costs add up to more than 36 digits; round them, or use a larger unit")]
    CostTooLong,
    /// The problem is past the limit on items or on entries.
    #[error("the problem has more than {limit} {what}, which is the limit; split it")]
    #[non_exhaustive]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most there may be.
        limit: usize,
    },
    /// The chosen engine cannot express the problem.
    #[error("the {engine} engine cannot handle {what}; use the auto or dlx engine")]
    #[non_exhaustive]
    Unsupported {
        /// The engine's name.
        engine: &'static str,
        /// The feature that it lacks.
        what: &'static str,
    },
    /// [`Monitor::cancel`](super::Monitor::cancel) was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// [`Solver::verify`](super::Solver::verify) has come to another number.
    #[error(
        "the engine counts {counted} and the checker {checked}, so one of them has a fault; please report it"
    )]
    #[non_exhaustive]
    Disagreement {
        /// The number that was to be checked.
        counted: crate::Count,
        /// The checker's count.
        checked: crate::Count,
    },
    /// The checker has given up, for this reason.
    #[error("the checker could not count the problem: {0}")]
    Unchecked(&'static str),
    /// The search has done all the work that it was allowed.
    #[error("the search was given up as too long")]
    TooLong,
}

impl Error {
    pub(crate) const TOO_MANY_ITEMS: Error =
        Error::TooLarge { what: "items", limit: crate::MAX_ITEMS };
}
