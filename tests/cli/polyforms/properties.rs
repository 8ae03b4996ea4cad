//! Random small puzzles against the [model](super::model).

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use dlx_cover::{Count, Engine, Monitor, Solver};
use dlx_puzzle::study::{self, CountJob, Question, Usage, Which};
use dlx_puzzle::{Encoding, Open, Puzzle, Solution, When};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::model::{Grid, Tiling, keeping, orbit};
use super::toy::Toy;

const GRIDS: [Grid; 4] = [Grid::Square, Grid::Hex, Grid::Triangle, Grid::Cube];
/// A puzzle with more solutions than this in some row is passed over.
const MOST: usize = 400;

/// The tilings for each set of open labels.
type Rows = Vec<(Vec<String>, BTreeSet<Tiling>)>;

/// The same puzzles on every run, or `CASES` of them.
fn toys(grid: Grid, cases: u64) -> impl Iterator<Item = (Toy, Puzzle, Rows)> {
    let cases = std::env::var("CASES").map_or(cases, |cases| cases.parse().unwrap());
    (0..cases).filter_map(move |seed| {
        let toy = Toy::new(grid, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let puzzle =
            Puzzle::from_toml(&toy.file).unwrap_or_else(|why| panic!("{why}\n{}", toy.file));
        let mut sets = Vec::new();
        let name = |&label: &_| puzzle.board().label(label).name.clone();
        puzzle.for_each_open_set(|open| sets.push(open.iter().map(name).collect::<Vec<_>>()));
        let row = |open: Vec<String>| {
            let cells = toy.cells(open.iter().map(String::as_str));
            Some((open, toy.model.tilings(&cells, &Tiling::new(), MOST)?))
        };
        let rows = sets.into_iter().map(row).collect::<Option<_>>()?;
        Some((toy, puzzle, rows))
    })
}

fn counts(numbers: impl Iterator<Item = usize>) -> Vec<Count> {
    numbers.map(|number| (number as u64).into()).collect()
}

/// The row with most solutions.
fn richest(rows: &Rows) -> (String, &BTreeSet<Tiling>) {
    rows.iter().max_by_key(|(_, all)| all.len()).map(|(open, all)| (open.join(" "), all)).unwrap()
}

fn listed<'p>(
    list: impl FnOnce(&mut dyn FnMut(&Solution<'p>) -> ControlFlow<()>),
) -> Vec<Solution<'p>> {
    let mut all = Vec::new();
    list(&mut |solution| {
        all.push(solution.clone());
        ControlFlow::Continue(())
    });
    all
}

#[test]
fn counts_and_listings_are_those_of_plain_backtracking() {
    for (toy, puzzle, rows) in GRIDS.into_iter().flat_map(|grid| toys(grid, 40)) {
        let (file, (when, all)) = (&toy.file, richest(&rows));
        assert!(!all.is_empty(), "{file}");
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).as_ref(), Ok(&puzzle), "{file}");
        for engine in [Engine::Auto, Engine::Sweep, Engine::Dlx] {
            let solver = Solver::new().engine(engine);
            let table = puzzle.count_all(&solver).unwrap().into_iter().map(|(_, count)| count);
            assert_eq!(Vec::from_iter(table), counts(rows.iter().map(|row| row.1.len())), "{file}");
            assert_eq!(puzzle.count(&when, &solver).unwrap(), all.len() as u64, "{file}");
        }
        let found = listed(|keep| puzzle.visit(&when, &Solver::new(), keep).unwrap());
        assert_eq!(found.len(), all.len(), "{file}");
        assert_eq!(
            found.iter().map(|found| toy.tiling(found)).collect::<BTreeSet<_>>(),
            *all,
            "{file}"
        );
    }
}

#[test]
fn flips_add_up_and_boards_read_back() {
    for (toy, puzzle, rows) in GRIDS.into_iter().flat_map(|grid| toys(grid, 40)) {
        let (file, when, solver) = (&toy.file, richest(&rows).0, Solver::new());
        let all = listed(|keep| puzzle.visit(&when, &solver, keep).unwrap());
        for (solution, piece) in
            all.iter().flat_map(|s| puzzle.pieces().iter().map(move |p| (s, p)))
        {
            let copies = solution.pieces().iter().filter(|own| own.name() == piece.name).count();
            assert!((piece.required..=piece.copies).contains(&copies), "{file}");
        }
        let mut flips = BTreeMap::<usize, u64>::new();
        all.iter().for_each(|solution| *flips.entry(solution.flips()).or_default() += 1);
        let fewest = flips.keys().next().copied();

        let open = When::from_cells(&puzzle, &when).unwrap().labels;
        let encoding = Encoding::new(&puzzle, &Open::Labels(open.clone()), &[]).unwrap();
        let best = study::best(&encoding, &solver).unwrap().unwrap().solution;
        assert_eq!(Some(best.flips()), fewest, "{file}");
        let usage = Usage::of(&encoding, &solver).unwrap();
        let total: u64 = flips.iter().map(|(&flips, solutions)| flips as u64 * solutions).sum();
        assert_eq!(usage.pieces.iter().map(|piece| &piece.flipped).sum::<Count>(), total, "{file}");
        let job = CountJob::new(&puzzle, Question::One(open), &[]).unwrap();
        let stats = job.run_with_stats(&solver).unwrap().1.remove(0);
        assert_eq!(stats.face_up, flips.get(&0).copied().unwrap_or(0), "{file}");
        assert_eq!(stats.min_flips, fewest, "{file}");

        let text = best.to_string();
        assert_eq!(puzzle.position(&text).unwrap().to_string(), text, "{file}");
    }
}

/// How often the cases had what is easy to get wrong.
#[derive(Debug, Default)]
struct Met {
    twins_changing_places: usize,
    no_reflection: usize,
    symmetric_solution: usize,
    copies: usize,
    symmetric_row: usize,
    symmetric_start: usize,
}

#[track_caller]
fn assert_one_of_each(toy: &Toy, found: &[Solution], orbits: &BTreeSet<BTreeSet<Tiling>>) {
    let found: BTreeSet<Tiling> = found.iter().map(|solution| toy.tiling(solution)).collect();
    assert!(orbits.iter().all(|orbit| (orbit & &found).len() == 1), "{}", toy.file);
}

#[test]
fn distinct_solutions_are_one_of_each_orbit() {
    for grid in GRIDS {
        let mut met = Met::default();
        for (toy, puzzle, rows) in toys(grid, 90) {
            let (file, symmetries, solver) = (&toy.file, toy.model.symmetries(), Solver::new());
            let (mut wanted, mut of_table) = (Vec::new(), BTreeSet::new());
            for (open, all) in &rows {
                let own = keeping(
                    &symmetries,
                    &toy.cells(open.iter().map(String::as_str)),
                    &Tiling::new(),
                );
                let orbits: BTreeSet<_> = all.iter().map(|tiling| orbit(&own, tiling)).collect();
                wanted.push(orbits.len());
                of_table.extend(orbits.clone());
                if orbits.len() == all.len() && !open.is_empty() {
                    continue;
                }
                let (when, mut lists) = (open.join(" "), BTreeSet::new());
                for engine in [Engine::Auto, Engine::Dlx] {
                    let solver = Solver::new().engine(engine);
                    assert_eq!(
                        puzzle.count_distinct(&when, &solver).unwrap(),
                        orbits.len() as u64,
                        "{file}"
                    );
                    let found = listed(|keep| puzzle.visit_distinct(&when, &solver, keep).unwrap());
                    assert_eq!(found.len(), orbits.len(), "{file}");
                    assert_one_of_each(&toy, &found, &orbits);
                    lists.insert(
                        found.iter().map(|found| toy.tiling(found)).collect::<BTreeSet<_>>(),
                    );
                }
                assert_eq!(lists.len(), 1, "{file}");

                let largest = orbits.iter().map(BTreeSet::len).max();
                let kinds =
                    |tiling: &Tiling| tiling.iter().map(|piece| piece.0).collect::<BTreeSet<_>>();
                met.twins_changing_places +=
                    usize::from(own.iter().any(|own| !own.kinds.is_sorted()));
                met.no_reflection += usize::from(own.iter().all(|own| !own.reflects));
                met.symmetric_solution +=
                    usize::from(orbits.iter().any(|orbit| Some(orbit.len()) < largest));
                met.copies +=
                    usize::from(all.iter().any(|tiling| kinds(tiling).len() < tiling.len()));
                met.symmetric_row += usize::from(!open.is_empty());
            }

            let job = CountJob::new(&puzzle, Question::All, &[]).unwrap();
            assert_eq!(
                job.run_distinct(&solver).unwrap().values(),
                counts(wanted.into_iter()),
                "{file}"
            );
            let found = listed(|keep| {
                let (monitor, emit) = (Monitor::new(), |solution| keep(&solution));
                study::each_of_table(
                    job.encoding(),
                    Which::Distinct,
                    1 << 26,
                    &monitor,
                    u64::MAX,
                    emit,
                )
                .unwrap();
            });
            assert_eq!(found.len(), of_table.len(), "{file}");
            assert_one_of_each(&toy, &found, &of_table);

            // With a piece in place, only the symmetries that keep it count.
            let Some(solution) = found.last() else { continue };
            for piece in solution.pieces() {
                let start = toy.tiling(&solution.keeping(|own| own.placed() == piece.placed()));
                let (open, kind) =
                    (toy.cells(solution.open()), &toy.model.kinds[start.first().unwrap().0]);
                // Which of several spare pieces is placed is more than the model knows.
                if kind.fewest != kind.most
                    && puzzle.class(puzzle.class_of(piece.piece())).pieces.len() > 1
                {
                    continue;
                }
                let (own, all) =
                    (keeping(&symmetries, &open, &start), toy.model.tilings(&open, &start, MOST));
                let orbits: BTreeSet<_> =
                    all.unwrap().iter().map(|tiling| orbit(&own, tiling)).collect();
                let question = Question::One(solution.open_labels().to_vec());
                let job = CountJob::new(&puzzle, question, &[piece.placed()]).unwrap();
                assert_eq!(
                    job.run_distinct(&solver).unwrap().total(),
                    orbits.len() as u64,
                    "{file}"
                );
                met.symmetric_start += usize::from(own.len() > 1);
            }
        }
        let least = [
            met.twins_changing_places,
            met.no_reflection,
            met.symmetric_solution,
            met.copies,
            met.symmetric_row,
            met.symmetric_start,
        ];
        assert!(least.into_iter().all(|cases| cases >= 2), "{grid:?}: {met:?}");
    }
}
