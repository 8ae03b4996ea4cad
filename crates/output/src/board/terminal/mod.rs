//! A board on a terminal: coloured pieces inside outlines.

mod bricks;
mod wedges;

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use dlx_puzzle::{LabelId, Point, Solution};
use unicode_width::UnicodeWidthStr;

use super::tag::{Tag, tags};
use crate::drawing::palette::{self, Rgb};

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// Plain text.
    None,
    /// The palette of 256.
    Indexed,
    /// Any red, green and blue.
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

    /// The nearest colour that such a terminal has.
    pub(crate) fn colour(self, colour: Rgb) -> Color {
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

/// What a cell shows.
struct Content {
    owner: Owner,
    word: String,
}

/// Stretches of text, each in the colours of its owner.
type Line = Vec<(Option<Owner>, String)>;

/// The position as lines of text, each with its line end.
pub fn draw(position: &Solution<'_>, colours: Colours) -> String {
    let (board, tags) = (position.puzzle().board(), tags(position));
    let contents = contents(position, &tags);
    let widest = contents.iter().map(|content| content.word.width()).max().unwrap_or(0);
    let lines = match board.grid().steps(Point::new(0, 0)).len() {
        3 => wedges::draw(board, &contents, widest),
        _ => bricks::draw(board, &contents, widest),
    };
    let mut text = String::new();
    for line in lines {
        let mut runs: Vec<(Style, String)> = Vec::new();
        for (owner, stretch) in line {
            let look = style(&tags, owner, colours);
            match runs.last_mut().filter(|(last, _)| *last == look) {
                Some((_, run)) => *run += &stretch,
                None => runs.push((look, stretch)),
            }
        }
        for (look, run) in runs {
            let _ = write!(text, "{look}{run}{look:#}");
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// By cell. A piece is named on its first cell, and in a solid on every one.
fn contents(position: &Solution<'_>, tags: &[Tag]) -> Vec<Content> {
    let board = position.puzzle().board();
    let uncovered = |cell| match board.label_of(cell).map(|id| (id, &board.label(id).name)) {
        Some((id, name)) if position.open_labels().contains(&id) => {
            Content { owner: Owner::Open(id), word: format!("[{name}]") }
        }
        label => Content {
            owner: Owner::Uncovered,
            word: label.map_or("_", |(_, name)| name).to_owned(),
        },
    };
    let mut contents: Vec<Content> = board.cells().map(uncovered).collect();
    for (at, (piece, tag)) in position.pieces().iter().zip(tags).enumerate() {
        for (index, cell) in piece.cell_set().iter().enumerate() {
            let word = match (index, piece.is_flipped()) {
                (1.., true) if board.layers() > 1 => format!("{}·", tag.name),
                _ if index == 0 || board.layers() > 1 => tag.name.clone(),
                (_, is_flipped) => if is_flipped { "·" } else { "" }.to_owned(),
            };
            contents[cell.index()] = Content { owner: Owner::Piece(at), word };
        }
    }
    contents
}

fn style(tags: &[Tag], owner: Option<Owner>, colours: Colours) -> Style {
    match owner.filter(|_| colours != Colours::None) {
        None => Style::new(),
        Some(Owner::Uncovered) => Style::new().dimmed(),
        Some(Owner::Open(_)) => Style::new().bold(),
        Some(Owner::Piece(at)) => Style::new()
            .bold()
            .fg_color(Some(colours.colour(palette::ON_PIECE)))
            .bg_color(Some(colours.colour(tags[at].fill))),
    }
}

fn centred(word: &str, width: usize) -> String {
    let spare = width - word.width();
    format!("{}{word}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use dlx_puzzle::{Placed, Puzzle};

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
    fn triangles_are_wedges() {
        let file =
            "grid = 'triangle'\nboard = '''\na b c\nd e f'''\npieces = { A = '###', o = '#' }";
        let expected = r"    ________
   /        \
  /          \
 / A          \
/______________\
\      /\      /
 \ o  /  \[f] /
  \  / e  \  /
   \/______\/
";
        assert_eq!(drawn(file, "f", &["A=a,b,c", "o=d"], Colours::None), expected);
    }

    #[test]
    fn layers_stand_side_by_side_with_their_copies_numbered() {
        let file =
            "grid = 'cube'\nboard = ['a b c', 'd e']\npieces.I = { shape = '##', copies = 2 }";
        let expected = "\
╭───┬───┬───╮   ╭───┬───╮
│I1 │I2 │[c]│   │I1 │I2 │
╰───┴───┴───╯   ╰───┴───╯
layer 0         layer 1
";
        assert_eq!(drawn(file, "c", &["I=a,d", "I=b,e"], Colours::None), expected);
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
