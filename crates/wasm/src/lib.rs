//! The library for JavaScript. Data crosses as JSON text, and `web/engine` gives it types.

mod board;
mod game;
mod solver;

use serde::Serialize;
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the binding's data has only string keys")
}
