//! Matrices as the spreadsheets of several countries save them, and files that have been misread.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use dlx_calendar::cover::Problem;
use dlx_calendar::cover::format::{Advice, Hints, read_matrix};

use crate::common::{assert_refused, run, stdout};
use crate::cover::cover_file;

/// A decimal mark, and what stands between thousands.
const LOCALES: [(&str, &str); 7] =
    [(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\u{a0}"), (",", " ")];

const NAMES: [&str; 14] = [
    "Room #",
    "Team #",
    "Hall #, east",
    "No. #",
    "A#",
    "#-B",
    "Lab #;1",
    "x|# 0",
    "O'Neil #",
    "Café # \"1\"",
    "#st",
    "Gate 1,#",
    "Bay 0 #",
    "R#.1",
];

fn spelled(cents: u64, (decimal, group): (&str, &str), rng: &mut Random) -> String {
    let whole = dlx_calendar::text::grouped(cents / 100).replace(',', group);
    match cents % 100 {
        0 if rng.random() => whole,
        cents => format!("{whole}{decimal}{cents:02}"),
    }
}

fn knuth(problem: &Problem) -> Vec<String> {
    let mut bytes = Vec::new();
    problem.write_dlx(&mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    text.lines().filter(|line| !line.starts_with('|')).map(str::to_owned).collect()
}

#[test]
fn a_matrix_reads_as_the_clean_one_however_it_is_saved() {
    let cases = std::env::var("CASES").map_or(3000, |cases| cases.parse().unwrap());
    let mut in_doubt = 0;
    for seed in 0..cases {
        let rng = &mut Random::seed_from_u64(seed);
        let (items, options) = (rng.random_range(2..7), rng.random_range(2..9));
        let (separator, locale) = (*b",;\t|".choose(rng).unwrap(), *LOCALES.choose(rng).unwrap());
        let (has_header, has_costs) = (rng.random_bool(0.7), rng.random_bool(0.5));
        let zero_and_one = match rng.random_range(0..5) {
            0 if has_header => ["", "1"].map(String::from),
            1 => ["FALSE", "TRUE"].map(String::from),
            2 => [0, 1].map(|mark| format!("{mark}{}0", locale.0)),
            _ => ["0", "1"].map(String::from),
        };

        // Each column is its heading and its cells.
        let (mut columns, mut builder) = (Vec::new(), Problem::builder());
        let ids = Vec::from_iter((1..=items).map(|item| builder.primary(item.to_string())));
        let (mut cells, mut costs) = (vec![Vec::new(); items], Vec::new());
        for _ in 0..options {
            let sure = rng.random_range(0..items);
            let own =
                Vec::from_iter((0..items).filter(|&item| item == sure || rng.random_bool(0.3)));
            (0..items).for_each(|at| {
                cells[at].push(zero_and_one[usize::from(own.contains(&at))].clone())
            });
            let option = builder.option(own.iter().map(|&item| ids[item])).unwrap();
            let cents = rng.random_range(0..10u64.pow(rng.clone().random_range(1..8)))
                * [1, 100][seed as usize % 2];
            costs.push(spelled(cents, locale, rng));
            let cost: dlx_calendar::cover::Cost = format!("{cents}e-2").parse().unwrap();
            has_costs.then(|| builder.cost(option, cost).unwrap());
        }
        let style = NAMES.choose(rng).unwrap();
        columns.extend(
            (1..).zip(cells).map(|(at, cells)| (style.replace('#', &format!("{at}")), cells)),
        );
        for heading in ["name", "notes, if any"].into_iter().take(rng.random_range(0..3)) {
            let (style, mut numbers) = (NAMES.choose(rng).unwrap(), Vec::from_iter(0..options));
            numbers.shuffle(rng);
            let names = numbers.iter().map(|number| style.replace('#', &number.to_string()));
            columns
                .insert(rng.random_range(0..=columns.len()), (heading.to_owned(), names.collect()));
        }
        let at = rng.random_range(0..=columns.len());
        has_costs.then(|| columns.insert(at, ("cost".to_owned(), costs)));

        let quoting = *[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always].choose(rng).unwrap();
        let mut writer =
            csv::WriterBuilder::new().delimiter(separator).quote_style(quoting).from_writer(vec![]);
        has_header.then(|| writer.write_record(columns.iter().map(|column| &column.0)).unwrap());
        (0..options).for_each(|row| {
            writer.write_record(columns.iter().map(|column| &column.1[row])).unwrap()
        });
        let title = if has_header {
            *["", "", "Rota 2027\n\n", "Prices; 2nd draft, May\n\n"].choose(rng).unwrap()
        } else {
            ""
        };
        let text = title.to_owned() + str::from_utf8(&writer.into_inner().unwrap()).unwrap();

        let name = if has_header { "cost".to_owned() } else { (at + 1).to_string() };
        let mut hints = Hints { cost_column: has_costs.then_some(&name), ..Hints::default() };
        let mut problem = loop {
            match read_matrix(&text, hints).map_err(|fault| (fault.advice().cloned(), fault)) {
                Ok(document) => break document.problem,
                Err((Some(Advice::DecimalMark), _)) => hints.decimal_comma = Some(locale.0 == ","),
                Err((Some(Advice::Delimiter(_)), _))
                    if !has_header && hints.delimiter.is_none() =>
                {
                    (hints.delimiter, in_doubt) = (Some(separator), in_doubt + 1);
                }
                Err((_, fault)) => panic!("{seed}: {fault}\n{text}"),
            }
        };
        let clean = builder.build();
        let numbered = |problem: &Problem| {
            let entries =
                |option| Vec::from_iter(problem.entries(option).iter().map(|entry| entry.item));
            let costs = knuth(problem)
                .into_iter()
                .skip(1)
                .map(|line| line.split_once(" |").map(|it| it.1.to_owned()));
            (problem.item_count(), Vec::from_iter(problem.options().map(entries).zip(costs)))
        };
        assert_eq!(
            numbered(&std::mem::replace(&mut problem, clean)),
            numbered(&problem),
            "{seed}:\n{text}"
        );
    }
    assert!(in_doubt * 100 < cases, "{in_doubt} files had two readings");
}

fn case(name: &str, args: &[&str]) -> crate::common::Run {
    run(&[&["cover", &format!("tests/cases/{name}")], args].concat())
}

const CHEAPEST: [&str; 3] = ["--cost-column", "cost", "--cheapest"];

#[test]
fn a_table_is_split_by_its_structure_and_stderr_says_how() {
    for name in ["names-last.csv", "team-names-last.csv"] {
        let run = case(name, &[]);
        assert!(run.stderr.contains("separated by commas"), "{run:?}");
        assert_eq!(run.success(), "2\n");
    }
    case("euro-silent.csv", &[]).fails_with(2, &["column 4 (`cost`)", "--cost-column cost"]);
    cover_file("m.csv", "Ana;1;0;12,1\nCy;0;1;7,1\n", &[]).fails_with(2, &["--cost-column 4"]);
    assert_eq!(case("euro-costs.csv", &CHEAPEST).success(), "19.5: 1 2\n");
    let tabs = crate::common::read("tests/cases/euro-costs.csv").replace(';', "\t");
    assert_eq!(cover_file("m.tsv", tabs, &CHEAPEST).success(), "19.5: 1 2\n");
    case("bitstrings.csv", &[]).fails_with(2, &["each in a cell of its own"]);
    case("title-with-1.csv", &[]).fails_with(2, &["line 1", "if it is a title", "--no-header"]);
}

#[test]
fn two_sound_readings_are_refused_until_an_option_settles_them() {
    let text = "x;1,0\ny;0,0\nz;1,0\n";
    cover_file("m.csv", text, &[]).fails_with(2, &["semicolons or by commas", "--delimiter"]);
    assert_eq!(cover_file("m.csv", text, &["--delimiter", ";"]).success(), "2\n");
    assert_eq!(cover_file("m.csv", text, &["--delimiter", ","]).success(), "0\n");
    assert_eq!(
        cover_file("m.csv", text, &["--delimiter=;", "--list", "--limit=1"]).success().len(),
        2
    );
    // One that the file does not have is for the output alone.
    let usage = cover_file("m.csv", "1,0\n0,1\n", &["--usage", "--delimiter", ";"]);
    assert_eq!(usage.success(), "option;solutions\n1;1\n2;1\n");
}

#[test]
fn a_column_has_one_way_of_writing_numbers() {
    assert_eq!(case("german.tsv", &CHEAPEST).success(), "1900.25: 3\n");
    let least = |costs: [&str; 2], more: &[&str]| {
        let text = format!("a;b;cost\n1;0;{}\n0;1;{}\n", costs[0], costs[1]);
        cover_file("m.csv", text, &[&CHEAPEST, more].concat())
    };
    assert_eq!(least(["1,500", "1,250.50"], &[]).success(), "2750.5: 1 2\n");
    assert_eq!(least(["1,500", "0,25"], &[]).success(), "1.75: 1 2\n");
    least(["1,500", "900"], &[]).fails_with(2, &["two ways", "--decimal-mark"]);
    assert_eq!(least(["1,500", "900"], &["--decimal-mark=point"]).success(), "2400: 1 2\n");
    least(["1,5", "2.5"], &[])
        .fails_with(2, &["line 3", "another decimal mark than `1,5` on line 2"]);
}

#[test]
fn an_unreadable_byte_changes_no_count() {
    case("mixed-bytes.dlx", &[]).fails_with(2, &["line 3", "UTF-8"]);
    cover_file("p", b"\xe4 \xf6\n\xe4\n\xf6\n", &[]).fails_with(2, &["line 1", "UTF-8"]);
    cover_file("p", b"\xc3\xa9 \xe8\n\xe9\n", &[]).fails_with(2, &["line 1", "UTF-8"]);
    for (name, text) in [
        ("p", &b"| caf\xe9\npremi\xe8re b\npremi\xe8re\nb\n"[..]),
        ("m.csv", b",\xe4,\xf6\n\xe9,1,0\n\xe8,0,1\n"),
    ] {
        let run = cover_file(name, text, &["-q"]);
        assert!(run.stderr.contains("not UTF-8"), "{run:?}");
        assert_eq!(run.success(), "1\n");
    }
    assert_eq!(case("nfd-colour.dlx", &[]).success(), "1\n");
}

#[test]
fn costs_from_floats_work() {
    assert_eq!(case("float-residue.dlx", &[]).success(), "1\n");
    let run = case("float-residue.dlx", &["--cheapest", "-q"]);
    assert!(run.stderr.contains("rounded to 31 decimals"), "{run:?}");
    assert_eq!(run.success(), "10000.0000000000000000555111512312578: 1 2\n");
    let tiny = cover_file("p", "a\na |2e-300\na |1e-300\n", &["--cheapest"]).success();
    assert!(tiny.ends_with("01: 2\n"), "{tiny}");
}

#[test]
fn the_or_library_is_read_when_it_is_named() {
    assert_refused(&["cover", "tests/cases/or-library.txt"], &["--input-format orlib"]);
    let orlib = ["--input-format", "orlib", "--cheapest"];
    assert_eq!(
        stdout(&[&["cover", "tests/cases/or-library.txt"], &orlib[..]].concat()),
        "7: 2 3\n"
    );
    assert_eq!(cover_file("p", " 2 1\n 5\n 2\n 1\n 2\n", &orlib).success(), "5: 1\n");
    cover_file("p", "2 1\n5 2 1 3\n", &orlib).fails_with(2, &["line 2", "an item from 1 to 2"]);
    cover_file("p", "2 2\n5 2 1 2\n", &orlib).fails_with(2, &["the file ends"]);
    cover_file("p", "2 1\n5 2 1 2\n7\n", &orlib).fails_with(2, &["line 3", "follows the last"]);
}
