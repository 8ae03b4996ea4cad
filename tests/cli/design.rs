//! `design`, against the reference table and against counting each set alone.

use std::fs;

use dlx_cover::{Count, Solver};
use dlx_puzzle::study::Design;
use dlx_puzzle::{Flips, PieceId, Source};

use crate::common::{Run, Scratch, assert_refused, counts, program, read, reference, run, stdout};

const RECTANGLE: &str = "data/pools/pool-rectangle.toml";
const HEXOMINOES: &str = "data/pools/pool-hexominoes.toml";
const MIXED: &str = "tests/puzzles/pool-mixed.toml";
const BEST: &str = "data/designs/best-hexomino-set.toml";

/// `solvable_dates,min,max,total` by `count --dates`, which refuses sets that can show no date.
fn counted_alone(puzzle: &str, options: &[&str]) -> String {
    let table = run(&[&["count", "--dates", "--puzzle", puzzle], options].concat()).stdout;
    let counts = counts(&table);
    let solvable = counts.iter().filter(|&&count| count > 0).count();
    let (min, max) = (counts.iter().min().unwrap_or(&0), counts.iter().max().unwrap_or(&0));
    format!("{solvable},{min},{max},{}", counts.iter().sum::<u64>())
}

/// Asserts that a row of the table is what its pieces give as a puzzle of their own.
fn check_row(pool: &str, row: &str, options: &[&str]) {
    let (names, figures) = row.split_once(',').unwrap();
    let pool = read(pool);
    let (head, rest) = pool.split_once("[pieces]\n").unwrap();
    let is_chosen = |line: &&str| names.split(' ').any(|n| line.starts_with(&format!("{n} = ")));
    let pieces: Vec<&str> = rest.lines().filter(is_chosen).collect();
    let scratch = Scratch::new();
    let puzzle = scratch.file("set.toml", format!("{head}[pieces]\n{}", pieces.join("\n")));
    assert_eq!(figures, counted_alone(&puzzle, options), "{names} {options:?}");
}

/// Writes the parts of a job into `scratch`, and returns their paths.
fn parts(scratch: &Scratch, args: &[&str], total: usize) -> Vec<String> {
    let part = |number| {
        let (shard, threads) = (format!("--shard={number}/{total}"), format!("--threads={number}"));
        scratch.file(&format!("{number}.part"), stdout(&[args, &[&shard, &threads]].concat()))
    };
    (1..=total).map(part).collect()
}

fn merge(parts: &[String], args: &[&str]) -> Run {
    Run::of(program(&["merge"]).args(parts).args(args))
}

#[test]
fn the_rectangle_pool_matches_the_reference() {
    assert_eq!(stdout(&["design", "--pool", RECTANGLE]), reference("design-rectangle.csv"));
}

#[test]
fn each_set_of_a_mixed_pool_gets_what_it_would_alone() {
    for options in [&[][..], &["--no-flip"], &["--flip=L,P"]] {
        let table = stdout(&[&["design", "--pool", MIXED], options].concat());
        assert_eq!(table.lines().count(), 1 + 9);
        table.lines().skip(1).for_each(|row| check_row(MIXED, row, options));
    }
}

#[test]
fn a_plain_puzzle_is_a_pool_of_one_set() {
    for puzzle in ["calendarium", "tests/puzzles/wide-months.toml"] {
        let table = stdout(&["design", "--pool", puzzle]);
        let rows: Vec<_> = table.lines().skip(1).map(|r| r.split_once(',').unwrap().1).collect();
        assert_eq!(rows, [counted_alone(puzzle, &[])]);
    }
}

#[test]
fn sets_share_their_search() {
    let nodes = |file: &str| {
        let pool = Source::load(file.as_ref()).unwrap().pool(&Flips::None).unwrap();
        let design = Design::new(&pool, None, 1 << 30, &Default::default()).unwrap();
        design.run(1).unwrap();
        design.nodes()
    };
    let (all, one) = (nodes(RECTANGLE), nodes("dragonfjord"));
    assert!(all < 792 / 10 * one, "{all} nodes for 792 sets, {one} for one");
}

#[test]
fn top_and_save_give_the_best_with_its_flipping_rules() {
    let scratch = Scratch::new();
    let (args, best) = (["design", "--pool", MIXED, "--no-flip"], scratch.path("best.toml"));
    let top = stdout(&[&args[..], &["--top=2", "--save", &best, "--memory-limit=0"]].concat());
    let top: Vec<&str> = top.lines().collect();
    assert_eq!(top, stdout(&args).lines().take(3).collect::<Vec<_>>());
    assert_eq!(top[1].split_once(',').unwrap().1, counted_alone(&best, &[]));
}

#[test]
fn merged_shards_print_and_save_what_one_run_would() {
    let scratch = Scratch::new();
    let (best, other) = (scratch.path("best.toml"), scratch.path("other.toml"));
    for (option, total) in [("--top=3", 2), ("--format=json", 7)] {
        let args = ["design", "--pool", MIXED, "--no-flip", "--save", &best, option];
        let (table, file) = (stdout(&args), fs::read_to_string(&best).unwrap());
        fs::remove_file(&best).unwrap();
        let parts = parts(&scratch, &args, total);
        assert!(!fs::exists(&best).unwrap(), "no shard knows the best set");
        assert_eq!(merge(&parts, &[]).success(), table);
        assert_eq!(fs::read_to_string(&best).unwrap(), file);

        fs::write(&best, "notes").unwrap();
        merge(&parts, &[]).fails_with(2, &["something other than a puzzle"]);
        assert_eq!(merge(&parts, &["--save", &other]).success(), table);
        assert_eq!(fs::read_to_string(&other).unwrap(), file);
        assert_eq!(fs::read_to_string(&best).unwrap(), "notes");
    }
}

#[test]
fn parts_of_format_1_merge_with_todays_and_with_no_other_jobs() {
    let scratch = Scratch::new();
    let args = ["design", "--pool", MIXED, "--no-flip"];
    let mut parts = parts(&scratch, &args, 2);
    parts[1] = "tests/fixtures/part-v1-design.part".to_owned();
    assert_eq!(merge(&parts, &[]).success(), stdout(&args));
    parts[1] = scratch.file("flipped.part", stdout(&["design", "--pool", MIXED, "--shard=2/2"]));
    merge(&parts, &[]).fails_with(2, &["foreign"]);
}

#[test]
fn a_pool_too_large_is_refused_with_its_size() {
    let scratch = Scratch::new();
    let pool = scratch.file("pool.toml", read(HEXOMINOES).replace("count = 1\n", "count = 6\n"));
    assert_refused(&["design", "--pool", &pool], &["1,285,542,720 sets", "too many to finish"]);
}

#[test]
fn a_pool_that_leaves_no_room_for_a_date_states_the_areas() {
    let scratch = Scratch::new();
    let pool = scratch.file("pool.toml", read(RECTANGLE).replace("count = 7", "count = 6"));
    assert_refused(&["design", "--pool", &pool], &["43", "36"]);
}

#[test]
fn a_pool_that_is_no_calendar_ranks_its_sets_by_their_totals() {
    let scratch = Scratch::new();
    let pool = scratch.file(
        "pool.toml",
        "board = '''\na _ _ b\n_ _ _ _\nc _ _ d'''\n[pieces]\nI = '###'\nV = '##/#.'\nO = '##/##'\n\
         L = '###/#..'\nT = '###/.#.'\n[[choose]]\ncount = 3\nfrom = ['I', 'V', 'O', 'L', 'T']",
    );
    let (table, source) =
        (stdout(&["design", "--pool", &pool]), Source::load(pool.as_ref()).unwrap());
    let (pool, mut totals) = (source.pool(&Flips::AsWritten).unwrap(), Vec::new());
    for row in table.lines().skip(1) {
        let (pieces, numbers) = row.split_once(',').unwrap();
        let chosen = (0..5).map(PieceId::new).filter(|&id| pieces.contains(&pool.piece(id).name));
        let puzzle = pool.puzzle(&chosen.collect::<Vec<_>>()).unwrap();
        let total: Count = puzzle.count_all(&Solver::new()).unwrap().iter().map(|row| &row.1).sum();
        assert_eq!(numbers, format!("{},{total},{total},{total}", u8::from(!total.is_zero())));
        totals.push(total);
    }
    assert!(totals.len() == 10 && totals.is_sorted_by(|a, b| a >= b) && !totals[3].is_zero());
}

#[test]
fn totals_past_64_bits_survive_a_part() {
    let scratch = Scratch::new();
    let board = "_ _ _ _ _ _\n".repeat(26);
    let pieces = "V = { shape = '##/#.', copies = 30 }\nD = { shape = '##', copies = 33 }";
    let pool = scratch.file("pool.toml", format!("board = '''\n{board}'''\n[pieces]\n{pieces}"));
    let (total, part) = (stdout(&["count", "--puzzle", &pool]), scratch.path("1.part"));
    stdout(&["design", "--pool", &pool, "--shard", "1/1", "-o", &part]);
    assert!(total.len() > 21 && stdout(&["merge", &part]).ends_with(&format!(",{total}")));
}

#[test]
fn no_file_is_lost_to_save() {
    let scratch = Scratch::new();
    let (pool, table) = (scratch.file("pool.toml", read(MIXED)), scratch.path("table.csv"));
    assert_refused(&["design", "--pool", &pool, "--save", &pool], &["would replace the input"]);
    assert_refused(&["design", "--pool", &pool, "--save", &table, "-o", &table], &["same file"]);
    assert_refused(&["design", "--pool", &pool, "--save", "nowhere/best.toml"], &["cannot write"]);
    assert_eq!(scratch.names(), ["pool.toml"]);
    assert_eq!(fs::read_to_string(pool).unwrap(), read(MIXED));
}

#[test]
#[ignore = "slow: all 27,720 sets"]
fn the_hexomino_pool_holds_the_rectangle_pool_and_yields_the_shipped_set() {
    let scratch = Scratch::new();
    let table = stdout(&["design", "--pool", HEXOMINOES, "--save", &scratch.path("best.toml")]);
    assert_eq!(fs::read_to_string(scratch.path("best.toml")).unwrap(), read(BEST));
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert_eq!(rows.len(), 27_720);
    let rectangles = rows.iter().filter_map(|row| row.strip_prefix("H17 "));
    assert!(rectangles.eq(reference("design-rectangle.csv").lines().skip(1).map(|row| &row[2..])));
    rows.iter().step_by(997).for_each(|row| check_row(HEXOMINOES, row, &[]));
}
