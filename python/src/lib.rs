//! The native part of the Python module. `package/dlx_calendar` checks the arguments and documents it.

mod answers;
mod checkpoint;
mod items;
mod matrix;
mod problem;
mod puzzle;
mod queries;
mod quick;
mod sampling;
mod search;
mod solution;
mod tables;

use std::ffi::CString;
use std::fmt::Display;

use dlx_cover::Count;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

/// The programs tune the system's allocator for huge pages, which a module may not do to its host.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Warns the caller of the Python method that has called here.
fn warn(py: Python, remark: impl Display) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(remark.to_string())?, 2)
}

/// Python refuses to read very many decimal digits at once, so a large count goes in by parts.
fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = count.to_u64() {
        return Ok(PyInt::new(py, small).into_any());
    }
    count.to_string().as_bytes().chunks(18).try_fold(PyInt::new(py, 0).into_any(), |sum, digits| {
        let part = digits.iter().fold(0, |part, digit| 10 * part + u64::from(digit - b'0'));
        sum.mul(10u64.pow(digits.len() as u32))?.add(part)
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::answers::{Answers, Stream};
    #[pymodule_export]
    use super::matrix::{Boards, Matrix};
    #[pymodule_export]
    use super::problem::Problem;
    #[pymodule_export]
    use super::puzzle::Puzzle;
    #[pymodule_export]
    use super::queries::Query;
    #[pymodule_export]
    use super::sampling::Sampler;
    #[pymodule_export]
    use super::solution::Solution;
    #[pymodule_export]
    use super::tables::{Tables, design};
}
