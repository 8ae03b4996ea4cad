//! Challenges as a page to print: six to a sheet, with the answers at the back.

use std::io::{self, Write};

use super::{escaped, inline_svg};
use crate::puzzle::{Puzzle, listed};
use crate::study::Challenge;

const STYLE: &str = include_str!("booklet.css");
/// These match the grids of the style sheet.
const CHALLENGES_A_SHEET: usize = 6;
const ANSWERS_A_SHEET: usize = 20;

/// A booklet of challenges on one puzzle.
pub struct Booklet<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// What the challenges have in common, such as their range of days.
    pub subtitle: String,
    /// The caption of each, with the challenge or why there is none.
    pub entries: Vec<(String, Result<&'a Challenge<'a>, String>)>,
}

impl Booklet<'_> {
    /// The most entries that a browser can be expected to print.
    pub const MAX_ENTRIES: usize = 4_000;

    /// Writes one self-contained HTML page.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = escaped(&self.title());
        writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(out, "<meta name=\"viewport\" content=\"width=800\">")?;
        writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}</style>\n<body>")?;

        let numbered: Vec<_> = (1..).zip(&self.entries).collect();
        let (rules, mut sheet) = (self.rules(), 0);
        for entries in numbered.chunks(CHALLENGES_A_SHEET) {
            let figures = entries.iter().map(|(number, (caption, entry))| match entry {
                Ok(challenge) => figure(*number, caption, &inline_svg(&challenge.start)),
                Err(why) => figure(*number, caption, &format!("<p>{}</p>\n", escaped(why))),
            });
            sheet += 1;
            self.write_sheet("Challenges", figures, &rules, sheet, out)?;
        }
        let answers = numbered.iter().filter_map(|(number, (caption, entry))| {
            Some((*number, caption, &entry.as_ref().ok()?.answer))
        });
        for answers in answers.collect::<Vec<_>>().chunks(ANSWERS_A_SHEET) {
            let figures = answers
                .iter()
                .map(|(number, caption, answer)| figure(*number, caption, &inline_svg(answer)));
            let has_dots = answers.iter().any(|(.., answer)| answer.flips() > 0);
            let legend = if has_dots { "Dotted pieces are turned over." } else { "" };
            sheet += 1;
            self.write_sheet("Answers", figures, legend, sheet, out)?;
        }
        writeln!(out, "</body>\n</html>")
    }

    fn title(&self) -> String {
        match self.subtitle == self.puzzle.name() {
            true => self.subtitle.clone(),
            false => format!("{} · {}", self.puzzle.name(), self.subtitle),
        }
    }

    /// Repeated on every sheet, for sheets get handed out.
    fn rules(&self) -> String {
        const DOTS: &str = "; dots show one that is";
        let pieces = self.puzzle.pieces();
        let free: Vec<_> = pieces.iter().filter(|piece| piece.flip).map(|p| &p.name).collect();
        let flips = match free.len() {
            0 => "No piece may be turned over.".to_owned(),
            some if some < pieces.len() => {
                format!("Only {} may be turned over{DOTS}.", listed(free))
            }
            _ => format!("Any piece may be turned over{DOTS}."),
        };
        let open = match self.puzzle.open_area() {
            0 => "every cell",
            _ => "all but the dark cells",
        };
        format!(
            "Start with the pieces shown, and use the others to cover {open}. \
             There is exactly one way. {flips}"
        )
    }

    fn write_sheet(
        &self,
        heading: &str,
        figures: impl Iterator<Item = String>,
        footnote: &str,
        sheet: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (class, title) = (heading.to_lowercase(), escaped(&self.title()));
        let (figures, footnote) = (figures.collect::<String>(), escaped(footnote));
        writeln!(
            out,
            "<section class=\"{class}\">\n<header><h2>{heading}</h2><span>{title}</span></header>\n\
             <div class=\"boards\">\n{figures}</div>\n\
             <footer><p>{footnote}</p><span>Page {sheet}</span></footer>\n</section>"
        )
    }
}

fn figure(number: usize, caption: &str, markup: &str) -> String {
    let caption =
        format!("<figcaption><span>#{number}</span> <b>{}</b></figcaption>", escaped(caption));
    format!("<figure>\n{caption}\n{markup}</figure>\n")
}
