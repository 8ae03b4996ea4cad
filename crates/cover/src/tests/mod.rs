//! Each search and each question alone, below the plan, against the brute force.

mod automorphisms;
mod bounded;
mod checkpoints;
mod hard;
#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../tests/engines/matrix.rs"]
mod matrix;
mod products;
mod questions;
#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../tests/engines/random.rs"]
mod random;
mod sweep;
mod trees;

use std::ops::ControlFlow;
use std::sync::Mutex;

use rand::SeedableRng;

use super::search::member::Given;
use super::search::{Job, Search, Sink, Status, Visitor};
use super::{Engine, Monitor, Problem, locked};
use matrix::{Matrix, indices};
use random::Random;

/// Problems of every kind that have no starved item, each with its solutions.
fn cases(seeds: u64) -> impl Iterator<Item = (Matrix, Vec<Vec<usize>>, Random)> {
    let seeds = std::env::var("CASES").map_or(seeds, |cases| cases.parse().unwrap());
    (0..seeds).filter_map(|seed| {
        let mut rng = Random::seed_from_u64(seed);
        let matrix = match seed % 20 {
            0 | 1 => random::band(&mut rng),
            2 => random::board(&mut rng, if seed % 100 == 2 { 72 } else { 24 }),
            3..=7 => random::tiling(&mut rng, 10, 12),
            8..=10 => random::packing(&mut rng),
            _ => random::mixed_matrix(&mut rng),
        };
        (!matrix.problem().has_starved_item(&Monitor::new()))
            .then(|| matrix.solutions())
            .map(|all| (matrix, all, rng))
    })
}

fn job<'a>(sink: Sink<'a>, memory: usize, threads: usize, monitor: &'a Monitor) -> Job<'a> {
    Job { sink, grading: None, portion: None, memory, threads, wanted: u64::MAX, monitor }
}

fn given<'a>(problem: &'a Problem, monitor: &'a Monitor) -> Given<'a> {
    Given { problem, engine: Engine::Auto, switches: Default::default(), monitor }
}

/// Runs a search to its end, pausing as often as it can.
fn finish(search: &mut dyn Search) {
    while search.resume(1 + search.work() / 4) == Status::Paused {
        assert!((-1e-9..=1.0 + 1e-9).contains(&search.progress()));
    }
}

/// All that a search lists, sorted.
fn listed(search: impl FnOnce(Sink)) -> Vec<Vec<usize>> {
    let found = Mutex::new(Vec::new());
    search(Sink::Each(&|work: &mut dyn FnMut(Visitor)| {
        work(&mut |solution| {
            locked(&found).push(indices(solution));
            ControlFlow::Continue(())
        });
    }));
    let mut found = found.into_inner().unwrap();
    found.sort();
    found
}
