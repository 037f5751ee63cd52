//! A file that keeps proofs under way, so that a later run goes on from them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::position::Position;
use super::proof::{Proof, Remainder};
use super::{Direction, Puzzle};
use crate::base::{Error, ErrorKind, Result};
use crate::run::parallel::lock;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;
/// How every checkpoint begins, which tells a damaged one from another kind of file.
const OPENING: &str = "{\"tilewise_checkpoint\":";

/// A file in which [`Solver::resume`](crate::Solver::resume) keeps the proofs of some slide boards.
///
/// Its solutions are replayed, but its bounds are believed: a checksum guards against damage, and
/// not against forgery.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    /// By board. Each is there from the start, to tell whose file this is.
    records: Mutex<BTreeMap<String, Option<Record>>>,
    failure: Mutex<Option<Error>>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    tilewise_checkpoint: u32,
    /// CRC-32 of the text of `proofs`.
    checksum: u32,
    proofs: Box<RawValue>,
}

/// A [`Proof`], with letters for its moves.
#[derive(Debug, Serialize, Deserialize)]
struct Record {
    moves: String,
    lower_bound: u64,
    nodes: u64,
    backwards: bool,
    branches: Option<Vec<String>>,
}

impl Checkpoint {
    /// Opens the checkpoint of these boards, or starts one if the file is missing or empty.
    ///
    /// A file that is damaged, is no checkpoint, or holds none of the boards is refused and left as
    /// it is. The proofs of other boards stay in the file.
    pub fn open(path: impl AsRef<Path>, boards: &[&Puzzle]) -> Result<Self> {
        let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        if !boards.iter().all(|board| board.is_ordinary()) {
            let cause = "a proof is kept only for tiles from 1 up, with one blank and a whole goal";
            return Err(Error::of(ErrorKind::Unsupported, cause));
        }
        let mut records = read(&path)?;
        let boards = BTreeMap::from_iter(boards.iter().map(|&board| (key(board), board)));
        if !records.is_empty() && !boards.keys().any(|key| records.contains_key(key)) {
            let foreign = "it is for another board, goal or metric: give that one, or another file";
            return Err(Error::of(ErrorKind::Setting, foreign));
        }
        for (key, board) in boards {
            let record = records.entry(key).or_default();
            if record.as_ref().is_some_and(|record| record.proof(board).is_none()) {
                return Err(damaged());
            }
        }
        write(&path, &records)?;
        Ok(Self { path, records: records.into(), failure: None.into() })
    }

    /// Fails if the latest state could not be written. The search goes on all the same.
    pub fn check(&self) -> Result<()> {
        lock(&self.failure).clone().map_or(Ok(()), Err)
    }

    /// How far the board's proof had come.
    #[doc(hidden)]
    pub fn proof(&self, board: &Puzzle) -> Option<Proof> {
        lock(&self.records).get(&key(board))?.as_ref()?.proof(board)
    }

    /// Writes the file again, with this as the board's proof.
    #[doc(hidden)]
    pub fn keep(&self, board: &Puzzle, proof: &Proof) {
        let mut records = lock(&self.records);
        records.insert(key(board), Some(Record::new(proof)));
        *lock(&self.failure) = write(&self.path, &records).err();
    }
}

impl Record {
    fn new(proof: &Proof) -> Self {
        let letters = |moves: &Vec<Direction>| moves.iter().map(|way| way.letter()).collect();
        let remainder = proof.remainder.as_ref();
        Self {
            moves: letters(&proof.moves),
            lower_bound: proof.lower_bound,
            nodes: proof.nodes,
            backwards: remainder.is_some_and(|remainder| remainder.backwards),
            branches: remainder.map(|remainder| remainder.branches.iter().map(letters).collect()),
        }
    }

    /// `None` if no search of this board could have left it.
    fn proof(&self, board: &Puzzle) -> Option<Proof> {
        let Self { lower_bound, nodes, backwards, .. } = *self;
        let moves = |letters: &String| letters.chars().map(Direction::from_letter).collect();
        let remainder = match &self.branches {
            Some(branches) => {
                let branches = branches.iter().map(moves).collect::<Option<_>>()?;
                Some(Remainder { backwards, branches })
            }
            None => None,
        };
        let proof = Proof { moves: moves(&self.moves)?, lower_bound, nodes, remainder };
        proof.fits(board).then_some(proof)
    }
}

/// All that a proof depends on: the size, the metric, the blank's cell and each cell's home.
fn key(board: &Puzzle) -> String {
    if !board.is_ordinary() {
        return String::new();
    }
    let Position { size, homes, blank } = Position::new(board);
    let homes = Vec::from_iter(homes.iter().map(u32::to_string)).join(",");
    format!("{size} {} {blank} {homes}", board.metric())
}

fn damaged() -> Error {
    Error::of(
        ErrorKind::Damaged,
        "it is damaged or was edited: give a copy as it was written, or name a new file",
    )
}

fn read(path: &Path) -> Result<BTreeMap<String, Option<Record>>> {
    let other = || Error::of(ErrorKind::Unsupported, "it is not a checkpoint: name a new file");
    let unreadable = |error| Error::of(ErrorKind::Io, format!("it cannot be read: {error}"));
    let bytes = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Ok(file) if !file.is_file() || file.len() > MOST_BYTES => return Err(other()),
        _ => fs::read(path).map_err(unreadable)?,
    };
    if bytes.is_empty() {
        return Ok(BTreeMap::new());
    }
    let Ok(Contents { tilewise_checkpoint, checksum, proofs }) = serde_json::from_slice(&bytes)
    else {
        return Err(if bytes.starts_with(OPENING.as_bytes()) { damaged() } else { other() });
    };
    if tilewise_checkpoint != VERSION {
        let later = "it is from a later release of Tilewise: use that one, or name a new file";
        return Err(Error::of(ErrorKind::Damaged, later));
    }
    let is_whole = checksum == crc32fast::hash(proofs.get().as_bytes());
    serde_json::from_str(proofs.get()).ok().filter(|_| is_whole).ok_or_else(damaged)
}

/// Under another name first, so that a process that is killed leaves the last whole file.
fn write(path: &Path, records: &BTreeMap<String, Option<Record>>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        // A browser has no files. Saying so here leaves the code out of its download.
        if cfg!(target_family = "wasm") {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let proofs = serde_json::value::to_raw_value(records)?;
        let checksum = crc32fast::hash(proofs.get().as_bytes());
        let text =
            serde_json::to_string(&Contents { tilewise_checkpoint: VERSION, checksum, proofs })?;
        if text.len() as u64 >= MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // Made as any other file is, so that the usual people may read it.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
        writeln!(file, "{text}")?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    let cause = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => "it cannot be written: make its folder first".to_owned(),
        kind => format!("it cannot be written: {kind}"),
    };
    attempt().map_err(|error| Error::of(ErrorKind::Io, cause(error)))
}
