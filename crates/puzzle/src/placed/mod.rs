//! Pieces that are already on the board, as `--with L=Jan,Feb,Mar,Apr,Jul` names them or as
//! a pasted [`board`] shows them.

mod board;
mod pasted;
mod rows;

use super::words::{listed, split_list, tidy};
use super::{Board, CellSet, Error, PieceId, PlacementId, Puzzle, Remedy, Shape};
use crate::text::counted;

/// A named piece in a placement of its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    /// Which piece.
    pub piece: PieceId,
    /// Where.
    pub placement: PlacementId,
}

impl Placed {
    /// Reads a position, each text being `PIECE=CELL,CELL,...`. A cell is a label, `_` for an
    /// unlabelled one, or `r0c3`; in a solid, `l1r0c3`. Pieces may not overlap, nor outnumber their copies.
    pub fn parse_all(puzzle: &Puzzle, texts: &[impl AsRef<str>]) -> Result<Vec<Self>, Error> {
        Self::parse_onto(puzzle, Vec::new(), texts)
    }

    /// Like [`parse_all`](Self::parse_all), adding to the pieces of `position`.
    pub fn parse_onto(
        puzzle: &Puzzle,
        mut position: Vec<Self>,
        texts: &[impl AsRef<str>],
    ) -> Result<Vec<Self>, Error> {
        for text in texts {
            let new = Self::parse(puzzle, &tidy(text.as_ref()))?;
            let piece = puzzle.piece(new.piece);
            if copies_among(&position, new.piece) == piece.copies {
                return Err(Error::new(format!(
                    "piece `{}` is placed {} times, but the puzzle has {} of it",
                    piece.name,
                    piece.copies + 1,
                    piece.copies
                ))
                .help("leave one out"));
            }
            for old in &position {
                let shared = old.cells(puzzle) & new.cells(puzzle);
                if !shared.is_empty() {
                    return Err(Error::new(format!(
                        "the placed pieces `{}` and `{}` both cover {}",
                        puzzle.piece(old.piece).name,
                        piece.name,
                        listed(shared.iter().map(|cell| puzzle.board().cell_name(cell)))
                    ))
                    .help("move one of them, or leave it out"));
                }
            }
            position.push(new);
        }
        Ok(position)
    }

    /// The cells covered.
    pub fn cells(self, puzzle: &Puzzle) -> &CellSet {
        &puzzle.placement(self.placement).cells
    }

    /// The text that [`parse_all`](Self::parse_all) reads back.
    pub fn to_text(self, puzzle: &Puzzle) -> String {
        let cells: Vec<_> =
            self.cells(puzzle).iter().map(|c| puzzle.board().cell_name(c)).collect();
        format!("{}={}", puzzle.piece(self.piece).name, cells.join(","))
    }

    fn parse(puzzle: &Puzzle, text: &str) -> Result<Self, Error> {
        // Names and labels may hold `=` themselves.
        let splits = || text.match_indices('=').map(|(at, _)| (text[..at].trim(), &text[at + 1..]));
        let known = splits().find(|(name, _)| puzzle.find_piece(name).is_ok());
        let Some((name, list)) = known.or_else(|| splits().next()) else {
            return Err(Error::new(format!("`{text}` does not say which piece lies where"))
                .help("name a piece and the cells it covers, like L=Jan,Feb,Mar,Apr,Jul"));
        };
        let piece = puzzle.find_piece(name)?;
        let board = puzzle.board();
        let named = split_list(list, |word| cells_named(board, word).is_some())
            .into_iter()
            .map(|word| cells_named(board, word).ok_or_else(|| board.unknown_label(word)))
            .collect::<Result<Vec<CellSet>, Error>>()?;

        let mut matching: Vec<PlacementId> = puzzle
            .placements_of(puzzle.class_of(piece))
            .filter(|&placement| matches(&puzzle.placement(placement).cells, &named))
            .collect();
        // Placements on the same cells leave the same problem, so they are not ambiguous.
        matching.sort_by_key(|&placement| &puzzle.placement(placement).cells);
        matching.dedup_by_key(|&mut placement| &puzzle.placement(placement).cells);
        match matching[..] {
            [placement] => Ok(Self { piece, placement }),
            [] => Err(misfit(puzzle, piece, list, &named)),
            [placement, ..] => Err(Error::new(format!(
                "piece `{name}` can lie on {list} in {} ways",
                matching.len()
            ))
            .help(format!(
                "name cells by {}, from 0: {}",
                listed(board.grid().axes()),
                Self { piece, placement }.to_text(puzzle)
            ))),
        }
    }
}

/// How many copies of a piece are among those `placed`.
pub(crate) fn copies_among(placed: &[Placed], piece: PieceId) -> usize {
    placed.iter().filter(|placed| placed.piece == piece).count()
}

/// The cells that some pieces cover.
pub(crate) fn cells_under(puzzle: &Puzzle, placed: &[Placed]) -> CellSet {
    placed.iter().map(|placed| placed.cells(puzzle)).collect()
}

/// The cells that a word may stand for.
fn cells_named(board: &Board, word: &str) -> Option<CellSet> {
    if let Some(label) = board.find_label(word) {
        return Some(board.label(label).cells.clone());
    }
    if word == "_" {
        return Some(board.unlabelled());
    }
    Some([board.cell_by_coordinates(word)?].into_iter().collect())
}

/// Whether `cells` lie within those named, and meet each name as often as it was given.
fn matches(cells: &CellSet, named: &[CellSet]) -> bool {
    let times = |set: &CellSet| named.iter().filter(|&other| other == set).count();
    cells.is_subset(&named.iter().collect())
        && named.iter().all(|set| (cells & set).len() >= times(set))
}

/// Says why no placement of the piece matches.
fn misfit(puzzle: &Puzzle, id: PieceId, list: &str, named: &[CellSet]) -> Error {
    let piece = puzzle.piece(id);
    let error = Error::new(format!("piece `{}` cannot lie on `{list}`", piece.name));
    let distinct = CellSet::from_iter(named).len();
    if distinct < piece.shape.area() || named.len() > piece.shape.area() {
        let area = counted(piece.shape.area(), "cell");
        error.help(format!("it covers {area}: name each of them once"))
    } else {
        misfit_help(puzzle, id, error, |cells| matches(cells, named))
    }
}

/// Adds the fix for a piece of the wrong shape. `is_meant` tells whether some cells match what the
/// user wrote.
fn misfit_help(
    puzzle: &Puzzle,
    id: PieceId,
    error: Error,
    is_meant: impl Fn(&CellSet) -> bool,
) -> Error {
    let (piece, board) = (puzzle.piece(id), puzzle.board());
    let is_back = |form: &Shape| !puzzle.class(puzzle.class_of(id)).forms.contains(form);
    let mut backs = piece.shape.mirrored().rotations().into_iter().filter(is_back);
    if piece.rotate && backs.any(|form| board.positions(&form).any(|cells| is_meant(&cells))) {
        let free = puzzle.pieces().iter().filter(|other| other.flip || other.name == piece.name);
        let free: Vec<&str> = free.map(|piece| piece.name.as_str()).collect();
        error
            .help(match board.grid().is_solid() {
                true => "that is its mirror image; are the layers in order, bottom first?",
                false => "it would have to be turned over; lay it face up",
            })
            .or(Remedy::Flip(free.join(",")))
    } else {
        error.help(format!("its shape is {}", piece.shape))
    }
}
