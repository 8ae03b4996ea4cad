//! Turning a problem of a BurrTools file into the text of a puzzle file.
//!
//! The result shape becomes the board, and its variable cells become optional. Colours become
//! letters, and shapes that are drawn twice stay different pieces. Groups and weights matter only
//! for taking an assembly apart, and are ignored.

#[cfg(test)]
mod tests;
mod xml;

use std::borrow::Cow;
use std::collections::BTreeSet;

use flate2::read::MultiGzDecoder;

use self::xml::{Document, Problem, ShapeUse, Voxels};
use super::copies::{Copies, Settings};
use crate::board::Rules;
use crate::colours::{Colour, Fits, Pattern};
use crate::limits::{MAX_BURRTOOLS_BYTES, MAX_CELLS, MAX_NAME_CHARS, MAX_PIECES};
use crate::limits::{MAX_FILE_BYTES, MAX_SIDE, MAX_VOLUME};
use crate::piece::classify;
use crate::text::{self, counted, grouped};
use crate::words::{joined, printable, tidy};
use crate::{Board, CellId, CellSet, Error, Grid, LAYER_BREAK, Piece, Point, Pool, Shape};

const GZIP: &[u8] = b"\x1f\x8b";
/// BurrTools' grids number 1 to 4. Grid 0 is cubes.
const OTHER_GRIDS: [&str; 4] =
    ["triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];

/// A problem as a puzzle file.
pub(super) struct Converted {
    pub toml: String,
    /// How many problems the file has.
    pub problems: usize,
}

/// Whether a file that starts like this is gzipped or XML, which no puzzle file is.
pub(super) fn is_burrtools(start: &[u8]) -> bool {
    let is_noise = |byte: &&u8| byte.is_ascii_whitespace() || !matches!(byte, 1..128);
    start.starts_with(GZIP) || start.iter().find(|byte| !is_noise(byte)) == Some(&b'<')
}

fn too_large(origin: &str) -> Error {
    Error::new(format!("{origin} holds more than {} MiB, the limit", MAX_BURRTOOLS_BYTES >> 20))
        .help("delete its stored solutions in BurrTools, and save it again")
}

/// Converts the problem with this number, from 1. `title` serves if it has no name.
pub(super) fn convert(
    origin: &str,
    title: &str,
    bytes: &[u8],
    number: usize,
) -> Result<Converted, Error> {
    let damaged = |why: String| damaged(origin, &why);
    if bytes.len() > MAX_BURRTOOLS_BYTES {
        return Err(too_large(origin));
    }
    let mut bytes = Cow::from(bytes);
    if bytes.starts_with(GZIP) {
        let unpacked = text::read_limited(MultiGzDecoder::new(&*bytes), MAX_BURRTOOLS_BYTES as u64);
        let unpacked =
            unpacked.map_err(|fault| damaged(format!("it cannot be unpacked ({fault})")))?;
        bytes = unpacked.ok_or_else(|| too_large(origin))?.into();
    }
    if !is_burrtools(&bytes) {
        return Err(damaged("what is packed in it is not XML".into()));
    }
    let text = text::decode(&bytes).map_err(|fault| damaged(fault.to_string()))?;
    let document = Document::parse(&text).map_err(damaged)?;
    if let Some(other) = document.grid.checked_sub(1) {
        let cells =
            OTHER_GRIDS.get(other).map_or(format!("type {}", document.grid), |&name| name.into());
        return Err(Error::new(format!("{origin} is on a grid of {cells}"))
            .help("only BurrTools' grid of cubes can be read"));
    }
    let problems = document.problems.len();
    let Some(problem) = number.checked_sub(1).and_then(|at| document.problems.get(at)) else {
        return Err(match problems {
            0 => Error::new(format!("{origin} has no problem"))
                .help("in BurrTools, make one with a result and pieces"),
            _ => Error::new(format!(
                "{origin} has {}, and no problem {number}",
                counted(problems, "problem")
            ))
            .help("problems are numbered from 1"),
        });
    };
    let own_name = joined(&problem.name, " ");
    let name = match problems {
        1 => title.to_owned(),
        _ if own_name.is_empty() => format!("{title}, problem {number}"),
        _ => format!("{title}, {}", printable(&own_name).chars().take(200).collect::<String>()),
    };
    let (board, pieces) = Conversion { origin, shapes: &document.shapes, problem }.run()?;
    let toml = Pool { name, credit: None, board, pieces, groups: Vec::new() }.to_toml();
    Ok(Converted { toml, problems })
}

fn damaged(origin: &str, why: &str) -> Error {
    let why: String = why.chars().take(200).collect();
    Error::new(format!("{origin} is damaged, or no BurrTools file: {why}"))
        .help("copy it afresh, or open it in BurrTools and save it again")
}

/// A place of a shape that is not empty.
struct Cube {
    point: Point,
    is_variable: bool,
    colour: Colour,
}

/// The letter for one of BurrTools' 63 colours, which are numbered from 0.
fn letter(colour: usize) -> Colour {
    ('a'..='z').chain('A'..='Z').chain('0'..='9').chain(['ω']).nth(colour)
}

struct Conversion<'a> {
    origin: &'a str,
    shapes: &'a [Voxels],
    problem: &'a Problem,
}

impl Conversion<'_> {
    fn run(&self) -> Result<(Board, Vec<Piece>), Error> {
        let result = self.problem.result.filter(|&result| result != u32::MAX as usize);
        let result = result.ok_or_else(|| self.lacks("result"))?;
        let cells = self.cubes(result)?;
        let parts: Vec<&ShapeUse> =
            self.problem.parts.iter().filter(|part| part.most > 0).collect();
        if parts.is_empty() {
            return Err(self.lacks("pieces"));
        }
        let (board, mut pieces, mut names, mut drawn) =
            (board(&cells), Vec::new(), BTreeSet::new(), 0);
        for &ShapeUse { shape: id, fewest, most } in parts {
            let cubes = self.cubes(id)?;
            if cubes.iter().any(|cube| cube.is_variable) {
                return Err(self.unknown_rule(&format!("variable cubes in the piece S{}", id + 1)));
            }
            let (points, colours): (_, Vec<_>) =
                cubes.iter().map(|cube| (cube.point, cube.colour)).unzip();
            let shape = Shape::coloured(Grid::Cube, points, &colours);
            drawn += self.shapes[id].content.len();
            if pieces.len() == MAX_PIECES || drawn > MAX_FILE_BYTES * 8 {
                return Err(Error::new(format!(
                    "{} has more pieces than a puzzle file holds",
                    self.origin
                ))
                .help("take some out of the problem"));
            }
            let name = self.name(id, &mut names);
            let copies = Copies(fewest.min(MAX_CELLS + 1), Some(most.min(MAX_CELLS + 1)));
            pieces.push(
                Settings { copies, ..Settings::usual(Grid::Cube) }.piece(name, shape, &board),
            );
        }
        // Write `interchangeable = false` only for pieces that would otherwise share a class.
        let (classes, memberships) = classify(&pieces);
        for (piece, own) in pieces.iter_mut().zip(memberships) {
            piece.is_interchangeable = classes[own.class.index()].pieces.len() == 1;
        }
        let board = board.with_rules(self.rules(&cells, &pieces));
        let required: usize = pieces.iter().map(Piece::required_area).sum();
        let holes = board.optional().len().min(board.area().saturating_sub(required));
        // BurrTools applies the limit only if ranges of copies let the number of holes vary.
        let has_ranges = pieces.iter().any(Piece::has_range);
        if has_ranges && self.problem.most_holes.is_some_and(|most| most < holes) {
            return Err(self.unknown_rule("a limit on the number of holes (maxHoles)"));
        }
        Ok((board, pieces))
    }

    /// The cubes of a shape in reading order, shifted to the origin.
    fn cubes(&self, id: usize) -> Result<Vec<Cube>, Error> {
        let (origin, name) = (self.origin, format!("S{}", id.saturating_add(1)));
        let fault = |why: &str| damaged(origin, &format!("shape {name} {why}"));
        let too_large = || {
            let limits = format!("{} cubes, and {MAX_SIDE} along a side", grouped(MAX_CELLS));
            Error::new(format!("shape {name} of {origin} is too large"))
                .help(format!("the limits are {limits}"))
        };
        let Voxels { size: [x, y, z], content, .. } =
            self.shapes.get(id).ok_or_else(|| fault("is missing"))?;
        let (mut cubes, mut places) = (Vec::new(), 0);
        for (at, mark) in content
            .char_indices()
            .filter(|(_, mark)| !mark.is_ascii_digit() && !mark.is_whitespace())
        {
            if !"#+_".contains(mark) {
                return Err(fault(&format!("holds `{mark}`")));
            }
            if places == x.saturating_mul(*y).saturating_mul(*z) {
                return Err(fault("has more places than its size"));
            }
            if mark != '_' {
                // Their y runs up the screen, and our rows down.
                let (row, column) = (-((places / x % y) as i32), (places % x) as i32);
                let point = Point::new(row, column).in_layer((places / x / y) as i32);
                let digits = content[at + 1..].split(|c: char| !c.is_ascii_digit()).next();
                let number = digits.and_then(|digits| digits.parse::<usize>().ok()?.checked_sub(1));
                let colour = number
                    .map(|number| letter(number).ok_or_else(|| fault("has too many colours")))
                    .transpose()?;
                cubes.push(Cube { point, is_variable: mark == '+', colour });
            }
            places += 1;
            if cubes.len() > MAX_CELLS {
                return Err(too_large());
            }
        }
        if places < x.saturating_mul(*y).saturating_mul(*z) {
            return Err(fault("has fewer places than its size"));
        }
        if cubes.is_empty() {
            return Err(Error::new(format!("shape {name} of {origin} is empty"))
                .help("draw it in BurrTools"));
        }
        let corner = Grid::Cube.corner(&cubes.iter().map(|cube| cube.point).collect::<Vec<_>>());
        cubes.iter_mut().for_each(|cube| cube.point = cube.point - corner);
        cubes.sort_unstable_by_key(|cube| cube.point);
        let Point { layer, row, column } = size(&cubes);
        let sides = [layer, row, column].map(|side| side as usize);
        match sides.iter().all(|&side| side <= MAX_SIDE)
            && sides.iter().product::<usize>() <= MAX_VOLUME
        {
            true => Ok(cubes),
            false => Err(too_large()),
        }
    }

    /// In BurrTools a colour lies only on the colours that the problem lists for it, and so not always on itself.
    fn rules(&self, cells: &[Cube], pieces: &[Piece]) -> Rules {
        let colour =
            |point| cells[cells.binary_search_by_key(&point, |cube| cube.point).ok()?].colour;
        let far = size(cells) - Point::new(1, 1).in_layer(1);
        let pattern =
            cells.iter().any(|cube| cube.colour.is_some()).then(|| Pattern::drawn(far, colour));
        let mut fits = Fits::default();
        for shape in pieces.iter().map(|piece| &piece.shape).filter(|_| pattern.is_some()) {
            for own in (0..shape.area()).filter_map(|at| shape.colour(at)) {
                fits.0.entry(own).or_insert_with(|| {
                    let pairs = self.problem.colour_pairs.iter();
                    let pairs = pairs.filter(|pair| letter(pair.0) == Some(own));
                    BTreeSet::from_iter(pairs.filter_map(|pair| letter(pair.1))).iter().collect()
                });
            }
        }
        Rules { pattern, fits, ..Rules::default() }
    }

    /// The shape's own name as one word, or else `S` and its number, unlike any that is `taken`.
    fn name(&self, id: usize, taken: &mut BTreeSet<String>) -> String {
        let own = joined(&tidy(&self.shapes[id].name), "-");
        let is_word = !["", ".", "_", LAYER_BREAK].contains(&own.as_str())
            && own.chars().count() <= MAX_NAME_CHARS
            && !own.contains(char::is_control);
        let (number, first) = (id + 1, taken.len() + 1);
        let names = is_word.then_some(own).into_iter().chain([format!("S{number}")]);
        let mut names = names.chain((first..).map(|again| format!("S{number}-{again}")));
        names.find(|name| taken.insert(name.clone())).expect("the names never run out")
    }

    fn lacks(&self, what: &str) -> Error {
        Error::new(format!("the problem in {} has no {what}", self.origin))
            .help("complete it in BurrTools")
    }

    fn unknown_rule(&self, rule: &str) -> Error {
        Error::new(format!("{} has {rule}, which a puzzle file cannot express", self.origin))
            .help("remove that in BurrTools, if the puzzle can do without")
    }
}

/// The layers, rows and columns of cubes that start at the origin.
fn size(cubes: &[Cube]) -> Point {
    let past = |size: Point, cube: &Cube| size.combine(cube.point, |size, at| size.max(at + 1));
    cubes.iter().fold(Point::new(0, 0), past)
}

fn board(cubes: &[Cube]) -> Board {
    let points: Vec<Point> = cubes.iter().map(|cube| cube.point).collect();
    let mut board = Board::new(Grid::Cube, size(cubes), &points, Vec::new(), Vec::new());
    let variable = (0..cubes.len()).filter(|&at| cubes[at].is_variable);
    let variable: CellSet = variable.map(CellId::new).collect();
    board.optional = (!variable.is_empty()).then(|| ("+".to_owned(), variable));
    board
}
