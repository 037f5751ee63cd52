//! PNG, JPEG and WebP files.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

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
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = match format {
            ImageFormat::Jpeg => strict_jpeg(file, width, height)?,
            _ => DynamicImage::from_decoder(decoder).map_err(damaged)?,
        };
        image.apply_orientation(orientation);
        let (width, height) = (image.width() as usize, image.height() as usize);
        Self::from_rgba(width, height, &image.into_rgba8())
    }
}

/// `image` has its decoder paint over damage, and a board with a row painted out reads wrongly.
fn strict_jpeg(file: &[u8], width: u32, height: u32) -> Result<DynamicImage> {
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(width as usize).set_max_height(height as usize);
    let rgb =
        JpegDecoder::new_with_options(ZCursor::new(file), options).decode().map_err(damaged)?;
    let image =
        RgbImage::from_raw(width, height, rgb).ok_or_else(|| damaged("its size is wrong"))?;
    Ok(image.into())
}

fn damaged(error: impl ToString) -> Error {
    let why = error.to_string();
    let cause = format!(
        "the image is damaged or cut short ({}): save it again",
        why.trim().trim_matches('"')
    );
    Error::of(ErrorKind::Damaged, cause)
}
