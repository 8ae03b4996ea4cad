//! Problems as text: Knuth's DLX format, the OR-Library's, and 0/1 matrices saved from spreadsheets.
//!
//! ```
//! use dlx_cover::Solver;
//! use dlx_cover::format::{Hints, read_dlx, read_matrix, read_orlib};
//!
//! let hints = Hints { cost_column: Some("pay"), ..Hints::default() };
//! for document in [
//!     read_dlx("a b \n a |4 \n b |3 \n a b |8")?,
//!     read_matrix("a,b,pay\n1,0,4\n0,1,3\n1,1,8", hints)?,
//!     read_orlib("2 3 \n 4 1 1 \n 3 1 2 \n 8 2 1 2")?,
//! ] {
//!     assert_eq!(Solver::new().solutions(&document.problem)?.cheapest(1)?[0].0, 7.into());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod dialect;
mod line;
mod matrix;
mod orlib;
mod read;
mod write;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{OptionId, Problem};

pub use matrix::{Hints, read_matrix};
pub use orlib::read_orlib;
pub use read::read_dlx;

/// A problem, with what else its file said.
#[derive(Debug)]
pub struct Document {
    /// The problem.
    pub problem: Problem,
    /// How a matrix was laid out, or which dialect was read, for the user to check the guess.
    pub reading: Option<String>,
    /// The name of colour `c` is at `c - 1`.
    colours: Vec<String>,
    /// Empty, or the name of each option.
    row_names: Vec<String>,
}

impl Document {
    /// A document with no names of rows or colours. `lines` has the line of each option.
    fn new(mut problem: Problem, lines: &[usize]) -> Self {
        problem.warn_of_slips(|option| format!("line {}", lines[option.index()]));
        Document { problem, reading: None, colours: Vec::new(), row_names: Vec::new() }
    }

    /// The names of the colours; that of colour `c` is at `c - 1`.
    pub fn colours(&self) -> &[String] {
        &self.colours
    }

    /// The name of each option, if a matrix has a column of them.
    pub fn row_names(&self) -> &[String] {
        &self.row_names
    }

    /// Appends an option as its file spelled it, and safe for a terminal.
    pub fn spell(&self, option: OptionId, text: &mut String) {
        if let Some(name) = self.row_names.get(option.index()).filter(|name| !name.is_empty()) {
            text.extend([&printable(name), ": "]);
        }
        for (at, entry) in self.problem.entries(option).iter().enumerate() {
            let name = &self.problem.items()[entry.item.index()].name;
            text.extend([if at == 0 { "" } else { " " }, &printable(name)]);
            if let Some(colour) = entry.colour.checked_sub(1) {
                text.extend([":", &printable(&self.colours[colour as usize])]);
            }
        }
    }
}

/// A fault in the text of a problem. Its message gives the line, the cause and the fix, and is safe
/// to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    line: usize,
    message: String,
    advice: Option<Advice>,
}

/// Which of the [`Hints`] would resolve a fault in a matrix, so that a program can name its own
/// option for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// This may be the separator.
    Delimiter(u8),
    /// The row at fault may name the items.
    Header,
    /// The row at fault could be a header or an option.
    HeaderOrNot,
    /// The column at fault may name the options.
    RowNames,
    /// The column at fault, which has this heading or number, may hold costs.
    CostColumn(String),
    /// A mark in the costs could be a decimal mark or a thousands separator.
    DecimalMark,
}

impl ParseError {
    fn new(line: usize, message: impl fmt::Display) -> Self {
        ParseError { line, message: printable(&message.to_string()).into(), advice: None }
    }

    fn or(self, advice: Advice) -> Self {
        ParseError { advice: Some(advice), ..self }
    }

    /// A hint that would resolve the fault without changing the file.
    pub fn advice(&self) -> Option<&Advice> {
        self.advice.as_ref()
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Reads the format of Knuth's DLX programs: a line of items, with the secondary ones after a
/// lone `|`, and then a line for each option.
///
/// `name:colour` colours a secondary item. `2|name` and `0:2|name` bound a primary one, and `|30`
/// in an option adds to its cost. Lines that start with `|` or `//` are comments. A text that fails
/// as this format is tried as a few other solvers' dialects of it. What is allowed but may be a slip
/// is in the problem's [`warnings`](Problem::warnings).
///
/// ```
/// use dlx_cover::{Problem, Solver};
///
/// let problem: Problem = "
///     2|a | x
///     a x:red
///     a x:red
///     a x:blue
/// ".parse()?;
/// assert_eq!(Solver::new().count(&problem)?, 1);
///
/// assert_eq!("a b \n a zz".parse::<Problem>().unwrap_err().line(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_dlx(text).map(|document| document.problem)
    }
}

/// Spells out control characters, so that text cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect::<String>().into()
}

/// Quotes a word from a file, cut short if the file is one endless word.
fn quoted(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", printable(&word[..end])),
        None => format!("`{}`", printable(word)),
    }
}

/// The text in Unicode's composed form (NFC), so that names that look equal are equal.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// Warns of the first byte that could not be decoded, where that changes no solution.
fn unreadable_note(text: &str) -> Option<String> {
    let line = 1 + text[..text.find(char::REPLACEMENT_CHARACTER)?].matches('\n').count();
    Some(format!("line {line} is not UTF-8, so some letters are lost; save the file as UTF-8"))
}

impl Problem {
    /// Warns of the options that have no primary item, and of an item that needs an option and is
    /// in none. `place` says where an option is.
    pub fn warn_of_slips(&mut self, place: impl Fn(OptionId) -> String) {
        let mut dropped = self.options().filter(|&option| !self.has_primary(option));
        let lack = if self.items.iter().all(|item| item.primary) { "item" } else { "primary item" };
        let dropped = dropped.next().map(place).map(|first| match dropped.count() {
            0 => format!("{first}: this option has no {lack}, so it is dropped"),
            more => {
                format!("{first}: this option and {more} more have no {lack}, so they are dropped")
            }
        });
        let mut is_wanting = Vec::from_iter(self.items.iter().map(|item| item.least > 0));
        self.entries.iter().for_each(|entry| is_wanting[entry.item.index()] = false);
        let uncovered = is_wanting.iter().position(|&is| is).map(|item| {
            let name = quoted(&self.items[item].name);
            format!("no option covers the item {name}, so there is no solution")
        });
        self.warnings.extend(dropped.into_iter().chain(uncovered));
    }
}
