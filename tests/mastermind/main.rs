//! Tests of the `mastermind` program, run as a user runs it.

mod analyze;
mod check;
mod explain;
mod manual;
mod optimal;
mod play;
mod strategy;
mod usage;

use std::path::Path;

use assert_cmd::Command;

/// The program with these arguments, which spaces separate.
fn mastermind(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mastermind"));
    command.args(args.split_whitespace());
    command
}

/// The standard output of a command that succeeds.
#[track_caller]
fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn run(args: &str) -> String {
    stdout(&mut mastermind(args))
}

/// Asserts that a command is refused as bad input, with a message that contains `cause`.
#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let outcome = command.assert().code(2).stdout("");
    let message = String::from_utf8_lossy(&outcome.get_output().stderr);
    assert!(message.contains(cause), "{cause:?} is not in {message:?}");
}

fn project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The rows of a reference table, without its header.
fn reference<const COLUMNS: usize>(name: &str) -> Vec<[String; COLUMNS]> {
    let fields = |line: &str| line.split(',').map(String::from).collect::<Vec<_>>();
    let text = project_file(&format!("tests/reference/mastermind-{name}.csv"));
    text.lines().skip(1).map(|line| fields(line).try_into().unwrap()).collect()
}
