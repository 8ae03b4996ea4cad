//! Detects *pockets*: regions that a piece cuts off, and whose area is not a sum of the options'
//! areas.

use super::board::Board;

#[inline(always)]
pub(super) fn has(cells: &[u64], cell: u32) -> bool {
    cells[cell as usize / 64] >> (cell % 64) & 1 != 0
}

pub(super) struct Pockets {
    /// By cell: the latest flood that has reached it.
    marks: Vec<u64>,
    floods: u64,
    pending: Vec<u32>,
    pub work: u64,
}

impl Pockets {
    pub fn new(board: &Board) -> Self {
        Pockets { marks: vec![0; board.cell_count()], floods: 0, pending: Vec::new(), work: 0 }
    }

    /// Whether there is a pocket next to the cells of `piece`. No cell after `last` is `covered`.
    pub fn is_any(
        &mut self,
        board: &Board,
        covered: &[u64],
        last: u32,
        piece: impl Iterator<Item = u32>,
    ) -> bool {
        let earliest = self.floods + 1;
        piece.flat_map(|cell| &board.neighbours[cell as usize]).any(|&start| {
            !has(covered, start)
                && self.marks[start as usize] < earliest
                && self
                    .flood(board, covered, last, start, earliest)
                    .is_some_and(|area| !board.is_fillable[area])
        })
    }

    /// Flood-fills the free region around `start`, and returns its area if it is small and closed.
    /// A region is open if it reaches past `last`, or meets another flood numbered `earliest` or
    /// later. Later cells are visited first, so an open region is soon recognised.
    fn flood(
        &mut self,
        board: &Board,
        covered: &[u64],
        last: u32,
        start: u32,
        earliest: u64,
    ) -> Option<usize> {
        self.floods += 1;
        self.marks[start as usize] = self.floods;
        self.pending.clear();
        self.pending.push(start);
        let mut area = 0;
        while let Some(cell) = self.pending.pop() {
            (area, self.work) = (area + 1, self.work + 15);
            if cell > last || area >= board.is_fillable.len() {
                return None;
            }
            for &other in
                board.neighbours[cell as usize].iter().filter(|&&other| !has(covered, other))
            {
                match self.marks[other as usize] {
                    mark if mark < earliest => self.pending.push(other),
                    mark if mark < self.floods => return None,
                    _ => {}
                }
                self.marks[other as usize] = self.floods;
            }
        }
        Some(area)
    }
}
