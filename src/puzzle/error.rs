//! The one error of this module: input that cannot be used, and what to do about it.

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
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpt: None, help: None }
    }

    /// Adds the fix.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds the lines of the file that are at fault.
    pub(super) fn excerpt(self, excerpt: String) -> Self {
        Self { excerpt: Some(excerpt), ..self }
    }
}

impl From<crate::cover::Error> for Error {
    fn from(error: crate::cover::Error) -> Self {
        Self::new(error.to_string())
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
