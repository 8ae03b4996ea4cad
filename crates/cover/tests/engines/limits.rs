//! Stopping, cancelling, little memory and great depth.

use std::ops::ControlFlow::{Break, Continue};

use dlx_cover::{Engine, Error, Monitor, Problem, Solver};

use crate::known::{dominoes, queens};
use crate::matrix::{Matrix, indices};

#[test]
fn a_stopped_search_leaves_the_solver_able_to_count() {
    let matrix = queens(8);
    let problem = matrix.problem();
    for engine in [Engine::Auto, Engine::Sweep, Engine::Dlx, Engine::DlxRs] {
        let (solver, mut seen) = (Solver::new().engine(engine), 0);
        let visited = solver.visit(&problem, |solution| {
            assert!(matrix.allows(&indices(solution), true));
            seen += 1;
            if seen == 3 { Break(()) } else { Continue(()) }
        });
        assert_eq!((visited, seen), (Ok(()), 3));
        assert_eq!(solver.count(&problem).unwrap(), 92);
    }
}

#[test]
fn cancelling_ends_a_search_that_would_take_years() {
    let problem = queens(30).problem();
    for engine in [Engine::Auto, Engine::Sweep, Engine::Dlx] {
        let monitor = Monitor::new();
        let solver = Solver::new().engine(engine).threads(2).monitor(&monitor);
        std::thread::scope(|scope| {
            let search = scope.spawn(|| solver.count(&problem));
            while monitor.nodes() == 0 {
                std::thread::yield_now();
            }
            monitor.cancel();
            assert_eq!(search.join().unwrap(), Err(Error::Cancelled));
        });
    }
}

#[test]
fn little_memory_changes_no_count() {
    for memory in [0, 50_000, 1 << 20] {
        let count = Solver::new().memory_limit(memory).count(&dominoes(6, 8).problem());
        assert_eq!(count.unwrap(), 167_089);
    }
}

#[test]
fn a_solution_may_be_100_000_options_deep() {
    let monitor = Monitor::new();
    let solution = Solver::new().monitor(&monitor).first(&dominoes(1, 200_000).problem());
    assert_eq!(solution.unwrap().unwrap().len(), 100_000);
    assert!(monitor.updates() < 2_000_000);

    let choices = Matrix::plain(100_000, (0..200_000).map(|option| vec![option / 2]));
    assert_eq!(Solver::new().first(&choices.problem()).unwrap().unwrap().len(), 100_000);
}

#[test]
fn threads_share_a_tree_with_many_items() {
    let mut matrix = dominoes(4, 6);
    matrix.items.extend(vec![crate::matrix::ONCE; 2000]);
    (24..2024).for_each(|item| matrix.add([item]));
    let solver = Solver::new().engine(Engine::Dlx).threads(3);
    assert_eq!(solver.count(&matrix.problem()).unwrap(), 281);
}

#[test]
fn a_refused_option_leaves_the_builder_as_it_was() {
    let mut builder = Problem::builder();
    let foreign = builder.clone().secondary("x");
    assert_eq!(builder.option([foreign]), Err(Error::ForeignItem));
    let a = builder.primary("a");
    assert_eq!(builder.option([a, a]), Err(Error::RepeatedItem("a".into())));
    assert_eq!(builder.coloured_option([(a, Some(1))]), Err(Error::ColouredPrimary("a".into())));
    assert_eq!(builder.option([a]).unwrap().index(), 0);
    assert_eq!(Solver::new().count(&builder.build()).unwrap(), 1);
}

#[test]
fn a_plain_count_needs_no_room_for_a_graph() {
    let (problem, monitor) = (dominoes(12, 40).problem(), Monitor::new());
    let solver = Solver::new().threads(1).memory_limit(1 << 20).monitor(&monitor);
    // The first cell is covered across or down.
    let usage = Solver::new().usage(&problem).unwrap();
    assert_eq!(
        solver.count(&problem).unwrap(),
        [&usage[0], &usage[12 * 39]].into_iter().sum::<dlx_cover::Count>()
    );
    // Its graph would have a node for each of these states.
    assert!(monitor.nodes() > 150_000 && !monitor.remarks().contains(&"in batches"));
}

#[test]
fn a_hint_that_names_a_foreign_item_changes_no_answer() {
    let mut builder = Problem::builder();
    let [a, b] = ["a", "b"].map(|name| builder.primary(name));
    for items in [&[a][..], &[b], &[b]] {
        builder.option(items.iter().copied()).unwrap();
    }
    builder.hint_pieces([a, builder.clone().primary("foreign")]);
    let problem = builder.build();
    for engine in [Engine::Auto, Engine::Sweep, Engine::Dlx, Engine::DlxRs] {
        assert_eq!(Solver::new().engine(engine).count(&problem).unwrap(), 2);
    }
}

#[test]
fn a_foreign_option_is_in_no_solution() {
    let [small, large] = ["a \n a", "a \n a \n a"].map(|text| text.parse::<Problem>().unwrap());
    assert!(!small.is_solution(&[large.option(1).unwrap()]));
}

#[test]
fn a_strip_needs_cells() {
    for (slice, period) in [(0, 1), (1, 0)] {
        let shape = dlx_cover::StripShape { counters: 0, slice, period };
        assert!(Solver::new().strip(&Problem::builder().build(), shape).unwrap().is_none());
    }
}
