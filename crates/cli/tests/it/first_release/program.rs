//! A program written against the Rust library of the first release, commit 5fbf4d6.
//!
//! NEVER EDIT THIS FILE. If it stops compiling or passing, so do the programs of our users: mend
//! the library.
#![allow(deprecated)]

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use tilewise::check::{self, Status};
use tilewise::draw::{Svg, Text, counted};
use tilewise::flip::{self, Grid, Rule};
use tilewise::game::{Editor, Game, Plan, Profile};
use tilewise::generate::{Generator, Level};
use tilewise::notation::{self, Entry, Moves, Notation, Reader, pbm};
use tilewise::presets::{self, Preset};
use tilewise::slide::{self, Direction, Metric};
use tilewise::{
    Answer, Cancel, Effort, Error, Family, Move, MovesAs, Outcome, Progress, Puzzle, Report,
    Request, Result, Size, Solution, Solver, Unknown, Unsolvable, tables,
};

fn solve(puzzle: &Puzzle) -> Report {
    Solver::new().solve(puzzle, &Effort::default().with_optimal(true).with_threads(1))
}

fn line(answer: Answer<'_>) -> serde_json::Value {
    let mut line = Vec::new();
    answer.write_line(&mut line);
    serde_json::from_slice(&line).unwrap()
}

/// These matches have no wildcard, so a new variant would break them.
fn verdict(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(Solution::Flip(best)) => format!("{} presses", best.length()),
        Outcome::Solved(Solution::Slide(best)) => format!("{} moves", best.length()),
        Outcome::Unsolvable(Unsolvable::Flip(why)) => format!("{} proof", why.proofs().len()),
        Outcome::Unsolvable(Unsolvable::Slide(why)) => format!("swap {:?}", why.swapped()),
        Outcome::Unknown(why) => why.to_string(),
    }
}

#[test]
fn requests_and_errors() -> Result<()> {
    let (mut request, mut flags) = (Request::default(), Request::default());
    request.set("board", "110/001/010")?;
    flags.set("goal", "on")?;
    let puzzle = request.resolve(&flags)?;
    assert_eq!(verdict(&solve(&puzzle).outcome), "4 presses");
    assert_eq!(Request::from(&puzzle).resolve(&Request::default())?, puzzle);
    assert_eq!((Family::of(&puzzle).name(), puzzle.size()), ("flip", "3x3".parse::<Size>()?));

    let json = r#"{"puzzle": "flip", "size": [2, 4], "states": 3}"#;
    let kind: Request = serde_json::from_str(json).unwrap();
    assert_eq!((kind.family(), kind.states()), (Some(Family::Flip), 3));
    assert_eq!(kind.size(), Some(Size { rows: 2, columns: 4 }));
    assert!(kind.preset().is_none() && kind.template()?.is_solved());

    let error = "1 2 3\n4 4 6\n7 8 0".parse::<Puzzle>().unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
    assert!(error.to_string().contains(error.cause()));
    let own: Box<dyn std::error::Error + Send + Sync> = Error::new("mine").at(1, 2).into();
    assert_eq!(own.to_string(), "line 1, column 2: mine");
    assert_eq!(Error::new(String::from("mine")).at_line(4).line(), Some(4));
    Ok(())
}

#[test]
fn slide_puzzles() -> Result<()> {
    let mut board = slide::Puzzle::new(Size::new(3, 3), vec![1, 2, 3, 0, 4, 5, 7, 8, 6])?;
    assert_eq!((board.blank(), board.metric(), board.is_solvable()), (3, Metric::Single, true));
    assert_eq!(board.goal_tiles(), [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let report = solve(&board.clone().into());
    let Some(Solution::Slide(best)) = report.outcome.solution() else { panic!("it is solvable") };
    assert_eq!(best.moves().iter().map(|way| way.letter()).collect::<String>(), "LLU");
    assert!(board.tiles_moved(best.moves()).eq([4, 5, 6]));
    assert_eq!((best.lower_bound(), Metric::Multi.length(best.moves())), (3, 2));
    assert_eq!(slide::Solution::new(&board, best.moves().to_vec(), 3).unwrap().length(), 3);
    assert!(slide::Solution::new(&board, vec![Direction::Up], 1).is_none());
    let runs = board.clone().with_metric("multi".parse()?);
    assert_eq!(verdict(&solve(&Puzzle::Slide(runs)).outcome), "2 moves");

    let branch: Result<Option<Vec<Direction>>, Unknown> =
        Solver::new().search_branch(&board, &[Direction::Left], 3, &Effort::default());
    assert_eq!(branch.unwrap().as_deref(), Some(best.moves()));

    assert_eq!(board.run_from(5), Some((Direction::Left, 2)));
    assert_eq!(board.direction_of(7), Direction::from_letter('U'));
    assert_eq!(board.slide(Direction::Right.opposite()), Some(4));
    assert_eq!(board.tiles(), [1, 2, 3, 4, 0, 5, 7, 8, 6]);

    let swapped = board.with_tiles(vec![1, 2, 3, 4, 5, 6, 8, 7, 0])?;
    let Outcome::Unsolvable(Unsolvable::Slide(why)) = solve(&swapped.into()).outcome else {
        panic!("two tiles are swapped");
    };
    assert!(matches!(why.swapped(), Some((7, 8) | (8, 7))) && !why.reason().is_empty());
    assert!(why.reachable_goals().contains(&slide::Goal::Snail));

    let small = slide::Puzzle::solved(Size::new(2, 2), "blank-first".parse()?)?;
    assert_eq!((small.goal().name(), small.is_solved()), ("blank-first", true));
    assert!(!small.clone().with_goal(slide::Goal::Board(vec![1, 0, 2, 3]))?.is_solved());
    let facts = slide::Analysis::new(&small, &Effort::default());
    assert_eq!((facts.boards(), facts.unfinished()), (Some("12"), None));
    assert_eq!(facts.depths(), Some(&[1, 2, 2, 2, 2, 2, 1][..]));
    assert!(
        facts.boards_log10() > 1.0
            && small.size().cells() < slide::Analysis::MOST_CELLS_WITH_DEPTHS
    );
    assert!(Text::default().slide_analysis(&small, &facts).contains("12"));
    Ok(())
}

#[test]
fn flip_puzzles() -> Result<()> {
    let size = Size::new(3, 3);
    let mut board = flip::Puzzle::builder(Grid::zeros(size)?)
        .states(3)
        .rule("moore".parse()?)
        .wrap(false)
        .holes(vec![4])
        .goal(flip::Goal::Off)
        .build()?;
    assert_eq!((board.states(), board.rule(), board.wrap()), (3, Some(Rule::Moore), false));
    assert!(board.is_hole(1, 1) && board.has_holes() && board.buttons().is_none());
    assert_eq!((board.reach(0, 0).len(), board.press_size()), (3, size));
    board.press(0, 0)?;
    assert!(board.board().row(0).eq([1, 1, 0]) && board.board().get(1, 0) == 1);
    let report = solve(&board.clone().into());
    let Some(Solution::Flip(best)) = report.outcome.solution() else { panic!("it is solvable") };
    assert_eq!((best.presses().total(), best.lower_bound()), (2, 2));
    board.apply(best.presses())?;
    assert!(board.is_solved() && board.goal().name() == "off");

    let wired = flip::Builder::new(Size::new(1, 2)).buttons(vec![vec![0, 1]]).build()?;
    let stuck = wired.with_board(Grid::from_values(Size::new(1, 2), vec![1, 0])?)?;
    let Outcome::Unsolvable(Unsolvable::Flip(why)) = solve(&stuck.into()).outcome else {
        panic!("the one button changes both lights");
    };
    assert!(why.proofs()[0].values().eq([1, 1]) && !why.reason().is_empty());
    let flip::Nearest { row, column, value, .. } = why.nearest().unwrap();
    assert_eq!((row, column, value), (0, 0, 0));
    assert_eq!(wired.analyze(&Effort::default()).buttons(), 1);

    let facts: flip::Analysis = flip::Builder::new(Size::new(4, 4)).analyze(&Effort::default())?;
    assert_eq!((facts.nullity(), facts.worst_case(), facts.cells()), (Some(4), Some(7), 16));
    assert_eq!((facts.odds(), facts.solvable_boards()), (Some(&[(2, 4)][..]), Some(4096)));
    assert_eq!(facts.solvable_share(), Some(0.0625));
    assert_eq!(facts.quiet_patterns().map(<[Grid]>::len), Some(4));
    assert_eq!(facts.depths().unwrap().iter().sum::<u64>(), 4096);
    assert!(facts.shortfall().is_none() && Rule::ALL.contains(&facts.rule().unwrap()));
    assert!(Text::default().flip_analysis(&facts).contains("4x4"));
    Ok(())
}

#[test]
fn efforts_and_tables() -> Result<()> {
    fn is_shared<T: Send + Sync>(_: &T) {}

    let cancel = Cancel::default();
    let effort = Effort::default()
        .with_time_limit(Duration::from_secs(600))
        .with_threads(2)
        .with_memory(64 << 20)
        .with_cancel(cancel.clone())
        .with_progress(|progress: &Progress| {
            let Progress { stage, fraction, length, lower_bound, nodes, .. } = progress;
            let _: (String, Option<f32>, u64) = (stage.to_string(), *fraction, *nodes);
            assert!(length.is_none_or(|length| length >= *lower_bound));
        });
    assert_eq!((effort.threads(), effort.memory(), effort.optimal()), (2, 64 << 20, false));
    assert_eq!(effort.time_limit(), Some(Duration::from_secs(600)));

    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::with_cache(Some(folder.path().to_owned()));
    is_shared(&(&solver, &effort));
    solver.expect_boards(1);
    let Report { outcome, stats, .. } = solver.solve(&"8 6 7/2 5 4/3 0 1".parse()?, &effort);
    assert_eq!(verdict(&outcome), "31 moves");
    let _: (u64, f64, Vec<String>) = (stats.nodes, stats.seconds, stats.tables);
    let cached: Vec<tables::CachedTable> = tables::list(folder.path()).unwrap();
    assert_eq!(tables::clear(folder.path()).unwrap().len(), cached.len());
    let _: Option<std::path::PathBuf> = tables::default_folder();
    let _: fn(&Solver, Size, &slide::Goal, Metric, &Effort) -> Result<String, Unknown> =
        Solver::build_tables;
    cancel.cancel();
    assert!(cancel.is_cancelled());
    Ok(())
}

#[test]
fn reading_and_writing() -> Result<()> {
    let text = "First\n#.\n..\n\n{\"id\": 7, \"board\": \"1 2/0 3\", \"solution\": \"R\", \"moves_as\": \"blank\"}\n{\"board\": 5}\n";
    let reader = Reader::new(text.as_bytes(), Request::default(), false);
    let entries: Vec<Entry> = reader.map(notation::Chunk::parse).collect();
    let [first, second, bad] = &entries[..] else { panic!("there are three boards") };
    assert_eq!((first.title.as_deref(), first.family), (Some("First"), Some(Family::Flip)));
    assert_eq!(first.marks, Some(vec!['.', '#']));
    assert_eq!((second.line, second.id.as_ref().unwrap().get()), (5, "7"));
    assert_eq!(second.solution, Some(Moves::Text("R".into())));
    assert_eq!(second.moves_as, Some(MovesAs::Blank));
    assert_eq!(line(Answer::invalid(bad.puzzle.as_ref().unwrap_err()))["status"], "invalid");

    let puzzle = second.puzzle.clone()?;
    let report = solve(&puzzle);
    let answer = Answer::new(&puzzle, &report).with_entry(second).with_place("pack", 5);
    let answer = line(answer.with_next(true).with_stats(true));
    assert!(answer["id"] == 7 && answer["file"] == "pack" && answer["next"] == 3);
    assert!(answer["moves"] == "L" && answer["stats"]["nodes"].is_u64());
    assert_eq!(serde_json::to_value(Answer::new(&puzzle, &report)).unwrap()["length"], 1);

    assert_eq!(notation::write(&puzzle, "tatham".parse()?)?.trim(), "2x2:1,2,0,3");
    assert_eq!(notation::write(&puzzle, Notation::Grid)?.parse::<Puzzle>()?, puzzle);
    assert_eq!(notation::id(&puzzle).parse::<Puzzle>()?, puzzle);
    assert!(Notation::ALL.iter().any(|notation| notation.name() == "princeton"));
    let (grid, mut image) = (pbm::read(&b"P1 2 1 1 0"[..])?, Vec::new());
    pbm::write(&grid, &mut image).unwrap();
    assert_eq!(image, b"P4\n2 1\n\x80");

    let text = Text::default().with_colour(false).with_width(80).with_steps(false);
    let text = text.with_moves_as(Some(MovesAs::Tiles)).with_marks(None);
    assert!(text.outcome(&puzzle, &report.outcome).contains(&counted(1, "move")));
    assert!(text.hint(&puzzle, &report.outcome).contains('3'));
    assert!(text.bars(&[("easy".to_owned(), 3)]).contains("easy"));
    let picture = Svg::new(&puzzle)?.with_title(Some("Second"));
    assert!(picture.outcome(&report.outcome).contains("Second"));
    assert!(picture.board().contains("<svg"));
    Ok(())
}

#[test]
fn presets_and_levels() -> Result<()> {
    let eight = presets::find("eight").unwrap();
    assert!(presets::all().len() >= 14 && !eight.about().is_empty());
    assert_eq!((eight.name(), eight.family()), ("eight", Family::Slide));
    assert_eq!(eight.sizes(), [Size::new(3, 3)]);
    let own: Preset = r#"{"puzzle": "flip", "size": "1x4", "marks": "○●"}"#.parse()?;
    assert_eq!(own.marks(), Some(&['○', '●'][..]));
    assert!(Preset::open(Path::new("no such file.json")).is_err());

    let (solver, effort, like) = (Solver::new(), Effort::default(), eight.request().template()?);
    let generator = Generator::new(&like, Level::Length(9), 4);
    let boards = generator.boards(&solver, 3, &effort)?.collect::<Result<Vec<_>>>()?;
    assert_eq!(boards.iter().map(notation::id).collect::<HashSet<_>>().len(), 3);
    assert_eq!(generator.board(&solver, &effort)?, boards[0]);
    assert_eq!(
        (verdict(&solve(&boards[2]).outcome), boards[2].at_goal()),
        ("9 moves".into(), like)
    );
    assert_eq!(Level::NAMED.map(|level| level.to_string()), ["easy", "medium", "hard"]);
    assert_eq!("easy".parse::<Level>()?, Level::Easy);
    Ok(())
}

#[test]
fn grading() -> Result<()> {
    let puzzle: Puzzle = "1 2 3/4 0 6/7 5 8".parse()?;
    let grade = |moves, way| check::check(&Solver::new(), &puzzle, &moves, way, &Effort::default());
    let detour = grade(Moves::Numbers(vec![6, 6, 5, 8]), None)?;
    assert_eq!((detour.length(), detour.single(), detour.multi()), (4, Some(4), Some(4)));
    assert_eq!((detour.shortest(), detour.lower_bound()), (Some(2), Some(2)));
    assert!(detour.end().is_solved() && detour.reason().is_none() && detour.remark().is_none());
    let [check::Waste { first, cost, step, .. }] = detour.wasted() else { panic!("one detour") };
    assert_eq!((*first, *cost, *step), (0, 2, Move::Tile(6)));
    assert_eq!(line(Answer::checked(&puzzle, &detour))["status"], "solved");
    assert!(Text::default().check(&puzzle, &detour).contains('4'));

    let graded = ["DR", "D", "DD"].map(|letters| {
        let graded = grade(Moves::Text(letters.into()), Some(MovesAs::Blank)).unwrap();
        match graded.status() {
            Status::Solved => "solved".to_owned(),
            Status::Unfinished => "unfinished".to_owned(),
            Status::Illegal => format!("illegal at {:?}", graded.illegal_at()),
        }
    });
    assert_eq!(graded, ["solved", "unfinished", "illegal at Some(1)"]);
    Ok(())
}

#[test]
fn games() -> Result<()> {
    let mut start: Puzzle = "1 2 3/4 0 6/7 5 8".parse()?;
    let report = solve(&start);
    let best = report.outcome.solution().unwrap();
    let mut game = Game::new(start.clone())?.with_name(Some("mine")).with_level(Some(Level::Easy));
    assert!(game.offer(&start, &Plan::new(&start, best)));
    game.play(Move::Tile(6))?;
    assert_eq!(game.left().map(|left| left.length), Some(3));
    assert!(game.undo() && game.redo() && game.play(Move::Tile(7)).is_err());
    game.restart();
    game.add_time(Duration::from_secs(2));
    game.set_guided(true);
    assert!(game.is_guided() && game.guide(5) == [Move::Tile(5), Move::Tile(8)]);
    let mut playback = game.playback().unwrap();
    assert!(playback.forward() && playback.upcoming() == [Move::Tile(8)] && playback.back());
    assert_eq!((playback.position(), playback.board()), (0, &start));

    let mut game = Game::load(&game.save())?;
    assert_eq!((game.name(), game.level()), (Some("mine"), Some(Level::Easy)));
    while let Some(step) = game.hint() {
        game.play(step)?;
    }
    let score = game.score().unwrap();
    assert_eq!((score.moves, score.over_par(), score.stars()), (2, Some(0), 3));
    assert!(game.is_won() && score.hints > 0 && score.time == game.time());
    assert!(
        game.par().unwrap().proved && game.review(&Solver::new(), &Effort::default()).is_empty()
    );
    let mut profile = Profile::default();
    profile.set_arrows_move_gap(true);
    assert!(!profile.record(&game), "a game with hints sets no record");
    let profile = Profile::load(&profile.save())?;
    assert!(profile.arrows_move_gap());
    assert_eq!(profile.best(game.start(), game.level()).unwrap().wins, 1);

    assert_eq!(best.next_move(&start), Some(Move::Tile(5)));
    for step in best.moves(&start).collect::<Vec<_>>() {
        match step {
            Move::Tile(_) => start.play(step)?,
            Move::Press { row, column } => panic!("{row}, {column} is no tile"),
        }
    }
    assert_eq!(&start, game.board());

    let mut editor = Editor::new("11/11".parse()?)?;
    editor.clear();
    editor.resize(Size::new(2, 3))?;
    editor.set(0, 0, 1)?;
    editor.cycle(0, 1)?;
    editor.toggle_hole(1, 2)?;
    assert_eq!(editor.puzzle(), &"110/00_".parse::<Puzzle>()?);
    Ok(())
}
