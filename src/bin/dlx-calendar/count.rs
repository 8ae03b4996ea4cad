//! `count`: one number, or a table of them.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, ValueHint};
use dlx_cli::{TableArgs, TableFormat, exit, human_time, note, warn};
use dlx_cover::shard::Shard;
use dlx_cover::{Checkpoint, Count, Solver};
use dlx_output::{Table, heat};
use dlx_puzzle::study::{CountJob, Fingerprint, Query, Question, StoredJob, Usage, Which};
use dlx_puzzle::text::counted;
use dlx_puzzle::{Open, Placed, Puzzle};

use crate::checkpoint::CheckpointArgs;
use crate::count_part::CountRequest;
use crate::count_refined::{by_copies, for_each_line};
use crate::count_report::Report;
use crate::pictures::PictureWriter;
use crate::position::PositionArgs;
use crate::search::{EngineArgs, watched};
use crate::select::{PuzzleArgs, WhenArgs, days};
use crate::shard::{ShardArg, Target};
use crate::verify::{VerifyArg, report, verifying};

#[derive(Args, Debug)]
#[command(group = ArgGroup::new("calendar").args(["dates", "grid", "from", "to"]).multiple(true))]
#[command(mut_arg("verify", |it| it.conflicts_with("shard")))]
#[command(mut_arg("checkpoint", |it| it.conflicts_with_all(["stats", "usage"])))]
pub struct CountArgs {
    #[command(flatten)]
    when: WhenArgs,
    /// A row for every set of cells that can stay open
    #[arg(long, visible_alias = "all", conflicts_with_all = ["WhenArgs", "calendar"])]
    #[arg(help_heading = "Table")]
    all_pairs: bool,
    /// A row for every real date, and every weekday if the board has them
    #[arg(long, conflicts_with = "WhenArgs", help_heading = "Table")]
    dates: bool,
    /// Print the dates as a grid, with a row for each month and a column for each day
    #[arg(long, conflicts_with_all = ["WhenArgs", "from", "to", "stats"], help_heading = "Table")]
    grid: bool,
    /// A row for each calendar day from this one [default: today]
    #[arg(long, value_name = "DATE", requires = "to", conflicts_with = "WhenArgs")]
    #[arg(help_heading = "Table")]
    from: Option<String>,
    /// The last of those days
    #[arg(long, value_name = "DATE", conflicts_with = "WhenArgs", help_heading = "Table")]
    to: Option<String>,
    /// A row for each number of copies of this piece
    #[arg(long, value_name = "PIECE", conflicts_with_all = ["all_pairs", "calendar", "each", "stats", "distinct", "shard", "heat_map", "usage"])]
    #[arg(help_heading = "Table")]
    by: Option<String>,
    /// A row for each line of this file, which is a date or labels; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Table")]
    #[arg(conflicts_with_all = ["WhenArgs", "all_pairs", "calendar", "stats", "shard", "heat_map", "usage"])]
    each: Option<PathBuf>,
    /// Add the columns face_up, min_flips and forcing_placements
    #[arg(long, help_heading = "Table")]
    stats: bool,
    /// Count solutions that are rotations or reflections of each other as one
    #[arg(long, conflicts_with_all = ["stats", "usage"], help_heading = "Table")]
    distinct: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    verify: VerifyArg,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Also draw the table as a heat map, in an SVG or PNG file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    #[arg(conflicts_with = "shard")]
    heat_map: Option<PathBuf>,
    /// Add the sheets of `usage` to the workbook
    #[arg(long, conflicts_with_all = ["shard", "from", "to"], help_heading = "Output")]
    usage: bool,
}

impl CountArgs {
    pub fn run(&self) -> Result<()> {
        let started = Instant::now();
        let puzzle = self.puzzle.load()?;
        if self.by.is_some() || self.each.is_some() {
            return self.refined(&puzzle, started);
        }
        let (question, placed) = self.question(&puzzle)?;
        let job = CountJob::new(&puzzle, question, &placed)?;
        if self.distinct {
            puzzle.check_distinct()?;
        }
        let target = self.shard.open(&self.table)?;
        let request = || CountRequest {
            stats: self.stats,
            grid: self.grid,
            distinct: self.distinct,
            job: StoredJob::of(&job),
        };
        if let Some(part) = target.fingerprint_only() {
            return part.identify(request(), &request().fingerprint(&job), None);
        }
        ensure!(
            !self.checkpoint.is_given() || job.marked().len() <= Checkpoint::MOST_MARKS,
            "--checkpoint takes a table of at most {} labels; use --shard",
            Checkpoint::MOST_MARKS
        );
        let (solver, _saving) = self.checkpoint.open(self.engine.solver(), || {
            Ok(Fingerprint::of_table(&job, self.shard.shard.unwrap_or(Shard::WHOLE), self.which()))
        })?;
        let writer = match target {
            Target::Whole(writer) => writer,
            Target::Part(part) => return request().write_part(&job, solver, &part),
        };
        writer.check_rows(job.rows().len())?;
        ensure!(
            !self.usage || writer.format == TableFormat::Xlsx,
            "--usage adds sheets to a workbook; give -o FILE.xlsx, or run `usage` for a table"
        );
        if self.usage && self.all_pairs {
            puzzle.check_table(&Open::Any)?;
        }
        let picture = self
            .heat_map
            .as_ref()
            .map(|path| PictureWriter::for_heat_map(path, &job))
            .transpose()?;

        let result = watched("counting", &solver, |solver| {
            anyhow::Ok(match (self.distinct && !self.verify.is_given(), self.stats) {
                (true, _) => (job.run_distinct(solver)?, None),
                (_, true) => {
                    job.run_with_stats(solver).map(|(counts, stats)| (counts, Some(stats)))?
                }
                _ => (job.run(solver)?, None),
            })
        });
        let is_number = matches!(job.question(), Question::One(_))
            && !self.stats
            && !self.usage
            && !self.verify.is_given();
        if is_number && result.as_ref().is_err_and(exit::is_out_of_time) {
            let found = if self.distinct { Count::default() } else { solver.watcher().found() };
            warn("time ran out, so there may be more solutions");
            return writer.write_number("solutions", format!(">={found}"));
        }
        let (mut counts, stats) = result?;
        if let Some(mut verifier) = self.verify.start() {
            verifying(&solver, |solver| verifier.table(&counts, solver))?;
            if self.distinct {
                counts = watched("counting", &solver, |solver| counts.up_to_symmetry(solver))?;
            }
            report(&verifier, self.distinct);
        }
        let ask = |solver: &Solver| Usage::of(job.encoding(), solver);
        let usage = self
            .usage
            .then(|| {
                watched("counting", &solver, ask)
                    .inspect_err(|_| warn("time ran out, so the workbook has no usage"))
                    .ok()
            })
            .flatten();

        let report = Report { counts, stats, grid: self.grid };
        let drawn = picture.map_or(Ok(()), |picture| {
            let map = heat::of_counts(&report.counts);
            picture.write(&map.context("--heat-map found no date in the table; leave it out")?)
        });
        exit::worst([drawn, report.write(&writer, usage.as_ref())])?;
        report.summarise(started.elapsed());
        Ok(())
    }

    fn which(&self) -> Which {
        if self.distinct { Which::Distinct } else { Which::All }
    }

    /// Counts and writes the table of `--by` or `--each`.
    fn refined(&self, puzzle: &Puzzle, started: Instant) -> Result<()> {
        let (writer, mut verifier, which) = (self.table.open()?, self.verify.start(), self.which());
        let identify = || Ok(Fingerprint::of_rows(puzzle, self.by.as_deref(), which));
        let (solver, _saving) = self.checkpoint.open(self.engine.solver(), identify)?;
        let (heading, rows) = if let Some(path) = &self.each {
            let placed = self.position.for_table(puzzle)?;
            ("open", for_each_line(puzzle, &placed, path, which, &solver, verifier.as_mut())?)
        } else {
            let (open, placed) = self.position.for_one(puzzle, &self.when)?;
            let query = Query::new(puzzle, open, &placed)?;
            let piece = self.by.as_deref().unwrap_or_default();
            ("copies", by_copies(&query, piece, &solver, verifier.as_mut())?)
        };
        verifier.filter(|_| !rows.is_empty()).inspect(|verifier| report(verifier, self.distinct));
        let total = counted(rows.iter().map(|(_, count)| count).sum::<Count>(), which.noun());
        let summary = format!("{}: {total} in {}", puzzle.name(), counted(rows.len(), "row"));
        let rows = rows.into_iter().map(|(name, count)| [name, count.into()]);
        writer.write(&Table::of([heading, "solutions"], rows))?;
        note(format_args!("{summary} ({})", human_time(started.elapsed())));
        Ok(())
    }

    fn question(&self, puzzle: &Puzzle) -> Result<(Question, Vec<Placed>)> {
        let table = if self.all_pairs {
            Question::All
        } else if let Some(to) = &self.to {
            Question::Days(days(puzzle, self.from.as_deref(), to)?)
        } else if self.dates || self.grid {
            Question::Dates
        } else {
            let (open, placed) = self.position.for_one(puzzle, &self.when)?;
            return Ok((Question::One(open), placed));
        };
        Ok((table, self.position.for_table(puzzle)?))
    }
}
