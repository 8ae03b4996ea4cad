//! Random small puzzles, each as a file and as a [`Model`].

use std::collections::BTreeMap;

use dlx_puzzle::Solution;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::model::{Cells, Grid, Kind, Model, Tiling, Vector};

/// Boards with many symmetries, drawn like pieces.
fn boards(grid: Grid) -> &'static [&'static str] {
    match grid {
        Grid::Square => &[
            "####/####",
            "###/###/###",
            "####/####/####",
            ".##/####/####/.##",
            "###/#.#/###",
            "#####/#####",
        ],
        Grid::Hex => &["##/###/.##", "#/##/###/####", "###/###/###", "###/####/.###", "####/####"],
        Grid::Triangle => &[
            "###/###",
            "...#/..###/.#####",
            "#####/#####",
            "..####/.####",
            "...#/.#####/.#####/...#",
        ],
        Grid::Cube => &[
            "##/##|##/##",
            "###/###|###/###",
            "##/##|##/##|##/##",
            "###/###/###",
            "###/###|###",
            "##/##|##/##|#",
        ],
    }
}

pub struct Toy {
    pub file: String,
    pub model: Model,
    /// The cell of each label.
    pub labels: BTreeMap<String, Vector>,
    /// The kind of each piece.
    kinds: BTreeMap<String, usize>,
}

impl Toy {
    /// Cuts a board into pieces, so that it has a solution, and then loosens the rules.
    pub fn new(grid: Grid, random: &mut impl Rng) -> Self {
        let mut points = BTreeMap::new();
        for (layer, rows) in (0..).zip(boards(grid).choose(random).unwrap().split('|')) {
            for (row, marks) in (0..).zip(rows.split('/')) {
                let columns = (0..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
                points
                    .extend(columns.map(|(at, _)| (grid.cell([layer, row, at]), [layer, row, at])));
            }
        }
        let board: Cells = points.keys().copied().collect();
        let open = *[0, 0, 0, 1, 2].choose(random).unwrap();
        let mut free =
            &board - &board.iter().copied().choose_multiple(random, open).into_iter().collect();
        let degree =
            |&cell: &Vector| board.iter().filter(|&&other| grid.touch(cell, other)).count();
        let optional: Cells = match random.random_range(0..8) {
            0 => free.clone(),
            1 => free.iter().filter(|cell| degree(cell) <= 2).copied().collect(),
            2 => free.iter().copied().choose(random).into_iter().collect(),
            _ => Cells::new(),
        };
        let (has_ranges, has_twins) = (random.random_bool(0.5), random.random_bool(0.6));
        let usual_flip = random.random_bool(0.3);
        let mut toy = Self {
            file: format!("grid = '{grid:?}'\nopen = {open}\n"),
            model: Model { grid, board, optional, kinds: Vec::new() },
            labels: BTreeMap::new(),
            kinds: BTreeMap::new(),
        };
        toy.draw_board(&points, open > 0);

        let mirror = grid.motions().into_iter().find(|motion| motion.reflects).unwrap();
        while let Some(seed) = free.pop_first() {
            let mut shape = Cells::from([seed]);
            for _ in 1..*[2, 3, 4, 4, 4, 5].choose(random).unwrap() {
                let around =
                    free.iter().filter(|&&cell| shape.iter().any(|&own| grid.touch(cell, own)));
                shape.extend(around.copied().choose(random));
                free = &free - &shape;
            }
            let flip = usual_flip != random.random_bool(0.1);
            let ranges = [(0, 1), (0, 2), (0, 99), (1, 1), (1, 2)];
            let copies = if has_ranges { *ranges.choose(random).unwrap() } else { (1, 1) };
            toy.add(&shape, flip, copies);
            let twin = mirror.of(&shape);
            if has_twins && copies.0 == 0 {
                toy.add(&twin, flip, copies);
            } else if has_twins {
                // Another hand is likely to fit where the board is its own mirror image.
                let places = toy.model.grid.motions().into_iter().filter(|motion| motion.reflects);
                let forms: Vec<_> = places.map(|motion| grid.form(&motion.of(&shape))).collect();
                let place = |first: &Vector| {
                    forms
                        .iter()
                        .map(move |(_, form)| {
                            form.iter()
                                .map(|cell| [0, 1, 2].map(|at| cell[at] + first[at]))
                                .collect::<Cells>()
                        })
                        .collect::<Vec<_>>()
                };
                let fits =
                    |cells: &Cells| cells.is_subset(&free) && forms.contains(&grid.form(cells));
                if let Some(cells) = free.iter().flat_map(place).find(fits) {
                    toy.add(&cells, flip, copies);
                    free = &free - &cells;
                }
            }
        }
        toy
    }

    fn draw_board(&mut self, points: &BTreeMap<Vector, Vector>, has_labels: bool) {
        let mut words = BTreeMap::new();
        for (&cell, &point) in points {
            let word = match self.model.optional.contains(&cell) {
                true => "?".to_owned(),
                false if has_labels => format!("c{}", words.len()),
                false => "_".to_owned(),
            };
            self.labels.extend(word.starts_with('c').then(|| (word.clone(), cell)));
            words.insert(point, format!("{word:4}"));
        }
        let layers =
            layers(&words, ".   ", "\n").into_iter().map(|layer| format!("'''\n{layer}'''"));
        let board = layers.collect::<Vec<_>>().join(", ");
        let board = if self.model.grid == Grid::Cube { format!("[{board}]") } else { board };
        let optional = if self.model.optional.is_empty() { "" } else { "optional = '?'\n" };
        self.file += &format!("{optional}board = {board}\n[pieces]\n");
    }

    fn add(&mut self, shape: &Cells, flip: bool, (fewest, most): (usize, usize)) {
        let (model, name) = (&mut self.model, format!("P{}", self.kinds.len()));
        let kind = model.kind_of(shape, flip).unwrap_or_else(|| {
            model.kinds.push(Kind { shape: shape.clone(), flip, fewest: 0, most: 0 });
            model.kinds.len() - 1
        });
        model.kinds[kind].fewest += fewest;
        model.kinds[kind].most += most;

        // A mirror image may lie on the far side of the origin; an even shift keeps its form.
        let (grid, deep) = (model.grid, i32::from(model.grid == Grid::Cube));
        let flat = (-10..10).flat_map(|row| (-10..10).map(move |column| [row, column]));
        let points = flat.flat_map(|[row, column]| {
            (-3 * deep..=3 * deep).map(move |layer| [layer, row, column])
        });
        let points: Vec<Vector> =
            points.filter(|&point| shape.contains(&grid.cell(point))).collect();
        let corner = [0, 1, 2].map(|at| points.iter().map(|point| point[at]).min().unwrap() & !1);
        let marks =
            points.iter().map(|point| ([0, 1, 2].map(|at| point[at] - corner[at]), "#".to_owned()));
        let drawing = layers(&marks.collect(), ".", "/").join(" | ");
        let copies = if most == 99 { "'any'".to_owned() } else { format!("[{fewest}, {most}]") };
        self.file +=
            &format!("{name} = {{ shape = '{drawing}', flip = {flip}, copies = {copies} }}\n");
        self.kinds.insert(name, kind);
    }

    /// A solution of the program's in the model's terms.
    pub fn tiling(&self, solution: &Solution) -> Tiling {
        let cell =
            |(layer, row, column)| self.model.grid.cell([layer, row, column].map(|at| at as i32));
        let pieces = solution.pieces().iter();
        pieces
            .map(|piece| (self.kinds[piece.name()], piece.cells_in_layers().map(cell).collect()))
            .collect()
    }

    /// The cells of some labels.
    pub fn cells<'a>(&self, labels: impl IntoIterator<Item = &'a str>) -> Cells {
        labels.into_iter().map(|label| self.labels[label]).collect()
    }
}

/// Draws words by layer, row and column.
fn layers(words: &BTreeMap<Vector, String>, blank: &str, row_end: &str) -> Vec<String> {
    let far = [0, 1, 2].map(|at| words.keys().map(|point| point[at]).max().unwrap());
    let word = |point: Vector| words.get(&point).map_or(blank, String::as_str);
    let row =
        |layer, row| (0..=far[2]).map(|column| word([layer, row, column])).collect::<String>();
    let layer = |layer| (0..=far[1]).map(|at| row(layer, at)).collect::<Vec<_>>().join(row_end);
    (0..=far[0]).map(layer).collect()
}
