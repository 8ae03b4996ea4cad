//! Hard problems through the portfolio. Each test names the search that must have answered.

use dlx_cover::Technique;
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};

use crate::known::dominoes;
use crate::matrix::{Kind, Matrix, indices};
use crate::random::Random;
use crate::watched;

fn mutilated(side: usize) -> Matrix {
    let (mut board, corners) = (dominoes(side, side), [0, side * side - 1]);
    board.options.retain(|option| option.iter().all(|entry| !corners.contains(&entry.0)));
    corners.into_iter().for_each(|corner| board.add([corner]));
    board
}

/// Four colours on a graph that has such a colouring.
fn colouring(vertices: usize, seed: u64) -> Matrix {
    let (rng, mut matrix) = (
        &mut Random::seed_from_u64(seed),
        Matrix::plain(vertices, (0..4 * vertices).map(|at| vec![at / 4])),
    );
    let hues = Vec::from_iter((0..vertices).map(|_| rng.random_range(0..4)));
    let edges = std::iter::repeat_with(|| sample(rng, vertices, 2).into_vec())
        .filter(|ends| hues[ends[0]] != hues[ends[1]]);
    for (ends, hue) in
        edges.take(4 * vertices).flat_map(|ends| (0..4).map(move |hue| (ends.clone(), hue)))
    {
        ends.iter().for_each(|end| matrix.options[4 * end + hue].push((matrix.items.len(), None)));
        matrix.items.push(Kind::Secondary);
    }
    matrix
}

#[test]
fn arithmetic_answers_every_question_about_a_mutilated_board() {
    let (problem, (solver, monitor)) = (mutilated(40).problem(), watched(1));
    assert!(solver.count(&problem).unwrap().is_zero() && monitor.is_refuted());
    assert!(solver.first(&problem).unwrap().is_none() && monitor.is_refuted());
    assert!(
        solver.usage(&problem).unwrap().iter().all(|count| count.is_zero()) && monitor.is_refuted()
    );
    assert!(solver.random(&problem, 1).unwrap().is_none() && monitor.is_refuted());
    assert!(solver.solutions(&problem).unwrap().cheapest(1).unwrap().is_empty());
    solver.visit(&problem, |_| unreachable!()).unwrap();
}

#[test]
fn the_linear_bound_refutes_an_overfull_roster() {
    // 25 people want 3 or 4 shifts each, and 24 shifts have room for up to 3.
    let mut roster = Matrix {
        items: [vec![Kind::Primary(3, 4); 25], vec![Kind::Primary(1, 3); 24]].concat(),
        ..Matrix::default()
    };
    (0..25 * 24).for_each(|at| roster.add([at / 24, 25 + at % 24]));
    let (solver, monitor) = watched(2);
    assert_eq!(
        (solver.count(&roster.problem()).unwrap(), monitor.method()),
        (0u64.into(), "proof by the linear bound")
    );
    assert_eq!(solver.refute(&roster.problem()).unwrap().unwrap().modulus(), None);
    assert_eq!(solver.refute(&dominoes(4, 4).problem()).unwrap(), None);
}

#[test]
fn a_first_solution_is_the_same_on_any_threads_and_in_any_memory() {
    let matrix = colouring(260, 1);
    for (without, method) in
        [(Technique::Learning, "local search"), (Technique::LocalSearch, "clause learning")]
    {
        let firsts = [(1, 1 << 30), (2, 0), (5, 1 << 22)].map(|(threads, memory)| {
            let (solver, monitor) = watched(threads);
            let first = solver
                .without(without)
                .without(Technique::Weighted)
                .memory_limit(memory)
                .first(&matrix.problem());
            assert_eq!(monitor.method(), method);
            indices(&first.unwrap().unwrap())
        });
        assert!(matrix.allows(&firsts[0], true) && firsts.iter().all(|first| *first == firsts[0]));
    }
}
