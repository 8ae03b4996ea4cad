//! `--shard` and `merge`.

use std::fs;

use dlx_puzzle::Puzzle;
use dlx_puzzle::study::{CountJob, Fingerprint, Question, StoredJob};

use crate::common::{Run, Scratch, assert_refused, program, read, reference, run, stdout, utf16};
use crate::cover::{dominoes, queens, sorted_lines};
use crate::releases::sha256;

/// Runs shard `number` of `total` and returns its part.
fn part(args: &[&str], number: usize, total: usize) -> String {
    stdout(&[args, &[&format!("--shard={number}/{total}")]].concat())
}

fn parts(args: &[&str], total: usize) -> Vec<String> {
    (1..=total).map(|number| part(args, number, total)).collect()
}

/// Merges parts from the files `1.part` and on, where there is nothing else.
fn merge(parts: &[impl AsRef<[u8]>], args: &[&str]) -> Run {
    let scratch = Scratch::new();
    for (at, part) in parts.iter().enumerate() {
        scratch.file(&format!("{}.part", at + 1), part);
    }
    Run::of(program(&["merge"]).args(scratch.names()).args(args).current_dir(scratch.path("")))
}

#[test]
fn counts_add_up_for_any_number_of_shards() {
    let scratch = Scratch::new();
    let (eight, four) = (scratch.file("8", queens(8)), scratch.file("4", queens(4)));
    for total in [1, 2, 3, 7] {
        assert_eq!(merge(&parts(&["cover", &eight], total), &[]).success(), "92\n");
    }
    assert_eq!(merge(&parts(&["cover", &four], 30), &[]).success(), "2\n");
    assert!(part(&["cover", &eight], 4_000_000_000, 4_000_000_000).contains("\"solutions\""));
    let long = scratch.file("long", dominoes(2, 100));
    assert_eq!(merge(&parts(&["cover", &long], 2), &[]).success(), "573147844013817084101\n");
}

#[test]
fn a_part_depends_on_no_engine_threads_memory_or_way_of_saving() {
    let scratch = Scratch::new();
    let clean = scratch.file("clean", dominoes(6, 6));
    let saved = scratch.file("saved", format!("| note\n{}", dominoes(6, 6)).replace('\n', "\r\n"));
    for (command, other) in
        [(["cover", &clean], ["cover", &saved]), (["count", "Jan 4"], ["count", "4 jan"])]
    {
        let expected = part(&command, 2, 3);
        for setting in ["--engine=dlx", "--engine=dlx-rs", "--threads=1", "--memory-limit=1K"] {
            assert_eq!(part(&[&other[..], &[setting]].concat(), 2, 3), expected, "{setting}");
        }
    }
}

#[test]
fn listings_and_limits_merge() {
    let scratch = Scratch::new();
    let file = scratch.file("problem", "0:2|a | x\na x:red\na x:red\na x:blue\na\n");
    for report in ["--list", "--show"] {
        let (args, whole) = (["cover", &file, report], stdout(&["cover", &file, report]));
        assert_eq!(sorted_lines(&merge(&parts(&args, 3), &[]).success()), sorted_lines(&whole));
    }
    let limited = |limit| merge(&parts(&["cover", &file, limit], 3), &[]).success();
    assert_eq!(["--limit=2", "--limit=9", "--limit=10"].map(limited), [">=2\n", ">=9\n", "9\n"]);
    let some = merge(&parts(&["cover", &file, "--list", "--limit=4"], 3), &[]).success();
    assert_eq!(some.lines().count(), 4);
    let mixed = [part(&["cover", &file], 1, 2), part(&["cover", &file, "--limit=3"], 2, 2)];
    assert_eq!(merge(&mixed, &[]).success(), ">=3\n");
}

#[test]
fn every_table_merges_to_the_unsharded_bytes() {
    let all_pairs = merge(&parts(&["count", "--all-pairs"], 3), &[]).success();
    assert_eq!(all_pairs, reference("dragonfjord-all-pairs.csv"));
    for args in [
        &["count", "--dates", "--stats"][..],
        &["count", "--grid", "--no-flip", "--delimiter=;", "--bom"],
        &["count", "--from=2027-12-30", "--to=2029-01-02", "--flip=L,P", "--stats"],
        &["count", "Oct 6", "--with=L=Jan,Feb,Mar,Apr,Jul", "--stats", "--format=json"],
        &["count", "--cells=Feb,Jul"],
        &["count", "Jan 4", "--puzzle=tests/puzzles/twins.toml", "--stats"],
        &["count", "--dates", "--puzzle=tests/puzzles/wide-months.toml"],
    ] {
        assert_eq!(merge(&parts(args, 2), &[]).success(), stdout(args), "{args:?}");
    }
}

#[test]
fn merge_chooses_the_format_and_the_file() {
    let (args, scratch) = (["count", "--from=2026-01-01", "--to=2026-01-03"], Scratch::new());
    let parts = parts(&[&args[..], &["--delimiter=;"]].concat(), 2);
    for name in ["table.md", "table.json"] {
        let [whole, merged] =
            ["whole", "merged"].map(|kind| scratch.path(&format!("{kind}-{name}")));
        stdout(&[&args[..], &["-o", &whole]].concat());
        assert_eq!(merge(&parts, &["-o", &merged]).success(), "");
        assert_eq!(fs::read(merged).unwrap(), fs::read(whole).unwrap());
    }
    let kept = scratch.file("kept.csv", "old");
    merge(&parts[1..], &["-o", &kept]).fails_with(2, &["shard 1 of 2"]);
    assert_eq!(fs::read_to_string(kept).unwrap(), "old");
}

#[test]
fn parts_may_be_joined_reordered_or_saved_again() {
    let scratch = Scratch::new();
    let mut parts = parts(&["cover", &scratch.file("queens", queens(8))], 3);
    parts.reverse();
    let joined = fs::File::open(scratch.file("joined", parts.concat())).unwrap();
    assert_eq!(Run::of(program(&["merge", "-"]).stdin(joined)).success(), "92\n");
    scratch.file("a.part", format!("\u{feff}{}\r\n", parts[0].replace('\n', "\r\n")));
    scratch.file("b.part", parts[1].trim_end());
    scratch.file("c.part", utf16(&parts[2]));
    assert_eq!(stdout(&["merge", &scratch.path("")]), "92\n");
}

#[test]
fn a_wrong_set_is_refused_with_the_shards_to_run_again() {
    let scratch = Scratch::new();
    let (file, other) = (scratch.file("8", queens(8)), scratch.file("7", queens(7)));
    let good = parts(&["cover", &file], 6);
    let with_second = |second: &str| {
        let mut parts = good.clone();
        parts[1] = second.to_owned();
        merge(&parts, &[])
    };
    let again = "run it again with --shard 2/6";
    merge(&[&good[1], &good[4]], &[]).fails_with(2, &["shards 1,3-4,6 of 6 are missing"]);
    with_second(&good[0]).fails_with(2, &["2.part repeats shard 1/6 of 1.part", again]);
    merge(&[&good[..], &good[..1]].concat(), &[]).fails_with(2, &["7.part repeats shard 1/6"]);
    for foreign in [
        part(&["cover", &other], 2, 6),
        part(&["cover", &file], 2, 5),
        part(&["cover", &file, "--list"], 2, 6),
        part(&["count", "Jan 4"], 2, 6),
    ] {
        with_second(&foreign).fails_with(2, &["2.part is foreign", again]);
    }
    for length in [0, 10, 30, 120, good[1].len() - 72, good[1].len() - 2] {
        with_second(&good[1][..length]).fails_with(2, &["2.part is truncated", again]);
    }
    for (old, new) in [("\"solutions\":\"", "\"solutions\":\"1"), ("shard 2/", "shard 3/")] {
        with_second(&good[1].replace(old, new)).fails_with(2, &["2.part was altered", again]);
    }
    with_second(&format!("{}92\n", good[1])).fails_with(2, &["2.part was altered", again]);
    with_second(&good[1].replace("format 1", "format 2")).fails_with(2, &["format 2", "upgrade"]);
    with_second("92\n").fails_with(2, &["2.part is not a part", again]);
    assert_refused(&["merge", "absent.part"], &["cannot read absent.part"]);
    assert_refused(&["merge", &scratch.path("")], &["has no .part file"]);
}

#[test]
fn jobs_that_differ_in_anything_are_foreign() {
    let first = part(&["count", "Jan 4"], 1, 2);
    for other in [&["Jan 5"][..], &["Jan 4", "--no-flip"], &["Jan 4", "--stats"]] {
        let second = part(&[&["count"], other].concat(), 2, 2);
        merge(&[&first, &second], &[]).fails_with(2, &["2.part is foreign"]);
    }
}

#[test]
fn a_file_of_several_foreign_parts_is_named_once() {
    let ours = parts(&["count", "Jan 4"], 2).concat();
    let run = merge(&[ours, parts(&["count", "Jan 5"], 2).concat()], &[]);
    assert_eq!(run.stderr.matches("2.part is foreign").count(), 1, "{run:?}");
}

#[test]
fn a_line_of_endless_first_words_is_a_truncated_part() {
    let text = "dlx-calendar part, format ".repeat(500_000);
    merge(&[text], &[]).fails_with(2, &["1.part is truncated"]);
}

/// The lines of a part, and their checksum.
fn sealed(text: &str) -> String {
    format!("{text}sha256 {}\n", sha256(text.as_bytes()))
}

#[test]
fn a_record_with_a_sound_checksum_cannot_steer_the_terminal() {
    let scratch = Scratch::new();
    let sound = part(&["cover", &scratch.file("problem", "item\nitem\n"), "--show"], 1, 1);
    let text = sound[..sound.rfind("sha256").unwrap()].replace("item", "\\u001b[2J");
    assert_eq!(merge(&[sealed(&text)], &[]).success(), "\\u{1b}[2J\n");
}

#[test]
fn a_grid_of_anything_but_the_dates_is_refused() {
    let puzzle = Puzzle::from_toml("board = 'a b'\npieces.o = '#'").unwrap();
    let (job, mut input) =
        (CountJob::new(&puzzle, Question::All, &[]).unwrap(), Fingerprint::default());
    let mut request = serde_json::to_value(StoredJob::of(&job)).unwrap();
    (request["command"], request["stats"]) = ("count".into(), false.into());
    input.problem(job.problem());
    let mut merged = |grid: bool| {
        request["grid"] = grid.into();
        let fingerprint = format!("fingerprint {}", input.of_job(&request.to_string()));
        let text =
            format!("dlx-calendar part, format 1\nshard 1/1\n{fingerprint}\njob {request}\n");
        merge(&[sealed(&text)], &[])
    };
    assert_eq!(merged(false).success().lines().count(), 3);
    merged(true).fails_with(2, &["another version"]);
}

#[test]
fn the_fingerprint_is_that_of_the_parts_and_costs_no_search() {
    let scratch = Scratch::new();
    let (problem, endless) = (scratch.file("6", queens(6)), scratch.file("40", queens(40)));
    let print = |job: &[&str]| stdout(&[job, &["--shard", "1/2", "--fingerprint"]].concat());
    for job in [
        &["count", "Jan 4", "--format=json"][..],
        &["cover", &problem, "--show"],
        &["design", "--pool", "tests/puzzles/pool-mixed.toml", "--top=3"],
    ] {
        assert_eq!(
            print(job).lines().collect::<Vec<_>>(),
            [part(job, 2, 2).lines().nth(2).unwrap()]
        );
    }
    assert_eq!(print(&["count", "Jan 4"]), print(&["count", "4 january", "--engine=dlx"]));
    assert_ne!(print(&["count", "Jan 4"]), print(&["count", "Jan 4", "--puzzle=therammer"]));
    assert_eq!(print(&["cover", &endless, "--limit=5"]), print(&["cover", &endless]) + "limit 5\n");
}

#[test]
fn shards_are_numbered_from_one() {
    for shard in ["0/4", "5/4"] {
        assert_refused(&["count", "--shard", shard], &["numbered 1 to 4"]);
    }
    for shard in ["1/0", "3", "a/b", "1/99999999999"] {
        assert_refused(&["count", "--shard", shard], &["write I/N"]);
    }
    run(&["cover", "-", "--estimate", "--shard=1/2"]).fails_with(2, &["cannot be used with"]);
}

/// Fails if the format, the cuts or the encoding of a puzzle change without a new format version.
#[test]
fn parts_of_format_1_merge_with_todays() {
    let cases = [
        ("cover", &["cover", "tests/fixtures/part-v1-problem.dlx", "--list"][..]),
        ("count", &["count", "--from=2026-01-01", "--to=2026-01-02", "--stats"]),
    ];
    for (name, args) in cases {
        let mut parts = parts(args, 3);
        parts[1] = read(&format!("tests/fixtures/part-v1-{name}.part"));
        assert_eq!(sorted_lines(&merge(&parts, &[]).success()), sorted_lines(&stdout(args)));
    }
}
