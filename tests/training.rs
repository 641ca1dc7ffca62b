//! `train` and `book`, and the files that they make.

use std::path::Path;

use crate::common::{json, replies, run};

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
    let engine =
        |weights| format!("'{}' --game othello-6 --hash 1 --weights '{weights}'", crate::common::BINARY);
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
fn both_designs_learn_on_every_width_of_board() {
    for (game, design) in
        [("othello-6", "patterns"), ("othello-6", "network"), ("othello-octagon", "network")]
    {
        let folder = tempfile::tempdir().unwrap();
        let plan = [
            "--games",
            "1000",
            "--depth",
            "1",
            "--solve-from",
            "4",
            "--generations",
            "1",
            "--design",
            design,
        ];
        let fitted =
            json(&[&["train", "--game", game, "--out", folder.path().to_str().unwrap()], &plan[..]].concat());
        // Final scores spread over more than 20 discs.
        let last_squares = &fitted[0]["held_out"][0];
        assert!(last_squares["error"].as_f64().unwrap() < 10.0, "{game} {design}: {last_squares}");
    }
}

#[test]
fn an_order_is_learned_for_any_network_and_outlasts_more_training() {
    for game in ["othello-6", "othello-octagon"] {
        let folders = [(); 4].map(|()| tempfile::tempdir().unwrap());
        let [plain, ordered, again, retrained] =
            folders.each_ref().map(|folder| folder.path().to_str().unwrap());
        let weights = |folder: &str| format!("{folder}/generation-1.weights");
        let fit = |out: &str, flags: &[&str]| {
            json(
                &[&["train", "--game", game, "--generations", "1", "--depth", "1", "--out", out], flags]
                    .concat(),
            )
        };
        fit(plain, &["--games", "500", "--solve-from", "4"]);
        let order = ["--design", "order", "--games", "1200", "--weights", &weights(plain)];
        fit(ordered, &order);
        fit(again, &[&order[..], &["--threads", "1"]].concat());
        assert_eq!(std::fs::read(weights(again)).unwrap(), std::fs::read(weights(ordered)).unwrap());

        let analysis = |folder| {
            let found = &json(&["analyze", "--game", game, "--depth", "3", "--weights", &weights(folder)])[0];
            (found["score"].clone(), found["nodes"].clone())
        };
        assert_eq!(analysis(ordered), analysis(plain));
        fit(retrained, &["--games", "50", "--solve-from", "4", "--weights", &weights(ordered)]);
        let replay =
            ["--design", "order", "--games", "400", "--epochs", "0", "--weights", &weights(retrained)];
        let smallest = &fit(tempfile::tempdir().unwrap().path().to_str().unwrap(), &replay)[0]["held_out"][0];
        assert_eq!(smallest["phase"], "11-12 empty");
        assert!((0.1..1.2).contains(&smallest["error"].as_f64().unwrap()), "{game}: {smallest}");
    }
}

#[test]
fn a_run_refuses_batches_of_other_settings_and_a_generation_with_a_gap() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |flags: &[&str]| {
        let ran =
            run(&[&["train", "--game", "othello-4", "--out", folder.path().to_str().unwrap()], flags]
                .concat());
        assert_eq!(ran.status, 1);
        ran.stderr
    };
    train(folder.path(), &["--shard", "1/2"]);
    let other_depth = refusal(&["--games", "1500", "--depth", "2", "--seed", "3"]);
    assert!(
        other_depth.contains("--depth is 1 there and 2 here") && other_depth.contains("--seed is 0"),
        "{other_depth}"
    );

    train(folder.path(), &["--generations", "1"]);
    for batch in [0, 2] {
        let name = format!("generation-1-batch-{batch}.samples");
        let (path, hidden) = (folder.path().join(&name), folder.path().join("hidden"));
        std::fs::rename(&path, &hidden).unwrap();
        assert!(refusal(&["--games", "1500", "--depth", "1"]).contains(&format!("{name} is missing")));
        std::fs::rename(&hidden, &path).unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_tiny_run_reports_no_empty_phase_and_fails_on_a_full_stdout() {
    let folder = tempfile::tempdir().unwrap();
    let plan = [
        "train",
        "--game",
        "othello-4",
        "--games",
        "5",
        "--out",
        folder.path().to_str().unwrap(),
        "--generations",
    ];
    let ran = run(&[&plan[..], &["1"]].concat());
    assert!(ran.status == 0 && !ran.stdout.contains("on 0 held-out"), "{}", ran.stdout);
    let full = std::fs::File::create("/dev/full").unwrap();
    let ran = crate::common::command(&[&plan[..], &["2"]].concat()).stdout(full).output().unwrap();
    assert!(ran.status.code() == Some(1) && folder.path().join("generation-2.weights").exists());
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
        let ran = crate::common::run_with(
            &[&["-vv", "--game", "othello-6", "--depth", "1", "--book", book], flags].concat(),
            "genmove b\ngenmove w\n",
        );
        ran.stderr.matches("depth 1 ").count()
    };
    assert_eq!((searches(&[]), searches(&["--no-book"])), (0, 2));
    let first_moves: std::collections::HashSet<_> = replies(
        &["--game", "othello-6", "--book", book, "--seed", "1", "--depth", "4"],
        "reg_genmove b\n".repeat(40),
    )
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

#[test]
fn a_network_learns_more_from_tables_than_a_sum_can() {
    let folder = tempfile::tempdir().unwrap();
    let place = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let tables = place("tables");
    let plan = ["train", "--game", "four", "--games", "600", "--generations", "1", "--tables", &tables];
    let learn =
        |out: &str, flags: &[&str]| run(&[&plan[..], &["--json", "--out", &place(out)], flags].concat());
    assert!(learn("early", &[]).stderr.contains("has no tables of this game"));

    json(&["table", "build", "--game", "four", "--tables", &tables]);
    let error =
        |out, flags: &[&str]| learn(out, flags).objects()[0]["held_out"][0]["error"].as_f64().unwrap();
    let (sum, network) = (error("sum", &[]), error("two", &["--design", "network", "--threads", "2"]));
    assert!(network < 0.8 * sum, "{network} against {sum}");

    learn("one", &["--shard", "1/2"]);
    let untaught = run(&[&plan[..7], &["--out", &place("one")]].concat());
    assert!(untaught.stderr.contains("other --tables taught"), "{}", untaught.stderr);
    learn("one", &["--design", "network", "--threads", "1"]);
    let weights = |out: &str| std::fs::read(place(&format!("{out}/generation-1.weights"))).unwrap();
    assert!(weights("one") == weights("two"));
}

#[test]
fn a_book_gives_way_to_a_search_that_sees_further() {
    let folder = tempfile::tempdir().unwrap();
    let (text, book) = (folder.path().join("book.txt"), folder.path().join("book"));
    let book = book.to_str().unwrap();
    // `f4` is the worst reply to `f5`.
    let plays_f4 = |lines: &str, limits: &[&str]| {
        std::fs::write(&text, lines).unwrap();
        let _ = std::fs::remove_file(book);
        assert_eq!(run(&["book", "import", text.to_str().unwrap(), "--out", book]).status, 0);
        replies(&[&["--book", book, "--threads", "1"], limits].concat(), "play b f5\ngenmove w\n")[1]
            == "= f4"
    };
    let (shallow, long) =
        ("f5; depth 8; f4:+1", "f5; depth 8; f4:+1\nf5 f4; depth 8; e3:-1\nf5 f4 e3; depth 7; f6:+1");
    assert!(plays_f4(shallow, &["--depth", "8"]) && !plays_f4(shallow, &["--depth", "9"]));
    assert!(plays_f4(long, &["--depth", "11"]) && !plays_f4(long, &["--depth", "12"]));
    assert!(plays_f4(shallow, &["--nodes", "100"]) && !plays_f4(shallow, &["--nodes", "100000"]));
    assert!(
        plays_f4("f5; depth 40; f4:+1", &["--nodes", "100000"]) && plays_f4("f5; f4:+1", &["--depth", "12"])
    );
}

#[test]
fn a_network_keeps_the_shape_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let place = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let plan =
        ["train", "--game", "othello-4", "--games", "500", "--depth", "1", "--generations", "1", "--out"];
    let fit = |out: &str, shape: &str, flags: &[&str]| {
        std::fs::write(place("shape.toml"), shape).unwrap();
        run(&[&plan[..], &[&place(out), "--shape", &place("shape.toml")], flags].concat())
    };
    let wide = "width = 128\npatterns = ['A1* b1* a2', 'a1, b2, c3, d4']";
    assert_eq!(fit("wide", wide, &[]).status, 0);
    let keep = ["--epochs", "0", "--weights", &place("wide/generation-1.weights")];
    assert_eq!(fit("same", wide, &keep).status, 0);
    assert!(fit("other", "width = 128", &keep).stderr.contains("--epochs 0 keeps a network"));

    for (shape, cause) in [
        ("width = 96", "the width is 96"),
        ("patterns = []", "there are 0 patterns"),
        ("patterns = ['a1', 'a1 e5']", "pattern 2: e5 is not a square"),
        ("patterns = ['a1 a1']", "pattern 1: it has a square twice"),
        ("patterns = ['a1* b1* c1* d1* a2* b2*']", "pattern 1: it has more than 59049 rows"),
        ("patterns = ['a1', 'a1', 'a1', 'a1', 'a1*']", "pattern 5: only the first 4"),
        ("\nheight = 3", "line 2"),
    ] {
        let ran = fit("refused", shape, &[]);
        assert!(ran.status == 1 && ran.stderr.replace(['`', '"'], "").contains(cause), "{}", ran.stderr);
        assert!(!Path::new(&place("refused")).exists());
    }
}
