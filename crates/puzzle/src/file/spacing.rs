//! Whether a board's spacing shows the same board as counting its cells does.
//!
//! A cell's position comes from counting, and spaces are free to line a drawing up or to be ragged.
//! But blank space that stands where a `.` should would silently give another board, so every
//! drawing is also read by its columns on the screen, and refused if the two readings clearly differ.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::Grid;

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

/// The columns on the screen of each word of a row.
type Layout = Vec<Range<usize>>;

/// A row, and the word in it that blank space pushes out of its place.
type Place = (usize, usize);

/// Finds where the spacing misleads. If `first_is_offset`, the first row shares its line with the
/// opening quotes, so its indentation says nothing.
pub(super) fn check_board(rows: &[Row], grid: Grid, first_is_offset: bool) -> Option<Fault> {
    // With only two rows the first is kept, or the second would have nothing to be compared with.
    let skipped = usize::from(first_is_offset && rows.len() > 2);
    let compared = &rows[skipped..];
    let fault = |(row, word): Place, what: &str, help| {
        let Word { text, span, .. } = &rows[row].words[word];
        let column = word + 1;
        let message = format!("`{text}` {what}, but it is counted as cell {column} of its row");
        Some(Fault { row, span: span.clone(), message, help })
    };
    if let Some(place) = empty_field(rows, skipped) {
        return fault(place, "follows an empty field", "write `.` in each field that has no cell");
    }

    let misplaced = |tab_width| {
        let layouts: Vec<Layout> = compared.iter().map(|row| layout(row, tab_width)).collect();
        let (row, word) = match grid.is_slanted() {
            false => (0..layouts.len()).find_map(|row| pushed_right(&layouts, row)),
            true => off_slant(&layouts).or_else(|| hole(&layouts)),
        }?;
        Some((row + skipped, word))
    };
    // The writer's tab width is unknown, so the drawing passes if it is right for any usual width.
    let place = misplaced(8).filter(|_| misplaced(4).is_some() && misplaced(2).is_some())?;
    let help = match grid.is_slanted() {
        false => "write `.` for each missing cell before it, or remove the extra spaces",
        true => {
            "on a hex grid each row starts half a cell left of the one above; \
             write `.` for each missing cell before it"
        }
    };
    fault(place, "is drawn further right", help)
}

/// In a drawing pasted from a spreadsheet, a word after more tabs than separate two cells.
fn empty_field(rows: &[Row], skipped: usize) -> Option<Place> {
    let tabs = |word: &Word| word.gap.matches('\t').count();
    if !rows.iter().any(|row| row.words[1..].iter().any(|word| tabs(word) > 0)) {
        return None;
    }
    let indent = rows[skipped..].iter().map(|row| tabs(&row.words[0])).min()?;
    rows.iter().enumerate().find_map(|(at, row)| {
        let allowed = |word| if word == 0 { indent } else { 1 };
        (0..row.words.len()).find(|&w| tabs(&row.words[w]) > allowed(w)).map(|word| (at, word))
    })
}

fn layout(row: &Row, tab_width: usize) -> Layout {
    let mut column = 0usize;
    let place = |word: &Word| {
        for blank in word.gap.chars() {
            column = (column + 1).next_multiple_of(if blank == '\t' { tab_width } else { 1 });
        }
        let start = column;
        column += word.text.width().max(1);
        start..column
    };
    row.words.iter().map(place).collect()
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The blanks before a word that is not the first of its row.
fn gap(row: &Layout, word: usize) -> usize {
    row[word].start - row[word - 1].end
}

/// The widest gap that leaves no room for a word, in a row spaced like this one.
fn ordinary_gap(row: &Layout) -> usize {
    (1..row.len()).map(|word| gap(row, word)).min().unwrap_or(0) + 1
}

/// On an upright grid, a word of this row that stands under a later column than its own.
fn pushed_right(layouts: &[Layout], at: usize) -> Option<Place> {
    let row = &layouts[at];
    let others = || layouts.iter().enumerate().filter(move |&(o, _)| o != at).map(|(_, row)| row);
    let width = others().map(Vec::len).max()?;
    let longest = || others().filter(move |other| other.len() == width);

    let in_line =
        |other: &Layout| row.iter().zip(other).all(|(ours, theirs)| overlap(ours, theirs));
    let is_full_and_in_line = row.len() >= width && others().any(in_line);

    // Roughly placed: a wide blank spans a column of every long row.
    let clears = |word: usize, other: &Layout| {
        let in_step = word == 0 || other.get(word - 1).is_some_and(|o| overlap(o, &row[word - 1]));
        let next = other.get(word + 1).map_or(0, |next| next.start);
        in_step
            && other.get(word).is_some_and(|own| row[word].start >= own.end && row[word].end > next)
    };
    let ordinary = ordinary_gap(row);
    let mut after_blank = (0..row.len()).filter(|&word| word == 0 || gap(row, word) > ordinary);
    let rough = after_blank.find(|&word| longest().all(|other| clears(word, other)));

    // Neatly placed: the words line up with those of some row, but not one for one.
    let neat = |other: &Layout| {
        let columns = columns_under(row, other)?;
        let word = (0..columns.len()).find(|&word| columns[word] > word)?;
        if word > 0 && gap(row, word) <= ordinary_gap(other) {
            return None;
        }
        // A widely spaced row meets every other word of a tight one by mere chance.
        let same_pitch = columns.windows(2).any(|pair| pair[1] == pair[0] + 1);
        (same_pitch || columns.len() == row.len() && !longest().any(in_line)).then_some(word)
    };
    rough
        .filter(|_| !is_full_and_in_line)
        .or_else(|| others().filter(|other| !in_line(other)).find_map(neat))
        .map(|word| (at, word))
}

/// For each word of `row` up to the end of `other`, the one word of `other` that it lines up with.
fn columns_under(row: &Layout, other: &Layout) -> Option<Vec<usize>> {
    let within = |a: &Range<usize>, b: &Range<usize>| b.start <= a.start && a.end <= b.end;
    let mut columns: Vec<usize> = Vec::new();
    for word in row {
        let column = other.partition_point(|theirs| theirs.end <= word.start);
        let Some(theirs) = other.get(column) else { break };
        let shared = other.get(column + 1).is_some_and(|next| overlap(word, next));
        if shared
            || columns.last() == Some(&column)
            || !(within(word, theirs) || within(theirs, word))
        {
            return None;
        }
        columns.push(column);
    }
    Some(columns)
}

/// On a hex grid, a row that starts too far right for its neighbour. Rows may be drawn upright, or
/// each half a cell left of the one above.
fn off_slant(layouts: &[Layout]) -> Option<Place> {
    layouts.windows(2).enumerate().find_map(|(at, pair)| {
        let (upper, lower) = (&pair[0], &pair[1]);
        let beyond = |a: &Range<usize>, b: &Range<usize>| a.start > b.start && a.end > b.end;
        if beyond(&lower[0], &upper[0]) {
            return Some((at + 1, 0));
        }
        let second = lower.get(1)?;
        (upper[0].start >= second.start && upper[0].end >= second.end).then_some((at, 0))
    })
}

/// On a hex grid, a word that leaves room for a whole cell before it.
fn hole(layouts: &[Layout]) -> Option<Place> {
    let places = || (0..layouts.len()).flat_map(|at| (1..layouts[at].len()).map(move |w| (at, w)));
    let long_step = |anchor: fn(&Range<usize>) -> usize| {
        let step = |(at, word): Place| anchor(&layouts[at][word]) - anchor(&layouts[at][word - 1]);
        let mut steps: Vec<usize> = places().map(step).collect();
        steps.sort_unstable();
        let usual = *steps.get(steps.len().saturating_sub(1) / 2)?;
        places().find(|&(at, word)| gap(&layouts[at], word) > 2 && step((at, word)) >= 2 * usual)
    };
    // Words may be lined up by their starts or by their ends.
    long_step(|word| word.start).and(long_step(|word| word.end))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The word at fault, if any. `|` ends a row.
    fn culprit(grid: Grid, drawing: &str) -> Option<String> {
        let drawing = drawing.replace('|', "\n");
        check_board(&Row::of_words(&drawing), grid, false)
            .map(|fault| drawing[fault.span].to_owned())
    }

    #[test]
    fn spaces_may_line_a_drawing_up_or_be_ragged() {
        for drawing in [
            "Jan Feb Mar|  1   2   3   4| 29  30",
            "Jan Feb Mar|1   2   3   4|29  30",
            "Jan Feb Mar| 1   2   3   4| 29",
            "Jan Feb Mar|1 2 3 4 5 6 7|8 9 10 11 12 13 14|29 30 31",
            "January February March|1 2 3 4 5 6 7|. . . . 29 30 31",
            "Jan     Feb     Mar|1 2 3 4 5 6 7|8 9 10 11 12 13 14",
            "Jan Feb Mar|1 2 3 4 5 6 7|  8   9  10  11  12  13  14| 29  30  31",
            "  Jan Feb Mar|  1   2   3   4| 8  9 10 11",
            "    a b c|    d e",
            "Jan  Feb Mar|  1   2   3   4",
            "September   October|        1         2         3",
            "1月 2月 3月|  1   2   3   4",
            "Jan\tFeb\t\t|1\t2\t3\t4|September\tOctober",
            "\ta\tb|\tc\td",
            "\ta b c|    d e f",
        ] {
            assert_eq!(culprit(Grid::Square, drawing), None, "{drawing}");
        }
    }

    #[test]
    fn blank_space_may_not_stand_for_missing_cells() {
        for (drawing, word) in [
            (" 22  23  24  25|         30  31", "30"),
            (" 22  23  24  25|       30  31", "30"),
            ("1 2 3 4|22 23 24 25|      30 31", "30"),
            ("    Jan Feb|  1   2   3", "Jan"),
            ("  a b|c d e f|g h i j|  k l", "a"),
            ("  a|b c d|  e", "a"),
            ("a b c|a b c|  d e f|  d e f", "d"),
            ("a b|    c d", "c"),
            ("a|  b", "b"),
            ("a b c d e|f g   h i", "h"),
            ("a b c|d   e", "e"),
            ("a b c d e|f   g   h", "g"),
            ("  1   2   3   4   5|  6   7        8", "8"),
            ("a\tb\tc|d\t\te", "e"),
            ("a\tb\tc|\td\te", "d"),
            ("a b c d e f|\tg h", "g"),
        ] {
            assert_eq!(culprit(Grid::Square, drawing).as_deref(), Some(word), "{drawing}");
        }
    }

    #[test]
    fn a_hex_board_needs_its_leading_dots() {
        for (drawing, word) in [
            ("  a b| c d e|. f g", None),
            ("a b|c d e|. f g", None),
            ("    Jan Feb|    1   2   3|  .  10  11", None),
            ("Jan Feb|1 2 3|. 10 11", None),
            (" a b|c d e| f g", Some("f")),
            ("a b c| d e f|g h i", Some("d")),
            ("   a|b c d e", Some("a")),
            ("  a b| c   d|. e f", Some("d")),
        ] {
            assert_eq!(culprit(Grid::Hex, drawing).as_deref(), word, "{drawing}");
        }
    }
}
