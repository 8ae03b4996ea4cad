//! How a program ends: errors, exit statuses and Ctrl-C.
//!
//! An error means bad usage or input (status 2) unless it is a [`Failed`] (1), an [`Interrupted`]
//! (130) or a closed pipe (0, silently).

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text::printable;

/// There is nothing to show, or the run failed through no fault of the input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failed(pub String);

/// Ends a command that has wound down after Ctrl-C.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

const INTERRUPTED: u8 = 130;

/// Unfinished files, which Ctrl-C removes.
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static CATCH_NEXT: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicBool = AtomicBool::new(false);

/// Runs a program, prints its error if it has one, and picks the exit status.
pub fn run(program: impl FnOnce() -> anyhow::Result<()>) -> ExitCode {
    // Without a handler Ctrl-C still ends the program; it only leaves a temporary file behind.
    let _ = ctrlc::set_handler(on_interrupt);
    let Err(error) = program() else { return ExitCode::SUCCESS };
    let closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.downcast_ref().is_some_and(closed_pipe) {
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        return INTERRUPTED.into();
    }
    let message = format!("{error:#}").replace('\t', " ");
    let lines: Vec<_> = message.trim_start_matches("error: ").lines().map(printable).collect();
    let red = anstyle::AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {}", lines.join("\n"));
    if error.is::<Failed>() { 1 } else { 2 }.into()
}

/// Makes the next Ctrl-C raise the returned flag instead of ending the program.
pub fn catch_interrupt() -> &'static AtomicBool {
    CATCH_NEXT.store(true, Ordering::SeqCst);
    &CAUGHT
}

/// Holds Ctrl-C back while the guard lives. It derefs to the files that Ctrl-C removes.
pub(super) fn interrupts_held() -> MutexGuard<'static, Vec<PathBuf>> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_interrupt() {
    if CATCH_NEXT.swap(false, Ordering::SeqCst) {
        return CAUGHT.store(true, Ordering::SeqCst);
    }
    let litter = interrupts_held();
    for path in litter.iter() {
        let _ = std::fs::remove_file(path);
    }
    super::progress::clear();
    process::exit(INTERRUPTED.into());
}
