//! A flip puzzle's quiet patterns in SVG.

use super::flip;
use super::image::{INK, Image};
use super::paper::{Layout, Part, columns_for};
use crate::flip::{Analysis, Grid, Puzzle};
use crate::output::draw::flip::{button_list, on_cells};
use crate::output::draw::words::{self, counted};

/// A larger plain grid is drawn as pixels, which shows its pattern better and takes far less room.
const MOST_FACES: usize = 144;
const PIXEL: usize = 16;

/// `puzzle` is needed only if there are patterns.
pub(in crate::output) fn quiet_patterns(
    analysis: &Analysis,
    puzzle: Option<&Puzzle>,
    patterns: &[Grid],
) -> String {
    let card = |(pattern, number): (&Grid, usize)| {
        let presses = counted(pattern.values().map(u64::from).sum(), "press");
        let heading = Part::Heading(format!("Pattern {number}"));
        Some(vec![heading, picture(puzzle?, pattern), Part::Note(presses)])
    };
    let cards = Vec::from_iter(patterns.iter().zip(1..).filter_map(card));
    let how = match (patterns, analysis.states()) {
        ([], _) => "There are none: only no press at all changes nothing.",
        (_, 2) => "Pressing the shaded cells of a pattern, or of any sum of them, changes nothing.",
        _ => "These presses, and every sum of them, change nothing.",
    };
    let (name, rules) = words::analysed_rules(analysis);
    let columns = columns_for(analysis.size().columns.div_ceil(8)).min(cards.len().max(2));
    let (title, legend) = ("Quiet patterns".to_owned(), format!("{name} {rules}. {how}"));
    Layout { paper: None, columns, title, legend }.draw(&cards)
}

fn picture(puzzle: &Puzzle, pattern: &Grid) -> Part {
    let Some(pattern) = on_cells(puzzle, pattern) else {
        return Part::Note(button_list(puzzle, pattern, |_, _| None));
    };
    let is_plain = puzzle.shape().is_none() && !puzzle.has_holes();
    let image = if is_plain && puzzle.states() == 2 && pattern.size().cells() > MOST_FACES {
        Image::for_print(pattern.size().columns * PIXEL, |image| pixels(image, &pattern))
    } else {
        let draw = |image: &mut Image| flip::cells(image, puzzle, &pattern, None, &[]);
        Image::for_print(flip::extent(puzzle)[0], draw)
    };
    Part::Picture(image, 1.0)
}

fn pixels(image: &mut Image, pattern: &Grid) {
    let (size, mut path) = (pattern.size(), String::new());
    for row in 0..size.rows {
        let mut column = 0;
        for run in Vec::from_iter(pattern.row(row)).chunk_by(|a, b| a == b) {
            path.extend((run[0] > 0).then(|| format!("M{column} {row}h{0}v1h-{0}z", run.len())));
            column += run.len();
        }
    }
    image.tray([size.columns * PIXEL, size.rows * PIXEL], |image| {
        image.add(format_args!(r#"<path transform="scale({PIXEL})" fill="{INK}" d="{path}"/>"#));
    });
}
