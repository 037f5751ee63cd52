//! The image reader for JavaScript: a module apart from the engine, so that it loads on first use.
//!
//! No JSON comes in, as a parser and its tables for numbers would be a fifth of the download.

use serde::Serialize;
use tilewise::picture::{self, Hints, Image};
use tilewise::{Error, ErrorKind, Family, Remedy};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, Thrown>;

/// Becomes JSON text with the parts of an error, of which `web/engine` makes an `Error`.
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        #[derive(Serialize)]
        struct Parts<'a> {
            message: String,
            kind: ErrorKind,
            cause: &'a str,
            remedy: Option<&'a Remedy>,
        }
        let message = error.worded(|key, _| Some(format!("the option {key}")));
        let (kind, cause, remedy) = (error.kind(), error.cause(), error.remedy());
        json(&Parts { message, kind, cause, remedy }).into()
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the reader's data has only string keys")
}

/// An image, and what is known of its board.
#[wasm_bindgen]
pub struct Reader {
    image: Image,
    hints: Hints,
}

#[wasm_bindgen]
impl Reader {
    /// Takes four bytes a pixel, row by row.
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        Ok(Self { image: Image::from_rgba(width, height, rgba)?, hints: Hints::default() })
    }

    /// Takes the solved picture.
    pub fn set_picture(&mut self, width: usize, height: usize, rgba: &[u8]) -> Result<()> {
        self.hints = self.hints.clone().with_picture(Image::from_rgba(width, height, rgba)?);
        Ok(())
    }

    /// Takes an option, whose value comes both as text and as the numbers in it.
    pub fn set(&mut self, key: &str, text: &str, numbers: &[f32]) -> Result<()> {
        let hints = self.hints.clone();
        let (hinted, form) = match key {
            "puzzle" => {
                let family = [Family::Flip, Family::Slide].into_iter().find(|it| it.name() == text);
                (family.map(|it| hints.with_family(it)), "flip or slide")
            }
            "size" => (
                text.replace(',', "x").parse().ok().map(|it| hints.with_size(it)),
                "ROWSxCOLUMNS or [rows, columns]",
            ),
            "states" => (text.parse().ok().map(|it| hints.with_states(it)), "a whole number"),
            "invert" => (text.parse().ok().map(|it| hints.with_invert(it)), "true or false"),
            "crop" => (finite(numbers).map(|it| hints.with_crop(it)), "[x, y, width, height]"),
            "corners" => {
                let points = |all: [f32; 8]| [0, 2, 4, 6].map(|at| [all[at], all[at + 1]]);
                (finite(numbers).map(|it| hints.with_corners(points(it))), "four [x, y]")
            }
            _ => {
                let known = "puzzle, size, states, crop, corners, invert and picture";
                let cause = format!("unknown option '{key}': an image takes {known}");
                return Err(Error::of(ErrorKind::UnknownKey, cause).into());
            }
        };
        let refused = || Error::of(ErrorKind::Setting, format!("{key} is {form}, not '{text}'"));
        self.hints = hinted.ok_or_else(refused)?;
        Ok(())
    }

    /// The request for the board.
    pub fn read(&self) -> Result<String> {
        Ok(json(&picture::read(&self.image, &self.hints)?))
    }
}

fn finite<const COUNT: usize>(numbers: &[f32]) -> Option<[f32; COUNT]> {
    numbers.try_into().ok().filter(|_| numbers.iter().all(|number| number.is_finite()))
}
