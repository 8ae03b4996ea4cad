//! The text of a puzzle file: finding it, decoding it, and showing a place in it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use toml::de::DeTable;

use super::burrtools::{self, is_burrtools};
use crate::limits::{MAX_BURRTOOLS_BYTES, MAX_FILE_BYTES, MAX_NAME_CHARS};
use crate::text;
use crate::words::{listed, nearest, printable, tidy};
use crate::{BUILT_IN, Error};

/// A decoded puzzle file, not yet read as a [`puzzle`](Self::puzzle) or a [`pool`](Self::pool).
///
/// ```
/// use dlx_puzzle::{Flips, Source};
///
/// let source = Source::load("pentomino-6x10".as_ref())?.in_box(&[3, 20]);
/// assert_eq!(source.puzzle(&Flips::All)?.count("", &dlx_cover::Solver::new())?, 8);
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    origin: String,
    text: String,
    /// How many problems it has, if it was converted from a BurrTools file or generated.
    problems: Option<usize>,
    /// The sides of a box that replaces the board.
    pub(super) block: Option<Vec<usize>>,
}

impl Source {
    /// The built-in puzzle of this name, or else the file at this path.
    pub fn load(name_or_path: &Path) -> Result<Self, Error> {
        Self::load_problem(name_or_path, None)
    }

    /// The same, choosing among the problems of a BurrTools file: by number from 1, else the first.
    pub fn load_problem(name_or_path: &Path, problem: Option<usize>) -> Result<Self, Error> {
        let origin = name_or_path.to_string_lossy();
        let built_in = |matches: fn(&str, &str) -> bool| {
            let (name, text) = BUILT_IN.iter().find(|(name, _)| matches(name, &origin))?;
            Some(Self::decode(name, text.as_bytes(), problem))
        };
        if let Some(source) = built_in(|name, wanted| name == wanted) {
            return source;
        }
        match File::open(name_or_path).and_then(read) {
            Ok(bytes) => Self::decode(&origin, &bytes, problem),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                built_in(str::eq_ignore_ascii_case).unwrap_or_else(|| Err(not_found(&origin)))
            }
            Err(error) => Err(Error::new(format!("cannot read {origin}: {error}"))
                .help("name a puzzle file that you may read, or a built-in puzzle")),
        }
    }

    /// Decodes the content of a file. `origin` names it in messages.
    pub fn from_bytes(origin: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(origin, bytes, None)
    }

    /// The same, choosing among the problems of a BurrTools file.
    pub fn decode(origin: &str, bytes: &[u8], problem: Option<usize>) -> Result<Self, Error> {
        let mut source =
            Self { origin: origin.to_owned(), text: String::new(), problems: None, block: None };
        if is_burrtools(bytes) {
            let converted =
                burrtools::convert(origin, &source.stem(), bytes, problem.unwrap_or(1))?;
            (source.text, source.problems) = (converted.toml, Some(converted.problems));
            return Ok(source);
        }
        if let Some(number) = problem.filter(|&number| number != 1) {
            return Err(Error::new(format!("{origin} is one puzzle, and has no problem {number}"))
                .help("only a BurrTools file has several"));
        }
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large(origin));
        }
        let decoded =
            text::decode(bytes).map_err(|fault| Error::new(format!("{origin}: {fault}")))?;
        let mut text = text::without_fence(&tidy(&decoded)).to_owned();
        if text.starts_with("{\\rtf") {
            return Err(Error::new(format!("{origin} is rich text")).help("save it as plain text"));
        }
        // Word processors curl quotes as they are typed. A label may have curled ones on purpose.
        if text.contains(['“', '”']) && DeTable::parse(&text).is_err() {
            text = text.replace(['“', '”', '„'], "\"");
        }
        Ok(Self { text, ..source })
    }

    /// Text that this program has written. The user has not seen it, so errors do not quote its lines.
    pub(super) fn generated(text: String) -> Self {
        Self { origin: "puzzle".to_owned(), text, problems: Some(1), block: None }
    }

    /// The same puzzle on a block with these sides: rows and columns, after layers if it has any.
    pub fn in_box(self, sides: &[usize]) -> Self {
        Self { block: Some(sides.to_vec()), ..self }
    }

    /// Whether the [`text`](Self::text) has the puzzle's board.
    pub fn has_own_board(&self) -> bool {
        self.block.is_none()
    }

    /// How many problems the file has.
    pub fn problems(&self) -> usize {
        self.problems.unwrap_or(1)
    }

    /// The text, with LF line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's name without its directory and extension.
    pub(super) fn stem(&self) -> String {
        let stem = Path::new(&self.origin).file_stem().unwrap_or_default().to_string_lossy();
        printable(&stem.replace('\n', " "))
    }

    pub(super) fn origin(&self) -> &str {
        &self.origin
    }

    pub(super) fn parse(&self) -> Result<DeTable<'_>, Error> {
        DeTable::parse(&self.text).map(toml::Spanned::into_inner).map_err(|fault| {
            let message = format!("the file is not valid TOML: {}", fault.message().trim());
            let Some(span) = fault.span() else {
                return Error::new(format!("{}: {message}", self.origin));
            };
            let line = self.text.get(self.line_start(span.start)..).and_then(|s| s.lines().next());
            let advice = syntax_advice(fault.message(), line.unwrap_or(""), &self.text);
            self.point(Error::new(message), span).help(advice)
        })
    }

    /// Refuses a label or a piece's name that could not be printed as one word.
    pub(super) fn check_name(
        &self,
        what: &str,
        name: &str,
        span: Range<usize>,
    ) -> Result<(), Error> {
        let (fault, fix) = if name.is_empty() || name == "." || name == "_" {
            (format!("`{name}` cannot be a {what}"), "choose a word or a letter")
        } else if name.contains(char::is_whitespace) {
            (format!("the {what} `{name}` is not one word"), "join its words with `-`")
        } else if name.contains(char::is_control) {
            (format!("a {what} holds a control character"), "delete it and type it again")
        } else if name.chars().count() > MAX_NAME_CHARS {
            (
                format!("a {what} is longer than {MAX_NAME_CHARS} characters, the limit"),
                "shorten it",
            )
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            (
                format!(
                    "the file is not UTF-8, so the {what} that looks like `{name}` is uncertain"
                ),
                "save the file as UTF-8; Notepad offers that under Save As, Encoding",
            )
        } else {
            return Ok(());
        };
        Err(self.point(Error::new(fault), span).help(fix))
    }

    /// Adds to an error the lines that hold `span`, with a mark under it.
    pub(super) fn point(&self, error: Error, span: Range<usize>) -> Error {
        self.point_below(error, span, 0)
    }

    /// Like [`point`](Self::point), showing some of the lines above as well.
    pub(super) fn point_below(&self, error: Error, span: Range<usize>, above: usize) -> Error {
        // The lines of a converted file are not the user's.
        if self.problems.is_some() {
            return error;
        }
        let start = self.text.floor_char_boundary(span.start.min(self.text.trim_end().len()));
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        let end = self.text.ceil_char_boundary(span.end.clamp(start, line_end));
        let line = self.line_start(start);
        let first = (0..above).fold(line, |line, _| self.line_start(line.saturating_sub(1)));
        // A mark under a whole enormous line would fill the screen.
        let end = end.min(self.text.ceil_char_boundary(start + 100));

        let snippet = Snippet::source(&self.text[first..line_end])
            .path(&self.origin)
            .line_start(1 + self.text[..first].matches('\n').count())
            .fold(false)
            .annotation(AnnotationKind::Primary.span(start - first..end - first));
        error.excerpt(Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]))
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..self.text.floor_char_boundary(at)].rfind('\n').map_or(0, |at| at + 1)
    }
}

/// Reads a file, stopping one byte past the size limit for its kind.
fn read(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (&file).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if is_burrtools(&bytes) {
        file.take((MAX_BURRTOOLS_BYTES + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The likely fix for a fault in the TOML itself.
fn syntax_advice(fault: &str, line: &str, text: &str) -> &'static str {
    let (key, value) = line.split_once('=').map_or((line, ""), |(k, v)| (k.trim(), v.trim()));
    if fault.contains("duplicate") {
        "write each key once; two of one piece are `P = { shape = \"##./###\", copies = 2 }`"
    } else if text.matches("\"\"\"").count() % 2 == 1 {
        "a drawing opens with \"\"\" and closes with \"\"\"; one of them is missing"
    } else if fault.contains("escape") {
        "separate a shape's rows with `/`; for a backslash itself write `\\\\`"
    } else if !line.contains('=') && !line.trim_start().starts_with('[') {
        "a line is `key = value`, a [heading] or a # comment; a drawing goes between \"\"\" and \"\"\""
    } else if ["true", "false", "yes", "no"].iter().any(|word| value.eq_ignore_ascii_case(word)) {
        "write `true` or `false`, in small letters"
    } else if !key.is_ascii() || key.contains(' ') {
        "put the name in quotes: \"Ş\" = \"##./###\""
    } else {
        "text needs quotes on both sides, as in L = \"####/#...\", and several lines need \"\"\""
    }
}

fn too_large(origin: &str) -> Error {
    Error::new(format!("{origin} is larger than {} MiB, the limit", MAX_FILE_BYTES >> 20))
        .help("a puzzle file is a few lines of text; is this the right file?")
}

fn not_found(origin: &str) -> Error {
    let names = || BUILT_IN.iter().map(|&(name, _)| name);
    // Windows hides extensions, and Notepad adds its own.
    let files = [".toml", ".txt", ".xmpuzzle"].map(|extension| format!("{origin}{extension}"));
    let file = files.iter().map(String::as_str).find(|file| PathBuf::from(file).is_file());
    let error = Error::new(format!("there is no built-in puzzle and no file `{origin}`"));
    error.help(match file.or_else(|| nearest(origin, names())) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the built-in puzzles are {}", listed(names())),
    })
}
