//! Every form in which a solution is printed reads back in `check`.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use tilewise::check::{Status, check};
use tilewise::notation::Moves;
use tilewise::{Answer, Effort, MovesAs, Puzzle, Size, Solver, draw, flip, slide};

const NOTATIONS: [Option<MovesAs>; 4] =
    [None, Some(MovesAs::Tiles), Some(MovesAs::Tile), Some(MovesAs::Blank)];

fn slides() -> impl Strategy<Value = Puzzle> {
    let walk = prop::collection::vec(0..4_usize, 0..200);
    (1..5_usize, 2..13_usize, any::<[bool; 2]>(), walk).prop_map(
        |(rows, columns, choices, walk)| {
            let goal = if choices[0] { slide::Goal::BlankLast } else { slide::Goal::Snail };
            let metric = if choices[1] { slide::Metric::Single } else { slide::Metric::Multi };
            let mut board = slide::Puzzle::solved(Size::new(rows, columns), goal).unwrap();
            for way in walk {
                board.slide(slide::Direction::ALL[way]);
            }
            board.with_metric(metric).into()
        },
    )
}

fn flips() -> impl Strategy<Value = Puzzle> {
    let sides = || prop::sample::select(&[1_usize, 2, 2, 3, 4, 11]);
    let states = prop::sample::select(&[2_u16, 2, 3, 4, 13]);
    let presses = prop::collection::vec(any::<u16>(), 0..40);
    (sides(), sides(), states, 0..4_u32, presses).prop_map(
        |(rows, columns, states, kind, presses)| {
            let (size, cells) = (Size::new(rows, columns), (rows * columns) as u32);
            let builder = flip::Builder::new(size).states(states);
            let builder = match kind {
                0 => builder.buttons((0..cells).map(|cell| vec![cell, cell / 2]).collect()),
                1 if cells > 1 => builder.holes(vec![1]),
                2 => builder.goal(flip::Goal::Board(flip::Grid::zeros(size).unwrap())),
                _ => builder,
            };
            let mut board = builder.build().unwrap();
            for press in presses.into_iter().map(usize::from) {
                let buttons = board.press_size();
                // A hole has no button.
                let _ = board.press(press / 256 % buttons.rows, press % buttons.columns);
            }
            board.into()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_printed_solves_the_board(
        puzzle in prop_oneof![slides(), flips()],
        moves_as in prop::sample::select(&NOTATIONS),
        steps: bool,
        width in prop::sample::select(&[52_usize, 100]),
    ) {
        let (solver, effort) = (Solver::new(), Effort::default().with_time_limit(Duration::ZERO));
        let report = solver.solve(&puzzle, &effort);
        let solution = report.outcome.solution().unwrap();
        let json = serde_json::to_value(Answer::new(&puzzle, &report).with_moves_as(moves_as)).unwrap();
        let text = draw::Text::default().with_moves_as(moves_as).with_steps(steps).with_width(width);
        let svg = draw::Svg::new(&puzzle).unwrap().with_moves_as(moves_as);

        // A whole answer says itself what its moves name.
        let whole = [text.outcome(&puzzle, &report.outcome), svg.outcome(&report.outcome), json.to_string()];
        let mut forms: Vec<_> = whole.map(|text| (Moves::Text(text), None)).into();
        forms.push((Moves::Text(solution.to_string()), None));
        for (key, named) in [("solution", moves_as), ("moves", None), ("tiles", None), ("presses", None)] {
            let Some(value) = json.get(key) else { continue };
            forms.push((Moves::Text(value.as_str().map_or(value.to_string(), str::to_owned)), named));
            if let Value::Array(_) = value {
                let rows = serde_json::from_value(value.clone()).map(Moves::Rows);
                let numbers = serde_json::from_value(value.clone()).map(Moves::Numbers);
                forms.push((numbers.or(rows).unwrap(), None));
            }
        }
        prop_assert_eq!(json.get("solution").is_some(), moves_as.is_some() && json["puzzle"] == "slide");
        for (moves, named) in forms {
            let graded = check(&solver, &puzzle, &moves, named, &effort);
            let graded = graded.map(|graded| (graded.status(), graded.length()));
            prop_assert_eq!(graded, Ok((Status::Solved, solution.length())), "{:?}", moves);
        }
    }
}
