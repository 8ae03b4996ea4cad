//! Shapes: sets of cells, wherever they lie.

use std::fmt;

use super::colours::{Colour, Pattern};
use super::{Grid, Point};

/// Points in reading order, shifted as near to the origin as their grid allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    points: Vec<Point>,
    /// By point; empty if none has one.
    colours: Vec<Colour>,
    grid: Grid,
}

impl Shape {
    /// The shape of these distinct points, wherever they lie.
    pub fn new(grid: Grid, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        let corner = grid.corner(&points);
        points.iter_mut().for_each(|point| *point = *point - corner);
        points.sort_unstable();
        Self { points, colours: Vec::new(), grid }
    }

    /// The same with a colour for each point.
    pub(super) fn coloured(grid: Grid, points: Vec<Point>, colours: &[Colour]) -> Self {
        if colours.iter().all(Option::is_none) {
            return Self::new(grid, points);
        }
        let mut both = Vec::from_iter(points.iter().zip(colours));
        both.sort_unstable();
        let colours = both.into_iter().map(|(_, &colour)| colour).collect();
        Self { colours, ..Self::new(grid, points) }
    }

    /// The colour of one of the [`points`](Self::points).
    pub fn colour(&self, point: usize) -> Colour {
        self.colours.get(point).copied().flatten()
    }

    /// Its colours, laid out as it displays.
    pub(super) fn pattern(&self) -> Option<Pattern> {
        let colour = |point| self.colour(self.points.binary_search(&point).ok()?);
        (!self.colours.is_empty()).then(|| Pattern::drawn(self.far_corner(), colour))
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

    pub(super) fn moved(&self, motion: impl Fn(Point) -> Point) -> Self {
        Self::coloured(self.grid, self.points.iter().copied().map(motion).collect(), &self.colours)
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
