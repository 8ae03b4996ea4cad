//! Families with known answers, large enough to be split, memoised and counted past 64 bits.

use dlx_cover::{Engine, Monitor, Solver};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::matrix::{Kind, Matrix};

pub fn queens(n: usize) -> Matrix {
    let option =
        |at| [at / n, n + at % n, 2 * n + at / n + at % n, 5 * n + at / n - at % n].to_vec();
    let mut matrix = Matrix::plain(2 * n, (0..n * n).map(option));
    matrix.items.resize(6 * n, Kind::Secondary);
    matrix
}

pub fn dominoes(rows: usize, columns: usize) -> Matrix {
    let cells = 0..rows * columns;
    let across = cells.clone().filter(|cell| cell % columns > 0).map(|cell| vec![cell - 1, cell]);
    let down = cells.skip(columns).map(|cell| vec![cell - columns, cell]);
    Matrix::plain(rows * columns, across.chain(down))
}

fn matchings(n: usize) -> Matrix {
    Matrix::plain(n, (0..n).flat_map(|a| (0..a).map(move |b| vec![a, b])))
}

pub fn partitions(n: usize) -> Matrix {
    Matrix::plain(n, (1..1 << n).map(|set| (0..n).filter(|at| set >> at & 1 == 1).collect()))
}

pub fn langford(n: usize) -> Matrix {
    let places = |k: usize| (0..2 * n - k - 2).map(move |at| vec![k, n + at, n + at + k + 2]);
    Matrix::plain(3 * n, (0..n).flat_map(places))
}

pub fn shuffled(mut matrix: Matrix) -> Matrix {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut places: Vec<usize> = (0..matrix.items.len()).collect();
    places.shuffle(&mut rng);
    matrix.items.clone().iter().zip(&places).for_each(|(&kind, &at)| matrix.items[at] = kind);
    matrix.options.iter_mut().flatten().for_each(|entry| entry.0 = places[entry.0]);
    matrix.options.shuffle(&mut rng);
    matrix
}

#[test]
fn every_engine_on_any_number_of_threads() {
    let cases = [
        (queens(9), 352),
        (dominoes(6, 6), 6728),
        (matchings(12), 10395),
        (partitions(8), 4140),
        (langford(8), 300),
    ];
    for (matrix, expected) in cases {
        for engine in [Engine::Auto, Engine::Sweep, Engine::Dlx, Engine::DlxRs] {
            for threads in [1, 2, 5] {
                let solver = Solver::new().engine(engine).threads(threads);
                assert_eq!(solver.count(&matrix.problem()).unwrap(), expected, "{solver:?}");
            }
        }
    }
}

#[test]
fn auto_merges_subproblems_in_any_order_of_items() {
    let cases = [
        (dominoes(12, 12), "53060477521960000", 2_000_000),
        (dominoes(2, 200), "453973694165307953197296969697410619233826", 300_000),
        (matchings(18), "34459425", 200_000),
        (partitions(12), "4213597", 1_000_000),
    ];
    for (matrix, expected, most_nodes) in cases {
        let monitor = Monitor::new();
        let solver = Solver::new().threads(1).monitor(&monitor);
        assert_eq!(solver.count(&shuffled(matrix).problem()).unwrap().to_string(), expected);
        assert!(monitor.nodes() < most_nodes, "{expected}: {} nodes", monitor.nodes());
    }
}

#[test]
fn auto_merges_subproblems_that_fit_in_no_bit_set() {
    let count =
        |matrix: Matrix| Solver::new().count(&shuffled(matrix).problem()).unwrap().to_string();
    let mut half_of_a_hundred = Matrix::plain(1, vec![vec![0]; 100]);
    half_of_a_hundred.items[0] = Kind::Primary(50, 50);
    assert_eq!(count(half_of_a_hundred), "100891344545564193334812497256");

    // The 1,001st Fibonacci number.
    let strip = count(dominoes(2, 1000));
    assert_eq!((strip.len(), &strip[..12], &strip[197..]), (209, "703303677114", "245323403501"));

    let mut coloured = Matrix::plain(80, []);
    coloured.items.push(Kind::Secondary);
    for (item, colour) in (0..80).flat_map(|item| [1, 1, 2].map(|colour| (item, colour))) {
        coloured.options.push(vec![(item, None), (80, Some(colour))]);
    }
    assert_eq!(count(coloured), ((1u128 << 80) + 1).to_string());
}

#[test]
fn a_packing_merges_however_its_holes_are_written() {
    // Eight pieces, each one to eight cells long, on a row of 60: their orders, times their gaps.
    let expected = 40_320 * 10_518_300u64;
    let places = |piece: usize| {
        (8..68 - piece).map(move |at| [piece].into_iter().chain(at..=at + piece).collect())
    };
    let pieces = Matrix::plain(68, (0..8).flat_map(places));
    let mut secondary = pieces.clone();
    secondary.items[8..].fill(Kind::Secondary);
    let mut blanks = pieces.clone();
    (8..68).for_each(|cell| blanks.add([cell]));
    let mut counted = pieces;
    counted.items.push(Kind::Primary(0, 100));
    (8..68).for_each(|cell| counted.add([68, cell]));
    for matrix in [secondary, blanks, counted] {
        let monitor = Monitor::new();
        let solver = Solver::new().engine(Engine::Sweep).budget(1 << 30).monitor(&monitor);
        assert_eq!(solver.count(&shuffled(matrix).problem()).unwrap(), expected);
        assert!(monitor.nodes() < 2000, "{} nodes", monitor.nodes());
    }
}

#[test]
fn the_options_of_the_last_item_are_counted_at_once() {
    // Three items each take another of the secondary ones: on few options, and on many.
    for choices in [60, 240, 900] {
        let options = (0..3 * choices).map(|at| vec![at % 3, 3 + at / 3]);
        let mut matrix = Matrix::plain(3 + choices, options);
        matrix.items[3..].fill(Kind::Secondary);
        let (n, monitor) = (choices as u64, Monitor::new());
        let count = Solver::new().threads(1).monitor(&monitor).count(&matrix.problem()).unwrap();
        assert_eq!(count, n * (n - 1) * (n - 2));
        assert!(monitor.nodes() < 2 * n * n, "{} nodes", monitor.nodes());
    }
}

#[test]
fn a_permanent_is_swept_by_the_subsets_of_one_side() {
    // Ryser's formula for the permanent of a matrix in which half the entries are 1.
    let (n, mut rng) = (22, rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
    let rows: Vec<u32> = (0..n).map(|_| rand::Rng::random_range(&mut rng, 0..1 << n)).collect();
    let term = |columns: u32| {
        let sums = rows.iter().map(|row| i128::from((row & columns).count_ones()));
        sums.product::<i128>() * (-1i128).pow(columns.count_ones())
    };
    let permanent: i128 = (0..1 << n).map(term).sum();
    let ones = (0..n * n).filter(|at| rows[at / n] >> (at % n) & 1 == 1);
    let matrix = Matrix::plain(2 * n, ones.map(|at| vec![at / n, n + at % n]));
    let monitor = Monitor::new();
    let count = Solver::new().monitor(&monitor).count(&matrix.problem()).unwrap();
    assert_eq!(count.to_u128(), Some(permanent as u128));
    assert!(monitor.nodes() < 2 << n, "{} nodes", monitor.nodes());
}

#[test]
fn a_few_items_with_many_choices_are_swept_as_tokens() {
    // Two groups of five items, each of which takes one of its group's 20 secondary items.
    let options = (0..200).map(|at| vec![at % 10, 10 + at / 10 + 20 * (at % 2)]);
    let mut matrix = Matrix::plain(70, options);
    matrix.items[10..].fill(Kind::Secondary);
    let monitor = Monitor::new();
    let solver = Solver::new().engine(Engine::Sweep).monitor(&monitor);
    assert_eq!(solver.count(&matrix.problem()).unwrap(), (20 * 19 * 18 * 17 * 16u64).pow(2));
    assert!(monitor.nodes() < 1000, "{} nodes", monitor.nodes());
}

#[test]
fn a_counter_that_cannot_fill_costs_nothing() {
    let mut matrix = dominoes(8, 8);
    (0..64).for_each(|cell| matrix.add([cell]));
    let nodes = |matrix: &Matrix| {
        let monitor = Monitor::new();
        let solver = Solver::new().engine(Engine::Sweep).monitor(&monitor);
        assert_eq!(solver.count(&matrix.problem()).unwrap(), 179_788_343_101_980_135u64);
        monitor.nodes()
    };
    let plain = nodes(&matrix);
    matrix.items.push(Kind::Primary(0, 32));
    matrix.options[..112].iter_mut().for_each(|domino| domino.push((64, None)));
    assert!(nodes(&matrix) < 2 * plain);
}

#[test]
fn a_tally_past_64_bits_merges_subproblems_wherever_its_marks_lie() {
    let problem = dominoes(2, 100).problem();
    // The two upright dominoes at the ends; Fibonacci numbers count the strips that are left.
    let uprights = [198, 297].map(|at| problem.options().nth(at).unwrap());
    let fibonacci = |n| (0..n).fold((0u128, 1), |(a, b), _| (b, a + b)).0;
    let monitor = Monitor::new();
    let tally = Solver::new().threads(1).monitor(&monitor).tally(&problem, &uprights).unwrap();
    let counts: Vec<_> = tally.values().map(|count| count.to_u128().unwrap()).collect();
    assert_eq!(counts, [97, 98, 99, 98].map(fibonacci));
    assert!(monitor.nodes() < 100_000);
}

#[test]
fn auto_does_not_memoise_where_nothing_repeats() {
    for (matrix, expected) in [(queens(11), 2680), (shuffled(queens(12)), 14200)] {
        let monitor = Monitor::new();
        assert_eq!(Solver::new().monitor(&monitor).count(&matrix.problem()).unwrap(), expected);
        assert_eq!(monitor.method(), "live options");
    }
}

#[test]
fn auto_finds_a_first_solution_of_a_huge_tree_in_little_work() {
    for matrix in [queens(30), queens(40), langford(24), dominoes(20, 20)] {
        let monitor = Monitor::new();
        let first = Solver::new().monitor(&monitor).first(&matrix.problem()).unwrap().unwrap();
        assert!(matrix.allows(&crate::matrix::indices(&first), true));
        assert!(monitor.nodes() < 1_000_000, "{} nodes", monitor.nodes());
    }
}

#[test]
fn estimates_lie_within_their_error_bars_and_repeat() {
    let problem = queens(9).problem();
    let monitor = Monitor::new();
    Solver::new().engine(Engine::Dlx).threads(1).monitor(&monitor).count(&problem).unwrap();
    let estimate = Solver::new().estimate(&problem, 20_000, 5).unwrap();
    for (mean, truth) in [(estimate.solutions, 352.0), (estimate.nodes, monitor.nodes() as f64)] {
        assert!((mean.value - truth).abs() < 4.0 * mean.standard_error, "{mean:?} for {truth}");
        assert!(mean.standard_error < truth / 20.0);
    }
    assert_eq!(Solver::new().threads(3).estimate(&problem, 20_000, 5).unwrap(), estimate);

    let mut three_of_eight = Matrix::plain(1, vec![vec![0]; 8]);
    three_of_eight.items[0] = Kind::Primary(3, 3);
    let mean = Solver::new().estimate(&three_of_eight.problem(), 20_000, 5).unwrap().solutions;
    assert!((mean.value - 56.0).abs() < 4.0 * mean.standard_error, "{mean:?}");
}

#[test]
fn many_options_on_few_items_stay_on_bit_sets() {
    // Three rows of three digits in base 15 whose columns agree; each row is a multiple of 3.
    let mut matrix = Matrix::plain(3, []);
    matrix.items.extend([Kind::Secondary; 3]);
    for (row, number) in (0..3).flat_map(|row| (0..3375).step_by(3).map(move |n| (row, n))) {
        let digits = [number % 15, number / 15 % 15, number / 225].map(Some);
        matrix.options.push([(row, None)].into_iter().chain((3..).zip(digits)).collect());
    }
    let monitor = Monitor::new();
    assert_eq!(Solver::new().monitor(&monitor).count(&matrix.problem()).unwrap(), 1125);
    assert_eq!(monitor.method(), "live options");
}
