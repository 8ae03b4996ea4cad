//! Questions asked of a puzzle. Nothing here knows of files or terminals.

mod api;
mod count;
mod flips;
mod gallery;
mod obstacle;
mod solve;
mod stats;
mod summary;

pub use count::{CountJob, Counts, Kind, Question};
pub use gallery::Gallery;
pub use obstacle::{Obstacle, obstacles};
pub use solve::{Best, Ways, best, each_solution, hint};
pub use stats::Stats;
pub use summary::{Extreme, Summary};
