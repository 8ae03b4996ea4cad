//! Ending a search early: at its time limit, or on Ctrl-C with a line that says how far it came.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use dlx_cli::{catch_interrupt, exit, release_interrupt, say};

/// Ctrl-C is answered within this time.
const POLL: Duration = Duration::from_millis(40);

/// Runs `search` on this thread, and prints `so_far` if Ctrl-C ends it. Returns whether time ran out.
pub fn watch(
    so_far: impl Fn() -> String + Send,
    search: impl FnOnce() -> Result<()>,
) -> Result<bool> {
    let (running, finished) = mpsc::channel::<()>();
    let watch = move || {
        let interrupted = catch_interrupt();
        while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout)
            && !interrupted.load(SeqCst)
        {}
        if interrupted.load(SeqCst) {
            say(format_args!("interrupted: {}", so_far()));
        }
        release_interrupt();
    };
    thread::scope(|scope| {
        // Where no thread can be started, Ctrl-C ends the program without that line.
        let (_running, _) = (running, thread::Builder::new().spawn_scoped(scope, watch));
        exit::is_cut_short(search())
    })
}
