//! Cubes: layers of squares, seen from above.

use super::{Grid, Lattice, Point, square};

pub(super) const LATTICE: Lattice = Lattice {
    name: "cube",
    is_solid: true,
    turns: &[
        |Point { layer, row, column }| Point { layer, row: column, column: -row },
        |Point { layer, row, column }| Point { layer: row, row: -layer, column },
    ],
    mirror: |Point { layer, row, column }| Point { layer, row: column, column: row },
    families: &[("cubes", Grid::Cube), ("ominoes", Grid::Square)],
    // Flat pieces have the letters of the square grid. These three are the Soma cube's.
    letters: &[("AB", "##/#.|.#"), ("P", "##/#.|#")],
    ..square::LATTICE
};
