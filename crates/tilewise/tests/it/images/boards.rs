//! What is read, and how sure it is.

use image::imageops;
use serde_json::{Value, json};
use tilewise::picture::{Hints, Image};
use tilewise::{Family, Size};

use super::dice::Dice;
use super::font::Font;
use super::scene::{Painting, Scene, jpeg};
use super::{is_confident, pixels, read, rows};

/// In turn: a screenshot, a noisy JPEG, and a photograph.
fn taken(scene: Scene, turn: u8, dice: &mut Dice) -> Image {
    let scene = if turn % 3 == 2 { scene.askew(dice) } else { scene };
    let image = scene.draw(dice);
    match turn % 3 {
        0 => pixels(&image),
        _ => Image::decode(&jpeg(&image, 45 + dice.below(40) as u8)).unwrap(),
    }
}

fn plain(scene: &Scene, hints: &Hints, dice: &mut Dice) -> Value {
    read(&pixels(&scene.draw(dice)), hints)
}

#[test]
fn numbered_tiles_are_read_as_drawn_whether_or_not_they_can_be_solved() {
    let sizes = [(3, 3), (4, 4), (4, 4), (5, 5), (3, 5), (4, 3), (2, 4), (6, 6), (5, 4), (10, 10)];
    for (seed, &(height, width)) in (0..).zip(&sizes) {
        let (size, dice) = (Size::new(height, width), &mut Dice::new(seed));
        let tiles = dice.tiles(size.cells());
        let reading =
            read(&taken(Scene::numbers(size, &tiles, dice), seed, dice), &Hints::default());
        assert_eq!(reading["board"], rows(size, &tiles), "seed {seed}");
        assert_eq!(reading["puzzle"], "slide");
        assert!(is_confident(&reading) || seed % 3 > 0, "seed {seed}: {reading}");
    }
}

#[test]
fn lights_of_two_to_four_colours_are_read_with_their_holes() {
    let sizes = [(5, 5), (4, 4), (6, 6), (4, 6), (7, 5), (9, 9), (5, 5)];
    for (seed, &(height, width)) in (0..12).zip(sizes.iter().cycle()) {
        let (size, dice) = (Size::new(height, width), &mut Dice::new(seed));
        let states = [2, 2, 3, 4][usize::from(seed % 4)];
        let mut lights = dice.lights(size.cells(), states);
        if seed % 5 == 0 {
            [0, width + 2].into_iter().for_each(|cell| lights[cell] = None);
        }
        let reading =
            read(&taken(Scene::lights(size, &lights, dice), seed, dice), &Hints::default());
        assert_eq!(reading["board"], rows(size, &lights), "seed {seed}");
        assert_eq!(reading["states"].as_u64().unwrap_or(2), u64::from(states), "seed {seed}");
    }
}

#[test]
fn picture_tiles_are_numbered_by_the_solved_picture_and_may_be_alike() {
    for (seed, &(height, width, sky)) in
        (0..7).zip([(3, 3, 0), (4, 4, 3), (3, 4, 0), (5, 5, 2)].iter().cycle())
    {
        let (size, dice) = (Size::new(height, width), &mut Dice::new(seed));
        let (painting, tiles) = (Painting::new(size, sky, dice), dice.tiles(size.cells()));
        let hints = Hints::default().with_picture(pixels(&painting.draw()));
        let reading =
            read(&taken(Scene::pieces(size, &tiles, &painting, dice), seed % 2, dice), &hints);
        let named = |tile: u32| if (1..=sky as u32).contains(&tile) { 1 } else { tile };
        let goal = Vec::from_iter((1..size.cells() as u32).chain([0]).map(named));
        assert_eq!(
            reading["board"],
            rows(size, &Vec::from_iter(tiles.iter().copied().map(named))),
            "seed {seed}"
        );
        assert_eq!(reading["goal"], rows(size, &goal), "seed {seed}");
    }
}

#[test]
fn the_corners_are_those_of_the_board() {
    let (size, dice) = (Size::new(4, 5), &mut Dice::new(1));
    let scene = Scene::numbers(size, &dice.tiles(20), dice).askew(dice);
    let found = plain(&scene, &Hints::default(), dice)["reading"]["corners"].take();
    let found: [[f32; 2]; 4] = serde_json::from_value(found).unwrap();
    for (pixel, [x, y]) in found.into_iter().zip([[0.0, 0.0], [5.0, 0.0], [5.0, 4.0], [0.0, 4.0]]) {
        let place = scene.place(pixel);
        assert!((place[0] - x).hypot(place[1] - y) < 0.1, "{place:?} for {x}, {y}");
    }
}

#[test]
fn cells_that_cannot_be_read_are_named() {
    let (size, dice) = (Size::new(4, 4), &mut Dice::new(2));
    let tiles = [5, 1, 100, 3, 9, 6, 7, 4, 13, 10, 0, 8, 14, 100, 11, 12];
    let reading = plain(&Scene::numbers(size, &tiles, dice), &Hints::default(), dice);
    let doubts = reading["reading"]["doubts"].as_array().unwrap();
    assert!(doubts.contains(&json!([0, 2])) && doubts.contains(&json!([3, 1])), "{reading}");
    assert!(doubts.len() < 6, "{reading}");
    assert!(!is_confident(&reading));

    // A game that shows a number twice has not been understood.
    let tiles = [5, 1, 2, 3, 9, 6, 7, 4, 13, 10, 0, 8, 14, 13, 11, 12];
    assert!(!is_confident(&plain(&Scene::numbers(size, &tiles, dice), &Hints::default(), dice)));

    let dark = plain(&Scene::lights(size, &[Some(0); 16], dice), &Hints::default(), dice);
    assert_eq!(dark["board"], rows(size, &[0; 16]));
    assert!(!is_confident(&dark));
}

#[test]
fn a_board_that_is_cut_off_or_on_its_side_is_not_trusted() {
    for seed in 0..3 {
        let (size, dice) = (Size::new(5, 5), &mut Dice::new(seed));
        let scene = Scene::lights(size, &dice.lights(25, 2), dice);
        let whole = scene.draw(dice);
        let bottom = (0..).find(|&y| scene.place([0.0, y as f32])[1] > 4.4).unwrap();
        let cut = imageops::crop_imm(&whole, 0, 0, whole.width(), bottom).to_image();
        let turned = imageops::rotate90(&Scene::numbers(size, &dice.tiles(25), dice).draw(dice));
        for image in [cut, turned] {
            let reading = read(&pixels(&image), &Hints::default());
            assert!(!is_confident(&reading), "seed {seed}: {reading}");
        }
    }
}

#[test]
fn cells_that_show_0_and_1_are_read_by_their_digits() {
    let dice = &mut Dice::new(1);
    let (font, lights) = (Font::new(dice), dice.lights(16, 2));
    let expected = rows(Size::new(4, 4), &lights);
    let digits = move |[x, y]: [f32; 2]| {
        let is_inside = x.min(y) > 0.0 && x.max(y) < 4.0;
        let digit = is_inside.then(|| lights[4 * y as usize + x as usize])??;
        font.has_ink(digit, [x, y].map(|at| 2.0 * at.fract() - 1.0)).then_some([128.0; 3])
    };
    assert_eq!(plain(&Scene::other(dice, digits), &Hints::default(), dice)["board"], expected);
}

#[test]
fn no_board_is_found_where_there_is_none() {
    for seed in 0..2 {
        let dice = &mut Dice::new(seed);
        let (font, painting) = (Font::new(dice), Painting::new(Size::new(4, 4), 0, dice));
        let powers = Vec::from_iter(dice.tiles(16).iter().map(|tile| 2 << (tile % 6)));
        let digits = Vec::from_iter(
            dice.tiles(81).iter().map(|tile| if tile % 2 == 0 { 100 } else { 1 + tile % 9 }),
        );
        let lines = move |[x, y]: [f32; 2]| {
            let number = (x * 2.0) as u32 * 37 + (y * 2.0) as u32 * 11;
            let within = [(x * 2.0).fract() * 1.7 - 0.85, (y * 2.0).fract() * 1.7 - 0.85];
            (x.min(y) > 0.0 && font.has_ink(10 + number % 90, within)).then_some([128.0; 3])
        };
        let scenes = [
            ("an empty window", Scene::other(dice, |_| None)),
            ("lines of digits", Scene::other(dice, lines)),
            ("2048", Scene::numbers(Size::new(4, 4), &powers, dice)),
            ("a sudoku", Scene::numbers(Size::new(9, 9), &digits, dice)),
        ];
        for (what, scene) in scenes {
            let reading = plain(&scene, &Hints::default(), dice);
            // A few digits of a sudoku do make a board, by chance.
            let is_excused = what == "a sudoku" && !is_confident(&reading);
            assert!(reading.is_null() || is_excused, "{what}, seed {seed}: {reading}");
        }
        assert_eq!(read(&pixels(&painting.draw()), &Hints::default()), Value::Null, "seed {seed}");
    }
    let squares = Vec::from_iter((0..64).map(|cell| Some((cell + cell / 8) % 2 * 3)));
    let dice = &mut Dice::new(0);
    assert!(!is_confident(&plain(
        &Scene::lights(Size::new(8, 8), &squares, dice),
        &Hints::default(),
        dice
    )));
}

#[test]
fn hints_choose_the_board_and_the_lit_colour() {
    let size = Size::new(4, 4);
    let boards = [3, 4].map(|seed| Dice::new(seed).lights(16, 2));
    let draw = |lights| Scene::lights(size, lights, &mut Dice::new(5)).draw(&mut Dice::new(5));
    let (left, right) = (draw(&boards[0]), draw(&boards[1]));
    let (width, height) = left.dimensions();
    let both = pixels(&image::RgbImage::from_fn(2 * width, height, |x, y| {
        if x < width { left[(x, y)] } else { right[(x - width, y)] }
    }));
    assert!(!is_confident(&read(&both, &Hints::default())));

    let (width, height) = (width as f32, height as f32);
    let cropped = Hints::default().with_crop([width, 0.0, width, height]);
    let reading = read(&both, &cropped);
    assert_eq!(reading["board"], rows(size, &boards[1]));
    assert!(is_confident(&reading));

    let corners = serde_json::from_value(reading["reading"]["corners"].clone()).unwrap();
    let given = Hints::default().with_corners(corners).with_size(size).with_invert(true);
    let inverse = Vec::from_iter(boards[1].iter().flatten().map(|state| 1 - state));
    assert_eq!(read(&both, &given)["board"], rows(size, &inverse));

    assert_eq!(read(&both, &cropped.with_family(Family::Slide)), Value::Null);
}
