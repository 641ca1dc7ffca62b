//! The search's hidden parameters, and `tune`.

use std::path::Path;

use crate::arena::support::{Desk, json_lines};
use crate::common::{json, replies, run};

#[test]
fn a_parameter_changes_the_search_and_keeps_to_its_range() {
    let nodes = |flags: &[&str]| {
        json(&[&["analyze", "--depth", "9", "--threads", "1"], flags].concat())[0]["nodes"].as_u64()
    };
    assert!(nodes(&["--set", "probcut_margin=50"]) < nodes(&["--set", "probcut_margin=200"]));
    let answers = replies(&[], "set_option lmr_slope 10\nset_option lmr_slope 9999\n");
    assert!(
        answers[0] == "=" && answers[1].contains("lmr_slope: expected a whole number from 0 to"),
        "{answers:?}"
    );
}

#[test]
fn shards_and_resumed_runs_give_the_values_of_one_run() {
    let plan = [
        "tune",
        "--parameter",
        "probcut_margin=40",
        "--nodes",
        "300",
        "--rounds",
        "2",
        "--trials",
        "4",
        "--out",
    ];
    let tune =
        |folder: &Path, flags: &[&str]| json(&[&plan[..], &[folder.to_str().unwrap()], flags].concat());
    let [whole, first, second] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let expected = tune(whole.path(), &["--rate", "100"]);
    assert_eq!(expected.len(), 2);
    assert_ne!(expected[1]["parameters"]["probcut_margin"], 40.0);

    assert!(tune(first.path(), &["--rate", "100", "--shard", "1/2"]).is_empty());
    tune(second.path(), &["--rate", "100", "--shard", "2/2"]);
    assert_eq!(std::fs::read_dir(second.path()).unwrap().count(), 2);
    for trial in std::fs::read_dir(second.path()).unwrap().map(Result::unwrap) {
        std::fs::copy(trial.path(), first.path().join(trial.file_name())).unwrap();
    }
    assert_eq!(tune(first.path(), &["--rate", "100", "--threads", "1"]), expected);

    let other_rate = run(&[&plan[..], &[whole.path().to_str().unwrap()]].concat());
    assert!(other_rate.status == 1 && other_rate.stderr.contains("other settings"), "{}", other_rate.stderr);
}

#[test]
fn a_game_file_is_tuned_under_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    for id in ["othello-6", "ring"] {
        let [game, out] =
            ["toml", "out"].map(|ending| folder.path().join(id).with_extension(ending).display().to_string());
        let board = "#----#/------/--OX--/--XO--/------/#----#";
        std::fs::write(&game, format!("id = '{id}'\nfamily = 'othello'\nboard = '{board}'")).unwrap();
        let ran = run(&[
            "tune", "-vv", "--game", &game, "--out", &out, "--nodes", "50", "--rounds", "1", "--trials", "1",
        ]);
        assert!(ran.status == 0 && ran.stderr.contains(&format!("set_game {game}")), "{}", ran.stderr);
    }
}

#[test]
fn another_engines_bad_parameter_is_put_right_over_any_protocol() {
    for engine in [
        "--engine './qiju --level {level} --depth 2'",
        "--engine './qiju --depth 2'",
        "--engine './qiju ugi' --protocol ugi --depth 2",
    ] {
        let command = format!(
            "tune --game othello-6 {engine} --parameter level=2,1,10,1 --option hash=1 --rounds 5 --trials 4 --rate 200 --json"
        );
        let rounds = json_lines(&Desk::new().output(&command));
        assert!(rounds[4]["parameters"]["level"].as_f64() > Some(4.0), "{engine}: {}", rounds[4]);
    }
    Desk::new().refuses("tune --engine ./qiju --parameter level", 1, "level=START,MIN,MAX");
}
