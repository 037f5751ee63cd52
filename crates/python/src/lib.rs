//! `tilewise._engine`, the private native half of the Python package.
//!
//! Requests come in and answers go out as the library's own JSON, so Python agrees with the command
//! line by construction. `tilewise/_engine.pyi` gives the signatures.

mod actions;
mod answer;
mod arrays;
mod branches;
mod errors;
mod files;
mod grading;
mod parts;
mod position;
mod proofs;
mod settings;
mod source;
mod values;
mod verbs;
mod work;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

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
    use super::{
        answer::Answer,
        arrays::{best_moves, lengths},
        branches::SearchTree,
        command,
        errors::word_as_flags,
        grading::{check, check_many},
        parts::{Parts, solve_part},
        position::{Position, after},
        proofs::{ProofFile, time_left},
        settings::{Settings, is_goal_file},
        values::encode,
        verbs::{analyze, new, read, resume, solve, solve_all, solve_many},
    };

    #[pymodule_export]
    const USUAL_LIST: usize = tilewise::Solver::USUAL_LIST;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
