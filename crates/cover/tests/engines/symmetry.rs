//! Counts up to symmetry, against listing every solution and keeping one of each orbit.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use dlx_cover::{Monitor, Solver};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::matrix::{Kind, Matrix, ONCE, indices};
use crate::random::Random;

/// The symmetries of a polygon, on rings of items round it, pairs that reflections swap, and centres.
fn symmetric(rng: &mut Random) -> (Matrix, Vec<Vec<usize>>) {
    let (sides, mirrors) = (rng.random_range(2..5), rng.random_range(1..3));
    let (mut matrix, mut group) = (Matrix::default(), vec![Vec::new(); sides * mirrors]);
    for ring in 0..rng.random_range(1..5) {
        let kinds = [
            ONCE,
            ONCE,
            ONCE,
            Kind::Secondary,
            Kind::Primary(0, 9),
            Kind::Primary(2, 2),
            Kind::Primary(1, 3),
        ];
        let (first, shape) =
            (matrix.items.len(), if ring < 2 { 0 } else { rng.random_range(0..3) });
        let size = [sides, 2, 1][shape];
        matrix.items.extend(vec![*kinds.choose(rng).unwrap(); size]);
        for (number, images) in group.iter_mut().enumerate() {
            let (turn, mirror) = (number % sides, number / sides);
            let image = |at| {
                [(turn + if mirror == 1 { sides - at % sides } else { at }) % sides, at ^ mirror, 0]
                    [shape]
            };
            images.extend((0..size).map(|at| first + image(at)));
        }
    }
    let mut options = BTreeSet::new();
    while options.len() < 10.min(matrix.items.len() + 2) {
        let size = rng.random_range(1..=matrix.items.len().min(3));
        let items = rand::seq::index::sample(rng, matrix.items.len(), size).into_vec();
        let entries = Vec::from_iter(items.into_iter().map(|item| {
            (
                item,
                (matrix.items[item] == Kind::Secondary && rng.random())
                    .then(|| rng.random_range(0..2)),
            )
        }));
        options.extend(group.iter().map(|images| {
            BTreeSet::from_iter(entries.iter().map(|&(item, colour)| (images[item], colour)))
        }));
        if rng.random_bool(0.1) {
            break;
        }
    }
    matrix.options = options.into_iter().map(Vec::from_iter).collect();
    matrix.hint = rng.random_bool(0.3).then(|| (0..matrix.items.len().min(3)).collect());
    (matrix, group)
}

#[test]
fn orbits_are_counted_and_listed_once() {
    let (monitor, mut by_anchor, mut symmetric_solutions) = (Monitor::new(), 0, 0);
    for seed in 0..std::env::var("CASES").map_or(1000, |cases| cases.parse().unwrap()) {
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
