//! Squares.

use super::{Grid, Lattice, Point};

pub(super) const LATTICE: Lattice = Lattice {
    name: "square",
    steps: &[&[Point::new(0, 1), Point::new(1, 0), Point::new(0, -1), Point::new(-1, 0)]],
    marks: &['#'],
    is_solid: false,
    is_slanted: false,
    turns: &[|point| Point::new(point.column, -point.row)],
    mirror: |point| Point::new(point.column, point.row),
    centre: |point| (point.column as f32, point.row as f32),
    families: &[("ominoes", Grid::Square)],
    letters: &[
        ("I", "###"),
        ("L", "#./##"),
        ("I", "####"),
        ("LJ", "#./#./##"),
        ("O", "##/##"),
        ("SZ", ".##/##."),
        ("T", "###/.#."),
        ("F", ".##/##./.#."),
        ("I", "#####"),
        ("L", "#./#./#./##"),
        ("N", ".#/.#/##/#."),
        ("P", "##/##/#."),
        ("T", "###/.#./.#."),
        ("U", "#.#/###"),
        ("V", "#../#../###"),
        ("W", "#../##./.##"),
        ("X", ".#./###/.#."),
        ("Y", ".#/##/.#/.#"),
        ("Z", "##./.#./.##"),
    ],
};
