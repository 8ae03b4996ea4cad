//! The library of the root package: its documented names, and the engine on real puzzles.

mod queries;
mod releases;
mod work;
