//! `tilewise._engine`, the private native half of the Python package.
//!
//! Requests come in and answers go out as the library's own JSON, so Python agrees with the command
//! line by construction. `tilewise/_engine.pyi` gives the signatures.

mod answers;
mod arrays;
mod branches;
mod makers;
mod parts;
mod settings;
mod source;
mod values;
mod waiting;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewise::{Solver, tables};

/// One solver for the process, so that every call and every thread shares its tables.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::with_cache(tables::default_folder()));

fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Runs the `tilewise` command, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    let status = py.detach(|| tilewise_cli::run(args));
    // Rust flushes only at the end of its own `main`.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::answers::{Finding, check, solve, solve_many};
    #[pymodule_export]
    use super::arrays::lengths;
    #[pymodule_export]
    use super::branches::Tree;
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use super::makers::{analyze, draw_board, new};
    #[pymodule_export]
    use super::parts::{Parts, solve_part};
    #[pymodule_export]
    use super::settings::Settings;
    #[pymodule_export]
    use super::values::{decode, encode};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
