//! The sets of pieces that `include` names: every polyform of one size, grown a cell at a time.

use std::collections::BTreeSet;

use super::{Grid, Point, Shape};

/// How the name of a set starts, by size. The last letter is dropped before a vowel.
const PREFIXES: [&str; 8] = ["mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa"];

/// All the polyforms of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Family {
    /// Such as `pentominoes`.
    pub name: String,
    pub size: usize,
    /// The grid of the puzzle.
    grid: Grid,
    /// The grid on which they grow, which is flat for the flat pieces of a solid.
    growth: Grid,
}

/// A member of a family.
pub(super) struct Polyform {
    /// The customary letter, or else the size and a serial letter: `6a`.
    pub name: String,
    pub is_lettered: bool,
    pub shape: Shape,
}

impl Family {
    /// The families of a grid, by ending and then by size.
    pub fn all(grid: Grid) -> impl Iterator<Item = Self> {
        grid.families().iter().flat_map(move |&(ending, growth)| {
            (1..).zip(PREFIXES).map(move |(size, prefix)| {
                let kept = prefix.len() - usize::from(ending.starts_with(['i', 'o']));
                Self { name: format!("{}{ending}", &prefix[..kept]), size, grid, growth }
            })
        })
    }

    /// The family of this name, which may be singular and in any letter case.
    pub fn named(grid: Grid, name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("ominos", "omino").replace("triom", "trom");
        Self::all(grid)
            .find(|family| matches!(family.name.strip_prefix(&name), Some("" | "s" | "es")))
    }

    /// The members, the lettered ones first. Pieces that may not `flip` come in both mirror images.
    pub fn members(&self, flip: bool) -> Vec<Polyform> {
        let mut members = Vec::new();
        let all = self.grow();
        let mut left = all.clone();
        // Takes a shape and its mirror image out of those that are left, and gives those to keep.
        let mut take = |shape: Shape| {
            let images = [shape.clone(), shape.mirrored()].into_iter();
            let new: Vec<Shape> = images.filter(|image| left.remove(&key(image))).collect();
            new.into_iter().take(if flip { 1 } else { 2 })
        };
        let grids = self.grid.families().iter().rev().map(|&(_, growth)| growth);
        for (letters, drawing) in grids.flat_map(Grid::letters) {
            let (face, back) = letters.split_at(1);
            let back = if back.is_empty() { &face.to_lowercase() } else { back };
            let named = take(Shape::drawn(self.grid, drawing)).zip([face, back]);
            let member =
                |(shape, name): (_, &str)| Polyform { name: name.into(), is_lettered: true, shape };
            members.extend(named.map(member));
        }
        let others = all.into_iter().flat_map(take).enumerate();
        let name = |number| format!("{}{}", self.size, serial(number));
        members.extend(others.map(|(at, shape)| Polyform {
            name: name(at),
            is_lettered: false,
            shape,
        }));
        members
    }

    /// The keys of all members.
    fn grow(&self) -> BTreeSet<Shape> {
        let least = |points: Vec<Point>| key(&Shape::new(self.growth, points));
        let mut shapes = BTreeSet::from([least(vec![Point::new(0, 0)])]);
        for _ in 1..self.size {
            let mut larger = BTreeSet::new();
            for points in shapes.iter().map(Shape::points) {
                let around = points.iter().flat_map(|&point| self.growth.neighbours(point));
                let free: BTreeSet<Point> =
                    around.filter(|point| !points.contains(point)).collect();
                larger.extend(free.into_iter().map(|point| least([points, &[point]].concat())));
            }
            shapes = larger;
        }
        shapes.iter().map(|shape| key(&Shape::new(self.grid, shape.points().to_vec()))).collect()
    }
}

/// The least rotation of a shape, which all its rotations share.
fn key(shape: &Shape) -> Shape {
    shape.rotations().into_iter().min().expect("a shape is its own rotation")
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn serial(number: usize) -> String {
    let start = (number / 26).checked_sub(1).map(serial).unwrap_or_default();
    format!("{start}{}", char::from(b'a' + (number % 26) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(grid: Grid, family: &str, flip: bool) -> String {
        let members = Family::named(grid, family).unwrap().members(flip);
        members.into_iter().map(|member| member.name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_family_has_its_published_size() {
        let ominoes = [1, 1, 2, 5, 12, 35, 108, 369];
        let sizes = |grid, flip| -> Vec<usize> {
            Family::all(grid).map(|family| family.members(flip).len()).collect()
        };
        assert_eq!(sizes(Grid::Square, true), ominoes);
        assert_eq!(sizes(Grid::Square, false), [1, 1, 2, 7, 18, 60, 196, 704]);
        assert_eq!(sizes(Grid::Hex, true), [1, 1, 3, 7, 22, 82, 333, 1448]);
        assert_eq!(sizes(Grid::Hex, false), [1, 1, 3, 10, 33, 147, 620, 2821]);
        assert_eq!(sizes(Grid::Triangle, true), [1, 1, 1, 3, 4, 12, 24, 66]);
        assert_eq!(sizes(Grid::Triangle, false), [1, 1, 1, 4, 6, 19, 43, 120]);
        assert_eq!(sizes(Grid::Cube, true), [[1, 1, 2, 7, 23, 112, 607, 3811], ominoes].concat());
        assert_eq!(sizes(Grid::Cube, false), [[1, 1, 2, 8, 29, 166, 1023, 6922], ominoes].concat());
    }

    #[test]
    fn members_have_their_usual_letters() {
        assert_eq!(names(Grid::Square, "Pentomino", true), "F I L N P T U V W X Y Z");
        assert_eq!(names(Grid::Square, "tetrominos", false), "I L J O S Z T");
        assert_eq!(names(Grid::Hex, "tetrahexes", false), "I J j O P p S s U Y");
        assert_eq!(names(Grid::Triangle, "hexiamonds", true), "C E F G H I J O P S V X");
        assert_eq!(names(Grid::Triangle, "pentiamonds", false), "C I L l P p");
        assert_eq!(names(Grid::Cube, "tetracubes", false), "I L O S T A B P");
        assert!(
            names(Grid::Square, "hexominoes", true)
                .ends_with("6z 6aa 6ab 6ac 6ad 6ae 6af 6ag 6ah 6ai")
        );
    }
}
