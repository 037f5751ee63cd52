//! Keeps a user's text from commanding a terminal.

/// Escapes the characters that could command a terminal or reorder the text around them.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    // No early exit, so that the common case is vectorised.
    if text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
