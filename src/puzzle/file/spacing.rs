//! Whether a board's spacing shows the same board as counting its cells does.

use std::ops::Range;

use crate::puzzle::Grid;

/// A word of a drawing.
pub(super) struct Word<'t> {
    pub text: &'t str,
    /// Its bytes in the drawing.
    pub span: Range<usize>,
    /// The white space between it and the word before, or the start of the line.
    pub gap: &'t str,
}

/// A line of a drawing that is not blank.
pub(super) struct Row<'t> {
    pub words: Vec<Word<'t>>,
}

impl<'t> Row<'t> {
    pub fn of_words(drawing: &'t str) -> Vec<Self> {
        let mut rows = Vec::new();
        let mut line_start = 0;
        for line in drawing.split('\n') {
            let (mut words, mut at) = (Vec::new(), 0);
            while let Some(blanks) = line[at..].find(|c: char| !c.is_whitespace()) {
                let (gap, rest) = line[at..].split_at(blanks);
                let text = rest.split(char::is_whitespace).next().unwrap_or(rest);
                at += blanks + text.len();
                words.push(Word { text, span: line_start + at - text.len()..line_start + at, gap });
            }
            rows.extend(Some(Self { words }).filter(|row| !row.words.is_empty()));
            line_start += line.len() + 1;
        }
        rows
    }
}

/// A place where the spacing misleads.
pub(super) struct Fault {
    pub row: usize,
    pub span: Range<usize>,
    pub message: String,
    pub help: &'static str,
}

pub(super) fn check_board(rows: &[Row], _grid: Grid, _first_is_offset: bool) -> Option<Fault> {
    rows.iter().enumerate().find_map(|(row, line)| {
        let word = line.words.iter().skip(1).find(|word| word.gap.matches('\t').count() > 1)?;
        Some(Fault {
            row,
            span: word.span.clone(),
            message: format!("there is an empty field before `{}`", word.text),
            help: "write `.` in each field that has no cell",
        })
    })
}
