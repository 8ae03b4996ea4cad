//! The text of a pasted board: cleaning it, cutting it into words, and showing a place in it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Error;
use crate::limits::MAX_NAME_CHARS;
use crate::text::decode;
use crate::words::tidy;

/// What spreadsheets, Markdown and mail put between and around words.
const SEPARATORS: [char; 9] = [',', ';', '|', '"', '“', '”', '`', '>', ROW_END];
/// Joins the rows of a board on one line, as in the table of a tour.
const ROW_END: char = '/';

/// A decoded board, without colours.
pub(super) struct Pasted<'o> {
    origin: &'o str,
    text: String,
}

/// A word, and the byte of the text at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub text: &'t str,
    start: usize,
}

impl Word<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// From the first word of a line to its last.
pub(super) fn span_of(line: &[Word]) -> Range<usize> {
    line[0].start..line[line.len() - 1].span().end
}

impl<'o> Pasted<'o> {
    /// Decodes the content of a file. `origin` names it in messages.
    pub fn new(origin: &'o str, bytes: &[u8]) -> Result<Self, Error> {
        let text = decode(bytes).map_err(|why| Error::new(format!("{origin}: {why}")))?;
        let text = tidy(&without_escapes(&text)).replace('\t', " ");
        Ok(Self { origin, text })
    }

    /// The words of each line that has any. A `known` word is not split at separators inside it. `names`
    /// bounds how many separators such a word can have.
    pub fn lines<'n>(
        &self,
        names: impl Iterator<Item = &'n String>,
        known: impl Fn(&str) -> bool,
    ) -> Vec<Vec<Word<'_>>> {
        let inner = names.map(|name| name.matches(SEPARATORS).count()).max().unwrap_or(0);
        let (mut lines, mut start) = (vec![Vec::new()], 0);
        for chunk in self.text.split_inclusive([' ', '\n']) {
            let (mut rest, mut at) = (chunk.trim_end(), start);
            while let Some(first) = rest.chars().next() {
                let breaks =
                    || rest.match_indices(SEPARATORS).map(|(at, _)| at).chain([rest.len()]);
                let ends =
                    breaks().take(inner + 1).take_while(|&end| end <= 4 * MAX_NAME_CHARS + 2);
                let end = ends.filter(|&end| end > 0 && known(&rest[..end])).last();
                let end = end.or_else(|| breaks().next()).unwrap_or_default();
                let word = Word { text: &rest[..end], start: at };
                match lines.last_mut() {
                    Some(line) if end > 0 => line.extend(spread(word, &known)),
                    _ => lines.extend((first == ROW_END).then(Vec::new)),
                }
                let taken = end.max(first.len_utf8());
                (rest, at) = (&rest[taken..], at + taken);
            }
            lines.extend(chunk.ends_with('\n').then(Vec::new));
            start += chunk.len();
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// The error for a text that is plainly something other than a board, if it is.
    pub fn other_format(&self) -> Option<Error> {
        let (what, fix) = if self.text.trim().is_empty() {
            ("is empty", "give a board with a word for each cell")
        } else if self.text.starts_with("{\\rtf") {
            ("is rich text", "save it as plain text")
        } else if self.text.contains("\"pieces\"") || self.text.contains("<svg") {
            ("is not a board in plain text", "save the position as text, in a .txt file")
        } else if self.text.contains('╭') {
            ("is a board as a terminal draws it", "send the position to a file or a pipe instead")
        } else {
            return None;
        };
        Some(Error::new(format!("{} {what}", self.origin)).help(fix))
    }

    /// An error with the lines that hold `spans`, which are in order, and a mark under each.
    pub fn error(&self, message: String, spans: impl IntoIterator<Item = Range<usize>>) -> Error {
        // A mark under a whole enormous line would fill the screen.
        let mark = |span: Range<usize>| {
            let end = span.end.min(self.text.ceil_char_boundary(span.start + 100));
            AnnotationKind::Primary.span(span.start..end)
        };
        let snippet =
            Snippet::source(&self.text).path(self.origin).annotations(spans.into_iter().map(mark));
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        Error::new(message).excerpt(Renderer::plain().render(&report))
    }
}

/// The cells of a word that was typed without spaces, like `LL[Oct]__`; else the word itself.
fn spread<'t>(word: Word<'t>, known: impl Fn(&str) -> bool) -> Vec<Word<'t>> {
    // A number is one word, though each of its digits may be a day.
    if known(word.text) || word.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return vec![word];
    }
    let (mut cells, mut at) = (Vec::new(), 0);
    while let Some(first) = word.text[at..].chars().next() {
        let bracketed = (first == '[').then(|| word.text[at..].find(']')).flatten();
        let text = &word.text[at..][..bracketed.map_or(first.len_utf8(), |end| end + 1)];
        if !known(text) {
            return vec![word];
        }
        cells.push(Word { text, start: word.start + at });
        at += text.len();
    }
    cells
}

/// Removes the sequences that colour a terminal.
fn without_escapes(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let rest =
        parts.map(|part| part.split_once(|end| matches!(end, '@'..='~')).map_or(part, |p| p.1));
    first.into_iter().chain(rest).collect()
}
