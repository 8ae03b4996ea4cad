//! How large a puzzle may be. `docs/puzzles.md` states the same figures.

/// The size of a puzzle file, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The cells of a board, and so its longest side.
pub const MAX_CELLS: usize = 65_536;
/// The cells of a piece.
pub const MAX_PIECE_CELLS: usize = 1024;
/// The size of a BurrTools file, packed or unpacked. It may hold many solutions.
pub const MAX_BURRTOOLS_BYTES: usize = 32 << 20;
/// The layers, the rows, and the columns of a piece's drawing; `.` counts too.
pub const MAX_SIDE: usize = 512;
/// Layers times rows times columns, for a piece or a board.
pub const MAX_VOLUME: usize = MAX_SIDE * MAX_SIDE;
/// The characters of a label or of a piece's name.
pub const MAX_NAME_CHARS: usize = 64;
/// The pieces of a puzzle, not counting copies.
pub const MAX_PIECES: usize = 8192;
/// The placements of a puzzle or a pool.
pub const MAX_PLACEMENTS: usize = 4_000_000;
/// The cells of all those placements.
pub const MAX_PLACED_CELLS: usize = 40_000_000;
/// The pieces that a pool may offer.
pub const MAX_POOL_PIECES: usize = 512;
/// The ways to choose a puzzle's pieces from a pool.
pub const MAX_POOL_CHOICES: u64 = 5_000_000;
/// The rows of a count table.
pub const MAX_TABLE_ROWS: u64 = 20_000_000;
/// The rows of a count table times the labels that each may name.
pub const MAX_TABLE_LABELS: u64 = 200_000_000;
