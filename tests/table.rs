//! Solved tables as a user meets them: `qiju table`, `solve`, `games` and GTP.

use std::fs;
use std::path::PathBuf;
use std::process::{Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A folder of tables, and the program pointed at it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_qiju"));
        command
            .args(shlex::split(arguments).unwrap())
            .env("QIJU_TABLES", self.0.path())
            .env_remove("RUST_LOG");
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn objects(&self, arguments: &str) -> Vec<Value> {
        let output = self.run(&format!("{arguments} --json"));
        assert!(output.status.success(), "{arguments}: {}", complaint(&output));
        String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect()
    }

    fn refusal(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        complaint(&output)
    }

    /// A file of the only game that has been built.
    fn file(&self, name: &str) -> PathBuf {
        self.0.path().read_dir().unwrap().next().unwrap().unwrap().path().join(name)
    }
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn value(answer: &Value) -> (&str, Option<u64>) {
    (answer["result"].as_str().unwrap(), answer["plies"].as_u64())
}

#[test]
fn the_listed_values_of_the_small_games_are_what_verified_tables_say() {
    let folder = Folder::new();
    let games = folder.objects("games");
    for id in [
        "ox-horn",
        "qu",
        "trousers",
        "field",
        "four",
        "eel",
        "diagonal",
        "tic-tac-toe",
        "tapatan",
        "mu-torere",
        "hare-and-hounds",
    ] {
        let listed = &games.iter().find(|game| game["id"] == id).unwrap()["solved"];
        let (result, plies) = value(listed);
        let for_mover = result.replace("black", "win").replace("white", "loss");
        assert_eq!(value(&folder.objects(&format!("solve --game {id}"))[0]), (&*for_mover, plies), "{id}");
        assert!(folder.objects(&format!("table verify --game {id}"))[0]["values"].as_u64() > Some(0));
    }
}

#[test]
fn stats_count_every_position_once() {
    let folder = Folder::new();
    let planned = folder.objects("table build --game four --max-pieces 3,4")[0]["positions"].clone();
    let pairs = folder.objects("table stats --game four");
    let total = |pair: &Value| ["black_wins", "white_wins", "draws"].map(|key| pair[key].as_u64().unwrap());
    assert_eq!(planned, pairs.iter().flat_map(total).sum::<u64>());
    assert_eq!(total(&pairs[0]).iter().sum::<u64>(), 2 * 120 * 91);
    assert_eq!(folder.objects("table stats --game four --max-pieces 2,3").len(), 2);
}

#[test]
fn a_build_resumes_and_clears_up_after_a_killed_one() {
    let folder = Folder::new();
    assert_eq!(folder.objects("table build --game field")[0]["slices"], 3);
    let (last, leftover) = (folder.file("b3-w3-x.qjt"), folder.file(".tmpAbC123"));
    let bytes = fs::read(&last).unwrap();
    fs::rename(&last, &leftover).unwrap();
    assert_eq!(folder.objects("table build --game field")[0]["slices"], 1);
    assert_eq!((fs::read(&last).unwrap(), leftover.exists()), (bytes, false));
    assert_eq!(folder.objects("table build --game field")[0]["slices"], 0);
}

#[test]
fn results_alone_are_built_in_little_memory_and_played_from() {
    let (folder, game) = (Folder::new(), "--game tiger --max-pieces 1,4");
    folder.objects(&format!("table build {game} --results --memory 100 --threads 1"));
    assert_eq!(folder.objects(&format!("table verify {game}"))[0]["files"], 2);
    let mut results = folder.objects(&format!("table stats {game}")).remove(0);
    assert!(results["longest"].is_null());
    let position = "--position 'O/OO-/-----/--O--/--X--/-----/-----/---/- X'";
    let found = &folder.objects(&format!("solve --game tiger {position}"))[0];
    assert_eq!((value(found), &found["best"]), (("win", None), &"c5-c3".into()));
    assert_eq!(folder.objects(&format!("table build {game}"))[0]["slices"], 1);
    let distances = folder.objects(&format!("table stats {game}")).remove(0);
    results["longest"] = distances["longest"].as_u64().unwrap().into();
    assert_eq!(results, distances);
    assert!(folder.refusal("table build --game six --results").contains("--results: "));
}

#[test]
fn a_loss_without_a_distance_is_played_as_the_search_would_play_it() {
    let folder = Folder::new();
    folder.objects("table build --game wolves --max-pieces 3,4 --results");
    let start = |flags: &str| {
        let command = folder.command(&format!("gtp --game wolves --depth 6 --threads 1 {flags}"));
        let mut engine = crate::common::Gtp::start(command);
        engine.ask("set_position OO---/-O--O/-----/-X---/--X-X O");
        engine
    };
    let searched = start("--tables none").ask("genmove w");
    assert_eq!(start("").ask("genmove w"), searched);
    let listed = start("").ask("analyze depth 6");
    assert!(listed.contains(" bound ") && !listed.contains(&searched), "{listed}");
}

#[test]
fn builds_share_a_folder() {
    let folder = Folder::new();
    let start = |_| folder.command("table build --game four").stdout(Stdio::null()).spawn().unwrap();
    for mut build in [1, 2, 3].map(start) {
        assert!(build.wait().unwrap().success());
    }
    assert_eq!(folder.objects("table verify --game four")[0]["files"], 9);
}

#[test]
fn each_unit_is_built_and_verified_from_the_files_that_it_lists() {
    let (whole, gathered) = (Folder::new(), Folder::new());
    whole.objects("table build --game field");
    let copy = |from: &Folder, to: &Folder, files: &Value| {
        for file in files.as_array().unwrap().iter().map(|file| file.as_str().unwrap()) {
            let (source, target) = (from.0.path().join(file), to.0.path().join(file));
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(&source, target).unwrap();
            assert_eq!(fs::read(source).unwrap(), fs::read(whole.0.path().join(file)).unwrap());
        }
    };
    for unit in gathered.objects("table build --game field --list") {
        let (worker, name) = (Folder::new(), unit["unit"].as_str().unwrap());
        copy(&gathered, &worker, &unit["needs"]);
        worker.objects(&format!("table build --game field --unit {name}"));
        worker.objects(&format!("table verify --game field --unit {name}"));
        copy(&worker, &gathered, &unit["files"]);
    }
    assert_eq!(gathered.objects("table verify --game field")[0]["files"], 4);
    assert!(Folder::new().refusal("table build --game field --unit b3-w3-x").contains("is missing"));
    assert!(whole.refusal("table build --game field --unit b4-w3-x").contains("no table b4-w3-x"));
}

#[test]
fn a_damaged_file_is_named_and_never_believed() {
    let folder = Folder::new();
    folder.objects("table build --game field");
    let path = folder.file("b3-w3-x.qjt");
    let sound = fs::read(&path).unwrap();
    let (cut, mut altered) = (sound[..sound.len() - 1].to_vec(), sound.clone());
    altered[sound.len() - 9] ^= 4;
    for damaged in [cut, altered, fs::read(folder.file("b2-w2-x.qjt")).unwrap(), b"text".to_vec()] {
        fs::write(&path, damaged).unwrap();
        assert!(folder.refusal("table verify --game field").contains("b3-w3-x.qjt: "));
        assert!(folder.refusal("table stats --game field").contains("b3-w3-x.qjt: "));
        let output = folder.run("solve --game field");
        assert!(complaint(&output).contains("b3-w3-x.qjt: "));
        assert!(String::from_utf8_lossy(&output.stdout).contains("win 5"));
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn what_does_not_fit_is_refused_with_what_does() {
    let folder = Folder::new();
    let refusal = folder.refusal("table build --game wolves --memory 100 --plain");
    assert!(refusal.contains("--max-pieces 3,5 fits"), "{refusal}");
    assert!(folder.refusal("table build --game square").contains("--max-pieces"));
    assert!(folder.refusal("table build --game wolves --max-pieces 2,9").contains("at least 3,4"));
    assert!(folder.refusal("table build --game othello").contains("only folk games"));
    assert!(folder.refusal("table verify --game six").contains("no tables"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn solve_searches_where_tables_would_take_too_long_and_names_the_command() {
    let output = Folder::new()
        .run("solve --game wolves --position 'XOOOO/OOOOO/OOOOO/-O---/X---X X' --time 0.05 --json");
    assert!(complaint(&output).contains("qiju table build --game wolves --max-pieces 3,15"));
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""result":"unknown""#));
}

#[test]
fn solve_does_without_a_folder_that_it_cannot_write() {
    let folder = Folder::new();
    let file = folder.0.path().join("file");
    fs::write(&file, "").unwrap();
    let arguments = format!("solve --game qu --tables {}", shlex::try_quote(file.to_str().unwrap()).unwrap());
    assert_eq!(value(&folder.objects(&arguments)[0]), ("draw", None));
}

#[test]
fn small_games_are_perfect_with_no_set_up_but_not_at_lower_levels() {
    let folder = Folder::new();
    let proof = |options: &str| {
        let mut command = assert_cmd::Command::from_std(folder.command(&format!("gtp --game qu {options}")));
        String::from_utf8(command.write_stdin("solve\n").output().unwrap().stdout).unwrap()
    };
    assert_eq!(folder.objects("analyze --game qu --time 1000")[0]["exact"], true);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
    assert!(proof("").contains("draw"));
    assert!(proof("--depth 4").contains("draw"));
    assert!(proof("--depth 4 --level 9").contains("unknown"));
    assert!(proof("--depth 4 --tables none").contains("unknown"));
}

/// With seven men or fewer against it the tiger can hardly force a win, but it must still go hunting.
#[test]
fn drawn_endgames_do_not_stop_the_engine_from_beating_a_weak_opponent() {
    let folder = Folder::new();
    folder.objects("table build --game tiger --max-pieces 1,6");
    let qiju = env!("CARGO_BIN_EXE_qiju");
    let engines = format!("--engine \"'{qiju}' --nodes 30000\" --engine \"'{qiju}' --level 3\"");
    let games = folder.objects(&format!("match --game tiger --games 8 --hash 4 {engines}"));
    assert!(games[8]["wins"].as_u64() >= Some(3), "{}", games[8]);
}

/// After ten quiet plies the tiger's search goes on through drawn endgames, where analysis stops.
#[test]
fn a_search_that_plays_on_through_draws_leaves_no_scores_to_analysis() {
    let folder = Folder::new();
    folder.objects("table build --game tiger --max-pieces 1,5");
    let mut engine =
        crate::common::Gtp::start(folder.command("gtp --game tiger --threads 1 --hash 4 --depth 6"));
    engine.ask("set_position X/---/-----/-----/-----/-----/OOO--/OOO/- X");
    let moves = "c1-c2 a7-a6 c2-c3 a6-a5 c3-d3 b7-b6 d3-e3 c7-c6 e3-e4 c6-c5".split(' ');
    for (side, step) in ["b", "w"].iter().cycle().zip(moves) {
        engine.ask(&format!("play {side} {step}"));
    }
    let analyze = |engine: &mut crate::common::Gtp| {
        let lines = engine.ask("analyze depth 6");
        lines.lines().last().unwrap().split(" time ").next().unwrap().to_owned()
    };
    let fresh = analyze(&mut engine);
    assert_ne!(analyze(&mut engine), fresh, "the hash is kept");
    engine.ask("reg_genmove b");
    assert_eq!(analyze(&mut engine), fresh);
}

#[test]
fn a_repetition_that_can_be_forced_counts_in_analysis_play_and_review() {
    let moves = "a1-a3 a6-b5 a3-a1 b5-b4 a1-a3 b4-b3 a3-a4 b3-b2 a4-a3 b6-a6 a3-a1 a6-b6 a1-a3 b6-a6 a3-a1";
    let game = ["--game", "ox-horn", "--moves", moves];
    let found = &crate::common::json(&[&["analyze"], &game[..]].concat())[0];
    assert!(found["best"] == "a6-b6" && found["score"] == 0 && found["exact"] == true, "{found}");
    assert_eq!(crate::common::replies(&game, "genmove w\n"), ["= a6-b6"]);
    let review =
        crate::common::run_with(&["review", "--game", "ox-horn", "-"], format!("{moves} a6-a5\n")).stdout;
    assert!(review.lines().any(|line| line.contains("a6-a5") && line.contains("a6-b6")), "{review}");
}

#[test]
fn a_probe_gives_what_solve_does() {
    let (folder, positions) = (Folder::new(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&positions, "start\nOOOO/----/-X--/X-XX O\nOO--/----/----/--XX X\n").unwrap();
    let ask = |command| format!("{command} --game four '{}'", positions.path().display());
    assert!(folder.refusal(&ask("table probe")).contains("no tables"));
    folder.objects("table build --game four --max-pieces 2,2");
    assert_eq!(value(&folder.objects(&ask("table probe"))[0]), ("unknown", None));
    folder.objects("table build --game four");
    let [probed, solved] = ["table probe", "solve"].map(|command| folder.objects(&ask(command)));
    assert_eq!(Vec::from_iter(probed.iter().map(value)), Vec::from_iter(solved.iter().map(value)));
}
