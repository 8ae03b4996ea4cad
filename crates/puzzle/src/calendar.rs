//! What labels mean, and the English names of months and weekdays.

/// The months in English. The first three letters are the printed name.
pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The weekdays in English, Monday first. The first three letters are the printed name.
pub(crate) const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// The kinds of label, in the order in which a table names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    /// January to December.
    Month,
    /// 1 to 31.
    Day,
    /// Monday to Sunday.
    Weekday,
    /// Any other label.
    Other,
}

impl Group {
    /// Every group, in order.
    pub const ALL: [Self; 4] = [Self::Month, Self::Day, Self::Weekday, Self::Other];

    /// The groups that are part of a date, and that `[labels]` can spell.
    pub(super) const DATED: [Self; 3] = [Self::Month, Self::Day, Self::Weekday];

    /// The group's key under `[labels]`.
    pub(super) fn key(self) -> String {
        format!("{}s", self.name())
    }

    /// The group's name in tables and messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Month => "month",
            Self::Day => "day",
            Self::Weekday => "weekday",
            Self::Other => "other",
        }
    }

    /// Every meaning that a full calendar has in this group, in calendar order.
    pub fn meanings(self) -> Vec<Meaning> {
        match self {
            Self::Month => (1..=12).map(Meaning::Month).collect(),
            Self::Day => (1..=31).map(Meaning::Day).collect(),
            Self::Weekday => (1..=7).map(Meaning::Weekday).collect(),
            Self::Other => Vec::new(),
        }
    }
}

/// What a label stands for. All numbers count from 1, and the order is the calendar's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Meaning {
    /// A month; 1 is January.
    Month(u8),
    /// A day of the month.
    Day(u8),
    /// A weekday; 1 is Monday.
    Weekday(u8),
    /// No part of a date.
    Other,
}

impl Meaning {
    /// The group that the meaning belongs to.
    pub fn group(self) -> Group {
        match self {
            Self::Month(_) => Group::Month,
            Self::Day(_) => Group::Day,
            Self::Weekday(_) => Group::Weekday,
            Self::Other => Group::Other,
        }
    }

    /// The name in full: `January`, `1`, `Monday`.
    pub fn long_name(self) -> String {
        match self {
            Self::Month(month) => MONTHS[usize::from(month) - 1].to_owned(),
            Self::Day(day) => day.to_string(),
            Self::Weekday(weekday) => WEEKDAYS[usize::from(weekday) - 1].to_owned(),
            Self::Other => String::new(),
        }
    }

    /// The printed name: `Jan`, `1`, `Mon`.
    pub fn short_name(self) -> String {
        let mut name = self.long_name();
        name.truncate(3);
        name
    }

    /// Reads an English name or abbreviation in any letter case, or a day such as `01` or `1st`.
    pub(super) fn from_english(word: &str) -> Self {
        let word = word.strip_suffix('.').unwrap_or(word);
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            return match without_ordinal(word).parse() {
                Ok(day @ 1..=31) => Self::Day(day),
                _ => Self::Other,
            };
        }
        if word.eq_ignore_ascii_case("weds") {
            return Self::Weekday(3);
        }
        let month = || abbreviated(word, &MONTHS).map(Self::Month);
        let weekday = || abbreviated(word, &WEEKDAYS).map(Self::Weekday);
        if word.len() < 3 { Self::Other } else { month().or_else(weekday).unwrap_or(Self::Other) }
    }

    /// Reads `Mo`, `Tu` and so on. These are so short that a board must have all seven for them to count.
    pub(super) fn from_two_letters(word: &str) -> Option<Self> {
        if word.len() == 2 { abbreviated(word, &WEEKDAYS).map(Self::Weekday) } else { None }
    }
}

/// The number, from 1, of the first name that begins with `word`.
fn abbreviated(word: &str, names: &[&str]) -> Option<u8> {
    let begins = |name: &str| name.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    (1..).zip(names).find_map(|(number, name)| begins(name).then_some(number))
}

/// `6` for `6th`.
fn without_ordinal(word: &str) -> &str {
    match word.split_at_checked(word.len().saturating_sub(2)) {
        Some((number, suffix)) if is_ordinal_suffix(suffix) => number,
        _ => word,
    }
}

pub(super) fn is_ordinal_suffix(word: &str) -> bool {
    ["st", "nd", "rd", "th"].iter().any(|suffix| suffix.eq_ignore_ascii_case(word))
}

/// Whether some year has this day: true for February 29, false for February 30.
pub(crate) fn is_real_date(month: u8, day: u8) -> bool {
    const LEAP_YEAR: i16 = 2024;
    jiff::civil::Date::new(LEAP_YEAR, month as i8, day as i8).is_ok()
}
