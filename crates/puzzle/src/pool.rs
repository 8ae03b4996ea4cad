//! A pool: a board, and more pieces than it needs, to choose puzzles from.

use super::limits::MAX_POOL_CHOICES;
use super::piece::check_placements;
use super::{Board, Error, Piece, PieceId, Puzzle};
use crate::text::grouped;

/// A `[[choose]]` group. No piece is in two groups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choose {
    /// How many entries to take; at most as many as there are. An entry brings all its copies.
    pub count: usize,
    /// The entries to take them from, in the order of `[pieces]`.
    pub from: Vec<PieceId>,
}

/// The content of a puzzle file that may have `[[choose]]` groups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    /// The file's `name`, or else the name of the file.
    pub name: String,
    /// The file's `credit`.
    pub credit: Option<String>,
    /// The board.
    pub board: Board,
    /// Every piece on offer, in the file's order.
    pub pieces: Vec<Piece>,
    /// The groups; without any, the pool is a single puzzle.
    pub groups: Vec<Choose>,
}

impl Pool {
    /// One piece.
    pub fn piece(&self, piece: PieceId) -> &Piece {
        &self.pieces[piece.index()]
    }

    /// The pieces in no group, which are always used.
    pub fn fixed(&self) -> Vec<PieceId> {
        let grouped = |piece: &PieceId| self.groups.iter().any(|group| group.from.contains(piece));
        (0..self.pieces.len()).map(PieceId::new).filter(|piece| !grouped(piece)).collect()
    }

    /// The number of ways to choose, or `u64::MAX` if there are more.
    pub fn choices(&self) -> u64 {
        let ways = self.groups.iter().map(|group| binomial(group.from.len(), group.count));
        ways.fold(1, u64::saturating_mul)
    }

    /// The puzzle made of exactly these pieces, in the pool's order.
    pub fn puzzle(&self, chosen: &[PieceId]) -> Result<Puzzle, Error> {
        let mut chosen = chosen.to_vec();
        chosen.sort_unstable();
        let pieces = chosen.iter().map(|piece| self.piece(*piece).clone()).collect();
        Puzzle::new(self.name.clone(), self.credit.clone(), self.board.clone(), pieces)
    }

    /// Refuses a pool with too many choices, or whose every choice is too large for a puzzle.
    pub(super) fn check_size(&self) -> Result<(), Error> {
        if self.choices() > MAX_POOL_CHOICES {
            let bound = if self.choices() == u64::MAX { "over " } else { "" };
            let message = format!(
                "the pool has {bound}{} sets of pieces, too many to finish; \
                 the limit is {}",
                grouped(self.choices()),
                grouped(MAX_POOL_CHOICES)
            );
            return Err(Error::new(message).help("offer fewer pieces, or fix some of them"));
        }
        if !self.groups.is_empty() {
            let forms = self.pieces.iter().flat_map(Piece::forms);
            check_placements(forms.collect::<Vec<_>>().iter(), &self.board)?;
        }
        let mut smallest = self.fixed();
        for group in &self.groups {
            let mut from = group.from.clone();
            from.sort_by_key(|&piece| self.piece(piece).required_area());
            smallest.extend(&from[..group.count]);
        }
        let pieces: Vec<_> = smallest.iter().map(|id| self.piece(*id).clone()).collect();
        match self.groups.is_empty() && self.board.labels().is_empty() {
            true => Ok(()),
            false => super::areas::check_room(&self.board, &pieces),
        }
    }
}

/// `n` choose `k`, or `u64::MAX` if that is less.
fn binomial(n: usize, k: usize) -> u64 {
    let step = |ways: u64, taken: usize| {
        u64::try_from(u128::from(ways) * (n - taken) as u128 / (taken as u128 + 1)).ok()
    };
    (0..k.min(n - k)).try_fold(1, step).unwrap_or(u64::MAX)
}
