//! `solve --all` over a whole table.

use std::collections::{BTreeMap, BTreeSet};

use crate::checker::{Checker, Position};
use crate::common::{Scratch, assert_refused, reference, run, stdout};

const WITH: &str = "--with=O=Jan,Feb,Jul,Aug,1,2";

#[test]
fn the_dates_have_the_solutions_of_the_reference_in_calendar_order() {
    let json = stdout(&["solve", "--all", "--dates", "--format=json"]);
    let solutions = Position::parse_all(&json);
    let row = |row: &[Position]| format!("{},{}\n", row[0].open.join(","), row.len());
    let table: String = solutions.chunk_by(|a, b| a.open == b.open).map(row).collect();
    assert_eq!(format!("month,day,solutions\n{table}"), reference("dragonfjord-dates.csv"));
    let first = Position::parse_all(&stdout(&["solve", "--all", "Jan 1", "--format=json"]));
    assert_eq!(solutions[..first.len()], first);
}

#[test]
fn a_stream_has_the_same_solutions_as_a_sorted_list() {
    for table in ["--dates", "--all-pairs"] {
        let list = |memory| stdout(&["solve", "--all", table, WITH, "--format=json", memory]);
        let sorted = Checker::of("dragonfjord").solutions(&list("--memory-limit=1G"));
        let mut found: BTreeMap<String, usize> = BTreeMap::new();
        sorted.iter().for_each(|one| *found.entry(one.open.join(",")).or_default() += 1);
        for row in stdout(&["count", table, WITH]).lines().skip(1) {
            let fields: Vec<&str> = row.split(',').collect();
            let count = found.remove(&fields[..2].join(",")).unwrap_or(0);
            assert_eq!(count.to_string(), fields[fields.len() - 1], "{row}");
        }
        assert!(found.is_empty());
        let streamed = Position::parse_all(&list("--memory-limit=20K"));
        assert_eq!(streamed.len(), sorted.len());
        assert_eq!(BTreeSet::from_iter(streamed), BTreeSet::from_iter(sorted));
    }
}

#[test]
fn a_limit_ends_the_search_and_the_page_loads_the_list() {
    let scratch = Scratch::new();
    let (json, page) = (scratch.path("some.json"), scratch.path("some.html"));
    stdout(&["solve", "--all", "--dates", WITH, "--limit=50", "-o", &json]);
    let view = run(&["view", "--solutions", &json, "-o", &page]);
    view.says(&["50 of the"]);
    let large = ["solve", "--all", "--dates", "--puzzle=weekday", "--limit=3"];
    assert_eq!(stdout(&large).split("\n\n").count(), 3);
}

#[test]
fn a_table_needs_all_and_a_solution() {
    assert_refused(&["solve", "--dates"], &["--all"]);
    assert_refused(&["solve", "--all", "--dates", "Oct 6"], &["--dates"]);
    let no_month = [
        "--with=O=Jan,Feb,Mar,Jul,Aug,Sep",
        "--with=P=Apr,May,Jun,Oct,Nov",
        "--with=V=Dec,6,13,12,11",
    ];
    run(&[&["solve", "--all", "--dates"], &no_month[..]].concat()).fails_with(1, &["no solution"]);
}
