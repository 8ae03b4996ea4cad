//! Finding where forms fit by shifting the board, where its drawing fits in one word.
//!
//! The board is kept in four mirror images, one for each corner, so that every scan runs from bit 0
//! upwards. A form's position is the bit of its first cell in that image. It fits there if none of
//! its cells is covered, and one shift of the image tests a cell at all positions.

use std::array::from_fn;

use super::{CORNERS, Fits, SQUARE_FORMS, Surface};
use crate::{CellId, ClassId, Puzzle};
use dlx_cover::bits::{Bits, ones};

/// A set of cells in the image of each corner.
type Images = Bits<{ CORNERS.len() }>;

/// The cells that are tested in one go. A fixed number spares a branch on the size of the piece.
const STRIDE: usize = 6;

pub(super) struct Shifts {
    views: Vec<View>,
    /// By placement.
    cells: Vec<Images>,
}

#[repr(C, align(64))]
struct View {
    /// By form: the positions on an empty board.
    possible: [u64; SQUARE_FORMS],
    /// By cell of the piece and form: how far it lies from the position. The first cell, at 0,
    /// also fills what is left over.
    offsets: Vec<[[u64; SQUARE_FORMS]; STRIDE]>,
    /// By form and position.
    placements: [[u16; 64]; SQUARE_FORMS],
}

impl Shifts {
    /// None if a box around the board has more than 64 places, a piece has more than eight forms, or
    /// the placements cannot be numbered in 16 bits.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let board = puzzle.board();
        let extent = |along: &dyn Fn(CellId) -> i32| {
            let least = board.cells().map(along).min()?;
            Some((least, board.cells().map(along).max()? - least + 1))
        };
        let (top, height) = extent(&|cell| board.point(cell).row)?;
        let (left, width) = extent(&|cell| board.point(cell).column)?;
        if height * width > 64
            || puzzle.classes().iter().any(|class| class.forms.len() > SQUARE_FORMS)
            || puzzle.placements().len() > usize::from(u16::MAX)
        {
            return None;
        }
        let bit = |cell, (down, right): (i32, i32)| {
            let (row, column) = (board.point(cell).row - top, board.point(cell).column - left);
            let row = if down > 0 { row } else { height - 1 - row };
            1u64 << (row * width + if right > 0 { column } else { width - 1 - column })
        };
        let sets = puzzle.placements().iter().map(|placement| &placement.cells);
        let images = sets.map(|set| CORNERS.map(|way| set.iter().map(|cell| bit(cell, way)).sum()));
        let cells: Vec<Images> = images.map(Bits).collect();
        let views =
            (0..puzzle.classes().len() * CORNERS.len()).map(|at| View::new(puzzle, &cells, at));
        Some(Shifts { views: views.collect(), cells })
    }
}

impl View {
    fn new(puzzle: &Puzzle, cells: &[Images], view: usize) -> Self {
        let (class, corner) = (ClassId::new(view / CORNERS.len()), view % CORNERS.len());
        let mut view = View {
            possible: [0; SQUARE_FORMS],
            offsets: vec![Default::default(); puzzle.class(class).area().div_ceil(STRIDE)],
            placements: [[0; 64]; SQUARE_FORMS],
        };
        for id in puzzle.placements_of(class) {
            let (form, image) = (puzzle.placement(id).form, cells[id.index()].0[corner]);
            let position = image.trailing_zeros();
            view.possible[form] |= 1 << position;
            view.placements[form][position as usize] = id.index() as u16;
            for (offsets, offset) in
                view.offsets.as_flattened_mut().iter_mut().zip(ones(image >> position))
            {
                offsets[form] = offset as u64;
            }
        }
        view
    }
}

impl Surface<1, SQUARE_FORMS> for Shifts {
    type Covered = Images;
    const NOTHING: Images = Bits::EMPTY;

    #[inline(always)]
    fn fits(&self, view: usize, covered: &Images) -> Fits<1, SQUARE_FORMS> {
        let (free, view) = (!covered.0[view % CORNERS.len()], &self.views[view]);
        let mut fits = view.possible;
        for stride in &view.offsets {
            for offsets in stride {
                fits = from_fn(|form| fits[form] & (free >> (offsets[form] % 64)));
            }
        }
        Fits(fits.map(|positions| Bits([positions])))
    }

    #[inline(always)]
    fn placement(&self, view: usize, form: usize, position: usize) -> u32 {
        self.views[view].placements[form][position % 64].into()
    }

    #[inline(always)]
    fn cover(&self, covered: Images, placement: u32) -> Images {
        covered | self.cells[placement as usize]
    }
}
