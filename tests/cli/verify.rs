//! `--verify` and `cover --convert`.

use std::fmt::Write as _;

use dlx_checker::{Bounds, Limits, Row, Tally};
use dlx_cover::Problem;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::common::{Scratch, assert_refused, run, stdout};
use crate::cover::{cover, queens};

/// A few items with bounds or colours, and up to ten options.
fn problem(seed: u64) -> Problem {
    let mut rng = Random::seed_from_u64(seed);
    let bounds = ["", "", "2|", "0:1|", "0:2|", "1:3|", "2:|", "3:4|"];
    let primaries = rng.random_range(1..4);
    let mut text = String::from_iter(
        (0..primaries).map(|at| format!("{}p{at} ", bounds[rng.random_range(0..8)])),
    );
    text += "| x y";
    for _ in 0..rng.random_range(0..13) {
        text += "\n";
        (0..primaries)
            .filter(|_| rng.random_bool(0.6))
            .for_each(|at| write!(text, "p{at} ").unwrap());
        for name in ["x", "y"].into_iter().filter(|_| rng.random_bool(0.4)).collect::<Vec<_>>() {
            write!(text, "{name}{} ", ["", ":1", ":1", ":2"][rng.random_range(0..4)]).unwrap();
        }
    }
    text.parse().unwrap()
}

/// Each solution as a bit for each option.
fn solutions(problem: &Problem) -> Vec<u32> {
    let options =
        |set: u32| Vec::from_iter(problem.options().filter(|it| set >> it.index() & 1 == 1));
    (0..1 << problem.option_count()).filter(|&set| problem.is_solution(&options(set))).collect()
}

#[test]
fn the_checker_agrees_with_the_brute_force() {
    let mut solvable = 0;
    for problem in (0..500).map(problem) {
        let items = Vec::from_iter(
            problem.items().iter().map(|it| Bounds { least: it.least, most: it.most }),
        );
        for marks in [0, 3] {
            let mark = |at: usize| (at % 4 < marks).then_some(at as u32 % 2);
            let row = |option| Row {
                entries: problem
                    .entries(option)
                    .iter()
                    .map(|it| (it.item.index(), it.colour))
                    .collect(),
                mark: mark(dlx_cover::OptionId::index(option)),
            };
            let rows =
                Vec::from_iter(problem.options().filter(|&it| problem.has_primary(it)).map(row));
            let mut expected = Tally::new();
            for set in solutions(&problem) {
                let mut key =
                    Vec::from_iter((0..32).filter(|at| set >> at & 1 == 1).filter_map(mark));
                key.sort_unstable();
                *expected.entry(key).or_default() += 1u8;
            }
            solvable += usize::from(!expected.is_empty());
            let limits = Limits { memory: 1 << 30, must_stop: &|_| false };
            assert_eq!(dlx_checker::tally(&items, &rows, limits), Ok(expected), "{problem:?}");
        }
    }
    assert!(solvable > 400, "{solvable}");
}

/// The models that extend `values`, trying each variable in turn.
fn models(
    clauses: &[Vec<i32>],
    variables: usize,
    values: &mut Vec<bool>,
    found: &mut Vec<Vec<bool>>,
) {
    let may_hold = |&literal: &i32| {
        values.get(literal.unsigned_abs() as usize - 1).is_none_or(|&it| it == (literal > 0))
    };
    if !clauses.iter().all(|clause| clause.iter().any(may_hold)) {
    } else if values.len() == variables {
        found.push(values.clone());
    } else {
        for value in [false, true] {
            values.push(value);
            models(clauses, variables, values, found);
            values.pop();
        }
    }
}

#[test]
fn the_formula_has_one_model_for_each_solution() {
    let long = ["a", "0:1|a", "2:3|a"]
        .map(|items| format!("{items}{}", "\na".repeat(10)).parse().unwrap());
    for problem in (0..200).map(problem).chain(long) {
        let mut text = Vec::new();
        problem.write_cnf(&mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let numbers = |line: &str| {
            Vec::from_iter(line.split(' ').filter_map(|word| word.parse::<i32>().ok()))
        };
        let mut clauses = Vec::from_iter(text.lines().map(numbers));
        let header = clauses.remove(0);
        assert_eq!(header[1] as usize, clauses.len());
        clauses.iter_mut().for_each(|clause| assert_eq!(clause.pop(), Some(0)));
        let mut found = Vec::new();
        models(&clauses, header[0] as usize, &mut Vec::new(), &mut found);
        let set = |model: &Vec<bool>| {
            (0..problem.option_count()).map(|at| u32::from(model[at]) << at).sum()
        };
        let mut sets: Vec<u32> = found.iter().map(set).collect();
        sets.sort_unstable();
        assert_eq!(sets, solutions(&problem), "{text}");
    }
}

#[test]
fn a_problem_is_converted() {
    let problem = "1:2|a | x; a x:1 |2; a x:1 |-0.5; a x";
    assert_eq!(
        cover(problem, &["--convert=dlx"]).success(),
        "1:2|a | x\na x:a |2\na x:a |-0.5\na x |0\n"
    );
    assert_eq!(
        cover(problem, &["--convert=lp"]).success(),
        "Minimize\n cost: 0 zero + 2 x1 - 0.5 x2 + 0 x3\nSubject To\n zero = 0\n \
         0 zero + x1 + x2 + x3 >= 1\n 0 zero + x1 + x2 + x3 <= 2\n x1 - y1 <= 0\n x2 - y1 <= 0\n \
         0 zero + x3 + y1 <= 1\nBinary\n zero\n x1\n x2\n x3\n y1\nEnd\n"
    );
    cover(problem, &["--convert=cnf", "--list"]).fails_with(2, &["--list"]);
    let workbook = Scratch::new().path("problem.xlsx");
    cover(problem, &["--convert=cnf", "-o", &workbook]).fails_with(2, &["not a table"]);
}

#[test]
fn every_kind_of_count_is_verified() {
    let scratch = Scratch::new();
    let (problem, lines) =
        (scratch.file("q.dlx", queens(8)), scratch.file("each.txt", "Oct 6\nJan Feb"));
    let dominoes = "--puzzle=data/polyforms/dominoes.toml";
    for args in [
        &["count", "Oct 6"][..],
        &["count", "--dates", "--with=L=Jan,Feb,Mar,Apr,Jul"],
        &["count", "--all", "--with=L=Jan,Feb,Mar,Apr,Jul"],
        &["count", "--each", &lines],
        &["count", dominoes, "--distinct"],
        &["count", "--puzzle=tests/cases/monomer-dimer.toml", "--by=D"],
        &["sequence", dominoes, "--box=3xn", "--n=0..12"],
        &["cover", &problem],
    ] {
        let verified = run(&[args, &["--verify", "--quiet"]].concat());
        let line = verified
            .stderr
            .lines()
            .find(|line| line.starts_with("verified"))
            .expect(&verified.stderr);
        assert!(
            line.contains(env!("CARGO_PKG_VERSION"))
                && line.split([' ', ';']).any(|word| word.len() == 64)
        );
        assert_eq!(verified.success(), stdout(args), "{args:?}");
    }
}

#[test]
fn a_count_that_is_not_verified_is_not_printed() {
    run(&["count", "Oct 6", "--verify", "--memory-limit=0"])
        .fails_with(1, &["checker", "--memory-limit"]);
    run(&["count", "--puzzle=data/polyforms/four-holes.toml", "--verify", "--time-limit=50ms"])
        .fails_with(1, &["time ran out"]);
    assert_refused(&["count", "--verify", "--shard=1/2"], &["--shard"]);
}

#[test]
fn a_table_without_rows_is_not_called_verified() {
    let scratch = Scratch::new();
    let empty = run(&["count", "--each", &scratch.file("each.txt", ""), "--verify", "--quiet"]);
    assert_eq!((empty.stdout.as_str(), empty.stderr.as_str()), ("open,solutions\n", ""));
}

#[test]
fn shards_add_up_to_a_distinct_count() {
    for args in [&["--puzzle=soma"][..], &["--puzzle=tests/cases/torus.toml"], &["--dates"]] {
        let (scratch, args) = (Scratch::new(), [&["count", "--distinct"], args].concat());
        let part = |shard: &str| {
            scratch.file(&shard[..1], stdout(&[&args[..], &["--shard", shard]].concat()))
        };
        assert_eq!(stdout(&["merge", &part("1/2"), &part("2/2")]), stdout(&args));
    }
}
