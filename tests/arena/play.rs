//! Pairings, openings and the ways in which a game ends.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value, json};

use super::support::{Desk, json_lines};

const TWINS: &str = "match --engine ./qiju --engine ./qiju --name a --name b --depth 1 --hash 1";

fn opening(game: &Value) -> &[Value] {
    &game["moves"].as_array().unwrap()[..game["opening_plies"].as_u64().unwrap() as usize]
}

#[test]
fn every_game_is_played_without_a_fault() {
    let desk = Desk::new();
    for game in json_lines(&desk.output("games --json")) {
        let summary =
            desk.results(&format!("{TWINS} --games 2 --opening-plies 2 --game {}", game["id"])).summary;
        let faults = [0, 1].map(|engine| summary["engines"][engine]["faults"].clone());
        assert_eq!((&summary["games"], faults), (&json!(2), [json!({}), json!({})]), "{game}");
    }
}

#[test]
fn a_game_file_reaches_the_engines() {
    let desk = Desk::new();
    let rules = include_str!("../../assets/games/09-four.toml");
    desk.write("my game.toml", rules.replace("id = \"four\"", "id = \"mine\""));
    let results = desk.results(&format!("{TWINS} --games 2 --max-moves 1 --game 'my game.toml' --out run"));
    assert_eq!(results.column("reason"), json!(["move-limit", "move-limit"]));
    assert!(desk.read("run/match.json").contains("\"game\":\"mine\""));
}

#[test]
fn pairs_share_an_opening_and_swap_colours() {
    let desk = Desk::new();
    let results = desk.results(&format!("{TWINS} --games 40 --game othello-6 --concurrency 2"));
    for pair in results.games.chunks(2) {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        assert_eq!([&pair[0]["black"], &pair[1]["black"]], ["a", "b"]);
    }
    assert_eq!(results.games.iter().map(opening).collect::<HashSet<_>>().len(), 20);
    let won = |game: &&Value| game[game["result"].as_str().unwrap()] == "a";
    assert_eq!(results.summary["wins"], results.games.iter().filter(won).count());
    for game in &results.games {
        let lead = game["score"].as_i64().unwrap().signum();
        assert_eq!(game["result"], ["white", "draw", "black"][(lead + 1) as usize]);
    }
}

#[test]
fn openings_keep_the_order_of_their_file_on_request() {
    let desk = Desk::new();
    let listed = ["f5 d6", "f5 f6", "f5 f4", "d3 c3", "c4 e3", "e6 f4"];
    desk.write("openings", listed.join("\n"));
    let command = format!("{TWINS} --openings openings --games 12 --max-moves 1");
    let played = |flags: &str| {
        let games = desk.results(&format!("{command} {flags}")).games;
        games.iter().step_by(2).map(|game| Value::from(opening(game))).collect::<Vec<_>>()
    };
    let listed = listed.map(|moves| Value::from_iter(moves.split(' ')));
    assert_eq!(played("--in-order"), listed);
    assert_ne!(played("--out run"), listed);
    desk.refuses(&format!("{command} --in-order --out run"), 1, "6 from a file in order");
}

#[test]
fn a_shuffle_ends_by_repetition() {
    let engines = "--engine ./qiju --engine ./qiju --depth 6 --hash 1";
    let results = Desk::new().results(&format!("match {engines} --game qu --games 2 --position start"));
    assert_eq!(results.column("reason"), json!(["repetition", "repetition"]));
    assert_eq!(results.summary["draws"], 2);
}

#[test]
fn a_round_robin_has_every_pairing_and_a_gauntlet_only_the_first_engines() {
    let desk = Desk::new();
    let three = format!("{TWINS} --engine './qiju --depth 4' --name c --game othello-6 --games 10");
    let robin = desk.results(&three).summary;
    let ratings = [0, 1, 2].map(|engine| robin["engines"][engine]["rating"].as_f64().unwrap());
    assert!(robin["games"] == 30 && ratings[2] > ratings[0].max(ratings[1]), "{robin}");
    let gauntlet = desk.results(&format!("{three} --gauntlet")).summary;
    assert!(gauntlet["games"] == 20 && gauntlet["engines"][1]["points_against"][2].is_null(), "{gauntlet}");
    let table = desk.output(&three);
    assert!(table.lines().any(|line| line.starts_with("1  c ") && line.ends_with("/10")), "{table}");
}

#[test]
fn an_early_move_is_held_back() {
    let started = std::time::Instant::now();
    let results = Desk::new()
        .results(&format!("{TWINS} --game round --games 1 --opening-plies 0 --max-moves 4 --time 0.3..60"));
    assert_eq!(results.column("reason"), json!(["move-limit"]));
    assert!(started.elapsed().as_secs_f64() >= 1.2);
}

#[test]
#[ignore = "needs gtp-rhino, from the Debian package grhino"]
fn gtp_rhino_plays_through_passes_positions_and_clocks() {
    let rhino = Some("/usr/games/gtp-rhino").filter(|path| Path::new(path).exists()).unwrap_or("gtp-rhino");
    let desk = Desk::new();
    let rivals = format!("match --engine './qiju --depth 1' --engine '{rhino} --level 1'");
    let position = "--------/--------/--XXX---/---OXO--/---OXO--/-----X--/--------/-------- O";
    desk.write("book", format!("d3c3b3b2f5a3a1c1\n{position}\n"));
    for clock in ["--time 60.5", "--clock 600.5+0.5", "--clock 0.5 --byo-yomi 600/5"] {
        let results = desk.results(&format!("{rivals} --openings book --games 4 {clock}"));
        assert_eq!(results.column("reason"), json!(vec!["rules"; 4]), "{:?}", results.games);
        assert!(results.games.iter().any(|game| game["moves"][8] == "pass"));
    }
    desk.refuses(&format!("{rivals} --game tiger"), 1, "refused 'set_game tiger'");
    desk.refuses(&format!("{rivals} --game othello-10"), 1, "refused 'boardsize 10'");
}
