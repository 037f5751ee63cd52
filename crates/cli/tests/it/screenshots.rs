//! Images in place of files of boards.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;

use crate::sandbox::{Sandbox, pipe};

const LIGHTS: [&str; 4] = ["1100", "1001", "0011", "0001"];

/// Cells of 50 pixels with gaps between them. `paint` gets a cell and a place in it.
fn png(side: u32, paint: impl Fn(usize, u32, u32) -> [u8; 3]) -> Vec<u8> {
    let image = RgbImage::from_fn(50 * side, 50 * side, |x, y| match (x % 50, y % 50) {
        (dx @ 1..49, dy @ 1..49) => Rgb(paint((y / 50 * side + x / 50) as usize, dx, dy)),
        _ => Rgb([0; 3]),
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn lights(rows: [&str; 4]) -> Vec<u8> {
    let cells = rows.concat().into_bytes();
    png(4, |cell, _, _| match cells[cell] {
        b'0' => [70; 3],
        b'1' => [250, 220, 0],
        _ => [160, 145, 35],
    })
}

#[test]
fn an_image_is_read_from_a_file_a_folder_or_a_pipe() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("shots")).unwrap();
    sandbox.write("shots/a.png", lights(LIGHTS));
    sandbox.write("shots/b.txt", LIGHTS.join("\n"));
    let both = sandbox.run("read shots --format json", "").exits(0);
    assert_eq!(both.column("board"), json!([LIGHTS, LIGHTS]));

    let request = pipe("read --format json", lights(LIGHTS)).exits(0);
    let reading = json!({"confident": true, "doubts": [], "corners": [[0, 0], [200, 0], [200, 200], [0, 200]]});
    assert_eq!(request.answer()["reading"], reading);
    assert_eq!(pipe("solve --format json", &request.out).answer()["reading"], reading);
    let inverse = pipe("read --invert --format json", lights(LIGHTS)).answer();
    assert_eq!(inverse["board"], json!(["0011", "0110", "1100", "1110"]));
}

#[test]
fn a_doubt_is_told_in_every_format() {
    let blurred = lights(["1100", "10?1", "0011", "0001"]);
    pipe("solve", &blurred).says("unsure").says("row 2, column 3");
    pipe("solve --format grid", &blurred).complains("row 2, column 3");
    assert_eq!(
        pipe("solve --format json", &blurred).answer()["reading"]["doubts"],
        json!([[1, 2]])
    );
}

#[test]
fn picture_tiles_that_cannot_be_solved_are_said_to_be_so() {
    let part = |home: usize, x: u32, y: u32| {
        let (x, y) = (home as u32 % 3 * 50 + x, home as u32 / 3 * 50 + y);
        [60 + x, 60 + y, 60 + x * y / 130].map(|channel| channel as u8)
    };
    let tiles = [2, 1, 3, 8, 0, 4, 7, 5, 6];
    let shuffled =
        png(3, |cell, x, y| if tiles[cell] > 0 { part(tiles[cell] - 1, x, y) } else { [0; 3] });
    let sandbox = Sandbox::new();
    sandbox.write("solved.png", png(3, part));
    let request = sandbox.run("read --picture solved.png --format json", &shuffled).answer();
    assert_eq!(request["board"], json!([[2, 1, 3], [8, 0, 4], [7, 5, 6]]));
    sandbox.run("solve --picture solved.png", &shuffled).exits(1).says("Unsolvable");
    sandbox.run("solve --picture lost.png", &shuffled).exits(2).complains("--picture: lost.png");
}

#[test]
fn mistakes_name_their_remedy() {
    let whole = lights(LIGHTS);
    pipe("solve", &whole[..whole.len() / 2]).exits(2).complains("damaged or cut short");
    pipe("solve --puzzle slide", &whole).exits(2).complains("no slide board").complains("--crop");
    pipe("solve --crop 900,0,10,10", &whole).exits(2).complains("200 by 200 pixels");
    pipe("solve --crop 1,2,3", &whole).exits(2).complains("four whole numbers");
    pipe("solve", b"GIF89a\x01\0\x01\0").exits(2).complains("save it as PNG, JPEG or WebP");
    pipe("solve --invert", "110/100/000").exits(0).says("--invert");
}
