//! `train` and `book`, and the files that they make.

mod common;

use std::path::Path;

use common::{json, replies, run};

fn train(folder: &Path, flags: &[&str]) -> Vec<serde_json::Value> {
    json(
        &[
            &[
                "train",
                "--game",
                "othello-4",
                "--games",
                "1500",
                "--depth",
                "1",
                "--out",
                folder.to_str().unwrap(),
            ],
            flags,
        ]
        .concat(),
    )
}

#[test]
fn shards_and_resumed_runs_give_the_weights_of_one_run() {
    let [whole, first, second] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    train(whole.path(), &["--generations", "2"]);

    train(first.path(), &["--shard", "1/2"]);
    train(second.path(), &["--shard", "2/2"]);
    for batch in std::fs::read_dir(second.path()).unwrap().map(Result::unwrap) {
        std::fs::copy(batch.path(), first.path().join(batch.file_name())).unwrap();
    }
    assert_eq!(train(first.path(), &["--generations", "1"]).len(), 1);
    assert_eq!(train(first.path(), &["--generations", "2", "--threads", "1"]).len(), 1);

    let weights = |folder: &Path| std::fs::read(folder.join("generation-2.weights")).unwrap();
    assert_eq!(weights(first.path()), weights(whole.path()));
}

#[test]
fn trained_weights_beat_the_heuristic_and_serve_only_their_game() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let generations = json(&[
        "train",
        "--game",
        "othello-6",
        "--games",
        "10000",
        "--depth",
        "1",
        "--generations",
        "3",
        "--out",
        out,
    ]);
    let weights = generations[2]["weights"].as_str().unwrap();
    let engine = |weights| format!("'{}' --game othello-6 --hash 1 --weights '{weights}'", common::BINARY);
    let (trained, untrained) = (engine(weights), engine("none"));
    let summary = json(&[
        "match",
        "--game",
        "othello-6",
        "--depth",
        "1",
        "--games",
        "400",
        "--engine",
        &trained,
        "--engine",
        &untrained,
    ])
    .pop()
    .unwrap();
    assert!(summary["wins"].as_u64().unwrap() > 260, "{summary}");

    assert!(run(&["analyze", "--weights", weights]).stderr.contains("other rules"));
    let bytes = std::fs::read(weights).unwrap();
    std::fs::write(weights, &bytes[..bytes.len() - 1]).unwrap();
    let ran = run(&["analyze", "--game", "othello-6", "--weights", weights]);
    assert!(ran.status == 1 && ran.stderr.contains("damaged"), "{}", ran.stderr);
}

#[test]
fn the_engine_plays_from_a_book_that_it_grew_unless_told_not_to() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("small.book");
    let book = book.to_str().unwrap();
    assert_eq!(
        json(&["book", "--game", "othello-6", "--positions", "6", "--depth", "4", "--out", book])[0]["positions"],
        6
    );
    let searches = |flags: &[&str]| {
        let ran = common::run_with(
            &[&["-vv", "--game", "othello-6", "--depth", "1", "--book", book], flags].concat(),
            "genmove b\ngenmove w\n",
        );
        ran.stderr.matches("depth 1 ").count()
    };
    assert_eq!((searches(&[]), searches(&["--no-book"])), (0, 2));
    let first_moves: std::collections::HashSet<_> =
        replies(&["--game", "othello-6", "--book", book, "--seed", "1"], "reg_genmove b\n".repeat(40))
            .into_iter()
            .collect();
    assert_eq!(first_moves.len(), 4);
    assert!(run(&["--book", book]).stderr.contains("other rules"));
}

#[test]
fn the_choice_of_weights_outlasts_a_change_of_game() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let plan = ["--games", "500", "--depth", "1", "--generations", "1", "--out", out];
    let trained = json(&[&["train", "--game", "othello-6"], &plan[..]].concat());
    let file = trained[0]["weights"].as_str().unwrap();
    let analysis = |game, weights: &[&str], commands| {
        let flags = [&["--threads", "1", "--tables", "none", "--game", game], weights].concat();
        let reply = replies(&flags, format!("{commands}\nanalyze depth 3\n")).pop().unwrap();
        let words: Vec<_> = reply.split_whitespace().collect();
        let scores: Vec<_> = words.windows(2).filter(|pair| pair[0] == "score").map(|pair| pair[1]).collect();
        assert!(!scores.is_empty(), "{reply}");
        scores.join(" ")
    };
    for (first, weights, commands, last) in [
        ("othello-6", file, "set_game Othello\nboardsize 6", "othello-6"),
        ("othello", "none", "boardsize 6", "othello-6"),
        ("othello-4", "none", "set_game wolves", "wolves"),
        ("tiger", "none", "set_game six\nset_game Othello", "othello"),
    ] {
        let weights = ["--weights", weights];
        let expected = analysis(last, &weights, "");
        assert_ne!(expected, analysis(last, &[], ""), "{last}");
        assert_eq!(analysis(first, &weights, commands), expected, "{commands}");
    }
}
