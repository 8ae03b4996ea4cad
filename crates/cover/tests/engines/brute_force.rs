//! Every engine and every way of asking agrees with a brute force on random small problems.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::Continue;

use dlx_cover::{Engine, Error, Monitor, OptionId, Solver};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::matrix::{Kind, Matrix, ONCE, indices};
use crate::random::{Random, any_matrix, band, beside, board, mixed_matrix, packing, tiling};

/// Checks `cases` matrices, and that they were worth checking: the `methods`, and the steps named
/// among them, all met solutions.
fn check(cases: u64, methods: &[&str], generate: impl Fn(&mut Random) -> Matrix) {
    let cases = crate::random::case_count(cases);
    let monitor = Monitor::new();
    let pools = [1, 3].map(|threads| Solver::new().threads(threads).monitor(&monitor));
    let mut seen = BTreeSet::new();
    for seed in 0..cases {
        let mut rng = Random::seed_from_u64(seed);
        let matrix = generate(&mut rng);
        let solutions = matrix.solutions();
        let (all, none) = (1 << 30, rng.random_range(0..30_000));
        let setups = [Engine::Auto, Engine::Sweep, Engine::Dlx, Engine::DlxRs].map(|e| (e, all));
        for (engine, memory) in setups.into_iter().chain([(Engine::Sweep, none)]) {
            if engine == Engine::DlxRs && matrix.items.len() > 40 {
                continue;
            }
            let solver =
                pools.choose(&mut rng).unwrap().clone().engine(engine).memory_limit(memory);
            match solver.count(&matrix.problem()) {
                Err(Error::Unsupported { .. })
                    if matches!(engine, Engine::Sweep | Engine::DlxRs) =>
                {
                    continue;
                }
                count => {
                    assert_eq!(count.unwrap(), solutions.len() as u64, "{engine:?} {matrix:?}")
                }
            }
            let mut note = || {
                seen.extend(
                    monitor
                        .remarks()
                        .into_iter()
                        .chain([monitor.method()])
                        .filter(|_| solutions.len() > 1),
                )
            };
            note();
            agree(&solver, &matrix, &solutions, &mut rng, note);
        }
    }
    assert!(methods.iter().all(|method| seen.contains(method)), "only {seen:?} met solutions");
}

fn agree(
    solver: &Solver,
    matrix: &Matrix,
    solutions: &[Vec<usize>],
    rng: &mut Random,
    mut note: impl FnMut(),
) {
    let (problem, case) = (matrix.problem(), format!("{solver:?} {matrix:?}"));
    let add = |found: &mut Vec<_>, solution: &[OptionId]| {
        found.push(indices(solution));
        Continue(())
    };
    let visited = crate::visited(solver, &problem);
    note();
    for mut found in [visited, solver.fold(&problem, Vec::new, add).unwrap().concat()] {
        found.sort();
        assert_eq!(found, solutions, "{case}");
    }
    let drawn = solver.random(&problem, rng.random()).unwrap();
    assert!(
        drawn.map_or(solutions.is_empty(), |(all, s)| all == solutions.len() as u64
            && solutions.contains(&indices(&s))),
        "{case}"
    );

    let uses =
        |option| solutions.iter().filter(|solution| solution.contains(&option)).count() as u64;
    assert_eq!(
        solver.usage(&problem).unwrap(),
        Vec::from_iter((0..matrix.options.len()).map(uses)),
        "{case}"
    );

    // A few of them, when that is all that is wanted.
    let wanted = rng.random_range(1..5);
    let (hasty, enough) = (solver.clone().wanting(wanted), solutions.len().min(wanted as usize));
    assert!(
        (enough..=solutions.len())
            .contains(&(hasty.count(&problem).unwrap().to_u64().unwrap() as usize)),
        "{case}"
    );
    let some = hasty.fold(&problem, Vec::new, add).unwrap().concat();
    assert!(some.iter().all(|solution| solutions.contains(solution)), "{case}");
    assert!(BTreeSet::from_iter(&some).len() == some.len() && some.len() >= enough, "{case}");

    // Mostly what a puzzle marks, the options without a piece; otherwise any.
    let fillers = matrix.hint.as_ref().filter(|_| rng.random_bool(0.7));
    let is_marked = |option: &OptionId| match fillers {
        Some(pieces) => matrix.options[option.index()].iter().all(|e| !pieces.contains(&e.0)),
        None => rng.random_bool(0.4),
    };
    let marked: Vec<_> = problem.options().filter(is_marked).collect();
    let mut expected = BTreeMap::new();
    for solution in solutions {
        let key: Vec<_> =
            marked.iter().copied().filter(|o| solution.contains(&o.index())).collect();
        *expected.entry(key).or_insert(0u64) += 1;
    }
    let expected = expected.into_iter().map(|(key, count)| (key, count.into())).collect();
    assert_eq!(solver.tally(&problem, &marked).unwrap(), expected, "{case}");
}

#[test]
fn plain_matrices() {
    let methods =
        ["sweep", "descent", "live options", "dancing links", "the dlx-rs crate", "simplified"];
    check(600, &methods, |rng| any_matrix(rng, &[ONCE, ONCE, ONCE, Kind::Secondary], 0));
}

#[test]
fn colours() {
    check(600, &["live options", "sweep"], |rng| any_matrix(rng, &[ONCE, Kind::Secondary], 2));
}

#[test]
fn multiplicities() {
    let bounds = [(1, 1), (1, 1), (1, 1), (0, 1), (0, 2), (1, 3), (2, 2), (0, 0), (0, u32::MAX)];
    let mut kinds = bounds.map(|(least, most)| Kind::Primary(least, most)).to_vec();
    kinds.push(Kind::Secondary);
    check(900, &["sweep", "descent", "live options", "dancing links"], |rng| {
        let colours = rng.random_range(0..3);
        any_matrix(rng, &kinds, colours)
    });
}

#[test]
fn packings() {
    check(300, &["sweep", "descent", "live options"], packing);
}

#[test]
fn independent_parts_multiply() {
    let kinds =
        [ONCE, Kind::Secondary, Kind::Primary(0, 2), Kind::Primary(1, 3), Kind::Primary(2, 2)];
    let mut rng = Random::seed_from_u64(1);
    for _ in 0..30 {
        let (mut whole, mut product) = (Matrix::default(), 1u128);
        while product < 1 << 80 {
            let part = any_matrix(&mut rng, &kinds, 2);
            let solutions = part.solutions().len() as u128;
            if solutions > 0 {
                product *= solutions;
                whole = beside(whole, part);
            }
        }
        let monitor = Monitor::new();
        for engine in [Engine::Sweep, Engine::Auto] {
            let count = Solver::new().engine(engine).monitor(&monitor).count(&whole.problem());
            assert_eq!(count.unwrap().to_u128(), Some(product));
        }
        assert!(monitor.remarks().contains(&"in independent parts"));
    }
}

#[test]
fn tilings() {
    check(300, &["sweep", "descent", "the dlx-rs crate"], |rng| tiling(rng, 4, 16));
}

#[test]
fn tilings_with_more_pieces_than_a_subset_set_holds() {
    check(25, &["sweep", "descent"], |rng| tiling(rng, 10, 9));
}

#[test]
fn problems_that_fall_apart() {
    check(400, &["simplified", "in independent parts"], |rng| {
        let parts = [mixed_matrix(rng), tiling(rng, 2, 5), tiling(rng, 2, 4)];
        parts.into_iter().fold(Matrix::default(), beside)
    });
}

#[test]
fn bands_of_more_than_one_word() {
    check(40, &["sweep", "simplified", "in independent parts"], band);
}

#[test]
fn boards_with_open_cells() {
    check(40, &["sweep", "descent"], |rng| board(rng, 24));
}

#[test]
fn boards_of_more_than_one_word() {
    check(8, &["sweep", "descent"], |rng| board(rng, 72));
}
