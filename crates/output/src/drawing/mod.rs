//! A picture before it has a format: filled outlines and lines of text, back to front.
//!
//! SVG and PNG are both written from one [`Drawing`], so they always show the same thing.

mod outline;
pub(super) mod palette;
#[cfg(feature = "formats")]
mod png;
mod svg;

use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

pub(super) use self::outline::{Outline, Spot};
use self::palette::Ink;
#[cfg(feature = "formats")]
pub(super) use self::svg::escaped;

/// The formats of a picture.
#[cfg(feature = "formats")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// Vectors, in light and dark colours.
    Svg,
    /// Pixels.
    Png,
}

#[cfg(feature = "formats")]
impl PictureFormat {
    /// The format that a file's extension names.
    pub fn named_by(path: &std::path::Path) -> Option<Self> {
        let is = |name: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
        is("svg").then_some(Self::Svg).or(is("png").then_some(Self::Png))
    }
}

/// The space between a card's edge and what is on it.
pub(super) const MARGIN: f32 = 24.0;
/// How far down a card its contents start.
pub(super) const HEADER: f32 = 84.0;

/// Which part of a line of text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

/// How a line of text looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lettering {
    pub size: f32,
    pub ink: Ink,
    pub align: Align,
}

impl Lettering {
    pub fn centred(size: f32, ink: Ink) -> Self {
        Self { size, ink, align: Align::Middle }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// About how wide `text` is, in whichever font the reader has.
    pub fn width(self, text: &str) -> f32 {
        text.width() as f32 * self.size * 0.6
    }

    /// The same, made smaller if `text` would be wider than `room`.
    pub fn fitting(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }
}

#[derive(Debug)]
enum Mark {
    Shape { outline: Rc<Outline>, at: Spot, ink: Ink },
    Text { text: String, baseline: Spot, lettering: Lettering },
}

/// A picture, measured in CSS pixels from its top left.
#[derive(Debug)]
pub struct Drawing {
    size: Spot,
    /// What a screen reader says.
    description: String,
    marks: Vec<Mark>,
}

impl Drawing {
    /// A titled card with room for `contents` at ([`MARGIN`], [`HEADER`]). It brings its own
    /// background, so it reads on a page of any colour.
    pub(super) fn card(contents: Spot, title: &str, subtitle: &str) -> Self {
        let size = contents + Spot::new(2.0 * MARGIN, HEADER + MARGIN);
        let mut card =
            Self { size, description: format!("{title}: {subtitle}"), marks: Vec::new() };
        let inside = Outline::rectangle(size - Spot::new(2.0, 2.0), 15.0);
        card.fill(&Outline::rectangle(size, 16.0).into(), Spot::ORIGIN, palette::CARD_EDGE);
        card.fill(&inside.into(), Spot::new(1.0, 1.0), palette::CARD);
        let lines = [(title, 35.0, 22.0, palette::TEXT), (subtitle, 61.0, 13.0, palette::MUTED)];
        for (text, y, size, ink) in lines {
            let lettering = Lettering { size, ink, align: Align::Start };
            card.text(text, Spot::new(MARGIN, y), lettering.fitting(text, contents.x + MARGIN));
        }
        card
    }

    pub(super) fn fill(&mut self, outline: &Rc<Outline>, at: Spot, ink: Ink) {
        self.marks.push(Mark::Shape { outline: Rc::clone(outline), at, ink });
    }

    /// Adds a line of text whose capitals are centred on the height of `at`.
    pub(super) fn text(&mut self, text: &str, at: Spot, lettering: Lettering) {
        let baseline = at + Spot::new(0.0, lettering.size * 0.36);
        self.marks.push(Mark::Text { text: text.to_owned(), baseline, lettering });
    }

    /// The text of its SVG file.
    pub(super) fn svg(&self) -> String {
        svg::file(self)
    }

    /// Writes it in a format.
    #[cfg(feature = "formats")]
    pub fn write(
        &self,
        format: PictureFormat,
        out: &mut dyn std::io::Write,
    ) -> std::io::Result<()> {
        match format {
            PictureFormat::Svg => out.write_all(self.svg().as_bytes()),
            PictureFormat::Png => out.write_all(&png::encode(self)?),
        }
    }
}
