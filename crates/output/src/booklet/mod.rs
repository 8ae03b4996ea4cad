//! Challenges as a page to print, with the answers at the back.

mod board;
mod layout;

use std::io::{self, Write};

use dlx_puzzle::study::Challenge;
use dlx_puzzle::{Puzzle, listed};

use self::layout::Layout;
use super::board::geometry::Geometry;
use super::drawing::escaped;

const STYLE: &str = include_str!("booklet.css");
/// The most boards on a sheet.
const CHALLENGES_A_SHEET: usize = 6;
const ANSWERS_A_SHEET: usize = 12;
/// The smallest type for labels and for names, in points. A sheet takes fewer boards to keep to it.
const LEAST_LABEL: f32 = 7.0;
const LEAST_NAME: f32 = 9.5;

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
        let geometry = Geometry::new(self.puzzle);
        let drawn = |position| board::svg(&geometry, position);
        let least_scale = LEAST_LABEL / board::LABEL_SIZE;
        let layout = Layout::new(geometry.size, numbered.len(), CHALLENGES_A_SHEET, least_scale);
        for entries in numbered.chunks(layout.boards) {
            let figures = entries.iter().map(|(number, (caption, entry))| match entry {
                Ok(challenge) => figure(*number, caption, &drawn(&challenge.start)),
                Err(why) => figure(*number, caption, &format!("<p>{}</p>\n", escaped(why))),
            });
            sheet += 1;
            self.write_sheet("Challenges", layout, figures, &rules, sheet, out)?;
        }
        let answers = numbered.iter().filter_map(|(number, (caption, entry))| {
            Some((*number, caption, &entry.as_ref().ok()?.answer))
        });
        let (answers, least_scale) = (answers.collect::<Vec<_>>(), LEAST_NAME / board::NAME_SIZE);
        let layout = Layout::new(geometry.size, answers.len(), ANSWERS_A_SHEET, least_scale);
        for answers in answers.chunks(layout.boards) {
            let figures = answers
                .iter()
                .map(|(number, caption, answer)| figure(*number, caption, &drawn(answer)));
            let has_dots = answers.iter().any(|(.., answer)| answer.flips() > 0);
            let legend = format!("Dotted pieces are {}.", self.puzzle.board().grid().flipped());
            let legend = if has_dots { &legend } else { "" };
            sheet += 1;
            self.write_sheet("Answers", layout, figures, legend, sheet, out)?;
        }
        writeln!(out, "</body>\n</html>")
    }

    fn title(&self) -> String {
        match self.subtitle == self.puzzle.name() {
            true => self.subtitle.clone(),
            false => format!("{} · {}", self.puzzle.name(), self.subtitle),
        }
    }

    /// The rules, which every sheet repeats because sheets may be handed out singly.
    fn rules(&self) -> String {
        const DOTS: &str = "; dots show one that is";
        let (board, flipped) = (self.puzzle.board(), self.puzzle.board().grid().flipped());
        let pieces = self.puzzle.pieces();
        let free: Vec<_> = pieces.iter().filter(|piece| piece.flip).map(|p| &p.name).collect();
        let flips = match free.len() {
            0 if board.grid().is_solid() => String::new(),
            0 => "No piece may be turned over.".to_owned(),
            some if some < pieces.len() => {
                format!("Only {} may be {flipped}{DOTS}.", listed(free))
            }
            _ => format!("Any piece may be {flipped}{DOTS}."),
        };
        let goal = match (self.puzzle.open_area(), board.optional().is_empty()) {
            (0, true) => "every cell",
            (_, true) => "all but the dark cells",
            (0, false) => "every cell, though dashed ones may stay empty",
            (_, false) => "all but the dark cells, though dashed ones may stay empty",
        };
        let others = if self.puzzle.has_ranges() { "more" } else { "the others" };
        format!(
            "Start with the pieces shown, and use {others} to cover {goal}. \
             There is exactly one way. {flips}"
        )
    }

    fn write_sheet(
        &self,
        heading: &str,
        layout: Layout,
        figures: impl Iterator<Item = String>,
        footnote: &str,
        sheet: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (class, title) = (heading.to_lowercase(), escaped(&self.title()));
        let (figures, footnote) = (figures.collect::<String>(), escaped(footnote));
        let style = layout.style();
        writeln!(
            out,
            "<section class=\"{class}\">\n<header><h2>{heading}</h2><span>{title}</span></header>\n\
             <div class=\"boards\" style=\"{style}\">\n{figures}</div>\n\
             <footer><p>{footnote}</p><span>Page {sheet}</span></footer>\n</section>"
        )
    }
}

fn figure(number: usize, caption: &str, markup: &str) -> String {
    let caption =
        format!("<figcaption><span>#{number}</span> <b>{}</b></figcaption>", escaped(caption));
    format!("<figure>\n{caption}\n{markup}</figure>\n")
}
