//! The graph whose paths are the solutions, and the questions asked of it.
//!
//! The sweep builds the graph from its states. Any other search lays its solutions side by side as
//! [`Chains`]. Either may give several graphs, with each solution in one, and the answers add up.

mod best;
mod chains;
pub(super) mod count;
mod graph;
mod least;
mod marks;
mod number;
mod prefixes;
mod rank;
mod rows;
mod tally;
mod usage;

pub(super) use best::{Best, Price};
pub(super) use chains::Chains;
pub(super) use graph::{Edge, Edges, Share};
pub use graph::{Graph, NoRoom};
pub(super) use marks::Marks;
pub use marks::{Key, Tally};
pub(super) use number::count_paths;
pub(super) use prefixes::{Prefixes, Wanted};
pub(super) use rank::{Ranked, Ranks};
