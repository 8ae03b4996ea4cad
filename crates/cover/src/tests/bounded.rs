//! Branch and bound alone, with either way to find its dual prices, and paused at every step.

use rand::seq::index::sample;
use rand::{Rng, SeedableRng};

use super::cases;
use super::matrix::{Kind, Matrix, indices};
use super::random::Random;
use crate::Monitor;
use crate::search::bounded::{Bounded, MOST_ROWS};
use crate::solutions::Best;

/// Returns the nodes that the simplex method needed.
fn check(matrix: &Matrix, solutions: &[Vec<usize>], costs: &[i128], wanted: usize) -> u64 {
    let cost_of = |solution: &Vec<usize>| solution.iter().map(|&option| costs[option]).sum();
    let mut expected: Vec<i128> = solutions.iter().map(cost_of).collect();
    expected.sort_unstable();
    expected.truncate(wanted);
    let problem = matrix.problem();
    [0, MOST_ROWS].map(|most_rows| {
        let (monitor, mut best) = (Monitor::new(), Best::new(wanted));
        let mut search = Bounded::new(&problem, costs, most_rows, &monitor);
        while !search.proves(&best) {
            search.resume(1, &mut best);
        }
        let hopefuls = indices(&Vec::from_iter(search.hopefuls(&best)));
        let mut as_cheap =
            solutions.iter().filter(|&solution| Some(&cost_of(solution)) <= expected.last());
        assert!(
            as_cheap.all(|solution| solution.iter().all(|option| hopefuls.contains(option))),
            "{matrix:?} {costs:?}"
        );
        let found = best.into_vec();
        assert_eq!(
            Vec::from_iter(found.iter().map(|x| x.0)),
            expected,
            "{most_rows} {matrix:?} {costs:?}"
        );
        assert!(found.iter().all(|(_, options)| solutions.contains(&indices(options))));
        monitor.nodes()
    })[1]
}

/// Of one size or of very different ones, and perhaps so near each other that an `f64` cannot tell.
fn random_costs(rng: &mut Random, options: usize) -> Vec<i128> {
    let (range, large) =
        ([2, 4, 1000][rng.random_range(0..3)], [0, 0, 1 << 30, 1 << 100][rng.random_range(0..4)]);
    (0..options)
        .map(|_| rng.random_range(-range / 2..range) + large * rng.random_range(-1..3))
        .collect()
}

#[test]
fn it_finds_the_cheapest_of_every_kind_of_problem() {
    for (matrix, solutions, mut rng) in cases(1500) {
        let costs = random_costs(&mut rng, matrix.options.len());
        check(&matrix, &solutions, &costs, [1, 1, 3, 20][rng.random_range(0..4)]);
    }
}

#[test]
fn it_splits_where_the_best_fractions_are_not_whole() {
    let mut split = 0;
    for seed in 0..super::random::case_count(150) {
        let mut rng = Random::seed_from_u64(seed);
        let mut option = |_| {
            let size = rng.random_range(2..5);
            sample(&mut rng, 13, size).into_vec()
        };
        let mut matrix = Matrix::plain(13, (0..60).map(&mut option));
        matrix.items[0] =
            [Kind::Primary(1, 1), Kind::Primary(1, 2), Kind::Secondary][seed as usize % 3];
        let costs = random_costs(&mut rng, 60);
        split +=
            usize::from(check(&matrix, &matrix.solutions(), &costs, 1 + seed as usize % 2) > 4);
    }
    assert!(split > 50, "{split}");
}
