//! `view`: what the page embeds. `tests/browser/` drives the page itself.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::common::{Scratch, assert_refused, read, reference, stdout, utf16};

fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn data(args: &[&str]) -> Value {
    data_of(&stdout(&[&["view"], args].concat()))
}

/// The labels, count, face-up count and embedded solutions of each row.
fn rows(data: &Value) -> Vec<(String, u64, u64, u64)> {
    let name =
        |label: &Value| data["labels"][label.as_u64().unwrap() as usize]["name"].as_str().unwrap();
    let number = |text: &Value| text.as_str().unwrap().parse().unwrap();
    let shelves = data["shelves"].as_array().unwrap().iter();
    let held: BTreeMap<_, _> = shelves.map(|s| (s[0].as_u64(), s[1].as_u64().unwrap())).collect();
    let row = |(row, at): (&Value, u64)| {
        let labels: Vec<&str> = row[0].as_array().unwrap().iter().map(name).collect();
        (labels.join(","), number(&row[1]), number(&row[2]), *held.get(&Some(at)).unwrap_or(&0))
    };
    data["rows"].as_array().unwrap().iter().zip(0..).map(row).collect()
}

#[test]
fn the_default_page_holds_every_solution_within_its_size() {
    let page = stdout(&["view"]);
    assert!(page.len() <= 1_500_000, "{} bytes", page.len());
    assert_eq!(page, stdout(&["view", "--threads", "1"]));
    let data = data_of(&page);
    let shelves = data["shelves"].as_array().unwrap().iter();
    let bytes = shelves.flat_map(|s| BASE64_STANDARD.decode(s[3].as_str().unwrap()).unwrap());
    let bytes: Vec<u8> = bytes.collect();
    assert_eq!(bytes.chunks(8).collect::<BTreeSet<_>>().len(), 59_787);

    let rows = rows(&data);
    assert!(rows.iter().all(|row| row.1 == row.3));
    let figures: Vec<String> = rows.iter().map(|r| format!("{},{},{},", r.0, r.1, r.2)).collect();
    for line in reference("dragonfjord-stats.csv").lines().skip(1) {
        assert!(figures.iter().any(|start| line.starts_with(start)), "{line}");
    }
}

fn assert_sampled(puzzle: &str, dates: &str) {
    let page = stdout(&["view", "--puzzle", puzzle]);
    assert!(page.len() <= 1_500_000, "{} bytes", page.len());
    let rows = rows(&data_of(&page));
    assert!(rows.iter().any(|row| row.3 < row.1));
    assert!(rows.iter().all(|row| row.3 <= row.1));
    let sorted = |labels: &str| labels.split(',').map(str::to_owned).collect::<BTreeSet<_>>();
    let held: BTreeMap<_, _> = rows.iter().map(|row| (sorted(&row.0), row)).collect();
    for line in reference(dates).lines().skip(1) {
        let (labels, count) = line.rsplit_once(',').unwrap();
        let (row, count) = (held[&sorted(labels)], count.parse::<u64>().unwrap());
        assert!(row.1 == count && row.3 >= count.min(10), "{line}");
    }
}

#[test]
fn with_too_many_solutions_each_date_keeps_some_and_its_true_count() {
    assert_sampled("therammer", "therammer-dates.csv");
}

#[test]
#[ignore = "slow: millions of solutions"]
fn the_weekday_board_fits_on_a_page_too() {
    assert_sampled("weekday", "weekday-dates.csv");
}

#[test]
fn countless_solutions_are_sampled_without_meeting_them_all() {
    let scratch = Scratch::new();
    let board = format!("a b c _\n{}", "_ _ _ _\n".repeat(21));
    let pieces = "D = { shape = '##', copies = 42 }\nI = '###'";
    let puzzle = scratch.file("tall.toml", format!("board = '''\n{board}'''\n[pieces]\n{pieces}"));
    let rows = rows(&data(&["--puzzle", &puzzle]));
    assert_eq!(rows.len(), 3);
    for (label, count, _, held) in rows {
        assert_eq!(stdout(&["count", &label, "--puzzle", &puzzle]), format!("{count}\n"));
        assert!(count > 8_000_000 && held > 1000, "{label}: {held} of {count}");
    }
}

#[test]
fn text_from_a_puzzle_file_cannot_leave_its_place_in_the_page() {
    let page = stdout(&["view", "--puzzle", "tests/puzzles/hostile-labels.toml"]);
    assert_eq!(page.matches("</script>").count(), 3);
    assert!(["<b>", "<i>", "<u>"].iter().all(|tag| !page.contains(tag)));
    assert_eq!(data_of(&page)["name"], "</script><i>{{data}}");
}

const SAVED: &str = "tests/fixtures/solutions.json";

#[test]
fn a_file_of_solutions_reads_the_same_however_it_was_saved() {
    let clean = data(&["--solutions", SAVED]);
    let held: Vec<_> = rows(&clean).into_iter().filter(|row| row.3 > 0).collect();
    assert_eq!(held, [("Oct,6".to_owned(), 7, 0, 2)]);

    let (scratch, text) = (Scratch::new(), read(SAVED));
    let list: Vec<Value> = serde_json::from_str(&text).unwrap();
    let pretty = serde_json::to_string_pretty(&list).unwrap();
    let variants: [Vec<u8>; 11] = [
        format!("\u{feff}{}", pretty.replace('\n', "\r\n")).into(),
        utf16(&text),
        format!("{}\n{}\n", list[1], list[0]).into(),
        format!("\u{feff}{text}\u{feff}{text}").into(),
        format!("[{}]\n{}\n", list[0], list[1]).into(),
        format!("{}\n[{}]\n", list[0], list[1]).into(),
        format!("[]{text}{}", list[0]).into(),
        format!("```json\n{pretty}\n```\n").into(),
        text.replace("[0,2]", r#"["0",2.0]"#).into(),
        text.replace(r#"["Oct","6"]"#, r#"[6,"october"],"note":1"#).into(),
        text.replace(r#""open":["Oct","6"],"#, "").replace(r#""flipped":true,"#, "").into(),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        assert!(
            data(&["--solutions", &scratch.file("s.json", bytes)]) == clean,
            "variant {number}"
        );
    }
}

#[test]
fn a_wrong_solution_in_a_file_is_named() {
    let (scratch, text) = (Scratch::new(), read(SAVED));
    let refused = |words: &str, spoil: fn(&mut Value)| {
        let mut list: Value = serde_json::from_str(&text).unwrap();
        spoil(&mut list[1]);
        let file = scratch.file("bad.json", list.to_string());
        assert_refused(&["view", "--solutions", &file], &["bad.json", "solution 2", words]);
    };
    refused("no piece `Q`", |s| s["pieces"][0]["name"] = json!("Q"));
    refused("[0, 6], which is no cell", |s| s["pieces"][0]["cells"][0] = json!([0, 6]));
    refused("another shape", |s| s["pieces"][0]["cells"][0] = json!([6, 0]));
    refused("placed too often", |s| s["pieces"][1] = s["pieces"][0].clone());
    refused("overlaps", |s| {
        s["pieces"][3]["cells"] = json!([[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]])
    });
    refused("only 7 of the 8", |s| _ = s["pieces"].as_array_mut().unwrap().pop());
    refused("leave Oct 6 open", |s| s["open"][1] = json!("7"));
    assert_refused(&["view", "--solutions", SAVED, "--no-flip"], &["may not be turned over"]);
    for (content, words) in
        [("", "no solution"), ("[]", "no solution"), ("a,b", "line 1"), ("[1]", "`pieces`")]
    {
        assert_refused(&["view", "--solutions", &scratch.file("bad.json", content)], &[words]);
    }
    assert_refused(&["view", "--solutions", "missing.json"], &["cannot read missing.json"]);
}

#[test]
fn a_solution_with_spare_pieces_must_still_place_enough_and_cover_enough() {
    let scratch = Scratch::new();
    let file = "board = 'a _ ? ?'\noptional = '?'\npieces.D = { shape = '##', copies = [1, 2] }";
    let puzzle = scratch.file("loose.toml", file);
    let saved = |cells: &[[[u8; 2]; 2]]| {
        let pieces: Vec<_> = cells.iter().map(|at| json!({"name": "D", "cells": at})).collect();
        scratch.file("s.json", json!({ "pieces": pieces }).to_string())
    };
    let page = data(&["--puzzle", &puzzle, "--solutions", &saved(&[[[0, 0], [0, 1]]])]);
    assert_eq!(rows(&page), [(String::new(), 2, 2, 1)]);
    for (cells, words) in [
        (&[][..], "placed too seldom"),
        (&[[[0, 2], [0, 3]]], "does not cover"),
        (&[[[0, 1], [0, 2]]], "leaves 1 labelled cell open"),
    ] {
        assert_refused(&["view", "--puzzle", &puzzle, "--solutions", &saved(cells)], &[words]);
    }
}

#[test]
fn a_tour_page_has_the_tour_that_tour_prints() {
    let range = ["--from", "2028-02-27", "--to", "2028-03-01"];
    let data = data(&[&["--tour"], &range[..]].concat());
    assert_eq!(data["tour"], json!(["2028-02-27", "2028-02-28", "2028-02-29", "2028-03-01"]));
    assert_eq!(data["datesCsv"]["text"], stdout(&[&["tour"], &range[..]].concat()));
    assert_refused(&["view", "--tour"], &["--to"]);
    assert_refused(&["view", "--to", "Jan 9"], &["--tour"]);
    assert_refused(&["view", "--tour", "--from=2000-01-01", "--to=2020-01-01"], &["ten years"]);
}

#[test]
#[cfg(unix)]
fn open_hands_the_finished_page_to_the_browser() {
    use std::os::unix::fs::PermissionsExt;

    use crate::common::{Run, program};
    use std::{fs, thread, time::Duration};

    let scratch = Scratch::new();
    let script = "#!/bin/sh\ncp \"$1\" \"$0.part\" && mv \"$0.part\" \"$0.saw\"\n";
    let browser = scratch.file("browser", script);
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = program(&["view", "--open", "--puzzle=tests/puzzles/hostile-labels.toml"]);
    assert_eq!(
        Run::of(command.env("BROWSER", browser).env("TMPDIR", scratch.path(""))).success(),
        ""
    );
    let seen = (0..3000).find_map(|_| {
        thread::sleep(Duration::from_millis(10));
        fs::read_to_string(scratch.path("browser.saw")).ok()
    });
    assert!(seen.unwrap().ends_with("</html>\n"));
    assert_refused(&["view", "--open", "-o", "/dev/null"], &["needs a file"]);
}

#[test]
fn a_page_names_a_puzzles_file_without_its_folder() {
    let (scratch, dominoes) = (Scratch::new(), read("data/polyforms/dominoes.toml"));
    for (name, named) in [("mine.toml", "--puzzle=mine.toml"), ("soma", "--puzzle=./soma")] {
        let page = stdout(&["view", "--box=6x8", "--puzzle", &scratch.file(name, &dominoes)]);
        let expected = json!({"puzzle": [named, "--box=6x8"], "flips": [], "isFile": true});
        assert_eq!(data_of(&page)["options"], expected);
        assert!(!page.contains(&scratch.path("")));
    }
}
