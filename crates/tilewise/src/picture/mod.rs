//! Boards in screenshots and photographs.
//!
//! The feature `pixels` brings this module, and needs no other crate. The feature `images` adds
//! `Image::decode`, and lets every reader of files take PNG, JPEG and WebP.
//!
//! ```
//! use tilewise::picture::{Hints, Image, read};
//!
//! // Three rows of three lamps, each 40 pixels wide, of which three in a corner are lit.
//! let pixel = |at: usize| match (at % 120, at / 120) {
//!     (x, y) if (x + 3) % 40 < 6 || (y + 3) % 40 < 6 => [0, 0, 0, 255],
//!     (..80, ..40) | (..40, ..80) => [255, 220, 0, 255],
//!     _ => [70, 70, 70, 255],
//! };
//! let image = Image::from_rgba(120, 120, &Vec::from_iter((0..120 * 120).flat_map(pixel)))?;
//! let reading = read(&image, &Hints::default())?;
//! assert!(reading.assessment().confident);
//! assert_eq!(tilewise::Request::from(&reading).puzzle()?, "110/100/000".parse()?);
//! # Ok::<(), tilewise::Error>(())
//! ```

mod assignment;
mod beyond;
mod blobs;
mod colours;
#[cfg(feature = "images")]
mod decode;
mod digits;
mod extent;
pub(crate) mod found;
mod geometry;
mod hints;
mod image;
mod labels;
mod lattice;
mod lights;
mod looks;
mod nearby;
mod network;
mod numbering;
mod numbers;
mod pieces;
mod reading;
mod seams;
mod search;
mod sorted;
mod tiles;

pub use self::image::{Image, MOST_PIXELS};
pub use hints::Hints;
pub use reading::{Reading, read};
