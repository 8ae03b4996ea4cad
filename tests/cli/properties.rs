//! Seeded property tests of puzzles: against a brute force, under symmetries, and on damaged files.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use dlx_cover::{Engine, Solver};
use dlx_puzzle::study::{CountJob, Move, Question, Stats, Usage};
use dlx_puzzle::{BUILT_IN, Encoding, Flips, Open, Placed, Puzzle, Solution, Source, When, today};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::common::read;
use crate::oracle::{Cells, Piece, Tiling, Tilings, Toy};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Sweep, Engine::Dlx, Engine::DlxRs];

type Table = BTreeMap<BTreeSet<String>, u64>;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(903);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Boards of up to 12 cells, with gaps, `_` and repeated labels, and pieces that may be single
/// cells, disconnected, repeated, or mirror twins. Each has some tiling.
fn toys() -> impl Strategy<Value = (Toy, Tilings)> {
    let piece = (btree_set((0..2, 0..3), 1..=4), any::<bool>(), 1..=2usize, 0..3);
    (any::<bool>(), vec(0..16u8, 12), vec(piece, 1..=4), 0..=3usize)
        .prop_map(|(hex, labels, pieces, least_open)| {
            let label = |at: i32, kind| match kind {
                0 | 1 => "_".to_owned(),
                2 | 3 => ["A", "B"][at as usize % 2].to_owned(),
                _ => char::from(b'a' + at as u8).to_string(),
            };
            let cells = (0..).zip(labels).filter(|&(at, kind)| kind < 14 || at == 0);
            let board = cells.map(|(at, kind)| ((at / 4, at % 4), label(at, kind))).collect();
            let mut toy = Toy { hex, board, pieces: Vec::new() };
            let mut room = toy.board.len().saturating_sub(least_open);
            for (cells, flip, copies, kinship) in pieces {
                let twin = toy.pieces.last().filter(|_| kinship == 0).map(|p| toy.back(&p.cells));
                let piece = Piece { cells: twin.unwrap_or(cells), flip, copies };
                let fits = !toy.placements(&piece).is_empty();
                if let Some(left) = room.checked_sub(piece.cells.len() * copies).filter(|_| fits) {
                    room = left;
                    toy.pieces.push(piece);
                }
            }
            toy
        })
        .prop_filter("the brute force takes too long", |toy| {
            let ways =
                toy.pieces.iter().map(|p| (toy.placements(p).len() as f64).powi(p.copies as i32));
            !toy.pieces.is_empty() && ways.product::<f64>() < 30_000.0
        })
        .prop_map(|toy| (toy.clone(), toy.tilings()))
        .prop_filter("no tiling", |(_, tilings)| !tilings.is_empty())
}

fn load(toy: &Toy) -> Puzzle {
    Puzzle::from_toml(&toy.file(0)).unwrap()
}

/// The rows that have a solution.
fn table(puzzle: &Puzzle, placed: &[Placed], solver: &Solver) -> Table {
    let job = CountJob::new(puzzle, Question::All, placed).unwrap();
    let counts = job.run(solver).unwrap();
    let rows = counts.rows().filter(|(_, count)| !count.is_zero());
    rows.map(|(open, count)| (names(puzzle, open), count.to_u64().unwrap())).collect()
}

/// Every solution, whichever labels it leaves open.
fn listing<'p>(puzzle: &'p Puzzle, placed: &[Placed]) -> Vec<Solution<'p>> {
    let (encoding, mut all) = (Encoding::new(puzzle, &Open::Any, placed).unwrap(), Vec::new());
    let keep = |chosen: &[_]| {
        all.push(encoding.solution(chosen));
        ControlFlow::Continue(())
    };
    Solver::new().engine(Engine::Dlx).visit(encoding.problem(), keep).unwrap();
    all
}

fn names(puzzle: &Puzzle, labels: &[dlx_puzzle::LabelId]) -> BTreeSet<String> {
    labels.iter().map(|&label| puzzle.board().label(label).name.clone()).collect()
}

fn counted(tilings: &Tilings, wanted: impl Fn(&Tiling) -> bool) -> Table {
    let count = |row: &BTreeMap<Tiling, _>| row.keys().filter(|tiling| wanted(tiling)).count();
    let rows = tilings.iter().map(|(open, row)| (open.clone(), count(row) as u64));
    rows.filter(|&(_, count)| count > 0).collect()
}

fn pick<T>(index: Index, items: impl ExactSizeIterator<Item = T>) -> T {
    let at = index.index(items.len());
    items.into_iter().nth(at).unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_engine_agrees_with_brute_force((toy, tilings) in toys(), row: Index) {
        let (puzzle, wanted) = (load(&toy), counted(&tilings, |_| true));
        let (open, &count) = pick(row, wanted.iter());
        let when = open.iter().cloned().collect::<Vec<_>>().join(",");
        for solver in ENGINES.map(|engine| Solver::new().engine(engine)) {
            prop_assert_eq!(&table(&puzzle, &[], &solver), &wanted, "{:?}", solver);
            prop_assert_eq!(puzzle.count(&when, &solver).unwrap(), count, "{:?}", solver);
        }
        prop_assert_eq!(table(&puzzle, &[], &Solver::new().memory_limit(0)), wanted);
    }

    #[test]
    fn solutions_are_the_tilings_named_with_fewest_flips((toy, tilings) in toys(), row: Index) {
        let (open, wanted) = pick(row, tilings.iter());
        let when = open.iter().cloned().collect::<Vec<_>>().join(" ");
        let mut found = BTreeMap::new();
        load(&toy).visit(&when, &Solver::new(), |solution| {
            let (mut tiling, mut copies) = (Tiling::new(), vec![0; toy.pieces.len()]);
            for piece in solution.pieces() {
                let number: usize = piece.name().parse().unwrap();
                let cells: Cells = piece.cells().map(|(row, at)| (row as i32, at as i32)).collect();
                assert_eq!(toy.is_flipped(number, &cells), Some(piece.is_flipped()));
                tiling.insert(toy.tile(number, cells));
                copies[number] += 1;
            }
            assert!(toy.pieces.iter().map(|piece| piece.copies).eq(copies));
            assert_eq!(solution.open().map(str::to_owned).collect::<BTreeSet<_>>(), *open);
            assert_eq!(found.insert(tiling, solution.flips()), None);
            ControlFlow::Continue(())
        }).unwrap();
        prop_assert_eq!(&found, wanted);
    }

    #[test]
    fn statistics_agree_with_brute_force((toy, tilings) in toys()) {
        let puzzle = load(&toy);
        let job = CountJob::new(&puzzle, Question::All, &[]).unwrap();
        let (counts, stats) = job.run_with_stats(&Solver::new()).unwrap();
        for ((open, count), stats) in counts.rows().zip(stats) {
            let row = tilings.get(&names(&puzzle, open)).cloned().unwrap_or_default();
            let mut uses = BTreeMap::new();
            row.keys().flatten().for_each(|tile| *uses.entry(tile).or_insert(0) += 1);
            prop_assert_eq!(count.to_u64(), Some(row.len() as u64));
            prop_assert_eq!(stats, Stats {
                face_up: (row.values().filter(|&&flips| flips == 0).count() as u64).into(),
                min_flips: row.values().copied().min(),
                forcing_placements: uses.values().filter(|&&uses| uses == 1).count(),
            });
        }
    }

    #[test]
    fn a_placed_piece_keeps_the_tilings_that_have_it((toy, tilings) in toys(), at: [Index; 2]) {
        let number = at[0].index(toy.pieces.len());
        let cells = pick(at[1], toy.placements(&toy.pieces[number]).into_iter());
        let named: Vec<_> = cells.iter().map(|(row, column)| format!("r{row}c{column}")).collect();
        let (puzzle, tile) = (load(&toy), toy.tile(number, cells));
        let placed = Placed::parse_all(&puzzle, &[format!("{number}={}", named.join(","))]).unwrap();
        prop_assert_eq!(&Placed::parse_all(&puzzle, &[placed[0].to_text(&puzzle)]).unwrap(), &placed);
        let wanted = counted(&tilings, |tiling| tiling.contains(&tile));
        for solver in ENGINES.map(|engine| Solver::new().engine(engine)) {
            prop_assert_eq!(&table(&puzzle, &placed, &solver), &wanted, "{:?}", solver);
        }
        let job = CountJob::new(&puzzle, Question::All, &placed).unwrap();
        Solver::new().visit(job.problem(), |chosen| {
            let solution = job.encoding().solution(chosen);
            assert!(solution.pieces().iter().any(|piece| piece.placed() == placed[0]));
            assert_eq!(job.encoding().flips(chosen), solution.flips());
            ControlFlow::Continue(())
        }).unwrap();
    }

    #[test]
    fn usage_agrees_with_a_list_of_every_solution((toy, tilings) in toys(), at: Index, given in 0..2usize) {
        let puzzle = load(&toy);
        let placed: Vec<Placed> =
            pick(at, listing(&puzzle, &[]).iter()).pieces().iter().rev().take(given).map(|p| p.placed()).collect();
        let all = listing(&puzzle, &placed);
        if placed.is_empty() {
            prop_assert_eq!(all.len(), tilings.values().map(BTreeMap::len).sum::<usize>());
        }
        let encoding = Encoding::new(&puzzle, &Open::Any, &placed).unwrap();
        for solver in ENGINES.map(|engine| Solver::new().engine(engine)).into_iter().chain([Solver::new().memory_limit(0)]) {
            let usage = Usage::of(&encoding, &solver).unwrap();
            prop_assert_eq!(usage.solutions, all.len() as u64);
            prop_assert_eq!(usage.pieces.len(), puzzle.classes().len());
            for (found, class) in usage.pieces.into_iter().zip(puzzle.classes()) {
                let pieces = || all.iter().flat_map(Solution::pieces).filter(|p| class.pieces.contains(&p.piece()));
                let on = |cell| pieces().filter(|piece| piece.cell_set().contains(cell)).count() as u64;
                prop_assert_eq!(found.flipped, pieces().filter(|piece| piece.is_flipped()).count() as u64);
                prop_assert_eq!(found.cells, puzzle.board().cells().map(on).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn a_printed_position_reads_back_and_leads_to_the_nearest_solution(
        (toy, _) in toys(),
        at: [Index; 2],
        kept: u8,
    ) {
        let (puzzle, solver) = (load(&toy), Solver::new());
        let (all, mut bits) = (listing(&puzzle, &[]), (0..).map(|bit| kept >> bit & 1 == 1));
        let position = at[0].get(&all).keeping(|_| bits.next() == Some(true));
        let read = puzzle.position(&position.to_string()).unwrap();
        prop_assert_eq!(read.to_string(), position.to_string());
        prop_assert_eq!(read.completions(&solver), position.completions(&solver));

        let open = at[1].get(&all).open_labels();
        let moves = |to: &Solution| {
            let has = |id| read.pieces().iter().any(|old| old.placement() == id);
            to.pieces().iter().filter(|piece| !has(piece.placement())).count()
        };
        let encoding = Encoding::new(&puzzle, &Open::Labels(open.to_vec()), &[]).unwrap();
        let nearest = Move::fewest(&encoding, &read, &solver).unwrap().unwrap();
        let fewest = all.iter().filter(|to| to.open_labels() == open).map(moves).min().unwrap();
        prop_assert_eq!((moves(&nearest.solution), nearest.moved.len()), (fewest, fewest));
    }

    #[test]
    fn symmetries_change_no_count((toy, tilings) in toys(), padding in 1..4, shift: Index) {
        let mut reordered = toy.clone();
        reordered.pieces.reverse();
        reordered.pieces.rotate_left(shift.index(toy.pieces.len()));
        let mut files = [toy.rotated(), toy.mirrored(), reordered].map(|toy| toy.file(0)).to_vec();
        files.extend([toy.file(padding), load(&toy).to_toml()]);
        for file in files {
            let table = table(&Puzzle::from_toml(&file).unwrap(), &[], &Solver::new());
            prop_assert_eq!(table, counted(&tilings, |_| true), "{}", file);
        }
    }
}

/// Fragments to insert into a file, to damage it.
#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "", " ", "    ", "\t", "\n", "\r", "\"", "\"\"\"", "'", "\\", "\\u001b", "\\n", "\x1b", "\0",
    "#", ".", "_", "/", "=", ",", ":", "[", "]", "{", "}", "-", "0", "31", "2026", "th", "Jan",
    "é", "\u{301}", "月", "\u{9b}", "\u{200d}", "\u{feff}", "…", "“", "99999999999999999999",
    "\ngrid = 'hex'\n", "\n[labels]\n", "\n[[choose]]\n", "copies = 64", "|", "\ngrid = 'cube'\n",
    "\noptional = '_'\n", "\ncopies = [0, 2]\n", "\nopen = 1\n",
];

fn splinters(most: usize) -> impl Strategy<Value = String> {
    vec(select(SPLINTERS), 0..=most).prop_map(|parts| parts.concat())
}

fn sample_files() -> Vec<String> {
    let paths =
        ["tests/puzzles/twins", "tests/puzzles/polyhex-hexagon", "data/pools/pool-rectangle"];
    let others = paths.map(|path| read(&format!("{path}.toml")));
    BUILT_IN.iter().map(|(_, file)| file.to_string()).chain(others).collect()
}

fn is_printable(message: &str) -> bool {
    !message.is_empty() && !message.contains(|c: char| c.is_control() && c != '\n')
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_is_read_or_refused(
        file in select(sample_files()),
        edits in vec((any::<Index>(), prop_oneof![9 => 0..3usize, 1 => 0..200usize], splinters(2)), 1..4),
    ) {
        let mut bytes = file.into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted.into_bytes());
        }
        let read = |bytes: &[u8]| Source::from_bytes("file", bytes)?.pool(&Flips::AsWritten);
        match read(&bytes) {
            Ok(pool) => prop_assert_eq!(read(pool.to_toml().as_bytes()), Ok(pool)),
            Err(error) => prop_assert!(is_printable(&error.to_string()), "{:?}", error),
        }
    }

    #[test]
    fn a_damaged_board_is_read_or_refused(edits in vec((any::<Index>(), 0..4usize, splinters(2)), 1..4)) {
        static PUZZLE: std::sync::LazyLock<Puzzle> =
            std::sync::LazyLock::new(|| Puzzle::load("tests/puzzles/hostile-labels.toml").unwrap());
        let mut bytes = b"<u> <u> [a,\"b\"] [1/2]\n<u> =A1 =A1 _\n".to_vec();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted.into_bytes());
        }
        match PUZZLE.read_position("file", &bytes) {
            Ok((read, _)) => prop_assert_eq!(PUZZLE.position(&read.to_string()).unwrap().to_string(), read.to_string()),
            Err(error) => prop_assert!(is_printable(&error.to_string()), "{:?}", error),
        }
    }

    #[test]
    fn any_text_is_read_or_refused_as_a_date_or_a_placed_piece(text in splinters(6)) {
        static PUZZLE: std::sync::LazyLock<Puzzle> =
            std::sync::LazyLock::new(|| Puzzle::load("weekday").unwrap());
        match When::parse(&PUZZLE, &text, today) {
            Ok(when) => prop_assert_eq!(when.labels.len(), 3),
            Err(error) => prop_assert!(is_printable(&error.to_string()), "{:?}", error),
        }
        let error = Placed::parse_all(&PUZZLE, &[format!("L={text}")]).unwrap_err();
        prop_assert!(is_printable(&error.to_string()), "{:?}", error);
    }
}

/// A board whose words are padded on the left, the right, both sides or not at all.
fn spaced(rows: &[Vec<&str>], style: usize, width: usize, gap: usize) -> Result<Puzzle, String> {
    let pad = |word: &&str| match style {
        0 => format!("{word:>width$}"),
        1 => format!("{word:<width$}"),
        2 => format!("{word:^width$}"),
        _ => word.to_string(),
    };
    let line = |row: &Vec<&str>| row.iter().map(pad).collect::<Vec<_>>().join(&" ".repeat(gap));
    let board = rows.iter().map(line).collect::<Vec<_>>().join("\n");
    Puzzle::from_toml(&format!("board = '''\n{board}'''\npieces.A = '#'"))
        .map_err(|e| e.to_string())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn spacing_is_free_but_never_hides_a_dot(
        mut rows in vec(vec(select(&[".", "_", "1", "8", "15", "22", "Jan", "Sun"][..]), 1..8), 1..6),
        full_row in vec(select(&["2", "16", "Feb"][..]), 8),
        at: Index,
        (style, width, gap) in (0..4usize, 3..6usize, 1..4usize),
    ) {
        rows.insert(at.index(rows.len() + 1), full_row);
        let plain = spaced(&rows, 3, 0, 1);
        prop_assert!(plain.is_ok(), "{:?}", plain);
        prop_assert_eq!(&spaced(&rows, style, width, gap), &plain);

        let hides_a_dot = |row: &Vec<&str>| row.windows(2).any(|two| two[0] == "." && two[1] != ".");
        let misleads = rows.iter().any(hides_a_dot);
        rows.iter_mut().flatten().filter(|word| **word == ".").for_each(|word| *word = "");
        if style < 3 {
            prop_assert_eq!(spaced(&rows, style, width, gap).is_err(), misleads);
        }
    }
}
