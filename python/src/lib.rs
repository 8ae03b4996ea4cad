//! The native part of the Python module. `package/dlx_calendar` checks the arguments and documents it.

mod answers;
mod checkpoint;
mod items;
mod job;
mod matrix;
mod problem;
mod puzzle;
mod queries;
mod quick;
mod sampling;
mod search;
mod solution;
mod tables;
mod values;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The programs tune the system's allocator for huge pages. A module must not change its host's
/// allocator, so it brings its own.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Issues a Python warning that points at the user's code.
fn warn(py: Python, remark: &str) -> PyResult<()> {
    py.import("dlx_calendar._limits")?.call_method1("warn", (remark,)).map(drop)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::{
        answers::{Answers, Stream},
        matrix::{Boards, board_of, boards, problem_of},
        problem::Problem,
        puzzle::Puzzle,
        queries::{challenges, daily_challenges, fullest, nearest, sample, solve, tour, why_not},
        sampling::{compare, run_sampler},
        solution::Solution,
        tables::{count_by, count_each, counts, design, generating_function, sequence, usage},
    };
}
