//! The library of the root package: its documented names, and the engine on real puzzles.

mod first_release;
mod queries;
mod work;
