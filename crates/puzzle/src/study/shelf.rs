//! Holding many solutions in few bytes.

use crate::{Puzzle, Solution};

/// Solutions in a fixed order: for each piece of each, the number of its placement in its class.
/// A piece with a range of copies starts with two bytes that give how many are placed.
#[derive(Clone, Debug, Default)]
pub struct Shelf {
    solutions: usize,
    face_up: usize,
    bytes: Vec<u8>,
}

impl Shelf {
    /// The bytes of a placement's number, which is little-endian. The limits on puzzles keep it to two.
    pub fn width(puzzle: &Puzzle) -> usize {
        let counts = puzzle.piece_ids().map(|id| puzzle.placements_of(puzzle.class_of(id)).len());
        if counts.max().unwrap_or(0) <= 256 { 1 } else { 2 }
    }

    /// The most bytes that a solution takes.
    pub fn most_bytes(puzzle: &Puzzle) -> usize {
        let ranges = puzzle.pieces().iter().filter(|piece| piece.has_range()).count();
        puzzle.piece_count() * Shelf::width(puzzle) + 2 * ranges
    }

    /// Packs solutions of `puzzle`.
    pub fn of<'p>(puzzle: &Puzzle, solutions: impl IntoIterator<Item = Solution<'p>>) -> Self {
        let (mut shelf, width) = (Shelf::default(), Shelf::width(puzzle));
        for solution in solutions {
            let mut rest = solution.pieces();
            for (id, piece) in puzzle.piece_ids().zip(puzzle.pieces()) {
                let copies;
                (copies, rest) = rest.split_at(rest.partition_point(|placed| placed.piece() == id));
                if piece.has_range() {
                    shelf.bytes.extend(&copies.len().to_le_bytes()[..2]);
                }
                let first = puzzle.placements_of(puzzle.class_of(id)).next();
                for placed in copies {
                    let number =
                        placed.placement().index() - first.map_or(0, |first| first.index());
                    shelf.bytes.extend(&number.to_le_bytes()[..width]);
                }
            }
            shelf.solutions += 1;
            shelf.face_up += usize::from(solution.flips() == 0);
        }
        shelf.bytes.shrink_to_fit();
        shelf
    }

    /// How many it holds.
    pub fn solutions(&self) -> usize {
        self.solutions
    }

    /// How many of them turn no piece over.
    pub fn face_up(&self) -> usize {
        self.face_up
    }

    /// The packed solutions.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
