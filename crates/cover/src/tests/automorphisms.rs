//! Finding symmetries, and counting by the cases that they make.

use std::collections::BTreeSet;

use rand::SeedableRng;

use super::random::{self, Random};
use crate::plan::cases::{Case, split_further};
use crate::simplify::automorphisms::find;
use crate::{Count, Engine, Monitor, Problem, Solver, Technique};

fn generated(items: usize, generators: &[Vec<usize>]) -> BTreeSet<Vec<usize>> {
    let (mut group, mut new) = (BTreeSet::new(), vec![Vec::from_iter(0..items)]);
    while let Some(member) = new.pop() {
        if group.insert(member.clone()) {
            new.extend(
                generators.iter().map(|other| member.iter().map(|&item| other[item]).collect()),
            );
        }
    }
    group
}

/// Latin squares of a side.
fn latin(side: usize) -> Problem {
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..3 * side * side).map(|item| builder.primary(item.to_string())));
    for at in 0..side * side * side {
        let [row, column, digit] = [at / side / side, at / side % side, at % side];
        let pairs = [(row, column), (side + row, digit), (2 * side + column, digit)];
        builder.option(pairs.map(|(one, other)| items[one * side + other])).unwrap();
    }
    builder.build()
}

#[test]
fn the_whole_group_is_found() {
    let monitor = Monitor::new();
    let (generators, is_complete) = find(&latin(3), u64::MAX, &monitor);
    // Rows, columns and digits may each be permuted, and may change roles.
    assert_eq!((generated(27, &generators).len(), is_complete), (6 * 6 * 6 * 6, true));
    assert!(!find(&latin(3), 1000, &monitor).1);
}

#[test]
fn the_cases_add_up_to_the_count() {
    let (monitor, mut divided, mut divided_again) = (Monitor::new(), 0, 0);
    for seed in 0..random::case_count(1500) {
        let (matrix, _) = random::symmetric(&mut Random::seed_from_u64(seed));
        if !matrix.is_easy(2000) {
            continue;
        }
        let (whole, solutions) =
            (Case { weight: 1u64.into(), problem: matrix.problem() }, matrix.solutions().len());
        let (effort, splits) =
            (if seed % 4 == 0 { 5000 } else { u64::MAX }, std::cell::Cell::new(0));
        let cases =
            split_further(vec![whole], effort, &|_| splits.replace(splits.get() + 1) < 9, &monitor);
        let mut sum = Count::default();
        for Case { weight, problem } in &cases {
            sum += &Solver::new().engine(Engine::Dlx).count(problem).unwrap().times(weight);
        }
        assert_eq!(sum, solutions as u64, "{matrix:?}");
        divided += usize::from(splits.get() > 0 && solutions > 1);
        divided_again += usize::from(splits.get() > 1 && solutions > 1);
    }
    assert!(divided > 100 && divided_again > 20, "{divided} {divided_again}");
}

#[test]
fn a_long_count_finds_its_symmetries() {
    let monitor = Monitor::new();
    let solver = Solver::new().monitor(&monitor);
    assert_eq!(solver.count(&latin(6)).unwrap(), 812_851_200);
    assert!(monitor.remarks().contains(&"by symmetry"));
    assert_eq!(solver.without(Technique::Automorphisms).count(&latin(5)).unwrap(), 161_280);
    assert!(!monitor.remarks().contains(&"by symmetry"));
}
