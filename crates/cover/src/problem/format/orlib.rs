//! Reads a set-partitioning problem of the OR-Library.

use super::{Document, ParseError, quoted};
use crate::{Cost, Error, MAX_ITEMS, Problem};

/// The words of a text, and the line of the latest.
struct Words<I> {
    words: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Words<I> {
    fn next<T>(&mut self, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, ParseError> {
        let Some((line, word)) = self.words.next() else {
            return Err(self.fault(format!("the file ends where {what} should come")));
        };
        self.line = line;
        read(word)
            .ok_or_else(|| self.fault(format!("{} stands for {what}, but is none", quoted(word))))
    }

    fn fault(&self, message: impl std::fmt::Display) -> ParseError {
        ParseError::new(self.line, message)
    }
}

/// Reads the numbers of items and of options, and then for each option its cost, its length and its
/// items, which count from 1. Line ends mean no more than spaces.
///
/// # Errors
///
/// If a number is missing, malformed or out of range, or text follows the last option.
pub fn read_orlib(text: &str) -> Result<Document, ParseError> {
    let lines = (1..).zip(text.lines());
    let words =
        lines.flat_map(|(number, line)| line.split_whitespace().map(move |it| (number, it)));
    let (mut words, mut builder) = (Words { words, line: 1 }, Problem::builder());
    let whole = |word: &str| word.parse::<usize>().ok();
    let items = words.next("the number of items", whole)?;
    if items > MAX_ITEMS {
        return Err(words.fault(Error::TOO_MANY_ITEMS));
    }
    let an_item = format!("an item from 1 to {items}");
    let items = Vec::from_iter((1..=items).map(|item| builder.primary(item.to_string())));
    let (options, mut lines) = (words.next("the number of options", whole)?, Vec::new());
    for _ in 0..options {
        let cost = words.next("an option's cost", |word| word.parse::<Cost>().ok())?;
        lines.push(words.line);
        let length =
            words.next("an option's length", |word| whole(word).filter(|&n| n <= items.len()))?;
        let item = |word: &str| items.get(whole(word)?.checked_sub(1)?).copied();
        let own: Vec<_> =
            (0..length).map(|_| words.next(&an_item, item)).collect::<Result<_, _>>()?;
        let added = builder.option(own).and_then(|option| builder.cost(option, cost));
        added.map_err(|error| words.fault(error))?;
    }
    if let Some((line, word)) = words.words.next() {
        let message = format!("{} follows the last of the {options} options", quoted(word));
        return Err(ParseError::new(line, message));
    }
    Ok(Document::new(builder.build(), &lines))
}
