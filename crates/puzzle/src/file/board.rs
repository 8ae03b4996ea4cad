//! Reading `board` and `[labels]`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::entries::Entry;
use super::spacing::{self, Row};
use crate::limits::{MAX_CELLS, MAX_VOLUME};
use crate::text::{counted, grouped};
use crate::words::{fold_case, tidy};
use crate::{Board, CellId, CellSet, Error, Grid, Group, LAYER_BREAK, Label, Meaning, Point};

/// The word that `optional` names.
pub(super) fn optional_word(entry: Entry) -> Result<String, Error> {
    let wrong = |_| {
        let help = "write it like optional = \"?\", and draw the cells that may stay empty as `?`";
        entry.error("`optional` takes a word of the board, in quotes").help(help)
    };
    let word = tidy(entry.text().map_err(wrong)?).trim().to_owned();
    if word != "_" {
        entry.source.check_name("word for optional cells", &word, entry.span())?;
    }
    Ok(word)
}

/// Reads a drawn board. The cells drawn as `optional` are optional, unless that is `_`.
pub(super) fn read(
    entry: Entry,
    labels: Option<Entry>,
    optional: Option<&str>,
    grid: Grid,
) -> Result<Board, Error> {
    let own_names = labels.map_or(Ok(Vec::new()), read_own_names)?;
    let entries = match entry.list() {
        Ok(layers) if grid.is_solid() => layers,
        Ok(_) => {
            return Err(entry.error("`board` takes text in quotes, except on the cube grid").help(
                "draw it a row a line between \"\"\" and \"\"\"; for a list of layers, write grid = \"cube\"",
            ));
        }
        Err(_) => vec![entry],
    };
    let texts: Vec<Cow<str>> =
        entries.iter().map(|layer| layer.text().map(tidy)).collect::<Result<_, _>>()?;
    let layers: Vec<Vec<Row>> = texts.iter().map(|text| Row::of_words(text)).collect();
    let size = measure(entry, &layers)?;

    let (mut points, mut words, mut optional_cells) = (Vec::new(), Vec::new(), CellSet::default());
    for (layer, ((&entry, text), rows)) in (0..).zip(entries.iter().zip(&texts).zip(&layers)) {
        check_layer(entry, text, rows, grid)?;
        for (row, line) in (0..).zip(rows) {
            for (column, word) in (0..).zip(&line.words).filter(|(_, word)| word.text != ".") {
                let cell = CellId::new(points.len());
                match word.text {
                    "_" => {}
                    text if Some(text) == optional => optional_cells.insert(cell),
                    text => words.push((cell, text)),
                }
                points.push(Point { layer, row, column });
            }
        }
    }
    let mut board = Board::new(grid, size, &points, gather_labels(&words, &own_names), own_names);
    let optional = optional.filter(|_| !optional_cells.is_empty());
    board.optional = optional.map(|word| (word.to_owned(), optional_cells));
    Ok(board)
}

/// The layers, rows and columns of a drawing that is within the limits.
fn measure(entry: Entry, layers: &[Vec<Row>]) -> Result<Point, Error> {
    let rows = || layers.iter().flatten();
    let cells = rows().flat_map(|row| &row.words).filter(|word| word.text != ".").count();
    if cells == 0 {
        return Err(entry
            .error("the board is empty")
            .help("draw it a row a line: a label or `_` for each cell, `.` where there is none"));
    }
    if cells > MAX_CELLS {
        let message = format!(
            "the board has {} cells, and the limit is {}",
            grouped(cells),
            grouped(MAX_CELLS)
        );
        return Err(entry.error(message).help("write `.` where there is no cell"));
    }
    let height = layers.iter().map(Vec::len).max().unwrap_or(0);
    let width = rows().map(|row| row.words.len()).max().unwrap_or(0);
    if layers.len().saturating_mul(height * width) > MAX_VOLUME {
        let message =
            format!("the board's drawing has more than {} places, the limit", grouped(MAX_VOLUME));
        return Err(entry.error(message).help("remove rows and columns that hold only `.`"));
    }
    Ok(Point::new(height as i32, width as i32).in_layer(layers.len() as i32))
}

/// Refuses misleading spacing, and words that cannot be labels.
fn check_layer(entry: Entry, text: &str, rows: &[Row], grid: Grid) -> Result<(), Error> {
    let locate = entry.locator(text);
    if rows.is_empty() {
        let help = "remove it, or write `.` for a layer without cells";
        return Err(entry.error("a layer of the board is blank").help(help));
    }
    if let Some(fault) = spacing::check_board(rows, grid, entry.starts_beside_quotes()) {
        let (error, above) = (Error::new(fault.message), usize::from(fault.row > 0));
        return Err(entry.source.point_below(error, locate(fault.span), above).help(fault.help));
    }
    for word in
        rows.iter().flat_map(|row| &row.words).filter(|word| ![".", "_"].contains(&word.text))
    {
        let error = |message| entry.source.point(Error::new(message), locate(word.span.clone()));
        if word.text.chars().all(|mark| matches!(mark, '.' | '_' | '…')) {
            return Err(error(format!("`{}` could be one cell or several", word.text))
                .help("write one `.` or `_` for each cell, with spaces between them"));
        }
        if grid.is_solid() && word.text == LAYER_BREAK {
            return Err(error(format!("`{LAYER_BREAK}` cannot part the layers of a board"))
                .help("list them from the bottom: board = [\"\"\"...\"\"\", \"\"\"...\"\"\"]"));
        }
        entry.source.check_name("label", word.text, locate(word.span.clone()))?;
    }
    Ok(())
}

/// Gives each word its meaning and its printed name, and joins the cells of equal labels.
fn gather_labels(words: &[(CellId, &str)], own_names: &[(Meaning, String)]) -> Vec<Label> {
    let folded: Vec<String> = own_names.iter().map(|(_, name)| fold_case(name)).collect();
    let own = |word: &str| {
        let word = if folded.is_empty() { String::new() } else { fold_case(word) };
        folded.iter().position(|name| *name == word).map(|at| &own_names[at])
    };
    let replaced = |group| own_names.iter().any(|(meaning, _)| meaning.group() == group);
    let two_letters = |word| Meaning::from_two_letters(word).filter(|_| own(word).is_none());
    let has_two_letter_week = Group::Weekday
        .meanings()
        .iter()
        .all(|&weekday| words.iter().any(|&(_, word)| two_letters(word) == Some(weekday)));

    let (mut labels, mut places) = (Vec::<Label>::with_capacity(words.len()), FxHashMap::default());
    for &(cell, word) in words {
        let english = two_letters(word).filter(|_| has_two_letter_week);
        let (meaning, name) = match (own(word), english.unwrap_or(Meaning::from_english(word))) {
            (Some(own), _) => own.clone(),
            (None, meaning) if meaning == Meaning::Other || replaced(meaning.group()) => {
                (Meaning::Other, word.to_owned())
            }
            // `March` cannot print as `Mar` where that is Tuesday.
            (None, meaning) if own(&meaning.short_name()).is_some() => {
                (meaning, meaning.long_name())
            }
            (None, meaning) => (meaning, meaning.short_name()),
        };
        let known = *places.entry(name).or_insert_with_key(|name: &String| {
            labels.push(Label { name: name.clone(), meaning, cells: CellSet::default() });
            labels.len() - 1
        });
        labels[known].cells.insert(cell);
    }
    labels
}

fn read_own_names(labels: Entry) -> Result<Vec<(Meaning, String)>, Error> {
    let table = labels.table()?;
    table.allow_only(&super::LABEL_KEYS)?;
    let mut names: Vec<(Meaning, String)> = Vec::new();
    for group in Group::DATED {
        let key = group.key();
        let Some(list) = table.get(&key) else { continue };
        let (entries, meanings) = (list.list()?, group.meanings());
        if entries.len() != meanings.len() {
            let message =
                format!("`{key}` has {}, not {}", counted(entries.len(), "name"), meanings.len());
            let help = format!("list them all, {} first", meanings[0].long_name());
            return Err(list.error(message).help(help));
        }
        for (entry, meaning) in entries.into_iter().zip(meanings) {
            let name = tidy(entry.text()?).trim().to_owned();
            entry.source.check_name("label", &name, entry.span())?;
            let earlier = names.iter().find(|(_, earlier)| fold_case(earlier) == fold_case(&name));
            // A typed date reads a number as that day, whatever the list says.
            let day = Some(Meaning::from_english(&name));
            let day = day.filter(|&day| day.group() == Group::Day && day != meaning);
            if let Some(other) = earlier.map(|&(meaning, _)| meaning).or(day) {
                let [first, second] =
                    [other, meaning].map(|m| format!("the {} {}", m.group().name(), m.long_name()));
                return Err(entry
                    .error(format!("the label `{name}` is both {first} and {second}"))
                    .help("spell one of them differently, here and on the board"));
            }
            names.push((meaning, name));
        }
    }
    Ok(names)
}
