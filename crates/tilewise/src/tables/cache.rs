//! Table files: written atomically, named by what they hold, and distrusted when read.
//!
//! ```text
//! 0   "TILEWISE"      8   version (u32)      12  1 if asked for, else 0 (u32)
//! 16  words (u64)     24  CRC-32 of the key and the words (u32)     28  zero (u32)
//! 32  the words
//! ```
//!
//! Numbers are in the machine's byte order: on another order the version reads wrongly, and the
//! table is rebuilt.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bytemuck::{Pod, Zeroable};

use super::Words;
use crate::run::budget::Budget;
use crate::run::parallel;

const MAGIC: [u8; 8] = *b"TILEWISE";
/// Raised whenever the content of any table changes; `tests/` pins the content of each version.
pub(super) const VERSION: u32 = 1;
const PREFIX: &str = "tilewise-";
const SUFFIX: &str = ".table";
const PARTIAL_SUFFIX: &str = ".partial";
/// The most that tables which nobody asked for may take together.
const UNASKED_BYTES: u64 = 2_000_000_000;
/// A partial file untouched for this long has lost its writer.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
/// How long to wait for another process's table, beyond a multiple of its expected time.
const CLAIM_GRACE: Duration = Duration::from_secs(10);
/// Small enough to be checksummed while it is still in the processor's cache.
const PIECE_WORDS: usize = 32 << 10;
/// What one thread reads at a time: whole huge pages.
const STRIPE_WORDS: usize = 512 << 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    asked: u32,
    words: u64,
    checksum: u32,
    zero: u32,
}

impl Header {
    fn read(file: &mut impl Read) -> Option<Self> {
        let mut header = Self::zeroed();
        file.read_exact(bytemuck::bytes_of_mut(&mut header)).ok()?;
        (header.magic == MAGIC && header.version == VERSION).then_some(header)
    }
}

/// The right to build one table. The system lifts it if the process dies.
pub(crate) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Those who wait on the removed file still get their turn, and then find the table.
        let _ = fs::remove_file(&self.path);
    }
}

/// A folder of tables, or none. A key is a file-name-safe text that fixes a table's content.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    /// A browser has no files. Saying so here leaves all their code out of its download.
    fn folder(&self) -> Option<&PathBuf> {
        self.folder.as_ref().filter(|_| !cfg!(target_family = "wasm"))
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{PREFIX}{key}{SUFFIX}")))
    }

    /// The words in a table's file, if there is one; loading may still find it damaged.
    pub(crate) fn stored_len(&self, key: &str) -> Option<usize> {
        let file = fs::metadata(self.path(key)?).ok().filter(fs::Metadata::is_file)?;
        usize::try_from(file.len().checked_sub(file_bytes(0))? / 8).ok()
    }

    pub(crate) fn contains(&self, key: &str, len: usize) -> bool {
        self.stored_len(key) == Some(len)
    }

    pub(crate) fn was_asked_for(&self, key: &str) -> bool {
        self.path(key).is_some_and(|path| was_asked_for(&path))
    }

    /// The table of `len` words, unless it is missing or damaged, or the budget runs out.
    pub(crate) fn load(&self, key: &str, len: usize, budget: &Budget) -> Option<Words> {
        let path = self.path(key).filter(|_| self.contains(key, len))?;
        let mut file = File::open(&path).ok()?;
        let header = Header::read(&mut file).filter(|header| header.words == len as u64)?;
        let (words, checksum) = read_words(&path, key, len, budget)?;
        if checksum != header.checksum {
            return None;
        }
        // Windows sets a time only through a handle that may write. The time only orders
        // evictions, so a read-only file is no trouble.
        let writable = File::options().write(true).open(&path);
        let _ = writable.and_then(|file| file.set_modified(SystemTime::now()));
        Some(words)
    }

    /// Waits while another process builds a missing table, so that a machine builds it once.
    ///
    /// Load the table after this, and hold the claim until it is stored. A builder that takes far
    /// longer than `expected` may be suspended, and is not waited for.
    pub(crate) fn claim(&self, key: &str, expected: Duration, budget: &Budget) -> Option<Claim> {
        let folder = self.folder().filter(|_| self.stored_len(key).is_none())?;
        fs::create_dir_all(folder).ok()?;
        let path = folder.join(format!("{PREFIX}{key}{PARTIAL_SUFFIX}"));
        let file = File::options().create(true).write(true).truncate(false).open(&path).ok()?;
        let patience = budget.limited_to(CLAIM_GRACE.saturating_add(expected.saturating_mul(10)));
        loop {
            match file.try_lock() {
                Ok(()) => return Some(Claim { path, _lock: file }),
                Err(TryLockError::WouldBlock) if !patience.expired() => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Err(_) => return None,
            }
        }
    }

    /// Saves a table. One that was not `asked` for may evict others like it, or be left out.
    pub(crate) fn store(&self, key: &str, words: &[u64], asked: bool) -> io::Result<()> {
        let (Some(folder), Some(path)) = (self.folder(), self.path(key)) else {
            return Err(io::Error::other("there is no cache folder"));
        };
        fs::create_dir_all(folder)?;
        remove_abandoned(folder)?;
        if !asked {
            make_room(folder, file_bytes(words.len()), UNASKED_BYTES)?;
        }
        let mut partial = tempfile::Builder::new();
        partial.prefix(PREFIX).suffix(PARTIAL_SUFFIX);
        let mut partial = partial.make_in(folder, |path| File::create_new(path))?;
        encode(&mut partial, key, words, asked)?;
        // No sync: a file cut short by a power loss fails its checksum.
        partial.persist(path)?;
        Ok(())
    }
}

fn file_bytes(words: usize) -> u64 {
    size_of::<Header>() as u64 + 8 * words as u64
}

fn was_asked_for(path: &Path) -> bool {
    let header = File::open(path).ok().and_then(|mut file| Header::read(&mut file));
    header.is_some_and(|header| header.asked == 1)
}

fn hasher(key: &str) -> crc32fast::Hasher {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key.as_bytes());
    hasher
}

fn encode(file: &mut impl Write, key: &str, words: &[u64], asked: bool) -> io::Result<()> {
    let mut hasher = hasher(key);
    hasher.update(bytemuck::cast_slice(words));
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        asked: asked.into(),
        words: words.len() as u64,
        checksum: hasher.finalize(),
        zero: 0,
    };
    file.write_all(bytemuck::bytes_of(&header))?;
    file.write_all(bytemuck::cast_slice(words))
}

/// Copies rather than maps, so that a file changed later cannot change an answer. Each thread
/// opens the file for itself: if it is replaced in between, the checksum tells.
fn read_words(path: &Path, key: &str, len: usize, budget: &Budget) -> Option<(Words, u32)> {
    let mut words = Words::zeroed(len)?;
    let mut checksums = vec![None; len.div_ceil(STRIPE_WORDS)];
    let threads = budget.effort().threads().min(checksums.len() / 2);
    let stripes = words.chunks_mut(STRIPE_WORDS).zip(&mut checksums).enumerate();
    let open = || File::open(path).ok();
    parallel::fold(threads, stripes, open, |file, (nth, (stripe, checksum))| {
        let start = file_bytes(nth * STRIPE_WORDS);
        let file = file.as_mut().filter(|_| !budget.expired());
        *checksum = file.and_then(|file| read_stripe(file, start, stripe).ok());
    });
    let mut whole = hasher(key);
    for checksum in checksums {
        whole.combine(&checksum?);
    }
    Some((words, whole.finalize()))
}

fn read_stripe(file: &mut File, start: u64, stripe: &mut [u64]) -> io::Result<crc32fast::Hasher> {
    file.seek(io::SeekFrom::Start(start))?;
    let mut hasher = crc32fast::Hasher::new();
    for piece in stripe.chunks_mut(PIECE_WORDS) {
        let bytes = bytemuck::cast_slice_mut(piece);
        file.read_exact(bytes)?;
        hasher.update(bytes);
    }
    Ok(hasher)
}

/// A table in the cache folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CachedTable {
    /// What it holds, beginning with the board's size.
    pub name: String,
    /// The file's size.
    pub bytes: u64,
    /// Whether it was built on request, and so is never evicted.
    pub asked: bool,
    path: PathBuf,
    used: SystemTime,
}

/// The folder that `TILEWISE_CACHE` names, or else `tilewise` in the platform's cache folder.
pub fn default_folder() -> Option<PathBuf> {
    let named = std::env::var_os("TILEWISE_CACHE").filter(|folder| !folder.is_empty());
    #[cfg(not(target_family = "wasm"))]
    if named.is_none() {
        use etcetera::BaseStrategy;
        let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
        return Some(platform.cache_dir().join("tilewise"));
    }
    named.map(PathBuf::from)
}

/// The tables in `folder`, by name. A missing folder has none.
pub fn list(folder: &Path) -> io::Result<Vec<CachedTable>> {
    own_files(folder, SUFFIX)
}

/// Deletes the tables in `folder`, finished or not, and nothing else. Returns what was deleted.
pub fn clear(folder: &Path) -> io::Result<Vec<CachedTable>> {
    let mut files = list(folder)?;
    files.extend(own_files(folder, PARTIAL_SUFFIX)?);
    files.iter().try_for_each(remove)?;
    Ok(files)
}

fn own_files(folder: &Path, suffix: &str) -> io::Result<Vec<CachedTable>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let describe = |entry: fs::DirEntry| {
        let name =
            entry.file_name().to_str()?.strip_prefix(PREFIX)?.strip_suffix(suffix)?.to_owned();
        let (path, metadata) = (entry.path(), entry.metadata().ok().filter(fs::Metadata::is_file)?);
        let asked = was_asked_for(&path);
        Some(CachedTable {
            name,
            bytes: metadata.len(),
            asked,
            path,
            used: metadata.modified().ok()?,
        })
    };
    let mut files: Vec<_> = entries.flatten().filter_map(describe).collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

/// Another process may have been quicker, which is as good.
fn remove(table: &CachedTable) -> io::Result<()> {
    match fs::remove_file(&table.path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

fn remove_abandoned(folder: &Path) -> io::Result<()> {
    let abandoned =
        |file: &&CachedTable| file.used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    own_files(folder, PARTIAL_SUFFIX)?.iter().filter(abandoned).try_for_each(remove)
}

/// Evicts the least recently used tables that nobody asked for, until `bytes` more fit `quota`.
fn make_room(folder: &Path, bytes: u64, quota: u64) -> io::Result<()> {
    let mut room = quota.checked_sub(bytes).ok_or(io::ErrorKind::QuotaExceeded)?;
    let mut unasked = list(folder)?;
    unasked.retain(|table| !table.asked);
    unasked.sort_by_key(|table| std::cmp::Reverse(table.used));
    for table in &unasked {
        match room.checked_sub(table.bytes) {
            Some(left) => room = left,
            None => remove(table)?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Effort;

    fn load(cache: &Cache, key: &str) -> Option<Vec<u64>> {
        Budget::alone(&Effort::default(), |budget| cache.load(key, 3, budget)).map(|w| w.to_vec())
    }

    fn scratch() -> (tempfile::TempDir, Cache) {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(Some(folder.path().to_owned()));
        (folder, cache)
    }

    #[test]
    fn a_damaged_cut_or_renamed_file_is_never_believed() {
        let (_folder, cache) = scratch();
        cache.store("a", &[1, 2, 3], false).unwrap();
        assert_eq!(load(&cache, "a"), Some(vec![1, 2, 3]));
        let path = cache.path("a").unwrap();
        let good = fs::read(&path).unwrap();
        for at in (0..12).chain(16..28).chain(32..good.len()) {
            let mut bad = good.clone();
            bad[at] ^= 4;
            fs::write(&path, bad).unwrap();
            assert_eq!(load(&cache, "a"), None, "byte {at}");
        }
        fs::write(&path, &good[..40]).unwrap();
        assert_eq!(load(&cache, "a"), None);
        fs::write(cache.path("b").unwrap(), good).unwrap();
        assert_eq!(load(&cache, "b"), None);
    }

    #[test]
    fn a_large_table_is_read_and_checked_in_stripes() {
        let (_folder, cache) = scratch();
        let words = Vec::from_iter(0..4 * STRIPE_WORDS as u64 + 5);
        cache.store("a", &words, false).unwrap();
        let effort = Effort::default().with_threads(2);
        let load = || Budget::alone(&effort, |budget| cache.load("a", words.len(), budget));
        assert!(*load().unwrap() == words);
        let mut bytes = fs::read(cache.path("a").unwrap()).unwrap();
        bytes[8 * 3 * STRIPE_WORDS] ^= 1;
        fs::write(cache.path("a").unwrap(), bytes).unwrap();
        assert!(load().is_none());
    }

    #[test]
    fn eviction_spares_recent_and_requested_tables() {
        let (folder, cache) = scratch();
        for (age, key, asked) in [(30, "asked", true), (10, "old", false), (20, "recent", false)] {
            cache.store(key, &[1, 2, 3], asked).unwrap();
            let file = File::options().write(true).open(cache.path(key).unwrap()).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        // Loading a table counts as using it.
        assert!(load(&cache, "recent").is_some());
        make_room(folder.path(), 56, 2 * 56).unwrap();
        let names: Vec<_> = list(folder.path()).unwrap().into_iter().map(|t| t.name).collect();
        assert_eq!(names, ["asked", "recent"]);
    }

    #[test]
    fn a_table_has_one_builder_at_a_time_and_the_claim_leaves_no_file() {
        let (folder, cache) = scratch();
        let effort = Effort::default().with_time_limit(Duration::from_millis(20));
        let claim = |key| Budget::alone(&effort, |budget| cache.claim(key, Duration::ZERO, budget));
        let first = claim("a");
        assert!(first.is_some() && claim("a").is_none() && claim("b").is_some());
        drop(first);
        assert!(claim("a").is_some());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn clearing_leaves_other_files() {
        let (folder, cache) = scratch();
        cache.store("a", &[1], true).unwrap();
        for name in ["notes.table", "tilewise-x.partial", "tilewise-notes.txt"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        assert_eq!(clear(folder.path()).unwrap().len(), 2);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
