//! Where cells and pieces lie in a picture, on every grid. The layers of a solid lie side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use dlx_puzzle::{
    Board, CellId, CellSet, Class, Grid, PlacementId, Point, Puzzle, Shape, Solution,
};

use crate::drawing::{Outline, Spot};

/// The distance between the centres of two cells that touch.
pub const PITCH: f32 = 48.0;
/// How far the frame reaches past the cells.
const FRAME: f32 = 9.0;
/// Half the gap between two pieces.
const GAP: f32 = 1.75;

/// The room below the layers of a solid for their captions.
const CAPTION: f32 = 26.0;

/// The outlines of one form of a piece, around the centre of its first cell.
#[derive(Clone, Debug)]
pub struct FormArt {
    pub outline: Rc<Outline>,
    /// What marks it as turned over.
    pub dots: Rc<Outline>,
    /// Where its name goes: once, or in a solid on each part of each layer.
    pub names_at: Vec<Spot>,
}

/// The outlines of a puzzle's board and pieces.
#[derive(Debug)]
pub struct Geometry<'p> {
    puzzle: &'p Puzzle,
    plane: Plane,
    /// The size of the picture.
    pub size: Spot,
    /// Where the origin of the grid is in it.
    pub origin: Spot,
    /// The frame, around [`origin`](Self::origin).
    pub frame: Rc<Outline>,
    /// Each kind of cell, around its centre.
    pub cell_shapes: Vec<Rc<Outline>>,
    /// The name of each layer, and where its middle goes; none for a single layer.
    pub captions: Vec<(String, Spot)>,
    /// By class, then by form.
    pub forms: Vec<Vec<FormArt>>,
}

impl<'p> Geometry<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let (board, grid) = (puzzle.board(), puzzle.board().grid());
        let plane = Plane { grid, stride: (board.width() + 1) as f32 * PITCH };
        let points: BTreeSet<Point> = board.cells().map(|cell| board.point(cell)).collect();
        let frame = plane.outline(&points, Spot::ORIGIN, -FRAME, (21.0, 7.0));
        let (corner, mut size) = frame.bounds();
        let origin = Spot::ORIGIN - corner;

        let layers: Vec<Point> = points.iter().copied().collect();
        let caption = |layer: &[Point]| {
            let across = || layer.iter().map(|&point| plane.centre(point).x);
            let (left, right) =
                (across().fold(f32::MAX, f32::min), across().fold(f32::MIN, f32::max));
            let at = Spot::new(origin.x + (left + right) / 2.0, size.y + CAPTION * 0.6);
            (layer_caption(layer[0].layer as usize, right - left >= 2.0 * PITCH), at)
        };
        let layers = layers.chunk_by(|a, b| a.layer == b.layer).filter(|_| board.layers() > 1);
        let captions: Vec<_> = layers.map(caption).collect();
        size.y += if captions.is_empty() { 0.0 } else { CAPTION };

        let cell = |point| plane.outline(&[point].into(), plane.centre(point), GAP, (9.0, 0.0));
        let cell_shapes: Vec<Rc<Outline>> =
            (0..grid.kinds() as i32).map(|kind| cell(Point::new(0, kind)).into()).collect();
        let forms = |class: &Class| class.forms.iter().map(|form| plane.art(form)).collect();
        let forms = puzzle.classes().iter().map(forms).collect();
        let frame = frame.into();
        Self { puzzle, plane, size, origin, frame, cell_shapes, captions, forms }
    }

    pub fn board(&self) -> &'p Board {
        self.puzzle.board()
    }

    /// The centre of a cell in the picture.
    pub fn centre(&self, cell: CellId) -> Spot {
        self.origin + self.plane.centre(self.board().point(cell))
    }

    /// Which of [`cell_shapes`](Self::cell_shapes) a cell has.
    pub fn shape_of(&self, cell: CellId) -> usize {
        self.plane.grid.kind(self.board().point(cell))
    }

    /// The outline of a cell, around its centre.
    pub fn cell_outline(&self, cell: CellId) -> &Rc<Outline> {
        &self.cell_shapes[self.shape_of(cell)]
    }

    /// The label on a cell, if it has one.
    pub fn label(&self, cell: CellId) -> Option<&'p str> {
        self.board().label_of(cell).map(|label| self.board().label(label).name.as_str())
    }

    /// The cells that no piece covers, each with whether it is to stay open.
    pub fn uncovered(&self, position: &Solution) -> Vec<(CellId, bool)> {
        let open = self.board().cells_of(position.open_labels());
        let covered: CellSet = position.pieces().iter().map(|piece| piece.cell_set()).collect();
        let cells = self.board().cells().filter(|&cell| !covered.contains(cell));
        cells.map(|cell| (cell, open.contains(cell))).collect()
    }

    /// The parts of a placement, each with the cell around whose centre it is drawn. There are
    /// several only if the piece crosses an edge of a board that wraps.
    pub fn placed(&self, id: PlacementId) -> Vec<(FormArt, CellId)> {
        let (placement, board) = (self.puzzle.placement(id), self.board());
        let mut parts: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
        self.puzzle.points(id).for_each(|point| {
            parts.entry(board.wrapped(point) - point).or_default().push(board.wrapped(point))
        });
        if parts.len() == 1 {
            let form = &self.forms[placement.class.index()][placement.form];
            return vec![(form.clone(), placement.anchor)];
        }
        let art = |points: Vec<Point>| {
            let anchor = board.cell_at(points[0])?;
            Some((self.plane.art(&Shape::new(board.grid(), points)), anchor))
        };
        parts.into_values().filter_map(art).collect()
    }

    /// The colour letter of each cell that has one, and where it goes. A piece's colour hides the board's.
    pub fn colours(&self, position: &Solution) -> Vec<(String, Spot)> {
        let board = self.board();
        let mut colours = Vec::from_iter(board.cells().map(|cell| board.colour(cell)));
        for id in position.pieces().iter().map(|piece| piece.placement()) {
            for (at, point) in self.puzzle.points(id).enumerate() {
                if let Some(cell) = board.cell_at(board.wrapped(point)).map(CellId::index) {
                    colours[cell] = self.puzzle.form(id).colour(at).or(colours[cell]);
                }
            }
        }
        let corner = Spot::new(-0.27, -0.27) * PITCH;
        board
            .cells()
            .zip(colours)
            .filter_map(|(cell, colour)| Some((colour?.to_string(), self.centre(cell) + corner)))
            .collect()
    }
}

/// What to write under a layer.
pub fn layer_caption(layer: usize, has_room: bool) -> String {
    format!("layer {layer}{}", if layer == 0 && has_room { " (bottom)" } else { "" })
}

/// A grid laid flat.
#[derive(Clone, Copy, Debug)]
struct Plane {
    grid: Grid,
    /// How far right of one layer the next lies.
    stride: f32,
}

impl Plane {
    fn centre(self, point: Point) -> Spot {
        let (x, y) = self.grid.centre(point);
        Spot::new(x, y) * PITCH + Spot::new(point.layer as f32 * self.stride, 0.0)
    }

    /// The cell of the same kind that is nearest to the origin.
    fn model(self, point: Point) -> Point {
        Point::new(0, self.grid.kind(point) as i32)
    }

    fn art(self, form: &Shape) -> FormArt {
        let first = self.model(form.points()[0]);
        let points: BTreeSet<Point> =
            form.points().iter().map(|&p| p - form.points()[0] + first).collect();
        let centres = |points: &BTreeSet<Point>| -> Vec<Spot> {
            points.iter().map(|&point| self.centre(point) - self.centre(first)).collect()
        };
        let names_at: Vec<Spot> = match self.grid.is_solid() {
            true => self.parts(points.clone()).iter().map(|part| middle(&centres(part))).collect(),
            false => vec![middle(&centres(&points))],
        };
        let mut dots = Outline::default();
        let is_clear = |&at: &Spot| names_at.iter().all(|&name| (at - name).length() > 1.0);
        centres(&points).into_iter().filter(is_clear).for_each(|at| dots.add_dot(at, 3.25));
        let outline = self.outline(&points, self.centre(first), GAP, (9.0, 8.0)).into();
        FormArt { outline, dots: dots.into(), names_at }
    }

    /// Splits cells into their connected components within each layer.
    fn parts(self, mut points: BTreeSet<Point>) -> Vec<BTreeSet<Point>> {
        let mut parts = Vec::new();
        while let Some(seed) = points.pop_first() {
            let (mut part, mut edge) = (BTreeSet::new(), vec![seed]);
            while let Some(point) = edge.pop() {
                let around = self.grid.steps(point).iter().map(|&step| point + step);
                edge.extend(around.filter(|next| points.remove(next)));
                part.insert(point);
            }
            parts.push(part);
        }
        parts
    }

    /// The boundary of some cells around `origin`, moved `inset` inwards, with these outer and inner
    /// corner radii.
    ///
    /// A side is a cell and the direction of a neighbour that is not in the set. Each loop follows
    /// the sides with the cells on its right, so holes and separate parts need no special care.
    fn outline(
        self,
        points: &BTreeSet<Point>,
        origin: Spot,
        inset: f32,
        radii: (f32, f32),
    ) -> Outline {
        let steps = |point| self.grid.steps(point);
        let beyond = |(point, direction): Side| point + steps(point)[direction];
        let next = |(point, direction): Side| (point, (direction + 1) % steps(point).len());
        let normal = |(point, direction): Side| {
            let model = self.model(point);
            (self.centre(beyond((model, direction))) - self.centre(model)) * PITCH.recip()
        };
        // The mitre of two sides: the offset that moves each of them outwards by 1.
        let mitre = |a, b| (normal(a) + normal(b)) * (1.0 + normal(a).dot(normal(b))).recip();
        let is_side = |&side: &Side| !points.contains(&beyond(side));
        let all =
            points.iter().flat_map(|&point| (0..steps(point).len()).map(move |to| (point, to)));
        let mut sides: BTreeSet<Side> = all.filter(is_side).collect();

        let mut outline = Outline::default();
        while let Some(mut side) = sides.first().copied() {
            let mut tips = Vec::new();
            while sides.remove(&side) {
                let last = side;
                // Walk round the side's far corner, through the cells of the set that meet there.
                side = next(last);
                while !is_side(&side) {
                    let point = beyond(side);
                    let back = steps(point).iter().position(|&step| point + step == side.0);
                    side = next((point, back.expect("neighbours are mutual")));
                }
                let bend = normal(last).x * normal(side).y - normal(last).y * normal(side).x;
                if bend.abs() > 0.1 {
                    let corner =
                        self.centre(last.0) - origin + mitre(last, next(last)) * (PITCH / 2.0);
                    let radius = if bend > 0.0 { radii.0 } else { radii.1 };
                    // Cells with more sides have blunter corners, which need less rounding.
                    let radius = radius * 4.0 / steps(last.0).len() as f32;
                    tips.push((corner - mitre(last, side) * inset, radius));
                }
            }
            outline.add_loop(&tips);
        }
        outline
    }
}

/// A cell, and one of its steps.
type Side = (Point, usize);

/// Where a name goes among some cells: on the most central one, or between several equally central
/// ones if they are close together.
fn middle(centres: &[Spot]) -> Spot {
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
    mean(&central)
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
        let plane = Plane { grid, stride: 0.0 };
        let path =
            plane.outline(&points.collect(), Spot::ORIGIN, GAP, (1.0, 1.0)).path(Spot::ORIGIN);
        path.split_terminator('Z').map(|part| part.matches('Q').count()).collect()
    }

    #[test]
    fn holes_and_separate_parts_get_their_own_loops() {
        assert_eq!(corners(Grid::Square, "###/#.."), [6]);
        assert_eq!(corners(Grid::Square, "###/#.#/###"), [4, 4]);
        assert_eq!(corners(Grid::Square, "#./.#"), [4, 4]);
        assert_eq!(corners(Grid::Hex, "#./.#"), [10]);
        assert_eq!(corners(Grid::Hex, "##./#.#/.##"), [6, 18]);
        assert_eq!(corners(Grid::Triangle, "..#/.###"), [3]);
        assert_eq!(corners(Grid::Triangle, "###/###"), [6]);
        assert_eq!(corners(Grid::Triangle, "###/##"), [7]);
        assert_eq!(corners(Grid::Triangle, "#.#"), [3, 3]);
    }
}
