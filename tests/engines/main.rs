//! The engines, through the library: against a brute force, and on problems with known answers.

mod brute_force;
mod first_release;
mod known;
mod limits;
mod matrix;
mod memory;
mod plan;
mod questions;
mod random;
mod shards;
mod stopping;
mod symmetry;
mod text;
