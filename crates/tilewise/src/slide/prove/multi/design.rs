//! The sets of multi-tile pattern databases that a shape of board can have.

use std::sync::Arc;

use super::patterns::{self, Pattern};
use super::table::Table;
use crate::run::Unknown;
use crate::slide::prove::store::{Booked, Fetch, Spec};
use crate::slide::prove::supply::{Databases, Design, Shape};
use crate::tables::Cache;

const BUILD_NANOSECONDS_A_WORD: u64 = 120;
const LOAD_NANOSECONDS_A_WORD: u64 = 4;
const FEWEST_CACHED_WORDS: u64 = 1 << 18;

/// A pattern for the board and one for its transpose, unless the two are the same.
pub(in crate::slide::prove) struct Coloured(pub(super) Vec<Pattern>);

impl Design for Coloured {
    type Tables = Vec<Arc<Booked<Table>>>;
    const KIND: &str = "multi-tile tables";
    const MOST_CELLS: usize = 16;
    const NODE_NANOSECONDS: u64 = 160;

    fn all(shape: Shape) -> Vec<Self> {
        patterns::sets(shape.size, shape.blank_home).into_iter().map(Self).collect()
    }

    fn names(&self) -> Vec<String> {
        self.0.iter().map(|pattern| pattern.name.clone()).collect()
    }

    fn specs(&self, _: &Cache) -> Vec<Spec> {
        self.0.iter().map(spec).collect()
    }

    fn fetch(&self, fetch: &Fetch) -> Result<Self::Tables, Unknown> {
        let table = |pattern: &Pattern| {
            let (len, wrap) = (|| Some(pattern.words as usize), |bits| Table::new(pattern, bits));
            fetch.table(&spec(pattern), len, wrap, || Table::build(pattern, fetch.budget))
        };
        self.0.iter().map(table).collect()
    }
}

fn spec(&Pattern { ref name, words, .. }: &Pattern) -> Spec {
    Spec {
        key: name.clone(),
        table_bytes: 8 * words,
        index_bytes: 8 * words.min(1 << 20),
        index_nanoseconds: 0,
        scratch_bytes: 8 * words,
        load_nanoseconds: words * LOAD_NANOSECONDS_A_WORD,
        build_nanoseconds: words * BUILD_NANOSECONDS_A_WORD,
        worth_caching: words >= FEWEST_CACHED_WORDS,
    }
}

/// The words of the best table that needs no building.
pub(super) fn size_at_hand(databases: &Databases<Coloured>, cache: &Cache) -> u64 {
    let held = databases.current().map_or(0, |set| set.tables[0].pattern.words);
    let is_cached = |Pattern { name, words, .. }: &Pattern| {
        *words >= FEWEST_CACHED_WORDS && cache.contains(name, *words as usize)
    };
    let mut stronger = databases.designs().iter().filter(|set| set.0[0].words > held);
    stronger.rfind(|set| set.0.iter().all(is_cached)).map_or(held, |set| set.0[0].words)
}
