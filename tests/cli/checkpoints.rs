//! `--checkpoint`: counts that are stopped and go on, and files that are refused.

use std::fs;

use crate::common::{Scratch, assert_refused, reference, run, stdout};
use crate::cover::queens;

const DOMINOES: &str = "data/polyforms/dominoes.toml";

fn with<'a>(job: &[&'a str], file: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [job, &["--checkpoint", file], more].concat()
}

/// Kills the job four times, each at a seeded moment after a save, and asserts that it still ends with
/// the right result. Returns whether any saved checkpoint contained `word`.
#[cfg(unix)]
fn survives(job: &[&str], memories: [&str; 2], word: &str) -> bool {
    use rand::{Rng, SeedableRng};
    use std::time::Duration;

    let (scratch, mut rng) =
        (Scratch::new(), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(job.len() as u64));
    let (file, mut has_word) = (scratch.path("progress"), false);
    for (stop, signal) in
        [libc::SIGKILL, libc::SIGTERM, libc::SIGKILL, libc::SIGINT].into_iter().enumerate()
    {
        let (before, threads) = (fs::read(&file).ok(), rng.random_range(1..4).to_string());
        let limits = [
            "--checkpoint-every",
            "5ms",
            "--threads",
            &threads,
            "--memory-limit",
            memories[stop % 2],
        ];
        let mut command = crate::common::program(&with(job, &file, &limits));
        command.stdout(std::process::Stdio::null());
        let mut running = crate::signals::Running::start(command, &[]);
        while !running.has_ended() && fs::read(&file).ok() == before {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(rng.random_range(0..10_000)));
        if !running.has_ended() {
            running.send(signal);
        }
        while !running.has_ended() {
            std::thread::sleep(Duration::from_millis(1));
        }
        has_word |= String::from_utf8_lossy(&fs::read(&file).unwrap()).contains(word);
    }
    assert_eq!(stdout(&with(job, &file, &[])), stdout(job), "{job:?}");
    has_word
}

#[test]
#[cfg(unix)]
fn a_sweep_goes_on_from_its_states() {
    assert!(survives(
        &["count", "--puzzle", DOMINOES, "--box", "18x18"],
        ["1G", "100M"],
        "\nstates "
    ));
}

#[test]
#[cfg(unix)]
fn a_tree_goes_on_from_its_pieces() {
    let scratch = Scratch::new();
    let file = scratch.file("queens.dlx", queens(14));
    assert!(survives(&["cover", &file], ["1G", "10M"], "\nsubproblem "));
}

#[test]
#[cfg(unix)]
fn many_pieces_and_a_table_go_on_from_their_batches() {
    assert!(survives(
        &["count", "--distinct", "--puzzle", "pentomino-6x10"],
        ["0", "4M"],
        "\nrange "
    ));
    assert!(survives(&["count", "--all", "--puzzle", "calendarium"], ["8M", "5M"], "\nrange "));
}

#[test]
#[cfg(unix)]
fn a_strip_goes_on_from_its_last_term() {
    let job = [
        "sequence",
        "--puzzle",
        "tests/cases/bars-and-squares.toml",
        "--box",
        "7xn",
        "--n",
        "1..400",
    ];
    assert!(survives(&job, ["1G", "1G"], "\ntotal -1 "));
}

#[test]
fn a_time_limit_saves_and_a_finished_job_needs_no_search() {
    let scratch = Scratch::new();
    let (problem, file) = (scratch.file("queens.dlx", queens(11)), scratch.file("progress", ""));
    let job = ["cover", &problem];
    let stopped = run(&with(&job, &file, &["--time-limit", "1us"]));
    assert!(
        stopped.stdout.starts_with(">=")
            && stopped.stderr.contains("run the same command to go on"),
        "{stopped:?}"
    );
    assert_eq!(stdout(&with(&job, &file, &[])), "2680\n");
    let again = run(&with(&job, &file, &[]));
    again.says(&["0 nodes", "from a checkpoint"]);
    assert_eq!(again.success(), "2680\n");
}

#[test]
fn a_time_limit_stops_the_checker_after_a_saved_count() {
    let scratch = Scratch::new();
    let (problem, file) = (scratch.file("queens.dlx", queens(13)), scratch.path("progress"));
    assert_eq!(stdout(&with(&["cover", &problem], &file, &[])), "73712\n");
    run(&with(&["cover", &problem], &file, &["--verify", "--time-limit", "50ms"]))
        .fails_with(1, &["time ran out"]);
}

#[test]
fn every_kind_of_count_is_the_same_with_a_checkpoint() {
    let scratch = Scratch::new();
    let (lines, costs) = (
        scratch.file("lines", "Oct 6\nJan 25\nOct 6\n"),
        scratch.file("p.dlx", "a b\na |2\nb\na b |-1\n"),
    );
    let jobs: [&[&str]; 9] = [
        &["count", "--all-pairs"],
        &["count", "--dates", "--shard", "2/3"],
        &["count", "--each", &lines],
        &["count", "--distinct", "--verify", "--puzzle", DOMINOES, "--box", "6x6"],
        &["count", "--by", "D", "--puzzle", "tests/cases/monomer-dimer.toml"],
        &["cover", &costs, "--by-cost"],
        &["cover", "tests/cases/hub.dlx"],
        &["sequence", "--puzzle", DOMINOES, "--box", "nxn", "--n", "0..8"],
        &["sequence", "--puzzle", DOMINOES, "--box", "3xn", "--gf"],
    ];
    for (at, job) in jobs.into_iter().enumerate() {
        let (file, expected) = (scratch.path(&at.to_string()), stdout(job));
        for _ in 0..2 {
            assert_eq!(stdout(&with(job, &file, &[])), expected, "{job:?}");
        }
    }
}

#[test]
fn a_file_that_is_not_this_jobs_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let file = scratch.path("progress");
    assert_eq!(stdout(&["count", "Oct 6", "--checkpoint", &file]), "7\n");
    let sound = fs::read_to_string(&file).unwrap();
    for (date, content, cause) in [
        ("Oct 7", sound.clone(), "another job"),
        ("Oct 6", sound.replace("total 1 7", "total 1 8"), "damaged"),
        ("Oct 6", sound[..sound.len() / 2].to_owned(), "damaged"),
        ("Oct 6", sound.replace("format 1", "format 2"), "later format"),
        ("Oct 6", "my thesis".to_owned(), "not a checkpoint"),
    ] {
        fs::write(&file, &content).unwrap();
        assert_refused(&["count", date, "--checkpoint", &file], &[cause, &file]);
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
    assert_refused(&["count", "Oct 6", "--checkpoint", &file, "-o", &file], &["same file"]);
    assert_refused(&["count", "Oct 6", "--checkpoint", "-"], &["regular file"]);
    assert_refused(&["count", "--dates", "--stats", "--checkpoint", &file], &["--stats"]);
    assert_refused(&["cover", "-", "--list", "--checkpoint", &file], &["--list"]);
}

#[test]
fn stored_checkpoints_go_on() {
    let scratch = Scratch::new();
    let problem = scratch.file("queens.dlx", queens(13));
    let jobs: [(&str, &[&str], String); 3] = [
        (
            "states",
            &["count", "--puzzle", DOMINOES, "--box", "12x12"],
            "53060477521960000\n".into(),
        ),
        ("pieces", &["cover", &problem], "73712\n".into()),
        ("batches", &["count", "--all-pairs"], reference("dragonfjord-all-pairs.csv")),
    ];
    for (name, job, expected) in jobs {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/checkpoint-1");
        let stored = fs::read(format!("{folder}/{name}.checkpoint")).unwrap();
        assert!(String::from_utf8_lossy(&stored).contains("\nsubproblem "));
        // Without token subsets, the table's batches do not fit the sweep's states, and are taken apart.
        for more in [&[][..], &["--without", "token-subsets"]] {
            assert!(stdout(&with(job, &scratch.file(name, &stored), more)) == expected, "{name}");
        }
    }
}

#[test]
fn a_shard_of_a_count_that_lives_on_merging_points_to_checkpoints() {
    let scratch = Scratch::new();
    let warns = |job: &[&str]| {
        run(&[job, &["--shard", "1/8", "--time-limit", "3s"]].concat())
            .stderr
            .contains("--checkpoint")
    };
    assert!(warns(&["count", "--puzzle", DOMINOES, "--box", "10x10"]));
    assert!(!warns(&["cover", &scratch.file("queens.dlx", queens(11))]));
}
