//! What `sample` and `compare` share: the sampler's options, its progress bar and its summary.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use dlx_cli::{Progress, human_time, note, with_progress};
use dlx_cover::Solver;
use dlx_puzzle::study::{Budget, CountJob, Counts, Ending, Gauge, Sample, Sampler, Scan};
use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Calendar, Group, Puzzle, listed};

#[derive(Args, Clone, Debug)]
pub struct SamplerArgs {
    /// Repeat the run that had this seed [default: a new one, which is printed]
    #[arg(long, value_name = "N", help_heading = "Sampler")]
    seed: Option<u64>,
    /// The corner where the row-by-row search for a free position starts
    #[arg(long, default_value = "random", help_heading = "Sampler")]
    scan: ScanName,
    /// Stop once this percentage of the solvable dates is found
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = parse_percent)]
    #[arg(help_heading = "Sampler")]
    coverage: f64,
    /// Stop after at most this many attempts, such as 5000000 or 5M [default: give up by 1G, or
    /// sooner on a large board]
    #[arg(long, value_name = "N", value_parser = parse_attempts, help_heading = "Sampler")]
    pub attempts: Option<u64>,
    /// Aim for every set of cells that can stay open, not only the dates
    #[arg(long, visible_alias = "all", help_heading = "Sampler")]
    all_pairs: bool,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum ScanName {
    Random,
    TopLeft,
}

impl SamplerArgs {
    /// The table whose rows the sampler aims for.
    pub fn job<'p>(&self, puzzle: &'p Puzzle) -> Result<CountJob<'p>> {
        let (job, no_calendar) =
            (Sampler::table(puzzle, self.all_pairs)?, Calendar::of(puzzle).err());
        // Say so if a mistake in a calendar makes it count as another kind of puzzle.
        let has_months = puzzle.board().has_group(Group::Month);
        let why = Calendar::misread(puzzle.board()).or(no_calendar.filter(|_| has_months));
        if let Some(why) = why.filter(|_| !self.all_pairs) {
            note(format_args!("note: the rows are sets of open cells, not dates, because {why}"));
        }
        Ok(job)
    }

    pub fn sampler(
        &self,
        puzzle: &Puzzle,
        time_limit: Option<Duration>,
        solver: &Solver,
    ) -> Sampler {
        let mut sampler =
            Sampler::new(puzzle, self.seed.unwrap_or_else(crate::search::fresh_seed), solver);
        sampler.scan = match self.scan {
            ScanName::Random => Scan::Random,
            ScanName::TopLeft => Scan::TopLeft,
        };
        sampler.budget = self.attempts.map_or(sampler.budget, Budget::AtMost);
        (sampler.coverage, sampler.time_limit) = (Some(self.coverage), time_limit);
        sampler
    }
}

/// Runs the sampler under a progress bar of the rows found.
pub fn watch<'j>(sampler: &Sampler, counts: &Counts<'j>, interrupt: &AtomicBool) -> Sample<'j> {
    let (gauge, solvable) = (Gauge::default(), counts.solvable());
    let goal = rows(counts.job(), solvable, "");
    let poll = || {
        let (covered, attempts) = (gauge.covered(), grouped(gauge.attempts()));
        Progress {
            fraction: covered as f64 / solvable.max(1) as f64,
            detail: format!("{} of {goal}, {attempts} attempts", grouped(covered)),
        }
    };
    with_progress("sampling", poll, || sampler.run(counts, &gauge, &|| interrupt.load(Relaxed)))
}

/// So many rows of a table, in words.
pub fn rows(job: &CountJob<'_>, number: usize, adjective: &str) -> String {
    counted(number, &format!("{adjective}{}", job.row_noun()))
}

/// What a run found and why it ended, a line at a time.
pub fn summary(sampler: &Sampler, sample: &Sample<'_>) -> Vec<String> {
    let (counts, job, hits) = (&sample.counts, sample.counts.job(), sample.total_hits());
    let solvable = counts.solvable();
    if solvable == 0 {
        return vec![format!(
            "no {} has a solution, so there is nothing to sample",
            job.row_noun()
        )];
    }
    let mut lines = vec![format!(
        "found {} of {} in {} with --seed {}",
        grouped(sample.covered()),
        rows(job, solvable, "solvable "),
        counted(sample.attempts, "attempt"),
        sampler.seed,
    )];
    let rate = sample.attempts as f64 / sample.time.as_secs_f64().max(1e-9) / 1e6;
    lines.push(format!("time: {}, {rate:.2} M attempts a second", human_time(sample.time)));
    if hits > 0 {
        lines.push(format!(
            "hits: {}, one attempt in {}, on {}{} of the {} solutions",
            grouped(hits),
            grouped((sample.attempts + hits / 2) / hits),
            if sample.is_distinct_exact { "" } else { ">=" },
            grouped(sample.distinct),
            grouped(counts.total()),
        ));
    }
    let unhit = (0..sample.hits.len()).filter(|&row| sample.hits[row] == 0);
    let (unsolvable, missed): (Vec<_>, Vec<_>) =
        unhit.partition(|&row| counts.values()[row].is_zero());
    for (title, list) in [("not found", missed), ("unsolvable", unsolvable)] {
        // A puzzle that leaves nothing open has one row, and that has no name.
        if !list.is_empty() && job.puzzle().open_area() > 0 {
            let name = |&row: &usize| {
                job.puzzle().board().describe(job.row(row)).replace(" and ", "+").replace(", ", "+")
            };
            let (shown, hidden) = list.split_at(if list.len() > 7 { 5 } else { list.len() });
            let more = (!hidden.is_empty()).then(|| format!("{} more", grouped(hidden.len())));
            lines.push(format!("{title}: {}", listed(shown.iter().map(name).chain(more))));
        }
    }
    lines.extend(match sample.ending {
        Ending::Covered | Ending::Interrupted => None,
        Ending::AttemptLimit => Some("stopped at the limit on attempts".to_owned()),
        Ending::TimeLimit => Some("stopped at the time limit".to_owned()),
        Ending::GaveUp => {
            Some("gave up: hits are too rare to finish; --attempts N goes on for longer".to_owned())
        }
    });
    lines
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').trim().parse().ok();
    let percent = percent.filter(|&percent| percent > 0.0 && percent <= 100.0);
    percent.ok_or("give a percentage above 0 and up to 100, such as 90")
}

fn parse_attempts(text: &str) -> Result<u64, &'static str> {
    let mut text = text.trim().to_ascii_lowercase().replace('_', "");
    // A comma is taken only where it cannot be a decimal one.
    if text.split(',').skip(1).all(|group| group.len() == 3 && group.parse::<u16>().is_ok()) {
        text = text.replace(',', "");
    }
    for (unit, power) in [('k', 3), ('m', 6), ('g', 9)] {
        text = text.strip_suffix(unit).map_or(text.clone(), |number| format!("{number}e{power}"));
    }
    let is_whole = |number: &f64| number.fract() == 0.0 && *number < u64::MAX as f64;
    let number = text.parse().ok().or_else(|| Some(text.parse().ok().filter(is_whole)? as u64));
    number.filter(|&number| number > 0).ok_or("give a whole number from 1, such as 5000000 or 5M")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_read_as_people_write_them() {
        for text in ["1500000", "1,500,000", "1_500_000", "1.5M", "1500k", "1.5e6", "0.0015G"] {
            assert_eq!(parse_attempts(text), Ok(1_500_000), "{text}");
        }
        assert_eq!(parse_attempts("18446744073709551615"), Ok(u64::MAX));
        for text in ["", "0", "-5", "1.5", "1,5M", "1e30", "M", "inf", "nan", "lots"] {
            assert!(parse_attempts(text).is_err(), "{text}");
        }
    }
}
