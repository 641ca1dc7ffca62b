use qiju_core::game::Move;
use qiju_core::notation::{write_move, write_moves};
use qiju_core::render::svg::numbers;
use qiju_core::variant::{GameLine, all_games, built_in_game};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::*;

fn host() -> Host {
    let options = Options { threads: 1, hash_mib: 1, ..Options::default() };
    let invitations = vec![Invitation { link: String::new(), code: String::new() }];
    Host::new(Setting { options, invitations, ..Setting::default() })
}

fn request(body: Value) -> String {
    json!({ "language": "en", "body": body }).to_string()
}

fn reply(host: &Host, body: Value) -> Value {
    let is_of_records = ["open", "list", "record", "problems", "explore", "imitate", "write"]
        .iter()
        .any(|name| body.get(name).is_some());
    let answer = if is_of_records { Host::consult } else { Host::ask };
    serde_json::from_str(&answer(host, &request(body))).unwrap()
}

fn done(mut reply: Value) -> Value {
    assert!(reply.get("done").is_some(), "{reply}");
    reply["done"].take()
}

fn ask(host: &Host, body: Value) -> Value {
    done(reply(host, body))
}

fn think(host: &Host, body: Value) -> Value {
    done(serde_json::from_str(&host.think(&request(body), &|| false, &mut |_| {})).unwrap())
}

fn line(game: &str, moves: &str) -> Value {
    json!({ "game": { "id": game }, "start": null, "moves": Vec::from_iter(moves.split_whitespace()) })
}

fn open(host: &Host, game: &str, text: &str) -> Value {
    let base64 = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, text);
    reply(host, json!({ "open": { "game": { "id": game }, "name": "file", "base64": base64 } }))
}

/// The reply to the last of the taps on these points, each of which has gone on from the one before.
fn tap(host: &Host, game: &str, moves: &str, names: &str) -> Value {
    let points = &ask(host, json!({ "game": { "game": { "id": game }, "turns": 0 } }))["picture"]["names"];
    names.split(' ').fold(Value::Null, |reply, name| {
        let mut taps = reply["entry"]["taps"].as_array().cloned().unwrap_or_default();
        taps.push(points.as_array().unwrap().iter().position(|point| point == name).unwrap().into());
        ask(host, json!({ "tap": { "line": line(game, moves), "taps": taps } }))
    })
}

#[test]
fn every_move_of_every_game_can_be_tapped_with_its_victims_in_any_order() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for variant in all_games() {
        let mut line = GameLine::new(variant.into());
        while let Some(&chosen) = line.legal_moves().choose(&mut random).filter(|_| line.moves().len() < 80) {
            let layout = &line.spec().layout;
            for legal in line.legal_moves().sample(&mut random, 6).filter(|&&legal| legal != Move::PASS) {
                let points = Vec::from_iter(legal.path().iter().chain(legal.victims().iter().rev()).copied());
                let mut taps: Vec<usize> = serde_json::from_value(numbers(layout, &points)).unwrap();
                let tap = |taps: &[usize]| taps::tap(&line, taps, Language::ENGLISH).ok().unwrap();
                for count in 1..taps.len() {
                    assert!(
                        tap(&taps[..count])["entry"]["targets"]
                            .as_array()
                            .unwrap()
                            .contains(&taps[count].into())
                    );
                }
                if tap(&taps)["entry"]["mayStop"] == true {
                    taps.extend(taps.last().copied());
                }
                assert_eq!(tap(&taps)["played"], write_move(layout, legal), "{}", line.spec().id);
            }
            // No tap is an error, wherever it falls.
            for [first, second] in (0..8).map(|_| {
                [(); 2].map(|()| rand::RngExt::random_range(&mut random, 0..layout.points().count()))
            }) {
                let reply = taps::tap(&line, &[first], Language::ENGLISH).ok().unwrap();
                assert!(
                    reply["entry"].is_null() || taps::tap(&line, &[first, second], Language::ENGLISH).is_ok()
                );
            }
            line.play(chosen).unwrap();
        }
    }
}

#[test]
fn a_wrong_tap_is_told_why_and_keeps_what_was_begun() {
    let host = host();
    let mill = "a1 b2 d1 d2";
    for (game, moves, taps, why) in [
        ("othello", "", "a1", "it flips no disc"),
        ("othello", "", "e4", "e4 is occupied"),
        ("tiger", "", "a4", "choose one of your pieces first"),
        ("tiger", "", "c5 c1", "the piece on c5 cannot go that way to c1"),
        ("six", "", "a4", "the piece on a4 has no move now"),
        ("morris", mill, "g1 a1", "there is no enemy on a1"),
    ] {
        let reply = tap(&host, game, moves, taps);
        assert_eq!(reply["refusal"], why);
        assert_eq!(reply["entry"].is_null(), !taps.contains(' '));
    }
    assert_eq!(tap(&host, "tiger", "", "c4")["played"], "c5-c4");
    assert_eq!(tap(&host, "six", "", "a3 d3 d3")["entry"], Value::Null);
    assert_eq!(tap(&host, "morris", mill, "g1 d2")["played"], "g1xd2");
}

#[test]
fn a_game_is_never_a_path_and_bad_requests_are_refused_with_their_cause() {
    let host = host();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/games/04-tiger.toml");
    assert!(std::path::Path::new(path).is_file());
    let error = |body| reply(&host, body)["error"].as_str().unwrap().to_owned();
    assert!(error(json!({ "game": { "game": { "id": path }, "turns": 0 } })).starts_with("There is no game"));
    assert!(
        error(json!({ "view": { "line": line("othello", "f5 f5") } })).contains("f5 is occupied (move 2)")
    );
    assert!(
        error(json!({ "view": { "line": line("tiger", &"c5-c4 ".repeat(10_001)) } }))
            .contains("at most 10000")
    );
    assert!(error(json!({ "tap": { "line": line("tiger", ""), "taps": [999] } })).contains("begin no move"));
    assert!(error(json!({ "fly": {} })).contains("unknown variant `fly`"));
    let file = built_in_game("wolves").unwrap().spec().text.replace("b5..d5", "b9");
    let faulty = reply(&host, json!({ "game": { "game": { "file": file }, "turns": 0 } }));
    assert_eq!(faulty["line"], 1 + file.lines().position(|line| line.contains("b9")).unwrap());
}

#[test]
fn records_are_counted_in_any_mirror_image_and_a_player_is_imitated() {
    let host = host();
    let games =
        "black,white,moves,result\nAnn,Bo,f5d6c3,1-0\nAnn,Bo,d3c5,0-1\nBo,Ann,f5f6,1-0\nBo,Ann,f5f5,1-0\n";
    let opened = done(open(&host, "othello", games));
    assert_eq!([&opened["count"], &opened["failures"], &opened["players"][0][1]], [3, 1, 3]);
    let explore = |moves| {
        ask(&host, json!({ "explore": { "collection": opened["id"], "line": line("othello", moves) } }))
    };
    assert_eq!(explore(""), json!([{ "move": "f5", "games": 3, "results": [2, 0, 1] }]));
    assert_eq!(
        explore("e6"),
        json!([{ "move": "f4", "games": 2, "results": [1, 0, 1] }, { "move": "f6", "games": 1, "results": [0, 0, 1] }])
    );
    let imitate = |moves| {
        ask(
            &host,
            json!({ "imitate": { "collection": opened["id"], "line": line("othello", moves), "player": "Ann" } }),
        )
    };
    assert_eq!([&imitate("d3")["move"], &imitate("f5 f6")], [&json!("c3"), &Value::Null]);
    assert_eq!(ask(&host, json!({ "list": { "collection": opened["id"], "search": "nobody" } }))["count"], 0);
    assert_eq!(reply(&host, json!({ "problems": { "collection": "gone" } }))["isForgotten"], true);
    assert!(open(&host, "othello", "f5f5")["error"].as_str().unwrap().contains("file:1: illegal move"));
}

#[test]
fn a_saved_game_opens_as_it_was() {
    let (host, played) = (host(), line("tiger", "c5-c4 b4-b3"));
    let heading = json!({ "players": ["<b>]李明", "Bo"] });
    let ending = json!({ "loser": 0, "isOnTime": false });
    let written = ask(
        &host,
        json!({ "write": { "line": played, "heading": heading, "comments": ["", "why?"], "ending": ending, "format": "sgf" } }),
    );
    let opened = done(open(&host, "othello", written["text"].as_str().unwrap()));
    let record = ask(&host, json!({ "record": { "collection": opened["id"], "index": 0 } }));
    assert_eq!([&record["line"], &record["heading"]["players"]], [&played, &heading["players"]]);
    assert_eq!([&record["comments"][1], &record["heading"]["result"]], ["why?", "W+R"]);
}

#[test]
fn a_proof_says_which_moves_throw_the_result_away_and_a_drill_agrees() {
    let host = host();
    let analysis = think(&host, json!({ "analyse": { "line": line("othello-4", "a2") } }));
    assert_eq!(analysis["result"], -1);
    let rows = analysis["rows"].as_array().unwrap();
    assert!(rows.iter().any(|row| row["throwsAway"] == true) && rows[0]["mark"][2] == "+10");
    for row in rows {
        let moves = format!("a2 {}", row["mark"][0].as_str().unwrap());
        let verdict = think(&host, json!({ "judge": { "line": line("othello-4", &moves) } }));
        assert_eq!([&verdict["score"], &verdict["throwsAway"]], [&row["mark"][2], &row["throwsAway"]]);
        assert_eq!(verdict["isRight"], row["mark"][2] == "+10");
    }
}

#[test]
fn clocks_are_worked_out_from_the_moves() {
    let left = |control| {
        let timing = json!({ "control": control, "used": [0, 7000, 4000] });
        ask(&host(), json!({ "view": { "line": line("othello", "f5 d6 c3"), "timing": timing } }))["clocks"]
            .take()
    };
    assert_eq!(left("60+2"), json!({ "left": [62_000, 57_000], "least": 0 }));
    assert_eq!(left("5..25"), json!({ "left": [25_000, 25_000], "least": 5000 }));
}

#[test]
fn only_those_who_sit_at_a_table_play_there_and_each_in_turn() {
    let host = host();
    let room = ask(&host, json!({ "openRoom": { "game": { "id": "round" }, "side": 1, "token": "ann" } }));
    let visit = |token, act| reply(&host, json!({ "visit": { "room": room, "token": token, "act": act } }));
    let start = GameLine::new(built_in_game("round").unwrap().into());
    let first =
        json!({ "move": { "ply": 0, "played": write_moves(&start.spec().layout, &start.legal_moves())[0] } });
    let plies = |token| done(visit(token, first.clone()))["line"]["moves"].as_array().unwrap().len();
    assert_eq!(plies("ann"), 0);
    assert_eq!(
        [&done(visit("bo", json!("join")))["side"], &done(visit("cy", json!("join")))["side"]],
        [&json!(0), &Value::Null]
    );
    assert_eq!([plies("bo"), plies("ann"), plies("ann")], [0, 1, 1]);
    assert_eq!(visit("cy", json!("resign"))["error"], "You are not playing at this table.");
    assert_eq!(done(visit("bo", json!("resign")))["ending"]["loser"], 0);
    assert_eq!(done(visit("bo", json!("again")))["line"]["moves"].as_array().unwrap().len(), 1);
    assert_eq!(done(visit("ann", json!("again")))["side"], 0);
}
