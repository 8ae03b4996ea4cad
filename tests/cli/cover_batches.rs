//! `cover` on several files, and within a time limit.

use std::fs;

use crate::common::{Scratch, assert_refused, run, stdout};

const TWO: &str = "a b\na\nb\na b\n";

/// Dancing links meet its 10^30 solutions one by one, so no run of it ends by itself.
fn endless(scratch: &Scratch) -> String {
    let items: Vec<String> = (0..30).map(|item| format!("i{item}")).collect();
    let options = (items.join("\n") + "\n").repeat(10);
    let chain: String = items.windows(2).map(|pair| pair.join(" ") + "\n").collect();
    scratch.file("endless.dlx", format!("{}\n{options}{chain}", items.join(" ")))
}

#[track_caller]
fn bound(text: &str) -> u128 {
    text.trim().strip_prefix(">=").expect(text).parse().expect(text)
}

#[test]
fn each_file_has_a_row_in_the_order_given() {
    let scratch = Scratch::new();
    let (two, none) = (scratch.file("two.dlx", TWO), scratch.file("none.dlx", "a b\na\n"));
    let one = scratch.file("one.csv", "1,0\n0,1\n");
    let table = stdout(&["cover", &two, &none, &one, &two]);
    assert_eq!(table, format!("file,solutions\n{two},2\n{none},0\n{one},1\n{two},2\n"));
    let table = stdout(&["cover", &two, &one, "--limit", "2", "--format", "tsv"]);
    assert_eq!(table, format!("file\tsolutions\n{two}\t>=2\n{one}\t1\n"));
}

#[test]
fn a_faulty_file_is_named_and_stops_no_other() {
    let scratch = Scratch::new();
    let (two, bad) = (scratch.file("two.dlx", TWO), scratch.file("bad.dlx", "a\nb\n"));
    let (missing, coloured) = (scratch.path("missing"), scratch.file("c.dlx", "a | x\na x:1\n"));
    let ended = run(&["cover", &bad, &missing, &coloured, &two, "--quiet", "--engine", "dlx-rs"]);
    let table = format!("file,solutions\n{bad},\n{missing},\n{coloured},\n{two},2\n");
    assert_eq!((ended.status, &ended.stdout), (Some(2), &table));
    ended.says(&[&bad, &missing, &coloured, "3 of the 4 files"]);
}

#[test]
fn several_files_are_only_counted_and_never_replaced() {
    let scratch = Scratch::new();
    let (one, other) = (scratch.file("one.dlx", TWO), scratch.file("other.dlx", TWO));
    for flag in ["--list", "--show", "--estimate", "--shard=1/2"] {
        assert_refused(&["cover", &one, &other, flag], &["several files"]);
    }
    assert_refused(&["cover", "-", "-"], &["only once"]);
    assert_refused(&["cover", &one, &other, "-o", &other], &["would replace the input"]);
    assert_eq!(fs::read_to_string(&other).unwrap(), TWO);
}

#[test]
fn a_count_out_of_time_is_labelled_and_one_in_time_is_not() {
    let scratch = Scratch::new();
    let (endless, two) = (endless(&scratch), scratch.file("two.dlx", TWO));
    let hurried = ["cover", &endless, "--engine", "dlx", "--time-limit", "50ms"];
    let ended = run(&hurried);
    ended.says(&["when time ran out"]);
    assert!(bound(&ended.success()) < 10u128.pow(30));
    let limited = stdout(&[&hurried[..], &["--limit", "1000000000000000"]].concat());
    assert!(bound(&limited) < 10u128.pow(15));

    assert_eq!(stdout(&["cover", &two, "--time-limit", "1h"]), "2\n");
    assert_eq!(stdout(&["cover", &endless, "--time-limit", "1h", "--limit", "5"]), ">=5\n");
    let table = stdout(&[&hurried[..], &[&endless]].concat());
    assert_eq!(table.matches(",>=").count(), 2, "{table}");
    assert_refused(&["cover", &two, "--time-limit", "0"], &["above zero"]);
}

#[test]
fn a_listing_out_of_time_keeps_its_whole_lines() {
    let scratch = Scratch::new();
    let (endless, path) = (endless(&scratch), scratch.path("list.txt"));
    let ended =
        run(&["cover", &endless, "--engine=dlx", "--list", "--time-limit=30ms", "-o", &path]);
    let list = fs::read_to_string(&path).unwrap();
    let lines = dlx_puzzle::text::counted(list.lines().count(), "solution");
    ended.says(&[&format!("at least {lines}, when")]);
    assert_eq!(ended.success(), "");
    assert!(list.is_empty() || list.ends_with('\n'));
}

#[test]
fn shards_out_of_time_merge_to_a_bound() {
    let scratch = Scratch::new();
    let endless = endless(&scratch);
    let parts = ["1/2", "2/2"].map(|shard| {
        stdout(&["cover", &endless, "--engine=dlx", "--time-limit=50ms", "--shard", shard])
    });
    let own = |part: &String| {
        bound(part.split_once("\"solutions\":\"").unwrap().1.split('"').next().unwrap())
    };
    let merged =
        run(&["merge", &scratch.file("1.part", &parts[0]), &scratch.file("2.part", &parts[1])]);
    merged.says(&["--time-limit"]);
    assert_eq!(bound(&merged.success()), parts.iter().map(own).sum());
}
