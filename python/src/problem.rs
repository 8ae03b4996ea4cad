//! An exact-cover problem: building, reading, inspecting and pickling it.

use std::sync::Arc;

use dlx_cover::format::{Advice, Hints, read_dlx, read_matrix, read_orlib};
use dlx_cover::{self as cover, Cost, OptionId, ProblemBuilder};
use dlx_puzzle::text::{decode, without_fence};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::bad_input;
use crate::items::{Items, Kind, Kinds, Names, add_item};
use crate::quick::Habit;

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Problem(pub Arc<cover::Problem>, pub Arc<Habit>);

impl From<cover::Problem> for Problem {
    fn from(problem: cover::Problem) -> Self {
        Problem(problem.into(), Arc::default())
    }
}

/// For each option, the numbers of its items, each with its colour or 0.
type Entries = Vec<Vec<(usize, u32)>>;
type Costs = Option<Vec<String>>;
/// The items, the options, their costs, and the items that are pieces.
type State = (Vec<(String, Kind)>, Entries, Costs, Option<Vec<usize>>);

/// The header, the row names, the separator, the column of costs, and whether decimals follow a comma.
#[derive(FromPyObject)]
struct Layout(Option<bool>, Option<bool>, Option<u8>, Option<String>, Option<bool>);

/// The end of a message, with the keyword that settles its fault.
fn in_keywords(advice: &Advice) -> String {
    let keyword = match advice {
        Advice::Delimiter(mark) => {
            format!("delimiter={:?} if that separates the cells", char::from(*mark))
        }
        Advice::Header => "header=True if this row names the items".into(),
        Advice::HeaderOrNot => {
            "header=True if it names the items, and header=False if it is an option".into()
        }
        Advice::RowNames => "row_names=True if this column names the options".into(),
        Advice::CostColumn(name) => format!("cost_column={name:?} if it holds the costs"),
        Advice::DecimalMark => "decimal_mark='.' or decimal_mark=','".into(),
    };
    format!(", or give {keyword}")
}

/// What messages call an option.
fn option_name(names: Option<&Bound<PyList>>, number: usize) -> String {
    match names.and_then(|names| names.get_item(number).ok()) {
        Some(name) => format!("option {name:?}"),
        None => format!("option {number}"),
    }
}

impl Problem {
    fn priced(
        mut builder: ProblemBuilder,
        options: &[OptionId],
        costs: Costs,
        names: Option<&Bound<PyList>>,
    ) -> PyResult<Self> {
        if let Some(costs) = costs.as_ref().filter(|costs| costs.len() != options.len()) {
            return Err(bad_input(format!(
                "there are {} options and {} costs; give one cost for each",
                options.len(),
                costs.len()
            )));
        }
        let name = |option: OptionId| option_name(names, option.index());
        for (&option, cost) in options.iter().zip(costs.iter().flatten()) {
            let set = cost.parse().and_then(|cost: Cost| builder.cost(option, cost));
            set.map_err(|error| bad_input(format!("{}: {error}", name(option))))?;
        }
        let mut problem = builder.build();
        problem.warn_of_slips(name);
        Ok(problem.into())
    }
}

#[pymethods]
impl Problem {
    /// The state that a pickle keeps.
    #[new]
    fn new(state: State) -> PyResult<Self> {
        let (items, entries, costs, pieces) = state;
        let mut builder = cover::Problem::builder();
        let ids = Vec::from_iter(items.into_iter().map(|it| add_item(&mut builder, it.0, it.1)));
        let id = |at: usize| ids.get(at).copied().ok_or_else(|| bad_input("the pickle is damaged"));
        let mut options = Vec::new();
        for option in entries {
            let entry = |(item, colour)| Ok((id(item)?, (colour > 0).then_some(colour)));
            let option = option.into_iter().map(entry).collect::<PyResult<Vec<_>>>()?;
            options.push(builder.coloured_option(option).map_err(bad_input)?);
        }
        if let Some(pieces) = pieces {
            builder.hint_pieces(pieces.into_iter().map(id).collect::<PyResult<Vec<_>>>()?);
        }
        Self::priced(builder, &options, costs, None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (State,)) {
        let pieces = self.0.hinted_pieces().map(|all| all.iter().map(|it| it.index()).collect());
        (py.get_type::<Self>(), ((self.items(), self.entries(), self.costs(), pieces),))
    }

    #[staticmethod]
    fn build<'py>(
        options: &Bound<'py, PyAny>,
        names: Option<Bound<'py, PyList>>,
        kinds: Kinds<'py>,
        coloured: Bound<'py, PyType>,
        costs: Costs,
    ) -> PyResult<(Self, Names<'py>)> {
        let (mut items, mut ids) = (Items::new(kinds, coloured)?, Vec::new());
        for (number, option) in options.try_iter()?.enumerate() {
            ids.push(items.option(number, || option_name(names.as_ref(), number), &option?)?);
            options.py().check_signals()?;
        }
        let found = items.names();
        Ok((Self::priced(items.builder, &ids, costs, names.as_ref())?, found))
    }

    /// `ones` has the places of the ones, counted row by row, in ascending order.
    #[staticmethod]
    fn from_ones(rows: usize, columns: usize, ones: Vec<usize>, costs: Costs) -> PyResult<Self> {
        if columns > cover::MAX_ITEMS {
            return Err(bad_input(format!(
                "the matrix has more than {} columns, which is the limit",
                cover::MAX_ITEMS
            )));
        }
        let (mut builder, mut ones) = (cover::Problem::builder(), ones.into_iter().peekable());
        let items = Vec::from_iter((0..columns).map(|column| builder.primary(column.to_string())));
        let mut option = |row: usize| {
            let own = std::iter::from_fn(|| ones.next_if(|&at| at / columns.max(1) == row));
            builder.option(own.filter_map(|at| items.get(at - row * columns).copied()))
        };
        let options =
            (0..rows).map(&mut option).collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
        Self::priced(builder, &options, costs, None)
    }

    /// Reads a file, as a matrix if there is a `layout`. Gives the problem, its colours and its row names.
    #[staticmethod]
    fn parse(
        py: Python,
        bytes: &[u8],
        layout: Option<Layout>,
        is_orlib: bool,
    ) -> PyResult<(Self, Vec<String>, Vec<String>)> {
        py.detach(|| {
            let text = decode(bytes).map_err(bad_input)?;
            let document = match &layout {
                &Some(Layout(header, row_names, delimiter, ref cost_column, decimal_comma)) => {
                    let cost_column = cost_column.as_deref();
                    read_matrix(
                        without_fence(&text),
                        Hints { header, row_names, delimiter, cost_column, decimal_comma },
                    )
                }
                None if is_orlib => read_orlib(without_fence(&text)),
                None => read_dlx(without_fence(&text)),
            };
            let document = document.map_err(|fault| {
                bad_input(format!("{fault}{}", fault.advice().map(in_keywords).unwrap_or_default()))
            })?;
            let (colours, rows) = (document.colours().to_vec(), document.row_names().to_vec());
            Ok((document.problem.into(), colours, rows))
        })
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn rounds_costs_to(&self) -> Option<u32> {
        self.0.rounds_costs_to()
    }

    /// The numbers of items and of options.
    fn size(&self) -> (usize, usize) {
        (self.0.item_count(), self.0.option_count())
    }

    fn items(&self) -> Vec<(String, Kind)> {
        let item = |it: &cover::Item| (it.name.clone(), it.primary.then_some((it.least, it.most)));
        self.0.items().iter().map(item).collect()
    }

    fn entries(&self) -> Entries {
        let entries = |option| self.0.entries(option).iter().map(|it| (it.item.index(), it.colour));
        self.0.options().map(|option| entries(option).collect()).collect()
    }

    fn costs(&self) -> Costs {
        let costs = self.0.options().map(|option| self.0.cost(option).to_string());
        self.0.has_costs().then(|| costs.collect())
    }
}
