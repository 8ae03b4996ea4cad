//! Boards as pictures: one on a card, or many on a contact sheet.

use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Solution, Wrap};

use super::geometry::{Geometry, PITCH};
use super::perspective::{Perspective, Step};
use super::tag::tags;
use crate::drawing::{Drawing, HEADER, Lettering, MARGIN, Spot, palette};

/// The narrowest card, which leaves room for its title.
const LEAST_WIDTH: f32 = 300.0;
/// The space between the boards of a contact sheet; below each it also holds the board's number.
const GUTTER: Spot = Spot::new(28.0, 56.0);
/// The room for the numbers of the last row.
const NUMBERS: f32 = 28.0;

/// The positions on a card. Several are numbered and laid out as a contact sheet.
///
/// A solid is also drawn in perspective: whole on a sheet, and a step at a time if it is alone.
pub fn card(title: &str, positions: &[Solution<'_>]) -> Drawing {
    let Some(first) = positions.first() else {
        return Drawing::card(Spot::new(LEAST_WIDTH, 0.0), title, "Nothing to show");
    };
    let geometry = Geometry::new(first.puzzle());
    let solid =
        Some(geometry.board()).filter(|board| board.grid().is_solid()).map(Perspective::new);
    let subtitle = subtitle(title, positions);
    if let ([position], Some(solid)) = (positions, &solid) {
        return instructions(title, &subtitle, &geometry, solid, position);
    }
    let size = solid.as_ref().map_or(geometry.size, |solid| {
        Spot::new(
            geometry.size.x + 3.0 * GUTTER.x + solid.size.x,
            geometry.size.y.max(solid.size.y),
        )
    });
    let is_sheet = positions.len() > 1;
    let sheet = Sheet::new(positions.len(), size, columns(positions.len(), size + GUTTER));
    let contents = Spot::new(
        sheet.size.x.max(LEAST_WIDTH),
        sheet.size.y + if is_sheet { NUMBERS } else { 0.0 },
    );

    let mut drawing = Drawing::card(contents, title, &subtitle);
    let corner = Spot::new(MARGIN + (contents.x - sheet.size.x) / 2.0, HEADER);
    for (index, position) in positions.iter().enumerate() {
        let at = corner + sheet.place(index);
        let layers = at + Spot::new(0.0, (size.y - geometry.size.y) / 2.0);
        draw(&mut drawing, &geometry, position, layers);
        if let Some(solid) = &solid {
            let whole = Step { done: &[], new: &Vec::from_iter(0..position.pieces().len()) };
            let at = at + Spot::new(geometry.size.x + GUTTER.x, (size.y - solid.size.y) / 2.0);
            solid.draw(&mut drawing, at, position, &tags(position), whole);
        }
        if is_sheet {
            sheet.caption(&mut drawing, at, &grouped(index + 1));
        }
    }
    drawing
}

/// The SVG of one position's card, as text.
pub fn inline_svg(position: &Solution<'_>) -> String {
    let title = position.puzzle().title(position.open_labels());
    card(&title, std::slice::from_ref(position)).svg()
}

fn subtitle(title: &str, positions: &[Solution<'_>]) -> String {
    let puzzle = positions[0].puzzle();
    let mut subtitle = match puzzle.name() {
        name if !title.starts_with(name) => name.to_owned(),
        _ if puzzle.has_ranges() => counted(puzzle.board().area(), "cell"),
        _ => counted(puzzle.piece_count(), "piece"),
    };
    subtitle += match puzzle.board().wrap() {
        Wrap { rows: true, columns: true } => " · opposite edges are joined",
        Wrap { rows: true, .. } => " · top and bottom are joined",
        Wrap { columns: true, .. } => " · left and right are joined",
        _ => "",
    };
    if positions.iter().any(|position| position.flips() > 0) {
        subtitle += " · dotted pieces are ";
        subtitle += puzzle.board().grid().flipped();
    }
    subtitle
}

/// The layers of a solid, and below them the steps that build it.
fn instructions(
    title: &str,
    subtitle: &str,
    geometry: &Geometry,
    solid: &Perspective,
    position: &Solution,
) -> Drawing {
    let (steps, tags) = (solid.steps(position), tags(position));
    let (order, count) = (steps.concat(), steps.len() + 1);
    let beside_layers = ((geometry.size.x + GUTTER.x) / (solid.size.x + GUTTER.x)) as usize;
    let columns = columns(count, solid.size + GUTTER).max(beside_layers.min(count));
    let sheet = Sheet::new(count, solid.size, columns);
    let top = geometry.size.y + GUTTER.x;
    let width = sheet.size.x.max(geometry.size.x).max(LEAST_WIDTH);
    let mut drawing =
        Drawing::card(Spot::new(width, top + sheet.size.y + NUMBERS), title, subtitle);
    let centred = |size: Spot, top| Spot::new(MARGIN + (width - size.x) / 2.0, HEADER + top);
    draw(&mut drawing, geometry, position, centred(geometry.size, 0.0));

    let mut done = 0;
    for (index, new) in steps.iter().chain([&order]).enumerate() {
        let at = centred(sheet.size, top) + sheet.place(index);
        let is_whole = index == steps.len();
        let step = Step { done: if is_whole { &[] } else { &order[..done] }, new };
        solid.draw(&mut drawing, at, position, &tags, step);
        let caption = match new[..] {
            _ if is_whole => "together".to_owned(),
            [piece] => format!("{}. {}", index + 1, tags[piece].name),
            _ => format!("{}. {}", index + 1, counted(new.len(), "piece")),
        };
        sheet.caption(&mut drawing, at, &caption);
        done += new.len();
    }
    drawing
}

/// Pictures of one size in rows.
struct Sheet {
    each: Spot,
    columns: usize,
    size: Spot,
}

impl Sheet {
    fn new(pictures: usize, each: Spot, columns: usize) -> Self {
        let (pitch, rows) = (each + GUTTER, pictures.div_ceil(columns));
        let size = Spot::new(pitch.x * columns as f32, pitch.y * rows as f32) - GUTTER;
        Self { each, columns, size }
    }

    fn place(&self, index: usize) -> Spot {
        let pitch = self.each + GUTTER;
        Spot::new((index % self.columns) as f32 * pitch.x, (index / self.columns) as f32 * pitch.y)
    }

    /// Writes under the picture that is `at` some place.
    fn caption(&self, drawing: &mut Drawing, at: Spot, text: &str) {
        let lettering =
            Lettering::centred(17.0, palette::MUTED).fitting(text, self.each.x + GUTTER.x);
        drawing.text(text, at + Spot::new(self.each.x / 2.0, self.each.y + 20.0), lettering);
    }
}

/// How many boards side by side make a sheet about as wide as a screen is.
pub fn columns(boards: usize, pitch: Spot) -> usize {
    let ideal = (boards as f32 * 1.5 * pitch.y / pitch.x).sqrt().ceil() as usize;
    boards.div_ceil(boards.div_ceil(ideal.clamp(1, boards)))
}

fn draw(drawing: &mut Drawing, geometry: &Geometry, position: &Solution, at: Spot) {
    let tray = palette::SCREEN_TRAY;
    let fitted = |text: &str, size, ink| Lettering::centred(size, ink).fitting(text, PITCH - 12.0);
    drawing.fill(&geometry.frame, at + geometry.origin, tray.frame);

    for (cell, is_open) in geometry.uncovered(position) {
        let (fill, size, ink) = match is_open {
            true => (tray.open, 18.0, tray.open_label),
            false => (tray.cell, 14.0, tray.label),
        };
        let centre = at + geometry.centre(cell);
        drawing.fill(geometry.cell_outline(cell), centre, fill);
        if let Some(label) = geometry.label(cell) {
            drawing.text(label, centre, fitted(label, size, ink));
        }
    }
    for (piece, tag) in position.pieces().iter().zip(tags(position)) {
        let lettering = fitted(&tag.name, 16.0, palette::ON_PIECE.into());
        for (form, anchor) in geometry.placed(piece.placement()) {
            let anchor = at + geometry.centre(anchor);
            drawing.fill(&form.outline, anchor, tag.fill.into());
            if piece.is_flipped() {
                drawing.fill(&form.dots, anchor, tag.dots.into());
            }
            form.names_at.iter().for_each(|&at| drawing.text(&tag.name, anchor + at, lettering));
        }
    }
    for (colour, spot) in geometry.colours(position) {
        drawing.text(&colour, at + spot, Lettering::centred(11.0, palette::ON_PIECE.into()));
    }
    for (caption, below) in &geometry.captions {
        drawing.text(caption, at + *below, Lettering::centred(13.0, palette::MUTED));
    }
}
