//! Counts up to symmetry, against listing every solution and keeping one of each orbit.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use dlx_cover::{Monitor, Solver};
use rand::SeedableRng;

use crate::matrix::indices;
use crate::random::{Random, symmetric};

#[test]
fn orbits_are_counted_and_listed_once() {
    let (monitor, mut by_anchor, mut symmetric_solutions) = (Monitor::new(), 0, 0);
    for seed in 0..crate::random::case_count(1000) {
        let (matrix, group) = symmetric(&mut Random::seed_from_u64(seed));
        if !matrix.is_easy(2000) {
            continue;
        }
        let least_image = |solution: &Vec<usize>| {
            let option = |images: &[usize], at: usize| {
                BTreeSet::from_iter(
                    matrix.options[at].iter().map(|&(item, colour)| (images[item], colour)),
                )
            };
            group
                .iter()
                .map(|images| BTreeSet::from_iter(solution.iter().map(|&at| option(images, at))))
                .min()
        };
        let (problem, solutions) = (matrix.problem(), matrix.solutions());
        let orbits = BTreeSet::from_iter(solutions.iter().map(least_image));
        let solver = Solver::new().monitor(&monitor).symmetries(group.clone());
        assert_eq!(solver.count(&problem).unwrap(), solutions.len() as u64, "{matrix:?} {group:?}");
        by_anchor += usize::from(monitor.remarks().contains(&"by symmetry") && solutions.len() > 1);
        symmetric_solutions +=
            usize::from(orbits.len() > 1 && orbits.len() * group.len() > solutions.len());
        assert_eq!(
            solver.count_distinct(&problem).unwrap(),
            orbits.len() as u64,
            "{matrix:?} {group:?}"
        );
        let mut listed = Vec::new();
        let keep = |solution: &[_]| {
            listed.push(least_image(&indices(solution)));
            Continue(())
        };
        solver.for_each_distinct(&problem, keep).unwrap();
        listed.sort();
        assert_eq!(listed, Vec::from_iter(orbits), "{matrix:?} {group:?}");
    }
    assert!(by_anchor > 30 && symmetric_solutions > 100, "{by_anchor} {symmetric_solutions}");
}

#[test]
fn a_permutation_that_spoils_the_options_is_no_symmetry() {
    let swap = Solver::new().symmetries(vec![vec![0, 1], vec![1, 0], vec![0], vec![0, 7]]);
    let distinct = |text: &str| swap.count_distinct(&text.parse().unwrap()).unwrap();
    assert_eq!(distinct("a b \n a \n a \n b \n b"), 3);
    assert_eq!(distinct("a b \n a \n a \n b"), 2);
    assert_eq!(distinct("a 1:2|b \n a \n a \n b \n b"), 6);
}

#[test]
fn a_forced_option_counts_under_its_own_weight_alone() {
    let problem = "p q a b c \n p a c \n q a \n q b \n q c".parse().unwrap();
    let solver = Solver::new().symmetries(vec![vec![0, 1, 2, 3, 4], vec![0, 1, 4, 3, 2]]);
    assert_eq!(solver.count(&problem).unwrap(), 1);
    assert_eq!(solver.count_distinct(&problem).unwrap(), 1);
}
