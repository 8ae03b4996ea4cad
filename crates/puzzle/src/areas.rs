//! How the board's area divides into what is covered and what stays open.

use super::words::listed;
use super::{Board, Error, Piece, Puzzle};
use crate::text::counted;

impl Puzzle {
    /// The most pieces that a solution may place, copies included.
    pub fn piece_count(&self) -> usize {
        let mut count = self.pieces.iter().map(|piece| piece.required).sum();
        let mut room =
            (self.board.area() - self.open_area).saturating_sub(required_area(&self.pieces));
        let mut spare: Vec<&Piece> = self.pieces.iter().filter(|piece| piece.has_range()).collect();
        spare.sort_by_key(|piece| piece.shape.area());
        for piece in spare {
            let more = (piece.copies - piece.required).min(room / piece.shape.area());
            (count, room) = (count + more, room - more * piece.shape.area());
        }
        count
    }

    /// The cells that all the pieces cover, spare ones included.
    pub fn piece_area(&self) -> usize {
        self.pieces.iter().map(Piece::total_area).sum()
    }

    /// The labelled cells that every solution leaves open.
    pub fn open_area(&self) -> usize {
        self.open_area
    }

    /// Whether some piece has a range of copies, so that solutions may differ in their pieces.
    pub fn has_ranges(&self) -> bool {
        self.pieces.iter().any(Piece::has_range)
    }

    /// Whether ranges of copies or optional cells let the covered area vary between solutions.
    pub(crate) fn is_loose(&self) -> bool {
        is_loose(&self.board, &self.pieces)
    }

    /// Why the open area has its size, as the start of a message.
    pub(super) fn why_open(&self) -> String {
        let cells = counted(self.board.area(), "cell");
        match self.is_loose() || self.board.open.is_some() {
            true => format!("`open` is {}", self.open_area),
            false => format!("the board has {cells} and the pieces cover {}", self.piece_area()),
        }
    }

    /// The error for a request, `what`, that needs `wanted` open cells when the puzzle leaves another number.
    pub(crate) fn wrong_area(&self, what: &str, wanted: usize) -> Error {
        let (why, open) = (self.why_open(), self.open_area);
        Error::new(format!("{why}, which leaves {open} open, but {what} needs {wanted}"))
    }
}

fn is_loose(board: &Board, pieces: &[Piece]) -> bool {
    board.optional.is_some() || pieces.iter().any(Piece::has_range)
}

fn required_area(pieces: &[Piece]) -> usize {
    pieces.iter().map(Piece::required_area).sum()
}

/// How many labelled cells stay open. Refuses pieces that cover too much or too little for that.
pub(super) fn open_area(board: &Board, pieces: &[Piece]) -> Result<usize, Error> {
    check_room(board, pieces)?;
    let open = match board.open {
        Some(open) => open,
        None if is_loose(board, pieces) || board.labels().is_empty() => 0,
        None => board.area() - required_area(pieces),
    };
    let most: usize = pieces.iter().map(Piece::total_area).sum();
    let needed = (board.area() - open).saturating_sub(board.optional().len());
    if most < needed && !pieces.iter().any(|piece| piece.is_unlimited) {
        let bound = if pieces.iter().any(Piece::has_range) { "at most " } else { "" };
        let short = needed - most;
        let or = match open + short <= board.labelled_area() {
            true => format!("write `open = {}`", open + short),
            false => "mark the cells that may stay empty with `optional`".to_owned(),
        };
        let message = format!("the pieces cover {bound}{most} cells, but {needed} must be covered");
        return Err(Error::new(message).help(format!("look for a missing piece, or {or}")));
    }
    Ok(open)
}

/// For each total from 0 to `most`, whether some of the `areas` add up to it.
pub(crate) fn subset_sums(most: usize, areas: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut reachable = vec![false; most + 1];
    reachable[0] = true;
    for area in areas {
        (area..=most).rev().for_each(|sum| reachable[sum] |= reachable[sum - area]);
    }
    reachable
}

/// Refuses pieces that must cover more than the board has room for.
pub(super) fn check_room(board: &Board, pieces: &[Piece]) -> Result<(), Error> {
    let (area, open) = (required_area(pieces), board.open.unwrap_or(0));
    if area + open <= board.area() {
        return Ok(());
    }
    let open = if open > 0 { format!(" and `open` is {open}") } else { String::new() };
    let message =
        format!("the pieces cover {area} cells{open}, but the board has only {}", board.area());
    let areas = pieces.iter().map(|piece| format!("{} {}", piece.name, piece.required_area()));
    Err(Error::new(message).help(format!(
        "look for a cell missing from the board, or a `#` or a piece too many (areas: {})",
        listed(areas)
    )))
}
