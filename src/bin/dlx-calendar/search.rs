//! The options of every command that searches, and its progress bar.

use clap::{Args, ValueEnum};
use dlx_calendar::cover::{Engine, Monitor, Solver};
use dlx_calendar::output::with_progress;

/// `--memory-limit`.
#[derive(Args, Clone, Debug)]
pub struct SearchArgs {
    /// Past this much memory, change to a slower method with the same answer
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    #[arg(help_heading = "Search")]
    pub memory_limit: usize,
}

impl SearchArgs {
    pub fn solver(&self) -> Solver {
        Solver::new().memory_limit(self.memory_limit)
    }
}

/// `--engine` and `--memory-limit`.
#[derive(Args, Clone, Debug)]
pub struct EngineArgs {
    /// The search method; all give the same answer
    #[arg(long, default_value = "auto", help_heading = "Search")]
    engine: EngineName,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum EngineName {
    Auto,
    Sweep,
    Dlx,
    DlxRs,
}

impl EngineArgs {
    pub fn solver(&self) -> Solver {
        self.search.solver().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Sweep => Engine::Sweep,
            EngineName::Dlx => Engine::Dlx,
            EngineName::DlxRs => Engine::DlxRs,
        })
    }
}

/// Runs `search` under a progress bar. Its solver reports to the monitor that is returned.
pub fn watched<T>(label: &str, solver: Solver, search: impl FnOnce(&Solver) -> T) -> (T, Monitor) {
    let monitor = Monitor::new();
    let solver = solver.monitor(&monitor);
    (with_progress(label, || monitor.progress(), || search(&solver)), monitor)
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
    use super::parse_size;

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
