//! Engines that misbehave, and processes that must not be left behind.

use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::support::{Desk, assert_ended, json_lines, wait_until};

const SOUND: &str = "--engine './qiju --depth 1' --opening-plies 0";

/// The fault costs the first game, and the restarted engine plays the second to its end.
fn loses_one_game(fault: &str, flags: &str, reason: &str, detail: &str) {
    let desk = Desk::new();
    let results = desk.results(&format!(
        "match --game othello-6 --engine 'sh faulty.sh {fault} ids ./qiju' {SOUND} --depth 1 --games 2 {flags}"
    ));
    assert_eq!(results.column("reason"), json!([reason, "rules"]), "{:?}", results.games);
    assert_eq!(results.games[0]["result"], "white");
    assert!(results.games[0]["detail"].as_str().unwrap().contains(detail), "{}", results.games[0]);
    assert_eq!(results.summary["engines"][0]["faults"], json!({ reason: 1 }));
    assert_eq!(results.summary["engines"][1]["faults"], json!({}));
    assert_ended(&desk.read("ids"));
}

#[test]
fn a_crash() {
    loses_one_game("crash", "", "crash", "exit status: 3; its stderr ends: out of cheese");
    loses_one_game("orphan", "", "crash", "exit status: 3");
}

#[test]
fn a_hang() {
    loses_one_game("hang", "--timeout 10", "hang", "did not answer 'genmove black'");
}

#[test]
fn a_bad_move() {
    loses_one_game("illegal", "", "illegal", "black cannot play a1");
    loses_one_game("false-pass", "", "illegal", "cannot play pass");
    loses_one_game("garbled", "", "garbled", "<b>");
    loses_one_game("unframed", "", "garbled", "'d3' is not a GTP reply");
    loses_one_game("refuse", "", "refusal", "not today");
}

#[test]
fn a_flood() {
    loses_one_game("flood-lines", "", "flood", "stdout");
    loses_one_game("flood-line", "", "flood", "stdout");
    loses_one_game("flood-stderr", "", "flood", "stderr");
}

#[test]
fn every_kind_of_clock_runs_out() {
    for clock in ["--time 1", "--clock 1+0.1", "--byo-yomi 1/2"] {
        let desk = Desk::new();
        let results = desk
            .results(&format!("match --engine 'sh faulty.sh hang ids' {SOUND} --games 1 --margin 0 {clock}"));
        assert_eq!(results.column("reason"), json!(["time"]), "{clock}");
        assert!(results.summary["engines"][0]["seconds"].as_f64().unwrap() >= 1.0);
        assert_ended(&desk.read("ids"));
    }
}

#[test]
fn an_engine_that_ignores_quit_is_ended_and_a_perfect_score_is_a_bound() {
    let desk = Desk::new();
    let results = desk.results(&format!("match {SOUND} --engine 'sh faulty.sh ignore-quit ids' --games 20"));
    assert_ended(&desk.read("ids"));
    assert_eq!(results.column("reason"), json!(vec!["resignation"; 20]));
    let summary = results.summary;
    assert_eq!((&summary["wins"], &summary["elo_high"]), (&json!(20), &json!(null)));
    let [low, elo, error] = ["elo_low", "elo", "elo_error"].map(|field| summary[field].as_f64().unwrap());
    assert!(0.0 < low && low < elo && error > 0.0, "{summary}");
}

#[test]
fn an_engine_that_cannot_play_is_reported_before_any_game() {
    let desk = Desk::new();
    let refuses =
        |engine: &str, cause| desk.refuses(&format!("match {SOUND} --engine {engine} --out run"), 1, cause);
    refuses("./missing", "engine './missing' cannot play: cannot start './missing'");
    refuses("'./qiju --no-such-flag'", "exit status: 2");
    refuses("./qiju --option colour=red", "refused 'set_option colour red'");
    desk.refuses("match --engine 'sleep 600' --engine ./qiju --timeout 0.2", 1, "did not answer");
    assert!(!desk.path("run").exists());
}

#[test]
fn a_command_never_reaches_a_shell() {
    let desk = Desk::new();
    desk.results(&format!("match {SOUND} --engine 'sh faulty.sh resign $HOME;x' --games 1"));
    assert!(desk.path("$HOME;x").exists());
}

fn hanging_match(desk: &Desk) -> Child {
    let arguments = format!("match --engine 'sh faulty.sh hang ids' {SOUND} --timeout 600 --out run --json");
    let child = desk.command(&arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| desk.path("ids.hanging").exists());
    child
}

fn signal(name: &str, id: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {id}")]).status().unwrap().success());
}

#[test]
fn an_interrupt_ends_every_process_and_blames_no_engine() {
    for name in ["INT", "TERM"] {
        let desk = Desk::new();
        let running = hanging_match(&desk);
        signal(name, &running.id().to_string());
        let output = running.wait_with_output().unwrap();
        let lines = json_lines(&String::from_utf8(output.stdout).unwrap());
        assert_eq!((output.status.code(), lines.len(), &lines[0]["complete"]), (Some(1), 1, &json!(false)));
        assert_eq!(desk.read("run/games.jsonl"), "");
        assert_ended(&desk.read("ids"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn engines_die_with_a_match_that_is_killed() {
    let desk = Desk::new();
    let mut running = hanging_match(&desk);
    running.kill().unwrap();
    running.wait().unwrap();
    let ids = desk.read("ids");
    let (engines, grandchild) = ids.trim().rsplit_once('\n').unwrap();
    assert_ended(engines);
    signal("KILL", grandchild);
}

#[test]
fn a_folder_takes_one_run_at_a_time() {
    let desk = Desk::new();
    let mut running = hanging_match(&desk);
    let same = format!("match --engine 'sh faulty.sh hang ids' {SOUND} --timeout 600 --out run");
    desk.refuses(&same, 1, "another match is running");
    signal("TERM", &running.id().to_string());
    running.wait().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_hang_up_ends_a_match_unless_it_runs_under_nohup() {
    for (launcher, is_complete) in [("env --default-signal=HUP", false), ("nohup", true)] {
        let desk = Desk::new();
        // At its first move this engine hangs up on the match, and a little later it resigns.
        let engine = "--engine 'sh faulty.sh hang-up ids'";
        let script = format!("exec {launcher} ./qiju match {engine} {SOUND} --games 2 --json");
        let output = Command::new("sh").args(["-c", &script]).current_dir(desk.path("")).output().unwrap();
        let summary = json_lines(&String::from_utf8(output.stdout).unwrap()).pop().unwrap();
        assert_eq!((output.status.success(), &summary["complete"]), (is_complete, &json!(is_complete)));
    }
}
