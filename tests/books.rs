//! `qiju book`, and books as files: several writers, links and permissions.

use std::fs;
use std::path::Path;

use crate::common::{Gtp, command, json, replies, run, run_with};

fn grow(book: &Path, positions: u32) -> crate::common::Ran {
    let (book, positions) = (book.to_str().unwrap(), positions.to_string());
    run(&["book", "--game", "othello-6", "--depth", "1", "--out", book, "--positions", &positions])
}

fn positions(book: &Path) -> u64 {
    let said = json(&["book", "--game", "othello-6", "--out", book.to_str().unwrap(), "--positions", "0"]);
    said[0]["positions"].as_u64().unwrap()
}

/// An engine that has read the book, and has `moves` on its board.
fn learner(book: &Path, moves: &str) -> Gtp {
    let book = book.to_str().unwrap();
    let mut engine = Gtp::start(command(&[
        "nboard",
        "--game",
        "othello-6",
        "--book",
        book,
        "--hash",
        "1",
        "--moves",
        moves,
    ]));
    engine.send("set depth 1\nping 1");
    engine.until("pong");
    engine
}

fn learn(mut engine: Gtp) -> Vec<String> {
    engine.send("learn");
    engine.until("learned");
    engine.send("ping 2");
    engine.until("pong")
}

#[test]
fn two_engines_that_learn_keep_each_others_positions() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    grow(&book, 1);
    // Each game has two positions of its own after the first move.
    for engine in [learner(&book, "c2 b2 b3"), learner(&book, "c2 d2 e2")] {
        assert_eq!(learn(engine), ["pong 2"]);
    }
    assert_eq!(positions(&book), 6);
}

#[test]
fn an_engine_keeps_what_the_book_has_grown_by_since_it_started() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    grow(&book, 1);
    let engine = learner(&book, "c2");
    grow(&book, 50);
    learn(engine);
    assert_eq!(positions(&book), 50);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_book_stays_as_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, book] = ["link", "book"].map(|name| folder.path().join(name));
    symlink("book", &link).unwrap();
    for count in [2, 4] {
        grow(&link, count);
        assert!(link.is_symlink() && positions(&book) == u64::from(count));
    }
    fs::set_permissions(&book, PermissionsExt::from_mode(0o444)).unwrap();
    let (before, refused) = (fs::read(&book).unwrap(), grow(&link, 9));
    assert!(
        refused.status == 1 && refused.stderr.contains("link: the file is read-only"),
        "{}",
        refused.stderr
    );
    assert!(learn(learner(&book, "c2 b2 b3 b4"))[0].ends_with("book: the file is read-only"));
    assert!(fs::read(&book).unwrap() == before && grow(&book, 4).status == 0);
}

/// The book's moves in the position after `moves`, best first.
fn moves_of(book: &str, flags: &[&str], moves: &str) -> Vec<String> {
    let shown = &json(&[&["book", "show", book, "--moves", moves], flags].concat())[0];
    shown["moves"].as_array().unwrap().iter().map(|scored| scored["move"].as_str().unwrap().into()).collect()
}

#[test]
fn a_book_grows_after_an_opening_and_on_the_way_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book").display().to_string();
    let grow = |moves| {
        let said = json(&["book", "--out", &book, "--depth", "1", "--positions", "3", "--moves", moves]);
        said[0]["positions"].as_u64().unwrap()
    };
    assert_eq!([grow("f5 d6 c3 d3 c4"), grow("c4 e3 f6 e6 f5"), grow("f5 f4")], [5 + 3, 8, 8 + 3]);
    assert_eq!(moves_of(&book, &[], "f5 d6").len(), 5);
    assert!(moves_of(&book, &[], "f5 f6").is_empty());
}

#[test]
fn a_book_grows_from_the_most_played_positions_of_games() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book").display().to_string();
    let games = "f5d6c3d3\nf5f6e6f4\nd3c3c4e3\nf5a1\n";
    let ran = run_with(&["book", "-", "--out", &book, "--depth", "1", "--positions", "4"], games);
    assert!(ran.status == 1 && ran.stderr.contains("3 done, 1 failed"), "{}", ran.stderr);
    let is_in_book = |moves| !moves_of(&book, &[], moves).is_empty();
    assert_eq!(["f5", "f5 f6 e6", "f5 f6 e6 f4", "f5 d6"].map(is_in_book), [true, true, false, false]);
    assert_eq!(run(&["book", "--out", &book, "--player", "Li"]).status, 2);
}

#[test]
fn books_of_every_kind_are_merged() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, edax] =
        ["first", "second", "book.dat"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(run_with(&["book", "import", "-", "--out", &first], "f5; d6:+1; f4:-3").status, 0);
    assert_eq!(run(&["book", "export", &first, &edax]).status, 0);
    assert_eq!(run_with(&["book", "merge", &edax, "-", "--out", &second], "f5 d6; c3:+4").status, 0);
    let text = run(&["book", "export", &second]).stdout;
    assert!(
        text.starts_with("game othello\n") && text.contains(":-4\n") && text.ends_with(":+4\n"),
        "{text}"
    );

    let before = fs::read(&second).unwrap();
    let refused = run_with(&["book", "merge", &first, "-", "--out", &second], "f5; a1:0");
    assert!(refused.status == 1 && refused.stderr.contains("line 1: a1 is not a legal move"));
    assert_eq!(run(&["book", "export", &second, &second]).status, 2);
    assert!(run(&["book", "show", &edax, "--game", "othello-6"]).stderr.contains("are for othello"));
    assert_eq!(fs::read(&second).unwrap(), before);
}

#[test]
fn a_folk_game_is_played_from_its_book_until_a_position_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book").display().to_string();
    assert_eq!(
        run_with(&["book", "import", "-", "--game", "six", "--out", &book], "start; a3-b3:+9").status,
        0
    );
    let is_searched = |moves| {
        let flags =
            ["-vv", "--game", "six", "--book", &book, "--depth", "1", "--tables", "none", "--moves", moves];
        run_with(&flags, "genmove b\n").stderr.contains("depth 1")
    };
    assert_eq!(["", "b4-b3 b1-b2 b3-b4 b2-b1"].map(is_searched), [false, true]);
    let chosen = replies(&["--game", "six", "--book", &book], "genmove b\n")[0].to_lowercase();
    assert!(moves_of(&book, &["--game", "six"], "").contains(&chosen.replace("= ", "")));
}

#[test]
fn analysis_shows_the_books_moves_when_asked() {
    let analysis =
        |flags: &[&str]| json(&[&["analyze", "--depth", "1", "--hash", "1"], flags].concat()).remove(0);
    let moves = &analysis(&["--moves", "f5", "--book"])["book"];
    assert_eq!((moves.as_array().unwrap().len(), &moves[2]["move"]), (3, &"f4".into()));
    assert_eq!(analysis(&["--game", "othello-6", "--book"])["book"], serde_json::json!([]));
    assert!(analysis(&[]).get("book").is_none());
}

#[test]
fn the_terminal_game_plays_from_the_book_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    grow(&book, 3);
    let flags =
        ["play", "--game", "othello-6", "--side", "white", "--depth", "1", "--hash", "1", "-vv", "--book"];
    let play = |more: &[&str]| run(&[&flags[..], &[book.to_str().unwrap()], more].concat());
    let (with, without) = (play(&[]), play(&["--no-book"]));
    assert!(with.stdout.contains("level 10") && with.stdout.contains("Black plays"));
    assert!(!with.stderr.contains("depth 1") && without.stderr.contains("depth 1"));
}
