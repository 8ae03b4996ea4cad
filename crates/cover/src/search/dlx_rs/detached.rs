//! The crate cannot be stopped between two solutions, so it runs on a thread that can be left behind.
//! That thread ends when it next has a solution to tell.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::OptionId;
use crate::lists::Lists;

/// A row's first column, which copy of its piece it places, and its option.
type Name = (usize, usize, OptionId);

const PATIENCE: Duration = Duration::from_millis(10);
/// The thread stays ahead of its reader by about so many bytes of solutions.
const AHEAD_BYTES: usize = 1 << 20;

pub(super) enum Detached {
    Beside(Receiver<Vec<Name>>, Option<JoinHandle<()>>),
    /// Where no thread can be started.
    Here(Option<dlx_rs::Solver<Name>>),
}

impl Detached {
    /// The primary columns go up to the first of the `ends`, and the others to the second.
    pub fn new(ends: [usize; 2], names: Vec<Name>, rows: Lists<usize>) -> Self {
        let matrix = Arc::new((names, rows));
        let solver = move || {
            let (mut solver, (names, rows)) =
                (dlx_rs::Solver::new_optional(ends[0], ends[1] - ends[0]), &*matrix);
            names.iter().zip(rows.iter()).for_each(|(&name, row)| _ = solver.add_option(name, row));
            // The crate panics on a problem without options.
            (!names.is_empty()).then_some(solver)
        };
        let (sender, solutions) =
            mpsc::sync_channel((AHEAD_BYTES / size_of::<Name>() / ends[0]).min(256));
        let its_own = solver.clone();
        let work =
            move || _ = its_own().into_iter().flatten().try_for_each(|found| sender.send(found));
        thread::Builder::new()
            .spawn(work)
            .map_or_else(|_| Self::Here(solver()), |thread| Self::Beside(solutions, Some(thread)))
    }

    /// The next solution, unless `check_in` breaks the waiting off.
    pub fn next(
        &mut self,
        mut check_in: impl FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<(), Option<Vec<Name>>> {
        loop {
            check_in()?;
            return ControlFlow::Continue(match self {
                Self::Here(solver) => solver.as_mut().and_then(Iterator::next),
                Self::Beside(solutions, thread) => match solutions.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) => continue,
                    Ok(solution) => Some(solution),
                    // A panic in the crate must not pass for the end of its solutions.
                    Err(RecvTimeoutError::Disconnected) => {
                        match thread.take().map(JoinHandle::join) {
                            Some(Err(panic)) => std::panic::resume_unwind(panic),
                            _ => None,
                        }
                    }
                },
            });
        }
    }
}
