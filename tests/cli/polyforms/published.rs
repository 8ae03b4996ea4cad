//! The classic counts, by the commands that the manual gives for them.

use crate::common::{assert_refused, read, reference, run, stdout};

/// The puzzles that take more than a moment, with their boxes. The benchmark has them.
const LONG: [&str; 8] = [
    "one-sided,5x18",
    "one-sided,6x15",
    "one-sided,9x10",
    "solid-pentominoes,",
    "tetris-cube,",
    "bedlam-cube,",
    "y-cube,",
    "four-holes,",
];

/// The options, the solutions and the distinct solutions in each row of the manual's tables.
fn rows() -> Vec<[String; 3]> {
    let row = |line: &str| {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let [_, _, options, all, distinct, _] = fields[..] else { return None };
        let options = options.strip_prefix("`--puzzle ")?.strip_suffix('`')?;
        Some([options.to_owned(), all.replace(',', ""), distinct.replace(',', "")])
    };
    read("docs/polyforms.md").lines().filter_map(row).collect()
}

/// The first two fields of a row of the reference table, from the options.
fn key(options: &str) -> String {
    let (puzzle, block) = options.split_once(" --box ").unwrap_or((options, ""));
    format!("{},{block}", puzzle.trim_start_matches("data/polyforms/").trim_end_matches(".toml"))
}

#[test]
fn the_manual_has_every_row_of_the_reference() {
    let rows: Vec<_> = rows()
        .iter()
        .map(|[options, all, distinct]| format!("{},{all},{distinct}", key(options)))
        .collect();
    for line in reference("polyforms.csv").lines().skip(1) {
        let known = line.split(',').take(4).collect::<Vec<_>>().join(",");
        assert!(
            rows.iter().any(|row| *row == known || known.ends_with(',') && row.starts_with(&known)),
            "{line}"
        );
    }
}

#[test]
fn the_quick_counts_are_the_published_ones() {
    let quick: Vec<_> =
        rows().into_iter().filter(|[options, ..]| !LONG.contains(&&*key(options))).collect();
    assert!(quick.len() >= 11);
    for [options, all, distinct] in quick {
        let count = [vec!["count", "--puzzle"], options.split(' ').collect()].concat();
        assert_eq!(stdout(&count).trim(), all, "{options}");
        assert_eq!(stdout(&[&count[..], &["--distinct"]].concat()).trim(), distinct, "{options}");
    }
}

#[test]
fn a_listing_has_as_many_boards_whatever_the_threads() {
    let list = |more: &[&str]| {
        run(&[&["solve", "--all", "--distinct", "--puzzle", "soma"], more].concat())
    };
    let all = list(&[]);
    all.says(&["240 distinct solutions"]);
    assert_eq!(all.stdout.split("\n\n").count(), 240);
    assert_eq!(list(&["--threads", "1", "--memory-limit", "1M"]).stdout, all.stdout);
    let few = list(&["--limit", "2"]);
    assert!(
        all.stdout.starts_with(&few.stdout)
            && few.stderr.contains("240 distinct solutions; showing 2")
    );
    assert_refused(&["solve", "--distinct"], &["--all"]);
}

#[test]
fn a_board_without_symmetry_loses_no_solution() {
    assert_eq!(stdout(&["count", "--dates", "--distinct"]), reference("dragonfjord-dates.csv"));
}
