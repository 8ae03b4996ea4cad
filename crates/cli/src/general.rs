//! The options and commands that both programs have, other than those for output.

use std::sync::{Once, OnceLock};
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, Args, value_parser};
use dlx_cover::Monitor;
use dlx_cover::memory::{Caps, USUAL_LIMIT};

use super::{Destination, heap, note, progress, threads};

/// `--quiet` and `--threads`.
#[derive(Args, Clone, Debug)]
pub struct GeneralArgs {
    /// Print nothing on stderr but warnings and errors
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The command's `--memory-limit`, which the heap has to know before there are threads.
    #[arg(skip)]
    memory_limit: Option<usize>,
}

impl GeneralArgs {
    /// Looks up the `--memory-limit` of whichever command was given.
    pub fn note_limit(&mut self, matches: &ArgMatches) {
        let command = matches.subcommand().map(|(_, command)| command);
        self.memory_limit = command.and_then(|it| it.try_get_one("memory_limit").ok()?.copied());
    }

    fn start_threads(&self, joins: bool) -> Result<()> {
        self.silence();
        let limit = Caps::get().fit(self.memory_limit.unwrap_or(USUAL_LIMIT));
        threads::start(self.threads.map(usize::from), joins, limit)
    }

    /// Applies `--quiet` alone, for a command that does not search.
    pub fn silence(&self) {
        progress::set_quiet(self.quiet);
    }

    /// Applies the options. Every search runs in rayon's global pool.
    pub fn apply(&self) -> Result<()> {
        self.start_threads(false)
    }

    /// Like [`apply`](Self::apply), but makes this thread one of the pool's, so that a short command
    /// wakes no other. The command must then never block on work that it has spawned in the pool.
    pub fn apply_and_join(&self) -> Result<()> {
        self.start_threads(true)
    }
}

/// `--memory-limit`.
#[derive(Args, Clone, Debug)]
pub struct MemoryArg {
    /// Let the search use this much memory, such as 500M; one that needs more runs more slowly, to
    /// the same answer [default: 2G, or what ulimit and cgroups leave]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Search")]
    memory_limit: Option<usize>,
}

impl MemoryArg {
    /// The limit, lowered to fit the system's caps. From the first call on, the heap keeps to it.
    pub fn bytes(&self) -> usize {
        static APPLIED: Once = Once::new();
        let limit = Caps::get().fit(self.memory_limit.unwrap_or(USUAL_LIMIT));
        APPLIED.call_once(|| {
            heap::keep_within(limit);
            if self.memory_limit.is_some_and(|asked| limit < asked) {
                let megabytes = limit >> 20;
                note(format_args!(
                    "note: the system's limits lower --memory-limit to {megabytes}M"
                ));
            }
        });
        limit
    }
}

/// `--time-limit`.
#[derive(Args, Clone, Debug)]
pub struct TimeArg {
    /// Stop searching after this long, such as 30s or 5m; a partial result is marked as such
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Search")]
    pub time_limit: Option<Duration>,
    #[arg(skip)]
    clock: OnceLock<Monitor>,
}

impl TimeArg {
    /// A new monitor, with the time limit of the whole command. Its clock starts at the first call.
    pub fn monitor(&self) -> Monitor {
        self.clock.get_or_init(|| self.monitor_from_now()).beside()
    }

    /// A monitor with a clock of its own.
    pub fn monitor_from_now(&self) -> Monitor {
        self.time_limit.map_or_else(Monitor::new, Monitor::with_time_limit)
    }
}

/// Reads `30s`, `1h 30m`, `500ms` and the like, or a number of seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => text.parse::<jiff::SignedDuration>().ok().and_then(|time| time.try_into().ok()),
    };
    time.filter(|time| !time.is_zero()).ok_or("give a time above zero, such as 30s, 5m or 2h")
}

/// Prints the completion script of `command` for `shell`.
pub fn print_completions(shell: clap_complete::Shell, mut command: clap::Command) -> Result<()> {
    // Collected first, because the generator panics on a closed pipe.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Destination::open(None)?.write_bytes(script)
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" | "B" => Some(0),
        unit => {
            let letter = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
            ["K", "M", "G", "T"].iter().position(|&known| known == letter).map(|at| at as i32 + 1)
        }
    };
    match (number.trim().parse::<f64>(), unit) {
        (Ok(number @ 0.0..), Some(unit)) => Ok((number * 1024f64.powi(unit)) as usize),
        _ => Err("give a size such as 500M or 2G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_people_write_them() {
        for text in ["90", "90s", "1.5m", "1m30s", "1 min 30 sec", "90000ms"] {
            assert_eq!(parse_time(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["", "0", "0s", "-3s", "-3", "inf", "nan", "soon"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_read_as_people_write_them() {
        for text in ["1.5G", "1536m", "1.5 GiB", "1.5gb", "1610612736"] {
            assert_eq!(parse_size(text), Ok(3 << 29), "{text}");
        }
        for text in ["", "G", "-1G", "2X", "lots"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
