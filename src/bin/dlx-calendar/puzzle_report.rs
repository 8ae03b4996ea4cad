//! What `puzzle` prints about a puzzle or a pool.

use dlx_cover::Count;
use dlx_output::{Table, Value};
use dlx_puzzle::study::{BoardFacts, Description};
use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Board, Calendar, Grid, Group, Meaning, Piece, Point, Pool, Puzzle, listed};
use unicode_width::UnicodeWidthStr;

const LINE_WIDTH: usize = 80;

/// A row for each entry of `[pieces]`.
pub fn piece_table(puzzle: &Puzzle) -> Table {
    let mut table =
        Table::new(["piece", "copies", "cells", "flips", "forms", "placements", "same_as"]);
    for piece in puzzle.piece_facts() {
        table.push([
            piece.name.into(),
            match piece.copies.map(|copies| copies.into_inner()) {
                Some((least, most)) if least == most => most.into(),
                Some((least, most)) => format!("{least} to {most}").into(),
                None => "any".into(),
            },
            piece.cells.into(),
            if piece.flips { "yes" } else { "no" }.into(),
            piece.forms.into(),
            piece.placements.into(),
            piece.same_as.into(),
        ]);
    }
    table
}

/// The board, the pieces, and the sizes of the matrix and of a naive search.
pub fn describe(puzzle: &Puzzle, sizes: &Description) -> String {
    let board = puzzle.board();
    let (forms, placements) =
        (counted(sizes.forms, "form"), counted(sizes.placements, "placement"));
    let mut facts = vec![
        ("Board", board_facts(board)),
        ("Pieces", format!("{}, with {forms} and {placements}", piece_facts(puzzle))),
        ("Open", open_facts(sizes)),
    ];
    if board.has_dates() {
        facts.push(("Dates", date_facts(puzzle, sizes)));
    }
    let parts = [counted(sizes.piece_items, "piece"), counted(board.area(), "cell")].into_iter();
    let gaps = (sizes.items > sizes.piece_items + board.area()).then(|| "the gaps".to_owned());
    let (parts, options) = (listed(parts.chain(gaps)), counted(sizes.options, "option"));
    let mut matrix = format!("{} items ({parts}) and {options}", sizes.items);
    if sizes.label_options > 0 {
        let labels = counted(sizes.label_options, "option");
        matrix += &format!("\nfor a whole table, 1 item and {labels} more");
    }
    facts.push(("Matrix", matrix));
    if let (Some(forms), Some(placements)) =
        (&sizes.form_combinations, &sizes.placement_combinations)
    {
        let [forms, placements] = [forms, placements].map(magnitude);
        let ways =
            format!("{forms} combinations of forms\n{placements} combinations of placements");
        facts.push(("Naive search", ways));
    }
    let picture = overview(puzzle.name(), puzzle.credit(), board, puzzle.pieces());
    [picture, columns(&piece_table(puzzle)), fact_lines(&facts)].join("\n")
}

/// The board, the pieces on offer, and the choices.
pub fn describe_pool(pool: &Pool) -> String {
    let names = |ids: &[_]| listed(ids.iter().map(|&id| &pool.piece(id).name));
    let mut facts = vec![("Board", board_facts(&pool.board))];
    facts.extend(
        Some(pool.fixed()).filter(|ids| !ids.is_empty()).map(|ids| ("Always", names(&ids))),
    );
    for group in &pool.groups {
        facts.push(("Choose", format!("{} of {}", group.count, names(&group.from))));
    }
    facts.push(("Choices", format!("{}, which `design --pool` ranks", grouped(pool.choices()))));
    let picture = overview(&pool.name, pool.credit.as_deref(), &pool.board, &pool.pieces);
    [picture, fact_lines(&facts)].join("\n")
}

/// A table as lined-up text, numbers to the right. Empty columns are left out.
pub fn columns(table: &Table) -> String {
    let mut lines = vec![String::new(); table.rows().len() + 1];
    for (at, heading) in table.columns().iter().enumerate() {
        let values = || table.rows().map(|row| &row[at]);
        if values().all(|value| *value == Value::Empty) {
            continue;
        }
        let is_number = values().any(|value| matches!(value, Value::Count(_)));
        let texts: Vec<_> =
            [heading.clone()].into_iter().chain(values().map(Value::to_string)).collect();
        let width = texts.iter().map(|text| text.width()).max().unwrap_or(0);
        for (line, text) in lines.iter_mut().zip(texts) {
            let blanks = " ".repeat(width - text.width());
            *line +=
                &if is_number { format!("{blanks}{text}  ") } else { format!("{text}{blanks}  ") };
        }
    }
    paragraph(lines)
}

/// The title, then the board and the pieces as drawn, to compare with the real ones.
fn overview(name: &str, credit: Option<&str>, board: &Board, pieces: &[Piece]) -> String {
    let title = credit.map_or_else(|| name.to_owned(), |credit| format!("{name}, by {credit}"));
    let mut paragraphs = vec![paragraph([title]), paragraph(board.drawing())];
    let mut row: Vec<String> = Vec::new();
    for piece in pieces {
        let picture = piece_picture(piece, board.grid());
        let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
        if !row.is_empty() && widest(&row) + 3 + widest(&picture) > LINE_WIDTH {
            paragraphs.push(paragraph(std::mem::take(&mut row)));
        }
        let left = if row.is_empty() { 0 } else { widest(&row) + 3 };
        row.resize(row.len().max(picture.len()), String::new());
        for (line, part) in row.iter_mut().zip(picture) {
            *line += &(" ".repeat(left - line.width()) + &part);
        }
    }
    paragraphs.push(paragraph(row));
    paragraphs.join("\n")
}

/// The piece's name above its shape, whose layers stand side by side.
fn piece_picture(piece: &Piece, grid: Grid) -> Vec<String> {
    let far = piece.shape.far_corner();
    // Triangles point up and down in turn, and need no space between them.
    let (pitch, slant) = (2 / grid.kinds() as i32, i32::from(grid.is_slanted()));
    let across = |p: Point| pitch * (p.layer * (far.column + 2) + p.column) - slant * p.row;
    let cells = piece.shape.points().iter().map(|&point| (point, grid.mark(point)));
    let breaks = (0..far.layer).flat_map(|layer| {
        (0..=far.row).map(move |row| (Point { layer, row, column: far.column + 1 }, '|'))
    });
    let mut marks: Vec<_> =
        cells.chain(breaks).map(|(p, mark)| (p.row as usize, across(p), mark)).collect();
    marks.sort_unstable();
    let left = marks.iter().map(|&(_, x, _)| x).min().unwrap_or(0);
    let mut lines = vec![piece.name.clone()];
    for (row, x, mark) in marks {
        lines.resize(row + 2, String::new());
        let blanks = (x - left) as usize - lines[row + 1].width();
        lines[row + 1] += &format!("{:blanks$}{mark}", "");
    }
    lines
}

fn board_facts(board: &Board) -> String {
    let BoardFacts { grid, cells, labels, always_covered, optional, .. } = board.facts();
    let noun = |kind| if kind == Group::Other.name() { "other label" } else { kind };
    let mut parts =
        Vec::from_iter(labels.into_iter().map(|(kind, number)| counted(number, noun(kind))));
    parts.extend((always_covered > 0).then(|| format!("{always_covered} always covered")));
    parts.extend((optional > 0).then(|| format!("{optional} optional")));
    let mut facts = format!("{}: {}", counted(cells, &format!("{grid} cell")), listed(parts));
    // Among dates, another label is often a misspelt one.
    let others = board.labels().iter().filter(|label| label.meaning == Meaning::Other);
    if board.has_group(Group::Month) && board.has_group(Group::Other) {
        facts += &format!("\nno part of a date: {}", listed(others.map(|label| &label.name)));
    }
    facts
}

fn piece_facts(puzzle: &Puzzle) -> String {
    let most = counted(puzzle.piece_count(), "piece");
    match puzzle.has_ranges() {
        true => format!("up to {most}, of {}", counted(puzzle.classes().len(), "shape")),
        false => format!("{most} covering {}", counted(puzzle.piece_area(), "cell")),
    }
}

fn open_facts(sizes: &Description) -> String {
    let cells = counted(sizes.open_cells, "cell");
    match (sizes.open_cells, sizes.open_sets) {
        (0, _) => "no cell".to_owned(),
        (_, Some(1)) => format!("{cells}, in one way"),
        (_, None) => format!("{cells}, in countless ways"),
        (_, Some(ways)) => format!("{cells}, in {} ways", grouped(ways)),
    }
}

fn date_facts(puzzle: &Puzzle, sizes: &Description) -> String {
    let dates = match Calendar::of(puzzle) {
        Ok(calendar) if calendar.weekdays.is_empty() => grouped(sizes.dates),
        Ok(_) => format!("{}, with weekdays", grouped(sizes.dates)),
        Err(error) => return format!("none, because {error}"),
    };
    match sizes.unfit_dates {
        0 => dates,
        unfit => format!(
            "{dates}, but {} of them take more or fewer cells than stay open",
            grouped(unfit)
        ),
    }
}

/// A number in full up to 30 digits, and in scientific notation from 10 digits on.
fn magnitude(number: &Count) -> String {
    let digits = number.to_string();
    // The number itself may be too large for a float.
    let rounded = || {
        let short = format!("{:.1e}", digits[..digits.len().min(30)].parse::<f64>().unwrap_or(0.0));
        let (figures, power) = short.split_once('e').unwrap_or_default();
        format!(
            "{figures}e{}",
            power.parse::<usize>().unwrap_or(0) + digits.len().saturating_sub(30)
        )
    };
    match digits.len() {
        ..=9 => grouped(number),
        10..=30 => format!("{} ({})", grouped(number), rounded()),
        _ => rounded(),
    }
}

fn fact_lines(facts: &[(&str, String)]) -> String {
    let width = facts.iter().map(|(title, _)| title.len()).max().unwrap_or(0);
    paragraph(facts.iter().flat_map(|(title, text)| {
        let titles = std::iter::once(*title).chain(std::iter::repeat(""));
        titles.zip(text.lines()).map(move |(title, line)| format!("{title:width$}  {line}"))
    }))
}

fn paragraph(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}
