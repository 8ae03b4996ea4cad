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

use super::search::layout::Layout;
use super::search::member::Given;
use super::search::sweep::MAX_BITS;
use super::search::{Search, Sink, Status, Visitor};
use super::{Engine, Graph, Monitor, Problem, locked};
use matrix::{Matrix, indices};
use random::Random;

/// Problems of every kind that have no starved item, each with its solutions.
fn cases(seeds: u64) -> impl Iterator<Item = (Matrix, Vec<Vec<usize>>, Random)> {
    let seeds = random::case_count(seeds);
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

fn layout_of(problem: &Problem) -> Layout {
    Layout::new(problem, MAX_BITS, Default::default(), &Monitor::new()).unwrap()
}

/// The one graph that a search hands to its sink, if it runs.
fn graph_from(search: impl FnOnce(Sink)) -> Option<Graph> {
    let found = Mutex::new(None);
    search(Sink::Graphs(&|graph| {
        assert!(locked(&found).replace(graph).is_none());
        Ok(())
    }));
    found.into_inner().unwrap()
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
