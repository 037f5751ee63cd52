//! `tilewise fifteen`: the Game of Fifteen as the CS50 course sets it, played line by line.
//!
//! Its words, its log and its exit statuses are the original's, and all its text goes to standard
//! output.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::thread;
use std::time::Duration;

use tilewise::generate::{Generator, Level};
use tilewise::slide::Puzzle;
use tilewise::{Effort, Size, Solution, Solver, tables};

use crate::console::{Failure, output};

const LOG: &str = "log.txt";
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
const TIME_TO_READ: Duration = Duration::from_millis(800);
const GOD_PACE: Duration = Duration::from_millis(250);
/// GOD must seem to start at once, so it settles for the best that it finds in this time.
const GOD_THINKING: Duration = Duration::from_millis(500);
/// No line that means anything is longer.
const LONGEST_LINE: u64 = 1024;

#[derive(clap::Args)]
#[command(override_usage = "tilewise fifteen [OPTIONS] <D>")]
#[command(
    after_help = "Type a tile's number to move it, GOD to see the game finished, or 0 to quit."
)]
pub(crate) struct Args {
    /// The side of the board, 3 to 9
    #[arg(value_name = "D", allow_negative_numbers = true)]
    sides: Vec<String>,
    /// Start from a random solvable board
    #[arg(long)]
    random: bool,
    /// Start from the random board that this number gives
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Why a game was not played to its end.
enum Stop {
    Usage,
    Side,
    Log(io::Error),
    Output(io::Error),
}

enum Reply {
    Tile(i32),
    God,
    Quit,
}

pub(crate) fn run(args: Args) -> u8 {
    let (message, status) = match play(&args) {
        Ok(()) => return 0,
        Err(Stop::Output(error)) => return Failure::from(error).report(),
        Err(Stop::Usage) => ("Usage: fifteen d".to_owned(), 1),
        Err(Stop::Side) => ("Board must be between 3 x 3 and 9 x 9, inclusive.".to_owned(), 2),
        Err(Stop::Log(error)) => (format!("Cannot write {LOG}: {error}"), 3),
    };
    let _ = output::print(message + "\n");
    status
}

fn play(args: &Args) -> Result<(), Stop> {
    let [side] = &args.sides[..] else { return Err(Stop::Usage) };
    let Ok(side @ 3..=9) = side.trim().parse() else { return Err(Stop::Side) };
    let log = File::create(LOG).map_err(Stop::Log)?;
    let seed = args.seed.or_else(|| args.random.then(crate::session::random_seed));
    let board = seed.map_or_else(|| classic_start(side), |seed| random_start(side, seed));
    let mut game = Game { board, log, plan: VecDeque::new(), at_terminal: output::is_terminal() };

    game.clear_screen()?;
    say("WELCOME TO GAME OF FIFTEEN\n")?;
    game.pause(TIME_TO_READ);
    loop {
        game.show_board()?;
        if game.board.is_solved() {
            return say("ftw!\n");
        }
        say("Tile to move: ")?;
        let Some(tile) = game.next_tile()? else { return Ok(()) };
        game.try_move(tile)?;
    }
}

struct Game {
    board: Puzzle,
    log: File,
    /// The moves that GOD has yet to make.
    plan: VecDeque<u32>,
    at_terminal: bool,
}

impl Game {
    fn show_board(&mut self) -> Result<(), Stop> {
        let rows = |separator: &str, cell: fn(&u32) -> String| -> String {
            let rows = self.board.tiles().chunks(self.board.size().columns);
            rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n")
                .collect()
        };
        let picture = rows(" ", |&tile| if tile == 0 { " _".into() } else { format!("{tile:2}") });
        let record = rows("|", u32::to_string);
        self.clear_screen()?;
        say(&picture)?;
        self.write_log(&record)
    }

    /// The number that the player, or GOD, enters; nothing to quit.
    fn next_tile(&mut self) -> Result<Option<i32>, Stop> {
        loop {
            if let Some(tile) = self.plan.pop_front() {
                say(&format!("{tile}\n"))?;
                self.pause(GOD_PACE);
                return Ok(Some(tile as i32));
            }
            match read_reply()? {
                Reply::Tile(tile) => return Ok(Some(tile)),
                Reply::God => self.plan = solution(&self.board),
                Reply::Quit => return Ok(None),
            }
        }
    }

    fn try_move(&mut self, tile: i32) -> Result<(), Stop> {
        self.write_log(&format!("{tile}\n"))?;
        let direction = u32::try_from(tile).ok().and_then(|tile| self.board.direction_of(tile));
        if direction.and_then(|direction| self.board.slide(direction)).is_none() {
            say("\nIllegal move.\n")?;
            self.pause(TIME_TO_READ);
        }
        Ok(())
    }

    fn write_log(&mut self, text: &str) -> Result<(), Stop> {
        self.log.write_all(text.as_bytes()).map_err(Stop::Log)
    }

    fn clear_screen(&self) -> Result<(), Stop> {
        if self.at_terminal { say(CLEAR_SCREEN) } else { Ok(()) }
    }

    fn pause(&self, time: Duration) {
        if self.at_terminal {
            thread::sleep(time);
        }
    }
}

fn say(text: &str) -> Result<(), Stop> {
    output::print(text).map_err(Stop::Output)
}

fn read_reply() -> Result<Reply, Stop> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let Ok(length @ 1..) = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)
        else {
            return Ok(Reply::Quit);
        };
        if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            line.clear();
            let _ = input.skip_until(b'\n');
        }
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        match line.parse() {
            Ok(0) => return Ok(Reply::Quit),
            Ok(tile) => return Ok(Reply::Tile(tile)),
            Err(_) if line == "GOD" => return Ok(Reply::God),
            Err(_) => say("Retry: ")?,
        }
    }
}

/// Counting down. On an even side that alone could not be solved, so 1 and 2 trade places.
fn classic_start(side: usize) -> Puzzle {
    let cells = side * side;
    let mut tiles: Vec<u32> = (0..cells as u32).rev().collect();
    if side.is_multiple_of(2) {
        tiles.swap(cells - 3, cells - 2);
    }
    Puzzle::new(Size::new(side, side), tiles).expect("each tile appears once")
}

fn random_start(side: usize, seed: u64) -> Puzzle {
    let (template, solver, effort) = (classic_start(side).into(), Solver::new(), Effort::default());
    let boards = Generator::new(&template, Level::Hard, seed).boards(&solver, 1, &effort);
    match boards.ok().and_then(|mut boards| boards.next()) {
        Some(Ok(tilewise::Puzzle::Slide(board))) => board,
        _ => unreachable!("every side from 3 to 9 has unsolved boards"),
    }
}

/// The tiles to move, in order.
fn solution(board: &Puzzle) -> VecDeque<u32> {
    let effort = Effort::default().with_time_limit(GOD_THINKING);
    let report = Solver::with_cache(tables::default_folder()).solve(&board.clone().into(), &effort);
    match report.outcome.solution() {
        Some(Solution::Slide(solution)) => board.tiles_moved(solution.moves()).collect(),
        _ => VecDeque::new(),
    }
}
