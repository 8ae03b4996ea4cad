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

use std::ops::ControlFlow::Continue;

use dlx_cover::{Monitor, Problem, Solver};

/// A solver on so many threads, and the monitor that it reports to.
fn watched(threads: usize) -> (Solver, Monitor) {
    let monitor = Monitor::new();
    (Solver::new().threads(threads).monitor(&monitor), monitor)
}

/// All that `Solver::visit` gives, sorted.
fn visited(solver: &Solver, problem: &Problem) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    let keep = |solution: &[_]| {
        found.push(matrix::indices(solution));
        Continue(())
    };
    solver.visit(problem, keep).unwrap();
    found.sort();
    found
}
