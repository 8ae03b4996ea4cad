//! `sample`. The chance of each hit is checked beside the sampler, against an exact enumeration.

use std::fs;

use crate::checker::Checker;
use crate::common::{Run, Scratch, assert_refused, program, reference, run, stdout};

/// Most attempts hit on this puzzle, and only its corners and its centre can stay open.
pub const TINY: &str =
    "board = '''\na b c\nd e f\ng h i'''\npieces.D = { shape = '##', copies = 4 }";

/// The fields of each row under the header.
pub fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

/// The rows of a month-day table that were hit, as their labels and first attempt.
fn found(csv: &str) -> Vec<(Vec<&str>, u64)> {
    let hit = rows(csv).into_iter().filter(|row| {
        let [.., hits, first, _] = row[..] else { panic!("{row:?}") };
        assert_eq!(hits == "0", first.is_empty(), "{row:?}");
        hits != "0"
    });
    hit.map(|row| (row[..row.len() - 3].to_vec(), row[row.len() - 2].parse().unwrap())).collect()
}

/// Samples with `--solutions`, checks them against the rules and the table, and returns the run.
fn checked(puzzle: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let file = scratch.path("found.json");
    let run = run(&[&["sample", "--puzzle", puzzle, "--solutions", &file], options].concat());
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let solutions = Checker::of(puzzle).solutions(&fs::read_to_string(&file).unwrap());
    let hit = found(&run.stdout);
    assert!(!hit.is_empty() && solutions.len() == hit.len(), "{puzzle}: {}", run.stderr);
    for (solution, (labels, _)) in solutions.iter().zip(hit) {
        assert_eq!(solution.open.len(), labels.len());
        assert!(solution.open.iter().all(|label| labels.contains(&label.as_str())), "{labels:?}");
    }
    run
}

#[test]
#[ignore = "slow: tens of millions of attempts"]
fn a_seeded_run_finds_a_true_solution_for_all_372_pairs() {
    let run = checked("dragonfjord", &["--seed", "1"]);
    assert_eq!(found(&run.stdout).len(), 372);
    run.says(&["found 372 of 372"]);
}

#[test]
#[ignore = "slow: hits are rare on these"]
fn solutions_are_true_on_weekday_boards() {
    for puzzle in ["weekday", "calendarium"] {
        let run = checked(puzzle, &["--seed", "1", "--attempts", "10M"]);
        assert!(
            run.stdout.starts_with("month,day,weekday,hits,first_attempt,solutions\nJan,1,Mon,")
        );
        assert_eq!(rows(&run.stdout).len(), 372 * 7);
    }
}

#[test]
fn solutions_are_true_on_every_kind_of_puzzle() {
    let files =
        ["twins", "wide-months", "polyhex-hexagon"].map(|f| format!("tests/puzzles/{f}.toml"));
    for puzzle in files.iter().map(String::as_str).chain(["therammer"]) {
        checked(puzzle, &["--seed", "1", "--attempts", "100k"]);
    }
}

#[test]
fn the_table_has_every_pair_with_its_true_count() {
    let table = checked("dragonfjord", &["--seed", "1", "--attempts", "100k"]).stdout;
    assert!(table.starts_with("month,day,hits,first_attempt,solutions\n"));
    let all_pairs = reference("dragonfjord-all-pairs.csv");
    let dates = rows(&all_pairs).into_iter().filter(|row| row[2].ends_with("date"));
    let counts: Vec<_> = rows(&table).iter().map(|row| [row[0], row[1], row[4]]).collect();
    assert_eq!(counts, dates.map(|row| [row[0], row[1], row[3]]).collect::<Vec<_>>());
    assert_eq!(counts.len(), 372);
}

#[test]
fn a_seed_gives_one_table_on_any_threads_and_processor() {
    let args = |seed, threads| {
        [
            "sample",
            "--puzzle",
            "therammer",
            "--coverage",
            "30",
            "--seed",
            seed,
            "--threads",
            threads,
        ]
    };
    let table = stdout(&args("5", "1"));
    assert_eq!(stdout(&args("5", "7")), table);
    let portable = Run::of(program(&args("5", "2")).env("DLX_CALENDAR_PORTABLE", "1"));
    assert_eq!(portable.success(), table);
    assert_ne!(stdout(&args("6", "2")), table);

    // The run stops at the very attempt that reaches its coverage, and a shorter one is its start.
    let hit = found(&table);
    assert_eq!(hit.len(), 112);
    let last = hit.iter().map(|row| row.1).max().unwrap();
    let up_to = |attempts: u64| {
        stdout(&["sample", "--puzzle=therammer", "--seed=5", "--attempts", &attempts.to_string()])
    };
    assert_eq!(up_to(last), table);
    assert_eq!(found(&up_to(last - 1)).len(), 111);
}

#[test]
fn the_seed_that_is_printed_repeats_the_run() {
    let scratch = Scratch::new();
    let args =
        ["sample", "--puzzle", &scratch.file("p.toml", TINY), "--attempts=999", "--keep-going"];
    let first = run(&args);
    first.says(&["in 999 attempts"]);
    let again = run(&[&args[..], &["--seed", first.seed(), "--quiet"]].concat());
    assert_eq!((again.stdout, again.stderr.as_str()), (first.stdout, ""));
}

#[test]
fn unsolvable_rows_do_not_keep_it_running() {
    let scratch = Scratch::new();
    let row = scratch.file("row.toml", "board = 'a b c'\npieces.D = '##'");
    let done = run(&["sample", "--puzzle", &row]);
    assert!(done.stdout.starts_with("cell_a,hits,first_attempt,solutions\n"));
    assert!(done.stdout.contains("\nb,0,,0\n"));
    done.says(&["found 2 of 2", "unsolvable: b"]);

    let none = scratch.file("none.toml", "board = '_ a _'\npieces.D = '##'");
    let done = run(&["sample", "--puzzle", &none, "--keep-going", "--time-limit", "1h"]);
    done.says(&["nothing to sample"]);
    assert_eq!(done.success(), "cell_a,hits,first_attempt,solutions\na,0,,0\n");
}

#[test]
#[ignore = "slow: spends the whole usual budget"]
fn it_gives_up_by_itself_where_a_row_is_never_hit() {
    let scratch = Scratch::new();
    let toml = format!("board = 'a {}b'\npieces.I = '{}'", "_ ".repeat(128), "#".repeat(129));
    let done = run(&["sample", "--puzzle", &scratch.file("p.toml", toml), "--scan", "top-left"]);
    done.says(&["not found: a", "too rare"]);
    assert!(done.success().contains("\na,0,,1\n"));
}

#[test]
fn a_time_limit_ends_a_run_and_says_so() {
    let scratch = Scratch::new();
    let tiny = scratch.file("p.toml", TINY);
    let done = run(&["sample", "--puzzle", &tiny, "--keep-going", "--time-limit", "50ms"]);
    done.says(&["stopped at the time limit"]);
    assert_eq!(rows(&done.success()).len(), 9);
}

#[test]
fn view_shows_the_saved_solutions() {
    let scratch = Scratch::new();
    let (file, page) = (scratch.path("found.json"), scratch.path("found.html"));
    let table = stdout(&["sample", "--seed=1", "--coverage=5", "--solutions", &file]);
    assert_eq!(found(&table).len(), 19);
    let shown = run(&["view", "--solutions", &file, "-o", &page]);
    assert!(shown.status == Some(0) && shown.stderr.contains("19 "), "{}", shown.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_sets_partial_results_beside_the_old_files() {
    use crate::signals::Running;

    let scratch = Scratch::new();
    let (table, saved) = (scratch.file("t.csv", "old"), scratch.file("s.json", "old"));
    let tiny = scratch.file("p.toml", TINY);
    let args = ["sample", "--keep-going", "--time-limit=1m", "--puzzle", &tiny];
    let args = [&args[..], &["-o", &table, "--solutions", &saved]].concat();
    let running = Running::start(program(&args), &[]);
    // A third of a second of processor time is far more than it needs to start sampling.
    running.wait_until(|| running.ticks() >= 33);
    running.send(libc::SIGINT);

    assert!(running.dies_of(libc::SIGINT).contains("t.csv.partial"));
    let read = |name| fs::read_to_string(scratch.path(name)).unwrap();
    assert_eq!([read("t.csv"), read("s.json")], ["old", "old"]);
    let solutions = Checker::of(&tiny).solutions(&read("s.json.partial"));
    assert_eq!((found(&read("t.csv.partial")).len(), solutions.len()), (5, 5));
}

#[test]
fn bad_options_are_refused_before_the_work() {
    assert_refused(&["sample", "--coverage", "101"], &["percentage"]);
    assert_refused(&["sample", "--attempts", "0"], &["whole number"]);
    assert_refused(&["sample", "--time-limit", "soon"], &["30s"]);
    assert_refused(&["sample", "--keep-going"], &["--attempts"]);
    let scratch = Scratch::new();
    assert_refused(&["sample", "--solutions", &scratch.path("no/s.json")], &["directory"]);
    let (one, same) = (scratch.path("x.json"), scratch.path("./x.json"));
    assert_refused(&["sample", "-o", &one, "--solutions", &same], &["same file"]);
    assert!(scratch.names().is_empty());
}
