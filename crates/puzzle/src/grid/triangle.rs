//! Triangles. A cell points up if the sum of its row and column is even, and else down.

use super::{Grid, Lattice, Point};

pub(super) const LATTICE: Lattice = Lattice {
    name: "triangle",
    steps: &[
        &[Point::new(0, 1), Point::new(1, 0), Point::new(0, -1)],
        &[Point::new(0, 1), Point::new(0, -1), Point::new(-1, 0)],
    ],
    marks: &['▲', '▼'],
    is_solid: false,
    is_slanted: false,
    turns: &[turn],
    mirror: |point| Point::new(point.row, -point.column),
    centre: |point| (point.column as f32 * 0.75f32.sqrt(), depth(point) as f32 / 2.0),
    families: &[("iamonds", Grid::Triangle)],
    letters: &[
        ("C", "###/#"),
        ("I", "####"),
        ("T", "..#/.###"),
        ("C", "###/##"),
        ("I", "#####"),
        ("L", "....#/.####"),
        ("P", "..#/.####"),
        ("C", "....##/.####"),
        ("E", "#####/..#"),
        ("F", "..#.#/.####"),
        ("G", "...##/.####"),
        ("H", "####/..##"),
        ("I", "######"),
        ("J", "#####/#"),
        ("O", "###/###"),
        ("P", "..#/.#####"),
        ("S", "....#/.####/.#"),
        ("V", "..##/.####"),
        ("X", "..#/.####/...#"),
    ],
};

/// How far the centre of a cell lies below the top of row 0, in thirds of a row.
fn depth(point: Point) -> i32 {
    3 * point.row + 2 - (point.row + point.column).rem_euclid(2)
}

/// Turns a cell by a sixth, clockwise about the tip of the cell in row 0, column 0.
fn turn(point: Point) -> Point {
    let (across, down) = (point.column, depth(point));
    Point::new(((3 * across + down) / 2).div_euclid(3), (across - down) / 2)
}
