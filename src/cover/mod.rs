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

mod answers;
pub(crate) mod bits;
mod error;
mod lists;
mod monitor;
mod plan;
mod problem;
mod search;
mod simplify;
mod solutions;
mod solver;
mod stop;
#[cfg(test)]
mod tests;

pub use answers::Solutions;
pub use error::Error;
pub use monitor::Monitor;
pub use problem::format::ParseError;
pub use problem::{Cost, ItemId, OptionId, Problem, ProblemBuilder};
#[doc(hidden)]
pub use problem::{Entry, Item, MAX_ENTRIES, MAX_ITEMS, format};
#[doc(hidden)]
pub use search::dlx::estimate::{Estimate, Mean};
#[doc(hidden)]
pub use simplify::shard;
pub use solutions::count::Count;
#[doc(hidden)]
pub use solutions::{Graph, Key, NoRoom, Tally};
pub use solver::{Engine, Solver};

/// A named generator, so that a seed means the same in every release.
type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// Locks a mutex even if a thread has panicked with it, which then ends the search anyway.
pub(crate) fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
