//! Legal games with thousands of moves. Work is counted in nodes, which include long lists of moves.

use std::fs;

use tempfile::TempDir;

use crate::common::{BINARY, json, replies};

fn name(column: usize, row: usize) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

fn points(is_wanted: impl Fn(usize, usize) -> bool) -> String {
    let all = (0..64).map(|point| (point % 8, point / 8));
    all.filter(|&(column, row)| is_wanted(column, row))
        .map(|(column, row)| name(column, row))
        .collect::<Vec<_>>()
        .join(" ")
}

/// An 8x8 board with all its diagonals.
fn game(rules: &str, black: &str, white: &str) -> String {
    let diagonals = (1..14).flat_map(|sum| {
        [points(|column, row| column + row == sum), points(|column, row| 7 - column + row == sum)]
    });
    let lines: Vec<_> = diagonals.collect();
    format!(
        "id = 'wide'\n[board]\nwidth = 8\nheight = 8\nlines = {lines:?}\n[both]\n{rules}\n\
         [black]\nstart = '{black}'\n[white]\nstart = '{white}'\n"
    )
}

/// In the first, four men jump through a lattice. In the second, all fly, and any two in a row take a man.
fn wide_games(folder: &TempDir) -> [String; 2] {
    let lattice = points(|column, row| column % 2 == 1 || row % 2 == 1);
    let pairs: Vec<_> = (0..56)
        .map(|pair| format!("{} {}", name(pair % 7, pair / 7), name(pair % 7 + 1, pair / 7)))
        .collect();
    let [black, white] = [0, 2].map(|stripe| points(|column, row| (column + row) % 3 == stripe));
    [
        ("chains.toml", game("captures = ['jump']\njumps = 5", "a1 g1 a7 g7", &lattice)),
        (
            "flights.toml",
            game(&format!("captures = ['figure']\nfigures = {pairs:?}\nfly_at = 21"), &black, &white),
        ),
    ]
    .map(|(file, text)| {
        fs::write(folder.path().join(file), text).unwrap();
        folder.path().join(file).display().to_string()
    })
}

#[test]
fn even_the_first_pass_keeps_to_its_limit() {
    let folder = TempDir::new().unwrap();
    for game in &wide_games(&folder) {
        assert!(json(&["perft", "1", "--game", game])[0]["nodes"].as_u64() > Some(5000));
        for command in [&["analyze"][..], &["analyze", "--multi-pv", "1000"], &["solve"]] {
            let found = &json(&[command, &["--game", game, "--nodes", "100", "--hash", "1"]].concat())[0];
            assert!(found["nodes"].as_u64() < Some(100_000), "{found}");
            assert!(command == ["solve"] || found["best"].is_string(), "{found}");
        }
    }
}

#[test]
fn the_weakest_level_moves_on_time_and_on_stop() {
    let folder = TempDir::new().unwrap();
    for game in &wide_games(&folder) {
        for (time, script) in [("0.01", "genmove b\ngenmove w\n"), ("1000", "genmove b\nstop\n")] {
            let said = replies(&["--game", game, "--level", "1", "--time", time, "--hash", "1"], script);
            assert!(
                said[0].starts_with("= ") && said[0].contains('-') && said[1].starts_with('='),
                "{said:?}"
            );
        }
    }
}

#[test]
fn a_match_finds_its_openings() {
    let (folder, engine) = (TempDir::new().unwrap(), shlex::try_quote(BINARY).unwrap());
    let [_, flights] = &wide_games(&folder);
    let terms =
        ["--games", "2", "--nodes", "1000", "--hash", "1", "--max-moves", "2", "--opening-plies", "1"];
    let lines =
        json(&[&["match", "--game", flights, "--engine", &engine, "--engine", &engine], &terms[..]].concat());
    assert_eq!(lines[2]["draws"], 2);
}
