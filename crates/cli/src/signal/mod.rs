//! Signals. One that ends the program first removes its unfinished files and its progress bar.
//!
//! The program then dies of the signal itself, which is how a shell knows to leave its loop. A
//! signal that was ignored when the program started, as under `nohup`, stays ignored.
//!
//! [`receive`] may interrupt any thread at any point, so it takes no lock and allocates nothing.

#[cfg_attr(not(unix), path = "windows.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod system;

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, OnceLock};

pub(super) use system::install;

/// The number of Ctrl-C, on every system.
pub(super) const INTERRUPT: i32 = 2;

static CATCH_NEXT: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicBool = AtomicBool::new(false);

/// While `DEFERS` is set, a signal only sets `STOPPING`, and `DEFERRED` keeps the number of the first.
static DEFERS: AtomicBool = AtomicBool::new(false);
static STOPPING: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicI32 = AtomicI32::new(0);

/// The signal that is ending the program, or 0. A signal sets this and then reads `HELD`, and a
/// [`Hold`] does the reverse, so at least one of the two sees the other.
static PENDING: AtomicI32 = AtomicI32::new(0);
static HELD: AtomicBool = AtomicBool::new(false);

/// The unfinished files. The list only grows, so that it can be read at any moment; the name of a
/// file that was finished no longer exists.
static UNFINISHED: FileList = FileList(OnceLock::new());

struct FileList(OnceLock<Box<(system::FileName, FileList)>>);

fn unfinished_files() -> impl Iterator<Item = &'static (system::FileName, FileList)> {
    std::iter::successors(UNFINISHED.0.get(), |link| link.1.0.get()).map(Box::as_ref)
}

/// Makes the next Ctrl-C raise the returned flag instead of ending the program.
pub fn catch_interrupt() -> &'static AtomicBool {
    CATCH_NEXT.store(true, SeqCst);
    &CAUGHT
}

/// Ends what [`catch_interrupt`] began. A Ctrl-C that was caught now ends the program.
pub fn release_interrupt() {
    CATCH_NEXT.store(false, SeqCst);
    if CAUGHT.load(SeqCst) {
        receive(INTERRUPT);
    }
}

/// Makes signals set the returned flag instead of ending the program. QUIT and ABRT still end it.
pub fn defer_signals() -> &'static AtomicBool {
    DEFERS.store(true, SeqCst);
    &STOPPING
}

/// Ends what [`defer_signals`] began. A signal that has come now ends the program.
pub fn release_signals() {
    DEFERS.store(false, SeqCst);
    if is_stopping() {
        end(DEFERRED.load(SeqCst));
    }
}

pub(super) fn is_stopping() -> bool {
    STOPPING.load(SeqCst)
}

/// Delays signals until it is dropped, so that none comes between creating a file and registering it.
pub(super) struct Hold {
    _only: MutexGuard<'static, ()>,
}

impl Hold {
    pub fn new() -> Self {
        static ONLY: Mutex<()> = Mutex::new(());
        let hold = Hold { _only: dlx_cover::locked(&ONLY) };
        HELD.store(true, SeqCst);
        end_if_pending();
        hold
    }

    /// Has the file removed if a signal ends the program.
    pub fn remove_on_signal(&self, path: &Path) {
        let last = unfinished_files().last().map_or(&UNFINISHED, |(_, rest)| rest);
        last.0.get_or_init(|| Box::new((system::file_name(path), FileList(OnceLock::new()))));
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        HELD.store(false, SeqCst);
        end_if_pending();
    }
}

fn receive(signal: i32) {
    if DEFERS.load(SeqCst) && !system::AT_ONCE.contains(&signal) {
        let _ = DEFERRED.compare_exchange(0, signal, SeqCst, SeqCst);
        return STOPPING.store(true, SeqCst);
    } else if signal == INTERRUPT && CATCH_NEXT.swap(false, SeqCst) {
        return CAUGHT.store(true, SeqCst);
    }
    PENDING.store(signal, SeqCst);
    if !HELD.load(SeqCst) {
        end(signal);
    }
}

fn end_if_pending() {
    match PENDING.load(SeqCst) {
        0 => {}
        signal => end(signal),
    }
}

/// Cleans up, and dies of the signal.
pub(super) fn end(signal: i32) -> ! {
    clean_up();
    system::die(signal)
}

/// Removes the unfinished files and the progress bar.
pub(super) fn clean_up() {
    unfinished_files().for_each(|(file, _)| system::remove(file));
    system::clear_bar();
}
