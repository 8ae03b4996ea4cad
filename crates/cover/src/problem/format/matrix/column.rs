//! What a column holds: the zeros and ones of an item, names or notes, or other numbers.

use super::quoted;
use super::sheet::Cell;

/// Words that are likelier to stand for 1 or 0 than to be a name or a note.
const TICKS: [&str; 10] = ["x", "o", "l", "y", "n", "yes", "no", "t", "f", "na"];

/// Statistics of the non-empty cells of a column, or of a row that may be the header.
#[derive(Clone, Default)]
pub(super) struct Column {
    /// The cells that are 0 or 1.
    pub marks: usize,
    pub has_zeros: bool,
    /// The other cells, and how many of those are numbers.
    pub texts: usize,
    numbers: usize,
    /// Up to three different texts, since a third shows that they are not just words for 1 and 0;
    /// and the first text with its line.
    pub examples: Vec<String>,
    pub first: Option<(usize, String)>,
    /// While the cells count up one by one: the least, the greatest, and the line of the least.
    numbering: Option<(u64, u64, usize)>,
}

impl Column {
    pub fn add(&mut self, line: usize, text: &str) {
        if self.numbering.is_some() || self.filled() == 0 {
            let (known, number) = (self.numbering, text.parse::<u32>().ok().map(u64::from));
            self.numbering = number.and_then(|number| match known {
                None => Some((number, number, line)),
                Some((least, most, top)) if line < top => {
                    (number + 1 == least).then_some((number, most, line))
                }
                Some((least, most, top)) => (number == most + 1).then_some((least, number, top)),
            });
        }
        match Cell::of(text) {
            Cell::Text => {
                self.texts += 1;
                self.numbers += usize::from(super::costs::looks_like_one(text));
                if self.examples.len() < 3 && self.examples.iter().all(|seen| seen != text) {
                    self.examples.push(text.to_owned());
                }
                if self.first.as_ref().is_none_or(|first| line < first.0) {
                    self.first = Some((line, text.to_owned()));
                }
            }
            mark => {
                (self.marks, self.has_zeros) =
                    (self.marks + 1, self.has_zeros | (mark == Cell::Zero))
            }
        }
    }

    pub fn filled(&self) -> usize {
        self.marks + self.texts
    }

    pub fn has_numbers(&self) -> bool {
        2 * self.numbers > self.texts
    }

    /// Whether the cells count up one by one, to at least this number.
    pub fn is_numbering(&self, up_to: u64) -> bool {
        self.numbering.is_some_and(|(least, most, _)| least < most && most >= up_to)
    }

    /// Whether the cells are names: too few are 0 or 1 for the others to be typing errors, or they
    /// count up.
    pub fn are_names(&self) -> bool {
        let has_words = !self.has_numbers() && self.examples.len() > 1;
        self.texts > self.marks * if has_words { 1 } else { 2 } || self.is_numbering(2)
    }

    pub fn has_only_ticks(&self) -> bool {
        let is_tick = |text: &str| {
            TICKS.contains(&&*text.to_lowercase())
                || !text.contains(|c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
        };
        !self.examples.is_empty() && self.examples.iter().all(|text| is_tick(text))
    }

    /// Whether the texts cannot be another spelling of 1 and 0, in a table of this many `rows`. The
    /// same word in every row could be, but nobody means an item that is in all options or in none.
    pub fn is_varied(&self, rows: usize) -> bool {
        let different = self.examples.len();
        different > 2 || self.filled() == rows && (different == self.texts || different == 1)
    }
}

/// `column 5`, and its heading if it has one.
pub(super) fn title(index: usize, heading: Option<&str>) -> String {
    let heading = heading.map_or(String::new(), |heading| format!(" ({})", quoted(heading)));
    format!("column {}{heading}", index + 1)
}
