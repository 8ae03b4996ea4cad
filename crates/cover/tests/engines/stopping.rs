//! Every question on every kind of search, stopped at random amounts of work.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use dlx_cover::shard::Shard;
use dlx_cover::{Cost, Engine, Error, Monitor, Problem, Solver};
use rand::{Rng, SeedableRng};

use crate::known::{dominoes, queens};
use crate::matrix::{Kind, Matrix};
use crate::random::Random;

/// The most that a search may do once it is to stop, on each thread.
const MORE_STEPS: u64 = 400_000;

type Question = fn(&Solver, &Problem) -> Result<(), Error>;

const QUESTIONS: [(&str, Question); 10] = [
    ("count", |solver, problem| solver.count(problem).map(drop)),
    ("visit", |solver, problem| solver.visit(problem, |_| Continue(()))),
    ("list", |solver, problem| solver.fold(problem, || (), |(), _| Continue(())).map(drop)),
    ("first", |solver, problem| solver.first(problem).map(drop)),
    ("usage", |solver, problem| solver.solutions(problem)?.usage().map(drop)),
    ("draws", |solver, problem| solver.solutions(problem)?.sample(100_000, 1).map(drop)),
    ("cheapest", |solver, problem| solver.solutions(problem)?.cheapest(100_000).map(drop)),
    ("tally", |solver, problem| {
        solver.tally(problem, &Vec::from_iter(problem.options().take(9))).map(drop)
    }),
    ("estimate", |solver, problem| solver.estimate(problem, u64::MAX, 1).map(drop)),
    ("shard", |solver, problem| {
        let mut leaves = "2/1000".parse::<Shard>().unwrap().leaves(problem, solver.watcher())?;
        leaves.try_for_each(|leaf| solver.count(leaf?.problem()).map(drop))
    }),
];

/// Problems that would take years, and between them keep every phase busy.
fn problems(rng: &mut Random) -> Vec<Problem> {
    let triple = |_| Vec::from_iter(rand::seq::index::sample(rng, 10_000, 3));
    let triples =
        Matrix::plain(10_000, (0..60_000).map(triple).chain((0..10_000).map(|at| vec![at])));
    let parts = Matrix::plain(80, (0..160).map(|option| vec![option / 2]));
    let mut subsets = Matrix::plain(1, vec![vec![0]; 1000]);
    subsets.items[0] = Kind::Primary(500, 500);
    let mut pieces = dominoes(14, 14);
    pieces.items.extend([Kind::Primary(33, 33), Kind::Primary(33, 33), Kind::Primary(32, 32)]);
    let own = |piece: usize| {
        pieces.options.iter().map(move |cells| [cells, &[(196 + piece, None)][..]].concat())
    };
    (pieces.options, pieces.hint) = ((0..3).flat_map(own).collect(), Some(vec![196, 197, 198]));
    let priced = |matrix: Matrix| {
        matrix.priced(&Vec::from_iter(
            (0..matrix.options.len() as u64).map(|at| Cost::from(at * at % 97)),
        ))
    };
    [queens(24), queens(120), dominoes(16, 16), dominoes(30, 30), triples, parts, subsets, pieces]
        .map(priced)
        .into()
}

#[test]
fn every_question_ends_within_a_bounded_amount_of_work_after_it_is_cancelled() {
    let rng = &mut Random::seed_from_u64(0);
    let (mut methods, rounds) = (BTreeSet::new(), crate::random::case_count(1) as usize);
    for (number, problem) in problems(rng).iter().enumerate().cycle().take(8 * rounds) {
        for (name, question) in QUESTIONS {
            for engine in [Engine::Auto, Engine::Auto, Engine::Auto, Engine::Sweep, Engine::Dlx] {
                let (most, threads) =
                    (10f64.powf(rng.random_range(2.0..7.3)) as u64, rng.random_range(1..=2));
                let (monitor, memory) =
                    (Monitor::with_step_limit(most), 1 << rng.random_range(20..30));
                let solver = Solver::new().engine(engine).threads(threads).memory_limit(memory);
                let ended = question(&solver.monitor(&monitor), problem);
                let case = format!(
                    "{name} of problem {number} by {engine:?} on {threads} threads, at {most}"
                );
                assert_eq!(ended == Err(Error::Cancelled), monitor.steps() >= most, "{case}");
                assert!(
                    monitor.steps() <= most + threads as u64 * MORE_STEPS,
                    "{case}: {}",
                    monitor.steps()
                );
                // The searches' own account shows work that no step was counted for.
                assert!(monitor.nodes() <= most + MORE_STEPS, "{case}: {} nodes", monitor.nodes());
                methods.extend(ended.is_err().then(|| monitor.method()));
            }
        }
    }
    for method in [
        "",
        "sweep",
        "descent",
        "live options",
        "dancing links",
        "weighted search",
        "branch and bound",
    ] {
        assert!(methods.contains(method), "`{method}` was never stopped: {methods:?}");
    }
}

#[test]
fn the_dlx_rs_crate_is_left_behind_between_two_solutions() {
    // It has none, which takes some seconds to find out.
    let mut pigeons = Matrix::plain(12, (0..12 * 11).map(|at| vec![at % 12, 12 + at / 12]));
    pigeons.items.extend([Kind::Secondary; 11]);
    let solver = Solver::new().engine(Engine::DlxRs).monitor(&Monitor::with_step_limit(5));
    assert_eq!(solver.count(&pigeons.problem()), Err(Error::Cancelled));
}
