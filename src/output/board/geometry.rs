//! Where cells and pieces lie in a picture, on square and hex grids alike.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::output::drawing::{Outline, Spot};
use crate::puzzle::{Board, CellId, Grid, PlacementId, Point, Puzzle, Shape};

/// The distance between the centres of two cells that touch.
pub const PITCH: f32 = 48.0;
/// How far the frame reaches past the cells.
const FRAME: f32 = 9.0;
/// Half the gap between two pieces.
const GAP: f32 = 1.75;

/// The outlines of one form of a piece, around the centre of its first cell.
#[derive(Debug)]
pub struct FormArt {
    pub outline: Rc<Outline>,
    /// What marks it as turned over.
    pub dots: Rc<Outline>,
    /// Where its name goes.
    pub name_at: Spot,
}

/// The outlines of a puzzle's board and pieces.
#[derive(Debug)]
pub struct Geometry<'p> {
    puzzle: &'p Puzzle,
    /// The size of the picture.
    pub size: Spot,
    /// Where the centre of row 0, column 0 is in it.
    pub origin: Spot,
    /// The frame, around [`origin`](Self::origin).
    pub frame: Rc<Outline>,
    /// One cell, around its centre.
    pub cell: Rc<Outline>,
    /// By class, then by form.
    pub forms: Vec<Vec<FormArt>>,
}

impl<'p> Geometry<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let (board, grid) = (puzzle.board(), puzzle.board().grid());
        let points = board.cells().map(|cell| board.point(cell)).collect();
        let frame = outline(grid, &points, -FRAME, (21.0, 7.0));
        let (corner, size) = frame.bounds();
        let cell = outline(grid, &[Point::new(0, 0)].into(), GAP, (9.0, 0.0));
        let classes = puzzle.classes().iter();
        let forms = classes.map(|class| class.forms.iter().map(|form| art(grid, form)).collect());
        let origin = Spot::ORIGIN - corner;
        Self {
            puzzle,
            size,
            origin,
            frame: frame.into(),
            cell: cell.into(),
            forms: forms.collect(),
        }
    }

    pub fn board(&self) -> &'p Board {
        self.puzzle.board()
    }

    /// The centre of a cell in the picture.
    pub fn centre(&self, cell: CellId) -> Spot {
        self.origin + centre(self.board().grid(), self.board().point(cell))
    }

    /// The form of a placement, and the cell around whose centre it is drawn.
    pub fn placed(&self, placement: PlacementId) -> (&FormArt, CellId) {
        let placement = self.puzzle.placement(placement);
        let first = placement.cells.iter().next().expect("a piece has a cell");
        (&self.forms[placement.class.index()][placement.form], first)
    }
}

fn centre(grid: Grid, Point { row, column }: Point) -> Spot {
    let (row, column) = (row as f32, column as f32);
    match grid {
        Grid::Square => Spot::new(column, row) * PITCH,
        Grid::Hex => Spot::new(column - row / 2.0, row * 0.75f32.sqrt()) * PITCH,
    }
}

fn art(grid: Grid, form: &Shape) -> FormArt {
    let points: BTreeSet<Point> = form.points().iter().map(|&p| p - form.points()[0]).collect();
    let centres: Vec<Spot> = points.iter().map(|&point| centre(grid, point)).collect();
    // The name goes on the most central cell, or amid several such that lie close together.
    let spread = |from: Spot| centres.iter().map(|&to| (to - from).dot(to - from)).sum::<f32>();
    let least = centres.iter().map(|&at| spread(at)).fold(f32::INFINITY, f32::min);
    let mut central: Vec<Spot> =
        centres.iter().copied().filter(|&at| spread(at) < least + 9.0).collect();
    let mean = |spots: &[Spot]| {
        spots.iter().fold(Spot::ORIGIN, |a, &b| a + b) * (spots.len() as f32).recip()
    };
    let reach = if central.len() == 2 { 0.51 } else { 0.72 };
    if (mean(&central) - central[0]).length() > reach * PITCH {
        central.truncate(1);
    }
    let (name_at, mut dots) = (mean(&central), Outline::default());
    let clear = centres.iter().filter(|&&at| (at - name_at).length() > 1.0);
    clear.for_each(|&at| dots.add_dot(at, 3.25));
    FormArt { outline: outline(grid, &points, GAP, (9.0, 8.0)).into(), dots: dots.into(), name_at }
}

/// The boundary of some cells, moved `inset` inwards, with these outer and inner corner radii.
///
/// A side is a cell and the direction of a neighbour that is not in the set. Each loop follows the
/// sides with the cells on its right, so holes and separate parts need no special care.
fn outline(grid: Grid, points: &BTreeSet<Point>, inset: f32, radii: (f32, f32)) -> Outline {
    let steps: Vec<Point> = grid.steps().collect();
    let turn = |direction: usize, by: usize| (direction + by) % steps.len();
    let normal = |direction: usize| centre(grid, steps[direction]) * PITCH.recip();
    // The point that is at distance 1 from the origin's lines along both directions.
    let mitre = |a, b| (normal(a) + normal(b)) * (1.0 + normal(a).dot(normal(b))).recip();
    let is_side =
        |&(point, direction): &(Point, usize)| !points.contains(&(point + steps[direction]));
    let all = points.iter().flat_map(|&point| (0..steps.len()).map(move |to| (point, to)));
    let mut sides: BTreeSet<(Point, usize)> = all.filter(is_side).collect();

    let mut outline = Outline::default();
    while let Some(mut side) = sides.first().copied() {
        let mut tips = Vec::new();
        while sides.remove(&side) {
            let (point, direction) = side;
            let outwards = turn(direction, 1);
            // Walk round the side's far corner, through the cells of the set that meet there.
            side = (point, outwards);
            while !is_side(&side) {
                side = (side.0 + steps[side.1], turn(side.1, steps.len() / 2 + 1));
            }
            if side.1 != direction {
                let corner = centre(grid, point) + mitre(direction, outwards) * (PITCH / 2.0);
                let radius = if side.1 == outwards { radii.0 } else { radii.1 };
                // Hexagons have blunter corners, which need less rounding.
                let radius = radius * 4.0 / steps.len() as f32;
                tips.push((corner - mitre(direction, side.1) * inset, radius));
            }
        }
        outline.add_loop(&tips);
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The corners in each loop of the outline of a drawing.
    fn corners(grid: Grid, rows: &str) -> Vec<usize> {
        let rows = (0..).zip(rows.split('/'));
        let marks = rows.flat_map(|(row, text)| (0..).zip(text.chars()).map(move |m| (row, m)));
        let points =
            marks.filter(|(_, (_, mark))| *mark == '#').map(|(r, (c, _))| Point::new(r, c));
        let path = outline(grid, &points.collect(), GAP, (1.0, 1.0)).path(Spot::ORIGIN);
        path.split_terminator('Z').map(|part| part.matches('Q').count()).collect()
    }

    #[test]
    fn holes_and_separate_parts_get_their_own_loops() {
        assert_eq!(corners(Grid::Square, "###/#.."), [6]);
        assert_eq!(corners(Grid::Square, "###/#.#/###"), [4, 4]);
        assert_eq!(corners(Grid::Square, "#./.#"), [4, 4]);
        assert_eq!(corners(Grid::Hex, "#./.#"), [10]);
        assert_eq!(corners(Grid::Hex, "##./#.#/.##"), [6, 18]);
    }
}
