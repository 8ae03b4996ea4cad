//! Every engine and every way of asking agrees with a brute force on random small problems.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::Continue;

use dlx_calendar::cover::{Engine, Error, Monitor, OptionId, Solver};
use rand::seq::{IndexedRandom, SliceRandom, index::sample};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::matrix::{Kind, Matrix, ONCE, indices};

/// Checks `cases` matrices, and that they were worth checking: the `methods` all met solutions.
fn check(cases: u64, methods: &[&str], generate: impl Fn(&mut Random) -> Matrix) {
    let cases = std::env::var("CASES").map_or(cases, |cases| cases.parse().unwrap());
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
            seen.extend((solutions.len() > 1).then(|| monitor.method()));
            agree(&solver, &matrix, &solutions, &mut rng);
        }
    }
    assert!(methods.iter().all(|method| seen.contains(method)), "only {seen:?} met solutions");
}

fn agree(solver: &Solver, matrix: &Matrix, solutions: &[Vec<usize>], rng: &mut Random) {
    let (problem, case) = (matrix.problem(), format!("{solver:?} {matrix:?}"));
    let add = |found: &mut Vec<_>, solution: &[OptionId]| {
        found.push(indices(solution));
        Continue(())
    };
    let mut visited = Vec::new();
    solver.visit(&problem, |solution| add(&mut visited, solution)).unwrap();
    for mut found in [visited, solver.fold(&problem, Vec::new, add).unwrap().concat()] {
        found.sort();
        assert_eq!(found, solutions, "{case}");
    }
    let drawn = solver.random(&problem, rng.random()).unwrap();
    assert!(drawn.map_or(solutions.is_empty(), |s| solutions.contains(&indices(&s))), "{case}");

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

pub fn any_matrix(rng: &mut Random, kinds: &[Kind], colours: u32) -> Matrix {
    let items: Vec<Kind> =
        (0..rng.random_range(0..8)).map(|_| *kinds.choose(rng).unwrap()).collect();
    let mut matrix = Matrix { items, ..Matrix::default() };
    for _ in 0..rng.random_range(0..14) {
        let size = rng.random_range(0..=matrix.items.len().min(3));
        let members = sample(rng, matrix.items.len(), size).into_iter().map(|item| {
            let colour = rng.random_range(0..=colours).checked_sub(1);
            (item, colour.filter(|_| matrix.items[item] == Kind::Secondary))
        });
        matrix.options.push(members.collect());
    }
    if rng.random_bool(0.2) {
        matrix.hint = Some((0..matrix.items.len()).filter(|_| rng.random_bool(0.3)).collect());
    }
    matrix
}

#[test]
fn plain_matrices() {
    let methods = ["descent", "live options", "dancing links", "the dlx-rs crate"];
    check(600, &methods, |rng| any_matrix(rng, &[ONCE, ONCE, ONCE, Kind::Secondary], 0));
}

#[test]
fn colours() {
    check(600, &["live options"], |rng| any_matrix(rng, &[ONCE, Kind::Secondary], 2));
}

#[test]
fn multiplicities() {
    let bounds = [(1, 1), (1, 1), (1, 1), (0, 1), (0, 2), (1, 3), (2, 2), (0, 0), (0, u32::MAX)];
    let mut kinds = bounds.map(|(least, most)| Kind::Primary(least, most)).to_vec();
    kinds.push(Kind::Secondary);
    check(900, &["descent", "dancing links"], |rng| {
        let colours = rng.random_range(0..3);
        any_matrix(rng, &kinds, colours)
    });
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
            let (solutions, first) = (part.solutions().len() as u128, whole.items.len());
            if solutions > 0 {
                product *= solutions;
                whole.items.extend(part.items);
                let moved =
                    |option: &Vec<(usize, _)>| option.iter().map(|e| (first + e.0, e.1)).collect();
                whole.options.extend(part.options.iter().map(moved));
            }
        }
        let monitor = Monitor::new();
        let count = Solver::new().monitor(&monitor).count(&whole.problem()).unwrap();
        assert_eq!((count.to_u128(), monitor.method()), (Some(product), "frontier"));
    }
}

/// Pieces with copies, optional pieces and fillers, around one planted solution.
fn tiling(rng: &mut Random, most_pieces: usize, extra_options: usize) -> Matrix {
    let mut matrix = Matrix::default();
    let mut areas = Vec::new();
    let pieces = rng.random_range(1..=most_pieces);
    for piece in 0..pieces {
        let (area, copies) = (rng.random_range(1..4), *[1, 1, 1, 1, 2, 3].choose(rng).unwrap());
        let copies = if areas.len() > 5 { 1 } else { copies };
        matrix.items.push(Kind::Primary(copies - u32::from(rng.random_bool(0.1)), copies));
        areas.extend(vec![(Some(piece), area); copies as usize]);
    }
    let fillers = rng.random_range(0..4);
    let limiter = rng.random_bool(0.7).then(|| {
        matrix.items.push(Kind::Primary(fillers, fillers + rng.random_range(0..2)));
        pieces
    });
    areas.extend((0..fillers).map(|_| (None, *[1, 1, 1, 2].choose(rng).unwrap())));
    areas.shuffle(rng);
    let first_cell = matrix.items.len();
    for &(piece, area) in &areas {
        let start = matrix.items.len();
        matrix.items.extend(vec![ONCE; area]);
        matrix.add(piece.or(limiter).into_iter().chain(start..start + area));
    }
    // Other places that cover what a planted option of the same area does, or cells nearby.
    for _ in 0..extra_options {
        let &(piece, area) = areas.choose(rng).unwrap();
        let start = rng.random_range(first_cell..=matrix.items.len() - area);
        let window = (area + rng.random_range(0..2)).min(matrix.items.len() - start);
        let cells = sample(rng, window, area).into_iter().map(|cell| start + cell);
        matrix.add(piece.or(limiter).into_iter().chain(cells));
    }
    matrix.hint = rng.random_bool(0.8).then(|| (0..pieces).collect());
    matrix
}

#[test]
fn tilings() {
    check(300, &["sweep", "descent", "the dlx-rs crate"], |rng| tiling(rng, 4, 16));
}

#[test]
fn tilings_with_more_pieces_than_a_subset_set_holds() {
    check(25, &["sweep", "descent"], |rng| tiling(rng, 10, 9));
}
