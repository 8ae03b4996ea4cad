//! The viewer: one HTML file that holds its style, its script and its data.

mod art;
mod data;
mod saved;

use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use self::data::Data;
pub use self::saved::read_solutions;
use super::Table;
use super::drawing::escaped;
use super::drawing::palette::{self, Ink, Rgb};
use dlx_puzzle::Puzzle;
use dlx_puzzle::study::{CountJob, Gallery, Shelf, Tour};

/// The bytes that a page spends on its counts and solutions together, where it can.
const DATA_BYTES: usize = 1_150_000;
/// About what the counts of one row take.
const ROW_BYTES: usize = 28;
const LEAST_SOLUTION_BYTES: usize = 200_000;

/// The page's modules, each after those that it imports.
const SCRIPT: [&str; 24] = [
    include_str!("script/dom.js"),
    include_str!("script/keys.js"),
    include_str!("script/rules.js"),
    include_str!("script/data.js"),
    include_str!("script/calendar.js"),
    include_str!("script/journal.js"),
    include_str!("script/state.js"),
    include_str!("script/steps.js"),
    include_str!("script/address.js"),
    include_str!("script/finder.js"),
    include_str!("script/texts.js"),
    include_str!("script/fit.js"),
    include_str!("script/board.js"),
    include_str!("script/rack.js"),
    include_str!("script/hand.js"),
    include_str!("script/drag.js"),
    include_str!("script/solutions.js"),
    include_str!("script/play.js"),
    include_str!("script/fields.js"),
    include_str!("script/heat.js"),
    include_str!("script/overview.js"),
    include_str!("script/explore.js"),
    include_str!("script/tour.js"),
    include_str!("script/main.js"),
];

/// The worker's modules, each after those that it imports.
const WORKER: [&str; 6] = [
    include_str!("script/rules.js"),
    include_str!("worker/memo.js"),
    include_str!("worker/layout.js"),
    include_str!("worker/search.js"),
    include_str!("worker/answers.js"),
    include_str!("worker/main.js"),
];

const STYLE: [&str; 4] = [
    include_str!("style/page.css"),
    include_str!("style/controls.css"),
    include_str!("style/board.css"),
    include_str!("style/heat.css"),
];

/// How many solutions fit on a page with so many rows of counts. It finds the others itself.
pub fn capacity(puzzle: &Puzzle, rows: usize) -> usize {
    let base64 = DATA_BYTES.saturating_sub(rows * ROW_BYTES).max(LEAST_SOLUTION_BYTES);
    base64 / 4 * 3 / Shelf::most_bytes(puzzle)
}

/// The words that name a page's puzzle on a command line, for a search too long for a browser.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// Which puzzle.
    pub puzzle: Vec<String>,
    /// Which of its pieces may be turned over.
    pub flips: Vec<String>,
    /// Whether the command must run in the folder of the puzzle's file.
    pub is_file: bool,
}

/// What a page shows.
pub enum Page<'a> {
    /// The solutions of any open cells, and the heat maps.
    Gallery {
        /// The counts and the solutions.
        gallery: &'a Gallery<'a>,
        /// Whether the solutions come from a file and not from a search.
        from_file: bool,
        /// How to name the puzzle, if the page may have to search.
        options: Option<&'a Options>,
        /// The table of dates, if the page is to offer it as a download.
        dates: Option<&'a CountJob<'a>>,
        /// The table of every choice of cells, likewise.
        pairs: Option<&'a CountJob<'a>>,
    },
    /// One solution a day, with the pieces that move picked out.
    Tour {
        /// The tour, of at least one day.
        tour: &'a Tour<'a>,
        /// Its table, to download.
        table: &'a Table,
    },
}

impl Page<'_> {
    /// The whole file.
    pub fn html(&self) -> io::Result<Vec<u8>> {
        let (data, mut out) = (Data::of(self)?, Vec::new());
        let style = colours() + &STYLE.concat();

        // One pass, so that braces in a user's text are never taken for a field.
        let mut parts = include_str!("page.html").split("{{");
        out.write_all(parts.next().unwrap_or_default().as_bytes())?;
        for (field, rest) in parts.filter_map(|part| part.split_once("}}")) {
            match field {
                "title" => out.write_all(escaped(data.name).as_bytes())?,
                "style" => out.write_all(style.as_bytes())?,
                "data" => data.serialize(&mut Serializer::with_formatter(&mut out, NoTags))?,
                "script" => out.write_all(joined(&SCRIPT).as_bytes())?,
                "worker" => out.write_all(joined(&WORKER).as_bytes())?,
                _ => unreachable!("page.html has no other field"),
            }
            out.write_all(rest.as_bytes())?;
        }
        Ok(out)
    }
}

/// Modules as one plain script.
fn joined(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.lines());
    let lines = lines.filter(|line| !line.starts_with("import "));
    let lines: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    lines.join("\n")
}

/// JSON with no `<` left, so that nothing in the data can end its element.
struct NoTags;

impl Formatter for NoTags {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut runs = text.split('<');
        out.write_all(runs.next().unwrap_or_default().as_bytes())?;
        runs.try_for_each(|run| write!(out, "\\u003c{run}"))
    }
}

/// The palette of the pictures as CSS, for light and dark mode.
fn colours() -> String {
    let tray = palette::SCREEN_TRAY;
    let named = [
        ("card", palette::CARD),
        ("card-edge", palette::CARD_EDGE),
        ("text", palette::TEXT),
        ("muted", palette::MUTED),
        ("on-piece", palette::ON_PIECE.into()),
        ("frame", tray.frame),
        ("cell", tray.cell),
        ("label", tray.label),
        ("open", tray.open),
        ("open-label", tray.open_label),
    ];
    let rules = |pick: fn(Ink) -> Rgb| {
        let variables = named.map(|(name, ink)| format!("--{name}:{}", pick(ink)));
        let mut css = format!(":root{{{}}}\n", variables.join(";"));
        let steps = (0..).map(|step| format!("h{step}")).zip(palette::HEAT);
        for (class, (fill, ink)) in steps.chain([("zero".to_owned(), palette::NO_HEAT)]) {
            let _ = writeln!(css, ".{class}{{--fill:{};--lettering:{}}}", pick(fill), pick(ink));
        }
        css
    };
    let (light, dark) = (rules(|ink| ink.light), rules(|ink| ink.dark));
    format!("{light}@media (prefers-color-scheme:dark){{\n{dark}}}\n")
}
