//! Hexagons. Each row lies half a cell left of the row above.

use super::{Grid, Lattice, Point};

pub(super) const LATTICE: Lattice = Lattice {
    name: "hex",
    steps: &[&[
        Point::new(0, 1),
        Point::new(1, 1),
        Point::new(1, 0),
        Point::new(0, -1),
        Point::new(-1, -1),
        Point::new(-1, 0),
    ]],
    marks: &['#'],
    is_solid: false,
    is_slanted: true,
    turns: &[|point| Point::new(point.column, point.column - point.row)],
    mirror: |point| Point::new(point.column, point.row),
    centre: |point| {
        let (row, column) = (point.row as f32, point.column as f32);
        (column - row / 2.0, row * 0.75f32.sqrt())
    },
    families: &[("hexes", Grid::Hex)],
    letters: &[
        ("I", "####"),
        ("J", "###./...#"),
        ("O", "##/##"),
        ("P", "###/..#"),
        ("S", "##../..##"),
        ("U", "##./..#/..#"),
        ("Y", "#../.##/.#."),
    ],
};
