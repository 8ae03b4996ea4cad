//! What `auto` does about a bad first guess. Each test names the step that must have run.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use dlx_cover::{Engine, Error, Solver, Technique};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::known::{dominoes, langford, queens, shuffled};
use crate::matrix::{Kind, Matrix, indices};
use crate::random::{Random, beside};
use crate::{visited, watched};

/// Pigeons in one hole too few, behind `choices` items that seem easier and have nothing to do with it.
fn hidden_pigeons(pigeons: usize, choices: usize) -> Matrix {
    let mut matrix = Matrix::plain(pigeons + choices, []);
    matrix.items.extend(vec![Kind::Secondary; pigeons - 1]);
    matrix.items.push(Kind::Primary(1, 200));
    let tie = matrix.items.len() - 1;
    (0..2 * choices).for_each(|option| matrix.add([pigeons + option / 2, tie]));
    (0..pigeons * (pigeons - 1))
        .for_each(|at| matrix.add([at % pigeons, pigeons + choices + at / pigeons, tie]));
    matrix
}

#[test]
fn a_trivial_problem_pays_for_no_plan() {
    let (solver, monitor) = watched(1);
    assert_eq!(solver.count(&queens(6).problem()).unwrap(), 4);
    assert_eq!(monitor.method(), "live options");
    assert!(monitor.nodes() < 200, "{} nodes", monitor.nodes());
}

#[test]
fn a_hard_sudoku_is_done_before_the_sweep_is_worth_its_fee() {
    let clues =
        b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let moves = (0..729).map(|at| (at / 81, at / 9 % 9, at % 9));
    let moves =
        moves.filter(|&(r, c, digit)| [b'.', b'1' + digit as u8].contains(&clues[9 * r + c]));
    let items = |(r, c, digit): (usize, usize, usize)| {
        vec![
            9 * r + c,
            81 + 9 * r + digit,
            162 + 9 * c + digit,
            243 + 9 * (r / 3 * 3 + c / 3) + digit,
        ]
    };
    let (solver, monitor) = watched(1);
    assert_eq!(solver.count(&Matrix::plain(324, moves.map(items)).problem()).unwrap(), 1);
    // The tree makes one update a node, and the sweep several.
    assert!(monitor.updates() < monitor.nodes() + 50, "{} updates", monitor.updates());
}

#[test]
fn a_search_that_falls_behind_gets_little_of_the_work() {
    let (solver, monitor) = watched(1);
    assert_eq!(solver.count(&queens(12).problem()).unwrap(), 14200);
    let (links, alone) = watched(1);
    links.engine(Engine::Dlx).count(&queens(12).problem()).unwrap();
    assert!(
        monitor.nodes() < alone.nodes() + alone.nodes() / 5,
        "{} for {}",
        monitor.nodes(),
        alone.nodes()
    );
}

#[test]
fn blocked_options_go_and_the_rest_keep_their_numbers() {
    // Both options of item 0 have item 1, so no other option can; that forces the last two.
    let matrix = Matrix::plain(
        6,
        [vec![1, 4], vec![0, 1, 2], vec![0, 1, 3], vec![2], vec![3], vec![4, 5], vec![1, 5]],
    );
    let (solver, monitor) = watched(1);
    let found = visited(&solver, &matrix.problem());
    assert_eq!(
        (found, monitor.remarks()),
        (vec![vec![1, 4, 5], vec![2, 3, 5]], vec!["simplified"])
    );
}

#[test]
fn first_solutions_have_no_heavy_tail() {
    for matrix in [queens(100), queens(97), shuffled(queens(90)), langford(40), langford(63)] {
        let (solver, monitor) = watched(1);
        let first = solver.first(&matrix.problem()).unwrap().unwrap();
        assert!(matrix.allows(&indices(&first), true));
        assert!(monitor.updates() < 30_000_000, "{} updates", monitor.updates());
    }
}

#[test]
fn restarts_complete_a_latin_square_and_list_no_solution_twice() {
    let (n, mut rng) = (36, Random::seed_from_u64(3));
    let mut cells: Vec<usize> = (0..n * n).collect();
    cells.shuffle(&mut rng);
    let items = |cell: usize, digit: usize| {
        vec![cell, n * n + cell / n * n + digit, 2 * n * n + cell % n * n + digit]
    };
    let given = cells[500..].iter().map(|&cell| items(cell, (cell / n + cell % n) % n));
    let free = cells[..500].iter().flat_map(|&cell| (0..n).map(move |digit| items(cell, digit)));
    let matrix = Matrix::plain(3 * n * n, given.chain(free));

    let ((solver, monitor), mut found) = (watched(1), BTreeSet::new());
    let keep = |solution: &[_]| {
        assert!(matrix.allows(&indices(solution), true) && found.insert(indices(solution)));
        if found.len() < 50 { Continue(()) } else { Break(()) }
    };
    solver.wanting(50).visit(&matrix.problem(), keep).unwrap();
    assert_eq!(found.len(), 50);
    assert!(
        ["weighted search", "clause learning", "local search"].contains(&monitor.method()),
        "{}",
        monitor.method()
    );
}

#[test]
fn no_solution_stays_a_proof_under_a_limit() {
    let mut strip = dominoes(60, 6);
    strip.options.retain(|option| option.iter().all(|entry| ![0, 359].contains(&entry.0)));
    [0, 359].into_iter().for_each(|corner| strip.add([corner]));
    for matrix in [strip, hidden_pigeons(7, 60)] {
        let (solver, monitor) = watched(1);
        assert_eq!(solver.first(&matrix.problem()).unwrap(), None);
        assert_eq!(solver.wanting(1).count(&matrix.problem()).unwrap(), 0);
        assert!(monitor.updates() < 30_000_000, "{} updates", monitor.updates());
    }
}

#[test]
fn a_large_limit_is_reached_by_merging() {
    let (solver, monitor) = watched(1);
    let count = solver.wanting(1_000_000_000).count(&dominoes(10, 10).problem()).unwrap();
    assert!(count.to_u64() >= Some(1_000_000_000) && monitor.nodes() < 1_000_000);
}

#[test]
fn searches_that_take_turns_to_list_give_each_solution_once() {
    for (matrix, solutions) in
        [(dominoes(6, 8), 167_089), (langford(11), 35_584), (queens(11), 2680)]
    {
        let add = |found: &mut Vec<_>, solution: &[_]| {
            found.push(indices(solution));
            Continue(())
        };
        let found =
            Solver::new().threads(3).fold(&matrix.problem(), Vec::new, add).unwrap().concat();
        assert_eq!((found.len(), BTreeSet::from_iter(&found).len()), (solutions, solutions));
    }
}

#[test]
fn a_budget_ends_a_search_after_the_same_work_on_any_threads() {
    let nodes = |threads| {
        let (solver, monitor) = watched(threads);
        assert_eq!(solver.budget(5_000_000).count(&queens(20).problem()), Err(Error::TooLong));
        monitor.nodes()
    };
    assert!(nodes(1) > 1000 && nodes(1) == nodes(4));
}

#[test]
fn no_switch_changes_a_count_or_a_listing() {
    for (matrix, solutions) in
        [(dominoes(6, 6), 6728), (langford(8), 300), (beside(queens(6), queens(8)), 368)]
    {
        for &technique in Technique::ALL {
            let (solver, problem) = (Solver::new().without(technique), matrix.problem());
            let listed = visited(&solver, &problem);
            assert!(listed.is_sorted_by(|a, b| a < b), "{technique:?} repeats a solution");
            assert_eq!(solver.count(&problem).unwrap(), solutions, "{technique:?}");
            assert_eq!(listed.len() as u64, solutions, "{technique:?}");
        }
    }
}

#[test]
fn a_switch_turns_its_technique_off() {
    let method = |matrix: Matrix, without: &[Technique]| {
        let (solver, monitor) = watched(1);
        without.iter().copied().fold(solver, Solver::without).count(&matrix.problem()).unwrap();
        monitor.method()
    };
    assert_eq!(method(dominoes(6, 8), &[]), "sweep");
    assert_eq!(method(dominoes(6, 8), &[Technique::Sweep, Technique::Products]), "live options");
    assert_eq!(method(queens(6), &[Technique::LiveOptions]), "dancing links");
}

#[test]
fn a_tree_that_ends_in_its_first_turn_pays_for_no_other_search() {
    let (solver, monitor) = watched(1);
    let problem = Matrix::plain(1, vec![vec![0]; 150_000]).problem();
    assert_eq!(
        (solver.count(&problem).unwrap(), monitor.method()),
        (150_000u64.into(), "dancing links")
    );
}

/// Monomers and dominoes on a square that lacks a fifth of its cells.
fn board_with_holes(side: usize, seed: u64) -> Matrix {
    let mut rng = Random::seed_from_u64(seed);
    let cells = Vec::from_iter((0..side * side).filter(|_| rng.random_bool(0.8)));
    let mut matrix = Matrix::plain(cells.len(), (0..cells.len()).map(|cell| vec![cell]));
    for (at, &cell) in cells.iter().enumerate() {
        let next = [(cell % side + 1 < side).then_some(cell + 1), Some(cell + side)];
        let next = next.into_iter().flatten().filter_map(|other| cells.binary_search(&other).ok());
        next.for_each(|other| matrix.add([at, other]));
    }
    matrix
}

#[test]
fn an_irregular_board_gets_a_narrower_order() {
    let problem = board_with_holes(25, 1).problem();
    let ((solver, monitor), (greedy, its_monitor)) = (watched(1), watched(1));
    let greedy = greedy.without(Technique::Narrowing).without(Technique::Products);
    let solver = solver.without(Technique::Products);
    assert_eq!(solver.count(&problem).unwrap(), greedy.count(&problem).unwrap());
    assert!(monitor.remarks().contains(&"reordered"));
    assert!(
        3 * monitor.nodes() < its_monitor.nodes(),
        "{} {}",
        monitor.nodes(),
        its_monitor.nodes()
    );

    // Draws depend neither on the threads nor on a graph that an earlier question has left.
    let draws = solver.solutions(&problem).unwrap().sample(5, 1).unwrap();
    assert!(draws.iter().all(|draw| problem.is_solution(draw)));
    let later = watched(2).0.without(Technique::Products).solutions(&problem).unwrap();
    later.usage().unwrap();
    assert_eq!(later.sample(5, 1).unwrap(), draws);
    assert_eq!(later.sample(5, 1).unwrap(), draws);
}
