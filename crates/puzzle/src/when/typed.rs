//! Dates as people type them. Whatever has two readings is refused, never guessed.

use crate::calendar::is_ordinal_suffix;
use crate::dates::meanings;
use crate::limits::MAX_NAME_CHARS;
use crate::words::nearest;
use crate::{Board, Date, Error, MONTHS, Meaning, WEEKDAYS};

const EXAMPLES: &str = "write a date like `Oct 6` or `2026-10-06`";

/// A month and a day, which need not exist together, and what else was typed with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TypedDate {
    pub year: Option<i16>,
    pub month: u8,
    pub day: u8,
    pub weekday: Option<u8>,
}

/// Why a text is not one date.
pub(super) enum Fault {
    /// It is not a date, though it may be a list of labels.
    NoDate(Error),
    /// It has two readings, or its weekday contradicts its date.
    Ambiguous(Error),
}

/// One word or number of a date.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    Year(i16),
    Month(u8),
    Weekday(u8),
    /// A number marked as the day, like `6th`.
    Day(u8),
    /// One or two digits: a month or a day.
    Number(u8),
    /// So many days from today.
    Relative(i8),
}

impl TypedDate {
    pub fn parse(board: &Board, text: &str, today: impl Fn() -> Date) -> Result<Self, Fault> {
        let no_date = |why: &str| {
            Fault::NoDate(Error::new(format!("`{text}` is not a date: {why}")).help(EXAMPLES))
        };
        let mut parts = Vec::new();
        let has_time = text.contains(':');
        let words = text.split([',', ' ', '\t', '\n']);
        for word in words.filter(|word| !(has_time && goes_with_a_time(board, word))) {
            read_word(board, word, &mut parts).map_err(Fault::NoDate)?;
        }
        let weekday = parts.iter().find_map(|&part| match part {
            Term::Weekday(weekday) => Some(weekday),
            _ => None,
        });
        parts.retain(|&part| Some(part) != weekday.map(Term::Weekday));

        use Term::{Day, Month, Number, Relative, Year};
        let (year, rest) = match parts[..] {
            [Year(year), ref rest @ ..] | [ref rest @ .., Year(year)] => (Some(year), rest),
            ref rest => (None, rest),
        };
        let (year, month, day) = match *rest {
            [Relative(days)] if year.is_none() => {
                let date = today().saturating_add(jiff::Span::new().days(days));
                (Some(date.year()), date.month() as u8, date.day() as u8)
            }
            [Month(month), Number(day) | Day(day)]
            | [Number(day) | Day(day), Month(month)]
            | [Number(month), Day(day)]
            | [Day(day), Number(month)] => (year, month, day),
            // Nobody puts the year first and the month last.
            [Number(month), Number(day)] if matches!(parts[0], Year(_)) => (year, month, day),
            [Number(first @ 1..=12), Number(second @ 1..=12)] if first != second => {
                return Err(Fault::Ambiguous(two_readings(text, year, first, second)));
            }
            [Number(month @ 1..=12), Number(day)] | [Number(day), Number(month)] => {
                (year, month, day)
            }
            [Number(_) | Day(_) | Month(_), Number(_) | Day(_) | Month(_), Number(_)]
                if year.is_none() =>
            {
                return Err(no_date("one number is too many, or a year lacks its four digits"));
            }
            _ => return Err(no_date("it takes one month and one day")),
        };
        if !(1..=12).contains(&month) {
            return Err(no_date(&format!("there is no month {month}")));
        }
        if !(1..=31).contains(&day) {
            return Err(no_date(&format!("there is no day {day}")));
        }
        let typed = Self { year, month, day, weekday };
        if let Some(Ok(date)) = year.map(|year| typed.in_year(year)) {
            typed.check_weekday(date).map_err(Fault::Ambiguous)?;
        }
        Ok(typed)
    }

    /// `Oct 6`.
    pub fn month_day(self) -> String {
        format!("{} {}", Meaning::Month(self.month).short_name(), self.day)
    }

    pub fn in_year(self, year: i16) -> Result<Date, Error> {
        Date::new(year, self.month as i8, self.day as i8)
            .map_err(|_| Error::new(format!("there is no {} in {year}", self.month_day())))
    }

    /// Refuses a weekday that is not the date's.
    pub fn check_weekday(self, date: Date) -> Result<(), Error> {
        let actual = meanings(date)[2];
        match self.weekday.map(Meaning::Weekday) {
            Some(typed) if typed != actual => Err(Error::new(format!(
                "{date} is a {}, not a {}",
                actual.long_name(),
                typed.long_name()
            ))
            .help("leave out the weekday or the year")),
            _ => Ok(()),
        }
    }
}

fn two_readings(text: &str, year: Option<i16>, first: u8, second: u8) -> Error {
    let reading = |month, day| {
        let month_day = TypedDate { year, month, day, weekday: None }.month_day();
        year.map_or_else(|| month_day.clone(), |year| format!("{month_day} {year}"))
    };
    let (one, other) = (reading(first, second), reading(second, first));
    Error::new(format!("`{text}` is ambiguous: it could be {one} or {other}"))
        .help(format!("write `{one}` or `{other}`"))
}

/// Reads a word, which may hold several parts: `oct-6`, `6oct`, `2026-10-06T09:30`.
fn read_word(board: &Board, word: &str, parts: &mut Vec<Term>) -> Result<(), Error> {
    // A label such as `10月` must be matched before the word is split into digits and letters.
    if let Some(part) = board_name(board, word) {
        parts.push(part);
        return Ok(());
    }
    // The same holds for two labels without a space between them, such as `十月六日`.
    let two_names =
        |(at, _)| Some([board_name(board, &word[..at])?, board_name(board, &word[at..])?]);
    if let Some(two) = word.char_indices().take(MAX_NAME_CHARS + 1).find_map(two_names) {
        parts.extend(two);
        return Ok(());
    }
    let mut rest = without_time(word);
    loop {
        rest = rest.trim_start_matches(is_separator);
        let Some(first) = rest.chars().next() else { return Ok(()) };
        let differs = |c: char| is_separator(c) || c.is_ascii_digit() != first.is_ascii_digit();
        let run;
        (run, rest) = rest.split_at(rest.find(differs).unwrap_or(rest.len()));
        read_run(board, run, parts).ok_or_else(|| unknown_word(board, run))?;
    }
}

fn is_separator(character: char) -> bool {
    matches!(character, '-' | '/' | '.' | '_' | '\\' | '\u{2010}'..='\u{2015}' | '\u{2212}')
        || "年月년월".contains(character)
}

/// `at`, `pm`, and time zones such as `CEST` and `+0200`.
fn goes_with_a_time(board: &Board, word: &str) -> bool {
    let is_offset = word.len() >= 5 && word.starts_with(['+', '-']);
    let is_zone = (3..=4).contains(&word.len())
        && word.bytes().all(|letter| letter.is_ascii_uppercase())
        && board.find_label(word).is_none()
        && Meaning::from_english(word) == Meaning::Other;
    is_offset || is_zone || ["at", "am", "pm"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Drops a time of day, such as `09:30` or the end of `2026-10-06T09:30:00Z`.
fn without_time(word: &str) -> &str {
    let Some((before, _)) = word.split_once(':') else { return word };
    match before.trim_end_matches(|c: char| c.is_ascii_digit()) {
        date if date.len() == before.len() => word,
        "" => "",
        date => date.strip_suffix('T').unwrap_or(word),
    }
}

/// Reads digits alone, or letters alone.
fn read_run(board: &Board, run: &str, parts: &mut Vec<Term>) -> Option<()> {
    if run.starts_with(|first: char| first.is_ascii_digit()) {
        match run.len() {
            1 | 2 => parts.push(Term::Number(run.parse().ok()?)),
            4 => parts.push(Term::Year(run.parse().ok()?)),
            8 => {
                for digits in [&run[..4], &run[4..6], &run[6..]] {
                    read_run(board, digits, parts)?;
                }
            }
            _ => return None,
        }
        return Some(());
    }
    if let (Some(last), true) =
        (parts.last_mut(), is_ordinal_suffix(run) || run == "日" || run == "일")
        && let Term::Number(day) = *last
    {
        *last = Term::Day(day);
        return Some(());
    }
    let english = || named(Meaning::from_two_letters(run).unwrap_or(Meaning::from_english(run)));
    parts.push(match run.to_ascii_lowercase().as_str() {
        "of" | "the" => return Some(()),
        "yesterday" => Term::Relative(-1),
        "today" | "now" => Term::Relative(0),
        "tomorrow" => Term::Relative(1),
        _ => board_name(board, run).or_else(english)?,
    });
    Some(())
}

fn board_name(board: &Board, word: &str) -> Option<Term> {
    match board.label(board.find_label(word)?).meaning {
        // A bare number may be a month, whatever the board calls its days.
        Meaning::Day(day) if Meaning::from_english(word) == Meaning::Other => Some(Term::Day(day)),
        meaning => named(meaning),
    }
}

fn named(meaning: Meaning) -> Option<Term> {
    match meaning {
        Meaning::Month(month) => Some(Term::Month(month)),
        Meaning::Weekday(weekday) => Some(Term::Weekday(weekday)),
        Meaning::Day(_) | Meaning::Other => None,
    }
}

fn unknown_word(board: &Board, word: &str) -> Error {
    let labels = board.labels().iter().map(|label| label.name.as_str());
    let known = labels.chain(MONTHS).chain(WEEKDAYS).chain(["yesterday", "today", "tomorrow"]);
    let error = Error::new(format!("`{word}` is neither part of a date nor a label on the board"));
    match nearest(word, known).filter(|_| word.parse::<u64>().is_err()) {
        Some(name) => error.help(format!("did you mean `{name}`?")),
        None => error.help(EXAMPLES),
    }
}
