//! What transitions carry, and what the sweep keeps of the layers behind it.

mod backward;
mod counts;
mod plain;
mod pointers;
mod polynomials;
mod recording;
mod tracks;

use super::subsets::Sets;
use crate::search::Job;
use crate::{Count, Monitor};
pub(super) use counts::{Counts, Numbers};
pub(super) use pointers::BackPointers;
pub(crate) use polynomials::Grading;
pub(super) use polynomials::Polynomials;
pub(super) use recording::Steps;

/// Where a transition comes from: its state's number among those kept of a part, and its move. The move
/// after the layout's last is the exit from a stage.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub from: u32,
    pub by: u32,
}

/// What the transitions of one bundle carry.
pub(super) trait Load: Send + Sync {
    fn bytes(&self) -> usize;

    /// The number of ways to each state, if that is all that they carry.
    fn numbers(&self) -> Option<&Numbers> {
        None
    }

    /// The same for some of the transitions.
    fn select(&self, transitions: &[u32]) -> Self;
}

/// How a batch ends. `bytes` are those that its answer took, or would take.
pub(super) enum Outcome {
    Answered { found: Count, bytes: usize },
    NoRoom { bytes: usize },
    Stopped,
}

pub(super) trait Payload: Send + Sync {
    type Load: Load;
    /// What the states of a part have received.
    type Values;
    /// What is kept of a part.
    type Record: Send;

    /// About what values and records take for each transition into a layer.
    const BYTES_PER_ARRIVAL: usize;

    /// Whether it keeps something of every layer.
    const KEEPS_LAYERS: bool = false;

    /// The bytes that a sweep with a front of this size can expect to need besides.
    fn still_to_come(transitions: usize, bytes: usize) -> usize;

    /// The load of the transition to the root.
    fn seed(&mut self) -> Self::Load;

    /// Adds up the loads. `numbers` has the state that each of their transitions leads to.
    fn gather(
        &self,
        loads: &[&Self::Load],
        numbers: &[u32],
        states: usize,
        monitor: &Monitor,
    ) -> Self::Values;

    /// The subsets of tokens that reach each state, if any are tracked.
    fn reach(values: &mut Self::Values) -> Option<&mut Sets>;

    /// The load of transitions from a worker's part, of whose states those in `kept` are kept.
    fn load(
        &self,
        values: &Self::Values,
        kept: &[u32],
        worker: usize,
        transitions: &[Step],
    ) -> Self::Load;

    /// At the end, the states that are kept have covered every item but the tracked ones.
    fn record(
        &self,
        values: Self::Values,
        kept: &[u32],
        loads: &[&Self::Load],
        numbers: &[u32],
        is_end: bool,
    ) -> Self::Record;

    /// Takes the records of a layer.
    fn keep(&mut self, records: Vec<Self::Record>);

    fn bytes(&self) -> usize;

    /// A point to [`rewind`](Self::rewind) to.
    fn mark(&self) -> usize;

    fn rewind(&mut self, mark: usize);

    /// Hands the solutions of the batch that began at `mark` to the job's sink.
    fn finish(&mut self, mark: usize, job: &Job) -> Outcome;

    /// The work that finishing has spent on what lies before its batch, since the last call. Every
    /// batch goes through that again, so it can be far more than the work of all layers.
    fn take_rereading(&mut self) -> u64 {
        0
    }
}
