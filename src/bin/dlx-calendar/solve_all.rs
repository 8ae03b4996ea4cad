//! `solve --all`: passing solutions from a search to the output as they come.

use std::ops::ControlFlow;

use crate::boards::SolutionWriter;
use anyhow::Result;
use dlx_cli::exit::Failed;
use dlx_cli::{note, warn, with_progress};
use dlx_cover::{self as cover, Monitor};
use dlx_puzzle::study::{self, Which};
use dlx_puzzle::text::counted;
use dlx_puzzle::text::grouped;
use dlx_puzzle::{Encoding, Solution};

/// Writes the solutions of every row of a table.
pub fn show_table(
    encoding: &Encoding,
    which: Which,
    title: &str,
    memory: usize,
    monitor: &Monitor,
    limit: u64,
    writer: &SolutionWriter,
) -> Result<()> {
    let shown = writer.stream(
        |shown| format!("{title} · {}", how_many(shown, limit, which, monitor)),
        |emit| {
            let from = if encoding.placed().is_empty() { "" } else { " from this position" };
            match relay(writer, monitor, limit, emit, |take| {
                study::each_of_table(encoding, which, memory, monitor, limit, take)
            })? {
                true => Ok(()),
                false => Err(Failed(format!("{title}: there is no solution{from}")).into()),
            }
        },
    )?;
    note(format_args!("{title}: {}", how_many(shown, limit, which, monitor)));
    Ok(())
}

type Take<'a, 'p> = &'a mut dyn FnMut(Solution<'p>) -> ControlFlow<()>;

/// Passes up to `limit` solutions from `list` to `emit`, and tells whether there was any.
pub fn relay<'p>(
    writer: &SolutionWriter,
    monitor: &Monitor,
    limit: u64,
    emit: &mut dyn FnMut(Solution<'p>) -> Result<()>,
    list: impl FnOnce(Take<'_, 'p>) -> Result<(), cover::Error>,
) -> Result<bool> {
    let (mut written, mut left) = (Ok(()), limit);
    let list = || {
        list(&mut |solution| {
            (written, left) = (emit(solution), left - 1);
            let is_done = written.is_err() || left == 0;
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    // A bar would be drawn among the boards.
    let ended = match writer.destination.is_terminal() {
        true => list(),
        false => with_progress("solving", || monitor.progress(), list),
    };
    match ended {
        Err(cover::Error::Cancelled) if left == 0 => {}
        Err(cover::Error::Cancelled) if left < limit => {
            warn("time ran out, so the listing is cut short")
        }
        ended => ended?,
    }
    written.map(|()| left < limit)
}

pub fn how_many(shown: usize, limit: u64, which: Which, monitor: &Monitor) -> String {
    match shown as u64 == limit || monitor.is_cancelled() {
        true => format!("the first {}", grouped(shown)),
        false => counted(shown, which.noun()),
    }
}
