use crate::common::{Gtp, command, json};

fn start() -> Gtp {
    let mut engine = Gtp::start(command(&[]));
    engine.send("ugi\nsetoption name Threads value 1\nsetoption name hash value 4\nisready");
    assert!(engine.until("readyok").contains(&"ugiok".to_owned()));
    engine
}

fn query(engine: &mut Gtp, question: &str) -> String {
    engine.send(&format!("query {question}"));
    engine.line().strip_prefix("response ").unwrap().to_owned()
}

#[test]
fn every_game_is_played_to_the_result_that_the_rules_give() {
    let mut engine = start();
    for game in json(&["games"]) {
        let (id, mut moves) = (game["id"].as_str().unwrap(), Vec::<String>::new());
        engine.send(&format!("setoption name Game value {id}\nuginewgame"));
        while query(&mut engine, "gameover") == "false" {
            assert_eq!(query(&mut engine, "p1turn"), (moves.len() % 2 == 0).to_string());
            engine.send(if moves.len() % 2 == 0 { "go depth 3" } else { "go nodes 1" });
            moves.push(engine.until("bestmove").pop().unwrap()["bestmove ".len()..].to_owned());
            engine.send(&format!("position startpos moves {}", moves.join(" ")));
        }
        let shown = json(&["show", "--game", id, "--moves", &moves.join(" ")]).remove(0);
        let expected = match (shown["result"].as_str().unwrap().split(' ').next().unwrap(), id == "round") {
            ("draw", _) => "draw",
            ("black", false) | ("white", true) => "p1win",
            _ => "p2win",
        };
        assert_eq!(query(&mut engine, "result"), expected, "{id}");
    }
}

#[test]
fn an_endless_search_answers_isready_and_waits_for_stop() {
    let mut engine = start();
    for position in ["startpos".to_owned(), format!("fen XO{} X", "-".repeat(62))] {
        engine.send(&format!("position {position}\ngo infinite"));
        engine.until("info depth");
        for _ in 0..2 {
            engine.send("unknown words\nisready");
            assert!(engine.until("readyok").iter().all(|line| !line.starts_with("bestmove")));
        }
        engine.send("stop");
        engine.until("bestmove");
    }
}

#[test]
fn every_limit_ends_a_search_and_a_bad_position_changes_nothing() {
    let mut engine = start();
    engine.send("setoption name MultiPV value 2\nposition startpos moves f5\nposition startpos moves a1");
    assert!(engine.line().starts_with("info string error: illegal move"));
    for limits in [
        "depth 3",
        "nodes 500",
        "movetime 20",
        "p1time 9999999 p2time 300 p1inc 0 p2inc 10",
        "p2time -5 movestogo 1",
    ] {
        engine.send(&format!("go {limits}"));
        let lines = engine.until("bestmove");
        assert!(lines[1].starts_with("info depth 1 multipv 2 score cp "), "{lines:?}");
        assert!(["f4", "d6", "f6"].contains(&&lines.last().unwrap()["bestmove ".len()..]));
    }
}
