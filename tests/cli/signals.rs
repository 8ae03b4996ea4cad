//! Signals, sent to real processes: each ends the program, and leaves only what was there.

#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use libc::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

use crate::common::{Scratch, program};
use crate::cover::queens;

const FATAL: [i32; 9] =
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT];

/// A command in a process group of its own, which is killed if the test fails.
pub struct Running(Child);

impl Running {
    /// Starts it with just these signals ignored, whatever the tests inherited.
    pub fn start(mut command: Command, ignored: &'static [i32]) -> Self {
        let prepare = || {
            for signal in FATAL {
                let action = if ignored.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
                // SAFETY: neither action runs any code.
                unsafe { libc::signal(signal, action) };
            }
            // SAFETY: the pointer is to a limit that outlives the call.
            unsafe {
                libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 })
            };
            Ok(())
        };
        // SAFETY: `prepare` makes only system calls, as is required after a fork.
        unsafe { command.pre_exec(prepare) };
        Running(command.process_group(0).stderr(Stdio::piped()).spawn().unwrap())
    }

    pub fn id(&self) -> i32 {
        self.0.id() as i32
    }

    /// The processor time that it has spent in user mode, in hundredths of a second.
    #[cfg(target_os = "linux")]
    pub fn ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.id())).unwrap();
        stat.split(' ').nth(13).unwrap().parse().unwrap()
    }

    #[track_caller]
    pub fn wait_until(&self, mut is_ready: impl FnMut() -> bool) {
        let start = Instant::now();
        while !is_ready() {
            assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Signals the whole group, as a terminal does.
    pub fn send(&self, signal: i32) {
        // SAFETY: it takes no pointer, and the group is ours until its leader is waited for.
        unsafe { libc::killpg(self.id(), signal) };
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Asserts that it is killed by this signal, and returns its stderr.
    #[track_caller]
    pub fn dies_of(mut self, signal: i32) -> String {
        let mut stderr = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        let status = self.0.wait().unwrap();
        assert_eq!(status.signal(), Some(signal), "{status}: {stderr}");
        stderr
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            self.send(libc::SIGKILL);
            let _ = self.0.wait();
        }
    }
}

/// An endless listing that is to replace an old one.
struct Listing(Scratch);

impl Listing {
    const ARGS: [&str; 6] = ["cover", "queens", "--list", "--threads=2", "-o", "list"];

    fn new() -> Self {
        let scratch = Scratch::new();
        scratch.file("queens", queens(18));
        scratch.file("list", "old");
        Listing(scratch)
    }

    /// Returns once the listing is under way.
    fn start(&self, mut command: Command, ignored: &'static [i32]) -> Running {
        command.current_dir(self.0.path(""));
        let running = Running::start(command, ignored);
        running.wait_until(|| self.written() > 0);
        running
    }

    fn written(&self) -> u64 {
        let hidden = self.0.names().into_iter().filter(|name| name.starts_with('.'));
        hidden.filter_map(|name| fs::metadata(self.0.path(&name)).ok()).map(|file| file.len()).sum()
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!(self.0.names(), ["list", "queens"]);
        assert_eq!(fs::read_to_string(self.0.path("list")).unwrap(), "old");
    }
}

#[test]
fn the_program_dies_of_each_signal_and_leaves_nothing() {
    let listing = Listing::new();
    for signal in FATAL {
        let running = listing.start(program(&Listing::ARGS), &[]);
        running.send(signal);
        let said = running.dies_of(signal);
        match signal {
            // A batch is counted once it is written, so the number may still be 0.
            SIGINT => {
                assert!(said.starts_with("interrupted: >=") && said.ends_with(" solutions\n"))
            }
            _ => assert_eq!(said, ""),
        }
        listing.assert_untouched();
    }
}

#[test]
fn a_signal_at_any_moment_of_the_start_leaves_nothing() {
    let listing = Listing::new();
    for delay in 0..100 {
        let mut command = program(&Listing::ARGS);
        command.current_dir(listing.0.path(""));
        let running = Running::start(command, &[]);
        std::thread::sleep(Duration::from_micros(50 * delay));
        running.send(SIGTERM);
        running.dies_of(SIGTERM);
        listing.assert_untouched();
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    // As under `nohup`, and in the background of a script.
    let listing = Listing::new();
    let running = listing.start(program(&Listing::ARGS), &[SIGHUP, SIGINT]);
    running.send(SIGHUP);
    running.send(SIGINT);
    let written = listing.written();
    running.wait_until(|| listing.written() > written);
    running.send(SIGTERM);
    running.dies_of(SIGTERM);
    listing.assert_untouched();
}

#[test]
fn ctrl_c_ends_a_shell_loop() {
    let (listing, mut shell) = (Listing::new(), Command::new("bash"));
    let script = r#"for round in 1; do "$@"; touch went-on; done"#;
    shell.args(["-c", script, "loop", env!("CARGO_BIN_EXE_dlx-calendar")]).args(Listing::ARGS);
    let running = listing.start(shell, &[]);
    running.send(SIGINT);
    running.dies_of(SIGINT);
    listing.assert_untouched();
}
