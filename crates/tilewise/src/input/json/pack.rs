//! The levels of a pack in someone's own JSON.

use serde_json::value::RawValue;

use super::read::{members, side};
use crate::input::keys::Key;

/// How many objects and lists deep the levels may lie.
const MOST_DEPTH: usize = 6;

type Member<'a> = (String, &'a RawValue);

/// The objects within `pack` that have `key`, if it has none itself. Each comes with its offset,
/// and with the settings of the objects round it.
pub(crate) fn levels(pack: &[u8], key: &str) -> Vec<(usize, Vec<u8>)> {
    let placed = |(json, outer): (&[u8], Vec<Member>)| {
        let offset = json.as_ptr().addr() - pack.as_ptr().addr();
        let Some(open) = json.strip_suffix(b"}") else { return (offset, json.to_vec()) };
        let added = outer.iter().map(|(name, value)| format!(",\"{name}\":{value}"));
        (offset, [open, added.collect::<String>().as_bytes(), b"}"].concat())
    };
    holders(pack, key, &[], MOST_DEPTH).into_iter().map(placed).collect()
}

fn holders<'a>(
    json: &'a [u8],
    key: &str,
    outer: &[Member<'a>],
    depth: usize,
) -> Vec<(&'a [u8], Vec<Member<'a>>)> {
    let members = members(json);
    let lacks = |(name, _): &&Member| members.iter().all(|(own, _)| own != name);
    let mut settings: Vec<_> = outer.iter().filter(lacks).cloned().collect();
    if members.iter().any(|(name, _)| name == key) {
        return vec![(json, settings)];
    }
    let has_object = |value: &&RawValue| depth > 0 && value.get().contains('{');
    let is_setting = |(name, value): &&Member| {
        let is_shared = |key| !matches!(key, Key::Id | Key::Board | Key::Solution);
        (Key::from_name(name).is_some_and(is_shared) || side(name).is_some()) && !has_object(value)
    };
    settings.extend(members.iter().filter(is_setting).cloned());
    let within = |value: &'a RawValue| holders(value.get().as_bytes(), key, &settings, depth - 1);
    let items = serde_json::from_slice::<Vec<&RawValue>>(json).unwrap_or_default();
    let items: Vec<_> = items.into_iter().filter(has_object).map(|it| (it, within(it))).collect();
    let has_levels = items.iter().any(|(_, levels)| !levels.is_empty());
    // An item that lacks the key among those that have it is a broken level, and must be reported.
    let of_items = items.into_iter().flat_map(|(item, levels)| match levels.is_empty() {
        true => Vec::from_iter(has_levels.then(|| (item.get().as_bytes(), Vec::new()))),
        false => levels,
    });
    let values = members.iter().map(|&(_, value)| value).filter(has_object);
    values.flat_map(within).chain(of_items).collect()
}
