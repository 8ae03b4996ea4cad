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

mod count;
mod dlx;
mod error;
#[doc(hidden)]
pub mod format;
mod monitor;
mod problem;
mod solver;
mod split;
mod tally;

pub use count::Count;
pub use error::Error;
pub use format::ParseError;
pub use monitor::Monitor;
#[doc(hidden)]
pub use problem::{Entry, Item, MAX_ENTRIES, MAX_ITEMS};
pub use problem::{ItemId, OptionId, Problem, ProblemBuilder};
pub use solver::{Engine, Solver};
#[doc(hidden)]
pub use tally::Tally;
