//! Counts and tables as Python objects.

use dlx_cover::Count;
use dlx_output::{Table, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

/// A count, which becomes an `int` of any size.
pub struct Integer(pub Count);

/// A table, which becomes a dict with a list for each column.
pub struct Columns(pub Table);

pub fn integers(counts: Vec<Count>) -> Vec<Integer> {
    counts.into_iter().map(Integer).collect()
}

impl<'py> IntoPyObject<'py> for Integer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Some(small) = self.0.to_u64() {
            return small.into_bound_py_any(py);
        }
        // Python refuses to parse a very long decimal string, so the digits go in 18 at a time.
        let (digits, zero) = (self.0.to_string(), PyInt::new(py, 0).into_any());
        digits.as_bytes().chunks(18).try_fold(zero, |sum, digits| {
            let part = digits.iter().fold(0, |part, digit| 10 * part + u64::from(digit - b'0'));
            sum.mul(10u64.pow(digits.len() as u32))?.add(part)
        })
    }
}

impl<'py> IntoPyObject<'py> for Columns {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let columns = PyDict::new(py);
        for (at, name) in self.0.columns().iter().enumerate() {
            let value = |row: &[Value]| match &row[at] {
                Value::Count(count) => Integer(count.clone()).into_pyobject(py),
                Value::Empty => py.None().into_bound_py_any(py),
                text => text.to_string().into_bound_py_any(py),
            };
            columns.set_item(name, self.0.rows().map(value).collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(columns)
    }
}
