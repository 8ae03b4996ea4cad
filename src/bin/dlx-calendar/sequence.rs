//! `sequence`: the counts of a puzzle's pieces in boxes that grow, or their generating function.

use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use dlx_cli::exit::{self, Failed};
use dlx_cli::{TableArgs, TableFormat, human_time, note, warn};
use dlx_cover::Solver;
use dlx_output::{Table, Value};
use dlx_puzzle::study::{Boxes, Fingerprint, Sequence, Which};
use dlx_puzzle::text::counted;

use crate::checkpoint::CheckpointArgs;
use crate::search::{EngineArgs, time_help, watched};
use crate::select::{FlipArgs, NameArg, ProblemArg, note_merged};
use crate::verify::{VerifyArg, report, verifying};

const TOO_WIDE: &str = "the strip has too many states for a generating function; \
                        raise --memory-limit, or take a narrower one";

#[derive(Args, Debug)]
#[command(mut_arg(
    "time_limit",
    time_help("Stop after this long, such as 30s or 5m, with the terms so far")
))]
pub struct SequenceArgs {
    /// The sides of the boxes, each a number, n or m, as in 7xn, 2nx2n, mxn or 2x3xn
    #[arg(long = "box", value_name = "SIZE", help_heading = "Sequence")]
    boxes: Boxes,
    /// The values of n, both ends included
    #[arg(long, value_name = "FROM..TO", value_parser = parse_range, help_heading = "Sequence")]
    #[arg(required_unless_present = "gf")]
    n: Option<RangeInclusive<usize>>,
    /// The values of m
    #[arg(long, value_name = "FROM..TO", value_parser = parse_range, help_heading = "Sequence")]
    m: Option<RangeInclusive<usize>>,
    /// Print the generating function of a strip, proved and in lowest terms
    #[arg(long, conflicts_with_all = ["n", "distinct", "format", "verify"], help_heading = "Sequence")]
    gf: bool,
    /// Count solutions that are rotations or reflections of each other as one
    #[arg(long, help_heading = "Sequence")]
    distinct: bool,
    #[command(flatten)]
    name: NameArg,
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    flips: FlipArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    verify: VerifyArg,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    table: TableArgs,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let [from, to] = [from, to.trim_start_matches('=')]
        .map(|end| end.trim().parse::<u32>().ok().map(|end| end as usize));
    from.zip(to)
        .map(|(from, to)| from..=to)
        .filter(|range| !range.is_empty())
        .ok_or("write it like 1..20, the lower end first")
}

impl SequenceArgs {
    pub fn run(&self) -> Result<()> {
        let (started, boxes) = (Instant::now(), &self.boxes);
        let source = self.name.source(&self.problem)?;
        let puzzle =
            source.clone().in_box(&vec![1; boxes.sides(1, 1).len()]).puzzle(&self.flips.rule())?;
        note_merged(&source, &puzzle);
        let which = if self.distinct { Which::Distinct } else { Which::All };
        let widths = self.m.clone().unwrap_or(0..=0);
        let sequence =
            |m| Sequence::new(&puzzle, boxes.clone(), self.m.as_ref().and(Some(m)), which);
        let (widest, writer) = (sequence(*widths.end())?, self.table.open()?);
        let (solver, _saving) = self
            .checkpoint
            .open(self.engine.solver(), || Ok(Fingerprint::of_sequence(&widest)?))?;
        let Some(lengths) = self.n.clone() else {
            ensure!(
                widths.start() == widths.end(),
                "a generating function is for one width; give --m one value"
            );
            let function =
                watched("counting", &solver, |solver| widest.generating_function(solver))?;
            let function = function.ok_or(Failed(TOO_WIDE.into()))?;
            return writer.destination.write_bytes(format!("{function}\n"));
        };
        ensure!(
            writer.format != TableFormat::Bfile || widths.start() == widths.end(),
            "a b-file has one index; give --m one value"
        );
        widest.check(*lengths.end())?;
        writer.check_rows(widths.clone().count().saturating_mul(lengths.clone().count()))?;

        let has_m = self.m.is_some() && writer.format != TableFormat::Bfile;
        let (columns, mut terms) = (&["m", "n", "solutions"][usize::from(!has_m)..], 0);
        let (mut verifier, mut is_all_zero) = (self.verify.start(), true);
        let is_cut_short = writer.stream(|write| {
            write(&Table::new(columns.iter().copied()))?;
            let mut all = |solver: &Solver| {
                widths.clone().try_for_each(|m| {
                    let sequence = sequence(m)?;
                    sequence.terms(lengths.clone(), solver, |n, count| {
                        if let Some(verifier) = &mut verifier {
                            verifying(solver, |solver| {
                                verifier.term(&sequence, n, &count, solver)
                            })?;
                        }
                        is_all_zero &= count.is_zero();
                        terms += 1;
                        let row = has_m.then_some(Value::from(m)).into_iter();
                        write(&Table::of(
                            columns.iter().copied(),
                            [row.chain([n.into(), count.into()])],
                        ))
                    })
                })
            };
            // A bar would be drawn among the rows, and verifying draws its own.
            exit::is_cut_short(match writer.destination.is_terminal() || self.verify.is_given() {
                true => all(&solver),
                false => watched("counting", &solver, all),
            })
        })?;
        verifier.filter(|_| terms > 0).inspect(|verifier| report(verifier, self.distinct));
        let time = human_time(started.elapsed());
        note(format_args!("{}: {} ({time})", puzzle.name(), counted(terms, "term")));
        if is_all_zero && terms > 1 {
            note(
                "every term is 0; each piece is used exactly once, unless the file of --puzzle says `copies = \"any\"`",
            );
        }
        if is_cut_short {
            warn("time ran out, so the sequence is cut short");
        }
        Ok(())
    }
}
