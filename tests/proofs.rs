//! `qiju proof`, and what `solve` makes of its files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{Ran, json, run};

fn proof(task: &str, game: &str, tables: &Path, flags: &[&str]) -> Ran {
    run(&[&["proof", task, "--game", game, "--tables", tables.to_str().unwrap()], flags].concat())
}

fn files(tables: &Path, extension: &str) -> Vec<PathBuf> {
    let paths =
        walkdir::WalkDir::new(tables).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn assert_fails(ran: Ran, cause: &str) {
    assert!(ran.status == 1 && ran.stderr.contains(cause), "{}: {}", ran.status, ran.stderr);
}

/// A limit of one node keeps `solve` from building tables or finding the answer by search.
fn solve(game: &str, tables: &Path) -> serde_json::Value {
    json(&["solve", "--game", game, "--nodes", "1", "--tables", tables.to_str().unwrap()]).remove(0)
}

#[test]
fn a_win_is_built_checked_and_given_by_solve() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path();
    assert_eq!(solve("field", tables)["result"], "unknown");
    assert_fails(proof("check", "field", tables, &[]), "no proof from this position");
    let [built, checked] = ["build", "check"].map(|task| proof(task, "field", tables, &["--json"]).objects());
    assert_eq!(built[0], checked[0]);
    assert_eq!([&checked[0]["claim"], &checked[1]["result"]], ["wins", "black"]);
    let solved = solve("field", tables);
    assert_eq!(solved["result"], "win");
    let line: Vec<_> =
        solved["pv"].as_array().unwrap().iter().map(|played| played.as_str().unwrap()).collect();
    let end = proof("build", "field", tables, &["--moves", &line.join(" "), "--json"]).objects();
    assert_eq!((end[0]["longest"].as_u64(), end[1]["result"].as_str()), (Some(0), Some("black")));
}

#[test]
fn a_draw_needs_both_strategies_and_a_damaged_one_is_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path();
    assert!(proof("build", "ox-horn", tables, &[]).stdout.contains("value: draw"));
    assert_eq!(solve("ox-horn", tables)["result"], "draw");
    let [_, white] = &files(tables, "qjp")[..] else { panic!("a file for each side") };
    let mut bytes = fs::read(white).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(white, bytes).unwrap();
    assert_fails(proof("check", "ox-horn", tables, &[]), "start-white.qjp: the file is damaged");
    assert_eq!(solve("ox-horn", tables)["result"], "unknown");
    fs::remove_file(white).unwrap();
    assert_fails(proof("check", "ox-horn", tables, &[]), "leaves the value open");
    assert_eq!(proof("build", "ox-horn", tables, &[]).status, 0);
    assert!(proof("check", "ox-horn", tables, &[]).stdout.contains("value: draw"));
}

#[test]
fn a_proof_gives_a_digest_that_stands_without_it() {
    for (game, result) in [("ox-horn", "draw"), ("tapatan", "win"), ("general", "loss")] {
        let folder = tempfile::tempdir().unwrap();
        let tables = folder.path();
        assert_eq!(proof("build", game, tables, &[]).status, 0);
        json(&["table", "digest", "--game", game, "--tables", tables.to_str().unwrap()]);
        files(tables, "qjp").iter().for_each(|proof| fs::remove_file(proof).unwrap());
        assert_eq!(solve(game, tables)["result"], result);
    }
}

#[test]
fn a_proof_that_rests_on_tables_fails_without_them() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path();
    json(&["table", "build", "--game", "four", "--max-pieces", "4,3", "--tables", tables.to_str().unwrap()]);
    assert_eq!(proof("build", "four", tables, &["--nodes", "0"]).status, 0);
    let checked = proof("check", "four", tables, &["--json"]).objects();
    assert!(checked[0]["in_tables"].as_u64() > Some(0) && checked[2]["result"] == "draw");
    files(tables, "qjt").iter().for_each(|table| fs::remove_file(table).unwrap());
    assert_fails(proof("check", "four", tables, &[]), "a table that is missing, at ");
}

#[test]
fn a_build_that_runs_out_of_time_or_memory_keeps_its_work() {
    for (flags, cause) in [(["--time", "0.01"], "stopped"), (["--memory", "1"], "needs more memory")] {
        let folder = tempfile::tempdir().unwrap();
        let flags = [&flags[..], &["--nodes", "0", "--expect", "draw"]].concat();
        assert_fails(proof("build", "morris", folder.path(), &flags), cause);
        assert_eq!((files(folder.path(), "work").len(), files(folder.path(), "qjp").len()), (1, 0));
    }
}

#[test]
fn othello_and_a_missing_folder_are_refused() {
    assert_fails(proof("build", "othello", Path::new("none"), &[]), "only folk games");
    assert_fails(proof("build", "field", Path::new("none"), &[]), "no folder for proofs");
}
