//! Counts and lists the solutions of calendar puzzles and other exact-cover problems.
//!
//! [`cover`] solves any exact-cover problem.

pub mod cover;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod text;
