//! The files that a caller names.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use pyo3::prelude::*;

/// Fails with the exception that Python's own `open` would raise.
pub(crate) fn open(path: &Path) -> PyResult<BufReader<File>> {
    File::open(path).map(BufReader::new).map_err(|error| {
        io::Error::new(error.kind(), format!("{}: cannot open it: {error}", path.display())).into()
    })
}
