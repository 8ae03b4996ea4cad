//! Boards as pictures: one on a card, many on a contact sheet, or one for a printed page.

use super::geometry::{Geometry, PITCH};
use crate::output::drawing::palette::{self, Tray};
use crate::output::drawing::{Drawing, HEADER, Lettering, MARGIN, Spot};
use crate::output::grouped;
use crate::puzzle::{CellSet, Solution};
use crate::text::counted;

/// The narrowest card, which leaves room for its title.
const LEAST_WIDTH: f32 = 300.0;
/// The space between the boards of a contact sheet; below each it also holds the board's number.
const GUTTER: Spot = Spot::new(28.0, 56.0);

/// The positions on a card. Several are numbered and laid out as a contact sheet.
pub fn card(title: &str, positions: &[Solution<'_>]) -> Drawing {
    let Some(first) = positions.first() else {
        return Drawing::card(Spot::new(LEAST_WIDTH, 0.0), title, "Nothing to show");
    };
    let geometry = Geometry::new(first.puzzle());
    let is_sheet = positions.len() > 1;
    let pitch = geometry.size + GUTTER;
    let columns = columns(positions.len(), pitch);
    let rows = positions.len().div_ceil(columns);
    let boards = Spot::new(pitch.x * columns as f32, pitch.y * rows as f32) - GUTTER;
    let numbers = if is_sheet { 28.0 } else { 0.0 };
    let contents = Spot::new(boards.x.max(LEAST_WIDTH), boards.y + numbers);

    let mut subtitle = first.puzzle().name().to_owned();
    if subtitle == title {
        subtitle = counted(first.puzzle().piece_count(), "piece");
    }
    if positions.iter().any(|position| position.flips() > 0) {
        subtitle += " · dotted pieces are turned over";
    }
    let mut drawing = Drawing::card(contents, title, &subtitle);
    let corner = Spot::new(MARGIN + (contents.x - boards.x) / 2.0, HEADER);
    for (index, position) in positions.iter().enumerate() {
        let (row, column) = ((index / columns) as f32, (index % columns) as f32);
        let at = corner + Spot::new(column * pitch.x, row * pitch.y);
        draw(&mut drawing, &geometry, position, at, &palette::SCREEN_TRAY);
        if is_sheet {
            let below = at + Spot::new(geometry.size.x / 2.0, geometry.size.y + 20.0);
            drawing.text(&grouped(index + 1), below, Lettering::centred(17.0, palette::MUTED));
        }
    }
    drawing
}

/// The board alone, as an `<svg>` element for a page that will be printed. CSS may resize it.
pub fn inline_svg(position: &Solution<'_>) -> String {
    let geometry = Geometry::new(position.puzzle());
    let names: Vec<&str> = position.pieces().iter().map(|piece| piece.name()).collect();
    let open = geometry.board().describe(position.open_labels());
    let description = format!("Open: {open}. Placed: {}", names.join(", "));
    let mut drawing = Drawing::new(geometry.size, description);
    draw(&mut drawing, &geometry, position, Spot::ORIGIN, &palette::PAPER_TRAY);
    drawing.inline_svg()
}

/// How many boards side by side make a sheet about as wide as a screen is.
fn columns(boards: usize, pitch: Spot) -> usize {
    let ideal = (boards as f32 * 1.5 * pitch.y / pitch.x).sqrt().ceil() as usize;
    boards.div_ceil(boards.div_ceil(ideal.clamp(1, boards)))
}

fn draw(drawing: &mut Drawing, geometry: &Geometry, position: &Solution, at: Spot, tray: &Tray) {
    let board = geometry.board();
    let fitted = |text, size, ink| Lettering::centred(size, ink).fitting(text, PITCH - 12.0);
    drawing.fill(&geometry.frame, at + geometry.origin, tray.frame);

    let open = board.cells_of(position.open_labels());
    let covered: CellSet = position.pieces().iter().map(|piece| piece.cell_set()).collect();
    for cell in board.cells().filter(|&cell| !covered.contains(cell)) {
        let (fill, size, ink) = match open.contains(cell) {
            true => (tray.open, 18.0, tray.open_label),
            false => (tray.cell, 14.0, tray.label),
        };
        let centre = at + geometry.centre(cell);
        drawing.fill(&geometry.cell, centre, fill);
        if let Some(label) = board.label_of(cell).map(|label| board.label(label)) {
            drawing.text(&label.name, centre, fitted(&label.name, size, ink));
        }
    }
    for piece in position.pieces() {
        let (form, anchor) = geometry.placed(piece.placement());
        let (anchor, index) = (at + geometry.centre(anchor), piece.piece().index());
        drawing.fill(&form.outline, anchor, palette::piece(index).into());
        if piece.is_flipped() {
            drawing.fill(&form.dots, anchor, palette::dots(index).into());
        }
        let lettering = fitted(piece.name(), 16.0, palette::ON_PIECE.into());
        drawing.text(piece.name(), anchor + form.name_at, lettering);
    }
}
