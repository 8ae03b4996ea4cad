//! Running the program as a user would, from the root of the package.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

/// The program with these arguments, unaffected by the user's choice of puzzle.
pub fn program(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dlx-calendar"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("DLX_CALENDAR_PUZZLE");
    command
}

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    /// The exit status; none if a signal killed it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Run {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        command.output().expect("the program starts").into()
    }

    /// The stdout of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// Asserts the status, that nothing went to stdout, and that stderr has each of `words`.
    #[track_caller]
    pub fn fails_with(&self, status: i32, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        self.says(words);
    }

    /// Asserts that stderr has each of `words`.
    #[track_caller]
    pub fn says(&self, words: &[&str]) {
        for word in words {
            assert!(self.stderr.contains(word), "`{word}` is missing from:\n{}", self.stderr);
        }
    }

    /// The seed that stderr names.
    pub fn seed(&self) -> &str {
        let (_, rest) = self.stderr.split_once("--seed ").expect("a seed is printed");
        rest.split(|c: char| !c.is_ascii_digit()).next().unwrap()
    }
}

/// Runs the program to its end.
pub fn run(args: &[&str]) -> Run {
    Run::of(&mut program(args))
}

/// The stdout of a run that must succeed.
#[track_caller]
pub fn stdout(args: &[&str]) -> String {
    run(args).success()
}

/// Asserts that the program refuses its input with status 2 and a message that has these words.
#[track_caller]
pub fn assert_refused(args: &[&str], words: &[&str]) {
    run(args).fails_with(2, words);
}

/// The text of a file of the package, such as `data/puzzles/weekday.toml`.
pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect(path)
}

/// A table from `tests/reference/`.
pub fn reference(name: &str) -> String {
    read(&format!("tests/reference/{name}"))
}

/// A directory that disappears with the value.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Scratch(TempDir::new().expect("a temporary directory"))
    }

    /// The path that a file of this name has here, as an argument.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().expect("a UTF-8 path").to_owned()
    }

    /// Writes a file and returns its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).expect("the file is written");
        self.path(name)
    }

    /// The names of the files here, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).expect("the directory is readable").flatten();
        let mut names: Vec<_> = entries.map(|e| e.file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }
}

/// The last field of the row of a CSV table that starts with `start`.
#[track_caller]
pub fn last_field(table: &str, start: &str) -> String {
    let row = table.lines().find(|row| row.starts_with(start)).expect(start);
    row.rsplit(',').next().unwrap_or_default().to_owned()
}

/// The last field of each row of a CSV table, without the header.
pub fn last_fields(table: &str) -> Vec<&str> {
    table.lines().skip(1).filter_map(|row| row.rsplit(',').next()).collect()
}

/// The same fields as numbers.
pub fn counts(table: &str) -> Vec<u64> {
    last_fields(table).into_iter().map(|field| field.parse().unwrap()).collect()
}

/// A text as Windows saves it in UTF-16, with a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
