//! `cover` on files in Knuth's format.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Run, Scratch, assert_refused, program, run, stdout, utf16};

/// Runs `cover` on a file of this name and content.
pub fn cover_file(name: &str, content: impl AsRef<[u8]>, args: &[&str]) -> Run {
    let scratch = Scratch::new();
    run(&[&["cover", &scratch.file(name, content)], args].concat())
}

/// Runs `cover` on a problem whose lines are separated by `;`.
pub fn cover(problem: &str, args: &[&str]) -> Run {
    cover_file("problem.dlx", problem.replace(';', "\n"), args)
}

pub fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

pub fn queens(n: usize) -> String {
    let mut text: String = (0..n).map(|at| format!("r{at} c{at} ")).collect();
    text += "|";
    (0..2 * n).for_each(|at| write!(text, " a{at} b{at}").unwrap());
    for (r, c) in (0..n * n).map(|at| (at / n, at % n)) {
        write!(text, "\nr{r} c{c} a{} b{}", r + c, n + r - c).unwrap();
    }
    text
}

pub fn dominoes(rows: usize, columns: usize) -> String {
    let cells = 0..rows * columns;
    let across = cells.clone().filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell));
    let down = cells.clone().skip(columns).map(|cell| (cell - columns, cell));
    let options = across.chain(down).map(|(a, b)| format!("\n{a} {b}"));
    cells.map(|cell| format!("{cell} ")).chain(options).collect()
}

#[test]
fn edge_cases_have_their_solutions() {
    let cases: [(&str, &[&str]); 15] = [
        ("a b c d e; d; a b; c e", &["1 2 3"]),
        ("a b c; a; b c; b c; a", &["1 2", "1 3", "2 4", "3 4"]),
        ("a", &[]),
        ("a b | x; a x; b x; a; b", &["1 4", "2 3", "3 4"]),
        ("a | x; a; x", &["1"]),
        ("a | x; x; a", &["2"]),
        ("a 0:1|x; a; x", &["1", "1 2"]),
        ("2|a; a", &[]),
        ("2|a; a; a; a", &["1 2", "1 3", "2 3"]),
        ("0:2|a; a; a; a", &["", "1", "1 2", "1 3", "2", "2 3", "3"]),
        ("2|a | x; a x; a x; a", &["1 3", "2 3"]),
        ("2|a | x; a x:1; a x:1; a x:2", &["1 2"]),
        ("2|a | x; a x:red; a x:rose; a x; a x:red", &["1 4"]),
        ("a 0|b; a b; a", &["2"]),
        ("1:99999999999|a; a; a", &["1", "1 2", "2"]),
    ];
    for (problem, solutions) in cases {
        for engine in ["auto", "dlx"] {
            let count = cover(problem, &["--engine", engine]).success();
            assert_eq!(count, format!("{}\n", solutions.len()), "{problem}");
            let list = cover(problem, &["--engine", engine, "--list"]).success();
            assert_eq!(sorted_lines(&list), solutions, "{problem}");
        }
    }
}

#[test]
fn faults_are_named_with_their_lines() {
    let cases = [
        ("a b; a zz; b", "line 2: unknown item `zz`"),
        ("a b; a a; b", "line 2: the item `a` appears twice"),
        ("| note;;a b;// note;a B", "line 5: unknown item `B`; did you mean `b`?"),
        ("a | x; a:1", "line 2: the item `a` is primary"),
        ("a | x; a x:", "line 2: `x:` has no colour"),
        ("a | x; a :1", "line 2: the colour `:1` has no item"),
        ("a | x; a | x", "line 2: `|` is no cost"),
        ("a b a", "line 1: the item `a` is listed twice"),
        ("a | x | y", "line 1: the items have a second `|`"),
        ("a| x", "needs a space before it"),
        ("a ||x", "a second `|`"),
        ("a; a |3o", "line 2: `|3o` is no cost"),
        ("a; a|30", "needs a space before it"),
        ("a; a; a |1e99", "line 3: the costs add up to more than 36 digits"),
        ("a; a |9e35; a |9e35", "line 3: the costs add up to more than 36 digits"),
        ("a,b,c; a,b; c", "separate items by spaces, not by `,`"),
        ("-1|a", "is not `name`, `2|name` or `0:2|name`"),
        ("3:2|a", "lower bound above"),
        ("a | 2|x", "is secondary"),
        ("a x:1", "has `:` or `|` in its name"),
        ("", "there are no items"),
        ("a; \u{1b}[2J", "unknown item `\\u{1b}[2J`"),
        ("a,b;1,0;0,1", "add --input-format csv"),
        ("a;\0\0", "not readable text"),
    ];
    for (problem, message) in cases {
        cover(problem, &[]).fails_with(2, &["problem.dlx", message]);
    }
    assert_refused(&["cover", "absent.dlx"], &["cannot read absent.dlx"]);
    assert_refused(&["cover", "src"], &["it is a directory"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "première 2|b | x\npremière x:vert\nb x:vert\nb\nb x:noir\n";
    let variants: [Vec<u8>; 8] = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        clean.replace(' ', "\t\u{a0}").into(),
        format!("// title\n\n{}", clean.replace('\n', " // note\n  | note\n \n")).into(),
        format!("{clean}\x1a").into(),
        clean.replacen('è', "e\u{300}", 1).into(),
        utf16(clean),
    ];
    for bytes in variants {
        assert_eq!(cover_file("a", bytes, &["--show"]).success(), "première x:vert; b x:vert; b\n");
    }
}

#[test]
fn stderr_has_warnings_and_unless_quiet_the_work() {
    let stderr = cover("a | x; a; x", &["--engine", "dlx"]).stderr;
    for words in ["line 3: this option has no primary item", "1 solution\n", " nodes, ", " update"]
    {
        assert!(stderr.contains(words), "{stderr}");
    }
    let quiet = cover("a | x; a; x", &["--quiet"]).stderr;
    assert!(quiet.starts_with("warning: ") && quiet.lines().count() == 1, "{quiet}");
    assert_eq!(cover("a; a", &["--quiet"]).stderr, "");
    assert_eq!(cover("1:|a; a; a; a", &[]).success(), "7\n");
}

#[test]
fn standard_input_is_read() {
    let scratch = Scratch::new();
    let file = std::fs::File::open(scratch.file("queens", queens(8))).unwrap();
    assert_eq!(Run::of(program(&["cover", "-"]).stdin(file)).success(), "92\n");
}

#[test]
fn large_counts_are_exact() {
    assert_eq!(cover(&dominoes(12, 12), &[]).success(), "53060477521960000\n");
    assert_eq!(cover(&dominoes(2, 100), &[]).success(), "573147844013817084101\n");
}

#[test]
fn a_count_cut_short_says_so() {
    for (limit, printed) in [("1", ">=1\n"), ("92", ">=92\n"), ("93", "92\n")] {
        assert_eq!(cover(&queens(8), &["--limit", limit]).success(), printed);
    }
    assert_eq!(cover(&queens(8), &["--limit=5", "--format=json"]).success(), "\">=5\"\n");
    assert_eq!(cover(&dominoes(30, 30), &["--limit=3"]).success(), ">=3\n");
    cover("a; a", &["--limit", "0"]).fails_with(2, &["--limit"]);
}

#[test]
fn listings_are_the_same_set_on_any_engine_and_threads() {
    let problem = dominoes(6, 6);
    let all = cover(&problem, &["--list", "--engine=dlx-rs", "--threads=1"]).success();
    let mut all = sorted_lines(&all);
    all.dedup();
    assert_eq!(all.len(), 6728);
    for engine in ["auto", "sweep", "dlx"] {
        let args = ["--list", "--threads=3", "--engine", engine];
        assert_eq!(sorted_lines(&cover(&problem, &args).success()), all);
        let some = cover(&problem, &[&args[..], &["--limit=5000"]].concat()).success();
        let some = sorted_lines(&some);
        assert!(some.len() == 5000 && some.windows(2).all(|two| two[0] != two[1]));
        assert!(some.iter().all(|line| all.binary_search(line).is_ok()));
    }
    cover(&problem, &["--list", "--format=json"]).fails_with(2, &["plain text"]);
}

#[test]
fn a_listing_streams_and_ends_with_its_reader() {
    let scratch = Scratch::new();
    let args = ["cover", &scratch.file("endless", queens(20)), "--list"];
    let mut child = program(&args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.split(' ').count(), 20);
    let end = Run::from(child.wait_with_output().unwrap());
    assert_eq!((end.status, end.stderr.as_str()), (Some(0), ""));
}

#[test]
fn an_engine_that_cannot_handle_a_problem_says_so() {
    cover("2|a | x; a x:1; a x:1", &["--engine=dlx-rs"]).fails_with(2, &["cannot handle"]);
}

#[test]
fn an_estimate_brackets_the_count_and_repeats_with_its_seed() {
    let args = ["--estimate", "--probes=3000"];
    let seeded = cover(&queens(8), &[&args[..], &["--seed=1"]].concat()).success();
    let rows: Vec<Vec<_>> = seeded.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["quantity", "estimate", "standard_error"]);
    assert_eq!([rows[1][0], rows[2][0]], ["solutions", "nodes"]);
    let [value, error] = [1, 2].map(|at| rows[1][at].parse::<f64>().unwrap());
    assert!(error < 10.0 && (value - 92.0).abs() < 4.0 * error, "{seeded}");

    let unseeded = cover(&queens(8), &args);
    let again =
        cover(&queens(8), &[&args[..], &["--seed", unseeded.seed(), "--threads=1"]].concat());
    assert_eq!(again.success(), unseeded.stdout);
}

#[test]
fn a_solution_100_000_options_deep_is_listed() {
    let items: Vec<_> = (1..=100_000).map(|item| item.to_string()).collect();
    let problem = format!("{}\n{}", items.join(" "), items.join("\n"));
    assert_eq!(cover(&problem, &["--list"]).success(), items.join(" ") + "\n");
}

#[test]
fn problems_past_the_limits_are_refused() {
    let items: String = (0..=1_000_000).map(|item| format!("{item} ")).collect();
    cover(&items, &[]).fails_with(2, &["line 1", "more than 1000000 items"]);
    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_refused(&["cover", &scratch.path("huge")], &["longer than 1 GiB"]);
}

#[test]
#[ignore = "slow: writes and reads 60 MB"]
fn ten_million_entries_are_read() {
    // 1,000 blocks of 100 items, and for each 100 identical options.
    let block = |at: usize| (100 * at..100 * (at + 1)).map(|i| format!("{i} ")).collect::<String>();
    let blocks: Vec<String> = (0..1000).map(block).collect();
    let options = blocks.iter().map(|block| format!("\n{block}").repeat(100));
    let scratch = Scratch::new();
    let file = scratch.file("large", blocks.concat() + &options.collect::<String>());
    assert_eq!(stdout(&["cover", &file, "--limit=2"]), ">=2\n");
}
