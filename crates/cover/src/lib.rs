//! Exact cover: choose options so that every item is covered as often as it asks.
//!
//! A *primary* item is covered exactly once, or within its bounds. A *secondary* item is covered
//! at most once, or by any number of options that give it the same *colour*. A solution is a set
//! of options.
//!
//! ```
//! use dlx_cover::{Problem, Solver};
//!
//! let mut builder = Problem::builder();
//! let [a, b, c] = ["a", "b", "c"].map(|name| builder.primary(name));
//! builder.option([a, b   ])?;
//! builder.option([      c])?;
//! builder.option([a      ])?;
//! builder.option([   b, c])?;
//!
//! assert_eq!(Solver::new().count(&builder.build())?, 2);
//! # Ok::<(), dlx_cover::Error>(())
//! ```

// Lets unit tests share the brute force of the integration tests.
#[cfg(test)]
extern crate self as dlx_cover;

mod answers;
pub mod bits;
mod checkpoint;
pub mod cpu;
mod error;
mod leaves;
mod lists;
pub mod memory;
mod monitor;
mod parallel;
mod plan;
mod problem;
mod proof;
mod search;
mod simplify;
mod solutions;
mod solver;
mod stop;
mod switches;
#[cfg(test)]
mod tests;

pub use answers::Solutions;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use error::Error;
pub use monitor::Monitor;
pub use problem::format::ParseError;
pub use problem::{Cost, ItemId, OptionId, Problem, ProblemBuilder};
pub use problem::{Entry, Item, MAX_ENTRIES, MAX_ITEMS, format};
pub use proof::Proof;
pub use search::dlx::estimate::{Estimate, Mean};
pub use search::strip::{GeneratingFunction, Strip, StripShape};
pub use simplify::shard;
pub use solutions::count::Count;
pub use solutions::{Graph, Key, NoRoom, Tally};
pub use solver::{Engine, Solver};
pub use switches::Technique;

/// A named generator, so that a seed means the same in every release.
type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// Locks a mutex even if a thread has panicked with it, which then ends the search anyway.
pub fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
