//! Values and errors on their way to and from JavaScript.

use js_sys::{JSON, Object};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tilewise::game::for_players;
use tilewise::{Error, ErrorKind, Wording};
use wasm_bindgen::JsValue;

/// Spells a setting as an option, as in `{ size: "4x4" }`.
pub(crate) const OPTIONS: Wording = |key, value| match (key, value) {
    ("format" | "threads", _) => None,
    // A remedy gives memory with a unit, but the option is in bytes.
    ("memory", _) | (_, None) => Some(format!("the option {key}")),
    (_, Some(value)) if value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok() => {
        Some(format!("{{ {key}: {value} }}"))
    }
    (_, Some(value)) => Some(format!("{{ {key}: {} }}", json(&value))),
};

pub(crate) type Result<T> = std::result::Result<T, Thrown>;

/// Becomes a JavaScript `Error` that also holds its parts as data.
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let parts = serde_json::json!({
            "kind": error.kind(),
            "cause": error.cause(),
            "plain_cause": for_players(error.cause()),
            "line": error.line(),
            "column": error.column(),
            "remedy": error.remedy(),
        });
        let parts = JSON::parse(&parts.to_string()).unwrap_or_default();
        Object::assign(&js_sys::Error::new(&error.worded(OPTIONS)), &parts.into()).into()
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the binding's data has only string keys")
}

/// The caller gave a value and never saw this text, so an error has no place.
pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> tilewise::Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        Error::of(ErrorKind::Setting, message.rsplit_once(" at line ").map_or(&*message, |it| it.0))
    })
}
