//! Required and forbidden options, counts up to a limit, and first solutions by seed.

use std::collections::{BTreeMap, BTreeSet};

use dlx_cover::{Cost, Count, Error, Problem, Solver};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::known::{dominoes, queens};
use crate::matrix::indices;
use crate::questions::{matrices, solvers};
use crate::visited;

#[test]
fn a_restricted_problem_has_the_solutions_that_the_brute_force_keeps() {
    let (solvers, mut narrowed) = (solvers(), 0);
    for (matrix, mut rng) in matrices(1500) {
        let costs = Vec::from_iter(matrix.options.iter().map(|_| rng.random_range(-3..6)));
        let whole = matrix.priced(&Vec::from_iter(costs.iter().map(|&cost| Cost::from(cost))));
        let (all, options) = (matrix.solutions(), Vec::from_iter(0..matrix.options.len()));
        // Mostly from one solution, so that some are left; with repeats and clashes.
        let likely = all.choose(&mut rng).filter(|_| rng.random_bool(0.7)).unwrap_or(&options);
        let [required, forbidden] = [likely, &options].map(|from| {
            Vec::from_iter(
                (0..rng.random_range(0..4)).filter_map(|_| from.choose(&mut rng).copied()),
            )
        });
        let mut expected = all.clone();
        expected.retain(|it| required.iter().all(|option| it.contains(option)));
        expected.retain(|it| !forbidden.iter().any(|option| it.contains(option)));
        narrowed += usize::from((1..all.len()).contains(&expected.len()));

        let ids = |all: &[usize]| Vec::from_iter(all.iter().map(|&at| whole.option(at).unwrap()));
        let problem = match rng.random_bool(0.7) {
            true => whole.restricted(&ids(&required), &ids(&forbidden)),
            false => required
                .iter()
                .try_fold(whole.restricted(&[], &ids(&forbidden)).unwrap(), |so_far, &one| {
                    so_far.restricted(&ids(&[one]), &[])
                }),
        };
        let (problem, solver) = (problem.unwrap(), solvers.choose(&mut rng).unwrap());
        let (count, limit) = (expected.len() as u64, rng.random_range(0..4));
        let listed = visited(solver, &problem);
        assert_eq!(listed, expected, "{matrix:?} with {required:?} and without {forbidden:?}");
        assert_eq!(solver.count(&problem).unwrap(), count);
        assert_eq!(solver.count_up_to(&problem, limit), Ok(count.min(limit)));
        for first in [solver.first(&problem), solver.first_by_seed(&problem, rng.random())] {
            assert!(first.unwrap().map_or(count == 0, |it| expected.contains(&indices(&it))));
        }
        let usage = options.iter().map(|at| expected.iter().filter(|it| it.contains(at)).count());
        assert_eq!(solver.usage(&problem).unwrap(), Vec::from_iter(usage.map(|it| it as u64)));
        let mut by_cost = BTreeMap::<Cost, Count>::new();
        for solution in &expected {
            let cost: i32 = solution.iter().map(|&option| costs[option]).sum();
            *by_cost.entry(cost.into()).or_default() += &1u64.into();
        }
        let cheapest = solver.solutions(&problem).unwrap().cheapest(1).unwrap();
        assert_eq!(cheapest.first().map(|it| &it.0), by_cost.keys().next());
        assert_eq!(solver.count_by_cost(&problem).unwrap(), by_cost);
    }
    assert!(narrowed > 200, "{narrowed}");
}

#[test]
fn an_option_of_another_problem_is_refused() {
    let [small, large] = ["a \n a", "a \n a \n a"].map(|text| text.parse::<Problem>().unwrap());
    let foreign = [large.option(1).unwrap()];
    assert_eq!(small.restricted(&foreign, &[]).err(), Some(Error::NoSuchOption));
    assert_eq!(small.restricted(&[], &foreign).err(), Some(Error::NoSuchOption));
}

#[test]
fn a_seed_varies_the_first_solution_and_repeats_it_on_any_threads() {
    for problem in [dominoes(8, 8), dominoes(40, 40), queens(12)].map(|matrix| matrix.problem()) {
        let firsts = |threads| {
            let solver = Solver::new().threads(threads);
            Vec::from_iter(
                (0..10).map(|seed| solver.first_by_seed(&problem, seed).unwrap().unwrap()),
            )
        };
        let found = firsts(1);
        assert!(found.iter().all(|solution| problem.is_solution(solution)));
        assert_eq!(found, firsts(3));
        assert!(BTreeSet::from_iter(found).len() > 7);
    }
}
