//! Detects when the share of a tree that is done no longer predicts the rest.
//!
//! Branches that fail at once can make most of a search seem done.

/// A search has stalled if its progress has lately been this many times slower than before.
const STALLED: f64 = 8.0;

/// The work and the progress at two earlier times. A new one is noted when the work has grown by half.
#[derive(Default)]
pub(super) struct Milestones([(f64, f64); 2]);

impl Milestones {
    pub fn has_stalled(&mut self, work: f64, done: f64) -> bool {
        if work > 1.5 * self.0[1].0 {
            self.0 = [self.0[1], (work, done)];
        }
        let (work_then, done_then) = self.0[0];
        STALLED * (done - done_then) * work_then < done_then * (work - work_then)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_progress_goes_on_and_none_stalls() {
        let (mut even, mut stuck) = (Milestones::default(), Milestones::default());
        for work in (1..100).map(f64::from) {
            assert!(!even.has_stalled(work, work / 100.0));
            assert_eq!(stuck.has_stalled(work, 0.8), work > 1.0);
        }
    }
}
