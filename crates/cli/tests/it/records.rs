//! The history of wins, on top of the scores that the first release saved.

use std::time::Duration;

use tilewise::Move;
use tilewise::game::{Average, Game, Profile};

fn won(milliseconds: u64, has_help: bool) -> Game {
    let mut game = Game::new("1 2 3/0 4 5/7 8 6".parse().unwrap()).unwrap();
    game.add_time(Duration::from_millis(milliseconds));
    game.set_guided(has_help);
    [4, 5, 6].into_iter().for_each(|tile| game.play(Move::Tile(tile)).unwrap());
    game
}

#[test]
fn released_scores_gain_a_history_and_lose_nothing() {
    let mut profile = Profile::load(include_str!("first_release/data/profile.json")).unwrap();
    let board = won(0, false).start().clone();
    let old = profile.best(&board, None).unwrap();
    assert_eq!((profile.history(&board, None), old.average_of_5), (vec![], None));

    let times = Vec::from_iter((0..150_u64).map(|n| 600_000 + n * n * 7919 % 100_003));
    let has_help = |n: usize| n.is_multiple_of(9);
    times.iter().enumerate().for_each(|(n, &time)| _ = profile.record(&won(time, has_help(n))));
    let mut again = won(1, false);
    again.restart();
    while again.redo() {}
    profile.record(&again);

    let average = |last: usize, count: usize| {
        let counted = |n: usize| if has_help(n) { f64::INFINITY } else { (times[n] / 10) as f64 };
        let mut sorted = Vec::from_iter((last + 1 - count..=last).map(counted));
        sorted.sort_by(f64::total_cmp);
        let mean = sorted[1..count - 1].iter().sum::<f64>() / (count - 2) as f64;
        if mean.is_finite() {
            Average::Milliseconds(10 * mean.round() as u64)
        } else {
            Average::Dnf
        }
    };
    let profile = Profile::load(&profile.save()).unwrap();
    let (history, best) = (profile.history(&board, None), profile.best(&board, None).unwrap());
    assert_eq!(history.len(), 100);
    for (win, n) in history.iter().zip((0..150).rev()) {
        assert_eq!((win.number, win.milliseconds, win.moves), (n as u64 + 2, times[n], 3));
        assert_eq!([win.average_of_5, win.average_of_12], [5, 12].map(|it| Some(average(n, it))));
    }
    let least = |count| (count - 1..150).filter_map(|n| average(n, count).milliseconds()).min();
    assert_eq!([best.average_of_5, best.average_of_12], [5, 12].map(least));
    assert_eq!((best.wins, best.moves, best.milliseconds), (151, old.moves, old.milliseconds));
    assert!(profile.arrows_move_gap());
}
