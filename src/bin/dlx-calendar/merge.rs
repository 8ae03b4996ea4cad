//! `merge`: what a command would have printed, from the parts that its shards wrote.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use dlx_calendar::output::{TableArgs, part};

use crate::shard::{Job, Request};

#[derive(Args)]
pub struct MergeArgs {
    /// One part for each shard; a directory stands for its .part files, and - for standard input
    #[arg(required = true, value_name = "PART", value_hint = ValueHint::AnyPath)]
    parts: Vec<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
}

impl MergeArgs {
    pub fn run(self) -> Result<()> {
        self.table.output.open()?;
        let parts = part::gather(&self.parts)?;
        let Request { job, style } = parts.job()?;
        let table = self.table.or_style(style);
        match job {
            Job::Count(request) => request.merge(parts, &table),
            Job::Cover { report } => crate::cover::merge(report, parts, &table),
        }
    }
}
