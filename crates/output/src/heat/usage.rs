//! The usage of the pieces as a board for each, in a picture or as text.

use std::fmt::Write;
use std::rc::Rc;

use anstyle::Style;
use dlx_cover::Count;
use dlx_puzzle::study::{PieceUsage, Usage};
use dlx_puzzle::text::counted;
use dlx_puzzle::{CellId, Class, Point, Solution};

use super::picture::{SWATCH, legend};
use super::{HeatMap, Scale};
use crate::board::geometry::{Geometry, PITCH};
use crate::board::picture::columns;
use crate::board::terminal::Colours;
use crate::drawing::palette::{self, Ink};
use crate::drawing::{Align, Drawing, HEADER, Lettering, MARGIN, Outline, Spot};

/// The height of the heading above each board, and the space between boards.
const HEADING: f32 = 36.0;
const GUTTER: Spot = Spot::new(28.0, 20.0);
const LEAST_WIDTH: f32 = 480.0;
/// The columns of text that a character of the plain board becomes.
const STRETCH: usize = 3;

impl HeatMap {
    /// The rows and columns of the board, with the solutions in which a piece covers each cell.
    pub fn of_usage(usage: &Usage, piece: &PieceUsage) -> Self {
        let board = usage.puzzle.board();
        // An empty row separates the layers.
        let pitch = board.height() + 1;
        let row = |at: usize| match (at / pitch, at % pitch) {
            (_, row) if board.layers() == 1 => row.to_string(),
            (_, row) if row == board.height() => String::new(),
            (layer, row) => format!("layer {layer}, row {row}"),
        };
        let rows = (0..board.layers() * pitch - 1).map(row).collect();
        let columns = (0..board.width()).map(|at| at.to_string()).collect();
        let mut map = Self::empty(heading(usage, piece), rows, columns);
        for (cell, count) in board.cells().zip(&piece.cells) {
            let Point { layer, row, column } = board.point(cell);
            map.add(layer as usize * pitch + row as usize, column as usize, count);
        }
        map
    }
}

/// A percentage of the solutions in four characters. It is never rounded to 0% or to 100%.
fn share(usage: &Usage, count: &Count) -> String {
    match usage.percent(count).round() {
        0.0 if !count.is_zero() => "<1%".to_owned(),
        100.0 if *count != usage.solutions => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

fn heading(usage: &Usage, piece: &PieceUsage) -> String {
    let Class { copies, required, .. } = *usage.puzzle.class(usage.puzzle.class_of(piece.piece));
    let verb = usage.puzzle.board().grid().flipped();
    let flips = match copies {
        _ if piece.flipped.is_zero() => String::new(),
        1 => format!(" · {verb} in {}", share(usage, &piece.flipped)),
        _ => format!(" · {:.2} {verb} on average", usage.percent(&piece.flipped) / 100.0),
    };
    let copies = match copies {
        _ if required < copies => format!(" · {required} to {copies} pieces"),
        1 => String::new(),
        _ => format!(" · {copies} pieces"),
    };
    format!("{}{copies}{flips}", usage.names(piece))
}

/// A board for each piece. `scope` says which solutions the usage is of.
pub fn card(usage: &Usage, scope: &str) -> Drawing {
    let (geometry, scale) = (Geometry::new(usage.puzzle), Scale::of_usage(usage, palette::CARD));
    // Two solids stand further apart than their layers do.
    let gutter = GUTTER + Spot::new(if geometry.captions.is_empty() { 0.0 } else { PITCH }, 0.0);
    let pitch = geometry.size + gutter + Spot::new(0.0, HEADING);
    let columns = columns(usage.pieces.len().max(1), pitch);
    let rows = usage.pieces.len().div_ceil(columns);
    let width = (pitch.x * columns as f32 - gutter.x).max(LEAST_WIDTH);
    let contents = Spot::new(width, pitch.y * rows as f32 + SWATCH.y);
    let solutions = counted(&usage.solutions, "solution");
    let subtitle = format!("{scope} · the share of {solutions} in which it covers each cell");
    let mut drawing = Drawing::card(contents, "Where each piece lies", &subtitle);

    let chip = Rc::new(Outline::rectangle(Spot::new(18.0, 18.0), 5.0));
    for (index, piece) in usage.pieces.iter().enumerate() {
        let (row, column) = ((index / columns) as f32, (index % columns) as f32);
        let at = Spot::new(MARGIN + column * pitch.x, HEADER + row * pitch.y);
        let (title, lettering) = (heading(usage, piece), Lettering::centred(17.0, palette::TEXT));
        let lettering = lettering.aligned(Align::Start).fitting(&title, geometry.size.x - 30.0);
        drawing.fill(&chip, at + Spot::new(4.0, 6.0), palette::piece(piece.piece.index()).into());
        drawing.text(&title, at + Spot::new(30.0, 15.0), lettering);

        let at = at + Spot::new(0.0, HEADING);
        drawing.fill(&geometry.frame, at + geometry.origin, palette::CARD_EDGE);
        for (cell, count) in geometry.board().cells().zip(&piece.cells) {
            tile(&mut drawing, &geometry, cell, at, &share(usage, count), scale.inks(count));
        }
        for (caption, below) in &geometry.captions {
            drawing.text(caption, at + *below, Lettering::centred(13.0, palette::MUTED));
        }
    }
    let range = scale.range.map(|(least, most)| [least, most].map(|count| share(usage, count)));
    legend(&mut drawing, range, false, Spot::new(MARGIN, HEADER + contents.y - SWATCH.y / 2.0));
    drawing
}

/// One cell of the board whose corner is `at`, with its label above its figure.
fn tile(
    drawing: &mut Drawing,
    geometry: &Geometry,
    cell: CellId,
    at: Spot,
    figure: &str,
    (fill, ink): (Ink, Ink),
) {
    let mut centre = at + geometry.centre(cell);
    let fitted = |text, size| Lettering::centred(size, ink).fitting(text, PITCH - 12.0);
    drawing.fill(geometry.cell_outline(cell), centre, fill);
    if let Some(label) = geometry.label(cell) {
        drawing.text(label, centre - Spot::new(0.0, 10.0), fitted(label, 10.0));
        centre.y += 6.0;
    }
    drawing.text(figure, centre, fitted(figure, 15.0));
}

/// The boards of [`card`] as text, with colours if it is for a terminal.
pub fn text(usage: &Usage, is_terminal: bool) -> String {
    let blank = Solution::new(usage.puzzle, &[], &[], &[]).to_string();
    let scale = Scale::of_usage(usage, palette::CARD);
    let colours = if is_terminal { Colours::detect() } else { Colours::None };
    let (has_colour, colour) =
        (colours != Colours::None, |ink: Ink| Some(colours.colour(ink.light)));
    let mut text = String::new();
    for piece in &usage.pieces {
        let gap = if text.is_empty() { "" } else { "\n" };
        let _ = writeln!(text, "{gap}{}", heading(usage, piece));
        let cells = usage.puzzle.board().cells_in_text().into_iter().flatten().flatten();
        let mut counts = cells.map(|cell| &piece.cells[cell.index()]);
        for line in blank.lines() {
            let mut column = 0;
            for ((at, _), count) in line.match_indices('_').zip(&mut counts) {
                let style = match (has_colour && !count.is_zero()).then(|| scale.inks(count)) {
                    Some((fill, ink)) => Style::new().bg_color(colour(fill)).fg_color(colour(ink)),
                    None => Style::new(),
                };
                let (indent, end) = (STRETCH * at - column, if has_colour { " " } else { "" });
                let _ =
                    write!(text, "{:indent$}{style}{:>5}{end}{style:#}", "", share(usage, count));
                column = STRETCH * at + 5 + end.len();
            }
            text.push('\n');
        }
    }
    text
}
