//! What a page embeds, in the shape that `data.js` describes.

use std::collections::BTreeSet;
use std::io;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use dlx_puzzle::study::{Gallery, Kind, Shelf};
use dlx_puzzle::{Calendar, Label, LabelId, Meaning, Puzzle};
use serde::{Serialize, Serializer};

use super::art::Art;
use super::{Options, Page};
use crate::counts::count_columns;
use crate::drawing::palette;
use crate::{Table, delimited};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data<'p> {
    pub name: &'p str,
    credit: Option<&'p str>,
    mode: &'static str,
    #[serde(flatten)]
    art: Art<'p>,
    labels: Vec<LabelData<'p>>,
    open_area: usize,
    calendar: Option<CalendarData>,
    heat_steps: usize,
    rows: Rows<'p>,
    kinds: Vec<String>,
    /// For each row that has some: its number, its solutions, the face-up ones, and their bytes.
    shelves: Vec<(usize, usize, usize, String)>,
    width: usize,
    tour: Vec<String>,
    dates_csv: Option<Download>,
    pairs_csv: Option<Download>,
    options: Option<&'p Options>,
}

/// Each row's labels, its count, its face-up count, and which of the `kinds` it is.
#[derive(Default)]
struct Rows<'p> {
    gallery: Option<&'p Gallery<'p>>,
    kinds: Vec<Kind>,
}

impl<'p> Rows<'p> {
    fn of(gallery: &'p Gallery<'p>) -> Self {
        let job = gallery.counts.job();
        let kinds = job.rows().map(|open| Kind::of(job.puzzle().board(), open));
        Self { gallery: Some(gallery), kinds: kinds.collect::<BTreeSet<_>>().into_iter().collect() }
    }
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.gallery.into_iter().flat_map(|gallery| {
            let board = gallery.counts.job().puzzle().board();
            gallery.counts.rows().zip(gallery.face_up.values()).map(|((open, count), face_up)| {
                let kind = self.kinds.partition_point(|&kind| kind < Kind::of(board, open));
                // Counts are text, because JSON numbers lose digits in a browser.
                (indices(open), count.to_string(), face_up.to_string(), kind)
            })
        }))
    }
}

#[derive(Serialize)]
struct LabelData<'p> {
    name: &'p str,
    title: String,
    /// The name as a field of CSV.
    field: String,
    area: usize,
}

#[derive(Serialize)]
struct CalendarData {
    months: Vec<usize>,
    days: Vec<usize>,
    weekdays: Vec<usize>,
}

#[derive(Serialize)]
struct Download {
    name: String,
    text: String,
}

impl<'p> Data<'p> {
    pub fn of(page: &Page<'p>) -> io::Result<Self> {
        Ok(match *page {
            Page::Gallery { gallery, from_file, options, dates, pairs } => {
                let (puzzle, rows) = (gallery.counts.job().puzzle(), Rows::of(gallery));
                let header = |topic, job| download(puzzle, topic, &Table::new(count_columns(job)));
                Self {
                    mode: if from_file { "file" } else { "all" },
                    kinds: rows.kinds.iter().map(Kind::to_string).collect(),
                    rows,
                    dates_csv: dates.map(|job| header("dates", job)).transpose()?,
                    pairs_csv: pairs.map(|job| header("all-pairs", job)).transpose()?,
                    options,
                    ..Self::new(puzzle, &gallery.solutions)?
                }
            }
            Page::Tour { tour, table } => {
                let puzzle = tour.stops[0].solution.puzzle();
                let solutions = tour.stops.iter().map(|stop| stop.solution.clone());
                Self {
                    mode: "tour",
                    tour: tour.stops.iter().map(|stop| stop.date.to_string()).collect(),
                    dates_csv: Some(download(puzzle, "tour", table)?),
                    ..Self::new(puzzle, &[Shelf::of(puzzle, solutions)])?
                }
            }
        })
    }

    fn new(puzzle: &'p Puzzle, shelves: &[Shelf]) -> io::Result<Self> {
        let calendar =
            Calendar::of(puzzle).ok().map(|Calendar { months, days, weekdays }| CalendarData {
                months: indices(&months),
                days: indices(&days),
                weekdays: indices(&weekdays),
            });
        let shelves = shelves.iter().enumerate().filter(|(_, shelf)| shelf.solutions() > 0);
        let packed = |(row, shelf): (usize, &Shelf)| {
            (row, shelf.solutions(), shelf.face_up(), BASE64_STANDARD.encode(shelf.bytes()))
        };
        Ok(Self {
            name: puzzle.name(),
            credit: puzzle.credit(),
            mode: "",
            art: Art::of(puzzle),
            labels: puzzle.board().labels().iter().map(label).collect::<io::Result<_>>()?,
            open_area: puzzle.open_area(),
            calendar,
            heat_steps: palette::HEAT.len(),
            rows: Rows::default(),
            kinds: Vec::new(),
            shelves: shelves.map(packed).collect(),
            width: Shelf::width(puzzle),
            tour: Vec::new(),
            dates_csv: None,
            pairs_csv: None,
            options: None,
        })
    }
}

fn indices(labels: &[LabelId]) -> Vec<usize> {
    labels.iter().map(|label| label.index()).collect()
}

fn label(Label { name, meaning, cells }: &Label) -> io::Result<LabelData<'_>> {
    let is_english = *meaning != Meaning::Other && *name == meaning.short_name();
    let title = if is_english { meaning.long_name() } else { name.clone() };
    let field = csv(&Table::new([name]))?.trim_end().to_owned();
    Ok(LabelData { name, title, field, area: cells.len() })
}

fn csv(table: &Table) -> io::Result<String> {
    let mut bytes = Vec::new();
    delimited::write(table, b',', true, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// The table as `count` or `tour` prints it, in a file named after the puzzle.
fn download(puzzle: &Puzzle, topic: &str, table: &Table) -> io::Result<Download> {
    let words = puzzle.name().split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
    let name = words.take(6).chain([topic]).collect::<Vec<_>>().join("-").to_lowercase() + ".csv";
    Ok(Download { name, text: csv(table)? })
}
