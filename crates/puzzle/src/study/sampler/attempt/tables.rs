//! Finding where forms fit by table look-up, on any board.
//!
//! Each four cells of the board, covered or not, index a row that holds the positions they leave
//! clear. The intersection of those rows is what fits.

use super::{CORNERS, Fits, HEX_FORMS, Surface};
use crate::{CellId, ClassId, PlacementId, Puzzle};
use dlx_cover::bits::Bits;

/// The cells that one look-up covers.
const NIBBLE: usize = 4;

/// A board of at most `64 * W` cells.
pub(super) struct Tables<const W: usize> {
    views: Vec<View<W>>,
    /// By placement.
    cells: Vec<Bits<W>>,
}

struct View<const W: usize> {
    /// By nibble of the covered cells, and its value.
    clear: Vec<[Fits<W, HEX_FORMS>; 1 << NIBBLE]>,
    /// By form and position.
    placements: [Vec<u32>; HEX_FORMS],
}

impl<const W: usize> Tables<W> {
    pub fn new(puzzle: &Puzzle) -> Self {
        let cells = Vec::from_iter(
            puzzle.placements().iter().map(|it| it.cells.iter().map(CellId::index).collect()),
        );
        let classes = (0..puzzle.classes().len()).map(ClassId::new);
        let views =
            classes.flat_map(|class| CORNERS.map(|way| View::new(puzzle, &cells, class, way)));
        Tables { views: views.collect(), cells }
    }
}

impl<const W: usize> View<W> {
    fn new(puzzle: &Puzzle, cells: &[Bits<W>], class: ClassId, (down, right): (i32, i32)) -> Self {
        let board = puzzle.board();
        let mut in_order: Vec<PlacementId> = puzzle.placements_of(class).collect();
        in_order.sort_by_cached_key(|&id| {
            let first = puzzle.placement(id).cells.iter().next().map(|cell| board.point(cell));
            first.map(|point| (down * point.row, right * point.column))
        });
        let nowhere = [Fits([Bits::EMPTY; HEX_FORMS]); 1 << NIBBLE];
        let clear = vec![nowhere; board.area().div_ceil(NIBBLE)];
        let mut view = View { clear, placements: Default::default() };
        for id in in_order {
            let form = puzzle.placement(id).form;
            let position = view.placements[form].len();
            view.placements[form].push(id.index() as u32);
            for (nibble, table) in view.clear.iter_mut().enumerate() {
                let own = cells[id.index()].window(nibble * NIBBLE) as usize;
                let apart = table.iter_mut().enumerate().filter(|(value, _)| value & own == 0);
                apart.for_each(|(_, fits)| fits.0[form].insert(position));
            }
        }
        view
    }
}

impl<const W: usize> Surface<W, HEX_FORMS> for Tables<W> {
    type Covered = Bits<W>;
    const NOTHING: Bits<W> = Bits::EMPTY;

    #[inline(always)]
    fn fits(&self, view: usize, covered: &Bits<W>) -> Fits<W, HEX_FORMS> {
        let mut fits = [!Bits::EMPTY; HEX_FORMS];
        for (tables, mut word) in self.views[view].clear.chunks(64 / NIBBLE).zip(covered.0) {
            for table in tables {
                let clear = &table[word as usize % (1 << NIBBLE)].0;
                fits.iter_mut().zip(clear).for_each(|(fits, &clear)| *fits = *fits & clear);
                word >>= NIBBLE;
            }
        }
        Fits(fits)
    }

    #[inline(always)]
    fn placement(&self, view: usize, form: usize, position: usize) -> u32 {
        self.views[view].placements[form][position]
    }

    #[inline(always)]
    fn cover(&self, covered: Bits<W>, placement: u32) -> Bits<W> {
        covered | self.cells[placement as usize]
    }
}
