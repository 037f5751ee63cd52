//! What is written in a notation reads back as the same puzzle.

use proptest::prelude::*;
use proptest::sample::select;
use tilewise::flip::{self, Grid, Rule};
use tilewise::notation::{Notation, write};
use tilewise::{Puzzle, Request, Size, slide};

use super::{puzzle as read, seeded};

fn size() -> impl Strategy<Value = Size> {
    prop_oneof![
        (1..=12_usize, 1..=12_usize).prop_map(|(rows, columns)| Size::new(rows, columns)),
        (1..=4_usize, 1..=4_usize).prop_map(|(rows, columns)| Size::new(rows, columns)),
        (2..=5_usize).prop_map(|side| Size::new(side, side)),
    ]
}

fn slide_puzzle() -> impl Strategy<Value = slide::Puzzle> {
    size().prop_flat_map(|size| {
        let ordered: Vec<u32> = (0..size.cells() as u32).collect();
        let tiles = prop_oneof![9 => Just(ordered.clone()).prop_shuffle(), 1 => Just(ordered)];
        let named =
            select(vec![slide::Goal::BlankLast, slide::Goal::BlankFirst, slide::Goal::Snail]);
        let goal = prop_oneof![named, tiles.clone().prop_map(slide::Goal::Board)];
        let metric = select(vec![slide::Metric::Single, slide::Metric::Multi]);
        (tiles, goal, metric).prop_map(move |(tiles, goal, metric)| {
            slide::Puzzle::new(size, tiles).unwrap().with_goal(goal).unwrap().with_metric(metric)
        })
    })
}

fn grid(size: Size, states: u16) -> impl Strategy<Value = Grid> + Clone {
    let values = prop::collection::vec(0..=(states - 1) as u8, size.cells());
    values.prop_map(move |values| Grid::from_values(size, values).unwrap())
}

fn buttons(
    size: Size,
    count: impl Into<prop::collection::SizeRange>,
) -> impl Strategy<Value = Vec<Vec<u32>>> {
    prop::collection::vec(prop::collection::vec(0..size.cells() as u32, 0..6), count)
}

fn flip_puzzle() -> impl Strategy<Value = flip::Puzzle> {
    (size(), prop_oneof![Just(2), 2..=12_u16, 2..=256_u16]).prop_flat_map(|(size, states)| {
        let named = select(vec![flip::Goal::Off, flip::Goal::On, flip::Goal::Uniform]);
        let goal = prop_oneof![named, grid(size, states).prop_map(flip::Goal::Board)];
        let rule =
            select(vec![Rule::Cross, Rule::Diagonal, Rule::Moore, Rule::Knight, Rule::RowColumn]);
        let holes = prop::collection::vec(0..size.cells() as u32, 0..3);
        let wiring = (rule, any::<bool>(), prop::option::of(buttons(size, 1..5)));
        (grid(size, states), goal, wiring, holes).prop_map(
            move |(board, goal, (rule, wrap, buttons), holes)| {
                let builder =
                    flip::Puzzle::builder(board).states(states).goal(goal).holes(holes.clone());
                let builder = match buttons {
                    Some(mut buttons) => {
                        buttons
                            .iter_mut()
                            .for_each(|cells| cells.retain(|cell| !holes.contains(cell)));
                        builder.buttons(buttons)
                    }
                    None => builder.rule(rule).wrap(wrap),
                };
                builder.build().unwrap()
            },
        )
    })
}

fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    prop_oneof![slide_puzzle().prop_map(Puzzle::Slide), flip_puzzle().prop_map(Puzzle::Flip)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..seeded() })]

    #[test]
    fn json_and_ids_hold_every_setting(puzzle in any_puzzle()) {
        for notation in [Notation::Json, Notation::Id] {
            let text = write(&puzzle, notation).unwrap();
            prop_assert_eq!(&read(&text, ""), &puzzle);
            prop_assert_eq!(&text.parse::<Puzzle>()?, &puzzle);
        }
        prop_assert_eq!(&puzzle.to_string().parse::<Puzzle>()?, &puzzle);
        prop_assert_eq!(Request::from(&puzzle).resolve(&Request::default())?, puzzle);
    }

    #[test]
    fn slide_boards_are_told_with_and_without_their_notations_name(slide in slide_puzzle()) {
        let size = slide.size();
        let plain = slide::Puzzle::new(size, slide.tiles().to_vec())?;
        let mut written = 0;
        for &notation in Notation::ALL {
            let goal = if notation == Notation::FortyTwo { slide::Goal::Snail } else { slide::Goal::BlankLast };
            let puzzle = Puzzle::Slide(plain.clone().with_goal(goal)?);
            let Ok(text) = write(&puzzle, notation) else { continue };
            // One or two tiles look like lights, and a line has no shape.
            let mut flags = if size.cells() <= 2 { "puzzle=slide".to_owned() } else { String::new() };
            if notation == Notation::Line && size.rows != size.columns || size.cells() == 1 {
                flags += &format!(" size={size}");
            }
            prop_assert_eq!(&read(&text, &flags), &puzzle, "{}", text);
            prop_assert_eq!(&read(&text, &format!("{flags} from={notation}")), &puzzle, "{}", text);
            prop_assert_eq!(&puzzle.to_string().parse::<Puzzle>()?, &puzzle);
            written += 1;
        }
        let square = usize::from(size.rows == size.columns && size.rows > 1);
        prop_assert_eq!(written, 6 + usize::from(size.cells() > 2) + 2 * square + usize::from(size == Size::new(4, 4)));
    }

    #[test]
    fn flip_boards_keep_their_cells_and_holes(flip in flip_puzzle()) {
        let (size, states) = (flip.size(), flip.states());
        let puzzle = Puzzle::Flip(flip.clone());
        for notation in [Notation::Grid, Notation::Line, Notation::List, Notation::Pbm] {
            let Ok(text) = write(&puzzle, notation) else {
                let is_image = states == 2 && !flip.has_holes();
                prop_assert!(notation == Notation::Pbm && !is_image || size.columns == 1 && states > 10);
                continue;
            };
            let shape = if notation == Notation::Line { format!("size={size}") } else { String::new() };
            let again = read(&text, &format!("states={states} {shape}"));
            prop_assert!(matches!(again, Puzzle::Flip(_)), "{}", text);
            prop_assert_eq!(write(&again, Notation::List)?, write(&puzzle, Notation::List)?);
        }
    }

    #[test]
    fn tathams_flip_keeps_the_wiring(
        (board, buttons) in size().prop_flat_map(|size| (grid(size, 2), buttons(size, size.cells()))),
    ) {
        let size = board.size();
        let wired = flip::Puzzle::builder(board.clone()).goal(flip::Goal::On).buttons(buttons).build()?;
        let Puzzle::Flip(again) = read(write(&wired.clone().into(), Notation::Tatham)?, "") else { panic!() };
        prop_assert!(again == wired || size.cells() <= 4 && again.rule() == Some(Rule::Cross));
        let cross = Puzzle::Flip(flip::Puzzle::builder(board).goal(flip::Goal::On).build()?);
        prop_assert_eq!(read(write(&cross, Notation::Tatham)?, ""), cross);
    }

    #[test]
    fn button_lists_keep_the_goal_and_the_wiring(
        (goal, buttons) in (1..12_usize).prop_map(|lights| Size::new(1, lights)).prop_flat_map(|size| (grid(size, 2), buttons(size, 1..9))),
    ) {
        let builder = flip::Builder::new(goal.size()).goal(flip::Goal::Board(goal)).buttons(buttons);
        let puzzle = Puzzle::Flip(builder.build()?);
        prop_assert_eq!(read(write(&puzzle, Notation::Buttons)?, ""), puzzle);
    }
}
