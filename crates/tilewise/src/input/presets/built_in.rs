//! The presets that come with the library.

use std::sync::{Arc, LazyLock};

use serde_json::value::RawValue;

use crate::input::keys::Preset;

static BUILT_IN: LazyLock<Vec<Arc<Preset>>> = LazyLock::new(|| {
    let read = |list: Vec<&RawValue>| {
        list.into_iter().map(|json| json.get().parse().ok().map(Arc::new)).collect()
    };
    let list = serde_json::from_str(include_str!("presets.json")).ok();
    list.and_then(read).expect("the tests read the built-in presets")
});

/// The built-in presets.
pub fn all() -> impl ExactSizeIterator<Item = &'static Preset> {
    BUILT_IN.iter().map(|preset| &**preset)
}

/// The built-in preset of this name, in either letter case.
pub fn find(name: &str) -> Option<&'static Preset> {
    shared(name).map(|preset| &**preset)
}

pub(super) fn shared(name: &str) -> Option<&'static Arc<Preset>> {
    BUILT_IN.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}
