//! Square and hex grids, and the shapes that live on them.

/// A position in a drawing, counted from 0 at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row; blank lines do not count.
    pub row: i32,
    /// The column; `.` counts.
    pub column: i32,
}

impl Point {
    /// The point at this row and column.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.column + other.column)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.column - other.column)
    }
}

/// How cells touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Grid {
    /// Four neighbours, four rotations.
    #[default]
    Square,
    /// Six neighbours, six rotations. Each row lies half a cell left of the row above.
    Hex,
}

impl Grid {
    /// The value of `grid` in a puzzle file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hex => "hex",
        }
    }

    /// The steps to a cell's neighbours, clockwise from the one on its right.
    pub fn steps(self) -> impl ExactSizeIterator<Item = Point> {
        let steps: &[(i32, i32)] = match self {
            Self::Square => &[(0, 1), (1, 0), (0, -1), (-1, 0)],
            Self::Hex => &[(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)],
        };
        steps.iter().map(|&(row, column)| Point::new(row, column))
    }

    /// Turns a point clockwise about the origin by the grid's smallest angle.
    fn rotate(self, Point { row, column }: Point) -> Point {
        match self {
            Self::Square => Point::new(column, -row),
            Self::Hex => Point::new(column, column - row),
        }
    }
}

/// Points in reading order, moved so that the least row and the least column are 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Point>);

impl Shape {
    /// The shape of these distinct points, wherever they lie.
    pub fn new(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        let corner = Point::new(
            points.iter().map(|point| point.row).min().unwrap_or(0),
            points.iter().map(|point| point.column).min().unwrap_or(0),
        );
        points.iter_mut().for_each(|point| *point = *point - corner);
        points.sort_unstable();
        Self(points)
    }

    /// The points in reading order.
    pub fn points(&self) -> &[Point] {
        &self.0
    }

    /// The number of points.
    pub fn area(&self) -> usize {
        self.0.len()
    }

    /// The shape turned over. Swapping rows and columns is a reflection on both grids.
    pub fn mirrored(&self) -> Self {
        Self::new(self.0.iter().map(|point| Point::new(point.column, point.row)))
    }

    /// The distinct rotations, clockwise from the shape itself.
    pub fn rotations(&self, grid: Grid) -> Vec<Self> {
        let turn = |shape: &Self| Self::new(shape.0.iter().map(|&point| grid.rotate(point)));
        std::iter::successors(Some(self.clone()), |last| Some(turn(last)).filter(|s| s != self))
            .collect()
    }

    /// The rows of the shape in `#` and `.`, all of one length.
    pub fn rows(&self) -> Vec<String> {
        let width = self.0.iter().map(|point| point.column + 1).max().unwrap_or(0);
        let height = self.0.last().map_or(0, |point| point.row + 1);
        let mark = |point| if self.0.binary_search(&point).is_ok() { '#' } else { '.' };
        (0..height).map(|row| (0..width).map(|at| mark(Point::new(row, at))).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rotation_takes_each_neighbour_to_the_next() {
        for grid in [Grid::Square, Grid::Hex] {
            let steps: Vec<Point> = grid.steps().collect();
            for (at, &step) in steps.iter().enumerate() {
                assert_eq!(grid.rotate(step), steps[(at + 1) % steps.len()]);
                assert!(steps.contains(&Point::new(step.column, step.row)));
            }
        }
    }

    #[test]
    fn symmetric_shapes_have_fewer_rotations() {
        let domino = Shape::new([Point::new(5, 5), Point::new(5, 6)]);
        assert_eq!(domino.rotations(Grid::Square).len(), 2);
        assert_eq!(domino.rotations(Grid::Hex).len(), 3);
        assert_eq!(domino.mirrored().rows(), ["#", "#"]);
    }
}
