//! `rotate`, `wrap`, `interchangeable` and colours, against a brute force on the square grid.

use std::collections::{BTreeMap, BTreeSet};

use dlx_cover::Solver;
use dlx_puzzle::{Encoding, Open, Puzzle};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

type Point = (i32, i32);
/// The points of a piece in the plane, each with a colour or `.`.
type Form = BTreeSet<(Point, char)>;
/// The number of each piece's kind, with its points.
type Tiling = BTreeSet<(usize, Form)>;

fn turned((row, column): Point, way: usize) -> Point {
    (0..way % 4)
        .fold((row, if way < 4 { column } else { -column }), |(row, column), _| (column, -row))
}

fn moved(form: &Form, motion: impl Fn(Point) -> Point) -> Form {
    form.iter().map(|&(point, colour)| (motion(point), colour)).collect()
}

/// Moves a form so that its first point lies at `home` of that point.
fn homed(form: &Form, home: impl Fn(Point) -> Point) -> Form {
    let first = form.first().unwrap().0;
    moved(form, |(row, column)| (row - first.0 + home(first).0, column - first.1 + home(first).1))
}

#[derive(Debug)]
struct Kind {
    forms: BTreeSet<Form>,
    copies: (usize, usize),
}

struct Toy {
    size: Point,
    wraps: (bool, bool),
    is_chequered: bool,
    kinds: Vec<Kind>,
    text: String,
}

impl Toy {
    fn random(rng: &mut Random) -> Self {
        let (size, wrap) =
            ((rng.random_range(1..4), rng.random_range(2..5)), rng.random_range(0..4));
        let (is_chequered, is_interchangeable) = (rng.random_bool(0.3), rng.random_bool(0.5));
        let mut text =
            format!("box = [{}, {}]\ninterchangeable = {is_interchangeable}\n", size.0, size.1);
        text += ["", "wrap = 'rows'\n", "wrap = 'columns'\n", "wrap = 'both'\n"][wrap];
        text += if is_chequered { "colours = 'bw/wb'\n" } else { "" };
        let mut kinds: Vec<Kind> = Vec::new();
        for name in ["A", "B", "C"] {
            let shape = ["#", "##", "##", "#/#", "##/#.", "###", "###/#.."][rng.random_range(0..7)];
            let (rotate, flip) = (rng.random_bool(0.7), rng.random_bool(0.7));
            let colours =
                if is_chequered { ["..", "bw", "wb"][rng.random_range(0..3)] } else { ".." };
            let copies = [(0, 12), (0, 12), (1, 1), (0, 2)][rng.random_range(0..4)];
            let cells = (0..).zip(shape.split('/')).flat_map(|(row, line)| {
                (0..)
                    .zip(line.chars())
                    .filter(|it| it.1 == '#')
                    .map(move |(column, _)| (row, column))
            });
            let colour =
                |(row, column): Point| colours.chars().nth((row + column) as usize % 2).unwrap();
            let drawn = Form::from_iter(cells.map(|point| (point, colour(point))));
            let ways = if !rotate {
                1
            } else if flip {
                8
            } else {
                4
            };
            let forms = (0..ways)
                .map(|way| homed(&moved(&drawn, |point| turned(point, way)), |_| (0, 0)))
                .collect();
            match kinds.iter_mut().find(|kind| is_interchangeable && kind.forms == forms) {
                Some(kind) => kind.copies = (kind.copies.0 + copies.0, kind.copies.1 + copies.1),
                None => kinds.push(Kind { forms, copies }),
            }
            let colours = if colours == ".." {
                String::new()
            } else {
                format!(", colours = '{colours}/{}'", String::from_iter(colours.chars().rev()))
            };
            let turns = if rotate { format!("flip = {flip}") } else { "rotate = false".to_owned() };
            text += &format!(
                "pieces.{name} = {{ shape = '{shape}', {turns}, copies = [{}, {}]{colours} }}\n",
                copies.0, copies.1
            );
        }
        Toy { size, wraps: (wrap & 1 > 0, wrap > 1), is_chequered, kinds, text }
    }

    fn wrapped(&self, (row, column): Point) -> Point {
        let round = |wraps, at: i32, size| if wraps { at.rem_euclid(size) } else { at };
        (round(self.wraps.0, row, self.size.0), round(self.wraps.1, column, self.size.1))
    }

    fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        (0..self.size.0).flat_map(|row| (0..self.size.1).map(move |column| (row, column)))
    }

    fn colour(&self, (row, column): Point) -> char {
        if self.is_chequered { ['b', 'w'][(row + column) as usize % 2] } else { '.' }
    }

    fn tilings(&self, free: BTreeSet<Point>, chosen: &Tiling, found: &mut Vec<Tiling>) {
        let used = |kind| chosen.iter().filter(|it| it.0 == kind).count();
        let Some(&cell) = free.first() else {
            let is_enough =
                self.kinds.iter().enumerate().all(|(at, kind)| used(at) >= kind.copies.0);
            return found.extend(is_enough.then(|| chosen.clone()));
        };
        let kinds = self.kinds.iter().enumerate().filter(|(at, kind)| used(*at) < kind.copies.1);
        for (at, form) in kinds.flat_map(|(at, kind)| kind.forms.iter().map(move |form| (at, form)))
        {
            for form in self.cells().map(|home| homed(form, |_| home)) {
                let cells = BTreeSet::from_iter(form.iter().map(|it| self.wrapped(it.0)));
                if cells.len() == form.len()
                    && cells.contains(&cell)
                    && cells.is_subset(&free)
                    && form
                        .iter()
                        .all(|&(point, own)| own == '.' || own == self.colour(self.wrapped(point)))
                {
                    let rest = &free - &cells;
                    self.tilings(
                        rest,
                        &chosen.iter().cloned().chain([(at, form)]).collect(),
                        found,
                    );
                }
            }
        }
    }

    /// The orbits under the motions that keep the board and each kind; none if one could swap two kinds.
    fn distinct(&self, tilings: &[Tiling]) -> Option<usize> {
        let mut motions = Vec::new();
        for way in 0..8 {
            let image = |kind: &Kind| {
                BTreeSet::from_iter(
                    kind.forms
                        .iter()
                        .map(|form| homed(&moved(form, |point| turned(point, way)), |_| (0, 0))),
                )
            };
            if self.kinds.iter().any(|kind| image(kind) != kind.forms) {
                if self
                    .kinds
                    .iter()
                    .all(|kind| self.kinds.iter().any(|other| other.forms == image(kind)))
                {
                    return None;
                }
                continue;
            }
            if way % 2 == 1 && (self.size.0 != self.size.1 || self.wraps.0 != self.wraps.1) {
                continue;
            }
            for shift in self.cells() {
                let motion =
                    move |point| (turned(point, way).0 + shift.0, turned(point, way).1 + shift.1);
                let keeps = |cell| {
                    self.cells().any(|it| it == self.wrapped(motion(cell)))
                        && self.colour(cell) == self.colour(self.wrapped(motion(cell)))
                };
                motions.extend(self.cells().all(keeps).then_some(motion));
            }
        }
        let least = |tiling: &Tiling| {
            let image = |motion| {
                Tiling::from_iter(tiling.iter().map(|(kind, form)| {
                    (*kind, homed(&moved(form, motion), |point| self.wrapped(point)))
                }))
            };
            motions.iter().map(image).min()
        };
        Some(BTreeSet::from_iter(tilings.iter().map(least)).len())
    }
}

#[test]
fn every_key_agrees_with_the_brute_force() {
    let (mut solvable, mut reduced) = (0, 0);
    for seed in 0..600 {
        let (toy, mut tilings) = (Toy::random(&mut Random::seed_from_u64(seed)), Vec::new());
        if toy.size.0 * toy.size.1 > 9 {
            continue;
        }
        toy.tilings(toy.cells().collect(), &Tiling::new(), &mut tilings);
        let (puzzle, text) = (Puzzle::from_toml(&toy.text).unwrap(), &toy.text);
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).unwrap(), puzzle, "{text}");
        let (encoding, solver) =
            (Encoding::new(&puzzle, &Open::Labels(Vec::new()), &[]).unwrap(), Solver::new());
        assert_eq!(
            encoding.symmetric(&solver).count(encoding.problem()).unwrap(),
            tilings.len() as u64,
            "{text}"
        );
        solvable += usize::from(!tilings.is_empty());
        if let Some(distinct) = (tilings.len() < 2000).then(|| toy.distinct(&tilings)).flatten() {
            assert_eq!(
                encoding.symmetric(&solver).count_distinct(encoding.problem()).unwrap(),
                distinct as u64,
                "{text}"
            );
            reduced += usize::from(distinct < tilings.len());
        }
        if let Ok(counts) = encoding.count_by(puzzle.find_piece("A").unwrap(), &solver) {
            let mut expected = BTreeMap::<usize, u64>::new();
            tilings.iter().for_each(|tiling| {
                *expected.entry(tiling.iter().filter(|it| it.0 == 0).count()).or_default() += 1
            });
            let counts = counts.iter().map(|count| count.to_u64().unwrap()).enumerate();
            assert_eq!(BTreeMap::from_iter(counts.filter(|it| it.1 > 0)), expected, "{text}");
        }
    }
    assert!(solvable > 200 && reduced > 100, "{solvable} {reduced}");
}
