//! A table of results, before it has a format.

use std::fmt;
use std::sync::Arc;

use dlx_cover::{Cost, Count};

/// One field of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Nothing.
    Empty,
    /// A label or name, which stays text in every format. The rows that repeat it can share it.
    Text(Arc<str>),
    /// A whole number of any size.
    Count(Count),
    /// An exact number with a sign and decimals.
    Cost(Cost),
    /// A measurement, with the number of decimals to show.
    Decimal(f64, usize),
}

macro_rules! value_from {
    ($($source:ty => |$x:ident| $value:expr,)*) => {$(
        impl From<$source> for Value {
            fn from($x: $source) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    &str => |text| Value::Text(text.into()),
    String => |text| Value::Text(text.into()),
    Cost => |cost| Value::Cost(cost),
    Count => |count| Value::Count(count),
    u32 => |number| u64::from(number).into(),
    u64 => |number| Value::Count(number.into()),
    usize => |number| (number as u64).into(),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Value::Empty, Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Text(text) => f.write_str(text),
            Value::Count(count) => count.fmt(f),
            Value::Cost(cost) => cost.fmt(f),
            Value::Decimal(number, decimals) if number.is_finite() => {
                write!(f, "{number:.decimals$}")
            }
            Value::Empty | Value::Decimal(..) => Ok(()),
        }
    }
}

/// Named columns and rows of values.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    columns: Vec<String>,
    values: Vec<Value>,
}

impl Table {
    /// An empty table with these columns, of which there is at least one.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Table { columns: columns.into_iter().map(Into::into).collect(), values: Vec::new() }
    }

    /// A table with these columns and rows.
    pub fn of(
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Value>>,
    ) -> Self {
        let mut table = Table::new(columns);
        rows.into_iter().for_each(|row| table.push(row));
        table
    }

    /// Adds a row, which has a value for each column.
    pub fn push(&mut self, row: impl IntoIterator<Item = Value>) {
        let before = self.values.len();
        self.values.extend(row);
        assert_eq!(self.values.len() - before, self.columns.len(), "a row fills every column");
    }

    /// Adds the rows of a table with the same columns.
    pub fn append(&mut self, mut other: Table) {
        self.values.append(&mut other.values);
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The rows, in order.
    pub fn rows(&self) -> std::slice::Chunks<'_, Value> {
        self.values.chunks(self.columns.len())
    }
}
