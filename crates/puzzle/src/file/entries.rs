//! Typed access to the keys of a parsed file, with errors that point at them.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Source;
use crate::Error;
use crate::words::{closest, listed};

/// The whole file, or a table in it.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    source: &'a Source,
    table: &'a DeTable<'a>,
    /// None for the whole file.
    owner: Option<Entry<'a>>,
}

/// A key and its value, or an element of its list.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub source: &'a Source,
    key: &'a Spanned<DeString<'a>>,
    value: &'a Spanned<DeValue<'a>>,
    is_element: bool,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source, table: &'a DeTable<'a>, owner: Option<Entry<'a>>) -> Self {
        Self { source, table, owner }
    }

    /// The entries in the file's order.
    pub fn entries(self) -> Vec<Entry<'a>> {
        let entry = |(key, value)| Entry { source: self.source, key, value, is_element: false };
        let mut entries: Vec<Entry> = self.table.iter().map(entry).collect();
        entries.sort_unstable_by_key(|entry| entry.key.span().start);
        entries
    }

    pub fn get(self, key: &str) -> Option<Entry<'a>> {
        let (key, value) = self.table.get_key_value(key)?;
        Some(Entry { source: self.source, key, value, is_element: false })
    }

    pub fn require(self, key: &str, help: &str) -> Result<Entry<'a>, Error> {
        self.get(key).ok_or_else(|| {
            match self.owner {
                Some(owner) => owner.error(format!("`{}` has no `{key}`", owner.key())),
                None => Error::new(format!("{} has no `{key}`", self.source.origin())),
            }
            .help(help)
        })
    }

    /// Refuses any other key, naming the nearest known one.
    pub fn allow_only(self, known: &[&str]) -> Result<(), Error> {
        let Some(entry) = self.entries().into_iter().find(|e| !known.contains(&e.key())) else {
            return Ok(());
        };
        let key = entry.key();
        // To suggest a key that is already there would only make it a duplicate.
        let free = known.iter().copied().filter(|known| self.get(known).is_none());
        let nearest = closest(key, free).filter(|&(slips, name)| 2 * slips <= name.len());
        let is_piece = entry.text().is_ok_and(super::strokes::is_drawing);
        let keys = listed(known);
        let help = match (super::proper_place(key), nearest) {
            (Some(help), _) => help,
            (None, Some((_, nearest))) => format!("did you mean `{nearest}`? The keys here are {keys}"),
            _ if is_piece => {
                "if it is a piece, move it under [pieces]; that heading can start at the end of the file"
                    .to_owned()
            }
            _ => format!("rename or remove it; the keys here are {keys}"),
        };
        Err(entry.key_error(format!("unknown key `{key}`")).help(help))
    }
}

impl<'a> Entry<'a> {
    pub fn key(self) -> &'a str {
        self.key.get_ref()
    }

    pub fn key_span(self) -> Range<usize> {
        self.key.span()
    }

    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    /// The value as the file spells it, quotes included.
    pub fn raw(self) -> &'a str {
        self.source.text().get(self.span()).unwrap_or("")
    }

    /// An error that points at the value.
    pub fn error(self, message: impl Into<String>) -> Error {
        self.source.point(Error::new(message), self.span())
    }

    /// An error that points at the key.
    pub fn key_error(self, message: impl Into<String>) -> Error {
        self.source.point(Error::new(message), self.key_span())
    }

    /// Finds in the file a part of `text`, which is this entry's string. Where escapes make the
    /// two differ, it gives the whole value.
    pub fn locator(self, text: &str) -> impl Fn(Range<usize>) -> Range<usize> + use<> {
        let quotes =
            if ["\"\"\"", "'''"].iter().any(|q| self.raw().starts_with(q)) { 3 } else { 1 };
        let inside = self.raw().get(..self.raw().len().saturating_sub(quotes)).unwrap_or("");
        let whole = self.span();
        let start = inside.strip_suffix(text).map(|before| whole.start + before.len());
        move |part| start.map_or(whole.clone(), |start| start + part.start..start + part.end)
    }

    /// Whether a string of several lines begins on the line of its opening quotes.
    pub fn starts_beside_quotes(self) -> bool {
        let after = self.raw().strip_prefix("\"\"\"").or(self.raw().strip_prefix("'''"));
        after.and_then(|text| text.lines().next()).is_some_and(|line| !line.trim().is_empty())
    }

    pub fn text(self) -> Result<&'a str, Error> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_type("text in quotes", "\"...\""))
    }

    pub fn boolean(self) -> Result<bool, Error> {
        let value = self.value.get_ref().as_bool();
        value.ok_or_else(|| self.wrong_type("true or false, without quotes", "false"))
    }

    /// A whole number from 0 up; one too large to hold reads as `usize::MAX`.
    pub fn number(self) -> Result<usize, Error> {
        let integer = self.value.get_ref().as_integer().filter(|n| !n.as_str().starts_with('-'));
        let number = integer.map(|n| usize::from_str_radix(n.as_str(), n.radix()));
        let number = number.map(|number| number.unwrap_or(usize::MAX));
        number.ok_or_else(|| self.wrong_type("a positive whole number, without quotes", "1"))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn table(self) -> Result<Table<'a>, Error> {
        match self.value.get_ref().as_table() {
            Some(table) => Ok(Table::new(self.source, table, Some(self))),
            None => Err(self
                .error(format!("`{}` must be a heading with keys under it", self.key()))
                .help(format!("write a line `[{}]`, and then one key a line", self.key()))),
        }
    }

    pub fn list(self) -> Result<Vec<Self>, Error> {
        let list = self.value.get_ref().as_array();
        let list = list.ok_or_else(|| self.wrong_type("a list", "[\"...\", \"...\"]"))?;
        Ok(list.iter().map(|value| Self { value, is_element: true, ..self }).collect())
    }

    fn wrong_type(self, wanted: &str, example: &str) -> Error {
        let key = self.key();
        let example = if self.is_element { &format!("[{example}, {example}]") } else { example };
        self.error(format!("`{key}` takes {wanted}"))
            .help(format!("write it like {key} = {example}"))
    }
}
