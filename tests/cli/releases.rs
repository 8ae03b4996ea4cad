//! The commands of each release still print what they printed there.
//!
//! `tests/fixtures/first-release/` is from commit 78ecfb2, and `release-741baf8/` has what that release added.
//! Each `.console` file is a shell session with the release, in its folder; the `.part` files there are its own too.
//! Filters leave out what may change: times,
//! counts of work, the paths of an estimate, the order of a listing, the list of built-in puzzles, scripts, styles and
//! compression. Change a recorded output only to correct a wrong result.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use calamine::{Reader, Xlsx};
use sha2::{Digest, Sha256};

use crate::common::Scratch;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

#[test]
fn counts_and_puzzles() {
    replay("first-release", "count");
}

#[test]
fn solutions_challenges_tours_and_pages() {
    replay("first-release", "solve");
}

#[test]
fn samples_comparisons_and_designs() {
    replay("first-release", "study");
}

#[test]
fn exact_cover() {
    replay("first-release", "cover");
}

#[test]
fn parts() {
    replay("first-release", "parts");
}

#[test]
fn mastermind() {
    replay("first-release", "mastermind");
}

#[test]
fn the_manual_of_741baf8() {
    replay("release-741baf8", "manual");
}

fn replay(release: &str, name: &str) {
    let scratch = Scratch::new();
    for file in fs::read_dir(format!("{FOLDER}/{release}")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), scratch.path(file.file_name().to_str().unwrap())).unwrap();
    }
    let session = fs::read_to_string(format!("{FOLDER}/{release}/{name}.console")).unwrap();
    for step in session.strip_prefix("$ ").unwrap().trim_end_matches('\n').split("\n$ ") {
        let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
        let words = words(line);
        let mut stages = words.split(|word| word == "|").map(unquoted);
        let (output, status, stderr) = start(&stages.next().unwrap(), scratch.path("").as_ref());
        let output = stages.fold(output, |output, stage| filter(&stage, &output));
        let status = if status == 0 { String::new() } else { format!("[status {status}]\n") };
        let printed = String::from_utf8_lossy(&output) + &*status;
        let expected = if expected.is_empty() { String::new() } else { format!("{expected}\n") };
        assert_eq!(printed, expected, "$ {line}\n{stderr}");
    }
}

/// Splits a line at the spaces outside single quotes.
fn words(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let ends_word = |mark: char| {
        is_quoted ^= mark == '\'';
        mark == ' ' && !is_quoted
    };
    line.split(ends_word).map(str::to_owned).collect()
}

fn unquoted(words: &[String]) -> Vec<&str> {
    words.iter().map(|word| word.trim_matches('\'')).collect()
}

/// The standard output, status and standard error of the first command of a line.
fn start(words: &[&str], folder: &Path) -> (Vec<u8>, i32, String) {
    let variables = Vec::from_iter(words.iter().map_while(|word| word.split_once('=')));
    let (program, args) = match &words[variables.len()..] {
        ["cat", file] => return (fs::read(folder.join(file)).unwrap(), 0, String::new()),
        ["dlx-calendar", args @ ..] => (env!("CARGO_BIN_EXE_dlx-calendar"), args),
        ["mastermind", args @ ..] => (env!("CARGO_BIN_EXE_mastermind"), args),
        other => panic!("there is no program {other:?}"),
    };
    let mut command = Command::new(program);
    command.current_dir(folder).env_remove("DLX_CALENDAR_PUZZLE").envs(variables);
    match args {
        [args @ .., "<", file] => command.args(args).stdin(File::open(folder.join(file)).unwrap()),
        args => command.args(args),
    };
    let output = command.output().unwrap();
    (output.stdout, output.status.code().unwrap(), String::from_utf8_lossy(&output.stderr).into())
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Does what the Unix tool of this name does. `cells` lists a workbook's sheets and their values.
fn filter(words: &[&str], input: &[u8]) -> Vec<u8> {
    let mut lines = Vec::from_iter(String::from_utf8_lossy(input).lines().map(str::to_owned));
    let number = |word: &str| word.parse::<usize>().unwrap();
    match *words {
        ["head", "-c", bytes] => return input.iter().copied().take(number(bytes)).collect(),
        ["head", "-n", most] => lines.truncate(number(most)),
        ["sort"] => lines.sort(),
        ["grep", text] => lines.retain(|line| line.contains(text)),
        ["grep", "-v", text] => lines.retain(|line| !line.contains(text)),
        ["cut", "-d", mark, "-f", list] => {
            let ranges =
                list.split(',').map(|range| range.split_once('-').unwrap_or((range, range)));
            let kept = Vec::from_iter(ranges.flat_map(|(from, to)| number(from) - 1..number(to)));
            for line in &mut lines {
                let fields = Vec::from_iter(line.split(mark));
                *line = Vec::from_iter(kept.iter().filter_map(|&at| fields.get(at).copied()))
                    .join(mark);
            }
        }
        ["sha256sum"] => lines = vec![sha256(input) + "  -"],
        ["cells"] => {
            lines.clear();
            for (name, sheet) in Xlsx::new(Cursor::new(input)).unwrap().worksheets() {
                lines.push(name);
                lines.extend(sheet.used_cells().map(|(_, _, value)| value.to_string()));
            }
        }
        _ => panic!("there is no filter {words:?}"),
    }
    lines.iter().flat_map(|line| line.bytes().chain([b'\n'])).collect()
}
