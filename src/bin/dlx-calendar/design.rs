//! `design`: every choice of pieces from a pool, best first.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use dlx_cli::exit::{self, Failed};
use dlx_cli::{Destination, TableArgs, TableWriter, human_time, note, with_progress};
use dlx_output::Table;
use dlx_puzzle::study::{Design, Rating};
use dlx_puzzle::text::{counted, grouped, printable};
use dlx_puzzle::{Flips, Pool, Source};
use serde::{Deserialize, Serialize};

use crate::part::{Fingerprint, Parts};
use crate::search::LimitArgs;
use crate::select::{FlipArgs, VariantArgs};
use crate::shard::{Job, ShardArg, Target};

#[derive(Args, Debug)]
pub struct DesignArgs {
    /// A puzzle file with spare pieces, and groups to choose from
    #[arg(long, alias = "puzzle", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pool: PathBuf,
    /// Print only the N best sets
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Write the best set as a puzzle file; with --shard, `merge` writes it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    flips: FlipArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    table: TableArgs,
}

/// What `design` was asked for.
#[derive(Serialize, Deserialize)]
pub struct DesignRequest {
    /// The number of sets in the whole pool, and of dates that each is rated on.
    sets: u64,
    dates: usize,
    top: Option<u32>,
    save: Option<PathBuf>,
}

impl Job for DesignRequest {
    const COMMAND: &str = "design";
}

/// A line of a part.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Record {
    Set(Rating),
    /// The shard's best set as a puzzle file, if it solves any date.
    Best {
        pieces: String,
        file: String,
    },
}

impl DesignArgs {
    pub fn run(&self) -> Result<()> {
        let started = Instant::now();
        let pool = self.variant.source(&self.pool)?.pool(&self.flips.rule())?;
        let LimitArgs { memory, time } = &self.limits;
        let design = Design::new(&pool, self.shard.shard, memory.bytes(), &time.monitor())?;
        let (top, save) = (self.top, self.save.clone());
        let request = DesignRequest { sets: pool.choices(), dates: design.dates(), top, save };
        let target = self.shard.open(&self.table)?;
        let save = open_save(request.save.as_deref())?;
        if let Some(part) = target.fingerprint_only() {
            return part.identify(request, &fingerprint(&pool), None);
        }
        if let Target::Whole(writer) = &target {
            writer.check_rows(request.rows())?;
        }

        let label = format!("rating {}", counted(request.sets, "set"));
        let search = || design.run(request.rows());
        let ratings = with_progress(&label, || design.progress(), search)?;
        let file = || {
            let best = ratings.first().filter(|best| best.solvable_dates > 0);
            best.map(|best| anyhow::Ok(best.puzzle(&pool)?.to_toml())).transpose()
        };
        match target {
            Target::Whole(writer) => {
                let file = if save.is_some() { file()? } else { None };
                let heading = format!("{}: {}", pool.name, counted(request.sets, "set"));
                let heading = format!("{heading} ({})", human_time(started.elapsed()));
                request.report(&heading, ratings, &writer, save.map(|save| (save, file)))
            }
            Target::Part(part) => {
                let file = file()?;
                part.write(request, &fingerprint(&pool), |records| {
                    if let Some(file) = file {
                        records.push(&Record::Best { pieces: ratings[0].pieces.clone(), file })?;
                    }
                    ratings.into_iter().try_for_each(|rating| records.push(&Record::Set(rating)))
                })
            }
        }
    }
}

impl DesignRequest {
    fn rows(&self) -> usize {
        self.top.map_or(self.sets, |top| self.sets.min(top.into())) as usize
    }

    /// Saves the best set's file, if there is a place for it, then writes the table and a summary.
    fn report(
        &self,
        heading: &str,
        ratings: Vec<Rating>,
        writer: &TableWriter,
        save: Option<(Destination, Option<String>)>,
    ) -> Result<()> {
        let mut lines = vec![heading.to_owned()];
        let perfect = ratings.iter().take_while(|set| set.solvable_dates == self.dates).count();
        if perfect < ratings.len() || ratings.len() as u64 == self.sets {
            let feat = if self.dates == 1 { "with a solution" } else { "solving every date" };
            lines.push(format!("{feat}: {}", counted(perfect, "set")));
        }
        lines.extend(ratings.first().filter(|best| best.solvable_dates > 0).map(|best| {
            let (solvable, dates) = (grouped(best.solvable_dates), grouped(self.dates));
            let (pieces, min, max) = (&best.pieces, grouped(&best.min), grouped(&best.max));
            match self.dates {
                1 => format!("best: {pieces}, with {}", counted(&best.total, "solution")),
                _ => format!(
                    "best: {pieces}, for {solvable} of {dates} dates, with {min} to {max} solutions"
                ),
            }
        }));
        let saved = save.map(|(destination, file)| match file {
            Some(file) => destination.write_bytes(file).map(|()| {
                lines.extend(destination.file().map(|path| format!("saved as {}", path.display())));
            }),
            None => Err(Failed("no set solves any date, so none was saved".to_owned()).into()),
        });

        let written = writer.write(&Table::of_ratings(ratings)).inspect(|()| {
            let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
            note(lines.join("\n  "));
        });
        exit::worst([written, saved.unwrap_or(Ok(()))])
    }

    /// Prints what `design` would have. `save` replaces the shards' `--save`.
    pub fn merge(&self, mut parts: Parts, table: &TableArgs, save: Option<&Path>) -> Result<()> {
        let writer = table.open()?;
        writer.check_rows(self.rows())?;
        let destination = open_save(save.or(self.save.as_deref()))?;
        // A part may come from anywhere, so a path that it names may overwrite only a puzzle file.
        if let Some(file) = destination.as_ref().and_then(Destination::file) {
            let is_puzzle = || Source::load(file).and_then(|s| s.puzzle(&Flips::AsWritten)).is_ok();
            ensure!(
                save.is_some() || !file.exists() || is_puzzle(),
                "the shards ask to save the best set as {}, which holds something other than a puzzle; \
                 name it or another file with --save",
                file.display()
            );
        }

        let (mut ratings, mut files) = (Vec::new(), Vec::new());
        for record in parts.records()? {
            match record? {
                Record::Set(rating) => ratings.push(rating),
                Record::Best { pieces, file } => files.push((pieces, file)),
            }
        }
        Rating::rank(&mut ratings);
        ratings.truncate(self.rows());
        let is_best = |pieces: &str| ratings.first().is_some_and(|best| best.pieces == pieces);
        let file = files.into_iter().find(|(pieces, _)| is_best(pieces)).map(|(_, file)| file);
        let save = destination.map(|destination| (destination, file));
        self.report(&counted(self.sets, "set"), ratings, &writer, save)
    }
}

fn open_save(path: Option<&Path>) -> Result<Option<Destination>> {
    path.map(|path| Destination::named_by("--save", path)).transpose()
}

/// Hashes everything in a pool except its name, which may come from the name of its file.
fn fingerprint(pool: &Pool) -> Fingerprint {
    let mut print = Fingerprint::default();
    print.text(pool.board.grid().name()).text(&pool.board.drawing().join("\n"));
    for label in pool.board.labels() {
        print.text(&label.meaning.long_name());
    }
    for piece in &pool.pieces {
        print.text(&format!("{} {} {} {}", piece.name, piece.shape, piece.flip, piece.copies));
    }
    for group in &pool.groups {
        let names = group.from.iter().map(|piece| pool.pieces[piece.index()].name.as_str());
        print.text(&format!("{} of {}", group.count, names.collect::<Vec<_>>().join(" ")));
    }
    print
}
