//! Python values as JSON.
//!
//! `pythonize` would turn NaN into an empty cell, overflow the stack on a list that holds itself,
//! and know no arrays. Both it and Python's `json` add a tenth or more to the cost of a small call.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::ser::{self, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::errors::bad_setting;

/// Far beyond any request, and soon reached by a list that holds itself.
const DEEPEST: usize = 200;

/// `value` as JSON. `plain` turns a value of any other type into one that JSON has.
#[pyfunction]
pub(crate) fn encode(value: Bound<'_, PyAny>, plain: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = value.py();
    let json = serde_json::to_string(&Value { value, plain, depth: 0 });
    json.map_err(|error| PyErr::take(py).unwrap_or_else(|| bad_setting(error)))
}

struct Value<'a, 'py> {
    value: Bound<'py, PyAny>,
    plain: &'a Bound<'py, PyAny>,
    depth: usize,
}

impl Serialize for Value<'_, '_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        let Self { ref value, plain, depth } = *self;
        let inner = |value| Value { value, plain, depth: depth + 1 };
        let refuse = |cause: String| -> S::Error { ser::Error::custom(cause) };
        // serde carries only text, so an exception waits in the interpreter for `encode`.
        let raise = |exception: PyErr| {
            exception.restore(value.py());
            refuse(String::new())
        };
        if depth > DEEPEST {
            Err(refuse(format!("the value nests deeper than {DEEPEST} levels")))
        } else if let Ok(flag) = value.cast::<PyBool>() {
            json.serialize_bool(flag.is_true())
        } else if value.is_instance_of::<PyInt>() {
            let digits = || RawValue::from_string(value.to_string()).map_err(ser::Error::custom);
            match value.extract() {
                Ok(number) => json.serialize_i64(number),
                Err(_) => digits()?.serialize(json),
            }
        } else if let Ok(list) = value.cast::<PyList>() {
            json.collect_seq(list.iter().map(inner))
        } else if let Ok(text) = value.cast::<PyString>() {
            json.serialize_str(text.to_str().map_err(raise)?)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            json.collect_seq(tuple.iter().map(inner))
        } else if let Ok(keys) = value.cast::<PyDict>() {
            // A copy, as `plain` may let another thread change the dictionary.
            let keys = keys.copy().map_err(raise)?;
            json.collect_map(keys.iter().map(|(key, item)| (key.to_string(), inner(item))))
        } else if let Ok(number) = value.cast::<PyFloat>() {
            match number.value() {
                number if number.is_finite() => json.serialize_f64(number),
                number => Err(refuse(format!("{number} is not a finite number"))),
            }
        } else if value.is_none() {
            json.serialize_unit()
        } else {
            inner(plain.call1((value,)).map_err(raise)?).serialize(json)
        }
    }
}
