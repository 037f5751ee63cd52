//! PNG, JPEG and WebP files.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::image::Image;
use crate::base::{Error, ErrorKind, Result};

impl Image {
    /// Decodes a PNG, JPEG or WebP file, and turns it upright as its EXIF data says. One that is
    /// past [`MOST_PIXELS`](super::MOST_PIXELS) is refused by its header.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let unknown = || {
            Error::of(
                ErrorKind::Unsupported,
                "this is not a PNG, JPEG or WebP image: save it as one",
            )
        };
        let format = image::guess_format(file)
            .ok()
            .filter(ImageFormat::reading_enabled)
            .ok_or_else(unknown)?;
        let mut decoder =
            ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width as usize, height as usize)?;
        if format == ImageFormat::Jpeg {
            check_jpeg(file)?;
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let (width, height) = (image.width() as usize, image.height() as usize);
        Self::from_rgba(width, height, &image.into_rgba8())
    }
}

/// The JPEG decoder paints over what is missing, and a board with a row painted out reads wrongly.
fn check_jpeg(file: &[u8]) -> Result<()> {
    // Headers are passed over by their lengths, as they may hold a whole thumbnail.
    let mut rest = &file[2..];
    while let [0xff, 0xc0..=0xd7 | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, b"\xff\xd9").map(drop).ok_or_else(|| damaged("its end is missing"))
}

fn damaged(error: impl ToString) -> Error {
    let why = error.to_string();
    let cause = format!("the image is damaged or cut short ({}): save it again", why.trim());
    Error::of(ErrorKind::Damaged, cause)
}
