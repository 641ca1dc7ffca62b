//! Engines that speak NBoard and UGI.

use serde_json::json;

use super::support::Desk;

const TWINS: &str = "match --engine './qiju --threads 1 --no-book' --engine './qiju --threads 1 --no-book'";

#[test]
fn qiju_plays_whole_games_over_each_protocol() {
    let desk = Desk::new();
    for (game, protocols) in [
        ("othello-6", "nboard --protocol ugi"),
        ("othello-octagon", "nboard"),
        ("anti-othello", "gtp --protocol nboard"),
        ("round", "ugi"),
        ("morris", "ugi --protocol gtp"),
    ] {
        let flags = format!("--games 2 --depth 1 --opening-plies 2 --game {game} --protocol {protocols}");
        let summary = desk.results(&format!("{TWINS} {flags}")).summary;
        let faults = [0, 1].map(|engine| summary["engines"][engine]["faults"].clone());
        assert_eq!((&summary["games"], faults), (&json!(2), [json!({}), json!({})]), "{game}");
    }
}

#[test]
fn what_a_protocol_cannot_do_stops_the_match_before_it_starts() {
    let desk = Desk::new();
    for (flags, status, cause) in [
        ("--protocol uci", 2, "expected the protocol gtp, nboard or ugi, found 'uci'"),
        ("--protocol gtp --protocol ugi --protocol ugi", 2, "one for each --engine"),
        ("--protocol nboard --game six", 1, "NBoard knows only the built-in Othello boards"),
        ("--protocol nboard --option depth=deep", 1, "it reported the error"),
        ("--protocol ugi --option hash=lots", 1, "it reported the error"),
    ] {
        desk.refuses(&format!("{TWINS} {flags}"), status, cause);
    }
}
