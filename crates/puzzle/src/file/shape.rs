//! Reading the shape of a piece.

use std::ops::Range;

use super::entries::Entry;
use super::strokes::{FILLED, is_allowed};
use crate::colours::Pattern;
use crate::limits::{MAX_PIECE_CELLS, MAX_SIDE, MAX_VOLUME};
use crate::words::tidy;
use crate::{Error, Grid, Point, Shape};

/// A `#` or a `.`.
struct Mark {
    filled: bool,
    /// The characters before it in its row.
    column: usize,
    /// Its bytes in the drawing.
    span: Range<usize>,
}

pub(super) fn read(
    entry: Entry,
    name: &str,
    grid: Grid,
    pattern: Option<Pattern>,
) -> Result<Shape, Error> {
    let text = tidy(entry.text()?);
    let locate = entry.locator(&text);
    let error = |message: String, span| entry.source.point(Error::new(message), locate(span));
    let too_large = || {
        entry.error(format!("piece `{name}` is too large")).help(format!(
            "the limits are {MAX_PIECE_CELLS} cells, and {MAX_SIDE} rows and columns"
        ))
    };

    if let Some((at, stray)) = text.char_indices().find(|&(_, c)| !is_allowed(c)) {
        return Err(error(
            format!("piece `{name}` has `{stray}` in its shape"),
            at..at + stray.len_utf8(),
        )
        .help("draw with `#` for a cell and `.` for none, and put `/` between rows"));
    }
    let area = text.matches(FILLED).count();
    if area == 0 {
        return Err(entry
            .error(format!("piece `{name}` has an empty shape"))
            .help("draw at least one `#`, or remove the piece"));
    }
    if let Some(at) = empty_row(&text) {
        return Err(error(format!("piece `{name}` has an empty row"), at..at + 1)
            .help("write one `/` between rows, and `.` for a row without cells"));
    }
    if let Some((at, fault, help)) = wrong_break(&text, grid) {
        return Err(error(format!("piece `{name}` has {fault}"), at..at + 1).help(help));
    }
    let (mut points, mut start) = (Vec::new(), 0);
    for (layer, drawing) in (0..).zip(text.split('|')) {
        // In `## | #`, the space belongs to the bar.
        let own = drawing.strip_prefix(' ').filter(|_| layer > 0).unwrap_or(drawing);
        let (rows, offset) = (rows(own), start + drawing.len() - own.len());
        let longest = rows.iter().map(Vec::len).chain([rows.len(), layer as usize + 1]).max();
        if area > MAX_PIECE_CELLS || longest > Some(MAX_SIDE) {
            return Err(too_large());
        }
        if let Some(Mark { span, .. }) = misleading_space(&rows, grid) {
            let message = format!("the spaces in piece `{name}` could be gaps or mere spacing");
            return Err(error(message, offset + span.start..offset + span.end)
                .help("write `.` wherever there is no cell, and leave the spaces out"));
        }
        for (row, marks) in (0..).zip(&rows) {
            let filled = (0..).zip(marks).filter(|(_, mark)| mark.filled);
            points.extend(filled.map(|(column, _)| Point { layer, row, column }));
        }
        start += drawing.len() + 1;
    }
    let colours = pattern.map(|pattern| pattern.at(points.iter().copied())).unwrap_or_default();
    let shape = Shape::coloured(grid, points, &colours);
    let Point { layer, row, column } = shape.far_corner();
    let volume = ((layer + 1) * (row + 1) * (column + 1)) as usize;
    if volume > MAX_VOLUME { Err(too_large()) } else { Ok(shape) }
}

/// A `|` that does not separate two layers, with the fault and the fix.
fn wrong_break(text: &str, grid: Grid) -> Option<(usize, &'static str, &'static str)> {
    let first = text.find('|')?;
    if !grid.is_solid() {
        let help = "put `/` between rows; layers need grid = \"cube\"";
        return Some((first, "`|` in its shape", help));
    }
    let is_blank = |part: &str| part.chars().all(|c| c == '/' || c.is_whitespace());
    if text.split('|').any(is_blank) {
        let help = "write one `|` between layers, and `.` for a layer without cells";
        return Some((first, "an empty layer", help));
    }
    let lines = || text.lines().filter(|line| !is_blank(line));
    let has_two = |line: &str| line.split('|').filter(|part| !is_blank(part)).count() > 1;
    let help = "draw one layer after another, as in \"##/#. | #./..\"";
    (lines().count() > 1 && !text.contains('/') && lines().any(has_two)).then_some((
        first,
        "its layers side by side",
        help,
    ))
}

/// The second of two slashes with nothing between them.
fn empty_row(text: &str) -> Option<usize> {
    let mut slashes = text.match_indices('/').map(|(at, _)| at);
    slashes.find(|&at| text[..at].trim_end_matches([' ', '\t']).ends_with('/'))
}

/// The rows that have a mark.
fn rows(text: &str) -> Vec<Vec<Mark>> {
    // In `### / #`, the spaces belong to the slash.
    let padded = text.matches('/').count() == text.matches(" / ").count();
    let mut rows = vec![Vec::new()];
    let mut column = 0;
    for (at, character) in text.char_indices() {
        if character == '/' || character == '\n' {
            rows.push(Vec::new());
            column = 0;
        } else if character.is_whitespace() {
            column += usize::from(!(padded && text[..at].ends_with('/')));
        } else if let Some(row) = rows.last_mut() {
            // Word processors turn three dots into an ellipsis.
            for _ in 0..if character == '…' { 3 } else { 1 } {
                let span = at..at + character.len_utf8();
                row.push(Mark { filled: FILLED.contains(&character), column, span });
                column += 1;
            }
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}

/// A mark whose column on the screen differs from the one that counting marks gives, as in `" ##/##"`.
fn misleading_space(rows: &[Vec<Mark>], grid: Grid) -> Option<&Mark> {
    // If dots fill the drawing out to a rectangle, spaces cannot be meant as gaps.
    let has_dots = rows.iter().flatten().any(|mark| !mark.filled);
    if has_dots && rows.iter().all(|row| row.len() == rows[0].len()) {
        return None;
    }
    let steps = rows.iter().flat_map(|row| row.windows(2));
    let pitch = steps.map(|pair| pair[1].column - pair[0].column).min().unwrap_or(2);
    let off_grid = |slant: usize| {
        rows.iter().enumerate().find_map(|(row, marks)| {
            let wanted = |at: usize| rows[0][0].column + at * pitch;
            let mut marks = marks.iter().enumerate();
            marks.find(|(at, mark)| mark.column + row * slant != wanted(*at)).map(|(_, mark)| mark)
        })
    };
    // A hex piece may be drawn upright, or slanted as it really lies.
    let upright = off_grid(0)?;
    (!grid.is_slanted() || off_grid(pitch / 2).is_some()).then_some(upright)
}
