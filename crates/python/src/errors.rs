//! The library's errors as `tilewise.Error`, and its remedies as keywords.

use std::sync::OnceLock;

use pyo3::PyErrArguments;
use pyo3::prelude::*;
use pythonize::pythonize;
use serde_json::json;
use tilewise::{Error, ErrorKind, Message, Wording};

mod python {
    pyo3::import_exception!(tilewise._errors, Error);
}

/// Spells a setting as it is typed in a call: `size="4x4"`, `states=3`, `wrap=True`.
const KEYWORDS: Wording = |key, value| {
    let is_number = |value: &str| value.parse::<u64>().is_ok_and(|n| n.to_string() == value);
    Some(match (if key == "from" { "from_" } else { key }, value) {
        ("format", _) => return None,
        (key, None) => format!("{key}=..."),
        (key, Some("true")) => format!("{key}=True"),
        (key, Some("false")) => format!("{key}=False"),
        (key, Some(value)) if is_number(value) && !matches!(key, "board_key" | "goal") => {
            format!("{key}={value}")
        }
        (key, Some(value)) => format!("{key}={}", json!(value)),
    })
};

static WORDING: OnceLock<Wording> = OnceLock::new();

/// For a process whose user types flags, as that of `tilewise-cluster` does.
#[pyfunction]
pub(crate) fn word_as_flags() {
    WORDING.get_or_init(|| tilewise_cli::FLAGS);
}

pub(crate) fn wording() -> Wording {
    WORDING.get().copied().unwrap_or(KEYWORDS)
}

/// Nothing for no remarks, as JSON then has no key.
pub(crate) fn worded(remarks: &[Message]) -> Option<Vec<String>> {
    (!remarks.is_empty()).then(|| remarks.iter().map(|remark| remark.worded(wording())).collect())
}

pub(crate) fn invalid(error: Error) -> PyErr {
    invalid_in("", &error)
}

/// `origin` begins the text, and says which file or which of many boards is at fault.
pub(crate) fn invalid_in(origin: &str, error: &Error) -> PyErr {
    python::Error::new_err(Arguments(format!("{origin}{}", error.worded(wording())), error.clone()))
}

struct Arguments(String, Error);

impl PyErrArguments for Arguments {
    fn arguments(self, py: Python<'_>) -> Py<PyAny> {
        let Self(text, error) = self;
        let arguments = (text, error.kind(), error.line(), error.column(), error.remedy());
        pythonize(py, &arguments).expect("these are plain data").unbind()
    }
}

pub(crate) fn bad_setting(cause: impl ToString) -> PyErr {
    invalid(Error::of(ErrorKind::Setting, cause.to_string()))
}
