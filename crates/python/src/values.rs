//! Python values to JSON and back. Python's own `json` costs more than solving a small board.

use std::fmt;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::invalid;

/// Far beyond any request, and soon reached by a list that holds itself.
const DEEPEST: usize = 200;

/// `value` as JSON. `plain` turns a value of any other type into one that JSON has.
#[pyfunction]
pub(crate) fn encode(value: &Bound<'_, PyAny>, plain: &Bound<'_, PyAny>) -> PyResult<String> {
    let mut encoder = Encoder { json: Vec::with_capacity(256), plain };
    encoder.value(value, 0)?;
    String::from_utf8(encoder.json).map_err(invalid)
}

struct Encoder<'a, 'py> {
    json: Vec<u8>,
    plain: &'a Bound<'py, PyAny>,
}

impl<'py> Encoder<'_, 'py> {
    fn value(&mut self, value: &Bound<'py, PyAny>, depth: usize) -> PyResult<()> {
        if depth > DEEPEST {
            Err(invalid(format!("the value nests deeper than {DEEPEST} levels")))
        } else if let Ok(flag) = value.cast::<PyBool>() {
            self.scalar(flag.is_true())
        } else if value.is_instance_of::<PyInt>() {
            match value.extract::<i64>() {
                Ok(number) => self.scalar(number),
                Err(_) => {
                    self.json.extend(value.str()?.to_str()?.bytes());
                    Ok(())
                }
            }
        } else if let Ok(list) = value.cast::<PyList>() {
            self.items(*b"[]", list.iter(), |this, item| this.value(&item, depth + 1))
        } else if let Ok(text) = value.cast::<PyString>() {
            self.scalar(text.to_str()?)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.items(*b"[]", tuple.iter(), |this, item| this.value(&item, depth + 1))
        } else if let Ok(keys) = value.cast::<PyDict>() {
            // A copy, as `plain` may let another thread change the dictionary.
            self.items(*b"{}", keys.copy()?.iter(), |this, (key, item)| {
                this.scalar(key.str()?.to_str()?)?;
                this.json.push(b':');
                this.value(&item, depth + 1)
            })
        } else if let Ok(number) = value.cast::<PyFloat>() {
            match number.value() {
                number if number.is_finite() => self.scalar(number),
                number => Err(invalid(format!("{number} is not a finite number"))),
            }
        } else if value.is_none() {
            self.scalar(())
        } else {
            self.value(&self.plain.call1((value,))?, depth + 1)
        }
    }

    fn scalar(&mut self, value: impl serde::Serialize) -> PyResult<()> {
        serde_json::to_writer(&mut self.json, &value).map_err(invalid)
    }

    fn items<T>(
        &mut self,
        [open, close]: [u8; 2],
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T) -> PyResult<()>,
    ) -> PyResult<()> {
        self.json.push(open);
        for (index, item) in items.enumerate() {
            self.json.extend((index > 0).then_some(b','));
            write(self, item)?;
        }
        self.json.push(close);
        Ok(())
    }
}

/// The value of `json`. Python reads any with fractions or huge numbers, as it loses no digit.
#[pyfunction]
pub(crate) fn decode<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    let value = Decoder(py).deserialize(&mut serde_json::Deserializer::from_str(json));
    value.or_else(|_| py.import("json")?.call_method1("loads", (json,)))
}

#[derive(Clone, Copy)]
struct Decoder<'py>(Python<'py>);

impl<'de, 'py> DeserializeSeed<'de> for Decoder<'py> {
    type Value = Bound<'py, PyAny>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de, 'py> Visitor<'de> for Decoder<'py> {
    type Value = Bound<'py, PyAny>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON whose numbers are whole and not negative")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Self::Value, E> {
        flag.into_bound_py_any(self.0).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        number.into_bound_py_any(self.0).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        text.into_bound_py_any(self.0).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let list = PyList::empty(self.0);
        while let Some(item) = items.next_element_seed(self)? {
            list.append(item).map_err(de::Error::custom)?;
        }
        Ok(list.into_any())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let keys = PyDict::new(self.0);
        while let Some((key, value)) = entries.next_entry_seed(self, self)? {
            keys.set_item(key, value).map_err(de::Error::custom)?;
        }
        Ok(keys.into_any())
    }
}
