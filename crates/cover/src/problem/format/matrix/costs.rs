//! The column of a matrix that holds the costs. All its cells write numbers in one way.

use super::sheet::Row;
use super::{Advice, ParseError, quoted};
use crate::{Cost, Error, OptionId, ProblemBuilder};

/// What may stand between thousands whatever the decimal mark is.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Finds the column whose number from 1 is `name`, or whose heading in one of the `top` rows is.
/// For a heading, it also returns the index of that row.
pub(super) fn find(top: &[Row], name: &str) -> Result<(usize, Option<usize>), ParseError> {
    let (name, widest) = (name.trim(), top.iter().map(Row::width).max().unwrap_or(0));
    if let Some(number) = name.parse().ok().filter(|number| (1..=widest).contains(number)) {
        return Ok((number - 1, None));
    }
    // A title has one cell, and is no heading.
    let rows = top.iter().enumerate().filter(|(_, row)| row.cells().nth(1).is_some());
    for fold in [str::to_owned, str::to_lowercase] {
        let name = fold(&super::super::composed(name));
        for (at, row) in rows.clone() {
            match Vec::from_iter(row.cells().filter(|cell| fold(cell.1) == name))[..] {
                [] => {}
                [(column, _)] => return Ok((column, Some(at))),
                _ => {
                    let message = format!("two columns are headed {}; rename one", quoted(&name));
                    return Err(ParseError::new(row.line, message));
                }
            }
        }
    }
    let header = rows.map(|(_, row)| row).min_by_key(|row| widest - row.width());
    let last = header.and_then(|row| row.cells().last()).map_or("", |cell| cell.1);
    let message = format!(
        "no column is headed {}; give the heading of the costs, or their column's number from 1 to \
         {widest} (the last begins with {})",
        quoted(name),
        quoted(last)
    );
    Err(ParseError::new(header.map_or(1, |row| row.line), message))
}

/// Reads a number with this decimal mark. The other mark may stand between its thousands.
fn parse(text: &str, decimal_comma: bool) -> Result<Cost, Error> {
    let (decimal, other) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let (whole, rest) = text.split_at(text.find([decimal, 'e', 'E']).unwrap_or(text.len()));
    let groups = Vec::from_iter(whole.split(|mark| mark == other || GROUP_MARKS.contains(&mark)));
    let is_grouped_well = match groups[..] {
        // In India, all but the last group have two digits.
        [first, ref middle @ .., last] => {
            let first = first.trim_start_matches(['+', '-', '\u{2212}']);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && [2, 3].iter().any(|&size| middle.iter().all(|group| group.len() == size))
                && last.len() == 3
                && !rest.contains(['e', 'E'])
        }
        _ => true,
    };
    match is_grouped_well && !rest.contains(other) {
        true => (groups.concat() + &rest.replacen(decimal, ".", 1)).parse(),
        false => Err(Error::MalformedCost(String::new())),
    }
}

/// Whether a cell is a number, perhaps with a sign of its currency.
pub(super) fn looks_like_one(text: &str) -> bool {
    let number = text.trim_matches(['$', '€', '£', '¥', '%', ' ', '\u{a0}']);
    [false, true].iter().any(|&comma| !matches!(parse(number, comma), Err(Error::MalformedCost(_))))
}

/// The advice to name a column as the costs, if its `text` could be one.
pub(super) fn advice(text: &str, column: usize, heading: Option<&str>) -> Option<Advice> {
    let name = heading.filter(|heading| heading.parse::<usize>().is_err());
    let name = name.map_or_else(|| (column + 1).to_string(), str::to_owned);
    looks_like_one(text).then_some(Advice::CostColumn(name))
}

/// Sets the costs from `cells`, each an option with its line and its text. Unless the decimal mark
/// is given, it is inferred from the cells.
pub(super) fn set_all(
    builder: &mut ProblemBuilder,
    cells: &[(OptionId, usize, String)],
    decimal_comma: Option<bool>,
) -> Result<(), ParseError> {
    let fault = |line: &usize, text: &str, what: &str| {
        ParseError::new(*line, format!("the cost {} {what}", quoted(text)))
    };
    // The first cell that only one mark can read, and the first that the two read differently.
    let (mut telling, mut doubtful) = (None, None);
    for (_, line, text) in cells.iter().filter(|_| decimal_comma.is_none()) {
        match [false, true].map(|comma| parse(text, comma).ok()) {
            [Some(_), None] => telling = telling.or(Some((false, line, text))),
            [None, Some(_)] => telling = telling.or(Some((true, line, text))),
            [one, other] if one != other => doubtful = doubtful.or(Some((line, text))),
            _ => {}
        }
    }
    if let (None, Some((line, text))) = (telling, doubtful) {
        let whole = text.replace([',', '.'], "");
        let what = format!("can be read in two ways; write {whole} or {text}0");
        return Err(fault(line, text, &what).or(Advice::DecimalMark));
    }
    let comma = decimal_comma.or(telling.map(|telling| telling.0)).unwrap_or(false);
    for (option, line, text) in cells {
        let set = parse(text, comma).and_then(|cost| builder.cost(*option, cost));
        set.map_err(|error| match (error, parse(text, !comma), telling) {
            (Error::MalformedCost(_), Ok(_), Some((_, other, model))) => {
                let model = quoted(model);
                let what =
                    format!("has another decimal mark than {model} on line {other}; use one");
                fault(line, text, &what)
            }
            (Error::MalformedCost(_), Ok(_), None) => {
                fault(line, text, "has the other decimal mark")
            }
            (Error::MalformedCost(_), ..) => {
                fault(line, text, "is no number; write one such as 30 or -2.5, without a unit")
            }
            (error, ..) => ParseError::new(*line, error),
        })?;
    }
    Ok(())
}
