//! What the game keeps for speedsolvers.

use serde_json::{Value, json};

use super::{SLIDE, play};
use crate::sandbox::Sandbox;

#[test]
fn a_win_joins_the_history_and_its_averages() {
    let sandbox = Sandbox::new();
    let id = sandbox.run(&format!("read {SLIDE} --format id"), "").out;
    let history = [1, 2, 3, 4].map(|minutes| [minutes * 60_000 + 129, 30, 0]);
    let records = json!({ "wins": 10, "moves": 30, "milliseconds": 60_129, "history": history });
    let profile =
        json!({ "version": 1, "arrows_move_gap": false, "scores": { id.trim(): records } });
    std::fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/profile.json", profile.to_string());

    let mut game = play(&sandbox, SLIDE);
    game.shows("Fastest 1:00.12").send("h").shows("Time 0:01").send("hk");
    // This win is the best of the five, and four minutes the worst.
    game.shows("Solved in 3 moves").shows("Average of 5 2:00.12").shows("Moves a second");
    let saved: Value = serde_json::from_str(&sandbox.read("data/profile.json")).unwrap();
    let hundredths = saved["scores"][id.trim()]["history"][4][0].as_u64().unwrap() / 10;
    let time = format!("0:{:02}.{:02}", hundredths / 100, hundredths % 100);
    game.shows(&format!("Time {time}")).send("t").shows("10 4:00.12 30 0.12");
    game.shows(&format!("11 {time} 2:00.12 3 {:.2}", 300.0 / hundredths as f64));
    game.send("tm").shows("enter a board").send("t").shows("Your next wins");
}
