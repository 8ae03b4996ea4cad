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
        let mut spare: Vec<&Piece> = self.pieces.iter().filter(|p| p.required < p.copies).collect();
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
        has_ranges(&self.pieces)
    }

    /// Whether ranges or optional cells keep the pieces from settling the open area.
    pub fn is_loose(&self) -> bool {
        is_loose(&self.board, &self.pieces)
    }

    /// What the open area follows from.
    pub(super) fn why_open(&self) -> String {
        let cells = counted(self.board.area(), "cell");
        match self.is_loose() || self.board.open.is_some() {
            true => format!("`open` is {}", self.open_area),
            false => format!("the board has {cells} and the pieces cover {}", self.piece_area()),
        }
    }

    /// The error for asking that `wanted` cells stay open for `what`, when another number must.
    pub(crate) fn wrong_area(&self, what: &str, wanted: usize) -> Error {
        let (why, open) = (self.why_open(), self.open_area);
        Error::new(format!("{why}, which leaves {open} open, but {what} needs {wanted}"))
    }
}

fn has_ranges(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| piece.required < piece.copies)
}

fn is_loose(board: &Board, pieces: &[Piece]) -> bool {
    board.optional.is_some() || has_ranges(pieces)
}

fn required_area(pieces: &[Piece]) -> usize {
    pieces.iter().map(Piece::required_area).sum()
}

/// The labelled cells that stay open. Refuses pieces that cover too much or too little for that.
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
        let (bound, short) = (if has_ranges(pieces) { "at most " } else { "" }, needed - most);
        let labelled = board.cells().filter(|&cell| board.label_of(cell).is_some()).count();
        let or = match open + short <= labelled {
            true => format!("write `open = {}`", open + short),
            false => "mark the cells that may stay empty with `optional`".to_owned(),
        };
        let message = format!("the pieces cover {bound}{most} cells, but {needed} must be covered");
        return Err(Error::new(message).help(format!("look for a missing piece, or {or}")));
    }
    Ok(open)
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
