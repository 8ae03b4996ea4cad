//! Positions in a drawing.

/// A position in a drawing, counted from 0 at the top left of its bottom layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The layer, from the bottom; 0 on a flat grid.
    pub layer: i32,
    /// The row; blank lines do not count.
    pub row: i32,
    /// The column; `.` counts.
    pub column: i32,
}

impl Point {
    /// The point at this row and column of the bottom layer.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { layer: 0, row, column }
    }

    /// The same row and column in another layer.
    pub const fn in_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Applies an operation to each pair of coordinates.
    pub fn combine(self, other: Self, operation: impl Fn(i32, i32) -> i32) -> Self {
        Self {
            layer: operation(self.layer, other.layer),
            row: operation(self.row, other.row),
            column: operation(self.column, other.column),
        }
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i32::add)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i32::sub)
    }
}
