//! The subcommands, their JSON and their exit statuses.

use serde_json::{Value, json};

use crate::common::{json, run, run_with};

const ENDGAME: &str = "-OOOOOOX/XXXXXXXX/-XXOOXXX/OXXXOXOX/-XOOXO-X/XOOXOOO-/OOOXXOOO/-OO-XXO- X";
const OTHER_ENDGAME: &str = "XXOO--X-/OOXOOX--/OXXXOXXX/OXOOOOXX/OOOOOOOX/OXXOOOX-/-XOOXXXX/-OOOOOOO X";

fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

#[test]
fn perft_counts_sequences_and_on_request_finished_games_too() {
    let last = |flags: &[&str]| json(&[&["perft"], flags].concat()).pop().unwrap()["nodes"].clone();
    assert_eq!(last(&["10"]), 24_571_056);
    assert_eq!(last(&["10", "--count-finished"]), 24_571_284);
    assert_eq!(last(&["9", "--game", "othello-octagon"]), 3_035_364);
    assert_eq!(last(&["9", "--game", "othello-6"]), 2_114_912);
    // With two empty squares there is no third move.
    let nearly_full = ["perft", "3", "--game", "othello-4", "--position", "XXOX/OOOX/-OOX/-OOX X"];
    assert_eq!(column(&json(&nearly_full), "nodes"), json!([2, 2, 0]));
}

#[test]
fn solve_gives_the_known_values() {
    let solved = |flags: &[&str]| json(&[&["solve"], flags].concat()).remove(0);
    let found = solved(&["--position", ENDGAME]);
    assert_eq!(
        [&found["result"], &found["score"], &found["best"]],
        [&json!("win"), &json!(30), &json!("a1")]
    );
    assert_eq!(solved(&["--position", ENDGAME, "--game", "anti-othello"])["score"], -18);
    assert_eq!(solved(&["--game", "othello-4"])["score"], -10);
    let found = solved(&["--position", OTHER_ENDGAME, "--wld"]);
    assert_eq!([&found["result"], &found["score"]], [&json!("loss"), &Value::Null]);
    assert_eq!(solved(&["--nodes", "10000"])["result"], "unknown");
    let found = solved(&["--game", "othello-4", "--position", "XXXX/XXXX/XXXX/XXO- O"]);
    assert_eq!(found["pv"], json!(["pass", "d4"]));
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let found =
        json(&["analyze", "--game", "othello-4", "--position", "XXXX/----/----/---- O", "--multi-pv", "3"])
            .remove(0);
    assert_eq!(
        [&found["best"], &found["score"], &found["exact"], &found["moves"]],
        [&Value::Null, &json!(-16), &json!(true), &json!([])]
    );
}

#[test]
fn one_thread_repeats_exactly_on_every_instruction_set() {
    let arguments =
        ["analyze", "--moves", "f5d6c3", "--nodes", "200000", "--threads", "1", "--multi-pv", "2", "--json"];
    let timeless = |cpu: &str| {
        let output = crate::common::command(&arguments).env("QIJU_CPU", cpu).output().unwrap();
        let mut found: Value = serde_json::from_slice(&output.stdout).unwrap();
        found["seconds"].take();
        found
    };
    assert_eq!(timeless(""), timeless("portable"));
    assert_eq!(timeless("avx2"), timeless("portable"));
    assert_eq!(timeless("")["moves"].as_array().unwrap().len(), 2);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = format!("{ENDGAME}\n{OTHER_ENDGAME}\n");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        format!("\u{feff}# problems\r\n\r\n  {ENDGAME}; A1:+30\r\n{OTHER_ENDGAME}").into_bytes(),
        format!("Two problems\n{clean}").into_bytes(),
        clean.replace(['/', ' '], "").to_lowercase().into_bytes(),
        clean.replace('/', " ").replace('-', ".").replace('X', "*").into_bytes(),
        format!("{ENDGAME}; a\r{OTHER_ENDGAME}\r").into_bytes(),
        clean.replace('/', "\n").into_bytes(),
        utf16,
    ];
    for form in forms {
        let ran = run_with(&["solve", "-", "--json"], form);
        assert_eq!((ran.status, column(&ran.objects(), "score")), (0, json!([30, -16])), "{}", ran.stderr);
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_done() {
    let ran = run_with(&["solve", "-", "--json"], format!("{}\n{ENDGAME}\n", &ENDGAME[1..]));
    assert_eq!((ran.status, column(&ran.objects(), "line")), (1, json!([2])));
    assert!(ran.stderr.contains("stdin:1: expected 64 squares, found 63"), "{}", ran.stderr);
}

#[test]
fn a_file_is_never_skipped_in_silence() {
    for (text, cause) in [("Hello\n", "no position"), ("\0\0\0\0", "line 1 is not text")] {
        let ran = run_with(&["solve", "-"], text);
        assert!(ran.status == 1 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn shards_give_what_the_whole_run_gives() {
    let input = format!("start\n{ENDGAME}\nstart\n{OTHER_ENDGAME}\nstart\n");
    let part = |shard| {
        run_with(
            &["analyze", "-", "--depth", "7", "--threads", "1", "--json", "--shard", shard],
            input.clone(),
        )
        .objects()
    };
    let mut parts = [part("1/2"), part("2/2")].concat();
    parts.sort_by_key(|object| object["line"].as_u64());
    for field in ["line", "nodes", "score", "pv"] {
        assert_eq!(column(&parts, field), column(&part("1/1"), field));
    }
}

#[test]
fn errors_name_their_cause_and_set_the_status() {
    let cases: [(&[&str], i32, &str); 13] = [
        (&["-v", "--game", "six", "show"], 2, "--game must come after 'show'"),
        (&["show", "--game", "tigre"], 1, "the nearest is 'tiger'"),
        (&["show", "--moves", "f5 f5"], 1, "white cannot play f5: f5 is occupied (move 2)"),
        (
            &["show", "--game", "othello-4", "--position", "---/--OX-/-XO-/---- X"],
            1,
            "expected 4 squares in row 1, found 3",
        ),
        (&["show", "--game", "othello-4", "--position", "----/-OX-/-X?-/---- X"], 1, "found '?' (column 13)"),
        (
            &["show", "--game", "othello-4", "--position", "----/-OX-/-XO-/----"],
            1,
            "expected the side to move",
        ),
        (&["solve", "no-such-file"], 1, "no-such-file"),
        (&["train", "--design", "order"], 1, "--design order adds to an Othello network"),
        (&["train", "--design", "order", "--game", "six"], 1, "--design order adds to an Othello network"),
        (&["analyze", "--weights", "Cargo.toml"], 1, "Cargo.toml: not a qiju Othello weights file"),
        (&["analyze", "--threads", "0"], 2, "--threads: expected a whole number from 1"),
        (&["analyze", "--hash", "99999999999"], 2, "this machine"),
        (&["solve", "-", "--shard", "3/2"], 2, "K from 1 to N"),
    ];
    for (arguments, status, message) in cases {
        let ran = run(arguments);
        assert!(
            ran.status == status && ran.stdout.is_empty() && ran.stderr.contains(message),
            "{arguments:?}: {}",
            ran.stderr
        );
    }
}

#[test]
fn a_game_is_found_by_its_chinese_name() {
    for game in json(&["games"]) {
        assert_eq!(json(&["show", "--game", game["chinese"].as_str().unwrap()])[0]["game"], game["id"]);
    }
}

#[test]
fn the_bench_signature_depends_on_the_search_alone() {
    let signature = |flags: &[&str]| {
        json(&[&["bench", "--game", "othello-6", "--depth"], flags].concat()).pop().unwrap()["signature"]
            .clone()
    };
    assert_eq!(signature(&["7"]), signature(&["7", "--scaling", "--threads", "3"]));
    assert_ne!(signature(&["7"]), signature(&["7", "--selectivity", "100"]));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = crate::common::command(&["perft", "30"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn completions_and_man_pages_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&["completions", shell]).stdout.contains("multi-pv"), "{shell}");
    }
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["man", "--out", folder.path().to_str().unwrap()]).status, 0);
    assert!(std::fs::read_to_string(folder.path().join("qiju-review.1")).unwrap().contains("html"));
    assert!(run(&["man"]).stdout.contains(".TH qiju 1"));
}

#[test]
fn a_board_full_of_captures_keeps_to_the_limits() {
    let moves = "c4 d1 d5 b4 a1 d2 f6 b2 g4 d3xa1 b6 f2xf6 c5 a7 g7 e5 e4 f4 d6 c3 e3 g1 d7xe5 a4";
    let nodes = |limits: &[&str]| {
        let flags = ["analyze", "--game", "castle", "--threads", "1", "--multi-pv", "99", "--moves", moves];
        json(&[&flags, limits].concat())[0]["nodes"].as_u64().unwrap()
    };
    assert!(nodes(&["--nodes", "1000", "--selectivity", "100"]) < 100_000);
    assert!(nodes(&["--depth", "1"]) < 1_000_000);
}
