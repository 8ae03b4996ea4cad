//! What tells the pieces of a drawn position apart.

use dlx_puzzle::Solution;

use crate::drawing::palette::{self, Rgb};

/// The name and the colours of a placed piece.
pub struct Tag {
    pub name: String,
    pub fill: Rgb,
    pub dots: Rgb,
}

/// A tag for each piece of a position.
///
/// In a solid, or on a board that wraps, a piece may be drawn in several separate parts. To show which
/// parts belong together, each copy of a piece then gets its own number and colour.
pub fn tags(position: &Solution<'_>) -> Vec<Tag> {
    let puzzle = position.puzzle();
    let comes_apart = puzzle.board().grid().is_solid() || puzzle.board().wrap().is_any();
    let colours_copies =
        comes_apart && puzzle.pieces().iter().any(|piece| piece.copies > 1 || piece.required == 0);
    let mut tags = Vec::new();
    for copies in position.pieces().chunk_by(|a, b| a.piece() == b.piece()) {
        for (number, piece) in (1..).zip(copies) {
            let mut name = piece.name().to_owned();
            if comes_apart && copies.len() > 1 {
                name = format!("{}{number}", puzzle.stem_of_copies(piece.piece()));
            }
            let colour = if colours_copies { tags.len() } else { piece.piece().index() };
            tags.push(Tag { name, fill: palette::piece(colour), dots: palette::dots(colour) });
        }
    }
    tags
}
