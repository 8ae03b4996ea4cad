//! Problems that are shaped like a tree, through the portfolio.

use dlx_cover::{Count, Engine, Monitor, Solver};
use rand::{Rng, SeedableRng};

use crate::known::dominoes;
use crate::matrix::{Kind, Matrix, indices};
use crate::random::Random;

/// The matchings of a random tree, and their number by the usual recurrence.
fn matchings(nodes: usize) -> (Matrix, Count) {
    let mut rng = Random::seed_from_u64(1);
    let parents = Vec::from_iter((0..nodes).map(|node| rng.random_range(0..node.max(1))));
    let edges = (1..nodes).map(|node| vec![parents[node], node]);
    // By node: the matchings below it in which it is single, and those in which it is not.
    let mut ways = vec![(Count::from(1u64), Count::default()); nodes];
    for node in (1..nodes).rev() {
        let ((single, paired), (above, taken)) = (ways[node].clone(), ways[parents[node]].clone());
        let either: Count = [&single, &paired].into_iter().sum();
        ways[parents[node]] = (
            above.times(&either),
            [&taken.times(&either), &above.times(&single)].into_iter().sum(),
        );
    }
    (
        Matrix::plain(nodes, (0..nodes).map(|node| vec![node]).chain(edges)),
        [&ways[0].0, &ways[0].1].into_iter().sum(),
    )
}

#[test]
fn work_grows_evenly_with_a_tree_in_either_search() {
    for (engine, nodes) in
        [(Engine::Auto, 2000), (Engine::Auto, 12_000), (Engine::Sweep, 2000), (Engine::Sweep, 6000)]
    {
        let ((matrix, expected), monitor) = (matchings(nodes), Monitor::new());
        assert_eq!(
            Solver::new().engine(engine).monitor(&monitor).count(&matrix.problem()).unwrap(),
            expected
        );
        assert!(
            monitor.nodes() < 200 * nodes as u64,
            "{engine:?}: {} for {nodes}",
            monitor.nodes()
        );
    }
}

#[test]
fn a_colouring_is_narrow_however_it_is_written() {
    // Each vertex of a 2-tree is joined to both ends of an edge, and has two colours of four left.
    let (mut rng, mut edges) = (Random::seed_from_u64(2), vec![(0, 1)]);
    for vertex in 2..300 {
        let (a, b) = edges[rng.random_range(0..edges.len())];
        edges.extend([(a, vertex), (b, vertex)]);
    }
    let mut by_vertex = Matrix::plain(300, (0..1200).map(|at| vec![at / 4]));
    let mut by_edge = Matrix::plain(edges.len(), []);
    by_edge.items.extend([Kind::Secondary; 300]);
    for ((at, &(a, b)), hue) in
        edges.iter().enumerate().flat_map(|edge| (0..4).map(move |hue| (edge, hue)))
    {
        [a, b]
            .iter()
            .for_each(|end| by_vertex.options[4 * end + hue].push((by_vertex.items.len(), None)));
        by_vertex.items.push(Kind::Secondary);
        let ends = |other: u32| {
            vec![(at, None), (edges.len() + a, Some(hue as u32)), (edges.len() + b, Some(other))]
        };
        by_edge.options.extend((0..4).filter(|&other| other != hue as u32).map(ends));
    }
    let expected = (2..300).fold(Count::from(12u64), |count, _| count.times(&2u64.into()));
    for matrix in [by_vertex, by_edge] {
        let monitor = Monitor::new();
        assert_eq!(Solver::new().monitor(&monitor).count(&matrix.problem()).unwrap(), expected);
        assert_eq!(monitor.method(), "sums and products");
    }
}

#[test]
fn draws_from_a_tree_are_the_same_whatever_was_asked_before() {
    let (matrix, total) = matchings(1500);
    let problem = matrix.problem();
    let drawn = Solver::new().threads(1).solutions(&problem).unwrap().sample(5, 7).unwrap();
    assert!(drawn.iter().all(|draw| matrix.allows(&indices(draw), true)) && drawn[0] != drawn[1]);
    for engine in [Engine::Auto, Engine::Sweep] {
        let solutions = Solver::new().engine(engine).threads(3).solutions(&problem).unwrap();
        let (usage, has_root) =
            (solutions.usage().unwrap(), |at: &usize| matrix.options[*at][0].0 == 0);
        assert_eq!((0..usage.len()).filter(has_root).map(|at| &usage[at]).sum::<Count>(), total);
        assert_eq!(solutions.sample(5, 7).unwrap(), drawn);
    }
}

#[test]
fn short_of_memory_a_graph_is_made_again_and_not_split() {
    let problem = dominoes(16, 16).problem();
    let ask = |memory| {
        let monitor = Monitor::new();
        let solver = Solver::new().memory_limit(memory).monitor(&monitor);
        let answers = (
            solver.usage(&problem).unwrap(),
            solver.solutions(&problem).unwrap().sample(20, 1).unwrap(),
        );
        (answers, monitor.nodes(), monitor.remarks().contains(&"in slices"))
    };
    let (roomy, tight) = (ask(1 << 30), ask(8 << 20));
    assert!(
        roomy.0 == tight.0 && tight.1 < 4 * roomy.1 && tight.2 && !roomy.2,
        "{} for {}",
        tight.1,
        roomy.1
    );
}
