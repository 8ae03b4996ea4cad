//! The workbook of counts, read back by another library.

use std::collections::BTreeMap;

use calamine::{Data, Range, Reader, Xlsx, open_workbook};

use crate::common::{Scratch, reference, stdout};

/// The sheets' names in order, and their cells. No cell may hold a formula.
fn workbook(args: &[&str]) -> (Vec<String>, BTreeMap<String, Range<Data>>) {
    let scratch = Scratch::new();
    stdout(&[&["count", "-o", &scratch.path("counts.xlsx")], args].concat());
    let mut book: Xlsx<_> = open_workbook(scratch.path("counts.xlsx")).unwrap();
    for name in book.sheet_names() {
        assert!(book.worksheet_formula(&name).unwrap().is_empty());
    }
    (book.sheet_names(), book.worksheets().into_iter().collect())
}

fn text(value: &str) -> Data {
    Data::String(value.to_owned())
}

/// The cell of a sheet's first heat map under these headings.
fn tile<'s>(sheet: &'s Range<Data>, row: &str, column: &str) -> &'s Data {
    let headings = sheet.rows().nth(3).unwrap();
    let column = headings.iter().position(|heading| *heading == text(column)).unwrap();
    &sheet.rows().skip(4).find(|cells| cells[0] == text(row)).unwrap()[column]
}

/// What the summary says beside a title.
fn figure<'s>(sheet: &'s Range<Data>, title: &str) -> &'s [Data] {
    &sheet.rows().find(|cells| cells[0] == text(title)).expect(title)[1..3]
}

fn sum(sheet: &Range<Data>) -> f64 {
    sheet
        .cells()
        .map(|(_, _, cell)| if let Data::Float(number) = cell { *number } else { 0.0 })
        .sum()
}

#[test]
fn every_sheet_of_the_pairs_agrees_with_the_reference() {
    let (names, sheets) = workbook(&["--all-pairs"]);
    assert_eq!(names, ["Counts", "Dates", "Pairs", "Summary"]);
    assert_eq!(sheets["Counts"].height(), 904);
    let table = reference("dragonfjord-all-pairs.csv");
    for (line, cells) in table.lines().zip(sheets["Counts"].rows()).skip(1) {
        let [a, b, kind, count] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let count = Data::Float(count.parse().unwrap());
        let label = |name: &str| name.parse().map_or(text(name), Data::Float);
        assert_eq!(cells, [label(a), label(b), text(kind), count.clone()]);
        assert_eq!([tile(&sheets["Pairs"], a, b), tile(&sheets["Pairs"], b, a)], [&count; 2]);
        match kind {
            "date" => assert_eq!(tile(&sheets["Dates"], a, b), &count),
            "impossible-date" => assert_eq!(tile(&sheets["Dates"], a, b), &Data::Empty),
            _ => {}
        }
    }
    let summary = &sheets["Summary"];
    assert_eq!(figure(summary, "Solutions")[0], 59_787.0);
    assert_eq!(figure(summary, "Rows without a solution")[0], 7.0);
    assert_eq!(figure(summary, "Hardest solvable date"), [Data::Float(7.0), text("Oct 6")]);
    assert_eq!(figure(summary, "day-day"), [465.0, 29_433.0].map(Data::Float));

    let first_bin = summary.rows().position(|cells| cells[0] == text("0–19")).unwrap() as u32;
    let bins = |column| sum(&summary.range((first_bin, column), (summary.height() as u32, column)));
    assert_eq!([bins(1), bins(2)], [366.0, 537.0]);
}

#[test]
fn a_weekday_board_gets_a_map_for_each_weekday_and_their_sum() {
    let (names, sheets) = workbook(&["--dates", "--puzzle", "calendarium"]);
    assert_eq!(names, ["Counts", "Dates", "Weekdays", "Summary"]);
    let counts = sheets["Counts"].range((0, 3), (sheets["Counts"].height() as u32, 3));
    assert_eq!([&counts, &sheets["Dates"], &sheets["Weekdays"]].map(sum), [56_340.0; 3]);
    let monday = reference("calendarium-dates.csv").lines().nth(1).unwrap().to_owned();
    assert_eq!(monday, format!("Jan,1,Mon,{}", tile(&sheets["Weekdays"], "Jan", "1")));
}

#[test]
fn a_run_of_days_is_mapped_by_month_and_year() {
    let (_, sheets) = workbook(&["--from", "2026-12-25", "--to", "2027-01-04"]);
    assert_eq!(tile(&sheets["Dates"], "Jan 2027", "4"), &Data::Float(103.0));
    assert_eq!(tile(&sheets["Dates"], "Dec 2026", "24"), &Data::Empty);
    assert_eq!(sum(&sheets["Dates"]), sum(&sheets["Counts"]));
}

#[test]
fn labels_are_kept_exactly_as_text() {
    let (names, sheets) = workbook(&["--all", "--puzzle", "tests/puzzles/hostile-labels.toml"]);
    assert_eq!(names, ["Counts", "Pairs", "Summary"]);
    let labels = ["=1+1", "<b>", "a,\"b\"", "1/2", "@A1", "-2", "&amp;", "Oct-6"].map(text);
    assert_eq!(sheets["Pairs"].rows().nth(3).unwrap()[1..], labels);
    assert_eq!(sheets["Counts"].rows().nth(1).unwrap()[..2], labels[..2]);
}

#[test]
fn a_count_too_long_for_a_number_is_text() {
    let scratch = Scratch::new();
    let rows = format!("a b c d\n{}", "_ _ _ _\n".repeat(31));
    let pieces = "D = { shape = '##', copies = 48 }\nI = { shape = '###', copies = 10 }";
    let puzzle = scratch.file("tall.toml", format!("board = '''\n{rows}'''\n[pieces]\n{pieces}"));
    let count = stdout(&["count", "a b", "--puzzle", &puzzle]);
    assert!(count.trim().len() > 15);
    let (_, sheets) = workbook(&["a b", "--puzzle", &puzzle]);
    assert_eq!(sheets["Table"][(1, 0)], text(count.trim()));
}

#[test]
fn a_board_with_unknown_months_has_no_summary_of_dates() {
    let mentions_dates = |puzzle| {
        let (_, sheets) = workbook(&["--all", "--puzzle", puzzle]);
        sheets["Summary"].cells().any(|(.., cell)| cell.to_string().to_lowercase().contains("date"))
    };
    assert!(mentions_dates("dragonfjord") && !mentions_dates("tests/cases/german-no-labels.toml"));
}
