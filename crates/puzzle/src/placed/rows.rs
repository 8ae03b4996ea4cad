//! Matching the lines of a pasted board with the rows of the puzzle's, to give each cell its word.
//!
//! Only the number of words in a line counts, never where they stand, so this holds for any grid.

use super::pasted::{Pasted, Word, span_of};
use crate::piece::find_piece;
use crate::text::counted;
use crate::{CellId, Error, Puzzle};

/// A line of the plain-text board: a cell, or none where it has a `.`. It ends with a cell.
type Row = Vec<Option<CellId>>;

/// The word of each cell, in the cells' order.
pub(super) fn word_of_each_cell<'t>(
    puzzle: &Puzzle,
    pasted: &'t Pasted,
) -> Result<Vec<Word<'t>>, Error> {
    let (board, beside) = (puzzle.board(), puzzle.board().cells_in_text());
    let names = (puzzle.pieces().iter().map(|piece| &piece.name))
        .chain(board.labels().iter().map(|label| &label.name))
        .chain(board.optional.iter().map(|(word, _)| word));
    let lines = pasted.lines(names, |word| is_mark(puzzle, word) || is_label(puzzle, word));
    let layer =
        |at| beside.iter().map(move |row| row[at * board.width()..][..board.width()].to_vec());
    let stacked = with_cells((0..board.layers()).flat_map(layer));
    let beside = with_cells(beside.into_iter());
    // Layers stand side by side as they are printed, or one below another as in the puzzle's file.
    let fitting = |rows: &[Row]| {
        let is_row = |line: &&Vec<Word>| rows.iter().any(|row| is_as_long(line, row));
        lines.iter().filter(is_row).map(Vec::len).sum::<usize>()
    };
    let rows = if fitting(&stacked) > fitting(&beside) { stacked } else { beside };
    let lines = without_prose(puzzle, &rows, lines);
    let Some(last) = lines.last() else {
        return Err(pasted.error("there is no board in this text".to_owned(), Some(0..0)).help(
            "write a line for each row, and in it a piece's name, `_` or `[label]` for each cell",
        ));
    };
    if lines.len() != rows.len() {
        let (found, wanted) = (counted(lines.len(), "row"), rows.len());
        let message = format!("this board has {found}, but that of {} has {wanted}", puzzle.name());
        // The first line that is out of step is where a row was lost or gained.
        let odd = lines.iter().zip(&rows).position(|(line, row)| !is_as_long(line, row));
        let odd = odd.filter(|_| !lines.len().is_multiple_of(wanted)).unwrap_or(wanted);
        let error = pasted.error(message, [span_of(lines.get(odd).unwrap_or(last))]);
        return Err(error.help(match lines.len() < wanted {
            true => {
                "write every row, with `_` for a cell still to be covered; is it this puzzle's?"
            }
            false => "keep one board, with one line for each row; is it this puzzle's?",
        }));
    }
    for (number, (line, row)) in (1..).zip(lines.iter().zip(&rows)) {
        check_row(puzzle, pasted, number, line, row)?;
    }
    let words = lines.into_iter().flatten().filter(|word| word.text != ".");
    let mut words: Vec<_> = rows.into_iter().flatten().flatten().zip(words).collect();
    words.sort_unstable_by_key(|&(cell, _)| cell);
    Ok(words.into_iter().map(|(_, word)| word).collect())
}

/// The rows that have a cell, each up to its last.
fn with_cells(rows: impl Iterator<Item = Row>) -> Vec<Row> {
    rows.filter_map(|row| Some(row[..=row.iter().rposition(Option::is_some)?].to_vec())).collect()
}

/// What stands between the brackets of a word.
pub(super) fn bracketed(word: &str) -> Option<&str> {
    word.strip_prefix('[')?.strip_suffix(']')
}

fn is_label(puzzle: &Puzzle, word: &str) -> bool {
    puzzle.board().find_label(word).is_some()
}

/// Whether a printed board could have this word.
fn is_mark(puzzle: &Puzzle, word: &str) -> bool {
    matches!(word, "." | "_")
        || puzzle.board().optional.as_ref().is_some_and(|(own, _)| own == word)
        || find_piece(puzzle.pieces(), word).is_some()
        || puzzle.find_copy(word).is_some()
        || bracketed(word).is_some_and(|label| is_label(puzzle, label))
}

fn is_as_long(line: &[Word], row: &Row) -> bool {
    line.iter().filter(|word| word.text != ".").count() == row.iter().flatten().count()
}

/// Drops what was copied along with a board: a prompt, a title, a remark, a fence, rows of dots.
/// Dropping a real row by mistake makes the number of rows wrong, so it cannot give another position.
fn without_prose<'t>(
    puzzle: &Puzzle,
    rows: &[Row],
    lines: Vec<Vec<Word<'t>>>,
) -> Vec<Vec<Word<'t>>> {
    let board = puzzle.board();
    // The percentage of a line's words that suit a row.
    let likeness = |line: &[Word]| {
        if line.iter().all(|word| word.text == ".") {
            return 0;
        }
        let marks =
            line.iter().map(|word| (is_mark(puzzle, word.text), board.find_label(word.text)));
        let words: Vec<_> = marks.collect();
        let suits = |row: &Row| {
            let own = |at: usize| board.label_of((*row.get(at)?)?);
            let words = words.iter().enumerate();
            words
                .filter(|&(at, &(mark, label))| mark || label.is_some() && label == own(at))
                .count()
        };
        100 * rows.iter().map(suits).max().unwrap_or(0) / line.len()
    };
    let has_row_length =
        |line: &[Word]| rows.iter().any(|row| is_as_long(line, row) || line.len() == row.len());
    let rate = |(line, at): (&Vec<Word>, usize)| (has_row_length(line), likeness(line), at);
    let mut prose: Vec<_> = lines.iter().zip(0..).map(rate).collect();
    prose.retain(|&(_, likeness, _)| likeness <= 50);
    prose.sort_unstable();

    let (mut is_kept, mut left) = (vec![true; lines.len()], lines.len());
    for (has_row_length, _, at) in prose {
        // If no line is left over, a line as long as a row is taken for a row with faulty words.
        if left > rows.len() || !has_row_length {
            (is_kept[at], left) = (false, left - 1);
        }
    }
    lines.into_iter().zip(is_kept).filter_map(|(line, is_kept)| is_kept.then_some(line)).collect()
}

/// A line needs a word for each cell. Its dots are all in their places, or all left out.
fn check_row(
    puzzle: &Puzzle,
    pasted: &Pasted,
    number: usize,
    line: &[Word],
    row: &Row,
) -> Result<(), Error> {
    let board = puzzle.board();
    let length = line.iter().rposition(|word| word.text != ".").map_or(0, |last| last + 1);
    let cells: Vec<CellId> = row.iter().flatten().copied().collect();
    let is_right = is_as_long(line, row);
    if is_right && length == cells.len() {
        return Ok(());
    }
    if !is_right && !(length..=line.len()).contains(&row.len()) {
        let found = counted(line.iter().filter(|word| word.text != ".").count(), "cell");
        let message = format!("row {number} has {found}, but the board has {} there", cells.len());
        let [first, last] = [0, cells.len() - 1].map(|at| board.cell_name(cells[at]));
        return Err(pasted.error(message, [span_of(line)]).help(format!(
            "write a word for each cell from {first} to {last}, with `_` for one still to be covered"
        )));
    }
    let (message, word, fix) =
        match line.iter().zip(row).find(|(w, c)| (w.text == ".") == c.is_some()) {
            None => return Ok(()),
            Some((word, &Some(cell))) => (
                format!("`.` stands on {}, which is a cell", board.cell_name(cell)),
                word,
                "write `_` for a cell still to be covered, and `.` only where the board has none",
            ),
            Some((word, None)) => (
                format!("`{}` stands where the board has no cell", word.text),
                word,
                "write `.` there, and a word for each cell of the row",
            ),
        };
    Err(pasted.error(message, [word.span()]).help(fix))
}
