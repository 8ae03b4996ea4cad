//! Forecasting a sweep from how its work has grown.

/// The work so far is compared over two windows, each this share of the layers or two layers.
const WINDOW: f64 = 0.06;

/// After each layer: how far along the sweep was, from 0 to 1, and its work up to there.
#[derive(Default)]
pub(super) struct History(Vec<(f64, f64)>);

impl History {
    pub fn note(&mut self, position: f64, work: u64) {
        self.0.push((position, work as f64));
    }

    fn work_at(&self, position: f64) -> f64 {
        let passed = self.0.partition_point(|&(at, _)| at <= position);
        passed.checked_sub(1).map_or(0.0, |last| self.0[last].1)
    }

    /// The work that is left, if growth slows evenly, to end as fast a decline as it is a rise now. With it comes
    /// the work of the widest layer to come, as a multiple of the latest one's.
    pub fn forecast(&self, layers: usize) -> (f64, f64) {
        let Some(&(position, work)) = self.0.last() else { return (0.0, 1.0) };
        let window = WINDOW.max(2.0 / layers as f64);
        let [earlier, middle] =
            [2.0, 1.0].map(|windows| self.work_at(position - windows * window + 1e-9));
        let (mut latest, windows) = (work - middle, (1.0 - position) / window);
        let growth = (latest / (middle - earlier).max(1.0)).ln();
        let now = latest.max(1.0);
        let next = |passed: u32| {
            latest *= if growth > 0.0 {
                growth * (1.0 - 2.0 * f64::from(passed) / windows)
            } else {
                growth
            }
            .exp();
            latest
        };
        (1..=windows.ceil() as u32)
            .map(next)
            .fold((0.0, 1.0), |(sum, peak), own| (sum + own, f64::max(peak, own / now)))
    }
}
