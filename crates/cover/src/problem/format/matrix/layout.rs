//! Finds the matrix in a sheet: under a title, beside names and notes, with or without a header.
//!
//! A wrong guess would change the count, so text is taken for names only where it looks like
//! nothing else. Any other column is an item, and is refused if it has a cell that is not 0 or 1.

use std::fmt;
use std::ops::RangeInclusive;

use super::column::{Column, title};
use super::sheet::{Cell, Row, Sheet};
use super::{Advice, Hints, ParseError, costs, quoted};
use crate::{Error, MAX_ITEMS};

/// More rows than this without a 0 or a 1 are some other kind of table.
const MOST_TITLES: usize = 90;

#[derive(Debug)]
pub(super) struct Layout {
    /// The line of the header, and those of the options.
    pub header: Option<usize>,
    pub lines: RangeInclusive<usize>,
    /// The first column that has anything but costs.
    pub first_column: usize,
    pub name_column: Option<usize>,
    pub cost_column: Option<usize>,
    pub decimal_comma: Option<bool>,
    /// For each column, the name of its item if it is one.
    pub items: Vec<Option<String>>,
    /// Whether zeros are written, so that an empty cell is unusual.
    pub has_zeros: bool,
    /// Whether every row is written out, so that a short one has lost a cell.
    pub is_dense: bool,
    /// Whether a row name that starts with `#` may start a comment instead.
    pub may_have_comments: bool,
    pub warnings: Vec<String>,
}

/// The shape of a row that is not empty.
struct Outline {
    line: usize,
    width: usize,
    marks: usize,
    /// The last column that is not empty.
    last: usize,
}

/// The evidence that is gathered from a sheet to decide its [`Layout`].
pub(super) struct Survey<'a> {
    pub sheet: Sheet<'a>,
    pub cost_column: Option<usize>,
    /// The rows down to the first that has a 0 or a 1.
    top: Vec<Row>,
    header: Option<Row>,
    /// The options, and what they have in each column.
    rows: Vec<Outline>,
    columns: Vec<Column>,
}

impl<'a> Survey<'a> {
    pub fn new(sheet: Sheet<'a>) -> Self {
        let (cost_column, top, header, rows, columns) = Default::default();
        Survey { sheet, cost_column, top, header, rows, columns }
    }

    /// Two scores for the separator: how many of the header and option rows it splits, and how many
    /// rows of any kind.
    pub fn rows_taken(&self) -> (usize, usize) {
        let split = self.rows.iter().filter(|row| row.width > 1);
        let options = split.clone().filter(|row| row.marks > 0).count();
        let top = self.top.iter().filter(|row| row.width() > 1);
        if options == 0 {
            return (0, split.count() + top.count());
        }
        // A title is text, whatever splits it.
        let header =
            top.filter(|row| self.header.as_ref().is_some_and(|it| it.line == row.line)).count();
        (header + options, split.count())
    }

    /// The cells of a row, but for its cost.
    fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (usize, &'r str)> + use<'r> {
        let costs = self.cost_column;
        row.cells().filter(move |cell| Some(cell.0) != costs)
    }

    fn has_mark(&self, row: &Row) -> bool {
        self.cells(row).any(|cell| Cell::of(cell.1) != Cell::Text)
    }

    /// Takes a row for an option, unless it is empty or a note of several words.
    fn add(&mut self, row: &Row) -> Result<(), ParseError> {
        let mut cells = row.cells();
        match (cells.next(), cells.next()) {
            (None, _) => return Ok(()),
            (Some((_, text)), None) if text.contains([' ', '#']) => return Ok(()),
            _ if row.width() > MAX_ITEMS + 2 => {
                return Err(ParseError::new(row.line, Error::TOO_MANY_ITEMS));
            }
            _ => {}
        }
        self.columns.resize(self.columns.len().max(row.width()), Column::default());
        let mut outline = Outline { line: row.line, width: row.width(), marks: 0, last: 0 };
        for (at, text) in self.cells(row) {
            let before = self.columns[at].marks;
            self.columns[at].add(row.line, text);
            (outline.marks, outline.last) = (outline.marks + self.columns[at].marks - before, at);
        }
        self.rows.push(outline);
        Ok(())
    }

    /// Reads the rows. An error about the heading of the costs is returned only at the end, so that
    /// the separator still gets its score.
    fn scan(&mut self, hints: Hints) -> Result<(), ParseError> {
        let sheet = self.sheet;
        sheet.each_row(|row| {
            self.top.extend(row.cells().next().map(|_| row.clone()));
            let is_long = self.top.len() > 2 && row.width() > 10_000;
            Ok(self.top.len() < MOST_TITLES && !is_long)
        })?;
        let found = hints.cost_column.map(|name| costs::find(&self.top, name)).transpose();
        if let Ok(Some((column, header))) = found {
            let is_short = header.is_some_and(|at| indent(&mut self.top[at..]));
            self.cost_column = Some(column + usize::from(is_short));
        }
        let first = self.top.iter().position(|row| self.has_mark(row));
        let rest = self.top.split_off(first.map_or(self.top.len(), |first| first + 1));
        if let Some(line) = first.map(|first| self.top[first].line) {
            sheet.each_row(|row| Ok(row.line <= line || self.add(row).map(|()| true)?))?;
        }
        let (header, top) = self.find_top(first.is_some(), hints.header);
        let below = std::mem::take(&mut self.rows);
        Vec::from(&self.top[top..]).iter().try_for_each(|row| self.add(row))?;
        self.rows.extend(below);
        if let Some(at) = header {
            let mut rows = [&self.top[at..], &rest].concat();
            if self.columns.first().is_some_and(|first| first.are_names())
                || hints.row_names == Some(true)
            {
                indent(&mut rows);
            }
            self.header = Some(rows.swap_remove(0));
        }
        // A header alone is a problem without options.
        if first.is_none()
            && self.top.iter().filter(|row| row.cells().nth(1).is_some()).count() != 1
        {
            return Err(self.no_matrix());
        }
        found.map(drop)
    }

    /// The error for a file without zeros and ones. It quotes text from the last row, which is
    /// least likely to be a title or the header.
    fn no_matrix(&self) -> ParseError {
        let is_text = |&(column, text): &(usize, &str)| {
            column > 0 && !text.starts_with(|c: char| c.is_ascii_digit())
        };
        let last = self.top.last();
        let cause = match last.and_then(|row| row.cells().find(is_text).or(row.cells().last())) {
            Some((column, text)) => format!("column {} has {}", column + 1, quoted(text)),
            None => "the file is empty".to_owned(),
        };
        let message = format!(
            "{cause}, and no row holds zeros and ones; write 1 where an option covers an item and 0 \
             or nothing elsewhere, each in a cell of its own"
        );
        ParseError::new(last.map_or(1, |row| row.line), message)
    }

    /// The indices in `top` of the header and of the first option. At this point `columns`
    /// describes only the rows below `top`.
    fn find_top(&self, has_marks: bool, hint: Option<bool>) -> (Option<usize>, usize) {
        let Some(last) = self.top.last() else { return (None, 0) };
        let is_text = |at: usize| self.columns.get(at).is_some_and(Column::are_names);
        let mut own = Column::default();
        // A word such as `id` may stand before a numbering.
        self.cells(last).filter(|cell| !is_text(cell.0)).for_each(|cell| own.add(0, cell.1));
        let names_items = !has_marks || !self.rows.is_empty() && own.are_names();
        let first = self.top.len() - usize::from(!names_items);

        let is_item = |at: &usize| match self.columns.get(*at).filter(|column| column.filled() > 0)
        {
            Some(column) => !column.are_names(),
            None => Cell::of(last.cell(*at)) != Cell::Text,
        };
        let items = (0..self.columns.len().max(last.width())).filter(is_item).count();
        let filled = |at: usize| self.top[at].cells().count();
        let spans = |&at: &usize| 2 * filled(at) > items || filled(at) > 2;
        let header = (0..first).rev().filter(spans).min_by_key(|&at| filled(at) == 1);
        // A row of text right under a row that names every column is a faulty option, not the
        // header.
        let names_all = |&at: &usize| {
            self.top[at].line + 1 == self.top[at + 1].line
                && !self.top[at].cell(0).starts_with('#')
                && filled(at) >= items.max(2).max(filled(at + 1).saturating_sub(1))
        };
        let header = header.map(|at| (0..at).rev().take_while(names_all).last().unwrap_or(at));
        match (hint, header) {
            (Some(true), None) if first < self.top.len() => (Some(first), first + 1),
            (Some(false), Some(header)) if filled(header) > 1 => (None, header),
            (Some(false), _) | (_, None) => (None, first),
            (_, Some(header)) => (Some(header), header + 1),
        }
    }

    pub fn layout(&mut self, hints: Hints) -> Result<Layout, ParseError> {
        self.scan(hints)?;
        self.check_widths()?;
        let width = self.header.as_ref().map_or(0, Row::width);
        self.columns.resize(self.columns.len().max(width), Column::default());
        let heading = |at| self.header.as_ref().map(|row| row.cell(at)).filter(|it| !it.is_empty());
        let first_column = self.columns.iter().position(|it| it.filled() > 0).unwrap_or(0);
        let names = hints.row_names.unwrap_or_else(|| self.names_rows(first_column));
        let (first, last) = (self.rows.first(), self.rows.last());
        let mut layout = Layout {
            header: self.header.as_ref().map(|row| row.line),
            lines: first.map_or(usize::MAX, |row| row.line)..=last.map_or(0, |row| row.line),
            first_column,
            name_column: names.then_some(first_column),
            cost_column: self.cost_column,
            decimal_comma: hints.decimal_comma,
            items: vec![None; self.columns.len()],
            has_zeros: false,
            is_dense: false,
            may_have_comments: names && hints.row_names.is_none(),
            warnings: Vec::new(),
        };
        let start = if names { first_column + 1 } else { 0 };
        let (mut is_item, row_names) = (vec![false; self.columns.len()], layout.name_column);
        for (at, column) in self.columns.iter().enumerate().filter(|it| Some(it.0) != row_names) {
            if at > first_column && column.are_names() {
                self.check_text(at, heading(at))?;
                let title = title(at, heading(at));
                let what = if column.has_numbers() { "other numbers" } else { "text" };
                layout.warnings.push(format!("{title} holds {what}, so it is no item"));
                let differs = column.examples.len() > 1 || self.rows.len() == 1;
                if differs && !names && hints.row_names.is_none() && !column.has_numbers() {
                    layout.name_column = Some(at);
                }
            } else if Some(at) != self.cost_column {
                is_item[at] = column.filled() > 0 || heading(at).is_some();
                layout.has_zeros |= column.has_zeros;
            }
        }
        if self.header.is_none() && !layout.has_zeros {
            // Where nothing means 0, an empty column between others is an item without options.
            let last = is_item.iter().rposition(|&is| is).unwrap_or(0);
            let empty =
                (start.max(first_column)..last).filter(|&at| self.columns[at].filled() == 0);
            empty.filter(|&at| Some(at) != self.cost_column).for_each(|at| is_item[at] = true);
        }
        for at in (0..is_item.len()).filter(|&at| is_item[at]) {
            layout.items[at] =
                Some(heading(at).map_or_else(|| (at + 1 - start).to_string(), str::to_owned));
        }
        self.check_first_row(&mut layout, hints)?;
        Ok(layout)
    }

    /// Whether the first column names the options.
    fn names_rows(&self, at: usize) -> bool {
        let Some(column) = self.columns.get(at) else { return false };
        // Under an empty corner of the header, even 0 and 1 can be names.
        let is_under_corner = self.header.as_ref().is_some_and(|row| row.cell(at).is_empty())
            && (column.filled() == 1 || column.is_numbering(1));
        let are_ticks = column.has_only_ticks() && column.examples.len() < self.rows.len();
        2 * column.filled() > self.rows.len()
            && (is_under_corner || column.are_names() && !are_ticks)
    }

    /// Refuses a column of text that may yet be an item, or of numbers that may be the costs.
    fn check_text(&self, at: usize, heading: Option<&str>) -> Result<(), ParseError> {
        let column = &self.columns[at];
        let may_be_costs = column.has_numbers() && self.cost_column.is_none();
        if column.is_varied(self.rows.len()) && !column.has_only_ticks() && !may_be_costs {
            return Ok(());
        }
        let (line, text) = column.first.as_ref().expect("a column of names has text");
        let message = format!(
            "{} has {}; remove the column, or if it is an item write 1, 0 or nothing",
            title(at, heading),
            quoted(text)
        );
        let advice = costs::advice(text, at, heading).filter(|_| may_be_costs);
        Err(ParseError { advice, ..ParseError::new(*line, message) })
    }

    fn check_widths(&self) -> Result<(), ParseError> {
        let Some(header) = &self.header else { return Ok(()) };
        let width = self.rows.iter().map(|row| row.width).max().unwrap_or(header.width());
        let named = header.cells().last().map_or(0, |cell| cell.0 + 1);
        // Where zeros are left out, rows may be short, but a comment is the likelier cause.
        let has_zeros = self.columns.iter().any(|column| column.has_zeros);
        if named > width && (has_zeros || header.cell(0).starts_with('#')) {
            let message = format!(
                "this header has {named} cells and the rows have {width}; make them agree, or \
                 remove the line if it is a title"
            );
            return Err(ParseError::new(header.line, message));
        }
        let Some(row) = self.rows.iter().find(|row| row.last >= header.width()) else {
            return Ok(());
        };
        let (cells, line, width) = (row.last + 1, header.line, header.width());
        let message = format!(
            "this row has {cells} cells and the header on line {line} has {width}; make them agree"
        );
        Err(ParseError::new(row.line, message))
    }

    /// Refuses a first option that is unlike the others, and so may be a header or a title.
    fn check_first_row(&self, layout: &mut Layout, hints: Hints) -> Result<(), ParseError> {
        let items = layout.items.iter().flatten().count();
        let is_full = |row: &Outline| row.marks >= items;
        // A row that stops early has no gap.
        let has_no_gap = |row: &Outline| {
            let written = layout.items.iter().take(row.width).flatten().count();
            row.marks == 0 || row.marks >= written
        };
        layout.is_dense = layout.has_zeros && self.rows.iter().all(has_no_gap);
        let ([first, others @ ..], Some(row)) = (&self.rows[..], self.top.last()) else {
            return Ok(());
        };
        if self.header.is_some() || hints.header.is_some() || others.is_empty() {
            return Ok(());
        }
        let mut columns = layout.items.iter().enumerate();
        let has_empty_item = columns.any(|(at, item)| item.is_some() && row.cell(at).is_empty());
        let message = if layout.may_have_comments && row.cell(layout.first_column).is_empty() {
            "this row has no name, unlike those below; name it"
        } else if layout.has_zeros
            && has_empty_item
            && !has_no_gap(first)
            && others.iter().all(is_full)
        {
            "this row has an empty cell, unlike those below; write 0 there, or remove the row if it \
             is a title"
        } else {
            return Ok(());
        };
        Err(ParseError::new(first.line, message).or(Advice::HeaderOrNot))
    }
}

/// Moves the first of these rows to the right, if it is a header without a cell above the row names,
/// as R writes it. Tells whether it was.
fn indent(rows: &mut [Row]) -> bool {
    let [header, below @ ..] = rows else { return false };
    let is_short = !header.cell(0).is_empty()
        && below.iter().map(Row::width).max() == Some(header.width() + 1)
        && below.iter().any(|row| !row.cell(header.width()).is_empty());
    is_short.then(|| header.indent()).is_some()
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |what: &str, at: usize| format!("{what} in column {}", at + 1);
        let (first, last) = (self.lines.start(), self.lines.end());
        let parts = [
            Some(self.header.map_or("no header".into(), |line| format!("a header on line {line}"))),
            Some(self.name_column.map_or("no row names".into(), |at| column("row names", at))),
            self.cost_column.map(|at| column("costs", at)),
            (first <= last).then(|| format!("options on lines {first}-{last}")),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
