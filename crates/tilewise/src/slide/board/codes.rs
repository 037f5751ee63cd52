//! Whatever stands in a cell has a code: 0 for a blank, a tile's own number, or one of these.

/// The code of the first name, in sorted order.
pub(crate) const FIRST_NAME: u32 = 1 << 30;
pub(crate) const WALL: u32 = (1 << 31) - 1;
/// In a goal: any tile, or a blank.
pub(crate) const ANY: u32 = WALL - 1;

/// A code as it is typed.
pub(super) fn label(code: u32, names: &[String]) -> String {
    match code {
        WALL => "#".to_owned(),
        ANY => "?".to_owned(),
        FIRST_NAME.. if let Some(name) = names.get((code - FIRST_NAME) as usize) => name.clone(),
        number => number.to_string(),
    }
}
