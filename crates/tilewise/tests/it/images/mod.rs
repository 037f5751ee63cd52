//! Boards in images that the tests draw.

mod boards;
mod dice;
mod files;
mod font;
mod scene;

use image::RgbImage;
use serde_json::{Value, json};
use tilewise::Size;
use tilewise::picture::{self, Hints, Image};

fn pixels(image: &RgbImage) -> Image {
    let rgba = Vec::from_iter(image.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]));
    Image::from_rgba(image.width() as usize, image.height() as usize, &rgba).unwrap()
}

/// The reading as a request, or null if no board is found.
fn read(image: &Image, hints: &Hints) -> Value {
    match picture::read(image, hints) {
        Ok(reading) => json!(reading),
        Err(error) => {
            assert_eq!(error.kind(), tilewise::ErrorKind::NoBoard, "{error}");
            Value::Null
        }
    }
}

fn rows<T: serde::Serialize>(size: Size, cells: &[T]) -> Value {
    json!(Vec::from_iter(cells.chunks(size.columns)))
}

fn is_confident(reading: &Value) -> bool {
    reading["reading"]["confident"] == true
}
