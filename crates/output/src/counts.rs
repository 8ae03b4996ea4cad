//! The counts of a job as a table.

use std::collections::BTreeMap;
use std::ops::Range;

use dlx_puzzle::Group;
use dlx_puzzle::study::{CountJob, Counts, Kind, Question, Rating, Stats};

use super::{Table, Value};

/// A row for each row of the job, with its statistics if there are any.
pub fn count_table(counts: &Counts<'_>, stats: Option<&[Stats]>) -> Table {
    count_rows(counts, stats, 0..counts.values().len())
}

/// The columns that name a row of the job: its day, or each of its labels.
pub fn label_columns(job: &CountJob<'_>) -> Vec<String> {
    match job.question() {
        Question::One(_) => Vec::new(),
        Question::All => (0..job.width()).map(cell_column).collect(),
        Question::Dates | Question::Pairs => {
            Group::ALL[..job.width()].iter().map(|group| group.name().to_owned()).collect()
        }
        Question::Days(_) => vec!["date".to_owned()],
    }
}

/// The columns of the job's table, without statistics.
pub(crate) fn count_columns(job: &CountJob<'_>) -> Vec<String> {
    let mut columns = label_columns(job);
    columns.extend((*job.question() == Question::All).then(|| "kind".to_owned()));
    columns.push("solutions".to_owned());
    columns
}

/// Like [`count_table`], for a range of the rows.
pub fn count_rows(counts: &Counts<'_>, stats: Option<&[Stats]>, rows: Range<usize>) -> Table {
    let (job, board) = (counts.job(), counts.job().puzzle().board());
    let mut columns = count_columns(job);
    if stats.is_some() {
        columns.extend(["face_up", "min_flips", "forcing_placements"].map(str::to_owned));
    }

    let (mut table, mut row) = (Table::new(columns), Vec::new());
    let texts: Vec<Value> = board.labels().iter().map(|label| label.name.as_str().into()).collect();
    let mut kinds: BTreeMap<Kind, Value> = BTreeMap::new();
    for at in rows {
        let (labels, count) = (job.row(at), &counts.values()[at]);
        let names = labels.iter().map(|label| texts[label.index()].clone());
        match job.question() {
            Question::One(_) => {}
            Question::All => {
                row.extend(names);
                row.resize(job.width(), Value::Empty);
                let kind = Kind::of(board, labels);
                row.push(kinds.entry(kind).or_insert_with(|| kind.to_string().into()).clone());
            }
            Question::Dates | Question::Pairs => row.extend(names),
            Question::Days(days) => row.push(days[at].to_string().into()),
        }
        row.push(count.clone().into());
        if let Some(stats) = stats.map(|stats| &stats[at]) {
            row.extend([
                stats.face_up.clone().into(),
                stats.min_flips.into(),
                stats.forcing_placements.into(),
            ]);
        }
        table.push(row.drain(..));
    }
    table
}

impl Table {
    /// A row for each rated set of a pool.
    pub fn of_ratings(ratings: Vec<Rating>) -> Self {
        let row = |Rating { pieces, solvable_dates, min, max, total }| {
            [pieces.into(), solvable_dates.into(), min.into(), max.into(), total.into()]
        };
        Table::of(["pieces", "solvable_dates", "min", "max", "total"], ratings.into_iter().map(row))
    }
}

/// `cell_a` to `cell_z`, then `cell_aa` and on, as a spreadsheet names its columns.
fn cell_column(at: usize) -> String {
    let digits = std::iter::successors(Some(at), |at| (at / 26).checked_sub(1));
    let letters: Vec<char> = digits.map(|at| char::from(b'a' + (at % 26) as u8)).collect();
    format!("cell_{}", letters.iter().rev().collect::<String>())
}
