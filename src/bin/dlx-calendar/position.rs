//! The options that give a position: pieces that are placed already, and boards in files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use dlx_cli::{Input, note};
use dlx_puzzle::limits::MAX_FILE_BYTES;
use dlx_puzzle::{LabelId, Open, Placed, Puzzle, Solution, When, listed};

use crate::select::WhenArgs;

/// `--with` and `--board`.
#[derive(Args, Clone, Debug)]
pub struct PositionArgs {
    /// A piece that is already placed, such as L=Jan,Feb,Mar,Apr,Jul; may be repeated
    #[arg(long, value_name = "PIECE=CELLS", help_heading = "Puzzle")]
    with: Vec<String>,
    /// Start from this board, in the text that `solve` prints: `_` is still to be covered, and
    /// labels in brackets stay open; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Puzzle")]
    board: Option<PathBuf>,
}

impl PositionArgs {
    /// What stays open and what is placed, for a command that takes `--dates` and `--all-pairs`.
    pub fn for_any(
        &self,
        puzzle: &Puzzle,
        when: &WhenArgs,
        dates: bool,
        all_pairs: bool,
    ) -> Result<(Open, Vec<Placed>)> {
        if dates || all_pairs {
            let open = if dates { Open::Dates } else { Open::Any };
            puzzle.check_table(&open)?;
            return Ok((open, self.for_table(puzzle)?));
        }
        self.for_one(puzzle, when).map(|(labels, placed)| (Open::Labels(labels), placed))
    }

    /// The labels that stay open, by WHEN or by the board's brackets, and the placed pieces.
    pub fn for_one(&self, puzzle: &Puzzle, when: &WhenArgs) -> Result<(Vec<LabelId>, Vec<Placed>)> {
        let (bracketed, placed) = self.read(puzzle)?;
        let asked = || when.labels(puzzle).map(|labels| When { labels, note: None });
        let when = When::on_board(puzzle, &bracketed, when.is_given(), asked)?;
        when.note.iter().for_each(|remark| note(format_args!("note: {remark}")));
        Ok((when.labels, placed))
    }

    /// The placed pieces, for a table, whose rows choose their own open cells.
    pub fn for_table(&self, puzzle: &Puzzle) -> Result<Vec<Placed>> {
        let (bracketed, placed) = self.read(puzzle)?;
        if !bracketed.is_empty() {
            note(format_args!(
                "note: the board has {} open, but a table takes only its pieces",
                puzzle.board().describe(&bracketed)
            ));
        }
        Ok(placed)
    }

    fn read(&self, puzzle: &Puzzle) -> Result<(Vec<LabelId>, Vec<Placed>)> {
        let board = self.board.as_deref().map(|path| read_board(puzzle, path)).transpose()?;
        let pieces = board.as_ref().map(Solution::placed).unwrap_or_default();
        let placed = Placed::parse_onto(puzzle, pieces, &self.with)?;
        Ok((board.iter().flat_map(Solution::open_labels).copied().collect(), placed))
    }
}

/// Reads the board in a file, or on standard input for `-`.
pub fn read_board<'p>(puzzle: &'p Puzzle, path: &Path) -> Result<Solution<'p>> {
    let mut input = Input::open(path)?;
    let bytes = input.bytes(MAX_FILE_BYTES as u64, "give a file with one board")?;
    let (position, doubtful) = puzzle.read_position(input.name(), &bytes)?;
    if !doubtful.is_empty() {
        note(format_args!(
            "note: the copies of {} touch, and can be told apart in several ways; one is taken",
            listed(doubtful.iter().map(|&piece| &puzzle.piece(piece).name))
        ));
    }
    Ok(position)
}
