//! Image files, whole and damaged.

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use serde_json::Value;
use tilewise::picture::{Hints, Image};
use tilewise::{ErrorKind, Size};

use super::dice::Dice;
use super::scene::{Scene, file};
use super::{is_confident, read, rows};

const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];

fn screenshot() -> (RgbImage, Value) {
    let (size, dice) = (Size::new(3, 4), &mut Dice::new(7));
    let tiles = dice.tiles(12);
    let mut scene = Scene::numbers(size, &tiles, dice);
    scene.pitch = 45.0;
    (scene.draw(dice), rows(size, &tiles))
}

fn board(file: &[u8]) -> Value {
    read(&Image::decode(file).unwrap(), &Hints::default())["board"].take()
}

#[test]
fn each_format_gives_the_same_board() {
    let (image, tiles) = screenshot();
    FORMATS.into_iter().for_each(|format| assert_eq!(board(&file(&image, format)), tiles));
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let (image, tiles) = screenshot();
    // What the camera stores, for tags 3, 6, 8 and 2.
    let turns = [
        Orientation::Rotate180,
        Orientation::Rotate270,
        Orientation::Rotate90,
        Orientation::FlipHorizontal,
    ];
    for (tag, turn) in [3, 6, 8, 2].into_iter().zip(turns) {
        let (mut stored, mut file) = (DynamicImage::from(image.clone()), Vec::new());
        stored.apply_orientation(turn);
        let mut encoder = JpegEncoder::new(&mut file);
        let exif = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[tag], &[0; 7]];
        encoder.set_exif_metadata(exif.concat()).unwrap();
        stored.write_with_encoder(encoder).unwrap();
        assert_eq!(board(&file), tiles, "{tag}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let (image, _) = screenshot();
    for format in FORMATS {
        let whole = file(&image, format);
        for length in [16, 40, whole.len() / 4, whole.len() / 2, whole.len() * 9 / 10] {
            let kind = Image::decode(&whole[..length]).map_err(|error| error.kind());
            assert_eq!(kind.err(), Some(ErrorKind::Damaged), "{format:?}, {length} bytes");
        }
    }
}

#[test]
fn damage_in_the_middle_of_a_file_is_noticed() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let mut file = file(&screenshot().0, format);
        let middle = file.len() / 2;
        file[middle..middle + 200].fill(0);
        assert_eq!(Image::decode(&file).unwrap_err().kind(), ErrorKind::Damaged, "{format:?}");
    }
}

#[test]
fn an_image_past_the_limit_is_refused_by_its_header() {
    let mut png = file(&RgbImage::new(1, 1), ImageFormat::Png);
    png[16..24].copy_from_slice(&[9000_u32, 6000].map(u32::to_be_bytes).concat());
    let sum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&sum.to_be_bytes());
    let error = Image::decode(&png).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("9000 by 6000"), "{error}");
}

#[test]
fn specks_and_slivers_have_no_board() {
    let dice = &mut Dice::new(0);
    let corners = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]];
    for (width, height) in [(1, 1), (1, 700), (700, 1), (3, 3), (5, 300), (40, 40)] {
        let noise = Vec::from_iter((0..4 * width * height).map(|_| dice.below(256) as u8));
        let image = Image::from_rgba(width, height, &noise).unwrap();
        assert_eq!(read(&image, &Hints::default()), Value::Null);
        let given = Hints::default().with_size(Size::new(4, 4)).with_corners(corners);
        for hints in [given, Hints::default().with_picture(image.clone())] {
            assert!(!is_confident(&read(&image, &hints)), "{width} by {height}");
        }
    }
}
