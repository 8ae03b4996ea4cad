//! WHEN: which cells stay open, given as a date or by the board's own labels.

#[cfg(test)]
mod tests;
mod typed;

use self::typed::{Fault, TypedDate};
use super::dates::{labels_meaning, meanings};
use super::words::{split_list, tidy};
use super::{Board, Date, Error, Group, LabelId, Meaning, Puzzle, Remedy, is_real_date};
use crate::text::counted;

/// Labels that fill a puzzle's open area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct When {
    /// The labels in reading order.
    pub labels: Vec<LabelId>,
    /// Something that the user should be told, such as that February 30 is no date.
    pub note: Option<String>,
}

impl When {
    /// Reads a date as people type one, or a list of labels. No text means today, or no labels on
    /// a puzzle without open cells. `today` is called only if the answer depends on it.
    pub fn parse(puzzle: &Puzzle, text: &str, today: impl Fn() -> Date) -> Result<Self, Error> {
        let (board, text) = (puzzle.board(), tidy(text));
        let text = text.trim();
        if text.is_empty() && puzzle.open_area() == 0 {
            return Self::of_labels(puzzle, Vec::new());
        }
        if !board.has_dates() {
            return Self::from_cells(puzzle, text);
        }
        let as_labels = || Self::from_cells(puzzle, text);
        // Without months `3 4` is no date, and a label such as `today` or `1-2` is just a label.
        let is_own = |&label: &LabelId| {
            !board.has_group(Group::Month) || board.label(label).meaning == Meaning::Other
        };
        if labels_named(board, text).is_ok_and(|labels| labels.iter().any(is_own)) {
            return as_labels();
        }
        match TypedDate::parse(board, if text.is_empty() { "today" } else { text }, &today) {
            // A board without months may just number its cells, so today's date need not fit it.
            Ok(typed) if text.is_empty() && !board.has_group(Group::Month) => {
                Self::from_typed(puzzle, typed, today).or_else(|_| as_labels())
            }
            Ok(typed) => Self::from_typed(puzzle, typed, today),
            Err(Fault::NoDate(error)) => {
                as_labels().map_err(|_| error.or(puzzle.name_cells_remedy()))
            }
            Err(Fault::Ambiguous(error)) => {
                let list = || split_list(text, |_| false).join(",");
                Err(error.or(as_labels().ok().map(|_| Remedy::NameCells(list()))))
            }
        }
    }

    /// Reads a list of labels, separated by commas or white space.
    pub fn from_cells(puzzle: &Puzzle, list: &str) -> Result<Self, Error> {
        let labels = labels_named(puzzle.board(), &tidy(list))?;
        if labels.is_empty() && puzzle.open_area() > 0 {
            puzzle.open_label_counts()?;
            let open = counted(puzzle.open_area(), "cell");
            return Err(Error::new(format!("the pieces leave {open} open, but none is named"))
                .help("name the labels that stay open")
                .or(puzzle.count_all_remedy()));
        }
        Self::of_labels(puzzle, labels)
    }

    /// Reads a row of a list: what [`parse`](Self::parse) reads, or else labels.
    pub fn of_row(puzzle: &Puzzle, text: &str, today: impl Fn() -> Date) -> Result<Self, Error> {
        Self::parse(puzzle, text, today)
            .or_else(|error| Self::from_cells(puzzle, text).map_err(|_| error))
    }

    /// The open labels of a position whose board shows the labels `shown` as open. If the user has
    /// asked for labels (`is_asked`), or the board shows none, `asked` supplies them and they must
    /// include those shown.
    pub fn on_board<E: From<Error>>(
        puzzle: &Puzzle,
        shown: &[LabelId],
        is_asked: bool,
        asked: impl FnOnce() -> Result<Self, E>,
    ) -> Result<Self, E> {
        let board = puzzle.board();
        let fault = |but: String, help| {
            Error::new(format!("the board has {} open, {but}", board.describe(shown))).help(help)
        };
        if is_asked || shown.is_empty() {
            let when = asked()?;
            if shown.iter().all(|label| when.labels.contains(label)) {
                return Ok(when);
            }
            let but = format!("but {} is asked for", board.describe(&when.labels));
            let help = "name no date or cells, or write `_` in place of the labels in brackets";
            return Err(fault(but, help).into());
        }
        let (area, open) = (board.cells_of(shown).len(), puzzle.open_area());
        if area != open {
            let but = format!("which takes {area} of its cells, but the pieces leave {open}");
            return Err(fault(but, "put brackets around just the labels that stay open").into());
        }
        Ok(Self::of_labels(puzzle, shown.to_vec())?)
    }

    /// Checks that the labels are distinct and fill the open area.
    pub(crate) fn of_labels(puzzle: &Puzzle, mut labels: Vec<LabelId>) -> Result<Self, Error> {
        let board = puzzle.board();
        labels.sort_unstable();
        if let Some(pair) = labels.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::new(format!("`{}` is named twice", board.label(pair[0]).name))
                .help("name each label once; all its cells stay open together"));
        }
        let area = board.cells_of(&labels).len();
        if area != puzzle.open_area() {
            puzzle.open_label_counts()?;
            let error = puzzle.wrong_area(&format!("`{}`", board.describe(&labels)), area);
            return Err(error.help(match puzzle.open_area() {
                _ if puzzle.is_loose() => {
                    format!("name other labels, or write `open = {area}` in the file")
                }
                0 => "name no cells; if some should stay open, check the board and pieces".into(),
                open => format!(
                    "name labels that take {}, or check the board and pieces",
                    counted(open, "cell")
                ),
            }));
        }
        let mut parts: Vec<Meaning> = labels.iter().map(|&id| board.label(id).meaning).collect();
        parts.sort_unstable();
        let note = match parts[..] {
            [Meaning::Month(month), Meaning::Day(day), ref rest @ ..]
                if !is_real_date(month, day) && matches!(rest, [] | [Meaning::Weekday(_)]) =>
            {
                Some(not_a_date(&board.describe(&labels)))
            }
            _ => None,
        };
        Ok(Self { labels, note })
    }

    fn from_typed(
        puzzle: &Puzzle,
        typed: TypedDate,
        today: impl Fn() -> Date,
    ) -> Result<Self, Error> {
        let board = puzzle.board();
        let mut parts = vec![Meaning::Month(typed.month), Meaning::Day(typed.day)];
        if board.has_group(Group::Weekday) {
            parts.push(match typed.weekday {
                Some(weekday) => Meaning::Weekday(weekday),
                None => {
                    let date = typed.in_year(typed.year.unwrap_or_else(|| today().year()));
                    let help = format!("it has no weekday, so name one: Mon {}", typed.month_day());
                    meanings(date.map_err(|error| error.help(help))?)[2]
                }
            });
        }
        // A board of months or days alone shows that much of a date.
        parts.retain(|part| board.has_group(part.group()));
        let mut when = Self::of_labels(puzzle, labels_meaning(board, &parts)?)?;
        if let Some(year) = typed.year.filter(|&year| typed.in_year(year).is_err()) {
            when.note = Some(not_a_date(&format!("{}, {year}", typed.month_day())));
        }
        Ok(when)
    }
}

fn not_a_date(text: &str) -> String {
    format!("{text} is not a real date, but its cells are on the board")
}

fn labels_named(board: &Board, list: &str) -> Result<Vec<LabelId>, Error> {
    let words = split_list(list, |word| board.find_label(word).is_some());
    let label = |word| board.find_label(word).ok_or_else(|| board.unknown_label(word));
    words.into_iter().map(label).collect()
}

/// Every day from `from` to `to`, both included. A first day without a year is in this year,
/// and a last day without one is the next such day.
pub fn date_range(
    board: &Board,
    from: &str,
    to: &str,
    today: impl Fn() -> Date,
) -> Result<Vec<Date>, Error> {
    let first = calendar_day(board, from, &today, None)?;
    let last = calendar_day(board, to, &today, Some(first))?;
    if last < first {
        return Err(Error::new(format!("the last day, {last}, is before the first, {first}"))
            .help("swap them"));
    }
    let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
    Ok(days.take_while(|&day| day <= last).collect())
}

/// Reads a day of the real calendar. Without a year it is the first such day from `earliest` on,
/// or else in this year.
fn calendar_day(
    board: &Board,
    text: &str,
    today: impl Fn() -> Date,
    earliest: Option<Date>,
) -> Result<Date, Error> {
    let typed = TypedDate::parse(board, tidy(text).trim(), &today)
        .map_err(|(Fault::NoDate(error) | Fault::Ambiguous(error))| error)?;
    let year = typed.year.unwrap_or_else(|| match earliest {
        Some(first) => {
            let passed = (typed.month, typed.day) < (first.month() as u8, first.day() as u8);
            first.year() + i16::from(passed)
        }
        None => today().year(),
    });
    let help = match is_real_date(typed.month, typed.day) {
        true => "give a leap year, or choose another day",
        false => "choose another day",
    };
    let date = typed.in_year(year).map_err(|error| error.help(help))?;
    typed.check_weekday(date)?;
    Ok(date)
}
