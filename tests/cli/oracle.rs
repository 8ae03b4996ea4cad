//! A small puzzle as plain data, and a brute force that shares no code with the product.

use std::collections::{BTreeMap, BTreeSet};

pub type Point = (i32, i32);
pub type Cells = BTreeSet<Point>;

#[derive(Clone, Debug)]
pub struct Piece {
    pub cells: Cells,
    pub flip: bool,
    pub copies: usize,
}

#[derive(Clone, Debug)]
pub struct Toy {
    pub hex: bool,
    /// The label of each cell, or `_`.
    pub board: BTreeMap<Point, String>,
    pub pieces: Vec<Piece>,
}

/// Where each piece lies, a piece being known only by the forms that it may take.
pub type Tiling = BTreeSet<(BTreeSet<Cells>, Cells)>;

/// For each set of open labels that has a tiling, each tiling with its fewest flips.
pub type Tilings = BTreeMap<BTreeSet<String>, BTreeMap<Tiling, usize>>;

/// Moves points so that the least row and the least column are 0.
fn to_corner<T>(points: impl Iterator<Item = (Point, T)>) -> BTreeMap<Point, T> {
    let points: Vec<_> = points.collect();
    let top = points.iter().map(|((row, _), _)| *row).min().unwrap();
    let left = points.iter().map(|((_, column), _)| *column).min().unwrap();
    points.into_iter().map(|((row, column), value)| ((row - top, column - left), value)).collect()
}

fn moved(cells: &Cells, motion: impl Fn(Point) -> Point) -> Cells {
    to_corner(cells.iter().map(|&point| (motion(point), ()))).into_keys().collect()
}

impl Toy {
    fn turn(&self, (row, column): Point) -> Point {
        if self.hex { (row - column, row) } else { (-column, row) }
    }

    fn mirror(&self, (row, column): Point) -> Point {
        if self.hex { (row, row - column) } else { (row, -column) }
    }

    fn rotations(&self, cells: &Cells) -> BTreeSet<Cells> {
        let turns =
            std::iter::successors(Some(cells.clone()), |c| Some(moved(c, |p| self.turn(p))));
        turns.skip(1).take(6).collect()
    }

    /// The other face of a shape.
    pub fn back(&self, cells: &Cells) -> Cells {
        moved(cells, |point| self.mirror(point))
    }

    fn forms(&self, piece: &Piece) -> BTreeSet<Cells> {
        let mut forms = self.rotations(&piece.cells);
        if piece.flip {
            forms.extend(self.rotations(&self.back(&piece.cells)));
        }
        forms
    }

    /// Whether piece number `piece` shows its back on these cells; none if it cannot lie on them.
    pub fn is_flipped(&self, piece: usize, cells: &Cells) -> Option<bool> {
        let (piece, form) = (&self.pieces[piece], moved(cells, |point| point));
        self.forms(piece).contains(&form).then(|| !self.rotations(&piece.cells).contains(&form))
    }

    /// The element of a [`Tiling`] for piece number `piece` on these cells.
    pub fn tile(&self, piece: usize, cells: Cells) -> (BTreeSet<Cells>, Cells) {
        (self.forms(&self.pieces[piece]), cells)
    }

    /// Every set of cells that a piece can cover.
    pub fn placements(&self, piece: &Piece) -> Vec<Cells> {
        let mut placements = Vec::new();
        for form in self.forms(piece) {
            let &(first_row, first_column) = form.first().unwrap();
            for &(row, column) in self.board.keys() {
                let shift = |&(r, c): &Point| (r - first_row + row, c - first_column + column);
                placements.push(form.iter().map(shift).collect::<Cells>());
            }
        }
        placements.retain(|cells| cells.iter().all(|cell| self.board.contains_key(cell)));
        placements
    }

    /// Tries every piece everywhere, and forgets afterwards which of two alike pieces was which.
    pub fn tilings(&self) -> Tilings {
        let mut positions = BTreeMap::from([(Tiling::new(), 0)]);
        for (number, piece) in self.pieces.iter().enumerate() {
            let tiles: Vec<_> = (self.placements(piece).into_iter())
                .map(|cells| (self.is_flipped(number, &cells).unwrap(), self.tile(number, cells)))
                .collect();
            for _ in 0..piece.copies {
                for (tiling, flips) in std::mem::take(&mut positions) {
                    for (flipped, tile) in &tiles {
                        if tiling.iter().all(|(_, cells)| cells.is_disjoint(&tile.1)) {
                            let longer = tiling.iter().chain([tile]).cloned().collect();
                            let fewest = positions.entry(longer).or_insert(usize::MAX);
                            *fewest = (flips + usize::from(*flipped)).min(*fewest);
                        }
                    }
                }
            }
        }
        let mut tilings = Tilings::new();
        for (tiling, flips) in positions {
            let labels = |covered: bool| -> BTreeSet<String> {
                let is_covered = |cell| tiling.iter().any(|(_, cells)| cells.contains(cell));
                let cells = self.board.iter().filter(|(cell, _)| is_covered(cell) == covered);
                cells.map(|(_, label)| label.clone()).collect()
            };
            let open = labels(false);
            if !open.contains("_") && open.is_disjoint(&labels(true)) {
                tilings.entry(open).or_default().insert(tiling, flips);
            }
        }
        tilings
    }

    /// The board turned by the smallest angle; the pieces stay as they are.
    pub fn rotated(&self) -> Self {
        let board = to_corner(self.board.iter().map(|(&at, label)| (self.turn(at), label.clone())));
        Toy { board, ..self.clone() }
    }

    /// The board and every piece in a mirror.
    pub fn mirrored(&self) -> Self {
        let board =
            to_corner(self.board.iter().map(|(&at, label)| (self.mirror(at), label.clone())));
        let pieces =
            self.pieces.iter().map(|piece| Piece { cells: self.back(&piece.cells), ..*piece });
        Toy { board, pieces: pieces.collect(), hex: self.hex }
    }

    /// The puzzle file, with so many rows and columns of `.` on every side of the board.
    pub fn file(&self, padding: i32) -> String {
        let mut file = format!("grid = '{}'\n", if self.hex { "hex" } else { "square" });
        let label = |point| self.board.get(&point).map_or(".", String::as_str);
        let rows = drawing(&self.board.keys().copied().collect(), padding, label);
        file += &format!("board = '''\n{}\n'''\n[pieces]\n", rows.join("\n"));
        for (number, Piece { cells, flip, copies }) in self.pieces.iter().enumerate() {
            let mark = |point| if cells.contains(&point) { "#" } else { "." };
            let shape = drawing(cells, 0, mark).join("/").replace(' ', "");
            file +=
                &format!("{number} = {{ shape = '{shape}', flip = {flip}, copies = {copies} }}\n");
        }
        file
    }
}

fn drawing<'a>(cells: &Cells, padding: i32, word: impl Fn(Point) -> &'a str) -> Vec<String> {
    let bottom = cells.iter().map(|&(row, _)| row).max().unwrap() + padding;
    let right = cells.iter().map(|&(_, column)| column).max().unwrap() + padding;
    let line = |row| (-padding..=right).map(|at| word((row, at))).collect::<Vec<_>>().join(" ");
    (-padding..=bottom).map(line).collect()
}
