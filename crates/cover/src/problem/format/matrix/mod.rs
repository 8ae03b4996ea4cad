//! Reads a 0/1 matrix saved from a spreadsheet, with a column for each item and a row for each
//! option.
//!
//! Each separator that occurs in the file is tried. The one whose table includes the most rows
//! wins, even if that table has a faulty cell. If a second separator reads as many rows without a
//! fault, the file is ambiguous and is refused.

mod column;
mod costs;
mod layout;
mod sheet;

use super::{Advice, Document, ParseError, quoted};
use crate::{ItemId, Problem};
use column::title;
use layout::{Layout, Survey};
use sheet::{Cell, Row, Sheet};

/// In order of preference: if two split the same rows, the later is likelier to be text within the
/// cells.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// What the user says about a matrix file. The rest follows from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// The separator. One that makes no table of the file is ignored.
    pub delimiter: Option<u8>,
    /// Whether a row above the options names the items.
    pub header: Option<bool>,
    /// Whether the first column names the options.
    pub row_names: Option<bool>,
    /// The heading of the column of costs, or its number from 1.
    pub cost_column: Option<&'a str>,
    /// Whether a comma, and not a point, starts the decimals of a cost.
    pub decimal_comma: Option<bool>,
}

/// Reads a matrix in CSV or TSV. Every item is primary.
///
/// # Errors
///
/// If the text is not a matrix, or can be read as two different ones.
pub fn read_matrix(text: &str, hints: Hints) -> Result<Document, ParseError> {
    let text = super::composed(text);
    let (text, named) = Sheet::named_separator(&text);
    let hints = Hints { delimiter: named.or(hints.delimiter), ..hints };
    let read = |hints| {
        by_best_separator(&text, hints).or_else(|fault| match sheet::without_comments(&text) {
            Some(rest)
                if fault.advice != Some(Advice::RowNames) || !fault.message.contains("`#") =>
            {
                let mut document = by_best_separator(&rest, hints)?;
                document.reading.get_or_insert_default().push_str(", and comments after `#`");
                Ok(document)
            }
            _ => Err(fault),
        })
    };
    read(hints).map_err(|fault| {
        let with = |advice: Advice| match advice {
            Advice::Header => read(Hints { header: Some(true), ..hints }).ok().map(|_| advice),
            _ => read(Hints { row_names: Some(true), ..hints }).ok().map(|_| advice),
        };
        // Either hint may fix a fault in the first cell, so both are tried, and one is advised only
        // if it works.
        match fault.advice {
            Some(Advice::Header | Advice::RowNames) => {
                let names_fail =
                    hints.row_names == Some(false) || fault.advice == Some(Advice::RowNames);
                let mut order = [Advice::Header, Advice::RowNames];
                order.rotate_left(usize::from(names_fail));
                ParseError { advice: order.into_iter().find_map(with), ..fault }
            }
            _ => fault,
        }
    })
}

/// The file as a table by one separator.
struct Reading {
    separator: u8,
    /// The rows that it makes a header or options of, and those that it splits at all.
    rows: (usize, usize),
    /// Whether it has the column of costs that was named.
    has_costs: bool,
    document: Result<Document, ParseError>,
}

impl Reading {
    fn new(text: &str, separator: u8, hints: Hints) -> Self {
        let mut survey = Survey::new(Sheet { text, separator });
        let document = survey.layout(hints).and_then(|layout| build(survey.sheet, &layout));
        Reading {
            separator,
            rows: survey.rows_taken(),
            has_costs: survey.cost_column.is_some(),
            document,
        }
    }

    fn items(&self) -> Option<usize> {
        self.document.as_ref().ok().map(|document| document.problem.item_count())
    }
}

fn by_best_separator(text: &str, hints: Hints) -> Result<Document, ParseError> {
    let read = |separator| Reading::new(text, separator, hints);
    if let Some(given) = hints.delimiter.map(read).filter(|given| given.rows.0 > 0) {
        return given.document;
    }
    let found = SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator)));
    let mut readings = Vec::from_iter(found.map(read));
    if readings.iter().all(|reading| reading.separator == b' ' && reading.rows.0 == 0) {
        readings.insert(0, read(b','));
        readings.truncate(if readings[0].items().is_some() { 1 } else { 2 });
    }
    // Any text has spaces, so they have to take in far more rows than another separator.
    let weight = |reading: &Reading| if reading.separator == b' ' { 1 } else { 2 };
    readings.sort_by_key(|it| {
        std::cmp::Reverse((it.rows.0 * weight(it), it.has_costs, it.rows.1 * weight(it)))
    });
    let best = readings.remove(0);
    let is_rival = |other: &&Reading| {
        other.items().is_some()
            && other.rows.0 >= best.rows.0
            && (other.separator != b' ' || best.items() == Some(1))
    };
    match (readings.iter().find(is_rival), best.document) {
        (None, document) => document,
        (Some(rival), Err(fault)) if fault.advice.is_none() => {
            Err(fault.or(Advice::Delimiter(rival.separator)))
        }
        (Some(_), Err(fault)) => Err(fault),
        (Some(rival), Ok(_)) => {
            let [one, other] = [best.separator, rival.separator].map(sheet::plural);
            let message =
                format!("the cells may be separated by {one} or by {other}; quote the names");
            Err(ParseError::new(1, message).or(Advice::Delimiter(best.separator)))
        }
    }
}

fn build(sheet: Sheet, layout: &Layout) -> Result<Document, ParseError> {
    let mut builder = Problem::builder();
    let items: Vec<Option<ItemId>> =
        layout.items.iter().map(|name| Some(builder.primary(name.as_ref()?))).collect();
    let width = items.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let (mut row_names, mut lines, mut option) = (Vec::new(), Vec::new(), Vec::new());
    let mut costs = Vec::new();
    sheet.each_row(|row| {
        // Where zeros are left out, a row of separators alone is an option of zeros.
        let is_gap = row.cells().next().is_none()
            && (layout.has_zeros || layout.name_column.is_some() || row.width() <= 1);
        if is_gap || !layout.lines.contains(&row.line) {
            return Ok(true);
        }
        for (column, text) in row.cells() {
            match (Cell::of(text), items.get(column).copied().flatten()) {
                (_, None) | (Cell::Zero, _) => {}
                (Cell::One, Some(item)) => option.push(item),
                (Cell::Text, Some(_)) => return Err(bad_cell(row, column, text, layout)),
            }
        }
        if layout.is_dense && row.width() < width && !option.is_empty() {
            let message = format!(
                "this row has {} cells and another has {width}; give every row a cell for each item",
                row.width()
            );
            return Err(ParseError::new(row.line, message));
        }
        row_names.extend(layout.name_column.map(|column| row.cell(column).to_owned()));
        let id = builder.option(option.drain(..)).map_err(|why| ParseError::new(row.line, why))?;
        let cost = layout.cost_column.map(|column| row.cell(column)).filter(|it| !it.is_empty());
        costs.extend(cost.map(|text| (id, row.line, text.to_owned())));
        lines.push(row.line);
        Ok(true)
    })?;
    costs::set_all(&mut builder, &costs, layout.decimal_comma)?;

    let is_comment = |name: &String| name == "#" || name.starts_with("# ");
    if let Some(at) = row_names.iter().position(is_comment).filter(|_| layout.may_have_comments)
        && !row_names.iter().all(is_comment)
    {
        let message = format!("the row {} may be a comment; remove it", quoted(&row_names[at]));
        return Err(ParseError::new(lines[at], message).or(Advice::RowNames));
    }
    let mut document = Document::new(builder.build(), &lines);
    document.problem.warnings.extend(layout.warnings.iter().cloned());
    document.problem.warnings.extend(super::unreadable_note(sheet.text));
    let reading =
        format!("a matrix separated by {}, with {layout}", sheet::plural(sheet.separator));
    Ok(Document { reading: Some(reading), row_names, ..document })
}

fn bad_cell(row: &Row, column: usize, text: &str, layout: &Layout) -> ParseError {
    let heading = layout.header.and(layout.items[column].as_deref());
    let advice = if layout.header.is_none() && row.line == *layout.lines.start() {
        Some(Advice::Header)
    } else if column == layout.first_column {
        Some(Advice::RowNames)
    } else {
        costs::advice(text, column, heading).filter(|_| layout.cost_column.is_none())
    };
    let may_be_total = row.line == *layout.lines.end() && text.parse::<u64>().is_ok();
    let or_else = if may_be_total { ", or remove the row if it holds totals" } else { "" };
    let message =
        format!("{} has {}; write 1, 0 or nothing{or_else}", title(column, heading), quoted(text));
    ParseError { advice, ..ParseError::new(row.line, message) }
}
