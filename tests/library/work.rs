//! The work that real puzzles take, also when memory is short.

use dlx_cover::{Monitor, Solver};
use dlx_puzzle::{Encoding, Open, Puzzle};

#[test]
fn a_table_in_little_memory_takes_batches_and_not_much_more_work() {
    let puzzle = Puzzle::load("calendarium").unwrap();
    let encoding = Encoding::new(&puzzle, &Open::Any, &[]).unwrap();
    let tally = |megabytes: usize, threads| {
        let monitor = Monitor::new();
        let solver = Solver::new().threads(threads).memory_limit(megabytes << 20).monitor(&monitor);
        (
            solver.tally(encoding.problem(), encoding.marked()).unwrap(),
            monitor.updates(),
            monitor.remarks(),
        )
    };
    let (table, transitions, remarks) = tally(1024, 1);
    assert!(!remarks.contains(&"in batches"), "{remarks:?}");
    for (megabytes, threads, factor) in [(8, 1, 3), (8, 5, 3), (2, 2, 8), (0, 1, 12)] {
        let (same, more, remarks) = tally(megabytes, threads);
        assert!(same == table && remarks.contains(&"in batches"), "{megabytes} MB: {remarks:?}");
        assert!(
            more < factor * transitions,
            "{more} transitions in {megabytes} MB, for {transitions}"
        );
    }
}

#[test]
fn a_seed_draws_the_same_solution_in_any_memory() {
    let puzzle = Puzzle::load("therammer").unwrap();
    let encoding = Encoding::new(&puzzle, &Open::Any, &[]).unwrap();
    for seed in 0..3 {
        let monitor = Monitor::new();
        let tight = Solver::new()
            .threads(3)
            .memory_limit(0)
            .monitor(&monitor)
            .random(encoding.problem(), seed);
        assert!(monitor.remarks().contains(&"in batches"));
        assert_eq!(tight, Solver::new().threads(1).random(encoding.problem(), seed));
    }
}

#[test]
#[ignore = "slow: only a long tree is worth weighing"]
fn a_long_count_moves_to_the_piece_with_the_smallest_tree() {
    let puzzle = Puzzle::from_toml(include_str!("../../data/polyforms/tetris-cube.toml")).unwrap();
    let monitor = Monitor::new();
    assert_eq!(puzzle.count_distinct("", &Solver::new().monitor(&monitor)).unwrap(), 9839);
    assert!(monitor.remarks().contains(&"on another item"), "{:?}", monitor.remarks());
}

#[test]
fn one_solution_of_a_large_board_takes_no_count() {
    let puzzle =
        Puzzle::from_toml("box = [15, 22]\npieces.Y = { shape = '####/.#..', copies = 'any' }")
            .unwrap();
    let (encoding, monitor) = (Encoding::new(&puzzle, &Open::Any, &[]).unwrap(), Monitor::new());
    let best =
        dlx_puzzle::study::best(&encoding, &Solver::new().monitor(&monitor)).unwrap().unwrap();
    assert_eq!((best.solution.pieces().len(), best.is_proved), (66, false));
    assert!(monitor.nodes() < 20_000_000, "{} nodes", monitor.nodes());
}
