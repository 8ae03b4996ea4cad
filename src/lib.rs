//! Counts and lists the solutions of calendar puzzles and other exact-cover problems.
//!
//! [`puzzle`] loads and counts puzzles, and [`cover`] solves any exact-cover problem. They have the
//! names that later releases keep. The crates [`dlx_puzzle`] and [`dlx_cover`] behind them have more.

/// Exact cover: choose options so that every item is covered as often as it asks.
///
/// [`dlx_cover`] explains the terms.
pub mod cover {
    pub use dlx_cover::{
        Checkpoint, CheckpointError, Cost, Count, Engine, Entry, Error, Estimate,
        GeneratingFunction, Item, ItemId, Mean, Monitor, OptionId, ParseError, Problem,
        ProblemBuilder, Proof, Solutions, Solver, Technique, format,
    };
}

/// Calendar puzzles and other polyform puzzles, and their solutions.
pub mod puzzle {
    pub use dlx_puzzle::study::{
        Best, BoardFacts, Budget, Challenge, Challenges, Comparison, CountJob, Counts, Description,
        Ending, Figure, Fullest, Matrix, Move, PieceFacts, PieceUsage, Query, Rating, Rows, Sample,
        Sampler, Scan, Sequence, Stats, Stop, Tour, Trial, Usage, Verifier, Which,
    };
    pub use dlx_puzzle::{
        Date, Error, Flips, PlacedPiece, Pool, Puzzle, PuzzleBuilder, Solution, Source,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
