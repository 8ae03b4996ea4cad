//! `compare`. Engines that disagree are tested beside the check, which can be fed a wrong table.

use std::fs;

use crate::common::{Scratch, assert_refused, run, stdout};
use crate::sample::{TINY, rows};

/// One column of a table, from top to bottom.
fn column<'t>(csv: &'t str, name: &str) -> Vec<&'t str> {
    let at = csv.lines().next().unwrap().split(',').position(|own| own == name).expect(name);
    rows(csv).iter().map(|row| row[at]).collect()
}

#[test]
fn every_method_has_a_row() {
    let scratch = Scratch::new();
    let done = run(&["compare", "--puzzle", &scratch.file("p.toml", TINY), "--seed", "1"]);
    done.says(&["sweep, dlx and dlx-rs agree"]);
    let table = done.success();
    assert_eq!(column(&table, "method"), ["sweep", "dlx", "dlx-rs", "sampler"]);
    assert_eq!(column(&table, "status"), ["finished"; 4]);
    assert_eq!(column(&table, "solutions")[..3], ["18"; 3]);
    assert_eq!(column(&table, "dates_covered"), ["5"; 4]);
    assert!(column(&table, "seconds").iter().all(|time| time.parse::<f64>().is_ok()));
    assert!(column(&table, "nodes")[..2].iter().all(|nodes| nodes.parse::<u64>().unwrap() > 0));
}

#[test]
fn the_sampler_row_follows_from_the_table_of_sample() {
    let scratch = Scratch::new();
    let options = ["--puzzle", &scratch.file("p.toml", TINY), "--seed", "3"];
    let sampled = stdout(&[&["sample"], &options[..]].concat());
    let compared = stdout(&[&["compare", "--engines=sweep"], &options[..]].concat());
    let figure = |name| column(&compared, name)[1].parse::<f64>().unwrap();
    let numbers = |name| column(&sampled, name).into_iter().filter_map(|field| field.parse().ok());

    let mut firsts: Vec<f64> = numbers("first_attempt").collect();
    firsts.sort_by(f64::total_cmp);
    let milestones = ["attempts_to_50", "attempts_to_90", "attempts_to_100", "attempts"];
    assert_eq!(milestones.map(figure), [firsts[2], firsts[4], firsts[4], firsts[4]]);
    assert_eq!(figure("hits"), numbers("hits").sum::<f64>());
    assert!((figure("percent_of_solutions") - figure("solutions") / 0.18).abs() < 0.1);
}

#[test]
fn without_times_the_table_and_the_plot_are_the_same_on_any_threads() {
    let scratch = Scratch::new();
    let puzzle = scratch.file("p.toml", format!("name = '<b>&'\n{TINY}"));
    let [one, many] = ["1", "5"].map(|threads| {
        let plot = scratch.path("plot.svg");
        let args = ["compare", "--no-times", "--seed=1", "--puzzle", &puzzle, "--plot", &plot];
        (stdout(&[&args[..], &["--threads", threads]].concat()), fs::read_to_string(plot).unwrap())
    });
    assert_eq!(one, many);
    let (table, plot) = one;
    assert!(!table.contains("seconds"));
    assert!(plot.contains("&lt;b&gt;&amp;") && !plot.contains("<b>"));
    assert!(plot.contains(&format!("100% after {}<", column(&table, "attempts_to_100")[3])));
}

#[test]
fn transposed_it_has_a_column_for_each_method() {
    let scratch = Scratch::new();
    let table = stdout(&["compare", "--transpose", "--puzzle", &scratch.file("p.toml", TINY)]);
    assert!(table.starts_with("measure,sweep,dlx,dlx-rs,sampler\nstatus,finished,"));
    assert!(table.contains("\ndates_covered,5,5,5,5\n"));
}

#[test]
fn a_plot_can_be_drawn_of_next_to_nothing() {
    let scratch = Scratch::new();
    let plot = scratch.path("plot.svg");
    for board in ["_ _", "_ a _", "a b c"] {
        let puzzle = scratch.file("p.toml", format!("board = '{board}'\npieces.D = '##'"));
        stdout(&["compare", "--puzzle", &puzzle, "--attempts=1", "--plot", &plot]);
        let svg = fs::read_to_string(&plot).unwrap();
        assert!(
            svg.contains("Coverage") && !svg.contains("NaN") && !svg.contains("inf"),
            "{board}"
        );
    }
}

#[test]
fn a_time_limit_marks_slow_engines_as_unfinished() {
    let args = ["compare", "--puzzle=weekday", "--engines=dlx,dlx-rs", "--time-limit=100ms"];
    let table = stdout(&args);
    assert_eq!(column(&table, "status"), ["unfinished", "unfinished", "skipped"]);
    assert_eq!(column(&table, "solutions"), [""; 3]);
}

#[test]
fn an_engine_that_cannot_express_the_puzzle_is_marked() {
    let scratch = Scratch::new();
    let toml = format!("board = '{}'\npieces.D = {{ shape = '##', copies = 8 }}", "_ ".repeat(16));
    let table = stdout(&["compare", "--puzzle", &scratch.file("p.toml", toml)]);
    assert_eq!(column(&table, "status"), ["finished", "finished", "unsupported", "finished"]);
}

#[test]
#[ignore = "slow: dlx-rs solves 372 problems"]
fn all_methods_cover_the_default_puzzle() {
    let table = stdout(&["compare", "--seed=1", "--time-limit=10m"]);
    assert_eq!(column(&table, "solutions")[..3], ["25061"; 3]);
    assert_eq!(column(&table, "dates_covered"), ["372"; 4]);
    let correlation: f64 = column(&table, "rank_correlation")[3].parse().unwrap();
    assert!((0.6..1.0).contains(&correlation), "{correlation}");
}

#[test]
fn a_bad_plot_is_refused_before_the_work() {
    let scratch = Scratch::new();
    assert_refused(&["compare", "--plot", &scratch.path("plot.pdf")], &[".svg"]);
    assert_refused(&["compare", "--plot", &scratch.path("no/plot.svg")], &["directory"]);
    let file = scratch.path("plot.svg");
    assert_refused(&["compare", "--plot", &file, "-o", &file], &["same file"]);
}
