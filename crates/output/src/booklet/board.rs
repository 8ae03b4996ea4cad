//! A board for paper. Outlines and large names tell its pieces apart, so it needs no colour.

use std::fmt::Write;

use dlx_puzzle::Solution;

use crate::board::geometry::{Geometry, PITCH};
use crate::board::tag::tags;
use crate::drawing::palette::{self, PAPER_TRAY};
use crate::drawing::{Lettering, Spot, escaped};

/// The size of a piece's name, in SVG units.
pub(super) const NAME_SIZE: f32 = 28.0;
/// The size of the label of a cell that is still to be covered.
pub(super) const LABEL_SIZE: f32 = 16.0;
const OPEN_LABEL_SIZE: f32 = 23.0;

/// The position as an `<svg>` element, whose classes the style sheet completes.
pub(super) fn svg(geometry: &Geometry, position: &Solution<'_>) -> String {
    let (board, tray) = (geometry.board(), PAPER_TRAY);
    let mut body = String::new();
    let mut shape = |class, path: String, fill| {
        let _ = writeln!(body, r#"<path class="{class}" d="{path}" fill="{fill}"/>"#);
    };
    let mut texts = String::new();
    let mut text = |class, text: &str, Spot { x, y }, lettering: Lettering| {
        let Lettering { size, ink, .. } = lettering;
        let (y, fill, text) = (y + size * 0.36, ink.light, escaped(text));
        let place = format!(r#"x="{x:.1}" y="{y:.1}" font-size="{size:.1}""#);
        let _ = writeln!(texts, r#"<text class="{class}" {place} fill="{fill}">{text}</text>"#);
    };
    let fitted = |text: &str, size, ink| Lettering::centred(size, ink).fitting(text, PITCH - 9.0);

    shape("frame", geometry.frame.path(geometry.origin), tray.frame.light);
    for (cell, is_open) in geometry.uncovered(position) {
        let (class, fill, size, ink) = match is_open {
            true => ("open", tray.open, OPEN_LABEL_SIZE, tray.open_label),
            false if board.optional().contains(cell) => {
                ("cell optional", tray.cell, LABEL_SIZE, tray.label)
            }
            false => ("cell", tray.cell, LABEL_SIZE, tray.label),
        };
        shape(class, geometry.cell_outline(cell).path(geometry.centre(cell)), fill.light);
        if let Some(label) = geometry.label(cell) {
            text("label", label, geometry.centre(cell), fitted(label, size, ink));
        }
    }
    for (piece, tag) in position.pieces().iter().zip(tags(position)) {
        // Paler than on a screen, which spares ink and sets off the name.
        let fill = tag.fill.mixed(tray.cell.light, 30);
        let lettering = fitted(&tag.name, NAME_SIZE, palette::ON_PIECE.into());
        for (form, anchor) in geometry.placed(piece.placement()) {
            let at = geometry.centre(anchor);
            shape("piece", form.outline.path(at), fill);
            if piece.is_flipped() {
                shape("dots", form.dots.path(at), palette::ON_PIECE);
            }
            form.names_at.iter().for_each(|&spot| text("name", &tag.name, at + spot, lettering));
        }
    }
    for (colour, at) in geometry.colours(position) {
        text("colour", &colour, at, Lettering::centred(11.0, palette::ON_PIECE.into()));
    }
    for (caption, at) in &geometry.captions {
        text("layer", caption, *at, Lettering::centred(LABEL_SIZE, tray.label));
    }

    let names: Vec<&str> = position.pieces().iter().map(|piece| piece.name()).collect();
    let open = board.describe(position.open_labels());
    let title = escaped(&format!("Open: {open}. Placed: {}", names.join(", ")));
    format!(
        "<svg viewBox=\"0 0 {}\" role=\"img\">\n<title>{title}</title>\n{body}{texts}</svg>\n",
        geometry.size
    )
}
