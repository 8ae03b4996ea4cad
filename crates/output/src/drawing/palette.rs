//! The colours of every picture, terminal board, workbook and page.

use std::fmt;

/// A colour as `0xRRGGBB`. It displays as in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub u32);

impl Rgb {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Moves `percent` of the way to `other`.
    pub fn mixed(self, other: Self, percent: u32) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        let mix = |(a, b)| (u32::from(a) * (100 - percent) + u32::from(b) * percent) / 100;
        Self(pairs.map(mix).fold(0, |rgb, channel| rgb << 8 | channel))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// A colour for light surroundings and one for dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink {
    pub light: Rgb,
    pub dark: Rgb,
}

const fn ink(light: u32, dark: u32) -> Ink {
    Ink { light: Rgb(light), dark: Rgb(dark) }
}

impl From<Rgb> for Ink {
    fn from(colour: Rgb) -> Self {
        Self { light: colour, dark: colour }
    }
}

pub const CARD: Ink = ink(0xffffff, 0x161b24);
pub const CARD_EDGE: Ink = ink(0xdcdfe5, 0x2f3746);
pub const TEXT: Ink = ink(0x1b2230, 0xeef1f6);
pub const MUTED: Ink = ink(0x5d6778, 0x9aa5b8);

/// What is written on pieces and open cells.
pub const ON_PIECE: Rgb = Rgb(0x1b2230);
const OPEN_CELL: Rgb = Rgb(0xffffff);

/// What a solid stands on.
pub const FLOOR: Ink = ink(0xf1f3f6, 0x222a38);
pub const FLOOR_LINES: Ink = ink(0xc9ced8, 0x3a455a);
/// What the pieces of earlier steps fade to.
pub const BUILT: Rgb = Rgb(0xe8eaee);
pub const BUILT_LINES: Rgb = Rgb(0x8a93a3);

/// The colours of a board without its pieces.
#[derive(Clone, Copy, Debug)]
pub struct Tray {
    pub frame: Ink,
    pub cell: Ink,
    pub label: Ink,
    pub open: Ink,
    pub open_label: Ink,
}

pub const SCREEN_TRAY: Tray = Tray {
    frame: ink(0x232b3a, 0x2a3344),
    cell: ink(0x333d50, 0x3a455a),
    label: ink(0xb9c3d4, 0xb9c3d4),
    open: ink(OPEN_CELL.0, OPEN_CELL.0),
    open_label: ink(ON_PIECE.0, ON_PIECE.0),
};

/// Spares ink, and leaves cells white to draw in.
pub const PAPER_TRAY: Tray = Tray {
    frame: ink(0xdfe3ea, 0xdfe3ea),
    cell: ink(0xffffff, 0xffffff),
    label: ink(0x5d6778, 0x5d6778),
    open: ink(ON_PIECE.0, ON_PIECE.0),
    open_label: ink(0xffffff, 0xffffff),
};

/// Light enough for dark lettering. No picture relies on them: pieces have gaps and names too.
const PIECES: [u32; 12] = [
    0xf5b13d, 0x62bdf0, 0xf47f62, 0x45c4a4, 0xc3a6f5, 0xf6e580, 0xf7a8c6, 0x7f98f2, 0xa9d158,
    0xb0e9ec, 0xd6ad85, 0xc4cad6,
];

/// The colour of the piece at this position in the file.
pub fn piece(index: usize) -> Rgb {
    Rgb(PIECES[index % PIECES.len()])
}

/// The dots on a piece that is turned over.
pub fn dots(index: usize) -> Rgb {
    piece(index).mixed(ON_PIECE, 55)
}

/// A heat map's fills and their lettering, from few solutions to many. Lightness alone orders
/// them, so they need no colour vision.
pub const HEAT: [(Ink, Ink); 9] = {
    let (dark, both, light) =
        (ink(0x1b2230, 0xeef1f6), ink(0x1b2230, 0x10151d), ink(0xffffff, 0x10151d));
    [
        (ink(0xf3f8d9, 0x1f2a47), dark),
        (ink(0xdbf0c3, 0x223b64), dark),
        (ink(0xb4e2bb, 0x20527e), dark),
        (ink(0x84d0bd, 0x1d6b8d), dark),
        (ink(0x54b9c2, 0x2a939f), both),
        (ink(0x36a0c2, 0x40ada6), both),
        (ink(0x2374b0, 0x6cc8a9), light),
        (ink(0x23539d, 0xa7e0b2), light),
        (ink(0x1d327d, 0xe6f5c6), light),
    ]
};

/// The fill and lettering for no solution at all.
pub const NO_HEAT: (Ink, Ink) = (ink(0xb3372b, 0xff9182), ink(0xffffff, 0x10151d));

/// Which of [`HEAT`] a count gets. The scale is by square roots, since most counts are small.
pub fn heat_step(count: f64, least: f64, most: f64) -> usize {
    let share = (count.sqrt() - least.sqrt()) / (most.sqrt() - least.sqrt());
    let share = if share.is_finite() { share } else { 0.5 };
    ((share * HEAT.len() as f64) as usize).min(HEAT.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Relative luminance as WCAG defines it.
    fn luminance(colour: Rgb) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        let [red, green, blue] = colour.channels().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    #[test]
    fn all_lettering_has_the_contrast_that_small_text_needs() {
        let mut pairs = vec![NO_HEAT, (CARD, TEXT), (CARD, MUTED)];
        pairs.extend(HEAT);
        pairs.extend((0..PIECES.len()).map(|at| (piece(at).into(), ON_PIECE.into())));
        for tray in [SCREEN_TRAY, PAPER_TRAY] {
            pairs.extend([(tray.cell, tray.label), (tray.open, tray.open_label)]);
        }
        for (fill, text) in pairs.iter().flat_map(|(a, b)| [(a.light, b.light), (a.dark, b.dark)]) {
            let ratio = (luminance(fill) + 0.05) / (luminance(text) + 0.05);
            assert!(ratio.max(1.0 / ratio) >= 4.5, "{text} on {fill}");
        }
    }

    #[test]
    fn lightness_alone_orders_the_heat_scale() {
        for pair in HEAT.windows(2) {
            assert!(luminance(pair[0].0.light) > luminance(pair[1].0.light));
            assert!(luminance(pair[0].0.dark) < luminance(pair[1].0.dark));
        }
    }
}
