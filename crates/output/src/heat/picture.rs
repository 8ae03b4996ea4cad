//! A heat map as a picture.

use std::rc::Rc;

use dlx_cover::Count;
use dlx_puzzle::text::grouped;

use super::HeatMap;
use crate::drawing::{Align, Drawing, HEADER, Lettering, MARGIN, Outline, Spot, palette};

const PITCH: Spot = Spot::new(27.0, 26.0);
const GAP: f32 = 2.0;
/// The height of the column headings, and of the legend.
const TOP: f32 = 16.0;
const BOTTOM: f32 = 30.0;
pub(super) const SWATCH: Spot = Spot::new(18.0, 12.0);

pub fn card(map: &HeatMap, puzzle: &str) -> Drawing {
    let heading = Lettering::centred(11.0, palette::MUTED);
    let side = map.rows.iter().map(|name| heading.width(name)).fold(0.0, f32::max) + 10.0;
    let tiles = Spot::new(PITCH.x * map.columns.len() as f32, PITCH.y * map.rows.len() as f32);
    let contents = Spot::new((side + tiles.x - GAP).max(380.0), TOP + tiles.y + BOTTOM);
    let mut drawing = Drawing::card(contents, &map.title, puzzle);

    let size = PITCH - Spot::new(GAP, GAP);
    let corner = |row: usize, column: usize| {
        Spot::new(MARGIN + side + column as f32 * PITCH.x, HEADER + TOP + row as f32 * PITCH.y)
    };
    for (column, name) in map.columns.iter().enumerate() {
        let at = corner(0, column) + Spot::new(size.x / 2.0, -11.0);
        drawing.text(name, at, heading.fitting(name, size.x - 3.0));
    }
    for (row, name) in map.rows.iter().enumerate() {
        let at = corner(row, 0) + Spot::new(-8.0, size.y / 2.0);
        drawing.text(name, at, heading.aligned(Align::End));
    }
    let (tile, scale) = (Rc::new(Outline::rectangle(size, 5.0)), map.scale());
    for (row, column, count) in map.tiles() {
        let ((fill, ink), text, at) = (scale.inks(count), short(count), corner(row, column));
        drawing.fill(&tile, at, fill);
        let lettering = Lettering::centred(10.0, ink).fitting(&text, size.x - 3.0);
        drawing.text(&text, at + size * 0.5, lettering);
    }
    let range = scale.range.map(|(least, most)| [grouped(least), grouped(most)]);
    let has_zero = map.tiles().any(|(_, _, count)| count.is_zero());
    let at = Spot::new(MARGIN + side, HEADER + contents.y - SWATCH.y / 2.0);
    legend(&mut drawing, range, has_zero, at);
    drawing
}

/// The scale from the least count to the greatest, rightwards from `at`.
pub(super) fn legend(
    drawing: &mut Drawing,
    range: Option<[String; 2]>,
    has_zero: bool,
    mut at: Spot,
) {
    let lettering = Lettering::centred(12.0, palette::MUTED).aligned(Align::Start);
    let swatch = Rc::new(Outline::rectangle(SWATCH, 3.0));
    let mut part = |inks: &[(palette::Ink, palette::Ink)], text: &str, space: f32| {
        for (fill, _) in inks {
            drawing.fill(&swatch, at - Spot::new(0.0, SWATCH.y / 2.0), *fill);
            at.x += SWATCH.x + GAP;
        }
        at.x += if inks.is_empty() { 0.0 } else { 6.0 };
        drawing.text(text, at, lettering);
        at.x += lettering.width(text) + space;
    };
    if let Some([least, most]) = range {
        part(&[], &least, 9.0);
        part(&palette::HEAT, &most, 28.0);
    }
    if has_zero {
        part(&[palette::NO_HEAT], "no solution", 0.0);
    }
}

/// A count in about four characters: `216`, `1.2k`, `34M`, `2e19`.
fn short(count: &Count) -> String {
    let mut number = count.to_f64();
    for unit in ["", "k", "M", "B", "T"] {
        match number {
            ..9.95 if !unit.is_empty() => return format!("{number:.1}{unit}"),
            ..999.5 => return format!("{number:.0}{unit}"),
            _ => number /= 1000.0,
        }
    }
    format!("{:.0e}", count.to_f64())
}

#[cfg(test)]
mod tests {
    #[test]
    fn large_counts_are_shortened() {
        let counts = [0u64, 999, 1000, 9949, 9990, 999_600, 34_000_000, u64::MAX];
        let expected = ["0", "999", "1.0k", "9.9k", "10k", "1.0M", "34M", "2e19"];
        assert_eq!(counts.map(|count| super::short(&count.into())), expected);
    }
}
