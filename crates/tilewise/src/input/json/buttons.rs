//! A fast path for dense wiring, where `buttons` is tens of megabytes of small numbers.
//!
//! The list is read by a loop that knows nothing else, and the JSON parser gets the rest of the
//! request with a token in its place. Anything unusual goes to the parser whole. Without this, the
//! benchmark of dense buttons takes twice as long.

/// Shorter requests are not worth a second parser.
const SMALLEST: usize = 1 << 12;

/// What stands for the list. No board has this cell, so if it turns up as the request's wiring,
/// the list was the request's own and no part of its `id`.
const TOKEN: &[u8] = b"[[4294967295]]";

pub(super) fn is_token(buttons: &[Vec<u32>]) -> bool {
    buttons == [[u32::MAX]]
}

/// The request with a token for its buttons, and the buttons.
pub(super) fn lift(json: &[u8]) -> Option<(Vec<u8>, Vec<Vec<u32>>)> {
    const KEY: &[u8] = b"\"buttons\"";
    if json.len() < SMALLEST {
        return None;
    }
    let (before, value) = json.split_at(memchr::memmem::find(json, KEY)? + KEY.len());
    let mut rest = skip(skip(value, b':')?, b'[')?;
    let mut buttons: Vec<Vec<u32>> = Vec::new();
    loop {
        let list = skip(rest, b'[')?;
        let (list, after) = list.split_at(memchr::memchr(b']', list)?);
        buttons.push(numbers(list)?);
        match skip(&after[1..], b',') {
            Some(next) => rest = next,
            None => {
                return Some(([before, b":", TOKEN, skip(&after[1..], b']')?].concat(), buttons));
            }
        }
    }
}

/// What follows `sign`, if that comes next.
fn skip(json: &[u8], sign: u8) -> Option<&[u8]> {
    json.trim_ascii_start().strip_prefix(&[sign])
}

/// Reads `0,1, 2`.
fn numbers(list: &[u8]) -> Option<Vec<u32>> {
    let mut numbers = Vec::with_capacity(memchr::memchr_iter(b',', list).count() + 1);
    let mut at = 0;
    while at < list.len() {
        while list.get(at) == Some(&b' ') {
            at += 1;
        }
        let (start, mut number) = (at, 0_u32);
        while let Some(digit @ 0..10) = list.get(at).map(|byte| byte ^ b'0') {
            number = number.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        // Nine digits cannot overflow.
        if !(1..=9).contains(&(at - start)) || list.get(at).is_some_and(|&byte| byte != b',') {
            return None;
        }
        numbers.push(number);
        at += 1;
    }
    (!list.ends_with(b",")).then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Request;

    #[test]
    fn agrees_with_the_parser_on_usual_and_unusual_lists() {
        let padding = " ".repeat(SMALLEST);
        let lifted = ["[[0,12],[],[345, 6]]", " [ [1] , [2] ] "];
        let left =
            ["[]", "[[1,]]", "[[1 2]]", "[[1.0]]", "[[-1]]", "[[4294967297]]", "[[1],]", "[[[1]]]"];
        for list in lifted.iter().chain(&left) {
            let own = format!(r#"{{"buttons":{list},{padding}"states":3}}"#);
            assert_eq!(lift(own.as_bytes()).is_some(), lifted.contains(list), "{list}");
            let in_id = format!(r#"{{"id":{{"buttons":{list}}},{padding}"buttons":[[7]]}}"#);
            for json in [own, in_id] {
                let written = |request: Request| serde_json::to_string(&request).unwrap();
                let fast = json.parse::<Request>().ok().map(written);
                assert_eq!(fast, serde_json::from_str(&json).ok().map(written), "{list}");
            }
        }
    }
}
