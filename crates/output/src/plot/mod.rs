//! The sampler's run as a picture: coverage against attempts, and hits against counts.
//!
//! Both charts show in grey what a sampler without bias would do with the same number of hits.

mod chart;

pub(crate) use self::chart::round_numbers;
use self::chart::{Axis, Chart, Key, SIZE};
use super::drawing::palette::{Ink, Rgb};
use super::drawing::{Drawing, HEADER, MARGIN, Spot};
use dlx_puzzle::study::Sample;
use dlx_puzzle::text::grouped;

const SAMPLER: Ink = Ink { light: Rgb(0x2563d9), dark: Rgb(0x62a8f8) };
const UNDER_CURVE: Ink = Ink { light: Rgb(0xeaf1fd), dark: Rgb(0x1b2a41) };
const UNBIASED: Ink = Ink { light: Rgb(0x858fa1), dark: Rgb(0x8b96a9) };
const MISSED: Ink = Ink { light: Rgb(0xd9532c), dark: Rgb(0xf47f62) };

/// The space between the two charts.
const GAP: f32 = 28.0;

/// Draws a run, whose `settings` go under the title.
pub fn card(sample: &Sample<'_>, settings: &str) -> Drawing {
    let job = sample.counts.job();
    let noun = job.row_noun();
    let title = format!("{}: the sampler against the exact counts", job.puzzle().name());
    let subtitle = format!(
        "{} of {} solvable {noun}s in {} attempts · {settings}",
        grouped(sample.covered()),
        grouped(sample.counts.solvable()),
        grouped(sample.attempts),
    );
    let mut card = Drawing::card(Spot::new(2.0 * SIZE.x + GAP, SIZE.y), &title, &subtitle);
    coverage(&mut card, Spot::new(MARGIN, HEADER), sample, noun);
    bias(&mut card, Spot::new(MARGIN + SIZE.x + GAP, HEADER), sample, noun);
    card
}

/// The count and the hits of each solvable row.
fn solvable_rows(sample: &Sample<'_>) -> Vec<(f64, f64)> {
    let rows =
        sample.counts.values().iter().zip(&sample.hits).filter(|(count, _)| !count.is_zero());
    rows.map(|(count, &hits)| (count.to_f64(), hits as f64)).collect()
}

/// The hits that each solution would get if all were equally likely.
fn hits_per_solution(sample: &Sample<'_>) -> f64 {
    sample.total_hits() as f64 / sample.counts.total().to_f64().max(1.0)
}

fn coverage(card: &mut Drawing, corner: Spot, sample: &Sample<'_>, noun: &str) {
    let rows = solvable_rows(sample);
    let (last, solvable) = (sample.attempts.max(1) as f64, rows.len().max(1) as f64);
    let first = sample.discoveries.first().map_or(1.0, |&attempt| attempt as f64);
    let mut chart = Chart::new(card, corner, Axis::logarithmic(first, last), Axis::Percent);

    // A point for each pixel across is all that can be seen, however many rows there are.
    let stops = chart.stops(last);
    let found = |by: f64| sample.discoveries.partition_point(|&attempt| attempt as f64 <= by);
    let actual: Vec<_> =
        stops.iter().map(|&by| (by, 100.0 * found(by) as f64 / solvable)).collect();
    let mut counts: Vec<f64> = rows.iter().map(|row| row.0).collect();
    counts.sort_by(f64::total_cmp);
    let groups: Vec<_> = counts.chunk_by(|a, b| a == b).map(|g| (g[0], g.len() as f64)).collect();
    let rate = hits_per_solution(sample) / last;
    let expected = |&by: &f64| {
        let found = groups.iter().map(|(count, rows)| rows * (1.0 - (-by * rate * count).exp()));
        (by, 100.0 * found.sum::<f64>() / solvable)
    };
    let unbiased: Vec<_> = stops.iter().rev().step_by(8).rev().map(expected).collect();

    chart.area(&actual, UNDER_CURVE);
    chart.frame("Coverage", &format!("Solvable {noun}s found"), "Attempts");
    chart.line(&unbiased, 1.5, UNBIASED);
    chart.line(&actual, 2.2, SAMPLER);
    let mut milestones = Vec::new();
    for percent in [100.0, 90.0, 50.0] {
        let Some(attempt) = sample.attempts_to(percent) else { continue };
        let reached = 100.0 * found(attempt as f64) as f64 / solvable;
        chart.dots([(attempt as f64, reached)], 4.0, SAMPLER);
        milestones.push(format!("{percent}% after {}", grouped(attempt)));
    }
    chart.notes(&milestones);
    chart.legend(&[("sampler", Key::Line, SAMPLER), ("without bias", Key::Line, UNBIASED)]);
}

fn bias(card: &mut Drawing, corner: Spot, sample: &Sample<'_>, noun: &str) {
    let rows = solvable_rows(sample);
    let span = |values: &mut dyn Iterator<Item = f64>| {
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        range.unwrap_or((1.0, 1.0))
    };
    let (fewest, most) = span(&mut rows.iter().map(|row| row.0));
    let (hit, missed): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.1 > 0.0);
    let (rarest, commonest) = span(&mut hit.iter().map(|row| row.1));
    let hits = Axis::logarithmic(rarest, commonest);
    let floor = hits.least();
    let hits = if missed.is_empty() { hits } else { hits.with_zero() };
    let mut chart = Chart::new(card, corner, Axis::logarithmic(fewest, most), hits);

    chart.frame("Bias", &format!("Hits of each {noun}"), &format!("Solutions of the {noun}"));
    let radius = if hit.len() + missed.len() > 1000 { 2.0 } else { 2.9 };
    let mut legend = vec![(noun, Key::Dot, SAMPLER), ("without bias", Key::Line, UNBIASED)];
    if !missed.is_empty() {
        legend.insert(1, ("never hit", Key::Dot, MISSED));
    }
    chart.dots(missed, radius, MISSED);
    chart.dots(hit, radius, SAMPLER);
    // The line is kept to the range of the dots, and so within the chart.
    let slope = hits_per_solution(sample);
    let ends = [fewest.max(floor / slope), most.min(commonest / slope)];
    if ends[0] < ends[1] {
        chart.line(&ends.map(|count| (count, count * slope)), 1.5, UNBIASED);
    }
    let correlation = sample.rank_correlation().map(|rho| format!("rank correlation {rho:.2}"));
    chart.notes(correlation.as_slice());
    chart.legend(&legend);
}
