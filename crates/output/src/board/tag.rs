//! What tells the pieces of a drawn position apart.

use crate::drawing::palette::{self, Rgb};
use dlx_puzzle::Solution;

/// The name and the colours of a placed piece.
pub struct Tag {
    pub name: String,
    pub fill: Rgb,
    pub dots: Rgb,
}

/// A tag for each piece of a position.
///
/// No outline joins the layers of a piece, or its parts at two edges of a board that wraps. So there each
/// copy has its own number and colour.
pub fn tags(position: &Solution<'_>) -> Vec<Tag> {
    let puzzle = position.puzzle();
    let wrap = puzzle.board().wrap();
    let comes_apart = puzzle.board().grid().is_solid() || wrap.rows || wrap.columns;
    let by_turn =
        comes_apart && puzzle.pieces().iter().any(|piece| piece.copies > 1 || piece.required == 0);
    let mut tags = Vec::new();
    for copies in position.pieces().chunk_by(|a, b| a.piece() == b.piece()) {
        for (number, piece) in (1..).zip(copies) {
            let mut name = piece.name().to_owned();
            if comes_apart && copies.len() > 1 {
                name = format!("{}{number}", puzzle.stem_of_copies(piece.piece()));
            }
            let colour = if by_turn { tags.len() } else { piece.piece().index() };
            tags.push(Tag { name, fill: palette::piece(colour), dots: palette::dots(colour) });
        }
    }
    tags
}
