//! Matrices as the spreadsheets of several countries save them.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use dlx_cover::Problem;
use dlx_cover::format::{Advice, Hints, read_matrix};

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
    let whole = (cents / 100).to_string();
    let groups = whole.as_bytes().rchunks(3).rev().map(|digits| str::from_utf8(digits).unwrap());
    let whole = Vec::from_iter(groups).join(group);
    match cents % 100 {
        0 if rng.random() => whole,
        cents => format!("{whole}{decimal}{cents:02}"),
    }
}

#[test]
fn a_matrix_reads_as_the_clean_one_however_it_is_saved() {
    let cases = crate::random::case_count(3000);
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
            let cost: dlx_cover::Cost = format!("{cents}e-2").parse().unwrap();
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
        let problem = loop {
            match read_matrix(&text, hints).map_err(|fault| (fault.advice().cloned(), fault)) {
                Ok(document) => break document.problem,
                Err((Some(Advice::DecimalMark), _)) => hints.decimal_comma = Some(locale.0 == ","),
                Err((Some(Advice::Delimiter(_)), _)) if hints.delimiter.is_none() => {
                    (hints.delimiter, in_doubt) = (Some(separator), in_doubt + 1);
                }
                Err((_, fault)) => panic!("{seed}: {fault}\n{text}"),
            }
        };
        let clean = builder.build();
        let numbered = |problem: &Problem| {
            let entries =
                |option| Vec::from_iter(problem.entries(option).iter().map(|entry| entry.item));
            let options = problem.options().map(|option| (entries(option), problem.cost(option)));
            (problem.item_count(), problem.has_costs(), Vec::from_iter(options))
        };
        assert_eq!(numbered(&problem), numbered(&clean), "{seed}:\n{text}");
    }
    assert!(in_doubt * 100 < cases, "{in_doubt} files had two readings");
}
