//! Usage, draws and least cost, through `Solutions`.

use std::collections::{BTreeMap, BTreeSet};

use dlx_cover::{Cost, Engine, Error, Monitor, Problem, Solver};
use rand::{Rng, SeedableRng};

use crate::known::{dominoes, langford, queens};
use crate::matrix::{Matrix, indices};
use crate::random::{Random, band, beside, board, mixed_matrix, tiling};

pub fn matrices(cases: u64) -> impl Iterator<Item = (Matrix, Random)> {
    let cases = crate::random::case_count(cases);
    (0..cases).map(|seed| {
        let mut rng = Random::seed_from_u64(seed);
        let matrix = match seed % 20 {
            0 => band(&mut rng),
            1 => board(&mut rng, 24),
            2..=5 => tiling(&mut rng, 5, 16),
            6..=9 => [mixed_matrix(&mut rng), tiling(&mut rng, 2, 5), tiling(&mut rng, 2, 4)]
                .into_iter()
                .fold(Matrix::default(), beside),
            _ => mixed_matrix(&mut rng),
        };
        (matrix, rng)
    })
}

pub fn solvers() -> [Solver; 5] {
    let (one, three) = (Solver::new().threads(1), Solver::new().threads(3));
    [
        one.clone(),
        three.clone().memory_limit(0),
        one.clone().engine(Engine::Sweep),
        three.engine(Engine::Dlx),
        one.engine(Engine::Dlx).memory_limit(0),
    ]
}

#[test]
fn the_cheapest_are_the_first_of_all_solutions_sorted() {
    let (solvers, mut ties) = (solvers(), 0);
    for (matrix, mut rng) in matrices(1500) {
        let (range, scale) =
            ([2, 5, 1000][rng.random_range(0..3)], ["", "e-3", "e25"][rng.random_range(0..3)]);
        let units =
            Vec::from_iter(matrix.options.iter().map(|_| rng.random_range(-range / 2..range)));
        let cost = |units: i64| format!("{units}{scale}").parse::<Cost>().unwrap();
        let cost_of = |solution: &[usize]| cost(solution.iter().map(|&option| units[option]).sum());
        let (problem, solutions) =
            (matrix.priced(&Vec::from_iter(units.iter().copied().map(cost))), matrix.solutions());
        let mut costs = Vec::from_iter(solutions.iter().map(|solution| cost_of(solution)));
        costs.sort();
        let wanted = [1, 1, 2, 5, 40][rng.random_range(0..5)];
        ties += usize::from(costs.get(wanted).is_some_and(|next| *next == costs[wanted - 1]));
        costs.truncate(wanted);

        let answers = solvers
            .each_ref()
            .map(|solver| solver.solutions(&problem).unwrap().cheapest(wanted).unwrap());
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{matrix:?} {units:?}");
        // After another question, the graph that it left answers.
        let kept = solvers[2].solutions(&problem).unwrap();
        kept.usage().unwrap();
        for found in [&answers[0], &kept.cheapest(wanted).unwrap()] {
            assert_eq!(Vec::from_iter(found.iter().map(|x| x.0)), costs, "{matrix:?} {units:?}");
            let distinct =
                BTreeSet::from_iter(found.iter().map(|(cost, options)| (*cost, indices(options))));
            assert_eq!(distinct.len(), costs.len());
            assert!(distinct.iter().all(|(cost, options)| solutions.contains(options) && cost_of(options) == *cost));
        }
    }
    assert!(ties > 50, "{ties}");
}

#[test]
fn draws_are_solutions_and_the_same_for_every_search() {
    let solvers = solvers();
    for (matrix, mut rng) in matrices(400) {
        let (problem, solutions, seed) = (matrix.problem(), matrix.solutions(), rng.random());
        let draws = solvers
            .each_ref()
            .map(|solver| solver.solutions(&problem).unwrap().sample(20, seed).unwrap());
        assert!(draws.iter().all(|other| *other == draws[0]), "{matrix:?}");
        assert_eq!(draws[0].len(), if solutions.is_empty() { 0 } else { 20 });
        assert!(draws[0].iter().all(|drawn| solutions.contains(&indices(drawn))), "{matrix:?}");
        assert!(
            draws[0].starts_with(&solvers[0].solutions(&problem).unwrap().sample(3, seed).unwrap())
        );
    }
}

#[test]
fn draws_in_several_passes_are_those_of_the_whole_graph() {
    for (matrix, engine, remark) in
        [(langford(12), Engine::Sweep, Some("in batches")), (queens(11), Engine::Dlx, None)]
    {
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        let draw = |solver: Solver| solver.solutions(&problem).unwrap().sample(50, 1).unwrap();
        let tight = draw(Solver::new().engine(engine).memory_limit(0).monitor(&monitor));
        assert_eq!(tight, draw(Solver::new().engine(Engine::Sweep)));
        assert!(remark.is_none_or(|remark| monitor.remarks().contains(&remark)));
    }
}

#[test]
fn draws_pass_a_chi_squared_test() {
    let lopsided: Problem =
        "1:3|a b | x \n a b \n a x:1 \n a x:1 \n a x:2 \n a \n b \n b x".parse().unwrap();
    for problem in [lopsided, dominoes(4, 4).problem(), beside(queens(6), queens(5)).problem()] {
        let solutions = Solver::new().solutions(&problem).unwrap();
        let kinds = solutions.count().unwrap().to_f64();
        let mut seen = BTreeMap::new();
        solutions
            .sample(500 * kinds as usize, 1)
            .unwrap()
            .into_iter()
            .for_each(|drawn| *seen.entry(drawn).or_insert(0.0) += 1.0);
        let statistic: f64 = seen.values().map(|times: &f64| (times - 500.0).powi(2) / 500.0).sum();
        // Three standard deviations either way.
        assert!(
            seen.len() as f64 == kinds
                && (statistic - (kinds - 1.0)).abs() < 3.0 * (2.0 * kinds).sqrt(),
            "{statistic} for {kinds}"
        );
    }
}

#[test]
fn a_seed_keeps_its_meaning() {
    let draw = |matrix: Matrix| {
        indices(&Solver::new().solutions(&matrix.problem()).unwrap().sample(1, 7).unwrap()[0])
    };
    assert_eq!(
        (draw(queens(8)), draw(dominoes(4, 4))),
        (vec![0, 14, 20, 31, 33, 43, 53, 58], vec![0, 2, 3, 5, 6, 8, 9, 11])
    );
}

#[test]
fn a_graph_is_built_once_and_asked_many_times() {
    let (problem, monitor) = (dominoes(14, 14).problem(), Monitor::new());
    let solutions = Solver::new().monitor(&monitor).solutions(&problem).unwrap();
    let (usage, work) = (solutions.usage().unwrap(), monitor.nodes());
    let total = solutions.count().unwrap();
    assert_eq!(total.to_string(), "112202208776036178000000");
    // A corner is covered across or down, as often one way as the other.
    assert_eq!(2 * usage[0].to_u128().unwrap(), total.to_u128().unwrap());
    assert_eq!(
        (solutions.sample(5, 0).unwrap().len(), solutions.cheapest(5).unwrap()[4].0),
        (5, 98.into())
    );
    assert_eq!(monitor.nodes(), work);
}

#[test]
fn the_bound_settles_what_no_search_could_list() {
    // The product of two numbers is least in sum where one falls as the other rises.
    let (side, monitor) = (60, Monitor::new());
    let matrix =
        Matrix::plain(2 * side, (0..side * side).map(|at| vec![at / side, side + at % side]));
    let costs =
        Vec::from_iter((0..side * side).map(|at| Cost::from((at / side * (at % side)) as u64)));
    let least: usize = (0..side).map(|at| at * (side - 1 - at)).sum();
    let solver = Solver::new().monitor(&monitor);
    let cheapest = |problem: &Problem, wanted| {
        Vec::from_iter(
            solver.solutions(problem).unwrap().cheapest(wanted).unwrap().iter().map(|x| x.0),
        )
    };
    assert_eq!(
        cheapest(&matrix.priced(&costs), 3),
        [least, least + 1, least + 1].map(|cost| Cost::from(cost as u64))
    );
    assert_eq!(monitor.method(), "branch and bound");
    assert_eq!(cheapest(&queens(40).problem(), 2), [40.into(); 2]);
}

#[test]
fn the_graph_settles_what_the_bound_cannot() {
    // Fractions can always cover a strip of odd length by pairs, but one cell has to be alone.
    let (length, monitor) = (301, Monitor::new());
    let pairs =
        (0..length).flat_map(|at| (at + 1..length.min(at + 4)).map(move |other| vec![at, other]));
    let matrix = Matrix::plain(length, (0..length).map(|at| vec![at]).chain(pairs));
    let problem =
        matrix.priced(&Vec::from_iter((0..length as u64).map(|at| Cost::from(1000 - at))));
    for (without, method) in [
        (dlx_cover::Technique::Products, "sweep"),
        (dlx_cover::Technique::Sweep, "sums and products"),
    ] {
        let solver = Solver::new().without(without).monitor(&monitor);
        let found = solver.solutions(&problem).unwrap().cheapest(2).unwrap();
        assert_eq!((found[0].0, found[1].0, monitor.method()), (700.into(), 700.into(), method));
    }
}

#[test]
fn costs_are_exact_or_refused() {
    let cost = |text: &str| text.parse::<Cost>().map(|cost| cost.to_string());
    for (text, printed) in [
        ("+007.50", "7.5"),
        ("-.05", "-0.05"),
        ("\u{2212}3.", "-3"),
        ("12E2", "1200"),
        ("1200e-5", "0.012"),
        ("-0e99999999999", "0"),
    ] {
        assert_eq!(cost(text).as_deref(), Ok(printed));
    }
    for text in ["", ".", "-", "1e", "e1", "1.2.3", "1,5", "--1", "nan", "inf", "0x1", "1 "] {
        assert_eq!(cost(text), Err(Error::MalformedCost(text.into())));
    }
    for text in
        ["1e36", "1e-401", "1e99999999999", &"9".repeat(37), &format!("0.{}", "1".repeat(37))]
    {
        assert_eq!(cost(text), Err(Error::CostTooLong));
    }
    let problem: Problem =
        "a b \n a |0.1 \n b |0.1 |0.1 \n a b |0.30000000000000004".parse().unwrap();
    let mut written = Vec::new();
    problem.write_dlx(&mut written).unwrap();
    assert_eq!(written, b"a b\na |0.1\nb |0.2\na b |0.30000000000000004\n");
    let found = Solver::new().solutions(&problem).unwrap().cheapest(9).unwrap();
    assert_eq!(
        Vec::from_iter(found.iter().map(|x| x.0.to_string())),
        ["0.3", "0.30000000000000004"]
    );
}
