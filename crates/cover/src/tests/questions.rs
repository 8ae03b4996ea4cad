//! The questions, on graphs of the sweep and on chains.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;
use rand::Rng;

use super::matrix::{Matrix, indices};
use super::random::Random;
use super::{cases, finish, graph_from, layout_of, listed};
use crate::search::layout::Layout;
use crate::search::{Job, Sink, sweep};
use crate::solutions::{Best, Chains, Prefixes, Price, Wanted};
use crate::{Count, Graph, Monitor, OptionId, Problem, locked};

fn graph_of(problem: &Problem) -> Graph {
    let (layout, monitor) = (layout_of(problem), Monitor::new());
    graph_from(|sink| {
        finish(&mut *sweep::new(&layout, Job::new(sink, 1 << 30, 2, &monitor)).unwrap())
    })
    .unwrap()
}

pub fn paths(graph: Graph) -> Vec<Vec<usize>> {
    listed(|sink| drop(Job::new(sink, 0, 1, &Monitor::new()).answer(graph)))
}

/// With room for three prefixes in a pass, which has the graph or else its solutions one by one.
fn ranked_in_passes(
    matrix: &Matrix,
    graph: &Graph,
    ranks: &[Count],
    has_graph: bool,
) -> Vec<Vec<OptionId>> {
    let places = layout_of(&matrix.problem()).places_of_options();
    let (mut wanted, solutions) =
        (Vec::from_iter(ranks.iter().cloned().map(Wanted::new)), matrix.solutions());
    while !wanted.iter().all(Wanted::is_found) {
        let mut prefixes = Prefixes::new(&places, &wanted, 500);
        match has_graph {
            true => prefixes.add_graph(graph).unwrap(),
            false => solutions.iter().for_each(|solution| {
                prefixes.add_solution(&Vec::from_iter(
                    solution.iter().map(|&option| OptionId(option as u32)),
                ))
            }),
        }
        prefixes.extend(&mut wanted);
    }
    wanted.into_iter().map(Wanted::into_options).collect()
}

#[test]
fn least_cost_rank_and_division_agree_with_the_list() {
    for (matrix, solutions, mut rng) in cases(400) {
        let (graph, ranks) = (
            graph_of(&matrix.problem()),
            Vec::from_iter((0..solutions.len() as u64).map(Count::from)),
        );
        assert_eq!(
            ranked_in_passes(&matrix, &graph, &ranks, rng.random()),
            graph.ranked(&|_| ranks.clone()).unwrap().1
        );
        check_questions(graph, &matrix, solutions, &mut rng);
    }
}

/// Puts every question to a graph. Each rank gives another solution, so draws are uniform.
pub fn check_questions(
    graph: Graph,
    matrix: &Matrix,
    solutions: Vec<Vec<usize>>,
    rng: &mut Random,
) {
    let mut usage = vec![Count::default(); matrix.options.len()];
    assert_eq!(graph.add_usage(&mut usage).unwrap(), solutions.len() as u64, "{matrix:?}");
    assert_eq!(graph.count(), solutions.len() as u64);
    for (option, usage) in usage.into_iter().enumerate() {
        assert_eq!(usage, solutions.iter().filter(|it| it.contains(&option)).count() as u64);
    }
    let costs: Vec<i128> = matrix.options.iter().map(|_| rng.random_range(-3..4)).collect();
    let cost = |solution: &[usize]| solution.iter().map(|&option| costs[option]).sum::<i128>();
    let least =
        graph.least(|option| costs[option.index()]).map(|(least, best)| (least, indices(&best)));
    assert_eq!(least.as_ref().map(|x| x.0), solutions.iter().map(|s| cost(s)).min());
    assert!(least.is_none_or(|(least, best)| solutions.contains(&best) && cost(&best) == least));

    let (mut best, mut all) = (Best::new(9), Vec::from_iter(solutions.iter().map(|it| cost(it))));
    graph.add_cheapest(|option| Price::of(option, costs[option.index()]), &mut best).unwrap();
    all.sort_unstable();
    let best = best.into_vec();
    assert!(
        best.iter().all(|(own, it)| solutions.contains(&indices(it)) && cost(&indices(it)) == *own)
    );
    assert_eq!(Vec::from_iter(best.iter().map(|it| it.0)), all[..all.len().min(9)]);

    let ranks = Vec::from_iter((0..solutions.len() as u64).rev().map(Count::from));
    let (_, ranked) = graph.ranked(&|_| ranks.clone()).unwrap();

    let mut ranked = Vec::from_iter(ranked.iter().map(|solution| indices(solution)));
    ranked.sort();
    assert_eq!(ranked, solutions);

    let mut sums = BTreeMap::new();
    solutions.iter().for_each(|s| {
        *sums.entry(s.iter().map(|&o| o as u64 % 4).sum()).or_default() += &1u64.into()
    });
    assert_eq!(
        BTreeMap::<u64, Count>::from_iter(graph.tally_by(|o| o.index() as u64 % 4).unwrap()),
        sums
    );

    let option = rng.random_range(0..=matrix.options.len());
    let (with, without): (Vec<_>, Vec<_>) =
        solutions.into_iter().partition(|solution| solution.contains(&option));
    assert_eq!(graph.divide(OptionId(option as u32)).unwrap().map(paths), [with, without]);
}

#[test]
fn chains_come_in_small_graphs_that_have_each_solution_once() {
    let found = Mutex::new(Vec::new());
    let keep = |graph| {
        locked(&found).push(paths(graph));
        Ok(())
    };
    let monitor = Monitor::new();
    let (mut chains, solutions) = (
        Chains::new(&keep, &monitor),
        Vec::from_iter((0..3000).map(|n| Vec::from_iter(n..n + n % 5))),
    );
    solutions.iter().for_each(|solution| {
        chains.push(&Vec::from_iter(solution.iter().map(|&o| OptionId(o as u32))))
    });
    chains.flush();
    let (graphs, mut solutions) = (found.into_inner().unwrap(), solutions);
    let mut listed = graphs.concat();
    listed.sort();
    solutions.sort();
    assert!(graphs.len() > 1 && listed == solutions);
}

#[test]
fn sums_past_64_bits_keep_the_graph() {
    // Each of 100 items has three options.
    let graph = graph_of(&Matrix::plain(100, (0..300).map(|option| vec![option / 3])).problem());
    let power = |n| Count::from_big(BigUint::from(3u8).pow(n));
    assert_eq!(graph.count(), power(100));
    let mut usage = vec![Count::default(); 300];
    graph.add_usage(&mut usage).unwrap();
    assert_eq!(usage, vec![power(99); 300]);
    let tally = graph.tally_by(|option| u64::from([0, 150].contains(&option.index()))).unwrap();
    assert_eq!(
        [0, 1, 2].map(|marks| tally[&marks].clone()),
        [4u64, 4, 1].map(|ways| power(98).times(&ways.into()))
    );
    let (_, last) = graph.ranked(&|total| Vec::from_iter(total.minus(&1u64.into()))).unwrap();
    assert_eq!(indices(&last[0]), Vec::from_iter((2..300).step_by(3)));
}

#[test]
fn usage_and_ranks_are_exact_at_every_width_of_number() {
    for items in [63, 64, 127, 128, 129, 191, 192, 193, 383, 384, 385, 1100] {
        let graph = graph_of(
            &Matrix::plain(items, (0..2 * items).map(|option| vec![option / 2])).problem(),
        );
        let (half, mut usage) =
            (Count::from_big(BigUint::from(1u8) << (items - 1)), vec![Count::default(); 2 * items]);
        assert_eq!(graph.add_usage(&mut usage).unwrap(), half.times(&2u64.into()));
        assert_eq!(usage, vec![half.clone(); 2 * items]);
        let (_, middle) =
            graph.ranked(&|_| vec![half.clone(), half.minus(&1u64.into()).unwrap()]).unwrap();
        let seconds =
            |at: usize| middle[at].iter().filter(|option| option.index() % 2 == 1).count();
        assert_eq!((seconds(0), seconds(1)), (1, items - 1));
    }
}

#[test]
fn usage_by_residues_is_exact_past_any_one_modulus() {
    let choices = format!("150|a\n{}", "a\n".repeat(300)).parse().unwrap();
    for problem in cases(100).map(|case| case.0.problem()).chain([choices]) {
        let graph = graph_of(&problem);
        let [mut direct, mut by_residues] =
            [(); 2].map(|()| vec![Count::default(); problem.option_count()]);
        let total = graph.add_usage(&mut direct).unwrap();
        assert_eq!(graph.add_usage_by_residues(total.bits(), &mut by_residues).unwrap(), total);
        assert_eq!(by_residues, direct);
    }
}

#[test]
fn a_graph_without_solutions_borrows_no_visitor() {
    let (monitor, sink) = (Monitor::new(), Sink::Each(&|_| panic!("a visitor was borrowed")));
    let graph = Graph::from_edges(Vec::new(), 0, usize::MAX, &monitor);
    assert_eq!(Job::new(sink, 0, 1, &monitor).answer(graph).unwrap(), crate::search::Status::Done);
}

#[test]
fn slices_give_the_usage_and_the_ranks_of_the_whole_graph() {
    let mut sliced = 0;
    for (matrix, solutions, mut rng) in cases(1000) {
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        let layout = Layout::new(&problem, sweep::MAX_BITS, Default::default(), &monitor).unwrap();
        let job =
            Job::new(Sink::Count, 1 << rng.random_range(11..17), rng.random_range(1..4), &monitor);
        let Some(mut slices) = sweep::slices(&layout, job) else { continue };
        let (graph, ranks) =
            (graph_of(&problem), Vec::from_iter((0..solutions.len() as u64).map(Count::from)));
        let [mut whole, mut added] =
            [(); 2].map(|()| vec![Count::default(); problem.option_count()]);
        assert_eq!(&graph.add_usage(&mut whole).unwrap(), slices.total());
        slices.add_usage(&mut added);
        assert_eq!(added, whole, "{matrix:?}");
        assert_eq!(slices.ranked(&|_| ranks.clone()), graph.ranked(&|_| ranks.clone()).unwrap());
        sliced += usize::from(slices.count() > 2 && solutions.len() > 1);
    }
    assert!(sliced > 15, "{sliced}");
}
