//! Everything on stderr but errors: notes, summaries and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use dlx_cover::locked;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

static QUIET: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Whether `BAR` holds one, for a signal handler, which cannot take the lock.
static HAS_BAR: AtomicBool = AtomicBool::new(false);

/// How long a job runs before it gets a bar.
const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Silences notes and progress bars.
pub(super) fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

/// Prints a summary on stderr, unless the program is quiet.
pub fn note(message: impl Display) {
    if !QUIET.load(Ordering::Relaxed) {
        say(message);
    }
}

/// Prints a warning on stderr, however quiet the program is.
pub fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// Prints a line on stderr, however quiet the program is.
pub fn say(message: impl Display) {
    let line = format!("{message}\n");
    // A closed stderr is no reason to lose the result.
    let print = || drop(io::stderr().write_all(line.as_bytes()));
    match &*bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// A duration in the unit that suits it.
pub fn human_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..120.0 => format!("{seconds:.2} s"),
        _ => HumanDuration(time).to_string(),
    }
}

/// How far a job has come.
#[derive(Debug, Default)]
pub struct Progress {
    /// The share that is done, from 0 to 1.
    pub fraction: f64,
    /// Shown after the bar. Where it is empty, the bar shows an estimate of the time left.
    pub detail: String,
}

impl From<f64> for Progress {
    fn from(fraction: f64) -> Self {
        Progress { fraction, detail: String::new() }
    }
}

/// Runs `work` on this thread. On a terminal, once it has taken a moment, a bar shows `poll`.
pub fn with_progress<T, P: Into<Progress>>(
    label: &str,
    poll: impl Fn() -> P + Send,
    work: impl FnOnce() -> T,
) -> T {
    if QUIET.load(Ordering::Relaxed) || !io::stderr().is_terminal() {
        return work();
    }
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Where no thread can be started, the work goes on without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let start = Instant::now();
            let mut wait = DELAY;
            while finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                draw(label, poll().into(), start.elapsed());
                wait = REFRESH;
            }
            clear();
        });
        let _running = running;
        work()
    })
}

/// The time that is left at this rate, and the memory that a search holds and may come to hold.
pub fn forecast(fraction: f64, elapsed: Duration, (held, most): (usize, usize)) -> String {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1. / fraction - 1.)).ok();
    let time =
        left.map(|left| format!("about {} left", HumanDuration(left.max(Duration::from_secs(1)))));
    let memory = match (held >> 20, most >> 20) {
        (0, _) => None,
        (held, most) if most > held + held / 4 => {
            Some(format!("{held} MB, perhaps up to {most} MB"))
        }
        (held, _) => Some(format!("{held} MB")),
    };
    Vec::from_iter(time.into_iter().chain(memory)).join("; ")
}

fn draw(label: &str, Progress { fraction, mut detail }: Progress, elapsed: Duration) {
    if detail.is_empty() {
        detail = forecast(fraction, elapsed, (0, 0));
    }
    let mut slot = bar();
    HAS_BAR.store(true, Ordering::Relaxed);
    let bar = slot.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{prefix} {bar:28.cyan} {percent:>3}% {wide_msg}");
        let style = style.expect("the template is valid");
        ProgressBar::new(STEPS).with_style(style).with_prefix(label.to_owned())
    });
    bar.set_position((fraction * STEPS as f64) as u64);
    bar.set_message(detail);
}

pub(super) fn clear() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
        HAS_BAR.store(false, Ordering::Relaxed);
    }
}

pub(super) fn has_bar() -> bool {
    HAS_BAR.load(Ordering::Relaxed)
}

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    locked(&BAR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forecast_has_what_is_known() {
        let after_a_minute = |done, held: usize, most: usize| {
            forecast(done, Duration::from_secs(60), (held << 20, most << 20))
        };
        assert_eq!(
            after_a_minute(0.25, 100, 900),
            "about 3 minutes left; 100 MB, perhaps up to 900 MB"
        );
        assert_eq!(after_a_minute(0.0, 100, 110), "100 MB");
        assert_eq!(after_a_minute(0.75, 0, 0), "about 20 seconds left");
    }
}
