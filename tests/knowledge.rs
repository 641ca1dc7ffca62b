//! What ships of the solved games, and the commands that make it: `table digest` and `learn`.

use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;

use crate::common::{json, replies, run};

/// One node can find nothing, and allows no build.
fn at_once(command: &str, game: &str, tables: &Path, flags: &[&str]) -> Value {
    let tables = tables.to_str().unwrap();
    json(&[&[command, "--game", game, "--nodes", "1", "--hash", "1", "--tables", tables], flags].concat())
        .remove(0)
}

fn digested_games() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/digests/data")).unwrap();
    files.map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn each_digest_has_the_recorded_value_of_its_game() {
    let (games, empty) = (json(&["games"]), tempfile::tempdir().unwrap());
    digested_games().par_iter().for_each(|id| {
        let known = &games.iter().find(|game| game["id"] == **id).unwrap()["solved"];
        let found = at_once("solve", id, empty.path(), &[]);
        let result = match known["result"].as_str().unwrap() {
            "black" => "win",
            "white" => "loss",
            draw => draw,
        };
        assert_eq!((found["result"].as_str(), &found["plies"]), (Some(result), &known["plies"]), "{id}");
    });
}

#[test]
fn the_loser_is_not_favoured_at_the_start_even_without_the_digest() {
    for game in ["tiger", "monk", "fox-and-geese"] {
        let found = json(&["analyze", "--game", game, "--depth", "8", "--threads", "1", "--tables", "none"]);
        assert!(found[0]["score"].as_f64().unwrap() < 0.0, "{game}: {}", found[0]);
    }
}

#[test]
fn a_win_from_a_digest_of_results_is_played_by_search() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--game", "tiger", "--depth", "6", "--threads", "1", "--tables"];
    let moves = |tables| replies(&[&flags[..], &[tables]].concat(), "play b c5-c4\ngenmove w\nlast_search\n");
    let [digested, searched] = [folder.path().to_str().unwrap(), "none"].map(moves);
    assert_eq!(digested[1], searched[1]);
    assert!(digested[2].contains("score +156.24"), "{digested:?}");
}

#[test]
fn a_digest_stands_in_for_its_tables_and_a_damaged_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (tables, flags) = (folder.path(), ["--game", "four", "--tables", folder.path().to_str().unwrap()]);
    let digest = [&["table", "digest", "--positions", "500"], &flags[..]].concat();
    assert_eq!(run(&digest).status, 1);
    json(&[&["table", "build"], &flags[..]].concat());
    let made = json(&digest).remove(0);
    let file = Path::new(made["file"].as_str().unwrap());
    let (home, bytes) = (file.parent().unwrap(), std::fs::read(file).unwrap());
    std::fs::remove_dir_all(home).and_then(|()| std::fs::create_dir(home)).unwrap();
    std::fs::write(file, &bytes).unwrap();
    assert_eq!(at_once("solve", "four", tables, &[])["result"], "draw");
    assert_eq!(at_once("analyze", "four", tables, &["--moves", "a4-a3"])["exact"], true);

    std::fs::write(file, &bytes[..50]).unwrap();
    let ran = run(&[&["solve", "--nodes", "1"], &flags[..]].concat());
    assert!(ran.stdout.contains("unknown") && ran.stderr.contains("start.digest: "), "{}", ran.stderr);
}

#[test]
fn advice_names_a_build_that_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let position = "XXXO/OO--/--XO/X--O X";
    let flags = ["--game", "six", "--tables", folder.path().to_str().unwrap(), "--position", position];
    let advice = run(&[&["solve", "--nodes", "1"], &flags[..]].concat()).stderr;
    let words = shlex::split(advice.split_once(": qiju ").expect(&advice).1).unwrap();
    assert_eq!(run(&Vec::from_iter(words.iter().map(String::as_str))).status, 0, "{advice}");
    assert_ne!(at_once("solve", "six", folder.path(), &["--position", position])["result"], "unknown");
}

#[test]
fn learn_takes_a_game_file_to_tables_a_digest_and_true_scores() {
    let folder = tempfile::tempdir().unwrap();
    let [game, out, tables] =
        ["horn.toml", "out", "tables"].map(|name| folder.path().join(name).display().to_string());
    let rules = run(&["show", "--game", "ox-horn", "--toml"]).stdout.replace("ox-horn", "horn");
    std::fs::write(&game, rules).unwrap();
    let learn =
        |tables| json(&["learn", "--game", &game, "--minutes", "0.01", "--out", &out, "--tables", tables]);
    let steps = learn(&tables);
    let mut names = Vec::from_iter(steps.iter().map(|step| step["step"].as_str().unwrap()));
    names.dedup();
    assert_eq!(names, ["tables", "generation", "match", "generation", "match", "digest", "best"]);
    assert_eq!(learn(&tables).last().unwrap()["step"], "best");

    let network = format!("{out}/network/generation-1.weights");
    for (weights, most) in [(steps.last().unwrap()["weights"].as_str().unwrap(), 2.0), (&network, 0.5)] {
        let found =
            json(&["analyze", "--game", &game, "--depth", "5", "--tables", "none", "--weights", weights]);
        assert!(found[0]["score"].as_f64().unwrap().abs() < most, "{}", found[0]);
    }
    assert!(run(&["learn"]).stderr.contains("learn is for a folk game"));
}
