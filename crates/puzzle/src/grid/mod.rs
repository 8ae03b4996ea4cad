//! Grids: which cells touch, and how a set of them turns.
//!
//! Each grid is a file that fills in a [`Lattice`]. Everything else asks for one of its properties,
//! never for its name.

mod cube;
mod hex;
mod square;
mod triangle;

use super::Point;

/// How cells touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grid {
    /// Four neighbours, four rotations.
    #[default]
    Square,
    /// Six neighbours, six rotations.
    Hex,
    /// Three neighbours, six rotations.
    Triangle,
    /// Six neighbours, 24 rotations.
    Cube,
}

/// The geometry of a grid, and the names of its polyforms.
struct Lattice {
    name: &'static str,
    /// For each kind of cell, the steps to its neighbours within a layer, clockwise. The kinds
    /// alternate along each row and column.
    steps: &'static [&'static [Point]],
    /// For each kind of cell, the character that stands for it in a sketch.
    marks: &'static [char],
    /// Whether there are layers, in which a cell also touches those above and below it.
    is_solid: bool,
    /// Whether each row starts half a cell left of the one above.
    is_slanted: bool,
    /// Generators of the group of rotations.
    turns: &'static [fn(Point) -> Point],
    /// Any one reflection.
    mirror: fn(Point) -> Point,
    /// The centre of a cell in its layer, rightwards and downwards. Neighbours are 1 apart.
    centre: fn(Point) -> (f32, f32),
    /// The endings of the names of its polyforms, each with the grid on which those grow.
    families: &'static [(&'static str, Grid)],
    /// The customary names of its polyforms, with their shapes. A second letter names the mirror
    /// image.
    letters: &'static [(&'static str, &'static str)],
}

/// A rotation or reflection about the origin, as the steps that make it.
pub(super) struct Motion(Vec<fn(Point) -> Point>);

impl Motion {
    pub fn apply(&self, point: Point) -> Point {
        self.0.iter().fold(point, |point, step| step(point))
    }
}

/// Motions are compared by their image of one point that lies on no axis or mirror of any grid.
impl PartialEq for Motion {
    fn eq(&self, other: &Self) -> bool {
        let point = Point { layer: 7, row: 20, column: 53 };
        self.apply(point) == other.apply(point)
    }
}

impl Grid {
    /// Every grid.
    pub const ALL: [Self; 4] = [Self::Square, Self::Hex, Self::Triangle, Self::Cube];

    fn lattice(self) -> &'static Lattice {
        match self {
            Self::Square => &square::LATTICE,
            Self::Hex => &hex::LATTICE,
            Self::Triangle => &triangle::LATTICE,
            Self::Cube => &cube::LATTICE,
        }
    }

    /// The value of `grid` in a puzzle file.
    pub fn name(self) -> &'static str {
        self.lattice().name
    }

    /// Whether boards and shapes have layers.
    pub fn is_solid(self) -> bool {
        self.lattice().is_solid
    }

    /// What a flipped piece is said to be. A solid has no face to turn over.
    pub fn flipped(self) -> &'static str {
        if self.is_solid() { "mirrored" } else { "turned over" }
    }

    /// Whether each row starts half a cell left of the one above.
    pub fn is_slanted(self) -> bool {
        self.lattice().is_slanted
    }

    /// How many kinds of cell there are. No shift takes a cell to one of another kind.
    pub fn kinds(self) -> usize {
        self.lattice().steps.len()
    }

    /// The kind of the cell at a point. Kind `k` is that of row 0, column `k`.
    pub fn kind(self, point: Point) -> usize {
        (point.row + point.column).rem_euclid(self.kinds() as i32) as usize
    }

    /// The character that stands for a cell in a sketch.
    pub fn mark(self, point: Point) -> char {
        self.lattice().marks[self.kind(point)]
    }

    /// The steps to the neighbours of a cell in its layer, clockwise.
    pub fn steps(self, from: Point) -> &'static [Point] {
        self.lattice().steps[self.kind(from)]
    }

    /// The points that touch a point.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        let layers = [-1, 1].into_iter().filter(move |_| self.is_solid());
        let in_layer = self.steps(point).iter().map(move |&step| point + step);
        in_layer.chain(layers.map(move |step| point.in_layer(point.layer + step)))
    }

    /// The centre of a cell in its layer, rightwards and downwards. Neighbours are 1 apart.
    pub fn centre(self, point: Point) -> (f32, f32) {
        (self.lattice().centre)(point)
    }

    /// The names of the coordinates of a cell.
    pub fn axes(self) -> &'static [&'static str] {
        &["layer", "row", "column"][usize::from(!self.is_solid())..]
    }

    /// The coordinates of a point, as [`axes`](Self::axes) names them.
    pub fn coordinates(self, point: Point) -> impl Iterator<Item = i32> {
        [point.layer, point.row, point.column].into_iter().skip(usize::from(!self.is_solid()))
    }

    /// The point with these [`coordinates`](Self::coordinates), if they are the right number.
    pub fn point(self, coordinates: &[i32]) -> Option<Point> {
        match (self.is_solid(), coordinates) {
            (false, &[row, column]) => Some(Point::new(row, column)),
            (true, &[layer, row, column]) => Some(Point { layer, row, column }),
            _ => None,
        }
    }

    /// The shift to subtract from some points to bring them nearest to the origin, without making a
    /// coordinate negative or changing the kind of a cell.
    pub(super) fn corner(self, points: &[Point]) -> Point {
        let least = points.iter().copied().reduce(|a, b| a.combine(b, i32::min));
        let least = least.unwrap_or(Point::new(0, 0));
        least - Point::new(0, self.kind(least) as i32)
    }

    /// The image of a point in a reflection.
    pub(super) fn mirror(self, point: Point) -> Point {
        (self.lattice().mirror)(point)
    }

    /// Every rotation, or else every reflection.
    pub(super) fn motions(self, reflects: bool) -> Vec<Motion> {
        let start = Motion(Vec::from_iter(reflects.then_some(self.lattice().mirror)));
        self.turned(start, |motion, turn| Motion([&motion.0[..], &[turn]].concat()))
    }

    /// `start` and its distinct images in all rotations. `apply` moves each point of an image.
    pub(super) fn turned<T: PartialEq>(
        self,
        start: T,
        apply: impl Fn(&T, fn(Point) -> Point) -> T,
    ) -> Vec<T> {
        let (mut images, mut done) = (vec![start], 0);
        while done < images.len() {
            for &turn in self.lattice().turns {
                let image = apply(&images[done], turn);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }

    /// The endings of the names of its polyforms, each with the grid on which those grow.
    pub(super) fn families(self) -> &'static [(&'static str, Grid)] {
        self.lattice().families
    }

    /// The customary names of its polyforms, with their shapes.
    pub(super) fn letters(self) -> &'static [(&'static str, &'static str)] {
        self.lattice().letters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patch(grid: Grid) -> impl Iterator<Item = Point> {
        let layers = if grid.is_solid() { 3 } else { 1 };
        (0..25 * layers).map(|at| Point::new(at / 5 % 5 - 2, at % 5 - 2).in_layer(at / 25))
    }

    #[test]
    fn motions_keep_neighbours_together() {
        for grid in Grid::ALL {
            for motion in grid.lattice().turns.iter().chain([&grid.lattice().mirror]) {
                for point in patch(grid) {
                    let mut moved: Vec<Point> = grid.neighbours(point).map(motion).collect();
                    let mut wanted: Vec<Point> = grid.neighbours(motion(point)).collect();
                    moved.sort_unstable();
                    wanted.sort_unstable();
                    assert_eq!(moved, wanted, "{grid:?} at {point:?}");
                }
            }
        }
    }

    #[test]
    fn no_rotation_is_the_reflection() {
        for (grid, rotations) in Grid::ALL.into_iter().zip([4, 6, 6, 24]) {
            let moved = |points: &Vec<Point>, turn: fn(Point) -> Point| {
                points.iter().copied().map(turn).collect()
            };
            let images = grid.turned(patch(grid).collect(), moved);
            assert_eq!(images.len(), rotations);
            assert!(!images.contains(&moved(&images[0], grid.lattice().mirror)));
        }
    }

    #[test]
    fn neighbours_lie_clockwise_at_distance_one() {
        for grid in Grid::ALL {
            for point in patch(grid) {
                let (x, y) = grid.centre(point);
                let centres = grid.steps(point).iter().map(|&step| grid.centre(point + step));
                let ways: Vec<_> = centres.map(|to| (to.0 - x, to.1 - y)).collect();
                for (way, next) in ways.iter().zip(ways.iter().cycle().skip(1)) {
                    assert!((way.0.hypot(way.1) - 1.0).abs() < 1e-4, "{grid:?}");
                    assert!(way.0 * next.1 - way.1 * next.0 > 0.0, "{grid:?}");
                }
            }
        }
    }
}
