//! What a BurrTools file says: its grid, its shapes and its problems. Stored solutions are skipped.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// The limit on shapes, on problems, and on each list in a problem. No real collection comes near it.
const MOST_ENTRIES: usize = 100_000;
/// Deeper than any stored disassembly.
const MOST_DEPTH: usize = 4096;

/// What is wrong with a file.
type Fault = String;

#[derive(Default)]
pub(super) struct Document {
    /// The number of the grid; 0 is cubes.
    pub grid: usize,
    pub shapes: Vec<Voxels>,
    pub problems: Vec<Problem>,
}

/// A shape, as a character for each place in a box, each perhaps followed by its colour.
pub(super) struct Voxels {
    pub name: String,
    /// Along x, y and z; x runs fastest.
    pub size: [usize; 3],
    pub content: String,
}

#[derive(Default)]
pub(super) struct Problem {
    pub name: String,
    /// The shape that is to be assembled.
    pub result: Option<usize>,
    pub parts: Vec<ShapeUse>,
    /// Which colour of a piece may lie on which of the result, both from 0.
    pub colour_pairs: Vec<(usize, usize)>,
    pub most_holes: Option<usize>,
}

/// A shape that serves as a piece.
pub(super) struct ShapeUse {
    pub shape: usize,
    pub fewest: usize,
    pub most: usize,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut document, mut path) = (Self::default(), Vec::<String>::new());
        loop {
            let event = reader.read_event().map_err(|fault| fault.to_string())?;
            match event {
                Event::Start(_) if path.len() == MOST_DEPTH => {
                    return Err("it is nested too deeply".into());
                }
                Event::Start(tag) => {
                    path.push(tag.name().as_ref().to_owned());
                    document.open(&path, &tag)?;
                }
                Event::Text(text) if path == ["puzzle", "shapes", "voxel"] => {
                    if let Some(shape) = document.shapes.last_mut() {
                        shape.content += text.as_ref();
                    }
                }
                Event::End(_) if path.len() == 1 => return Ok(document),
                Event::End(_) => drop(path.pop()),
                Event::Eof => return Err("it ends too soon".into()),
                _ => {}
            }
        }
    }

    /// Handles a start tag. Its name is the last entry of `path`.
    fn open(&mut self, path: &[String], tag: &BytesStart) -> Result<(), Fault> {
        let path: Vec<&str> = path.iter().take(6).map(String::as_str).collect();
        match (&path[..], self.problems.last_mut()) {
            (["puzzle"], _) => {}
            ([root], _) => return Err(format!("it holds <{root}>, not <puzzle>")),
            ([_, "gridType"], _) => self.grid = required(tag, "type")?,
            ([_, "shapes", "voxel"], _) => {
                if number(tag, "type")?.is_some_and(|kind| kind != 0) {
                    return Err("a shape is stored in an unknown way".into());
                }
                let size = [required(tag, "x")?, required(tag, "y")?, required(tag, "z")?];
                let name = attribute(tag, "name")?.unwrap_or_default();
                push(&mut self.shapes, Voxels { name, size, content: String::new() })?;
            }
            ([_, "problems", "problem"], _) => {
                let name = attribute(tag, "name")?.unwrap_or_default();
                let most_holes = number(tag, "maxHoles")?;
                push(&mut self.problems, Problem { name, most_holes, ..Problem::default() })?;
            }
            ([_, "problems", "problem", "shapes", "shape"], Some(problem)) => {
                let count = number(tag, "count")?.map(|count| (count, count));
                let (fewest, most) =
                    count.or(number(tag, "min")?.zip(number(tag, "max")?)).unwrap_or((1, 1));
                if fewest > most {
                    return Err(format!(
                        "a piece has at least {fewest} copies, but at most {most}"
                    ));
                }
                push(&mut problem.parts, ShapeUse { shape: required(tag, "id")?, fewest, most })?;
            }
            ([_, "problems", "problem", "result"], Some(problem)) => {
                problem.result = Some(required(tag, "id")?);
            }
            ([_, "problems", "problem", "bitmap", "pair"], Some(problem)) => {
                let pair = (required(tag, "piece")?, required(tag, "result")?);
                push(&mut problem.colour_pairs, pair)?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn push<T>(list: &mut Vec<T>, entry: T) -> Result<(), Fault> {
    list.push(entry);
    if list.len() > MOST_ENTRIES { Err("it has too many entries".into()) } else { Ok(()) }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Fault> {
    let found = tag.try_get_attribute(name).map_err(|fault| fault.to_string())?;
    let value = found
        .map(|found| found.normalized_value(quick_xml::XmlVersion::Implicit1_0).map(String::from));
    value.transpose().map_err(|fault| fault.to_string())
}

fn number(tag: &BytesStart, name: &str) -> Result<Option<usize>, Fault> {
    let wrong = |_| format!("`{name}` of a <{}> is not a whole number", tag.name().as_ref());
    attribute(tag, name)?.map(|value| value.trim().parse().map_err(wrong)).transpose()
}

fn required(tag: &BytesStart, name: &str) -> Result<usize, Fault> {
    number(tag, name)?.ok_or_else(|| format!("a <{}> has no `{name}`", tag.name().as_ref()))
}
