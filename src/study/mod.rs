//! Questions asked of a puzzle. Nothing here knows of files or terminals.

mod api;
mod count;
mod stats;
mod summary;

pub use count::{CountJob, Counts, Kind, Question};
pub use stats::Stats;
pub use summary::{Extreme, Summary};
