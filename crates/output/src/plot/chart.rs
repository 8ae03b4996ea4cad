//! One chart on a drawing: axes, lines, dots and a legend.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::drawing::palette::{self, Ink, Rgb};
use crate::drawing::{Align, Drawing, Lettering, Outline, Spot};

/// The room that a chart takes, its heading and labels included.
pub(super) const SIZE: Spot = Spot::new(412.0, 366.0);
/// The bottom left corner of the plotted area, and its size.
const ORIGIN: Spot = Spot::new(42.0, 322.0);
const AREA: Spot = Spot::new(358.0, 260.0);

const GRID: Ink = Ink { light: Rgb(0xdfe3ea), dark: Rgb(0x2c3544) };
const SMALL: Lettering = Lettering { size: 11.5, ink: palette::MUTED, align: Align::Start };
/// The share of a logarithmic axis that lies between zero and its least value.
const ZERO_GAP: f64 = 0.1;

/// A value on each axis.
type Datum = (f64, f64);

/// A scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axis {
    /// From 0 to 100.
    Percent,
    /// Between two round numbers, perhaps with a place for zero below them.
    Logarithmic { least: f64, most: f64, has_zero: bool },
}

/// 1, 2, 5, 10, 20 and so on.
pub fn round_numbers() -> impl Iterator<Item = f64> {
    (0..308).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
}

impl Axis {
    /// The shortest logarithmic axis that holds these values, which are at least 1.
    pub fn logarithmic(low: f64, high: f64) -> Self {
        let least = round_numbers().take_while(|&round| round <= low).last().unwrap_or(1.0);
        let most = round_numbers().find(|&round| round >= high && round > least);
        Self::Logarithmic { least, most: most.unwrap_or(f64::MAX), has_zero: false }
    }

    pub fn with_zero(mut self) -> Self {
        if let Self::Logarithmic { has_zero, .. } = &mut self {
            *has_zero = true;
        }
        self
    }

    /// The least value, not counting the separate place for zero.
    pub fn least(self) -> f64 {
        match self {
            Self::Percent => 0.0,
            Self::Logarithmic { least, .. } => least,
        }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(self, value: f64) -> f32 {
        let share = match self {
            Self::Percent => value / 100.0,
            Self::Logarithmic { least, most, has_zero } => {
                let gap = if has_zero { ZERO_GAP } else { 0.0 };
                gap + (1.0 - gap) * (value / least).ln() / (most / least).ln()
            }
        };
        share.clamp(0.0, 1.0) as f32
    }

    fn ticks(self) -> Vec<(f64, String)> {
        const MOST_TICKS: usize = 9;
        let Self::Logarithmic { least, most, has_zero } = self else {
            return [0.0, 25.0, 50.0, 75.0, 100.0].map(|at| (at, format!("{at}%"))).into();
        };
        let every = |step| round_numbers().step_by(step).filter(|at| (least..=most).contains(at));
        let mut steps = std::iter::once(1).chain((3..).step_by(3));
        let step = steps.find(|&step| every(step).count() <= MOST_TICKS).unwrap_or(1);
        has_zero.then_some(0.0).into_iter().chain(every(step)).map(|at| (at, short(at))).collect()
    }
}

/// A round number in a few characters.
fn short(number: f64) -> String {
    match number {
        ..1e3 => format!("{number}"),
        ..1e6 => format!("{}k", number / 1e3),
        ..1e9 => format!("{}M", number / 1e6),
        ..1e12 => format!("{}G", number / 1e9),
        _ => format!("{number:.0e}"),
    }
}

/// What stands beside a name in a legend.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Dot,
    Line,
}

/// A chart being drawn. Later marks cover earlier ones.
pub(super) struct Chart<'d> {
    drawing: &'d mut Drawing,
    corner: Spot,
    across: Axis,
    up: Axis,
}

impl<'d> Chart<'d> {
    pub fn new(drawing: &'d mut Drawing, corner: Spot, across: Axis, up: Axis) -> Self {
        Self { drawing, corner, across, up }
    }

    /// Where a datum lies in the chart.
    fn spot(&self, (x, y): Datum) -> Spot {
        ORIGIN + Spot::new(AREA.x * self.across.share(x), -AREA.y * self.up.share(y))
    }

    fn text(&mut self, text: &str, at: Spot, lettering: Lettering) {
        self.drawing.text(text, self.corner + at, lettering);
    }

    fn polygon(&mut self, tips: impl Iterator<Item = Spot>, ink: Ink) {
        let mut outline = Outline::default();
        outline.add_loop(&tips.map(|tip| (tip, 1.0)).collect::<Vec<_>>());
        self.drawing.fill(&outline.into(), self.corner, ink);
    }

    /// Values on the logarithmic axis across, about a pixel apart, that end with `last`.
    pub fn stops(&self, last: f64) -> Vec<f64> {
        let (least, pixels) = (self.across.least(), (AREA.x * self.across.share(last)).ceil());
        let stop = |at| least * (last / least).powf(f64::from(at) / f64::from(pixels));
        (0..pixels as u32).map(stop).chain([last]).collect()
    }

    /// Draws the heading, the grid and what the axes mean.
    pub fn frame(&mut self, heading: &str, up: &str, across: &str) {
        self.text(
            heading,
            Spot::new(0.0, 14.0),
            Lettering { size: 15.0, ink: palette::TEXT, ..SMALL },
        );
        self.text(up, Spot::new(0.0, 38.0), SMALL);
        self.text(across, ORIGIN + Spot::new(AREA.x / 2.0, 38.0), SMALL.aligned(Align::Middle));
        let rule = Rc::new(Outline::rectangle(Spot::new(AREA.x, 1.0), 0.0));
        for (value, label) in self.up.ticks() {
            let at = Spot::new(ORIGIN.x, (ORIGIN.y - AREA.y * self.up.share(value)).round());
            self.drawing.fill(&rule, self.corner + at, GRID);
            self.text(&label, at - Spot::new(9.0, 0.0), SMALL.aligned(Align::End));
        }
        let baseline = Outline::rectangle(Spot::new(AREA.x, 1.0), 0.0);
        self.drawing.fill(&baseline.into(), self.corner + ORIGIN, palette::MUTED);
        let tick = Rc::new(Outline::rectangle(Spot::new(1.0, 5.0), 0.0));
        for (value, label) in self.across.ticks() {
            let at = ORIGIN + Spot::new(((AREA.x - 1.0) * self.across.share(value)).round(), 0.0);
            self.drawing.fill(&tick, self.corner + at, palette::MUTED);
            self.text(&label, at + Spot::new(0.0, 17.0), SMALL.aligned(Align::Middle));
        }
    }

    /// The corners of a line through data that go from left to right.
    fn corners(&self, data: &[Datum]) -> Vec<Spot> {
        let is_level =
            |at: usize| at > 0 && data.get(at + 1).is_some_and(|next| next.1 == data[at - 1].1);
        (0..data.len()).filter(|&at| !is_level(at)).map(|at| self.spot(data[at])).collect()
    }

    /// Fills the space under a line that never falls.
    pub fn area(&mut self, data: &[Datum], ink: Ink) {
        let corners = self.corners(data);
        let [first, .., last] = corners[..] else { return };
        let feet = [last, first].map(|end| Spot::new(end.x, ORIGIN.y));
        self.polygon(corners.into_iter().chain(feet), ink);
    }

    /// Draws a line that never falls.
    pub fn line(&mut self, data: &[Datum], width: f32, ink: Ink) {
        let corners = self.corners(data);
        if corners.len() < 2 {
            return;
        }
        // The offset of an edge: half the width, at a right angle to the mean of the two segments.
        let sideways = |at: usize| {
            let unit = |step: Spot| step * (1.0 / step.length().max(f32::EPSILON));
            let (before, after) = (at.saturating_sub(1), (at + 1).min(corners.len() - 1));
            let along =
                unit(unit(corners[at] - corners[before]) + unit(corners[after] - corners[at]));
            Spot::new(along.y, -along.x) * (width / 2.0)
        };
        let upper = (0..corners.len()).map(|at| corners[at] + sideways(at));
        let lower = (0..corners.len()).rev().map(|at| corners[at] - sideways(at));
        self.polygon(upper.chain(lower), ink);
    }

    /// Draws a dot for each pixel that holds a datum. A rim sets it off from those beneath.
    pub fn dots(&mut self, data: impl IntoIterator<Item = Datum>, radius: f32, ink: Ink) {
        let spots = data.into_iter().map(|datum| self.spot(datum));
        let pixels: BTreeSet<_> =
            spots.map(|at| (at.x.round() as i32, at.y.round() as i32)).collect();
        let (rim, dot) = (disc(radius * 1.25), disc(radius));
        for (x, y) in pixels {
            let at = self.corner + Spot::new(x as f32, y as f32);
            self.drawing.fill(&rim, at, palette::CARD);
            self.drawing.fill(&dot, at, ink);
        }
    }

    /// Writes lines in the top left of the plotted area, which rising data leave empty.
    pub fn notes(&mut self, lines: &[String]) {
        for (at, line) in lines.iter().enumerate() {
            let place = ORIGIN + Spot::new(4.0, 15.0 + 17.0 * at as f32 - AREA.y);
            self.text(line, place, Lettering { ink: palette::TEXT, ..SMALL });
        }
    }

    /// Names the colours, at the top right.
    pub fn legend(&mut self, entries: &[(&str, Key, Ink)]) {
        let mut at = Spot::new(ORIGIN.x + AREA.x + 36.0, 38.0);
        for &(name, key, ink) in entries.iter().rev() {
            at.x -= SMALL.width(name) + 24.0;
            self.text(name, at, SMALL);
            let (outline, back) = match key {
                Key::Dot => (disc(3.0), Spot::new(8.0, 0.0)),
                Key::Line => {
                    (Outline::rectangle(Spot::new(11.0, 2.0), 1.0).into(), Spot::new(16.0, 0.5))
                }
            };
            self.drawing.fill(&outline, self.corner + at - back, ink);
        }
    }
}

fn disc(radius: f32) -> Rc<Outline> {
    let mut outline = Outline::default();
    outline.add_dot(Spot::ORIGIN, radius);
    outline.into()
}

#[cfg(test)]
mod tests {
    use super::Axis;

    fn labels(axis: Axis) -> String {
        axis.ticks().into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_axis_has_a_few_round_ticks_whatever_its_range() {
        assert_eq!(labels(Axis::logarithmic(7.0, 216.0)), "5 10 20 50 100 200 500");
        assert_eq!(labels(Axis::logarithmic(800.0, 3e7)), "1k 10k 100k 1M 10M");
        assert_eq!(labels(Axis::logarithmic(1.0, 1.0).with_zero()), "0 1 2");
        assert_eq!(labels(Axis::logarithmic(1.0, 3e14)), "1 100 10k 1M 100M 10G 1e12 1e14");
    }
}
