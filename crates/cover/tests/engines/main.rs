//! The engines, through the library: against a brute force, and on problems with known answers.

mod branching;
mod brute_force;
mod hard;
mod known;
mod limits;
mod matrix;
mod plan;
mod questions;
mod random;
mod restricted;
mod shards;
mod sheets;
mod stopping;
mod symmetry;
mod text;
