//! How a program ends: errors and exit statuses.
//!
//! An error means bad usage or input (status 2) unless it is a [`Failed`] (1), an [`Interrupted`]
//! (death by Ctrl-C, which a shell reports as 130) or a closed pipe (0, silently).

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Error, Result};
use dlx_puzzle::text::printable;
use dlx_puzzle::{self as puzzle, Remedy};

use super::signal;

/// There is nothing to show, or the run failed through no fault of the input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failed(pub String);

/// Ends a command that has wound down after Ctrl-C.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Runs a program, prints its error if it has one, and picks the exit status.
pub fn run(program: impl FnOnce() -> Result<()>) -> ExitCode {
    signal::install();
    // A panic aborts, because other threads could wait for ever for the one that panicked. A search
    // that is stopped unwinds without calling this hook.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort()
    }));
    let Some(error) = program().err().filter(|error| !is_closed_pipe(error)) else {
        return ExitCode::SUCCESS;
    };
    if error.is::<Interrupted>() {
        signal::end(signal::INTERRUPT);
    }
    let error = match is_out_of_time(&error) {
        true => Failed("time ran out before there was a result; raise --time-limit".into()).into(),
        false => error,
    };
    print_error(&error);
    if error.is::<Failed>() { 1 } else { 2 }.into()
}

/// Whether a search was ended by `--time-limit`.
pub fn is_out_of_time(error: &Error) -> bool {
    let is_cancelled = error.downcast_ref() == Some(&dlx_cover::Error::Cancelled)
        || error.downcast_ref().and_then(puzzle::Error::remedy) == Some(&Remedy::MoreTime);
    is_cancelled && !signal::is_stopping()
}

/// Turns the error of `--time-limit` into `Ok(true)`, for a command that shows a partial result.
pub fn is_cut_short(ended: Result<()>) -> Result<bool> {
    match ended {
        Err(error) if is_out_of_time(&error) => Ok(true),
        ended => ended.map(|()| false),
    }
}

/// Prints an error on stderr, however quiet the program is.
pub fn print_error(error: &Error) {
    let remedy = error.downcast_ref().and_then(puzzle::Error::remedy).map(advice);
    let message = format!("{error:#}{}", remedy.unwrap_or_default()).replace('\t', " ");
    let lines: Vec<_> = message.trim_start_matches("error: ").lines().map(printable).collect();
    let red = anstyle::AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {}", lines.join("\n"));
}

/// The library names no options, so this puts its remedies in terms of them.
fn advice(remedy: &Remedy) -> String {
    let advice = match remedy {
        Remedy::NameCells(labels) => {
            format!("name cells in place of the date, like --cells {labels}")
        }
        Remedy::CountAll => "count every choice of open cells with `count --all`".to_owned(),
        Remedy::Flip(pieces) => format!("allow it with --flip {pieces}"),
        Remedy::MoreTime => "raise --time-limit".to_owned(),
        Remedy::Design => "give the file to `design --pool`".to_owned(),
    };
    format!("\n      or {advice}")
}

/// Combines the outcomes of writing several outputs. It returns the first error, and a closed pipe
/// only if nothing else failed.
pub fn worst(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    outcomes.into_iter().filter_map(Result::err).min_by_key(is_closed_pipe).map_or(Ok(()), Err)
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    error.downcast_ref().is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe)
}
