//! `merge`: what a command would have printed, from the parts that its shards wrote.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use dlx_cli::{TableArgs, TableStyle};
use serde::Deserialize;

use crate::part;

/// The `job` line of a part.
#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    job: Job,
    #[serde(flatten)]
    style: TableStyle,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
enum Job {
    Count(crate::count_part::CountRequest),
    Cover(crate::cover::CoverRequest),
    Design(crate::design::DesignRequest),
}

#[derive(Args)]
pub struct MergeArgs {
    /// One part for each shard; a directory stands for its .part files, and - for standard input
    #[arg(required = true, value_name = "PART", value_hint = ValueHint::AnyPath)]
    parts: Vec<PathBuf>,
    /// For parts of `design`: write the best set as a puzzle file [default: the shards' --save]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
}

impl MergeArgs {
    pub fn run(self) -> Result<()> {
        self.table.output.open()?;
        let parts = part::gather(&self.parts)?;
        let Request { job, style } = parts.job()?;
        ensure!(
            self.save.is_none() || matches!(job, Job::Design(_)),
            "--save applies only to parts of `design`; use -o FILE for the result"
        );
        let table = self.table.or_style(style);
        match job {
            Job::Count(request) => request.merge(parts, &table),
            Job::Cover(request) => crate::cover::merge(request.report, parts, &table),
            Job::Design(request) => request.merge(parts, &table, self.save.as_deref()),
        }
    }
}
