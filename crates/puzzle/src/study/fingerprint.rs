//! Hashes that identify a job, so that a checkpoint or a shard's part is never used for another job.

use dlx_cover::Problem;
use dlx_cover::shard::Shard;
use sha2::{Digest, Sha256};

use super::{CountJob, Sequence, Which};
use crate::{Error, Puzzle};

/// Tells one job from another, however its files were named or saved.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    /// The fingerprint for counting a problem, in all or by cost.
    pub fn of_problem(problem: &Problem, shard: Shard, by_cost: bool) -> Self {
        let question = if by_cost { "by cost" } else { "count" };
        Self::default().problem(problem).text(&shard.to_string()).text(question).clone()
    }

    /// The fingerprint for counting a table.
    pub fn of_table(job: &CountJob, shard: Shard, which: Which) -> Self {
        Self::default().problem(job.problem()).text(&shard.to_string()).text(which.noun()).clone()
    }

    /// The fingerprint for counting given rows, or for counting `by` the copies of a piece.
    pub fn of_rows(puzzle: &Puzzle, by: Option<&str>, which: Which) -> Self {
        let by = by.unwrap_or_default();
        Self::default().text(&puzzle.to_toml()).text(by).text(which.noun()).clone()
    }

    /// The fingerprint for a sequence. It does not depend on `m` and `n`, so that a sequence can be extended.
    pub fn of_sequence(sequence: &Sequence) -> Result<Self, Error> {
        let Sequence { puzzle, boxes, which, .. } = sequence;
        let sides = [boxes.sides(0, 1), boxes.sides(1, 0)];
        let pieces = puzzle.in_box(&vec![1; sides[0].len()])?.to_toml();
        Ok(Self::default().text(&pieces).text(&format!("{sides:?}")).text(which.noun()).clone())
    }

    /// Hashes a text on which the result depends.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.update((text.len() as u64).to_le_bytes());
        self.0.update(text);
        self
    }

    /// Hashes the bounds of a problem's items and its options, in their order.
    pub fn problem(&mut self, problem: &Problem) -> &mut Self {
        let mut add = |numbers: &[u32]| numbers.iter().for_each(|n| self.0.update(n.to_le_bytes()));
        add(&[problem.item_count() as u32, problem.option_count() as u32]);
        for item in problem.items() {
            add(&[item.primary.into(), item.least, item.most]);
        }
        for entries in problem.options().map(|option| problem.entries(option)) {
            add(&[entries.len() as u32]);
            entries.iter().for_each(|entry| add(&[entry.item.index() as u32, entry.colour]));
        }
        self
    }

    /// The digest of this input together with a job's description, as stored in a part.
    pub fn of_job(&self, job: &str) -> String {
        self.clone().text(job).digest()
    }

    /// The SHA-256 of everything hashed so far, in hexadecimal.
    pub fn digest(&self) -> String {
        self.0.clone().finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
