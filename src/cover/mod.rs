//! Exact cover: choose options so that every item is covered as often as it asks.
//!
//! A *primary* item is covered exactly once, or within its bounds. A *secondary* item is covered
//! at most once, or by any number of options that give it the same *colour*. A solution is a set
//! of options.
//!
//! ```
//! use dlx_calendar::cover::{Problem, Solver};
//!
//! let mut builder = Problem::builder();
//! let [a, b, c] = ["a", "b", "c"].map(|name| builder.primary(name));
//! builder.option([a, b   ])?;
//! builder.option([      c])?;
//! builder.option([a      ])?;
//! builder.option([   b, c])?;
//!
//! assert_eq!(Solver::new().count(&builder.build())?, 2);
//! # Ok::<(), dlx_calendar::cover::Error>(())
//! ```

pub(crate) mod bits;
mod count;
mod descent;
mod dlx;
mod dlx_rs;
mod error;
mod estimate;
#[doc(hidden)]
pub mod format;
mod frontier;
mod layout;
mod lists;
mod live;
mod monitor;
mod plan;
mod problem;
mod remainder;
#[doc(hidden)]
pub mod shard;
mod solver;
mod split;
mod sweep;
mod tally;

pub use count::Count;
pub use error::Error;
#[doc(hidden)]
pub use estimate::{Estimate, Mean};
pub use format::ParseError;
pub use monitor::Monitor;
#[doc(hidden)]
pub use problem::{Entry, Item, MAX_ENTRIES, MAX_ITEMS};
pub use problem::{ItemId, OptionId, Problem, ProblemBuilder};
pub use solver::{Engine, Solver};
#[doc(hidden)]
pub use tally::Tally;

/// A named generator, so that a seed means the same in every release.
type Random = rand_xoshiro::Xoshiro256PlusPlus;

#[cfg(doctest)]
#[doc = include_str!("../../docs/cover.md")]
struct Manual;
