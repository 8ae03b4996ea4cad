//! Points, and closed shapes with rounded corners.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use serde::{Serialize, Serializer};

/// A position or a size in a picture; `y` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

impl Spot {
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Spot {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// `x y`, each to a tenth of a pixel.
impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", tenths(self.x), tenths(self.y))
    }
}

/// `[x, y]`, rounded likewise.
impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].map(tenths).serialize(serializer)
    }
}

/// Rounds to one decimal. Adding zero turns -0 into 0.
pub fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0 + 0.0
}

/// A rounded corner: a quadratic curve from `start` to `end`, pulled towards `tip`.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub start: Spot,
    pub tip: Spot,
    pub end: Spot,
}

/// Closed loops of corners joined by straight lines. A hole runs anticlockwise.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub(super) loops: Vec<Vec<Corner>>,
}

impl Outline {
    /// A rectangle from the origin.
    pub fn rectangle(size: Spot, radius: f32) -> Self {
        let tips = [Spot::ORIGIN, Spot::new(size.x, 0.0), size, Spot::new(0.0, size.y)];
        let mut outline = Self::default();
        outline.add_loop(&tips.map(|tip| (tip, radius)));
        outline
    }

    /// Adds a polygon. Each tip is rounded from this far along its sides, or from their middles.
    pub fn add_loop(&mut self, tips: &[(Spot, f32)]) {
        let corner = |(at, &(tip, radius)): (usize, &(Spot, f32))| {
            let towards = |other: usize| {
                let side = tips[other % tips.len()].0 - tip;
                tip + side * (radius / side.length()).min(0.5)
            };
            Corner { start: towards(at + tips.len() - 1), tip, end: towards(at + 1) }
        };
        self.loops.push(tips.iter().enumerate().map(corner).collect());
    }

    /// Adds a small disc.
    pub fn add_dot(&mut self, centre: Spot, radius: f32) {
        // The curves within a regular octagon are as good as a circle.
        const SLANT: f32 = std::f32::consts::SQRT_2 - 1.0;
        let half = [(1.0, -SLANT), (1.0, SLANT), (SLANT, 1.0), (-SLANT, 1.0)];
        let tips = [radius, -radius]
            .into_iter()
            .flat_map(|reach| half.map(|(x, y)| (centre + Spot::new(x, y) * reach, radius)));
        self.add_loop(&tips.collect::<Vec<_>>());
    }

    /// The top left corner and the size of a box around the outline.
    pub fn bounds(&self) -> (Spot, Spot) {
        let tips = || self.loops.iter().flatten().map(|corner| corner.tip);
        let extreme = |pick: fn(f32, f32) -> f32| {
            let both = |a: Spot, b: Spot| Spot::new(pick(a.x, b.x), pick(a.y, b.y));
            tips().reduce(both).unwrap_or(Spot::ORIGIN)
        };
        (extreme(f32::min), extreme(f32::max) - extreme(f32::min))
    }

    /// The outline moved by `shift`, as the `d` of an SVG path.
    pub fn path(&self, shift: Spot) -> String {
        let mut path = String::new();
        for corners in &self.loops {
            for (at, &Corner { start, tip, end }) in corners.iter().enumerate() {
                let verb = if at == 0 { 'M' } else { 'L' };
                let _ = write!(path, "{verb}{}Q{} {}", start + shift, tip + shift, end + shift);
            }
            path.push('Z');
        }
        path
    }
}
