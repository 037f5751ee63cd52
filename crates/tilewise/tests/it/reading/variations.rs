//! A random board, written in any way that the manual allows, reads as itself or is refused.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilewise::flip::{self, Grid, Rule};
use tilewise::notation::{Notation, write};
use tilewise::{Effort, Error, ErrorKind, Puzzle, Size, Solver, draw, slide};

use super::entries;

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn tiles(&mut self, size: Size) -> Vec<u32> {
        let mut tiles: Vec<_> = (0..size.cells() as u32).collect();
        (1..tiles.len()).for_each(|at| tiles.swap(at, self.below(at + 1)));
        tiles
    }

    fn lights(&mut self, size: Size, states: u16) -> Grid {
        let values = (0..size.cells()).map(|_| self.below(states.into()) as u8);
        Grid::from_values(size, values.collect()).unwrap()
    }

    /// A board with the usual rules, and its cells.
    fn board(&mut self, size: Size, is_slide: bool, states: u16) -> (Puzzle, Vec<u32>) {
        if is_slide {
            let tiles = self.tiles(size);
            return (slide::Puzzle::new(size, tiles.clone()).unwrap().into(), tiles);
        }
        let lights = self.lights(size, states);
        let cells = lights.values().map(u32::from).collect();
        (flip::Puzzle::builder(lights).states(states).build().unwrap().into(), cells)
    }
}

/// Rows as a table, perhaps with a size line, labels or a margin.
fn table(dice: &mut Dice, size: Size, mut rows: Vec<Vec<String>>, separator: &str) -> String {
    let numbers = |from: usize| (from..from + size.columns).map(|number| number.to_string());
    let letters = || ('A'..).take(size.columns).map(String::from);
    let is_sheet = separator != " ";
    match dice.below(8) {
        0 => rows.insert(0, vec![size.rows.to_string(), size.columns.to_string()]),
        1 if size.rows == size.columns => rows.insert(0, vec![size.rows.to_string()]),
        2 => rows.insert(0, letters().collect()),
        3 | 4 if is_sheet => {
            let from = dice.below(2);
            (from..).zip(&mut rows).for_each(|(index, row)| row.insert(0, index.to_string()));
            let names: Vec<_> = dice.one_of(&[numbers(from).collect(), letters().collect()]);
            rows.insert(0, [vec![String::new()], names].concat());
        }
        5 if is_sheet => {
            rows.iter_mut()
                .for_each(|row| *row = [&[String::new()], &row[..], &[String::new()]].concat());
            let empty = vec![vec![String::new(); size.columns + 2]];
            rows = [empty.clone(), rows, empty].concat();
        }
        _ => {}
    }
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

fn encoded(dice: &mut Dice, text: &str) -> Vec<u8> {
    let text = text.replace('\n', dice.one_of(&["\n", "\n", "\r\n", "\r"]));
    match dice.below(6) {
        0 => format!("\u{feff}{text}").into_bytes(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        // The text has nothing beyond Latin-1.
        3 => text.chars().map(|c| c as u8).collect(),
        _ => text.into_bytes(),
    }
}

#[test]
fn a_board_in_any_dress_is_itself_or_an_error_and_errors_are_rare() {
    const FILES: usize = 4000;
    let (mut dice, mut refused, mut misread) =
        (Dice(ChaCha8Rng::seed_from_u64(12)), Vec::new(), Vec::new());
    for _ in 0..FILES {
        let side = 2 + dice.below(4);
        let other = 2 + dice.below(4);
        let size = Size::new(side, dice.one_of(&[side, other]));
        let (is_slide, states) = (dice.below(2) == 0, dice.one_of(&[2, 2, 3, 4]));
        let any = dice.one_of(Notation::ALL);
        let notation = dice.one_of(&[Notation::Grid, Notation::Grid, any]);
        let separator = dice.one_of(&[" ", " ", ",", ";", "\t", ", "]);
        let highest = size.cells().to_string();
        let blank = dice.one_of(&["0", "0", "_", "x", "b", "-1", "·", "NA", &highest]);
        let has_titles = dice.below(3) == 0 && !matches!(notation, Notation::Json | Notation::Pbm);
        let title =
            dice.one_of(&["Level 7\n", "Rätsel\n\n", "# from the book\n", "A*\n", "No 2\n"]);
        let between = match notation {
            Notation::Json | Notation::Pbm => "\n",
            _ => dice.one_of(&["\n", "\n\n", "-----\n", "\n======\n\n"]),
        };
        let (mut text, mut boards) = (Vec::new(), Vec::new());
        for _ in 0..1 + dice.below(3) {
            let (mut puzzle, cells) = dice.board(size, is_slide, states);
            match (notation, &puzzle) {
                (Notation::FortyTwo, Puzzle::Slide(board)) if size.rows == size.columns => {
                    puzzle = board.clone().with_goal(slide::Goal::Snail).unwrap().into()
                }
                (Notation::Tatham, Puzzle::Flip(board)) if states == 2 => {
                    puzzle = flip::Puzzle::builder(board.board().clone())
                        .goal(flip::Goal::On)
                        .build()
                        .unwrap()
                        .into();
                }
                _ => {}
            }
            let word = |&cell: &u32| {
                if is_slide && cell == 0 { blank.to_owned() } else { cell.to_string() }
            };
            let rows = cells.chunks(size.columns).map(|row| row.iter().map(word).collect());
            let board = match write(&puzzle, notation) {
                Ok(text) if notation != Notation::Grid => text + "\n",
                _ if matches!(notation, Notation::Pbm) => {
                    write(&puzzle, Notation::Grid).unwrap() + "\n"
                }
                _ => table(&mut dice, size, rows.collect(), separator),
            };
            text.push(format!("{}{board}", if has_titles { title } else { "" }));
            boards.push(puzzle);
        }
        let text = text.join(between);
        let mut flags =
            if is_slide || states == 2 { String::new() } else { format!("states={states}") };
        if notation == Notation::Line {
            flags += &format!(" size={size}");
        }
        let read: Vec<_> = entries(encoded(&mut dice, &text), &flags)
            .into_iter()
            .map(|entry| entry.puzzle)
            .collect();
        let case = || {
            format!(
                "{text:?} {flags}: {:?}",
                read.iter()
                    .map(|r| r.as_ref().map(Puzzle::to_string).map_err(|e| e.to_string()))
                    .collect::<Vec<_>>()
            )
        };
        let mut left = boards.iter();
        let errors: Vec<_> = read.iter().filter_map(|read| read.as_ref().err()).collect();
        // A refusal must say which setting would settle it.
        if !read.iter().flatten().all(|puzzle| left.any(|board| board == puzzle))
            || errors.iter().any(|error| error.remedy().is_none())
        {
            misread.push(case());
        } else if !errors.is_empty() {
            // Small boards of several states are often ambiguous, as their first row may be a size.
            let is_plain = |error: &&Error| error.kind() == ErrorKind::Ambiguous && states > 2;
            refused.extend((!errors.iter().all(is_plain)).then(case));
        } else if read.len() != boards.len() {
            misread.push(case());
        }
    }
    let some = |cases: &[String]| cases[..cases.len().min(25)].join("\n");
    assert!(
        misread.is_empty(),
        "{} misread:\n{}\nand refused:\n{}",
        misread.len(),
        some(&misread),
        some(&refused)
    );
    assert!(refused.len() * 100 < FILES, "{} refused:\n{}", refused.len(), some(&refused));
}

#[test]
fn every_drawing_reads_back_with_its_rules() {
    let (mut dice, solver) = (Dice(ChaCha8Rng::seed_from_u64(11)), Solver::new());
    for _ in 0..200 {
        let size = Size::new(2 + dice.below(2), 2 + dice.below(2));
        let states = dice.one_of(&[2, 2, 3, 12]);
        let (puzzle, is_custom): (Puzzle, _) = if dice.below(2) == 0 {
            let goals =
                [slide::Goal::Board(dice.tiles(size)), slide::Goal::BlankLast, slide::Goal::Snail];
            let (goal, metric) =
                (dice.below(3), dice.one_of(&[slide::Metric::Single, slide::Metric::Multi]));
            let board = slide::Puzzle::new(size, dice.tiles(size)).unwrap().with_metric(metric);
            (board.with_goal(goals[goal].clone()).unwrap().into(), goal == 0)
        } else {
            let goals = [
                flip::Goal::Board(dice.lights(size, states)),
                flip::Goal::Off,
                flip::Goal::On,
                flip::Goal::Uniform,
            ];
            let (goal, holes) = (
                dice.below(4),
                (0..dice.below(3)).map(|_| dice.below(size.cells()) as u32).collect(),
            );
            let rules =
                flip::Puzzle::builder(dice.lights(size, states)).states(states).holes(holes);
            let rules =
                rules.rule(dice.one_of(&[Rule::Cross, Rule::RowColumn])).wrap(dice.below(4) == 0);
            (rules.goal(goals[goal].clone()).build().unwrap().into(), goal == 0)
        };
        let text = draw::Text::default()
            .with_colour(dice.below(2) == 0)
            .with_width(dice.one_of(&[40, 100]));
        let outcome = solver.solve(&puzzle, &Effort::default().with_threads(1)).outcome;
        for (output, shows_goal) in [
            (text.puzzle(&puzzle), true),
            (text.outcome(&puzzle, &outcome), !puzzle.is_solved()),
            (text.hint(&puzzle, &outcome), false),
        ] {
            match output.parse::<Puzzle>() {
                Ok(read) => assert_eq!(read, puzzle, "\n{output}"),
                Err(error) => assert!(
                    is_custom && !shows_goal && error.remedy().unwrap().key() == "goal",
                    "\n{output}\n{error}"
                ),
            }
        }
    }
    let merlin = super::puzzle("000/010/000", "puzzle=merlin");
    assert_eq!(draw::Text::default().puzzle(&merlin).parse(), Ok(merlin));
    super::check_boards(&[
        ("   1  2  3\n1  ●     ○\n2  ○ [○] ●", "", "[[1,_,0],[0,0,1]]"),
        ("1  2  3\n1 [●] ●  ○\n2  ○ [○] ●", "", "[[1,1,0],[0,0,1]]"),
        ("┌──────┐    Start\n│ 1  2 │    1.  3←\n│ · [3]│\n└──────┘", "", "[[1,2],[0,3]]"),
    ]);
}
