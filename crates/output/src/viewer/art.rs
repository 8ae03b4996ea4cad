//! A puzzle's board and pieces for the page, in the shape that `rules.js` describes. All that
//! depends on the grid is worked out here.

use std::collections::BTreeSet;

use dlx_puzzle::{CellId, ClassId, Grid, LabelId, PieceId, Puzzle, Shape};
use serde::Serialize;

use crate::board::geometry::{FormArt, Geometry};
use crate::drawing::{Spot, palette};

#[derive(Serialize)]
pub(super) struct Art<'p> {
    size: Spot,
    frame: String,
    outlines: Vec<String>,
    captions: Vec<(String, Spot)>,
    /// The fill and the dots of each piece, or in a solid perhaps of each copy.
    colours: Vec<[String; 2]>,
    flat: bool,
    slanted: bool,
    cells: Vec<CellData>,
    classes: Vec<ClassData>,
    pieces: Vec<PieceData<'p>>,
}

#[derive(Serialize)]
struct CellData {
    label: Option<usize>,
    point: Vec<i32>,
    optional: bool,
    at: Spot,
    outline: usize,
}

#[derive(Serialize)]
struct ClassData {
    forms: Vec<FormData>,
    placements: Vec<(usize, Vec<usize>)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FormData {
    path: String,
    dots: String,
    names_at: Vec<Spot>,
    grip: Spot,
    corner: Spot,
    size: Spot,
    turned: usize,
    mirrored: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PieceData<'p> {
    name: &'p str,
    class: usize,
    least: usize,
    most: usize,
    may_flip: bool,
    /// For each form of the class.
    flipped: Vec<bool>,
}

impl<'p> Art<'p> {
    pub fn of(puzzle: &'p Puzzle) -> Self {
        let (board, geometry) = (puzzle.board(), Geometry::new(puzzle));
        let cell = |cell| CellData {
            label: board.label_of(cell).map(LabelId::index),
            point: board.grid().coordinates(board.point(cell)).collect(),
            optional: board.optional().contains(cell),
            at: geometry.centre(cell),
            outline: geometry.shape_of(cell),
        };
        let class = |(at, arts): (usize, &Vec<FormArt>)| class(puzzle, ClassId::new(at), arts);
        Self {
            size: geometry.size,
            frame: geometry.frame.path(geometry.origin),
            outlines: geometry.cell_shapes.iter().map(|shape| shape.path(Spot::ORIGIN)).collect(),
            captions: geometry.captions.clone(),
            colours: (0..puzzle.pieces().len().max(puzzle.piece_count()))
                .map(|at| [palette::piece(at), palette::dots(at)].map(|colour| colour.to_string()))
                .collect(),
            flat: !board.grid().is_solid(),
            slanted: board.grid().is_slanted(),
            cells: board.cells().map(cell).collect(),
            classes: geometry.forms.iter().enumerate().map(class).collect(),
            pieces: puzzle.piece_ids().map(|id| piece(puzzle, id)).collect(),
        }
    }
}

fn class(puzzle: &Puzzle, id: ClassId, arts: &[FormArt]) -> ClassData {
    let (shapes, grid) = (&puzzle.class(id).forms, puzzle.board().grid());
    let number =
        |shape: Option<Shape>| shapes.iter().position(|known| Some(known) == shape.as_ref());
    let form = |(at, (shape, art)): (usize, (&Shape, &FormArt))| {
        let (corner, size) = art.outline.bounds();
        FormData {
            path: art.outline.path(Spot::ORIGIN),
            dots: art.dots.path(Spot::ORIGIN),
            names_at: art.names_at.clone(),
            grip: art.names_at[0],
            corner,
            size,
            turned: number(shape.rotations().into_iter().nth(1)).unwrap_or(at),
            mirrored: number(mirror_image(shape, grid)),
        }
    };
    let placement = |id| {
        let placement = puzzle.placement(id);
        (placement.form, placement.cells.iter().map(CellId::index).collect())
    };
    ClassData {
        forms: shapes.iter().zip(arts).enumerate().map(form).collect(),
        placements: puzzle.placements_of(id).map(placement).collect(),
    }
}

/// A flat shape as it lies after turning it over from left to right.
fn mirror_image(shape: &Shape, grid: Grid) -> Option<Shape> {
    let pattern = |shape: &Shape, sign: f32| {
        let centres = || shape.points().iter().map(|&point| grid.centre(point));
        let (left, top) = centres()
            .fold((f32::MAX, f32::MAX), |(left, top), (x, y)| (left.min(sign * x), top.min(y)));
        let rounded = |length: f32| (length * 4.0).round() as i32;
        centres()
            .map(|(x, y)| (rounded(sign * x - left), rounded(y - top)))
            .collect::<BTreeSet<_>>()
    };
    let wanted = (!grid.is_solid()).then(|| pattern(shape, -1.0))?;
    shape.mirrored().rotations().into_iter().find(|image| pattern(image, 1.0) == wanted)
}

fn piece(puzzle: &Puzzle, id: PieceId) -> PieceData<'_> {
    let (piece, class) = (puzzle.piece(id), puzzle.class_of(id));
    let face_up = piece.shape.rotations();
    PieceData {
        name: &piece.name,
        class: class.index(),
        least: piece.required,
        most: piece.copies,
        may_flip: piece.flip,
        flipped: puzzle.class(class).forms.iter().map(|form| !face_up.contains(form)).collect(),
    }
}
