//! Reading the pieces, and `[[choose]]`.

use rustc_hash::FxHashSet;

use super::copies::Settings;
use super::entries::{Entry, Table};
use super::{include, shape};
use crate::limits::{MAX_PIECES, MAX_POOL_PIECES};
use crate::piece::{find_piece, unknown_piece};
use crate::words::tidy;
use crate::{Board, Choose, Error, Flips, LAYER_BREAK, Piece};

const EXAMPLE: &str = "under a line `[pieces]`, give each a line like L = \"####/#...\"";

/// Refuses a setting that became a piece because it stands below `[pieces]`.
pub(super) fn refuse_strays(pieces: Table) -> Result<(), Error> {
    let is_piece =
        |entry: &Entry| entry.is_table() || entry.text().is_ok_and(super::strokes::is_drawing);
    for entry in pieces.entries().into_iter().filter(|entry| !is_piece(entry)) {
        let key = entry.key();
        let Some(help) = super::proper_place(key) else { continue };
        let message = format!("`{key}` stands under [pieces], where it would be a piece");
        return Err(entry.key_error(message).help(help));
    }
    Ok(())
}

/// The included pieces, and then the drawn ones.
pub(super) fn read(
    file: Table,
    board: &Board,
    usual: Settings,
    flips: &Flips,
) -> Result<Vec<Piece>, Error> {
    let settings = Settings { flip: usual.flip && *flips != Flips::None, ..usual };
    let included = file.get("include").map(|entry| include::read(entry, board, settings));
    let (mut pieces, mut entries): (Vec<Piece>, Vec<Entry>) =
        included.transpose()?.into_iter().flatten().unzip();
    let table = match pieces.is_empty() {
        true => Some(file.require("pieces", EXAMPLE)?),
        false => file.get("pieces"),
    };
    entries.extend(table.map(Entry::table).transpose()?.into_iter().flat_map(Table::entries));
    if let Some(table) = table.filter(|_| entries.is_empty()) {
        return Err(table.key_error("there are no pieces").help(EXAMPLE));
    }
    let limit = if file.get("choose").is_some() { MAX_POOL_PIECES } else { MAX_PIECES };
    if let Some(extra) = entries.get(limit) {
        return Err(extra.key_error(format!(
            "there are {} pieces; the limit is {MAX_PIECES} in a puzzle and {MAX_POOL_PIECES} in a pool",
            entries.len()
        )).help("remove some"));
    }
    let mut names: FxHashSet<String> = pieces.iter().map(|piece| piece.name.clone()).collect();
    let included = pieces.len();
    for &entry in &entries[included..] {
        let piece = read_piece(entry, board, usual)?;
        if !names.insert(piece.name.clone()) {
            let is_included = pieces[..included].iter().any(|other| other.name == piece.name);
            let help =
                if is_included { "rename it; the other is included" } else { "rename one of them" };
            return Err(entry
                .key_error(format!("two pieces are named `{}`", piece.name))
                .help(help));
        }
        pieces.push(piece);
    }
    flips.apply(&mut pieces)?;
    for (piece, entry) in pieces.iter().zip(entries).filter(|_| !board.labels().is_empty()) {
        piece.check_fit(board).map_err(|error| entry.source.point(error, entry.span()))?;
    }
    Ok(pieces)
}

fn read_piece(entry: Entry, board: &Board, usual: Settings) -> Result<Piece, Error> {
    let (name, grid) = (tidy(entry.key()).trim().to_owned(), board.grid());
    entry.source.check_name("piece name", &name, entry.key_span())?;
    if grid.is_solid() && name == LAYER_BREAK {
        let message = format!("`{name}` parts layers, so it cannot be a piece name");
        return Err(entry.key_error(message).help("choose a word or a letter"));
    }
    if !entry.is_table() {
        return Ok(usual.piece(name.clone(), shape::read(entry, &name, grid, None)?, board));
    }
    let table = entry.table()?;
    table.allow_only(&["shape", "colours", "flip", "rotate", "interchangeable", "copies"])?;
    let drawing = table.require("shape", "write it like { shape = \"##./###\", copies = 2 }")?;
    let pattern = table.get("colours").map(super::rules::pattern).transpose()?;
    let shape = shape::read(drawing, &name, grid, pattern)?;
    Ok(usual.changed_by(table)?.piece(name, shape, board))
}

pub(super) fn read_groups(choose: Entry, pieces: &[Piece]) -> Result<Vec<Choose>, Error> {
    const EXAMPLE: &str =
        "under [[choose]], write lines like count = 2 and from = [\"L\", \"P\", \"V\"]";
    let mut offered = vec![false; pieces.len()];
    let mut groups = Vec::new();
    for group in if choose.is_table() { vec![choose] } else { choose.list()? } {
        let table = group.table()?;
        table.allow_only(&["count", "from"])?;
        let mut from = Vec::new();
        for entry in table.require("from", EXAMPLE)?.list()? {
            let name = entry.text()?.trim();
            let unknown = || entry.source.point(unknown_piece(pieces, name), entry.span());
            let piece = find_piece(pieces, name).ok_or_else(unknown)?;
            if std::mem::replace(&mut offered[piece.index()], true) {
                return Err(entry.error(format!("piece `{name}` is offered twice")).help(
                    "list it once; to offer a second one, add it to [pieces] under another name",
                ));
            }
            from.push(piece);
        }
        from.sort_unstable();
        let entry = table.require("count", EXAMPLE)?;
        let count = entry.number()?;
        if count == 0 || count > from.len() {
            return Err(entry
                .error(format!("cannot choose {} of {} pieces", entry.raw(), from.len()))
                .help("`count` is at least 1, and at most the number of names in `from`"));
        }
        groups.push(Choose { count, from });
    }
    Ok(groups)
}
