//! The library's sentences in a game's own terms.

/// `text` with "gap", which is what the games call it, for "blank". Names such as `blank-last` and
/// a user's quoted words stay as they are.
pub fn for_players(text: &str) -> String {
    let word = |word: &str| match word.strip_prefix("blank") {
        Some(end @ ("" | "s" | "'s" | "," | "." | ":" | ";")) => format!("gap{end}"),
        _ => word.to_owned(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_noun_is_replaced() {
        let text = "'blank' is no blank, and the blank's goal is blank-last";
        assert_eq!(super::for_players(text), "'blank' is no gap, and the gap's goal is blank-last");
    }
}
