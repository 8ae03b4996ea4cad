//! A solid in perspective, and an order of its pieces in which to build it.
//!
//! It is seen from above its last row, a little from the right, so the top of each cube lies as in
//! the drawing of its layer. Cubes are painted in reading order, which is from back to front.

use std::rc::Rc;

use dlx_puzzle::{Board, CellId, CellSet, PlacedPiece, Point, Solution};
use rustc_hash::FxHashMap;

use super::tag::Tag;
use crate::drawing::palette::{self, Ink, Rgb};
use crate::drawing::{Drawing, Lettering, Outline, Spot};

/// The edge of a cube, unless that makes the solid larger than [`LARGEST`].
const EDGE: f32 = 40.0;
const LARGEST: f32 = 420.0;
/// Where a step of one column, one row and one layer goes in the picture. No two corners of a small
/// block fall together, as they would in an isometric view.
const AXES: [Spot; 3] = [Spot::new(0.883, 0.235), Spot::new(-0.469, 0.441), Spot::new(0.0, -0.866)];
/// Half the width of the line around a piece, and of that between two of its cubes, in edges.
const LINES: [f32; 2] = [0.04, 0.006];
/// More pieces than this are added several at a step.
const MOST_STEPS: usize = 30;

const COLUMN: Point = Point::new(0, 1);
const ROW: Point = Point::new(1, 0);
const LAYER: Point = Point::new(0, 0).in_layer(1);

/// A side of a cube that can be seen.
struct Face {
    outwards: Point,
    along: [Point; 2],
    /// How far it is darkened, in per cent.
    shade: u32,
}

const FACES: [Face; 3] = [
    Face { outwards: LAYER, along: [COLUMN, ROW], shade: 0 },
    Face { outwards: ROW, along: [COLUMN, LAYER], shade: 14 },
    Face { outwards: COLUMN, along: [ROW, LAYER], shade: 30 },
];

/// The view of one board.
pub struct Perspective<'p> {
    board: &'p Board,
    edge: f32,
    /// The size of the picture.
    pub size: Spot,
    /// Where the far bottom corner of the drawing is in it.
    origin: Spot,
    /// For each face, 16 outlines indexed by a bit mask of the sides that are edges of the piece, and
    /// at index 16 the whole face.
    faces: Vec<Vec<Rc<Outline>>>,
}

impl<'p> Perspective<'p> {
    pub fn new(board: &'p Board) -> Self {
        let corners = (0..8).map(|at| Point::new(at & 1, at >> 1 & 1).in_layer(at >> 2));
        let corners =
            corners.flat_map(|corner| board.cells().map(move |cell| board.point(cell) + corner));
        let mut hull = Outline::default();
        hull.add_loop(&corners.map(|corner| (project(corner), 0.0)).collect::<Vec<_>>());
        let (corner, size) = hull.bounds();
        let edge = EDGE.min(LARGEST / size.x.max(size.y));
        let outlines = |face| {
            let lines =
                |ends: usize| [0, 1, 2, 3].map(|side| LINES[usize::from(ends >> side & 1 == 0)]);
            // The whole face overlaps its neighbours, which leaves no seam.
            let insets = (0..16).map(lines).chain([[-0.012; 4]]);
            insets.map(|insets| outline(face, insets, edge).into()).collect()
        };
        let faces = FACES.iter().map(outlines).collect();
        Self { board, edge, size: size * edge, origin: corner * -edge, faces }
    }

    /// Draws the pieces that are `done` in pale colours, and the `new` ones in full with their names.
    pub fn draw(
        &self,
        drawing: &mut Drawing,
        at: Spot,
        position: &Solution,
        tags: &[Tag],
        step: Step,
    ) {
        let board = self.board;
        let cells_of = |&piece: &usize| {
            position.pieces()[piece].cell_set().iter().map(move |cell| (cell, piece))
        };
        let owners: FxHashMap<CellId, usize> =
            step.done.iter().chain(step.new).flat_map(cells_of).collect();
        let owner = |point| owners.get(&board.cell_at(point)?).copied();
        let place = |point| at + self.origin + project(point) * self.edge;

        for point in board.cells().map(|cell| board.point(cell)).filter(|point| point.layer == 0) {
            drawing.fill(&self.faces[0][16], place(point - LAYER), palette::FLOOR_LINES);
            drawing.fill(&self.faces[0][15], place(point - LAYER), palette::FLOOR);
        }
        let filled: CellSet = owners.keys().copied().collect();
        for point in filled.iter().map(|cell| board.point(cell)) {
            let Some(piece) = owner(point) else { continue };
            let (is_new, tag) = (step.new.contains(&piece), &tags[piece]);
            let (fill, line) = match is_new {
                true => (tag.fill, palette::ON_PIECE),
                false => (tag.fill.mixed(palette::BUILT, 80), palette::BUILT_LINES),
            };
            let seen = FACES
                .iter()
                .zip(&self.faces)
                .filter(|(face, _)| owner(point + face.outwards).is_none());
            for (face, outlines) in seen {
                let [u, v] = face.along;
                let sides = [point - u, point + u, point - v, point + v].into_iter().enumerate();
                let goes_on =
                    |next| owner(next) == Some(piece) && owner(next + face.outwards).is_none();
                let ends: usize =
                    sides.map(|(side, next)| usize::from(!goes_on(next)) << side).sum();
                drawing.fill(&outlines[16], place(point), line.into());
                drawing.fill(&outlines[ends], place(point), shaded(fill, face.shade));
            }
        }
        for &piece in step.new {
            let points = position.pieces()[piece].cell_set().iter().map(|cell| board.point(cell));
            let faces = points.flat_map(|point| FACES.iter().rev().map(move |face| (face, point)));
            let in_sight = faces.filter(|&(face, point)| self.is_in_sight(face, point, &filled));
            if let Some((face, point)) = in_sight.min_by_key(|(face, _)| face.shade) {
                let (name, [u, v]) = (&tags[piece].name, face.along);
                let middle = project(face.outwards) + project(u + v) * 0.5;
                let lettering = Lettering::centred(0.36 * self.edge, palette::ON_PIECE.into());
                let room = self.edge * if face.outwards == COLUMN { 0.4 } else { 0.75 };
                drawing.text(
                    name,
                    place(point) + middle * self.edge,
                    lettering.fitting(name, room),
                );
            }
        }
    }

    /// Whether none of the `filled` cells hides the middle of a face.
    fn is_in_sight(&self, face: &Face, point: Point, filled: &CellSet) -> bool {
        // The viewing direction, which `project` maps to a point.
        const TO_EYE: [f32; 3] = [0.406, 0.765, 0.5];
        let (start, across) = (point + face.outwards, face.along[0] + face.along[1]);
        let start =
            [(start.column, across.column), (start.row, across.row), (start.layer, across.layer)];
        let reach = self.board.layers().min(self.board.height()) * 12;
        (1..=reach).all(|step| {
            let [column, row, layer] = [0, 1, 2].map(|axis| {
                let (corner, across) = start[axis];
                (corner as f32 + across as f32 / 2.0 + TO_EYE[axis] * step as f32 / 5.0) as i32
            });
            self.board
                .cell_at(Point { layer, row, column })
                .is_none_or(|cell| !filled.contains(cell))
        })
    }

    /// The order in which to add the pieces, grouped into steps. It greedily takes the piece that
    /// hides the fewest cells of later pieces. A cell that the piece would rest on counts three times.
    pub fn steps(&self, position: &Solution) -> Vec<Vec<usize>> {
        let board = self.board;
        let hides = |near: CellId, far: CellId| {
            let (near, far) = (board.point(near), board.point(far));
            near.combine(far, i32::max) == near && project(near - far).length() < 1.0
        };
        let surroundings = |piece: &PlacedPiece| {
            let own = piece.cell_set();
            let under = own.iter().filter_map(|cell| board.cell_at(board.point(cell) - LAYER));
            let behind = board.cells().filter(|&far| own.iter().any(|near| hides(near, far)));
            [own.clone(), under.collect::<CellSet>() - own, behind.collect::<CellSet>() - own]
        };
        let mut left: Vec<_> = position.pieces().iter().map(surroundings).enumerate().collect();
        let mut to_come: CellSet = left.iter().map(|(_, [own, ..])| own).collect();
        let mut order = Vec::new();
        while !left.is_empty() {
            let cost = |&at: &usize| {
                let [own, under, behind] = &left[at].1;
                (3 * (under & &to_come).len() + (behind & &to_come).len(), own.first())
            };
            let (piece, [own, ..]) = left.remove((0..left.len()).min_by_key(cost).unwrap_or(0));
            to_come = to_come - &own;
            order.push(piece);
        }
        order.chunks(order.len().div_ceil(MOST_STEPS).max(1)).map(<[usize]>::to_vec).collect()
    }
}

/// A stage of the building, with pieces by their place in the position.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub done: &'a [usize],
    pub new: &'a [usize],
}

fn project(point: Point) -> Spot {
    AXES[0] * point.column as f32 + AXES[1] * point.row as f32 + AXES[2] * point.layer as f32
}

/// A face of the cube at the origin, with its sides moved inwards.
fn outline(face: &Face, [u0, u1, v0, v1]: [f32; 4], edge: f32) -> Outline {
    let [u, v] = face.along.map(project);
    let tips = [(u0, v0), (1.0 - u1, v0), (1.0 - u1, 1.0 - v1), (u0, 1.0 - v1)];
    let mut outline = Outline::default();
    outline.add_loop(&tips.map(|(a, b)| ((project(face.outwards) + u * a + v * b) * edge, 0.0)));
    outline
}

fn shaded(fill: Rgb, shade: u32) -> Ink {
    fill.mixed(palette::ON_PIECE, shade).into()
}
