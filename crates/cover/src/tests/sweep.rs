//! The sweep, with either payload, in any memory and in any order.

use std::collections::BTreeSet;

use rand::Rng;

use super::matrix::{Kind, Matrix};
use super::{cases, finish, layout_of, listed};
use crate::Monitor;
use crate::search::layout::Packing;
use crate::search::tree::Walk;
use crate::search::{Job, Search, Sink, Status, descent, sweep};

#[test]
fn any_memory_from_none_upwards_gives_the_same_solutions() {
    let mut seen = BTreeSet::new();
    for (matrix, solutions, mut rng) in cases(600) {
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        let layout = layout_of(&problem);
        let packing = Packing::new(&layout, &[], &[1, 2, 4, 16]).unwrap();
        let marks = [
            (packing.stages.len() > 1, "stages"),
            (packing.words > 1, "words"),
            (layout.slack > 0, "slack"),
        ];
        // Without memory nothing merges, which some of these problems cannot do without.
        let is_small = descent::new(&layout, 0).is_some_and(|tree| {
            Walk::new(&*tree, Job::new(Sink::Count, 0, 1, &monitor)).resume(100_000) == Status::Done
        });
        for memory in [0, 1 << rng.random_range(8..20), 1 << 30]
            .into_iter()
            .filter(|&bytes| is_small || bytes == 1 << 30)
        {
            let threads = rng.random_range(1..4);
            let mut count =
                sweep::new(&layout, Job::new(Sink::Count, memory, threads, &monitor)).unwrap();
            finish(&mut *count);
            assert_eq!(count.found(), solutions.len() as u64, "{memory} bytes for {matrix:?}");
            let list = |sink: Sink| {
                finish(
                    &mut *sweep::new(&layout, Job::new(sink, memory, threads, &monitor)).unwrap(),
                )
            };
            assert_eq!(listed(list), solutions, "{memory} bytes for {matrix:?}");
        }
        let marks = marks.into_iter().filter_map(|(is_so, mark)| is_so.then_some(mark));
        seen.extend(marks.chain(monitor.remarks()).filter(|_| solutions.len() > 1));
    }
    assert_eq!(
        seen,
        BTreeSet::from(["in batches", "repeating a batch", "slack", "stages", "words"])
    );
}

#[test]
fn every_other_order_gives_the_same_count() {
    let mut orders = 0;
    for (matrix, solutions, _) in cases(100) {
        let problem = matrix.problem();
        let first = layout_of(&problem);
        let beams = [1, 5].map(|width| first.by_beam(&problem, width));
        for layout in first.alternatives(&problem).step_by(7).chain(beams) {
            let monitor = Monitor::new();
            let mut count =
                sweep::new(&layout, Job::new(Sink::Count, 1 << 30, 1, &monitor)).unwrap();
            finish(&mut *count);
            assert_eq!(count.found(), solutions.len() as u64, "{matrix:?}");
            // With room for every transition, the sample has each solution's last.
            assert!(
                sweep::unmerged_transitions(&layout, u64::MAX)
                    .is_none_or(|transitions| transitions >= solutions.len() as u64)
            );
            orders += 1;
        }
    }
    assert!(orders > 150, "{orders} orders");
}

#[test]
fn the_widest_states_and_many_colours_count_rightly() {
    // Two rows of options agree on each of `items` colours, which are all unfinished at once.
    for (items, colours, words) in [(40, 3, 2), (25, 50, 4), (100, 20, 16)] {
        let mut matrix = Matrix::plain(2, []);
        matrix.items.extend(vec![Kind::Secondary; items]);
        for (row, first) in (0..2).flat_map(|row| (0..colours).map(move |first| (row, first))) {
            let coloured = (0..items).map(|item| (2 + item, Some((first + item as u32) % colours)));
            matrix.options.push([(row, None)].into_iter().chain(coloured).collect());
        }
        let (layout, monitor) = (layout_of(&matrix.problem()), Monitor::new());
        assert_eq!(Packing::new(&layout, &[], &[1, 2, 4, 16]).unwrap().words, words);
        let mut count = sweep::new(&layout, Job::new(Sink::Count, 1 << 30, 2, &monitor)).unwrap();
        finish(&mut *count);
        assert_eq!(count.found(), u64::from(colours));
    }
}

/// The example of `docs/methods.md`: dominoes on two rows of three cells.
#[test]
fn the_sweep_that_the_docs_work_by_hand() {
    let dominoes = [[0, 1], [0, 2], [1, 3], [2, 3], [2, 4], [3, 5], [4, 5]];
    // On so small a board, the black cells would pass for tokens.
    let matrix = Matrix { hint: Some(Vec::new()), ..Matrix::plain(6, dominoes.map(Vec::from)) };
    let (problem, monitor) = (matrix.problem(), Monitor::new());
    let layout = layout_of(&problem);
    let mut count = sweep::new(&layout, Job::new(Sink::Count, 1 << 30, 1, &monitor)).unwrap();
    finish(&mut *count);
    assert_eq!((count.found(), monitor.nodes(), monitor.updates()), (3u64.into(), 6, 7));
}
