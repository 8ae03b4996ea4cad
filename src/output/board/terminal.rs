//! A board on a terminal: coloured pieces inside box-drawing outlines.
//!
//! Each cell is a brick of characters, two lines high. On a hex grid the rows are shifted by half
//! a brick, which makes the same cells touch as hexagons would. A character lies where four points
//! of the bricks meet, and shows a line between any two that belong to different things.

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::output::drawing::palette::{self, Rgb};
use crate::puzzle::{Board, CellId, Grid, LabelId, Solution};

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

impl Colours {
    /// What the environment says of the terminal.
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" {
            Self::None
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) {
            Self::True
        } else {
            Self::Indexed
        }
    }

    fn colour(self, colour: Rgb) -> Color {
        let [red, green, blue] = colour.channels();
        // The colour cube's levels are 0, 95, 135, 175, 215 and 255.
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        match self {
            Self::True => RgbColor(red, green, blue).into(),
            _ => Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue)).into(),
        }
    }
}

/// What lies on a cell. An outline runs between any two that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    /// By its position in the solution.
    Piece(usize),
    Open(LabelId),
    Uncovered,
}

/// By which of up, down, left and right (1, 2, 4, 8) a line leaves the character.
const LINES: [char; 16] =
    [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

/// The position as lines of text, each with its line end.
pub fn draw(position: &Solution<'_>, colours: Colours) -> String {
    let board = position.puzzle().board();
    let contents: Vec<(Owner, String)> =
        board.cells().map(|cell| content(position, cell)).collect();
    let widest = contents.iter().map(|(_, word)| word.width()).max().unwrap_or(0);
    let pitch = (widest + 1).max(6).next_multiple_of(2);
    let bricks = bricks(board, pitch);
    let cell_at =
        |y: usize, x: usize| *bricks.get(y.checked_sub(1)? / 2)?.get(x.checked_sub(1)?)?;
    let owner_at = |y, x| cell_at(y, x).map(|cell| contents[cell.index()].0);
    let style = |owner| style(position, owner, colours);

    let mut text = String::new();
    for y in 0..=2 * bricks.len() {
        let (mut runs, mut x): (Vec<(Style, String)>, _) = (Vec::new(), 0);
        while x <= bricks[0].len() {
            let [a, b, c, d] =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| owner_at(y + i, x + j));
            let lines = [a != b, c != d, a != c, b != d];
            let lines = lines.iter().rev().fold(0, |bits, &line| bits << 1 | usize::from(line));
            let inside = cell_at(y, x).filter(|_| y % 2 == 1 && cell_at(y, x) == cell_at(y, x + 1));
            let (look, piece_of_line, width) = match inside {
                Some(cell) => (style(a), centred(&contents[cell.index()].1, pitch - 1), pitch - 1),
                None => (style(a.filter(|_| lines == 0)), LINES[lines].to_string(), 1),
            };
            match runs.last_mut().filter(|(last, _)| *last == look) {
                Some((_, run)) => *run += &piece_of_line,
                None => runs.push((look, piece_of_line)),
            }
            x += width;
        }
        for (look, run) in runs {
            let _ = write!(text, "{look}{run}{look:#}");
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

fn content(position: &Solution<'_>, cell: CellId) -> (Owner, String) {
    let board = position.puzzle().board();
    let mut pieces = position.pieces().iter().enumerate();
    if let Some((at, piece)) = pieces.find(|(_, piece)| piece.cell_set().contains(cell)) {
        let word = match piece.cell_set().iter().next() == Some(cell) {
            true => piece.name(),
            false if piece.is_flipped() => "·",
            false => "",
        };
        return (Owner::Piece(at), word.to_owned());
    }
    match board.label_of(cell).map(|id| (id, &board.label(id).name)) {
        Some((id, name)) if position.open_labels().contains(&id) => {
            (Owner::Open(id), format!("[{name}]"))
        }
        Some((_, name)) => (Owner::Uncovered, name.clone()),
        None => (Owner::Uncovered, "_".to_owned()),
    }
}

/// For each row that has cells, the cell under each column of characters.
fn bricks(board: &Board, pitch: usize) -> Vec<Vec<Option<CellId>>> {
    let slant = if board.grid() == Grid::Hex { pitch as i32 / 2 } else { 0 };
    let corner = |cell| {
        let point = board.point(cell);
        (point.row, point.column * pitch as i32 - point.row * slant)
    };
    let top = board.cells().map(|cell| corner(cell).0).min().unwrap_or(0);
    let left = board.cells().map(|cell| corner(cell).1).min().unwrap_or(0);
    let place = |cell| ((corner(cell).0 - top) as usize, (corner(cell).1 - left) as usize);
    let height = board.cells().map(|cell| place(cell).0 + 1).max().unwrap_or(1);
    let width = board.cells().map(|cell| place(cell).1 + pitch).max().unwrap_or(0);
    let mut bricks = vec![vec![None; width]; height];
    for cell in board.cells() {
        let (row, column) = place(cell);
        bricks[row][column..column + pitch].fill(Some(cell));
    }
    bricks
}

fn style(position: &Solution<'_>, owner: Option<Owner>, colours: Colours) -> Style {
    match owner.filter(|_| colours != Colours::None) {
        None => Style::new(),
        Some(Owner::Uncovered) => Style::new().dimmed(),
        Some(Owner::Open(_)) => Style::new().bold(),
        Some(Owner::Piece(at)) => {
            let fill = colours.colour(palette::piece(position.pieces()[at].piece().index()));
            Style::new()
                .bold()
                .fg_color(Some(colours.colour(palette::ON_PIECE)))
                .bg_color(Some(fill))
        }
    }
}

fn centred(word: &str, width: usize) -> String {
    let spare = width - word.width();
    format!("{}{word}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Placed, Puzzle};

    fn drawn(file: &str, open: &str, placed: &[&str], colours: Colours) -> String {
        let puzzle = Puzzle::from_toml(file).unwrap();
        let open = [puzzle.board().find_label(open).unwrap()];
        let placed = Placed::parse_all(&puzzle, placed).unwrap();
        draw(&Solution::new(&puzzle, &open, &placed, &[]), colours)
    }

    const SQUARE: &str =
        "board = '''\na b 月\nd e f\n. . g'''\npieces = { L = '##/#.', I = '##', o = '#' }";

    #[test]
    fn pieces_are_outlined_and_columns_line_up() {
        let expected = "\
╭───────────┬─────╮
│  L        │[月] │
│     ╭─────┴─────┤
│     │  e     f  │
╰─────┴─────╮     │
            │  g  │
            ╰─────╯
";
        assert_eq!(drawn(SQUARE, "月", &["L=a,b,d"], Colours::None), expected);
    }

    #[test]
    fn hex_rows_are_shifted_by_half_a_cell() {
        let file = "grid = 'hex'\nboard = '''\na b\nc d e'''\npieces = { A = '#./##', o = '#' }";
        let expected = "   ╭─────┬─────╮
   │  A  │ [b] │
╭──╯     ╰──┬──┴──╮
│           │  e  │
╰───────────┴─────╯
";
        assert_eq!(drawn(file, "b", &["A=a,c,d"], Colours::None), expected);
    }

    #[test]
    fn colour_changes_no_character() {
        let plain = drawn(SQUARE, "月", &["L=a,b,d"], Colours::None);
        for (colours, code) in
            [(Colours::True, "48;2;245;177;61m"), (Colours::Indexed, "48;5;215m")]
        {
            let coloured = drawn(SQUARE, "月", &["L=a,b,d"], colours);
            assert!(coloured.contains(code), "{coloured:?}");
            assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
        }
    }
}
