//! The characters that a piece is drawn with.

pub(super) const FILLED: [char; 4] = ['#', 'X', 'x', '*'];

pub(super) fn is_allowed(character: char) -> bool {
    FILLED.contains(&character) || "./…|".contains(character) || character.is_whitespace()
}

/// Whether a text could be the drawing of a piece.
pub(super) fn is_drawing(text: &str) -> bool {
    text.contains(FILLED) && text.chars().all(is_allowed)
}
