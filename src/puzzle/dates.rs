//! From calendar days to a board's labels.

pub use jiff::civil::Date;

use super::words::listed;
use super::{Board, Error, Group, LabelId, Meaning, Puzzle, is_real_date};

/// Today in local time. Looking up the time zone takes a while, so call it only when needed.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// The month, day and weekday of a date.
pub(super) fn meanings(date: Date) -> [Meaning; 3] {
    [
        Meaning::Month(date.month() as u8),
        Meaning::Day(date.day() as u8),
        Meaning::Weekday(date.weekday().to_monday_one_offset() as u8),
    ]
}

/// Every day from `--from` to `--to`, both included. A first day without a year is in this year,
/// and a last day without one is the next such day.
pub fn date_range(
    board: &Board,
    from: &str,
    to: &str,
    today: impl Fn() -> Date,
) -> Result<Vec<Date>, Error> {
    let first = super::when::calendar_day(board, from, &today, None)?;
    let last = super::when::calendar_day(board, to, &today, Some(first))?;
    if last < first {
        return Err(Error::new(format!("--to {last} is before --from {first}")).help("swap them"));
    }
    let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
    Ok(days.take_while(|&day| day <= last).collect())
}

/// The labels of a board on which every date can be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calendar {
    /// January to December.
    pub months: Vec<LabelId>,
    /// 1 to 31.
    pub days: Vec<LabelId>,
    /// Monday to Sunday on a weekday board, and none on another.
    pub weekdays: Vec<LabelId>,
}

impl Calendar {
    /// Finds the labels, and checks that the pieces leave room for a date.
    pub fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        let board = puzzle.board();
        let calendar = Self {
            months: labels_meaning(board, &Group::Month.meanings())?,
            days: labels_meaning(board, &Group::Day.meanings())?,
            weekdays: match board.has_group(Group::Weekday) {
                true => labels_meaning(board, &Group::Weekday.meanings())?,
                false => Vec::new(),
            },
        };
        let dates = calendar.dates();
        if dates.iter().any(|date| board.cells_of(date).len() == puzzle.open_area()) {
            return Ok(calendar);
        }
        let error = puzzle.wrong_area("a date", board.cells_of(&dates[0]).len());
        let others = board.labels().iter().filter(|label| label.meaning == Meaning::Other);
        let others: Vec<_> = others.map(|label| format!("`{}`", label.name)).collect();
        Err(error.help(match others.is_empty() {
            true => "check the board and each piece against the real puzzle".to_owned(),
            false => {
                format!("only `.` means no cell; these are counted as cells: {}", listed(others))
            }
        }))
    }

    /// The labels of each real date, as month, day and perhaps weekday, in calendar order.
    pub fn dates(&self) -> Vec<Vec<LabelId>> {
        self.combinations(is_real_date)
    }

    /// Like [`dates`](Self::dates), with February 30 and the other impossible dates among them.
    pub fn pairs(&self) -> Vec<Vec<LabelId>> {
        self.combinations(|_, _| true)
    }

    /// The labels that show a calendar day, as month, day and perhaps weekday.
    pub fn labels_on(&self, date: Date) -> Vec<LabelId> {
        let weekday = self.weekdays.get(date.weekday().to_monday_zero_offset() as usize);
        let (month, day) = (date.month() as usize - 1, date.day() as usize - 1);
        [self.months[month], self.days[day]].into_iter().chain(weekday.copied()).collect()
    }

    fn combinations(&self, wanted: impl Fn(u8, u8) -> bool) -> Vec<Vec<LabelId>> {
        let mut dates = Vec::new();
        for (month_number, &month) in (1..).zip(&self.months) {
            for (_, &day) in (1..).zip(&self.days).filter(|&(day, _)| wanted(month_number, day)) {
                if self.weekdays.is_empty() {
                    dates.push(vec![month, day]);
                }
                dates.extend(self.weekdays.iter().map(|&weekday| vec![month, day, weekday]));
            }
        }
        dates
    }
}

/// The labels with these meanings, or an error that names those the board lacks.
pub(super) fn labels_meaning(board: &Board, meanings: &[Meaning]) -> Result<Vec<LabelId>, Error> {
    let missing: Vec<Meaning> =
        meanings.iter().copied().filter(|&wanted| board.label_meaning(wanted).is_none()).collect();
    let Some(group) = missing.first().map(|meaning| meaning.group()) else {
        return Ok(meanings.iter().filter_map(|&wanted| board.label_meaning(wanted)).collect());
    };
    let noun = group.name();
    if !board.has_group(group) {
        return Err(Error::new(format!("the board has no {noun}s, so it shows no dates")).help(
            match board.labels().is_empty() {
                true => "it has no labels at all; `count` alone gives its total",
                false => {
                    "list month names that are not English under [labels]; \
                     --cells and --all work with any labels"
                }
            },
        ));
    }
    let missing = missing.iter().filter(|meaning| meaning.group() == group);
    let names = listed(missing.map(|&meaning| format!("`{}`", board.spelling(meaning))));
    let suspects = board.labels().iter().filter(|label| label.meaning == Meaning::Other);
    let suspects: Vec<_> = suspects.map(|label| format!("`{}`", label.name)).collect();
    Err(Error::new(format!("the board lacks the {noun} {names}")).help(match suspects.is_empty() {
        true => "add it to `board`; is another label written twice?".to_owned(),
        false => format!(
            "correct the spelling, or list your own names under [labels]; not understood: {}",
            listed(suspects)
        ),
    }))
}
