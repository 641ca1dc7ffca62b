//! `qiju rate`, and engines that join a tournament.

use serde_json::Value;

use super::support::{Desk, json_lines};

fn rate(desk: &Desk, arguments: &str) -> Vec<Value> {
    json_lines(&desk.output(&format!("rate {arguments} --json")))
}

/// Each pairing has the first player's wins, draws and losses.
fn games(pairings: &[(&str, &str, [usize; 3])]) -> String {
    let written = pairings.iter().flat_map(|&(black, white, counts)| {
        let game = move |result| format!("(;GM[2]SZ[8]PB[{black}]PW[{white}]RE[{result}];B[fe])\n");
        ["B+R", "0", "W+R"].into_iter().zip(counts).map(move |(result, count)| game(result).repeat(count))
    });
    written.collect()
}

#[test]
fn ratings_are_those_that_ordo_gives() {
    let desk = Desk::new();
    desk.write("old.sgf", games(&[("Ann", "Bo", [30, 10, 20]), ("Bo", "Cy", [25, 5, 10])]));
    desk.write("new.sgf", games(&[("ANN", "Cy", [14, 2, 4]), ("Di", " cy", [12, 8, 20])]));
    // Ordo 1.2.6 with `-a 2000 -A Ann -z 200.24 -d 17 -s 10000`.
    let expected =
        [("Ann", 2000.0, 0.0), ("Bo", 1942.24, 74.44), ("Cy", 1806.45, 103.51), ("Di", 1736.01, 145.95)];
    for (found, (name, rating, error)) in
        rate(&desk, "old.sgf new.sgf --anchor ann=2000").iter().zip(expected)
    {
        assert_eq!(found["name"], name);
        assert!((found["rating"].as_f64().unwrap() - rating).abs() < 0.1, "{found}");
        assert!((found["error"].as_f64().unwrap() - error).abs() <= 0.05 * error, "{found}");
    }
    desk.refuses("rate old.sgf --anchor Di=0", 1, "nobody is called 'Di'");
}

#[test]
fn an_engine_joins_a_finished_round_robin_and_its_games_count_once() {
    let desk = Desk::new();
    let engines =
        |count| String::from_iter((1..=count).map(|depth| format!(" --engine './qiju --depth {depth}'")));
    let play =
        |count, flags| desk.results(&format!("match --game othello-6 --games 4{} {flags}", engines(count)));
    let (first, joined) = (play(3, "--out league"), play(4, "--out league --records league.sgf"));
    assert_eq!((&first.games[..], joined.games.len()), (&joined.games[..12], 24));
    let summary = joined.untimed().1;
    assert_eq!(summary, play(4, "").untimed().1);

    let list = rate(&desk, "league league.sgf");
    for engine in summary["engines"].as_array().unwrap() {
        let rated = list.iter().find(|player| player["name"] == engine["name"]).unwrap();
        assert_eq!((&rated["rating"], &rated["games"]), (&engine["rating"], &engine["games"]));
    }
    desk.write("other.sgf", games(&[("Ann", "Bo", [1, 0, 1])]));
    desk.refuses("rate league other.sgf", 1, "choose with --game");
    assert_eq!(rate(&desk, "league other.sgf --game othello-6"), list);
}
