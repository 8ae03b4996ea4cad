//! Checks solutions in `solve`'s JSON against a puzzle file. It shares no code with the product.
//!
//! Labels must be written in the file as they are printed.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use crate::common::{read, stdout};

/// A row and a column.
pub type Cell = (i32, i32);

/// One element of the JSON list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub open: Vec<String>,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: String,
    pub flipped: bool,
    pub cells: BTreeSet<Cell>,
}

impl Position {
    pub fn parse_all(json: &str) -> Vec<Self> {
        serde_json::from_str(json).expect("a list of positions")
    }

    /// How the board is divided, whatever the pieces are called. Distinct solutions differ in it.
    pub fn tiling(&self) -> BTreeSet<BTreeSet<Cell>> {
        self.pieces.iter().map(|piece| piece.cells.clone()).collect()
    }

    pub fn flips(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.flipped).count()
    }
}

struct Rule {
    face: BTreeSet<Cell>,
    may_flip: bool,
    copies: usize,
}

/// The rules of one puzzle.
pub struct Checker {
    hex: bool,
    board: BTreeMap<Cell, String>,
    rules: BTreeMap<String, Rule>,
}

impl Checker {
    /// For a built-in's name, or a path from the root of the package.
    pub fn of(puzzle: &str) -> Self {
        let is_path = puzzle.ends_with(".toml");
        let text =
            read(&if is_path { puzzle.into() } else { format!("data/puzzles/{puzzle}.toml") });
        let file = DeValue::Table(DeTable::parse(&text).unwrap().into_inner());
        let flag = |table: &DeValue| table.get("flip").and_then(|flip| flip.get_ref().as_bool());
        let words =
            |table: &DeValue, key: &str| Some(table.get(key)?.get_ref().as_str()?.to_owned());

        let drawing = words(&file, "board").unwrap();
        let rows = drawing.lines().filter(|line| !line.trim().is_empty());
        let board = numbered(rows.map(str::split_whitespace)).filter(|(_, word)| *word != ".");
        let pieces = file.get("pieces").unwrap().get_ref().as_table().unwrap();
        let rule = |piece: &DeValue| {
            let shape =
                piece.as_str().map(str::to_owned).or_else(|| words(piece, "shape")).unwrap();
            let marks = numbered(shape.split(['/', '\n']).map(|row| row.trim().chars()));
            let copies = piece.get("copies").and_then(|copies| copies.get_ref().as_integer());
            Rule {
                face: marks.filter(|&(_, mark)| mark == '#').map(|(cell, _)| cell).collect(),
                may_flip: flag(piece).or(flag(&file)).unwrap_or(true),
                copies: copies.map_or(1, |copies| copies.as_str().parse().unwrap()),
            }
        };
        Self {
            hex: words(&file, "grid").as_deref() == Some("hex"),
            board: board.map(|(cell, word)| (cell, word.to_owned())).collect(),
            rules: pieces
                .iter()
                .map(|(k, v)| (k.get_ref().to_string(), rule(v.get_ref())))
                .collect(),
        }
    }

    /// Parses a list of whole solutions, and asserts that each is right and that they differ.
    #[track_caller]
    pub fn solutions(&self, json: &str) -> Vec<Position> {
        let positions = Position::parse_all(json);
        for position in &positions {
            assert_eq!(self.uncovered(position), Ok(0), "{position:?}");
        }
        let tilings: BTreeSet<_> = positions.iter().map(Position::tiling).collect();
        assert_eq!(tilings.len(), positions.len(), "a solution is repeated");
        positions
    }

    /// The cells that a legal position has still to cover, or what is wrong with it.
    pub fn uncovered(&self, position: &Position) -> Result<usize, &'static str> {
        let must = |holds: bool, fault| holds.then_some(()).ok_or(fault);
        let mut free = self.board.clone();
        for label in &position.open {
            must(label != "_" && free.values().any(|word| word == label), "no such open label")?;
            free.retain(|_, word| word != label);
        }
        for piece in &position.pieces {
            let rule = self.rules.get(&piece.name).ok_or("no such piece")?;
            let copies = position.pieces.iter().filter(|other| other.name == piece.name).count();
            must(copies <= rule.copies, "too many copies")?;
            must(piece.cells.iter().all(|cell| free.remove(cell).is_some()), "a cell is not free")?;
            let back = rule.face.iter().map(|&(row, column)| (column, row)).collect();
            let is_face_up = self.turns_into(&rule.face, &piece.cells);
            must(is_face_up || self.turns_into(&back, &piece.cells), "the wrong shape")?;
            must(piece.flipped != is_face_up, "`flipped` is wrong")?;
            must(is_face_up || rule.may_flip, "may not flip")?;
        }
        let all: usize = self.rules.values().map(|rule| rule.copies).sum();
        must(
            free.is_empty() == (position.pieces.len() == all),
            "pieces and cells do not run out together",
        )?;
        Ok(free.len())
    }

    fn turns_into(&self, shape: &BTreeSet<Cell>, target: &BTreeSet<Cell>) -> bool {
        let from_first = |cells: &BTreeSet<Cell>| -> Vec<Cell> {
            let (top, left) = cells.first().copied().unwrap_or_default();
            cells.iter().map(|(row, column)| (row - top, column - left)).collect()
        };
        let turn = |&(r, c): &Cell| if self.hex { (r - c, r) } else { (-c, r) };
        let turns =
            std::iter::successors(Some(shape.clone()), |s| Some(s.iter().map(turn).collect()));
        turns.take(6).any(|turned| from_first(&turned) == from_first(target))
    }
}

/// Every solution that `solve --all` prints for a date, after checking them.
pub fn solutions(puzzle: &str, when: &str) -> Vec<Position> {
    let json = stdout(&["solve", when, "--all", "--format=json", "--puzzle", puzzle]);
    Checker::of(puzzle).solutions(&json)
}

fn numbered<T>(
    rows: impl Iterator<Item = impl Iterator<Item = T>>,
) -> impl Iterator<Item = (Cell, T)> {
    rows.zip(0..).flat_map(|(row, r)| row.zip(0..).map(move |(mark, c)| ((r, c), mark)))
}

#[test]
fn the_checker_rejects_each_kind_of_wrong_solution() {
    let checker = Checker::of("dragonfjord");
    let right = checker.solutions(&stdout(&["solve", "Oct 6", "--format=json"])).remove(0);
    let spoiled = |spoil: fn(&mut Position)| {
        let mut position = right.clone();
        spoil(&mut position);
        checker.uncovered(&position)
    };
    assert_eq!(spoiled(|p| p.open[0] = "Nov".into()), Err("a cell is not free"));
    assert_eq!(spoiled(|p| p.pieces[0].flipped ^= true), Err("`flipped` is wrong"));
    assert_eq!(spoiled(|p| p.pieces[0].name = "Y".into()), Err("too many copies"));
    assert_eq!(spoiled(|p| _ = p.pieces[0].cells.pop_last()), Err("the wrong shape"));
    assert_eq!(spoiled(|p| _ = p.open.pop()), Err("pieces and cells do not run out together"));
    assert_eq!(spoiled(|p| _ = p.pieces.pop()), Ok(5));
}
