//! The searches that are trees, paused at every report and shared between threads.

use std::collections::BTreeMap;

use super::matrix::{Kind, Matrix, ONCE};
use super::{cases, finish, layout_of, listed};
use crate::search::dlx::Dlx;
use crate::search::tree::{Explorer, Prices, Tree, Walk, probe};
use crate::search::weighted::Weighted;
use crate::search::{Job, Search, Sink, descent, live};
use crate::{Monitor, Problem};

/// A tree whose every other node is due a report, at which it is paused or divided.
struct Costly<'a>(&'a dyn Tree);

impl Tree for Costly<'_> {
    fn explorer(&self, monitor: &Monitor) -> Explorer<'_> {
        self.0.explorer(monitor)
    }

    fn prices(&self) -> Prices {
        Prices { node: 30_000, update: 0 }
    }
}

fn sparse(problem: &Problem) -> Option<Box<dyn Tree>> {
    let primary = Vec::from_iter(problem.items().iter().filter(|item| item.primary));
    let suits = (1..=64).contains(&primary.len()) && primary.iter().all(|item| item.is_once());
    suits.then(|| {
        Box::new(live::sparse::Sparse::new(problem, &Monitor::new()).unwrap()) as Box<dyn Tree>
    })
}

#[test]
fn each_tree_lists_and_counts_every_solution_once() {
    let mut solved = BTreeMap::new();
    for (matrix, solutions, _) in cases(400) {
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        let layout = layout_of(&problem);
        let trees: [(_, Option<Box<dyn Tree>>); 5] = [
            ("sparse", sparse(&problem)),
            ("descent", descent::new(&layout, 1 << 12)),
            ("live", live::new(&problem, &Monitor::new())),
            ("links", Some(Box::new(Dlx(&problem)))),
            ("weighted", Some(Box::new(Weighted(&problem)))),
        ];
        for (name, tree) in trees.iter().filter_map(|(name, tree)| Some((*name, tree.as_deref()?)))
        {
            for threads in [1, 3] {
                let list = |sink: Sink| {
                    finish(&mut Walk::new(
                        &Costly(tree),
                        Job::new(sink, 1 << 30, threads, &monitor),
                    ))
                };
                assert_eq!(listed(list), solutions, "{name} on {threads} threads: {matrix:?}");
                let costly = Costly(tree);
                let mut count =
                    Walk::new(&costly, Job::new(Sink::Count, 1 << 30, threads, &monitor));
                finish(&mut count);
                assert_eq!(count.found(), solutions.len() as u64, "{name}: {matrix:?}");
            }
            *solved.entry(name).or_insert(0) += usize::from(solutions.len() > 1);
        }
    }
    assert!(solved.len() == 5 && solved.values().all(|&cases| cases > 20), "{solved:?}");
}

#[test]
fn live_options_are_right_among_many_items() {
    for (case, (mut matrix, solutions, _)) in cases(200).enumerate() {
        // Each added item has one option, so every solution gains them all.
        let first = matrix.options.len();
        for _ in 0..[130, 300][case % 2] {
            matrix.items.push(ONCE);
            matrix.add([matrix.items.len() - 1]);
        }
        let longer = |own: Vec<usize>| own.into_iter().chain(first..matrix.options.len()).collect();
        let (Some(tree), monitor) = (live::new(&matrix.problem(), &Monitor::new()), Monitor::new())
        else {
            continue;
        };
        let found =
            listed(|sink| finish(&mut Walk::new(&*tree, Job::new(sink, 1 << 30, 2, &monitor))));
        let mut expected: Vec<Vec<_>> = solutions.into_iter().map(longer).collect();
        expected.sort();
        assert_eq!(found, expected);
    }
}

fn pigeons(pigeons: usize, holes: usize) -> Problem {
    let mut matrix = Matrix::plain(
        pigeons,
        (0..pigeons * holes).map(|at| vec![at % pigeons, pigeons + at / pigeons]),
    );
    matrix.items.extend(vec![Kind::Secondary; holes]);
    matrix.problem()
}

#[test]
fn restarts_leave_the_weighted_search_complete() {
    let (problem, monitor) = (pigeons(8, 7), Monitor::new());
    let tree = Weighted(&problem);
    assert!(
        listed(|sink| finish(&mut Walk::new(&tree, Job::new(sink, 1 << 30, 1, &monitor))))
            .is_empty()
    );
    assert!(monitor.nodes() > 1000, "the first restart comes after 200 dead ends");
}

#[test]
fn probes_and_progress_measure_an_even_tree_exactly() {
    let (problem, monitor) = (pigeons(7, 7), Monitor::new());
    let tree = live::new(&problem, &Monitor::new()).unwrap();
    let mut walk = Walk::new(&*tree, Job::new(Sink::Count, 1 << 30, 1, &monitor));
    walk.resume(1);
    let (done, share) = (walk.found().to_f64() / 5040.0, walk.progress());
    assert!(done > 0.01 && (share - done).abs() < 0.001, "{share} for {done}");
    finish(&mut walk);
    assert_eq!(
        (walk.found(), probe(&*tree, 0, &Monitor::new())),
        (5040u64.into(), walk.work() as f64)
    );
}

#[test]
fn a_narrow_search_can_be_paused_and_divided_anywhere() {
    // Each way to put a pigeon in a hole comes many times, but mostly with an item that clashes.
    let mut matrix = Matrix::plain(12, (0..1800).map(|at| vec![at % 6, 6 + at / 6 % 6]));
    matrix.items.extend([Kind::Secondary; 2]);
    matrix.options.iter_mut().skip(36).for_each(|option| option.push((12, None)));
    matrix.options.iter_mut().take(6).for_each(|option| option.push((13, None)));
    let (problem, monitor) = (matrix.problem(), Monitor::new());
    let tree = live::new(&problem, &Monitor::new()).unwrap();
    let small = Matrix { options: matrix.options[..108].to_vec(), ..matrix };
    for threads in [1, 3] {
        let mut walk = Walk::new(&*tree, Job::new(Sink::Count, 1 << 30, threads, &monitor));
        finish(&mut walk);
        assert_eq!(walk.found(), 720 * (1 + 6 * 49));
        let tree = sparse(&small.problem()).unwrap();
        let list = |sink: Sink| {
            finish(&mut Walk::new(&Costly(&*tree), Job::new(sink, 1 << 30, threads, &monitor)))
        };
        assert_eq!(listed(list), small.solutions());
    }
}
