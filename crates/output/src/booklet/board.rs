//! A board for paper. Outlines and large names tell its pieces apart, so it needs no colour.

use std::fmt::Write;

use crate::board::geometry::{Geometry, PITCH};
use crate::board::tag::tags;
use crate::drawing::palette::{self, PAPER_TRAY};
use crate::drawing::{Lettering, Spot};
use crate::escaped;
use dlx_puzzle::{CellSet, Solution};

/// The size of a piece's name, in the picture's own measure.
pub(super) const NAME_SIZE: f32 = 28.0;
/// That of the label of a cell that is still to be covered.
pub(super) const LABEL_SIZE: f32 = 16.0;
const OPEN_LABEL_SIZE: f32 = 23.0;

/// The position as an `<svg>` element, whose classes the style sheet completes.
pub(super) fn svg(geometry: &Geometry, position: &Solution<'_>) -> String {
    let (board, tray, tags) = (geometry.board(), PAPER_TRAY, tags(position));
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
    let fitted = |text, size, ink| Lettering::centred(size, ink).fitting(text, PITCH - 9.0);

    shape("frame", geometry.frame.path(geometry.origin), tray.frame.light);
    let open = board.cells_of(position.open_labels());
    let covered: CellSet = position.pieces().iter().map(|piece| piece.cell_set()).collect();
    for cell in board.cells().filter(|&cell| !covered.contains(cell)) {
        let (class, fill, size, ink) = match open.contains(cell) {
            true => ("open", tray.open, OPEN_LABEL_SIZE, tray.open_label),
            false if board.optional().contains(cell) => {
                ("cell optional", tray.cell, LABEL_SIZE, tray.label)
            }
            false => ("cell", tray.cell, LABEL_SIZE, tray.label),
        };
        shape(
            class,
            geometry.cell_shapes[geometry.shape_of(cell)].path(geometry.centre(cell)),
            fill.light,
        );
        if let Some(name) = board.label_of(cell).map(|label| &board.label(label).name) {
            text("label", name, geometry.centre(cell), fitted(name, size, ink));
        }
    }
    let parts = position.pieces().iter().zip(&tags).flat_map(|own| {
        geometry.placed(own.0.placement()).into_iter().map(move |part| (own, part))
    });
    for ((piece, tag), (form, anchor)) in parts {
        let (at, name) = (geometry.centre(anchor), tag.name.as_str());
        // Paler than on a screen, which spares ink and sets off the name.
        let fill = tag.fill.mixed(tray.cell.light, 30);
        shape("piece", form.outline.path(at), fill);
        if piece.is_flipped() {
            shape("dots", form.dots.path(at), palette::ON_PIECE);
        }
        let lettering = fitted(name, NAME_SIZE, palette::ON_PIECE.into());
        form.names_at.iter().for_each(|&spot| text("name", name, at + spot, lettering));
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
