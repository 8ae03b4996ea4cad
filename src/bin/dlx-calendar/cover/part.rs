//! The part that a shard of `cover` writes, and what `merge` makes of several.

use anyhow::{Context, Result};
use dlx_cli::{TableArgs, warn};
use dlx_cover::format::Document;
use dlx_puzzle::text::printable;
use serde::{Deserialize, Serialize};

use super::Report;
use super::search::{Found, Run};
use crate::part::{Fingerprint, Parts};
use crate::shard::{Job, PartWriter, warn_of_lost_merging};

/// What `cover` was asked for.
#[derive(Serialize, Deserialize)]
pub struct CoverRequest {
    pub report: Report,
}

impl Job for CoverRequest {
    const COMMAND: &str = "cover";

    fn is_listing(&self) -> bool {
        self.report != Report::Count
    }
}

/// A line of a part.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Record<Text> {
    Solution(Text),
    /// The last of each part. A shard that ran out of time has `>=` before its number.
    Total {
        solutions: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<u64>,
    },
}

pub fn write(search: &Run, part: &PartWriter) -> Result<Found> {
    if search.report == Report::Count && search.limit.is_none() {
        warn_of_lost_merging(part.shard, &search.document.problem, &search.solver);
    }
    let mut found = Found::default();
    let input = fingerprint(search.document, search.report);
    part.write(CoverRequest { report: search.report }, &input, |records| {
        found = search.run(|lines| {
            lines.lines().try_for_each(|line| records.push(&Record::Solution(line)))
        })?;
        records.push(&Record::<&str>::Total { solutions: found.to_string(), limit: search.limit })
    })?;
    Ok(found)
}

pub fn fingerprint(document: &Document, report: Report) -> Fingerprint {
    let (mut input, mut text) = (Fingerprint::default(), String::new());
    input.problem(&document.problem);
    // Names matter only where they are printed.
    for option in document.problem.options().filter(|_| report == Report::Show) {
        text.clear();
        document.spell(option, &mut text);
        input.text(&text);
    }
    input
}

/// Prints the result of a job from its parts. If they have different limits, the least applies.
pub fn merge(report: Report, mut parts: Parts, table: &TableArgs) -> Result<()> {
    report.check(table)?;
    let writer = table.open()?;
    let (mut found, mut least) = (Found::default(), None);
    for record in parts.records::<Record<String>>()? {
        if let Record::Total { solutions, limit } = record? {
            let number = solutions.trim_start_matches(">=");
            found.solutions += &number.parse().context("a part has a count that is no number")?;
            found.is_cut_short |= number != solutions;
            least = least.into_iter().chain(limit).min();
        }
    }
    if found.is_cut_short && !found.reaches(least) {
        warn("a shard stopped at its --time-limit, so there may be more solutions");
    }
    if report == Report::Count {
        return writer.write_number("solutions", found.value(least));
    }
    writer.destination.stream(|out| {
        let mut room = least.unwrap_or(u64::MAX);
        for record in parts.records::<Record<String>>()? {
            if let (Record::Solution(line), 1..) = (record?, room) {
                writeln!(out, "{}", printable(&line))?;
                room -= 1;
            }
        }
        Ok(())
    })
}
