//! The sampler against the method as it is stated, followed through every shuffle and corner.

use std::collections::BTreeMap;

use super::*;
use crate::{Board, Shape};

/// Every order of `0..count`.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let Some(last) = count.checked_sub(1) else { return vec![vec![]] };
    let insertions = |order: Vec<usize>| {
        (0..count).map(move |at| [&order[..at], &[last], &order[at..]].concat())
    };
    orders(last).into_iter().flat_map(insertions).collect()
}

/// The first position of a form on the free cells, in a scan whose rows and columns run this way.
fn scan(board: &Board, form: &Shape, free: &CellSet, (down, right): (i32, i32)) -> Option<CellSet> {
    board.positions(form).filter(|cells| cells.is_subset(free)).min_by_key(|cells| {
        let point = board.point(cells.iter().next().unwrap());
        (down * point.row, right * point.column)
    })
}

/// The chance that an attempt ends with each set of free cells, and all its pieces placed.
fn exact_chances(puzzle: &Puzzle, corners: &[(i32, i32)]) -> BTreeMap<CellSet, f64> {
    let board = puzzle.board();
    let pieces = puzzle.pieces().iter().flat_map(|piece| std::iter::repeat_n(piece, piece.copies));
    let forms: Vec<Vec<Shape>> = pieces.map(|piece| piece.forms()).collect();
    let (shuffles, mut chances) = (orders(forms.len()), BTreeMap::new());
    for shuffle in &shuffles {
        let mut states = BTreeMap::from([(board.cells().collect(), 1.0 / shuffles.len() as f64)]);
        for forms in shuffle.iter().map(|&piece| &forms[piece]) {
            let mut next = BTreeMap::new();
            for (free, chance) in states {
                let scans =
                    |form| corners.iter().filter_map(|&c| scan(board, form, &free, c)).collect();
                let landings: Vec<Vec<CellSet>> = forms.iter().map(scans).collect();
                // Twelve forms have too many orders; by symmetry each that fits is first as often.
                let fitting = landings.iter().filter(|cells| !cells.is_empty()).count();
                for cells in landings.into_iter().flatten() {
                    *next.entry(&free - &cells).or_default() +=
                        chance / (fitting * corners.len()) as f64;
                }
            }
            states = next;
        }
        states.into_iter().for_each(|(free, chance)| *chances.entry(free).or_default() += chance);
    }
    chances
}

fn sampler(scan: Scan, coverage: Option<f64>, budget: Budget) -> Sampler {
    Sampler { seed: 1, scan, coverage, budget, time_limit: None, memory_limit: 1 << 20 }
}

fn with_sample(toml: &str, sampler: &Sampler, check: impl FnOnce(Sample)) {
    let puzzle = Puzzle::from_toml(toml).unwrap();
    let job = CountJob::new(&puzzle, Question::All, &[]).unwrap();
    let counts = job.run(&Solver::new()).unwrap();
    check(sampler.sample(&counts, &Solver::new()));
}

fn assert_exact_frequencies(toml: &str) {
    const ATTEMPTS: u64 = 60_000;
    let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    for (scan, corners) in [(Scan::Random, &corners[..]), (Scan::TopLeft, &corners[..1])] {
        with_sample(toml, &sampler(scan, None, Budget::AtMost(ATTEMPTS)), |sample| {
            let puzzle = sample.counts.job().puzzle();
            let chances = exact_chances(puzzle, corners);
            assert!(sample.covered() >= 2 && sample.total_hits() > 500, "too few to judge: {toml}");
            for (open, &hits) in sample.counts.job().rows().zip(&sample.hits) {
                let chance = chances.get(&puzzle.board().cells_of(open)).copied().unwrap_or(0.0);
                let expected = chance * ATTEMPTS as f64;
                let deviation = (expected * (1.0 - chance)).sqrt();
                assert!(
                    (hits as f64 - expected).abs() <= 4.5 * deviation,
                    "{scan:?}, {}: {hits} hits for {expected:.1} in {toml}",
                    puzzle.board().describe(open),
                );
            }
        });
    }
}

const RAGGED: &str = "board = '''\na b c\nd e f g\nh i j k'''\n\
                      pieces = { L = '###/#..', V = '##/#.', D = '##' }";

#[test]
fn hits_have_the_exact_frequencies_on_a_ragged_board() {
    assert_exact_frequencies(RAGGED);
}

#[test]
fn hits_have_the_exact_frequencies_with_copies_and_one_sided_pieces() {
    assert_exact_frequencies(
        "flip = false\nboard = '''\na a b c\nd e _ f\ng h i .'''\n\
         pieces = { S = '.##/##.', D = { shape = '##', copies = 2 }, M = '#' }",
    );
}

#[test]
fn hits_have_the_exact_frequencies_on_a_hex_grid() {
    assert_exact_frequencies(
        "grid = 'hex'\nboard = '''\na b c .\nd e f g\n. h i j'''\n\
         pieces = { F = '###./...#', B = '#./##', D = '##' }",
    );
}

#[test]
fn hits_have_the_exact_frequencies_on_boards_of_several_words() {
    // A bar fills one row and the other two pieces most of another, far enough along that their
    // cells and positions straddle words.
    for width in [35, 70, 120] {
        let row = |name| (0..width).map(|at| format!("{name}{at} ")).collect::<String>();
        let [bar, long, short] = [width, width - 3, 2].map(|cells| "#".repeat(cells));
        assert_exact_frequencies(&format!(
            "board = '''\n{}\n{}'''\npieces = {{ A = '{bar}', B = '{long}', C = '{short}' }}",
            row("a"),
            row("b"),
        ));
    }
}

#[test]
fn a_row_that_no_scan_reaches_ends_the_run() {
    let toml = "board = 'a b c'\npieces.D = '##'";
    with_sample(toml, &sampler(Scan::TopLeft, Some(100.0), Budget::GiveUpBy(50_000)), |sample| {
        assert_eq!(sample.ending, Ending::GaveUp);
        assert_eq!(sample.hits, [0, 0, sample.attempts]);
        assert_eq!((sample.attempts_to(50.0), sample.attempts_to(100.0)), (Some(1), None));
        assert_eq!(sample.share(), Some(0.5));
    });
}

#[test]
fn a_goal_far_out_of_reach_is_given_up_early() {
    // The three free cells can be any of 560 sets, but a scan fills the board from its ends.
    let toml = "board = 'a b c d e f g h i j k l m n o p'\npieces.M = { shape = '#', copies = 13 }";
    with_sample(toml, &sampler(Scan::Random, Some(100.0), Budget::GiveUpBy(400_000)), |sample| {
        assert_eq!((sample.ending, sample.counts.solvable()), (Ending::GaveUp, 560));
        assert!((40_000..50_000).contains(&sample.attempts), "{}", sample.attempts);
    });
}

#[test]
fn pieces_without_copies_change_nothing() {
    // The unused pieces have more placements than 16 bits can number.
    let toml = "box = [8, 8]\ninclude = ['heptominoes', 'octominoes']\ncopies = 0\n\
                pieces.Q = { shape = '####/####/####/####', copies = 4 }";
    with_sample(toml, &sampler(Scan::TopLeft, None, Budget::AtMost(100)), |sample| {
        assert_eq!(sample.hits, [100]);
    });
    let empty = Puzzle::from_toml("board = 'a b'\npieces.o = { shape = '#', copies = 0 }").unwrap();
    assert!(Sampler::table(&empty, true).unwrap_err().to_string().contains("one piece"));
}

#[test]
fn distinct_solutions_are_exact_or_marked() {
    let roomy = sampler(Scan::Random, None, Budget::AtMost(5000));
    let toml = "board = '''\n_ _ _ _\n_ _ _ _'''\npieces.D = { shape = '##', copies = 4 }";
    with_sample(toml, &roomy, |sample| {
        assert_eq!((sample.distinct, sample.is_distinct_exact), (5, true));
    });
    with_sample(toml, &Sampler { memory_limit: 200, ..roomy }, |sample| {
        assert_eq!((sample.distinct, sample.is_distinct_exact), (2, false));
    });
}
