//! Games that end early, by agreed scores or by proof.

use serde_json::{Value, json};

use super::support::{Desk, json_lines};

const MATCH: &str = "match --engine './qiju --depth 4' --engine './qiju --depth 1' --games 4";

fn last_position(desk: &Desk, game: &Value, flags: &str) -> Value {
    let moves: Vec<_> =
        game["moves"].as_array().unwrap().iter().map(|played| played.as_str().unwrap()).collect();
    json_lines(&desk.output(&format!("solve {flags} --moves '{}' --json", moves.join(" ")))).remove(0)
}

#[test]
fn the_solver_ends_a_game_with_its_value() {
    let desk = Desk::new();
    let results = desk.results(&format!("{MATCH} --adjudicate-solved 14"));
    assert_eq!(results.column("reason"), json!(vec!["solved"; 4]));
    for game in &results.games {
        let solved = last_position(&desk, game, "");
        let position = solved["position"].as_str().unwrap();
        let sign = if position.ends_with('X') { 1.0 } else { -1.0 };
        assert_eq!(
            (position.matches('-').count(), game["score"].as_f64()),
            (14, solved["score"].as_f64().map(|score| sign * score))
        );
    }
    desk.refuses(&format!("{MATCH} --adjudicate-solved 40"), 2, "at most 26 empty squares");
}

#[test]
fn tables_end_a_game_with_their_result() {
    let (desk, command) =
        (Desk::new(), format!("{MATCH} --game field --opening-plies 1 --adjudicate-solved 20"));
    desk.refuses(&command, 1, "no tables of field");
    desk.output("table build --game field");
    for game in &desk.results(&command).games {
        let solved = last_position(&desk, game, "--game field");
        let expected =
            match (solved["result"].as_str().unwrap(), solved["position"].as_str().unwrap().ends_with('X')) {
                ("draw", _) => "draw",
                ("win", true) | ("loss", false) => "black",
                _ => "white",
            };
        assert_eq!((&game["reason"], &game["result"]), (&json!("solved"), &json!(expected)));
    }
}

#[test]
fn both_engines_must_agree_for_as_many_moves_as_asked() {
    let desk = Desk::new();
    let won = desk.results(&format!("{MATCH} --adjudicate-win 6,2"));
    assert_eq!(won.column("reason"), json!(vec!["agreed"; 4]));
    for game in &won.games {
        let scores =
            game["thoughts"].as_array().unwrap().iter().rev().filter_map(|thought| thought["score"].as_f64());
        assert!(scores.take(4).all(|score| score.abs() >= 6.0), "{game}");
    }
    let drawn = desk.results(&format!("{MATCH} --adjudicate-draw 64,1,10"));
    assert!(
        drawn
            .games
            .iter()
            .all(|game| game["result"] == "draw" && game["moves"].as_array().unwrap().len() == 18)
    );
    desk.refuses(&format!("{MATCH} --adjudicate-win -3"), 2, "-3");
}
