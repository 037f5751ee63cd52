//! What all screens share.

use tilewise::game::Profile;

use super::store::Store;
use super::worker::Worker;

pub(super) struct Context {
    pub(super) store: Store,
    pub(super) profile: Profile,
    pub(super) worker: Worker,
}

impl Context {
    pub(super) fn new(worker: Worker) -> Self {
        let mut store = Store::open();
        Self { profile: store.profile(), store, worker }
    }

    /// Changes the profile on disk, or failing that in memory.
    pub(super) fn update_profile(&mut self, mut change: impl FnMut(&mut Profile)) {
        match self.store.update(&mut change) {
            Some(profile) => self.profile = profile,
            None => change(&mut self.profile),
        }
    }
}
