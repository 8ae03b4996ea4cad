//! Numbering the items and colours of a problem, which are any hashable objects.

use dlx_cover::{ItemId, OptionId, ProblemBuilder};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};

use crate::bad_input;

/// The items that the user listed with their kinds, whether other items are allowed, and the kind of those.
#[derive(FromPyObject)]
pub struct Kinds<'py>(Vec<(Bound<'py, PyAny>, Kind)>, bool, Kind);

/// The bounds of a primary item; none for a secondary one.
pub type Kind = Option<(u32, u32)>;

pub type Names<'py> = (Bound<'py, PyList>, Bound<'py, PyList>);

pub fn add_item(builder: &mut ProblemBuilder, name: String, kind: Kind) -> ItemId {
    match kind {
        Some((least, most)) => builder.bounded(name, least..=most),
        None => builder.secondary(name),
    }
}

pub struct Items<'py> {
    pub builder: ProblemBuilder,
    /// Dicts from each item, and from each colour, to its number.
    numbers: Bound<'py, PyDict>,
    colours: Bound<'py, PyDict>,
    /// By number: the item, whether it is primary, and the last option that had it.
    items: Vec<(ItemId, bool, usize)>,
    unlisted: Option<Kind>,
    coloured: Bound<'py, PyType>,
}

impl<'py> Items<'py> {
    /// `coloured` is the class of an item with a colour.
    pub fn new(
        Kinds(listed, allows_others, others): Kinds<'py>,
        coloured: Bound<'py, PyType>,
    ) -> PyResult<Self> {
        let (numbers, colours) = (PyDict::new(coloured.py()), PyDict::new(coloured.py()));
        let builder = dlx_cover::Problem::builder();
        let unlisted = allows_others.then_some(others);
        let mut items = Items { builder, numbers, colours, items: Vec::new(), unlisted, coloured };
        for (item, kind) in listed {
            // Names are needed only for the warning about a primary item that is in no option.
            let name = if kind.is_some() { item.str()?.to_string() } else { String::new() };
            items.add(&item, kind, name)?;
        }
        Ok(items)
    }

    fn add(&mut self, item: &Bound<'py, PyAny>, kind: Kind, name: String) -> PyResult<usize> {
        self.numbers.set_item(item, self.items.len())?;
        let id = add_item(&mut self.builder, name, kind);
        self.items.push((id, kind.is_some(), usize::MAX));
        Ok(id.index())
    }

    /// The items and the colours, each in the order of their numbers.
    pub fn names(&self) -> Names<'py> {
        (self.numbers.keys(), self.colours.keys())
    }

    /// Adds the option that has this `number`, and that messages call by its `name`.
    pub fn option(
        &mut self,
        number: usize,
        name: impl Fn() -> String,
        option: &Bound<'py, PyAny>,
    ) -> PyResult<OptionId> {
        let fault = |item: &Bound<PyAny>, what: &str| {
            bad_input(format!("{}: the item {item:?} {what}", name()))
        };
        let located = |error: PyErr| match error.is_instance_of::<PyTypeError>(option.py()) {
            true => PyTypeError::new_err(format!("{}: {}", name(), error.value(option.py()))),
            false => error,
        };
        let mut entries = Vec::new();
        for item in option.try_iter().map_err(located)? {
            let (mut item, mut colour) = (item?, None);
            if item.get_type().is(&self.coloured) {
                let (name, next) = (item.getattr("colour")?, self.colours.len());
                let known = self.colours.call_method1("setdefault", (name, next));
                colour = Some(known.map_err(located)?.extract()?);
                item = item.getattr("item")?;
            }
            let at = match (self.numbers.get_item(&item).map_err(located)?, self.unlisted) {
                (Some(known), _) => known.extract()?,
                (None, Some(kind)) => self.add(&item, kind, String::new())?,
                (None, None) => {
                    return Err(fault(&item, "is in neither primary nor secondary; add it to one"));
                }
            };
            let (id, is_primary, last) = &mut self.items[at];
            if std::mem::replace(last, number) == number {
                return Err(fault(&item, "appears twice; list it once"));
            } else if *is_primary && colour.is_some() {
                let what = "is primary, so it cannot have a colour; list it in secondary";
                return Err(fault(&item, what));
            }
            entries.push((*id, colour));
        }
        self.builder.coloured_option(entries).map_err(bad_input)
    }
}
