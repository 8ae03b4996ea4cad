//! A drawing as PNG, in its light colours.
//!
//! Lettering comes from a font that is compiled in, so it needs none on the machine. The system's
//! fonts are searched only for characters that this one lacks.

use std::cell::LazyCell;
use std::io;

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::palette::Ink;
use super::{Align, Drawing, Mark, Outline};

static FONT: &[u8] = include_bytes!("../../fonts/Inter-SemiBold.otf");

/// Pixels to a CSS pixel, which keeps a picture sharp on dense screens.
const DENSITY: f32 = 2.0;
/// A larger picture is drawn at a lower density.
const MOST_PIXELS: f32 = 40e6;

pub(super) fn encode(drawing: &Drawing) -> io::Result<Vec<u8>> {
    let density = DENSITY.min((MOST_PIXELS / (drawing.size.x * drawing.size.y)).sqrt());
    let [width, height] = [drawing.size.x, drawing.size.y].map(|n| (n * density).ceil() as u32);
    let mut pixels =
        Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture is too large"))?;
    let mut fill = |path: &Option<Path>, place: Transform, ink: Ink| {
        let Some(path) = path else { return };
        let (mut paint, [red, green, blue]) = (Paint::default(), ink.light.channels());
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        pixels.fill_path(path, &paint, FillRule::Winding, place.post_scale(density, density), None);
    };
    let mut glyphs = Glyphs::new().map_err(io::Error::other)?;
    for mark in &drawing.marks {
        match mark {
            Mark::Shape { outline, at, ink } => {
                fill(&path(outline), Transform::from_translate(at.x, at.y), *ink);
            }
            Mark::Text { text, baseline, lettering } => {
                let size = lettering.size;
                let width: f32 = text.chars().map(|c| glyphs.get(c).advance * size).sum();
                let mut x = match lettering.align {
                    Align::Start => baseline.x,
                    Align::Middle => baseline.x - width / 2.0,
                    Align::End => baseline.x - width,
                };
                for character in text.chars() {
                    let glyph = glyphs.get(character);
                    let place = Transform::from_row(size, 0.0, 0.0, -size, x, baseline.y);
                    fill(&glyph.path, place, lettering.ink);
                    x += glyph.advance * size;
                }
            }
        }
    }
    pixels.encode_png().map_err(io::Error::other)
}

fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for corners in &outline.loops {
        path.move_to(corners[0].start.x, corners[0].start.y);
        for corner in corners {
            path.line_to(corner.start.x, corner.start.y);
            path.quad_to(corner.tip.x, corner.tip.y, corner.end.x, corner.end.y);
        }
        path.close();
    }
    path.finish()
}

/// A character at size 1, with `y` growing upwards.
struct Glyph {
    path: Option<Path>,
    advance: f32,
}

impl Glyph {
    fn of(face: &Face<'_>, id: GlyphId) -> Self {
        let (mut pen, unit) = (Pen(PathBuilder::new()), 1.0 / f32::from(face.units_per_em()));
        face.outline_glyph(id, &mut pen);
        Self {
            path: pen.0.finish().and_then(|path| path.transform(Transform::from_scale(unit, unit))),
            advance: f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * unit,
        }
    }
}

struct Glyphs {
    own: Face<'static>,
    system: LazyCell<fontdb::Database>,
    known: FxHashMap<char, Glyph>,
}

impl Glyphs {
    fn new() -> Result<Self, ttf_parser::FaceParsingError> {
        let system: fn() -> fontdb::Database = || {
            let mut fonts = fontdb::Database::new();
            fonts.load_system_fonts();
            fonts
        };
        let own = Face::parse(FONT, 0)?;
        Ok(Self { own, system: LazyCell::new(system), known: FxHashMap::default() })
    }

    /// The character from the first font that has it, or else an empty box.
    fn get(&mut self, character: char) -> &Glyph {
        self.known.entry(character).or_insert_with(|| {
            let find = |face: &Face<'_>| Some(Glyph::of(face, face.glyph_index(character)?));
            let in_system = || {
                self.system.faces().find_map(|font| {
                    let read = |data: &[u8], index| find(&Face::parse(data, index).ok()?);
                    self.system.with_face_data(font.id, read)?.filter(|glyph| glyph.path.is_some())
                })
            };
            find(&self.own).or_else(in_system).unwrap_or_else(|| Glyph::of(&self.own, GlyphId(0)))
        })
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn european_labels_need_no_font_of_the_system() {
        let mut glyphs = Glyphs::new().unwrap();
        glyphs.system = LazyCell::new(|| panic!("the system's fonts were asked for"));
        for character in "Jan31ŞubAğuMärźΙανЯнв·".chars() {
            assert!(glyphs.get(character).path.is_some(), "{character}");
        }
    }
}
