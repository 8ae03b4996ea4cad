//! The one error of this crate: input that cannot be used, and what to do about it.

use std::fmt;

use super::words::printable;

/// A puzzle file, a date or a choice of cells that cannot be used, or a search that failed.
///
/// Its text names the fault and the fix, and for a file shows the line. It is safe to print on a
/// terminal whatever the file holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    message: String,
    excerpt: Option<String>,
    help: Option<String>,
    remedy: Option<Remedy>,
    of_search: Option<Box<dlx_cover::Error>>,
}

/// An alternative to the request that failed, which is known to work on the puzzle. Each interface
/// words it with its own flags or keywords.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Name the open cells by their labels, such as these, instead of by a date.
    NameCells(String),
    /// Count every choice of open cells.
    CountAll,
    /// Let this list of pieces be turned over.
    Flip(String),
    /// Rank the sets of the pool.
    Design,
    /// Allow the search more time; it was cancelled.
    MoreTime,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpt: None, help: None, remedy: None, of_search: None }
    }

    /// Adds the fix.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a remedy, if there is one.
    pub(super) fn or(self, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    /// An alternative to the request that failed, which each interface words for itself.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }

    /// The solver's own error, if it was a search or its check that failed.
    pub fn of_search(&self) -> Option<&dlx_cover::Error> {
        self.of_search.as_deref()
    }

    /// Adds the lines of the file that are at fault.
    pub(super) fn excerpt(self, excerpt: String) -> Self {
        Self { excerpt: Some(excerpt), ..self }
    }
}

impl From<dlx_cover::Error> for Error {
    fn from(error: dlx_cover::Error) -> Self {
        let remedy = (error == dlx_cover::Error::Cancelled).then_some(Remedy::MoreTime);
        Self { remedy, of_search: Some(error.clone().into()), ..Self::new(error.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))?;
        if let Some(excerpt) = &self.excerpt {
            write!(f, "\n{}", printable(excerpt))?;
        }
        match &self.help {
            Some(help) => write!(f, "\nhelp: {}", printable(help)),
            None => Ok(()),
        }
    }
}
