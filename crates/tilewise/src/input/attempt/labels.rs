//! The labels that part a pasted text, as in `Scramble: ... Solution (7 moves): ...`.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Scramble,
    Solution,
    /// The solution, unless something else is: then it is the solution's length.
    Moves,
    /// What a timer or a pupil adds.
    Aside,
}

/// A label, and the text from there to the next.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) label: Label,
    pub(super) start: usize,
    pub(super) value: Range<usize>,
}

const MARKUP: [char; 8] = [' ', '\t', '\r', '\n', '*', '#', '>', '-'];

pub(super) fn fields(text: &str) -> Vec<Field> {
    let (mut fields, mut offset) = (Vec::<Field>::new(), 0);
    for line in text.split_inclusive('\n') {
        for (label, place) in labels(line) {
            let start = offset + place.start;
            fields.last_mut().into_iter().for_each(|last| last.value.end = start);
            fields.push(Field { label, start, value: offset + place.end..text.len() });
        }
        offset += line.len();
    }
    fields
}

/// The one field that holds the moves.
pub(super) fn solution(fields: &[Field]) -> Option<&Field> {
    let all = |label| Vec::from_iter(fields.iter().filter(|field| field.label == label));
    match (&all(Label::Solution)[..], &all(Label::Moves)[..]) {
        ([only], _) | ([], [only]) => Some(only),
        _ => None,
    }
}

fn labels(line: &str) -> Vec<(Label, Range<usize>)> {
    let (mut found, mut from) = (Vec::new(), 0);
    for (colon, _) in line.match_indices([':', '=']) {
        let head = without_brackets(line[from..colon].trim_end_matches(MARKUP));
        let before = head.trim_end_matches(char::is_alphabetic);
        if let Some(label) = meaning(&head[before.len()..]) {
            // As in "My solution".
            let is_word = |c: char| c.is_alphabetic() || MARKUP.contains(&c) || c == '\'';
            let start = if from == 0 && before.chars().all(is_word) { 0 } else { before.len() };
            let end = line.len() - line[colon + 1..].trim_start_matches('*').len();
            found.push((label, from + start..end));
        }
        from = colon + 1;
    }
    // A heading needs no colon.
    let words = line.trim_start_matches(MARKUP);
    let rest = words.trim_start_matches(char::is_alphabetic);
    match meaning(&words[..words.len() - rest.len()]) {
        Some(label @ (Label::Scramble | Label::Solution)) if from == 0 => {
            vec![(label, 0..line.len() - rest.trim_start_matches('*').len())]
        }
        _ => found,
    }
}

fn without_brackets(head: &str) -> &str {
    let open = head.rfind(['(', '[']).filter(|_| head.ends_with([')', ']']));
    open.map_or(head, |open| head[..open].trim_end_matches(MARKUP))
}

fn meaning(word: &str) -> Option<Label> {
    Some(match word.to_ascii_lowercase().as_str() {
        "scramble" | "board" | "puzzle" | "start" => Label::Scramble,
        "solution" | "answer" => Label::Solution,
        "moves" | "presses" => Label::Moves,
        "time" | "tps" | "movecount" | "length" | "name" | "date" | "class" => Label::Aside,
        _ => return None,
    })
}
