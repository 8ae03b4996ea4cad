//! Reading `wrap`, `colours` and `fits`.

use super::entries::{Entry, Table};
use crate::board::Rules;
use crate::colours::{Fits, Pattern};
use crate::words::tidy;
use crate::{Error, Grid, Wrap};

pub(super) fn read(file: Table, grid: Grid) -> Result<Rules, Error> {
    Ok(Rules {
        wrap: file.get("wrap").map_or(Ok(Wrap::default()), |entry| wrap(entry, grid))?,
        pattern: file.get("colours").map(pattern).transpose()?,
        fits: file.get("fits").map_or(Ok(Fits::default()), fits)?,
    })
}

fn wrap(entry: Entry, grid: Grid) -> Result<Wrap, Error> {
    let name = entry.text().unwrap_or_default().trim();
    match Wrap::NAMES.into_iter().find(|known| known.0.eq_ignore_ascii_case(name)) {
        None => Err(entry
            .error("`wrap` takes \"columns\", \"rows\" or \"both\"")
            .help("with wrap = \"columns\", the last column touches the first")),
        Some((_, wrap)) if wrap.is_any() && grid != Grid::Square => Err(entry
            .error(format!("`wrap` is for the square grid, not the {} grid", grid.name()))
            .help("remove it")),
        Some((_, wrap)) => Ok(wrap),
    }
}

pub(super) fn pattern(entry: Entry) -> Result<Pattern, Error> {
    let text = tidy(entry.text()?);
    Pattern::parse(&text).map_err(|at| {
        let error =
            Error::new("`colours` takes a letter or a digit for each cell, and `.` for no colour");
        let help = "draw it like a shape, as in colours = \"bw/wb\"; a small drawing repeats";
        entry
            .source
            .point(error, entry.locator(&text)(at..text.ceil_char_boundary(at + 1)))
            .help(help)
    })
}

fn fits(entry: Entry) -> Result<Fits, Error> {
    const HELP: &str =
        "write it like fits = { r = \"rb\" }, which lets the colour r of a piece lie on r and b";
    let rule = |rule: Entry| {
        let (key, mut cells) =
            (Vec::from_iter(tidy(rule.key()).chars()), tidy(rule.text()?).into_owned());
        cells.retain(|mark| !mark.is_whitespace() && mark != ',');
        match key[..] {
            [colour] if cells.chars().chain([colour]).all(char::is_alphanumeric) => {
                Ok((colour, cells))
            }
            _ => Err(rule.key_error("a colour is one letter or digit").help(HELP)),
        }
    };
    let table = entry.table().map_err(|error| error.help(HELP))?;
    table.entries().into_iter().map(rule).collect::<Result<_, _>>().map(Fits)
}
