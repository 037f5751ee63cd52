//! The flip problems. Each function reads one case, and says how to write its answer.

use std::time::Duration;

use tilewise::flip::{Analysis, Goal, Grid, Puzzle, Rule};
use tilewise::{Effort, Error, ErrorKind, Result, Size, Solution};

use super::case::Case;
use super::tokens::Tokens;

const BITS: [char; 2] = ['0', '1'];

pub(super) fn poj1753(tokens: &mut Tokens) -> Result<Case> {
    let board = read_grid(tokens, Size::new(4, 4), ['w', 'b'])?;
    let puzzle = Puzzle::builder(board).goal(Goal::Uniform).build()?;
    Ok(Case::new(puzzle, |solution| Ok(length_or(solution, "Impossible"))))
}

pub(super) fn poj2965(tokens: &mut Tokens) -> Result<Case> {
    let board = read_grid(tokens, Size::new(4, 4), ['-', '+'])?;
    Ok(Case::new(Puzzle::builder(board).rule(Rule::RowColumn).build()?, |solution| {
        let pressed = promised(solution)?.values().enumerate().filter(|&(_, count)| count > 0);
        let lines: Vec<_> =
            pressed.map(|(cell, _)| format!("{} {}\n", cell / 4 + 1, cell % 4 + 1)).collect();
        Ok(format!("{}\n{}", lines.len(), lines.concat()))
    }))
}

pub(super) fn poj1222(tokens: &mut Tokens, number: usize) -> Result<Case> {
    let board = read_grid(tokens, Size::new(5, 6), BITS)?;
    Ok(Case::new(Puzzle::builder(board).build()?, move |solution| {
        let presses: Vec<_> = promised(solution)?.values().collect();
        Ok(format!("PUZZLE #{number}\n{}", matrix(&presses, 6)))
    }))
}

pub(super) fn poj3279(tokens: &mut Tokens) -> Result<Case> {
    let size = Size::new(tokens.number("M", 1..=15)?, tokens.number("N", 1..=15)?);
    let puzzle = Puzzle::builder(read_grid(tokens, size, BITS)?).build()?;
    Ok(Case::new(puzzle.clone(), move |solution| {
        let Some(presses) = presses(solution) else { return Ok("IMPOSSIBLE\n".to_owned()) };
        let analysis = kernel(&puzzle);
        let quiet = analysis.quiet_patterns().ok_or_else(too_little_memory)?;
        Ok(matrix(&least_of_the_lightest(presses, quiet), size.columns))
    }))
}

pub(super) fn poj1681(tokens: &mut Tokens) -> Result<Case> {
    let side = tokens.number("n", 1..=64)?;
    let board = read_grid(tokens, Size::new(side, side), ['y', 'w'])?;
    Ok(Case::new(Puzzle::builder(board).build()?, |solution| Ok(length_or(solution, "inf"))))
}

pub(super) fn poj3185(tokens: &mut Tokens) -> Result<Case> {
    let board = read_grid(tokens, Size::new(1, 20), BITS)?;
    Ok(Case::new(Puzzle::builder(board).build()?, |solution| {
        Ok(format!("{}\n", promised(solution)?.total()))
    }))
}

pub(super) fn poj1830(tokens: &mut Tokens) -> Result<Case> {
    let switches = tokens.number("N", 1..=28)?;
    let start = read_grid(tokens, Size::new(1, switches), BITS)?;
    let goal = read_grid(tokens, Size::new(1, switches), BITS)?;
    let mut buttons: Vec<_> = (0..switches as u32).map(|switch| vec![switch]).collect();
    loop {
        match (tokens.number("a switch", 0..=switches)?, tokens.number("a switch", 0..=switches)?) {
            (0, 0) => break,
            (0, _) | (_, 0) => {
                return Err(tokens.place(Error::of(ErrorKind::Syntax, "switches count from 1")));
            }
            (from, to) if buttons[from - 1].contains(&(to as u32 - 1)) => {}
            (from, to) => buttons[from - 1].push(to as u32 - 1),
        }
    }
    let puzzle = Puzzle::builder(start).buttons(buttons).goal(Goal::Board(goal)).build()?;
    Ok(Case::new(puzzle.clone(), move |solution| match solution {
        None => Ok("Oh,it's impossible~!!\n".to_owned()),
        Some(_) => {
            let nullity = kernel(&puzzle).nullity().ok_or_else(too_little_memory)?;
            Ok(format!("{}\n", 1_u64 << nullity))
        }
    }))
}

/// Nothing at the name `end`, or where the input ends.
pub(super) fn uva10309(tokens: &mut Tokens) -> Option<Result<Case>> {
    let name = tilewise::printable(tokens.word("a name").ok().filter(|&name| name != "end")?);
    let board = read_grid(tokens, Size::new(10, 10), ['#', 'O']);
    Some(board.and_then(|board| Puzzle::builder(board).build()).map(|puzzle| {
        Case::new(puzzle, move |solution| Ok(format!("{name} {}\n", promised(solution)?.total())))
    }))
}

/// `marks` are those of the states 0 and 1.
fn read_grid(tokens: &mut Tokens, size: Size, marks: [char; 2]) -> Result<Grid> {
    let rows = (0..size.rows).map(|_| tokens.row(size.columns, marks));
    Grid::from_values(size, rows.collect::<Result<Vec<_>>>()?.concat())
}

fn presses(solution: Option<&Solution>) -> Option<&Grid> {
    match solution? {
        Solution::Flip(solution) => Some(solution.presses()),
        Solution::Slide(_) => None,
    }
}

/// For problems whose format has no word for an unsolvable board.
fn promised(solution: Option<&Solution>) -> Result<&Grid> {
    presses(solution).ok_or_else(|| {
        Error::of(ErrorKind::Impossible, "it has no solution, which this problem rules out")
    })
}

fn length_or(solution: Option<&Solution>, unsolvable: &str) -> String {
    solution.map_or(format!("{unsolvable}\n"), |solution| format!("{}\n", solution.length()))
}

fn matrix(values: &[u8], columns: usize) -> String {
    let line = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    values.chunks(columns).map(line).collect()
}

/// With no time to spend, an analysis leaves out the distances.
fn kernel(puzzle: &Puzzle) -> Analysis {
    puzzle.analyze(&Effort::default().with_time_limit(Duration::ZERO))
}

fn too_little_memory() -> Error {
    Error::of(ErrorKind::Limit, "there is too little memory to find every solution")
}

/// Visits every solution, each one quiet pattern away from the last, as in a Gray code.
fn least_of_the_lightest(presses: &Grid, quiet: &[Grid]) -> Vec<u8> {
    let weight = |presses: &[u8]| presses.iter().filter(|&&count| count > 0).count();
    let mut now: Vec<u8> = presses.values().collect();
    let mut best = now.clone();
    for step in 1..1_u32 << quiet.len() {
        for (count, change) in now.iter_mut().zip(quiet[step.trailing_zeros() as usize].values()) {
            *count ^= change;
        }
        if (weight(&now), &now) < (weight(&best), &best) {
            best.clone_from(&now);
        }
    }
    best
}
