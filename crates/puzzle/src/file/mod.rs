//! Puzzle files: reading them however they were saved, pointing at their faults, and writing them.

mod block;
mod board;
mod builder;
mod burrtools;
mod copies;
mod entries;
mod include;
mod pieces;
mod rules;
mod shape;
mod source;
mod spacing;
mod strokes;
#[cfg(test)]
mod tests;
mod write;

pub(super) use self::block::board as block;
pub use self::builder::PuzzleBuilder;
use self::copies::Settings;
use self::entries::{Entry, Table};
pub use self::source::Source;
use super::words::{joined, listed, printable, tidy};
use super::{Board, Error, Flips, Grid, Pool, Puzzle, Remedy};
use crate::text::counted;

/// The version of the format that this program reads and writes.
const FORMAT: usize = 1;

const KEYS: [&str; 19] = [
    "format",
    "name",
    "credit",
    "grid",
    "flip",
    "rotate",
    "interchangeable",
    "copies",
    "include",
    "board",
    "box",
    "wrap",
    "colours",
    "fits",
    "optional",
    "open",
    "labels",
    "pieces",
    "choose",
];

/// The keys of `[labels]`.
const LABEL_KEYS: [&str; 3] = ["months", "days", "weekdays"];

/// Where a key that stands under the wrong heading belongs, if it is known at all.
fn proper_place(key: &str) -> Option<String> {
    if KEYS.contains(&key) {
        return Some(format!("move `{key}` above the first [heading]"));
    }
    let help =
        format!("move `{key}` under [labels]; that heading can start at the end of the file");
    LABEL_KEYS.contains(&key).then_some(help)
}

impl Source {
    /// Reads the file as one puzzle. `flips` replaces what it says about turning pieces over.
    pub fn puzzle(&self, flips: &Flips) -> Result<Puzzle, Error> {
        let Pool { name, credit, board, pieces, .. } = self.read(flips, false)?;
        Puzzle::new(name, credit, board, pieces)
    }

    /// Reads the file as a pool, which may have `[[choose]]` groups.
    pub fn pool(&self, flips: &Flips) -> Result<Pool, Error> {
        let pool = self.read(flips, true)?;
        pool.check_size()?;
        Ok(pool)
    }

    fn read(&self, flips: &Flips, may_choose: bool) -> Result<Pool, Error> {
        let document = self.parse()?;
        let file = Table::new(self, &document, None);
        // First, because a later format may have keys that this one does not know.
        file.get("format").map_or(Ok(()), check_format)?;
        file.allow_only(&KEYS)?;

        let name = file.get("name").map(one_line).transpose()?.flatten();
        let credit = file.get("credit").map(one_line).transpose()?.flatten();
        let grid = file.get("grid").map_or(Ok(Grid::Square), read_grid)?;
        let settings = Settings::usual(grid).changed_by(file)?;
        let entries = file.get("pieces").map(Entry::table).transpose()?;
        entries.map_or(Ok(()), pieces::refuse_strays)?;

        let board = self.read_board(file, grid)?.with_rules(rules::read(file, grid)?);
        let pieces = pieces::read(file, &board, settings, flips)?;
        let groups = match file.get("choose") {
            Some(choose) if !may_choose => {
                return Err(choose
                    .key_error("this file is a pool of pieces, not one puzzle")
                    .help("remove [[choose]] and the spare pieces")
                    .or(Remedy::Design));
            }
            Some(choose) => pieces::read_groups(choose, &pieces)?,
            None => Vec::new(),
        };
        Ok(Pool { name: name.unwrap_or_else(|| self.stem()), credit, board, pieces, groups })
    }

    fn read_board(&self, file: Table, grid: Grid) -> Result<Board, Error> {
        let entry = file.get("optional");
        let optional = entry.map(board::optional_word).transpose()?;
        let mut board = match (&self.block, file.get("box")) {
            (_, Some(block)) if file.get("board").is_some() => {
                let error = block.key_error("the file has both `box` and `board`");
                return Err(error.help("remove one of them"));
            }
            (Some(sides), _) => block::board(sides, grid)?,
            (None, Some(block)) => block::read(block, grid)?,
            (None, None) => {
                let help = "draw it a row a line, between `board = \"\"\"` and `\"\"\"`, \
                            or write a block as box = [6, 10]";
                board::read(
                    file.require("board", help)?,
                    file.get("labels"),
                    optional.as_deref(),
                    grid,
                )?
            }
        };
        if optional.as_deref() == Some("_") {
            board.make_unlabelled_optional();
        }
        // The checks on `optional` and the key `open` concern the file's own board, not a box that replaces it.
        if self.block.is_some() {
            return Ok(board);
        }
        if let Some((entry, word)) = entry.zip(optional).filter(|_| board.optional.is_none()) {
            return Err(entry
                .error(format!("no cell of the board is drawn as `{word}`"))
                .help("give the word of the cells that may stay empty; those of a box are `_`"));
        }
        if let Some(entry) = file.get("open") {
            let labelled = board.labelled_area();
            board.open = Some(entry.number()?);
            if entry.number()? > labelled {
                let cells = counted(labelled, "labelled cell");
                let help = "label the cells that may stay open; for unnamed holes, use `optional`";
                let message = format!("`open` is {}, but the board has {cells}", entry.raw());
                return Err(entry.error(message).help(help));
            }
        }
        Ok(board)
    }
}

fn check_format(format: Entry) -> Result<(), Error> {
    match format.number()? {
        FORMAT => Ok(()),
        0 => Err(format.error("there is no format 0").help(format!("write `format = {FORMAT}`"))),
        _ => Err(format
            .error(format!("the file has format {}, and this program reads {FORMAT}", format.raw()))
            .help("upgrade dlx-calendar to read it")),
    }
}

fn read_grid(grid: Entry) -> Result<Grid, Error> {
    let name = grid.text()?.trim();
    let known = Grid::ALL.into_iter().find(|g| g.name().eq_ignore_ascii_case(name));
    known.ok_or_else(|| {
        let names = listed(Grid::ALL.map(|grid| format!("\"{}\"", grid.name())));
        grid.error(format!("there is no grid `{name}`")).help(format!("the grids are {names}"))
    })
}

/// Free text as one printable line, or nothing if it is blank.
fn one_line(entry: Entry) -> Result<Option<String>, Error> {
    let line = joined(&tidy(entry.text()?), " ");
    Ok(Some(printable(&line)).filter(|line| !line.is_empty()))
}
