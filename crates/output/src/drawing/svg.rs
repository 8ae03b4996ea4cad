//! A drawing as SVG.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outline::tenths;
use super::palette::Ink;
use super::{Align, Drawing, Lettering, Mark, Outline, Spot};

const FONTS: &str =
    "Inter,-apple-system,BlinkMacSystemFont,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";

/// Makes text safe between tags and in attributes, in XML and HTML alike.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            // XML forbids these even as entities.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => safe.push(' '),
            other => safe.push(other),
        }
    }
    safe
}

/// A file that defines each outline once, and follows the reader's dark mode.
pub(super) fn file(drawing: &Drawing) -> String {
    let mut ids: FxHashMap<*const Outline, usize> = FxHashMap::default();
    let (mut definitions, mut body, mut darks) = (String::new(), String::new(), BTreeSet::new());
    for mark in &drawing.marks {
        let mut paint = |ink: Ink| match ink.light == ink.dark {
            true => plain(ink),
            false => {
                darks.insert(ink.dark);
                format!(r#"{} class="d{:06x}""#, plain(ink), ink.dark.0)
            }
        };
        let (outline, at, ink) = match mark {
            Mark::Shape { outline, at, ink } => (outline, at, ink),
            Mark::Text { text, baseline, lettering } => {
                body += &text_element(text, *baseline, lettering, &paint(lettering.ink));
                continue;
            }
        };
        let next = ids.len();
        let id = *ids.entry(Rc::as_ptr(outline)).or_insert_with(|| {
            let _ =
                writeln!(definitions, r#"<path id="s{next}" d="{}"/>"#, outline.path(Spot::ORIGIN));
            next
        });
        let _ = writeln!(body, r##"<use xlink:href="#s{id}" {} {}/>"##, position(*at), paint(*ink));
    }
    let rules: String =
        darks.iter().map(|dark| format!(".d{:06x}{{fill:{dark}}}", dark.0)).collect();
    let style = format!("<style>@media (prefers-color-scheme:dark){{{rules}}}</style>");
    let (width, height) = (drawing.size.x.ceil(), drawing.size.y.ceil());
    let title = escaped(&drawing.description);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"{FONTS}\" font-weight=\"600\" text-anchor=\"middle\">\n\
         <title>{title}</title>\n{style}\n<defs>\n{definitions}</defs>\n{body}</svg>\n"
    )
}

fn text_element(text: &str, baseline: Spot, lettering: &Lettering, paint: &str) -> String {
    let anchor = match lettering.align {
        Align::Start => r#" text-anchor="start""#,
        Align::Middle => "",
        Align::End => r#" text-anchor="end""#,
    };
    let (at, size) = (position(baseline), tenths(lettering.size));
    format!("<text {at} font-size=\"{size}\"{anchor} {paint}>{}</text>\n", escaped(text))
}

fn plain(ink: Ink) -> String {
    format!(r#"fill="{}""#, ink.light)
}

fn position(at: Spot) -> String {
    format!(r#"x="{}" y="{}""#, tenths(at.x), tenths(at.y))
}
