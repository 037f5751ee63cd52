//! Short IDs are kept in links and saves, so those here must be read and written for ever.

use tilewise::Puzzle;
use tilewise::notation::id;

use super::{check_all, entry, puzzle};

const FROZEN: [(&str, &str); 9] = [
    ("tw12BJIUrb", r#"{"board":"1 2 3/4 0 6/7 5 8"}"#),
    ("tw1yX9w1Y15Rabl", r#"{"board":"0xfe169b4c0a73d852","goal":"blank-first","metric":"multi"}"#),
    ("tw1k3AQSAhx", r#"{"board":"4 1 2/5 0 3","goal":"0 5 4/3 2 1"}"#),
    ("tw10lgzv", r#"{"board":"1 2/3 0","goal":"snail"}"#),
    ("tw1SwAABGAtn", r#"{"board":"00000/00000/00000/00001/00011"}"#),
    (
        "tw1E1hDQzgw",
        r#"{"board":"012/2_1","states":3,"rule":"knight","wrap":true,"goal":"uniform"}"#,
    ),
    ("tw1KAf5_gDAcm", r#"{"board":"255 0/","states":256,"rule":"row-column","goal":"on"}"#),
    ("tw1XAh--iuw8C2MkrqSY2geGwgh", r#"{"board":"000/010/000","puzzle":"merlin"}"#),
    ("tw1SSAASkOPSEAyf", r#"{"board":"1000/0000/0000/0001","buttons":[[0,15],[],[7]]}"#),
];

#[test]
fn version_one_is_frozen() {
    check_all(&FROZEN, |&(frozen, request)| {
        let puzzle = puzzle(request, "");
        let is_kept = id(&puzzle) == frozen && frozen.parse().as_ref() == Ok(&puzzle);
        (!is_kept).then(|| format!("{frozen} is now {}", id(&puzzle)))
    });
}

#[test]
fn an_id_is_read_from_a_link_and_gives_way_to_flags() {
    let (frozen, request) = FROZEN[4];
    for text in [
        format!("#{frozen}"),
        format!("<http://localhost:8000/a?b=c#{frozen}>"),
        format!("example.org#{frozen}"),
        format!("`{frozen}`."),
    ] {
        assert_eq!(puzzle(text, ""), puzzle(request, ""));
    }
    assert_eq!(puzzle(frozen, "goal=on"), puzzle(request, "goal=on"));
}

#[test]
fn a_damaged_or_newer_id_is_refused() {
    let (frozen, _) = FROZEN[1];
    for at in 3..frozen.len() {
        let other = if &frozen[at..=at] == "q" { "r" } else { "q" };
        for damaged in
            [frozen[..at].to_owned(), format!("{}{other}{}", &frozen[..at], &frozen[at + 1..])]
        {
            assert!(
                entry(&damaged, "").puzzle.unwrap_err().cause().contains("damaged"),
                "{damaged}"
            );
        }
    }
    assert!("tw3AAAAaa".parse::<Puzzle>().unwrap_err().cause().contains("newer version"));
}
