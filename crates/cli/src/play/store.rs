//! The files of the data folder.
//!
//! Every file is replaced whole, by renaming. Each running game has a file of its own under
//! `games/`, and takes a saved one over by renaming it, so no two ever write to the same one.
//! The profile is shared: it is read again, changed and written under a lock.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tilewise::Puzzle;
use tilewise::game::{Game, Profile};

use crate::session::random_seed;

/// Far more than the longest game; a larger file is not ours.
const MOST_BYTES: u64 = 256 << 20;
const MOST_SEARCHED_SAVES: usize = 50;

/// The file of one game, which exists once it has been saved.
pub(super) struct Slot(String);

impl Slot {
    pub(super) fn fresh() -> Self {
        Self(format!("{:012}.json", random_seed()))
    }
}

pub(super) struct Store {
    folder: Option<PathBuf>,
    /// What went wrong last, for the player. Trouble with files never stops the game.
    pub(super) trouble: Option<String>,
}

impl Store {
    pub(super) fn open() -> Self {
        let chosen = std::env::var_os("TILEWISE_DATA").filter(|folder| !folder.is_empty());
        let native = || etcetera::base_strategy::choose_native_strategy().ok();
        Self::at(chosen.map(PathBuf::from).or_else(|| Some(native()?.data_dir().join("tilewise"))))
    }

    fn at(folder: Option<PathBuf>) -> Self {
        Self { folder, trouble: None }
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| io::Error::other("set TILEWISE_DATA to a folder"))?;
        Ok(folder.join(name))
    }

    fn path_of(&self, slot: &Slot) -> io::Result<PathBuf> {
        Ok(self.path("games")?.join(&slot.0))
    }

    fn note<T>(&mut self, what: &str, result: io::Result<T>) -> Option<T> {
        result.map_err(|error| self.trouble = Some(format!("{what}: {error}."))).ok()
    }

    pub(super) fn save(&mut self, slot: &Slot, game: &Game) {
        let saved = self.path_of(slot).and_then(|path| replace(&path, &game.save()));
        self.note("The game cannot be saved", saved);
    }

    pub(super) fn forget(&self, slot: &Slot) {
        // A file that stays only shows in the menu again.
        let _ = self.path_of(slot).and_then(fs::remove_file);
    }

    /// The `most` games that were played last, the latest first.
    pub(super) fn games(&mut self, most: usize) -> Vec<(Slot, Game)> {
        let files = self.path("games").and_then(fs::read_dir).into_iter().flatten().flatten();
        let dated = |file: fs::DirEntry| {
            let name =
                file.file_name().into_string().ok().filter(|name| name.ends_with(".json"))?;
            Some((file.metadata().ok()?.modified().ok()?, name))
        };
        let mut files: Vec<_> = files.filter_map(dated).collect();
        files.sort_unstable();
        let slots = files.into_iter().rev().map(|(_, name)| Slot(name));
        slots.filter_map(|slot| self.game(slot)).take(most).collect()
    }

    fn game(&mut self, slot: Slot) -> Option<(Slot, Game)> {
        let game = self.path_of(&slot).and_then(|path| self.load(&path, Game::load));
        Some((slot, self.note("A saved game cannot be read", game)??))
    }

    /// Takes a saved game over as it is now; nothing if it has gone. A process that is still
    /// playing it keeps its own copy, and saves that under the old name.
    pub(super) fn claim(&mut self, saved: &Slot) -> Option<(Slot, Game)> {
        let slot = Slot::fresh();
        fs::rename(self.path_of(saved).ok()?, self.path_of(&slot).ok()?).ok()?;
        self.game(slot)
    }

    /// Takes over a recent game that began with `start`, if there is one.
    pub(super) fn claim_same(&mut self, start: &Puzzle) -> Option<(Slot, Game)> {
        let mut saved = self.games(MOST_SEARCHED_SAVES).into_iter();
        self.claim(&saved.find(|(_, game)| game.start() == start)?.0)
    }

    pub(super) fn profile(&mut self) -> Profile {
        let exists = self.path("profile.json").is_ok_and(|path| path.exists());
        exists.then(|| self.update(|_| {})).flatten().unwrap_or_default()
    }

    /// Changes the profile as it is on disk now, and returns it.
    pub(super) fn update(&mut self, change: impl FnOnce(&mut Profile)) -> Option<Profile> {
        let updated = self.path("profile.json").and_then(|path| {
            make_parent(&path)?;
            let lock = File::create(path.with_extension("lock"))?;
            lock.lock()?;
            let before = self.load(&path, Profile::load)?.unwrap_or_default();
            let mut profile = before.clone();
            change(&mut profile);
            if profile != before {
                replace(&path, &profile.save())?;
            }
            Ok(profile)
        });
        self.note("Scores and settings cannot be saved", updated)
    }

    /// Nothing if the file is missing, or cannot be understood and has been moved aside.
    fn load<T>(
        &mut self,
        path: &Path,
        parse: fn(&str) -> tilewise::Result<T>,
    ) -> io::Result<Option<T>> {
        let mut bytes = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?.take(MOST_BYTES).read_to_end(&mut bytes)?,
        };
        let error = match parse(&String::from_utf8_lossy(&bytes)) {
            Ok(value) => return Ok(Some(value)),
            Err(error) => error,
        };
        let aside = path.with_extension(format!("json.kept-{:012}", random_seed()));
        fs::rename(path, &aside)?;
        let name = aside.file_name().unwrap_or_default().to_string_lossy();
        self.trouble = Some(format!("Kept aside as {name}, as {error}."));
        Ok(None)
    }
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    make_parent(path)?;
    let draft = path.with_extension("draft");
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, path))
}

#[cfg(test)]
mod tests {
    use tilewise::Move;

    use super::*;

    fn game(tiles: &[u32]) -> Game {
        let mut game = Game::new("1 2 3/0 4 5/7 8 6".parse().unwrap()).unwrap();
        tiles.iter().for_each(|&tile| game.play(Move::Tile(tile)).unwrap());
        game
    }

    #[test]
    fn wins_from_many_games_at_once_all_count() {
        let folder = tempfile::tempdir().unwrap();
        let (open, won) = (|| Store::at(Some(folder.path().into())), game(&[5, 6]));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    (0..10).for_each(|_| assert!(open().update(|p| _ = p.record(&won)).is_some()))
                });
            }
        });
        assert_eq!(open().profile().best(won.start(), None).unwrap().wins, 40);
    }

    #[test]
    fn a_game_that_is_resumed_twice_becomes_two() {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, first) = (Store::at(Some(folder.path().into())), Slot::fresh());
        store.save(&first, &game(&[4]));
        let (second, _) = store.claim(&first).unwrap();
        store.save(&first, &game(&[4, 2]));
        store.save(&second, &game(&[4, 8, 7]));
        let mut moves: Vec<_> = store.games(9).iter().map(|(_, game)| game.moves()).collect();
        moves.sort_unstable();
        assert_eq!(moves, [2, 3]);
    }

    #[test]
    fn damaged_and_newer_files_are_kept() {
        for (bytes, word) in [(&b"\xff{"[..], "damaged"), (br#"{"version":9}"#, "newer")] {
            let folder = tempfile::tempdir().unwrap();
            let mut store = Store::at(Some(folder.path().into()));
            fs::write(folder.path().join("profile.json"), bytes).unwrap();
            store.update(|profile| profile.set_arrows_move_gap(true));
            assert!(store.trouble.take().unwrap().contains(word));
            assert!(store.profile().arrows_move_gap());
            let files = fs::read_dir(folder.path()).unwrap();
            assert!(files.into_iter().any(|file| fs::read(file.unwrap().path()).unwrap() == bytes));
        }
    }
}
