//! Exact cover: choose options so that every item is covered as often as it asks.
//!
//! A *primary* item is covered exactly once, or within its bounds. A *secondary* item is covered
//! at most once, or by any number of options that give it the same *colour*. A solution is a set
//! of options.
//!
//! # Build, solve, count and price
//!
//! ```
//! use dlx_cover::{Cost, Problem, Solver};
//!
//! let mut builder = Problem::builder();
//! let [a, b, c] = ["a", "b", "c"].map(|name| builder.primary(name));
//! let ab = builder.option([a, b   ])?;
//! let c_ = builder.option([      c])?;
//! let a_ = builder.option([a      ])?;
//! let bc = builder.option([   b, c])?;
//! for (option, cost) in [(ab, 5), (c_, 3), (a_, 2), (bc, 4)] {
//!     builder.cost(option, cost)?;
//! }
//! let (problem, solver) = (builder.build(), Solver::new());
//!
//! let first = solver.first(&problem)?.expect("there is a solution");
//! assert!(problem.is_solution(&first));
//! assert_eq!(solver.count(&problem)?, 2);
//! assert_eq!(solver.solutions(&problem)?.cheapest(1)?, [(Cost::from(6), vec![a_, bc])]);
//!
//! // The same questions, for only the solutions that have `ab`.
//! assert_eq!(solver.first(&problem.restricted(&[ab], &[])?)?, Some(vec![ab, c_]));
//! # Ok::<(), dlx_cover::Error>(())
//! ```
//!
//! # Where to look
//!
//! | To | See |
//! | --- | --- |
//! | Build a problem, read one, or look into it | [`ProblemBuilder`], [`format`](mod@format), [`Problem`] |
//! | Require or forbid options | [`Problem::restricted`] |
//! | Find, count or list solutions | [`Solver`] |
//! | Draw them, price them, or count each option's | [`Solutions`] |
//! | Show why there is none | [`Proof`] |
//! | Watch or stop a search | [`Monitor`] |
//! | Share a search between machines | [`shard`] |
//! | Estimate a count that is out of reach | [`Solver::estimate`], for an [`Estimate`] |
//! | Count strips of any length | [`Strip`], with its [`StripShape`] and [`GeneratingFunction`] |
//! | Count by marked options | [`Solver::tally`], for a [`Tally`]; [`Solver::tally_by`], with a [`Key`] |
//! | Write a question of your own | [`Solver::ask`], which hands it each [`Graph`] |
//! | Choose the method | [`Engine`], [`Technique`] |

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
mod verify;

pub use answers::Solutions;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use error::Error;
pub use monitor::Monitor;
pub use problem::format::ParseError;
pub use problem::{Cost, ItemId, OptionId, Problem, ProblemBuilder};
pub use problem::{Entry, Item, MAX_ITEMS, format};
pub use proof::Proof;
pub use search::strip::{GeneratingFunction, Strip, StripShape};
pub use search::tree::estimate::{Estimate, Mean};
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
