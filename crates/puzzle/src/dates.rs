//! From calendar days to a board's labels.

pub use jiff::civil::Date;

use super::words::listed;
use super::{Board, Error, Group, LabelId, Meaning, Puzzle, is_real_date};

/// The month, day and weekday of a date.
pub(super) fn meanings(date: Date) -> [Meaning; 3] {
    [
        Meaning::Month(date.month() as u8),
        Meaning::Day(date.day() as u8),
        Meaning::Weekday(date.weekday().to_monday_one_offset() as u8),
    ]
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
        let labels = |group: Group| {
            labels_meaning(board, &group.meanings())
                .map_err(|error| error.or(puzzle.count_all_remedy()))
        };
        let calendar = Self {
            months: labels(Group::Month)?,
            days: labels(Group::Day)?,
            weekdays: match board.has_group(Group::Weekday) {
                true => labels(Group::Weekday)?,
                false => Vec::new(),
            },
        };
        let dates = calendar.dates();
        if dates.iter().any(|date| board.cells_of(date).len() == puzzle.open_area()) {
            return Ok(calendar);
        }
        let error = puzzle.wrong_area("a date", board.cells_of(&dates[0]).len());
        let others = unknown_labels(board);
        Err(error.help(match others.len() {
            0 => "check the board and each piece against the real puzzle".to_owned(),
            7.. if calendar.weekdays.is_empty() => {
                format!("{}; not understood: {}", list_them(Group::Weekday), listed(others))
            }
            _ => format!("only `.` means no cell; these are counted as cells: {}", listed(others)),
        }))
    }

    /// An error if the board looks like a calendar but some of its labels were not understood. The
    /// board then shows only some of the dates, so a summary of them would mislead.
    pub fn misread(board: &Board) -> Option<Error> {
        let lacks = |group: Group| {
            group.meanings().into_iter().filter(|&it| board.label_meaning(it).is_none()).count()
        };
        let unknown = unknown_labels(board).len();
        if unknown == 0 || !board.has_group(Group::Month) && lacks(Group::Day) > 0 {
            return None;
        }
        // A wholly absent group is suspect only if the unknown labels could be it. Weekdays are optional.
        let is_misread = |&group: &Group| {
            board.has_group(group) || group != Group::Weekday && unknown >= lacks(group)
        };
        let groups = Group::DATED.into_iter().filter(is_misread);
        groups.filter_map(|group| labels_meaning(board, &group.meanings()).err()).next()
    }

    /// The labels of each real date, as month, day and perhaps weekday, in calendar order.
    pub fn dates(&self) -> Vec<Vec<LabelId>> {
        self.combinations(is_real_date)
    }

    /// Like [`dates`](Self::dates), with February 30 and the other impossible dates among them.
    pub(crate) fn pairs(&self) -> Vec<Vec<LabelId>> {
        self.combinations(|_, _| true)
    }

    /// The labels that show a calendar day, as month, day and perhaps weekday.
    pub(crate) fn labels_on(&self, date: Date) -> Vec<LabelId> {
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
    let (noun, unknown) = (group.name(), unknown_labels(board));
    let missing = missing.iter().filter(|meaning| meaning.group() == group);
    let plural = if missing.clone().count() > 1 { "s" } else { "" };
    let names = listed(missing.map(|&meaning| format!("`{}`", board.spelling(meaning))));
    let error = Error::new(match board.has_group(group) {
        true => format!("the board lacks the {noun}{plural} {names}"),
        false => format!("the board has no {noun}s, so it shows no dates"),
    });
    let fix = match (board.own_names(group).next(), board.has_group(group)) {
        (_, true) if unknown.is_empty() => {
            return Err(error.help("add it to `board`; is another label written twice?"));
        }
        (_, false) if unknown.len() < group.meanings().len() => {
            return Err(error.help(format!("a calendar has a label for each {noun}")));
        }
        (Some(_), _) => format!("spell the {noun}s alike on the board and under [labels]"),
        (None, true) => format!("correct the spelling, or {}", list_them(group)),
        (None, false) => list_them(group),
    };
    Err(error.help(format!("{fix}; not understood: {}", listed(unknown))))
}

/// The labels that are no part of a date, in quotes.
fn unknown_labels(board: &Board) -> Vec<String> {
    let others = board.labels().iter().filter(|label| label.meaning == Meaning::Other);
    others.map(|label| format!("`{}`", label.name)).collect()
}

fn list_them(group: Group) -> String {
    let (all, key) = (group.meanings(), group.key());
    let (count, first) = (all.len(), all[0].long_name());
    format!("list all {count} {key} under [labels], from {first} on, as {key} = [\"...\", ...]")
}
