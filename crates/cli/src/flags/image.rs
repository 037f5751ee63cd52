//! The flags that narrow the reading of a screenshot.

use std::path::PathBuf;

use clap::Args;
use tilewise::picture::{Hints, Image};
use tilewise::{Error, Request};

use crate::console::Failure;
use crate::console::output::FLAGS;

#[derive(Args, Default)]
#[command(next_help_heading = "Images")]
pub(super) struct ImageFlags {
    /// The solved picture, for tiles that carry no numbers
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Where to look for the board, in pixels from the top left
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_crop)]
    crop: Option<[f32; 4]>,
    /// The darker colour is the lit one
    #[arg(long)]
    invert: bool,
}

impl ImageFlags {
    pub(super) fn add_to(&self, request: &mut Request) -> Result<(), Failure> {
        if let Self { picture: None, crop: None, invert: false } = self {
            return Ok(());
        }
        let mut hints = Hints::default().with_invert(self.invert);
        if let Some(crop) = self.crop {
            hints = hints.with_crop(crop);
        }
        if let Some(file) = &self.picture {
            let bytes = std::fs::read(file).map_err(|error| Error::new(error.to_string()));
            let picture = bytes.and_then(|bytes| Image::decode(&bytes)).map_err(|error| {
                Failure::invalid(format!("--picture: {}: {}", file.display(), error.worded(FLAGS)))
            })?;
            hints = hints.with_picture(picture);
        }
        *request = std::mem::take(request).with_image_hints(hints);
        Ok(())
    }
}

fn parse_crop(text: &str) -> Result<[f32; 4], &'static str> {
    let numbers = text.split(',').map(|word| word.trim().parse::<u16>().ok().map(f32::from));
    let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or("write four whole numbers of pixels, as in 40,300,600,600")
}
