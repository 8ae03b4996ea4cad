//! Sums and products, and the questions on their graph.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::matrix::{Kind, Matrix, ONCE};
use super::questions::{check_questions, paths};
use super::random::Random;
use super::{cases, finish, given, graph_from};
use crate::search::products::Products;
use crate::search::{Job, Sink};
use crate::{Graph, Monitor};

/// None if the problem is too wide.
fn graph_of(matrix: &Matrix) -> Option<Graph> {
    let (problem, monitor) = (matrix.problem(), Monitor::new());
    graph_from(|sink| {
        let search = Products::new(given(&problem, &monitor), Job::new(sink, 1 << 30, 1, &monitor));
        search.into_iter().for_each(|mut search| finish(&mut search));
    })
}

/// Items of every kind on a random tree, with options on its nodes and edges, and colours that pass along it.
fn branching(rng: &mut Random) -> Matrix {
    let kinds =
        [ONCE, ONCE, ONCE, ONCE, Kind::Primary(0, 2), Kind::Primary(1, 2), Kind::Primary(2, 2)];
    let nodes = rng.random_range(5..13);
    let mut matrix = Matrix {
        items: (0..nodes).map(|_| *kinds.choose(rng).unwrap()).collect(),
        ..Matrix::default()
    };
    matrix.items.extend(vec![Kind::Secondary; nodes]);
    let (colours, owns) = (rng.random_range(1..4), *[0.0, 0.5, 1.0].choose(rng).unwrap());
    for node in 0..nodes {
        let parent = rng.random_range(0..node.max(1));
        for _ in 0..rng.random_range(1..4) {
            let mut option = vec![(node, None)];
            let colour =
                |rng: &mut Random| rng.random_bool(0.9).then(|| rng.random_range(0..colours));
            if rng.random_bool(owns) {
                option.push((nodes + node, colour(rng)));
            }
            match rng.random_range(0..4) {
                0 if node > 0 => option.push((parent, None)),
                1 | 2 if node > 0 => option.push((nodes + parent, colour(rng))),
                _ => {}
            }
            matrix.options.push(option);
        }
    }
    matrix
}

#[test]
fn the_graph_has_every_solution_once_and_answers_every_question() {
    let trees = (0..1200).filter_map(|seed| {
        let mut rng = Random::seed_from_u64(seed);
        let matrix = branching(&mut rng);
        let solutions = matrix.is_easy(3000).then(|| matrix.solutions())?;
        Some((matrix, solutions, rng))
    });
    let mut below_the_root = 0;
    for (matrix, solutions, mut rng) in cases(400).chain(trees) {
        let Some(graph) = graph_of(&matrix) else { continue };
        // A product of two sums, under a sum.
        let is_sum = |node: usize| graph.edges_from(node as u32).len() > 1;
        let top = (0..=graph.root()).rfind(|&node| is_sum(node as usize)).unwrap_or(0);
        let products = graph
            .edges()
            .iter()
            .filter(|edge| edge.factor().is_some() && edge.children().all(is_sum));
        below_the_root += usize::from({ products }.any(|edge| edge.from < top));
        check_questions(graph, &matrix, solutions.clone(), &mut rng);
        assert_eq!(graph_of(&matrix).map(paths), Some(solutions), "{matrix:?}");
    }
    assert!(below_the_root > 50, "{below_the_root}");
}

#[test]
fn it_gives_up_when_its_memory_is_full() {
    use crate::search::{Search, Status};
    let pairs = (0..20).flat_map(|a| (0..a).map(move |b| vec![a, b]));
    let (problem, monitor) = (Matrix::plain(20, pairs).problem(), Monitor::new());
    let mut search =
        Products::new(given(&problem, &monitor), Job::new(Sink::Count, 1 << 16, 1, &monitor))
            .unwrap();
    assert_eq!(search.resume(u64::MAX), Status::Spent);
}
