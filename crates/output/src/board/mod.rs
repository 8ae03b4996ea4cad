//! Solutions, and positions with only some pieces placed, as pictures and for a terminal.

pub(super) mod geometry;
mod perspective;
pub(super) mod picture;
pub(super) mod tag;
#[cfg(feature = "formats")]
pub mod terminal;

pub use self::picture::{card, inline_svg};
