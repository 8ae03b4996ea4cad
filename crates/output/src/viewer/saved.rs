//! Reading solutions back from the JSON that `solve` writes.
//!
//! The file may be a list, one solution, or several of either in a row, as `cat` and `jq -c` leave
//! them. Only the pieces' names and cells are trusted: the rest is worked out again, and `open`
//! must agree where it is given.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use dlx_puzzle::text::{counted, decode, without_fence};
use dlx_puzzle::{CellSet, ClassId, LabelId, Placed, PlacementId, Puzzle, Solution, listed};
use rustc_hash::FxHashMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(expecting = "a solution with `open` and `pieces`")]
struct Saved {
    open: Option<Vec<Value>>,
    pieces: Vec<SavedPiece>,
}

#[derive(Deserialize)]
#[serde(expecting = "a piece with `name` and `cells`")]
struct SavedPiece {
    name: Value,
    cells: Vec<Vec<Value>>,
}

/// A list of solutions, or one alone. Unlike an untagged enum, it keeps the line and column of an error.
struct Batch(Vec<Saved>);

impl<'de> Deserialize<'de> for Batch {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Batch(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Batch {
    type Value = Batch;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a solution or a list of them")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<Batch, S::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Batch)
    }

    fn visit_map<M: MapAccess<'de>>(self, one: M) -> Result<Batch, M::Error> {
        Saved::deserialize(MapAccessDeserializer::new(one)).map(|saved| Batch(vec![saved]))
    }
}

/// Reads a file's solutions and checks each against the puzzle.
pub fn read_solutions<'p>(puzzle: &'p Puzzle, bytes: &[u8]) -> Result<Vec<Solution<'p>>> {
    let text = decode(bytes)?;
    let saved = parse(without_fence(&text)).map_err(|error| {
        anyhow!(
            "{error}\nhelp: give a file written by `solve --format json` or `sample --solutions`"
        )
    })?;
    ensure!(!saved.is_empty(), "it holds no solution; leave --solutions out to see them all");
    let placements = puzzle.placements().iter().enumerate();
    let placements =
        placements.map(|(at, p)| ((p.class, p.cells.clone()), PlacementId::new(at))).collect();
    let check = |(saved, number): (&Saved, usize)| {
        solution(puzzle, &placements, saved).map_err(|fault| {
            let mut help =
                "give the same --puzzle and flipping options as when the file was written"
                    .to_owned();
            if saved.pieces.len() < puzzle.piece_count() {
                help = format!("save whole solutions, not hints or challenges, and {help}");
            }
            // The puzzle's own errors end with their help, which does not suit a file.
            let fault = fault.to_string();
            anyhow!(
                "solution {number} does not solve {}: {}\nhelp: {help}",
                puzzle.name(),
                fault.lines().next().unwrap_or_default()
            )
        })
    };
    saved.iter().zip(1..).map(check).collect()
}

fn parse(text: &str) -> serde_json::Result<Vec<Saved>> {
    // Each of the files that were joined may have brought a byte-order mark.
    let text = text.replace('\u{feff}', "");
    let batches = serde_json::Deserializer::from_str(&text).into_iter();
    let batches: Vec<Batch> = batches.collect::<Result<_, _>>()?;
    Ok(batches.into_iter().flat_map(|batch| batch.0).collect())
}

fn solution<'p>(
    puzzle: &'p Puzzle,
    placements: &FxHashMap<(ClassId, CellSet), PlacementId>,
    saved: &Saved,
) -> Result<Solution<'p>> {
    let board = puzzle.board();
    let (mut placed, mut covered) = (Vec::<Placed>::new(), CellSet::default());
    for SavedPiece { name, cells } in &saved.pieces {
        let name = word(name);
        let piece = puzzle.find_piece(&name)?;
        let cell = |point: &Vec<Value>| {
            let coordinates: Option<Vec<i32>> = point.iter().map(whole).collect();
            let cell = coordinates.and_then(|coordinates| board.cell_at_coordinates(&coordinates));
            cell.with_context(|| {
                let point: Vec<String> = point.iter().map(Value::to_string).collect();
                format!("piece `{name}` lies on [{}], which is no cell", point.join(", "))
            })
        };
        let cells: CellSet = cells.iter().map(cell).collect::<Result<_>>()?;
        let Some(&placement) = placements.get(&(puzzle.class_of(piece), cells.clone())) else {
            bail!("piece `{name}` has another shape, or may not be turned over");
        };
        let copies = placed.iter().filter(|other| other.piece == piece).count();
        ensure!(copies < puzzle.piece(piece).copies, "piece `{name}` is placed too often");
        ensure!(!covered.intersects(&cells), "piece `{name}` overlaps another");
        covered = &covered | &cells;
        placed.push(Placed { piece, placement });
    }
    ensure!(
        puzzle.has_ranges() || placed.len() == puzzle.piece_count(),
        "it places only {} of the {} pieces",
        placed.len(),
        puzzle.piece_count()
    );
    for (id, class) in puzzle.class_ids().zip(puzzle.classes()) {
        let copies = placed.iter().filter(|placed| puzzle.class_of(placed.piece) == id).count();
        let name = &puzzle.piece(class.pieces[0]).name;
        ensure!(copies >= class.required, "piece `{name}` is placed too seldom");
    }

    let is_open = |&label: &LabelId| !board.label(label).cells.intersects(&covered);
    let open: Vec<LabelId> = board.label_ids().filter(is_open).collect();
    let stray =
        board.cells().collect::<CellSet>() - &covered - &board.cells_of(&open) - board.optional();
    ensure!(
        stray.is_empty(),
        "it does not cover {}",
        listed(stray.iter().map(|c| board.cell_name(c)))
    );
    ensure!(
        board.cells_of(&open).len() == puzzle.open_area(),
        "it leaves {} open, where the puzzle leaves {}",
        counted(board.cells_of(&open).len(), "labelled cell"),
        puzzle.open_area()
    );
    if let Some(said) = &saved.open {
        let mut labels: Vec<_> = said.iter().map(|name| board.find_label(&word(name))).collect();
        labels.sort_unstable();
        ensure!(
            labels.into_iter().eq(open.iter().copied().map(Some)),
            "its pieces leave {} open, but `open` says {}",
            board.describe(&open),
            Value::from(said.clone())
        );
    }
    // Interchangeable pieces are assigned afresh, so that equal solutions look equal.
    let placements: Vec<PlacementId> = placed.iter().map(|placed| placed.placement).collect();
    Ok(Solution::new(puzzle, &open, &[], &placements))
}

/// A name as text, even where another program has made a number of it.
fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// A coordinate, whether it was saved as `3`, `3.0` or `"3"`.
fn whole(value: &Value) -> Option<i32> {
    let number = value.as_f64().or_else(|| word(value).parse().ok())?;
    (number.fract() == 0.0).then_some(number as i32)
}
