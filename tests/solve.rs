//! `solve --all-moves` and `--check`, and batches in a pipeline.

use serde_json::{Value, json};

use crate::common::{Gtp, Ran, command, json, run, run_with};

/// Worth -16, by e1 or a7.
const ENDGAME: &str = "XXOO--X-/OOXOOX--/OXXXOXXX/OXOOOOXX/OOOOOOOX/OXXOOOX-/-XOOXXXX/-OOOOOOO X";
/// In `field`, a win in 5 by a1-a2 or c1-c2.
const FIELD: &str = "O-O/---/X-X O";

fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

fn all_moves(flags: &[&str]) -> Vec<Value> {
    json(&[&["solve", "--all-moves"], flags].concat())[0]["moves"].as_array().unwrap().clone()
}

fn check(flags: &[&str], position: &str, answers: &[&str]) -> Ran {
    let file: String = answers.iter().map(|answer| format!("{position}; {answer}\r\n")).collect();
    run_with(&[&["solve", "-", "--check"], flags].concat(), file)
}

#[test]
fn every_move_is_worth_what_solving_its_position_gives() {
    for (game, position) in [("othello", ENDGAME), ("field", FIELD), ("field", "-O-/-OX/X-- X")] {
        let start = ["--game", game, "--position", position];
        let moves = all_moves(&start);
        let legal = json(&[&["show"], &start[..]].concat()).remove(0)["legal_moves"].clone();
        assert_eq!(moves.len(), legal.as_array().unwrap().len());
        for found in &moves {
            let played = found["move"].as_str().unwrap();
            let reply = json(&[&["solve", "--moves", played], &start[..]].concat()).remove(0);
            let results = [&found["result"], &reply["result"]].map(|result| result.as_str().unwrap());
            assert!(matches!(results, ["win", "loss"] | ["loss", "win"] | ["draw", "draw"]), "{found}");
            assert_eq!(found["score"].as_i64(), reply["score"].as_i64().map(|score| -score));
            assert_eq!(found["plies"].as_i64(), reply["plies"].as_i64().map(|plies| plies + 1));
            assert_eq!(found["pv"][0], played);
        }
    }
    let moves = all_moves(&["--position", ENDGAME]);
    assert_eq!(column(&moves[..2], "score"), json!([-16, -16]));
    assert!(moves.is_sorted_by_key(|found| -found["score"].as_i64().unwrap()));
    assert!(all_moves(&["--game", "othello-4", "--position", "XXXX/XXXX/XXXX/XXX- O"]).is_empty());
}

#[test]
fn a_limit_holds_for_all_the_moves_together() {
    let solved = json(&["solve", "--all-moves", "--nodes", "3000", "--threads", "1"]).remove(0);
    assert_eq!(column(solved["moves"].as_array().unwrap(), "result"), json!(vec!["unknown"; 4]));
    assert!(solved["nodes"].as_u64().unwrap() < 4000);
}

#[test]
fn a_check_passes_on_each_way_to_write_the_right_answer() {
    let answers =
        ["E1:-16; A7:-16; --:-127;", "a7: −16 % hard", "-16", "-16; e1 a7", "loss", "source: a book"];
    for flags in [&[][..], &["--all-moves"], &["--wld"], &["--wld", "--all-moves"]] {
        let ran = check(flags, ENDGAME, &answers);
        assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
        assert!(ran.stdout.contains("total: 5 agree, 0 differ, 0 unproven, 1 with no answer"));
    }
    let answers = ["win 5; a1-a2 c1-c2", "win", "a1-a2:win 5"];
    assert_eq!(check(&["--game", "field", "--all-moves"], FIELD, &answers).status, 0);
}

#[test]
fn a_check_names_each_difference() {
    let answers = ["-14", "E1:-16; A7:-18", "E1:-16; A1:-20", "-16; e1", "-16; e1 a7 h1", "E1:-16"];
    let ran = check(&["--all-moves", "--json"], ENDGAME, &answers);
    let expected = json!([
        ["the value is -16, not -14"],
        ["a7 is -16, not -18"],
        ["a1 is illegal"],
        ["a7 is a best move too"],
        ["h1 is illegal"],
        []
    ]);
    assert_eq!((ran.status, column(&ran.objects(), "differences")), (1, expected));
    assert!(ran.stderr.contains("total: 1 agree, 5 differ"), "{}", ran.stderr);
    let ran = check(&["--game", "field", "--all-moves"], FIELD, &["win 7", "win 5; a1-a2 c1-c2 a1-b1"]);
    assert!(ran.stdout.contains("the value is win 5, not win 7"), "{}", ran.stdout);
    assert!(ran.stdout.contains("a1-b1 is not a best move"), "{}", ran.stdout);
}

#[test]
fn a_check_that_confirms_nothing_fails() {
    let cases = [
        (check(&[], ENDGAME, &["a remark"]), "no position has an answer"),
        (check(&[], ENDGAME, &["-16", "E1:-1x"]), "stdin:2: expected a move and its value"),
        (check(&[], ENDGAME, &["Z9:-16"]), "'Z9' is not on the board"),
        (check(&["--depth", "2"], "start", &["+0"]), "a limit left 1 of 1 unproven"),
    ];
    for (ran, cause) in cases {
        assert!(ran.status == 1 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_eq!(run(&["solve", "--check"]).status, 2);
}

#[test]
fn a_script_gets_one_object_for_each_line_before_it_sends_the_next() {
    let mut engine = Gtp::start(command(&["analyze", "-", "--depth", "1", "--json", "--json-errors"]));
    // A file's reader takes these for a title, a comment, and the starts of a board and of records.
    let bad = ["a title", "", "# note", "X", "--------", "(;GM[2]", "[Event \"x\"]", "{", "f5f5", "\"\\"];
    let lines = bad.iter().flat_map(|&bad| [(bad, true), ("f5d6", false)]);
    for (number, (line, is_bad)) in (1..).zip(lines) {
        engine.send(line);
        let reply: Value = serde_json::from_str(&engine.line()).unwrap();
        let may_be_a_game = line.starts_with('[');
        assert!(may_be_a_game || reply["error"].is_string() == is_bad, "{line}: {reply}");
        assert_eq!([&reply["line"], &reply["item"]], [number, number]);
    }
    drop(engine.child.stdin.take());
    assert_eq!(engine.child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_errors_in_a_file_keep_their_place_through_shards() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("positions"), format!("{ENDGAME}\n\nf5f5\n{ENDGAME}\n")).unwrap();
    for part in ["1", "2"] {
        let ran =
            run(&["solve", &path("positions"), "--json", "--json-errors", "--shard", &format!("{part}/2")]);
        std::fs::write(path(part), ran.stdout).unwrap();
    }
    let merged = json(&["merge", &path("1"), &path("2")]);
    assert_eq!(
        [column(&merged, "line"), column(&merged, "score")],
        [json!([1, 3, 4]), json!([-16, null, -16])]
    );
    assert!(merged[1]["error"].as_str().unwrap().contains("cannot play f5"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_solve_maps_little_of_a_large_hash() {
    let mut qiju = Gtp::start(command(&["solve", "-", "--hash", "512", "--threads", "1", "--json"]));
    qiju.send("--------/--XXXO--/XOOXOOO-/XOXOXOOX/XXOXOXOX/XOXOXOOX/--OXOO--/--XXXX-- X");
    assert!(qiju.line().contains("\"result\""));
    let status = std::fs::read_to_string(format!("/proc/{}/status", qiju.child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    assert!(peak.trim().parse::<u32>().unwrap() < 256 << 10, "{peak} KiB");
}

#[cfg(unix)]
#[test]
fn a_long_solve_shows_its_progress_on_a_terminal() {
    let long = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 g5 f7 f8 h6 d2 d8 e3 c8 g4 h3 g3 c6 c5 b5";
    let mut solve = command(&["solve", "--threads", "1", "--moves", long]);
    solve.env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(solve, Some(60_000)).unwrap();
    assert!(terminal.exp_regex(r"\d+%, about [\d:]+ left").is_ok());
}

#[test]
fn solves_and_builds_speak_chinese_if_asked_but_a_pipe_does_not_follow_the_locale() {
    let flags = ["solve", "--game", "field", "--position", FIELD];
    assert!(run(&[&flags[..], &["--lang", "zh"]].concat()).stdout.contains("5 步胜"));
    let piped = command(&flags).env("LC_ALL", "zh_CN.UTF-8").output().unwrap();
    assert!(String::from_utf8(piped.stdout).unwrap().contains("    win 5  "));
    let folder = tempfile::tempdir().unwrap();
    let build =
        ["table", "build", "--game", "qu", "--lang", "zh", "--tables", folder.path().to_str().unwrap()];
    assert!(run(&build).stdout.contains("行棋方：和"));
    assert_eq!(json(&build)[1]["value"], "draw");
}
