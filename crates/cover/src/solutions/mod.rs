//! The graph of the solutions, and the questions asked of it.
//!
//! The searches that merge build the graph from their states. Any other lays its solutions side by side as
//! [`Chains`]. A search may give several graphs, with each solution in one, and the answers add up.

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
mod slices;
mod tally;
mod usage;

pub(super) use best::{Best, Price};
pub(super) use chains::Chains;
pub(super) use graph::{Edge, Edges, Share, Whole};
pub use graph::{Graph, NoRoom};
pub(super) use marks::Marks;
pub use marks::{Key, Tally};
pub(super) use number::count_paths;
pub(super) use prefixes::{Prefixes, Wanted};
pub(super) use rank::{Ranked, Ranks};
pub(super) use slices::Slices;
