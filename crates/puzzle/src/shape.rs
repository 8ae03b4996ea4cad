//! Shapes: sets of cells, wherever they lie.

use std::fmt;

use super::{Grid, Point};

/// Points in reading order, shifted as near to the origin as their grid allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    points: Vec<Point>,
    grid: Grid,
}

impl Shape {
    /// The shape of these distinct points, wherever they lie.
    pub fn new(grid: Grid, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        let corner = grid.corner(&points);
        points.iter_mut().for_each(|point| *point = *point - corner);
        points.sort_unstable();
        Self { points, grid }
    }

    /// Reads a shape as it displays, without the spaces.
    pub(super) fn drawn(grid: Grid, drawing: &str) -> Self {
        let mut points = Vec::new();
        for (layer, rows) in (0..).zip(drawing.split('|')) {
            for (row, marks) in (0..).zip(rows.split('/')) {
                let filled = (0..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
                points.extend(filled.map(|(column, _)| Point { layer, row, column }));
            }
        }
        Self::new(grid, points)
    }

    /// The points in reading order.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The number of points.
    pub fn area(&self) -> usize {
        self.points.len()
    }

    /// The greatest layer, row and column.
    pub fn far_corner(&self) -> Point {
        self.points.iter().fold(Point::new(0, 0), |far, &point| far.combine(point, i32::max))
    }

    /// The mirror image, which a flat shape shows when it is turned over.
    pub fn mirrored(&self) -> Self {
        self.moved(|point| self.grid.mirror(point))
    }

    /// The distinct rotations, from the shape itself on; on a flat grid, clockwise.
    pub fn rotations(&self) -> Vec<Self> {
        self.grid.turned(self.clone(), |shape, turn| shape.moved(turn))
    }

    fn moved(&self, motion: impl Fn(Point) -> Point) -> Self {
        Self::new(self.grid, self.points.iter().copied().map(motion))
    }
}

/// As in a puzzle file, with all rows of one length: `##/#. | .#/..`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let far = self.far_corner();
        for layer in 0..=far.layer {
            f.write_str(if layer > 0 { " | " } else { "" })?;
            for row in 0..=far.row {
                f.write_str(if row > 0 { "/" } else { "" })?;
                for column in 0..=far.column {
                    let found = self.points.binary_search(&Point { layer, row, column });
                    f.write_str(if found.is_ok() { "#" } else { "." })?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetric_shapes_have_fewer_rotations() {
        for (grid, rotations) in Grid::ALL.into_iter().zip([2, 3, 3, 3]) {
            assert_eq!(Shape::drawn(grid, "/..##").rotations().len(), rotations);
        }
        assert_eq!(Shape::drawn(Grid::Square, "##").mirrored().to_string(), "#/#");
    }

    #[test]
    fn a_triangle_keeps_its_direction() {
        let shown = |drawing| Shape::drawn(Grid::Triangle, drawing).to_string();
        assert_eq!(["..#", "...#", "./#", "./.#"].map(shown), ["#", ".#", ".#", "#"]);
    }
}
