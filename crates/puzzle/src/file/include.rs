//! Reading `include`: whole families of polyforms.

use super::copies::Settings;
use super::entries::Entry;
use crate::polyforms::Family;
use crate::words::{listed, nearest};
use crate::{Board, Error, Grid, Piece};

/// The pieces, each with the entry that brings it.
pub(super) fn read<'a>(
    include: Entry<'a>,
    board: &Board,
    settings: Settings,
) -> Result<Vec<(Piece, Entry<'a>)>, Error> {
    let entries = if include.text().is_ok() { vec![include] } else { include.list()? };
    let (mut families, mut pieces) = (Vec::<Family>::new(), Vec::new());
    for &entry in &entries {
        let family = find(entry, board.grid())?;
        if let Some(earlier) = families.iter().find(|earlier| earlier.size == family.size) {
            let message = format!("`{}` and `{}` have pieces in common", earlier.name, family.name);
            return Err(entry
                .error(message)
                .help("include one of them; `copies = 2` doubles a set"));
        }
        for member in family.members(settings.flip) {
            // Families of different sizes use the same letters, so the size is added to the name.
            let is_shared = member.is_lettered && entries.len() > 1;
            let name =
                if is_shared { format!("{}{}", member.name, family.size) } else { member.name };
            pieces.push((settings.piece(name, member.shape, board), entry));
        }
        families.push(family);
    }
    Ok(pieces)
}

fn find(entry: Entry, grid: Grid) -> Result<Family, Error> {
    let name = entry.text()?.trim();
    Family::named(grid, name).ok_or_else(|| {
        let error = entry.error(format!("there are no `{name}` on the {} grid", grid.name()));
        let names: Vec<String> = Family::all(grid).map(|family| family.name).collect();
        let other = Grid::ALL.into_iter().find(|&other| Family::named(other, name).is_some());
        let all = || format!("the sets go up to size 8: {}", listed(&names));
        error.help(match (other, nearest(name, names.iter().map(String::as_str))) {
            (Some(other), _) => format!("write grid = \"{}\" at the top", other.name()),
            (None, Some(near)) => format!("did you mean `{near}`? Here {}", all()),
            (None, None) => all(),
        })
    })
}
