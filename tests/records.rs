//! `convert`, `review`, `explore`, batches, and the other doors to game records.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Gtp, command, json, replies, run, run_with};

const SMALL_GAME: &str = "(;GM[Othello]PB[</script>]PW[a%5Db]TI[5:00]TY[4]RE[-2]B[a2]W[a1]B[c4]W[d2]B[d1]W[d4]B[d3]W[a3]B[b1]W[c1]B[PA]W[b4]B[a4];)\n";

fn file(folder: &TempDir, name: &str, content: Option<&str>) -> String {
    let path = folder.path().join(name);
    content.into_iter().for_each(|content| fs::write(&path, content).unwrap());
    path.display().to_string()
}

/// The first three reach the Tiger: directly, by a transposition and in a mirror image.
const CLUB: &str = "black,white,result,event,date,moves
Li Ming,Lindholt,40-24,Spring Open,2019-04-01,f5d6c3d3c4f4
Lindholt,Li Ming,20-44,Spring Open,2020-04-01,f5d6c4d3c3b5
王芳,Li Ming,32-32,全国赛,2021-10-01,e6f4c3c4d3d6
王芳,Lindholt,,Autumn Open,,f5f6
";

#[test]
fn games_are_selected_by_every_condition_at_once() {
    let cases: [(&[&str], &str); 12] = [
        (&["--player", "ming li"], "123"),
        (&["--player", "li", "--player", "lindholt"], "12"),
        (&["--player", "li", "--player", "王"], "3"),
        (&["--black", "lindholt"], "2"),
        (&["--white", "lindholt", "--event", "open"], "14"),
        (&["--event", "全国"], "3"),
        (&["--year", "2019"], "1"),
        (&["--year", "2020-"], "23"),
        (&["--opening", "Tiger"], "123"),
        (&["--opening", "f5d6c3d3c4f4"], "13"),
        (&["--opening", "--------/--------/--------/---OX---/---XOX--/-----O--/--------/-------- X"], "4"),
        (&["--opening", "tiger", "--year", "2019-2020", "--white", "li"], "2"),
    ];
    for (flags, wanted) in cases {
        let ran = run_with(&[&["convert", "-", "-", "--to", "txt"], flags].concat(), CLUB);
        let number = |moves| CLUB.lines().position(|row| row.ends_with(moves)).unwrap().to_string();
        assert_eq!(ran.stdout.lines().map(number).collect::<String>(), wanted, "{flags:?}: {}", ran.stderr);
    }
    let refusals = [
        (["--player", "lind"], 1, "none of the 4 records"),
        (["--player", "lindholm"], 1, "the nearest names are 'Lindholt'"),
        (["--year", "2019"], 0, "leaving out 1 games whose year is missing"),
        (["--opening", "tigre"], 1, "the nearest is 'Tiger'"),
        (["--year", "2020-2019"], 2, "expected a year"),
    ];
    for (flags, status, cause) in refusals {
        let ran = run_with(&[&["convert", "-", "-"], &flags[..]].concat(), CLUB);
        assert!(ran.status == status && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_eq!(run_with(&["convert", "-", "-", "--player", "li", "--player", "ming"], CLUB).status, 1);
    let shard = ["review", "-", "--depth", "1", "--json", "--white", "li", "--shard", "2/2"];
    let found = run_with(&shard, CLUB).objects();
    assert!(found.len() == 1 && found[0]["item"] == 2 && found[0]["black"] == "王芳", "{found:?}");
}

#[test]
fn explore_counts_each_move_for_the_side_that_plays_it() {
    let explore = |flags: &[&str]| run_with(&[&["explore", "-", "--depth", "1"], flags].concat(), CLUB);
    let counts = |moves| {
        let found = explore(&["--moves", moves, "--json"]).objects();
        let fields = ["move", "games", "wins", "draws", "losses"];
        found.iter().map(|line| fields.map(|field| line[field].clone()).into()).collect::<Vec<Value>>()
    };
    assert_eq!(counts(""), [json!(["f5", 4, 1, 1, 1])]);
    assert_eq!(counts("tiger"), [json!(["f4", 2, 0, 1, 1]), json!(["b5", 1, 1, 0, 0])]);
    assert_eq!(counts("e6f4c3c4d3"), [json!(["d6", 2, 0, 1, 1]), json!(["e2", 1, 1, 0, 0])]);
    assert!(counts("f5f4").is_empty());
    assert_eq!(explore(&["--player", "ming", "--json"]).objects()[0]["games"], 1);

    let first = explore(&["--json"]).objects().remove(0);
    assert!(first["score"].is_number() && first["mirrors"].as_array().unwrap().len() == 3, "{first}");
    assert_eq!([0, 1].map(|rank| first["examples"][rank]["date"].clone()), ["2021-10-01", "2020-04-01"]);
    assert!(explore(&["--moves", "tiger"]).stdout.contains("Tiger, white to move in 3 of 4 games"));
    assert!(explore(&["--moves", "f5f6", "--lang", "zh"]).stdout.contains("其中 1 局到此结束"));
}

#[test]
fn a_matchs_folder_is_a_source_of_its_games_and_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, out) = (format!("'{}'", crate::common::BINARY), file(&folder, "run", None));
    let (engines, records) = (["--engine", &engine, "--engine", &engine], file(&folder, "games.sgf", None));
    let flags = ["--games", "2", "--depth", "1", "--hash", "1", "--max-moves", "20", "--out", &out];
    json(&[&["match", "--game", "six", "--records", &records], &engines[..], &flags[..]].concat());
    let sgf = fs::read_to_string(&records).unwrap();
    fs::rename(records, format!("{out}/games.sgf")).unwrap();
    for source in [&out, &format!("{out}/games.jsonl"), folder.path().to_str().unwrap()] {
        assert_eq!(run(&["convert", source, "-"]).stdout, sgf);
    }
    assert!(run(&["explore", &out]).stderr.contains("add --game six"));
    assert_eq!(json(&["explore", &out, "--game", "six", "--depth", "1", "--tables", "none"])[0]["games"], 2);
    assert_eq!(run(&["convert", &out, &format!("{out}/match.json"), "--to", "sgf"]).status, 2);

    let journal = format!("{out}/games.jsonl");
    fs::write(&journal, fs::read_to_string(&journal).unwrap().replace("\"game\":2", "\"game\":3")).unwrap();
    let ran = run(&["convert", &out, "-"]);
    assert!(ran.status == 1 && ran.stderr.contains("games.jsonl:2: damaged"), "{}", ran.stderr);
}

#[test]
fn a_run_judges_an_opening_alike_and_shards_judge_each_game_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let club = file(&folder, "club.csv", Some(CLUB));
    let review =
        |flags: &[&str]| json(&[&["review", &club, "--depth", "3", "--threads", "1"], flags].concat());
    let together = review(&[]);
    for ply in [0, 5] {
        let scores = [0, 1, 2].map(|game| &together[game]["moves"][ply]["best_score"]);
        assert!(scores[0].is_number() && scores == [scores[0]; 3], "{scores:?}");
    }
    assert_eq!(together[1]["opening"], "Tiger");
    assert_eq!(review(&["--shard", "2/4"])[0]["moves"], review(&["--separately"])[1]["moves"]);
}

#[test]
fn a_review_answers_a_pipe_that_waits_for_it() {
    let mut review = Gtp::start(command(&["review", "-", "--json"]));
    for item in [1, 2] {
        review.send(SMALL_GAME.trim());
        assert!(review.line().contains(&format!("\"item\":{item}")));
    }
}

#[test]
fn the_summary_finds_a_mistake_that_is_made_again_in_a_mirror_image() {
    // On 4x4, White wins by 10 with the corner, and not with the edge.
    let games = "black,white,moves\nAnn,Bo,a2a3\nCy,Bo,b1c1\nAnn,Bo,a2a1\n";
    let review = |flags: &[&str]| run_with(&[&["review", "-", "--game", "othello-4"], flags].concat(), games);
    let loss = review(&["--json"]).objects()[0]["moves"][1]["loss"].as_f64().unwrap();
    let found = review(&["--summary", "--json", "--player", "bo"]).objects();
    let [bo] = &found[..] else { panic!("{found:?}") };
    let mean = (200.0 * loss / 3.0).round() / 100.0;
    assert_eq!(
        [&bo["games"], &bo["phases"]],
        [&json!(3), &json!({"opening": mean, "middle": null, "endgame": null})]
    );
    let [habit] = &bo["recurring"].as_array().unwrap()[..] else { panic!("{bo}") };
    assert!(habit["games"] == 2 && habit["move"] == "a3" && habit["best_line"][0] == "a1", "{habit}");
    assert!(review(&[]).stdout.contains("Bo, in 2 games"));
    let chinese = review(&["--lang", "zh"]).stdout;
    assert!(
        chinese.contains("一再出错") && !["loss", "black", "line"].iter().any(|word| chinese.contains(word))
    );
}

#[test]
fn convert_goes_there_and_back_and_says_what_is_lost() {
    let there = run_with(&["convert", "-", "-"], SMALL_GAME);
    assert!(
        there.stdout.contains("PB[</script>]PW[a\\]b]RE[W+2]")
            && there.stderr.contains("SGF cannot hold GGF's 'TI'")
    );
    let back = run_with(&["convert", "-", "-", "--to", "ggf"], there.stdout);
    assert_eq!(
        back.stdout,
        SMALL_GAME.replace("TI[5:00]", "").replace("B[a2]", "BO[4 ---- -O*- -*O- ---- *]B[a2]")
    );
    let bare = run_with(&["convert", "-", "-", "--to", "transcript"], SMALL_GAME);
    assert_eq!((bare.status, bare.stdout.as_str()), (0, "a2a1c4d2d1d4d3a3b1c1b4a4\n"));
    assert!(
        bare.stderr.contains("cannot hold players") && bare.stderr.contains("--game othello-4"),
        "{}",
        bare.stderr
    );
    assert_eq!(
        run_with(&["convert", "-", "-", "--to", "obf", "--positions"], SMALL_GAME).stdout.lines().count(),
        13
    );
}

#[test]
fn output_never_replaces_the_input_nor_anything_with_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (input, kept) = (file(&folder, "in.ggf", Some(SMALL_GAME)), file(&folder, "kept.sgf", Some("f5")));
    let (alias, root) = (format!("{}/./in.ggf", folder.path().display()), folder.path().to_str().unwrap());
    for arguments in
        [&["convert", &input, &alias][..], &["convert", root, &kept], &["review", &input, "--html", &input]]
    {
        let ran = run(arguments);
        assert!(ran.status == 2 && ran.stderr.contains("would overwrite"), "{}", ran.stderr);
    }
    let appending = fs::File::options().append(true).open(&input).unwrap();
    assert_eq!(command(&["convert", &input, "-"]).stdout(appending).output().unwrap().status.code(), Some(2));
    assert_eq!(run_with(&["convert", "-", &kept], "f5a1\n").status, 1);
    assert_eq!([&input, &kept].map(|path| fs::read_to_string(path).unwrap()), [SMALL_GAME, "f5"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    let ran = run_with(&["convert", "-", &kept, "--force"], "f5a1\nf5d6\n");
    assert!(ran.status == 1 && ran.stderr.contains("stdin:1: illegal move"), "{}", ran.stderr);
    assert!(fs::read_to_string(&kept).unwrap().ends_with(";B[fe];W[df])\n"));
}

#[test]
fn exact_losses_add_up_to_the_difference_from_perfect_play() {
    let review = run_with(&["review", "-", "--json"], SMALL_GAME).objects().remove(0);
    let moves = review["moves"].as_array().unwrap();
    let lost = |side: &str| {
        moves
            .iter()
            .filter(|found| found["side"] == side)
            .map(|found| found["loss"].as_f64().unwrap())
            .sum::<f64>()
    };
    assert!(moves.iter().all(|found| found["exact"] == true && (found["loss"] == 0.0) == (found["best"] == found["move"])));
    // 4x4 is worth -10, and this game ended -2.
    assert_eq!((moves[0]["best_score"].as_f64(), lost("white") - lost("black")), (Some(-10.0), 8.0));
    assert_eq!(review["black"], "</script>");
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_peoples_comments() {
    let folder = tempfile::tempdir().unwrap();
    let game = "(;GM[2]SZ[4]C[club night];B[ab];W[aa]C[best I could do];B[cd];W[db])";
    for ending in ["sgf", "pgn", "ggf"] {
        let [once, twice] = ["once", "twice"].map(|name| file(&folder, &format!("{name}.{ending}"), None));
        let chinese = file(&folder, &format!("chinese.{ending}"), None);
        assert_eq!(run_with(&["review", "-", "--out", &once], game).status, 0);
        assert_eq!(run(&["review", &once, "--out", &chinese, "--lang", "zh"]).status, 0);
        assert_eq!(run(&["review", &chinese, "--out", &twice]).status, 0);
        let chinese = fs::read_to_string(chinese).unwrap();
        assert!(chinese.contains("正确变化") && !chinese.contains("loss"), "{chinese}");
        let [once, twice] = [once, twice].map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(once, twice);
        assert!(twice.contains("club night") && twice.matches("mean loss").count() == 1, "{twice}");
        assert!(ending == "ggf" || twice.contains("best I could do"), "{twice}");
        assert!(["loss exactly", "better line: ", "refutation: "].iter().all(|part| twice.contains(part)));
    }
}

#[test]
fn a_folder_stands_for_every_format_and_the_encoding_can_be_named() {
    let folder = tempfile::tempdir().unwrap();
    file(&folder, "a.PGN", Some("[Event \"?\"]\n1. f5 *"));
    file(&folder, "b.csv", Some("id,moves\n1,d3"));
    file(&folder, "c.json", Some(r#"{"position":{"moves":[{"m":"c4"}]}}"#));
    file(&folder, "wthor.txt", Some("e6"));
    file(&folder, "WTH.JOU", Some(""));
    let ran = run(&["convert", folder.path().to_str().unwrap(), "-", "--to", "txt"]);
    assert!(ran.stdout == "f5\nd3\nc4\ne6\n" && !ran.stderr.contains("skipping"), "{}", ran.stderr);

    let big5 = b"(;GM[2]CA[UTF-8]PB[\xa4\xfd];B[fe])".to_vec();
    assert!(run_with(&["convert", "-", "-", "--encoding", "big5"], big5).stdout.contains("PB[王]"));
    assert_eq!(run(&["convert", "-", "-", "--encoding", "runes"]).status, 2);
}

#[test]
fn the_mirror_image_of_the_best_move_loses_nothing() {
    let first_moves = "(;GM[2];B[dc])(;GM[2];B[cd])(;GM[2];B[fe])(;GM[2];B[ef])";
    let ran = run_with(&["review", "-", "--nodes", "20000"], first_moves);
    assert_eq!(ran.stdout.matches("mean loss: black 0.00").count(), 4, "{}", ran.stdout);
}

#[test]
fn a_table_finds_the_move_that_threw_a_folk_game_away() {
    let scored = json(&["analyze", "--game", "field", "--multi-pv", "99"]).remove(0);
    let worst = scored["moves"].as_array().unwrap().last().unwrap();
    assert!(scored["score"] == 995 && worst["score"].as_i64() <= Some(0));
    let review = run_with(&["review", "-", "--game", "field", "--json"], worst["move"].as_str().unwrap())
        .objects()
        .remove(0);
    let found = &review["moves"][0];
    assert_eq!(
        [&found["best_score"], &found["score"], &found["exact"]],
        [&json!(995), &worst["score"], &json!(true)]
    );
    assert!(review["turning_point"] == 1 && review["mean_loss"]["black"].as_f64() >= Some(10.0));
}

#[test]
fn every_games_match_is_recorded_and_can_be_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let engine = format!("'{}'", crate::common::BINARY);
    let games = json(&["games"]);
    for game in &games {
        let id = game["id"].as_str().unwrap();
        let records = file(&folder, &format!("{id}.sgf"), None);
        let flags =
            ["--games", "1", "--depth", "1", "--hash", "1", "--max-moves", "30", "--records", &records];
        let played =
            json(&[&["match", "--game", id, "--engine", &engine, "--engine", &engine], &flags[..]].concat())
                .remove(0);
        let review = json(&["review", &records, "--depth", "2", "--tables", "none", "--hash", "1"]).remove(0);
        let moves: Vec<_> =
            review["moves"].as_array().unwrap().iter().map(|found| found["move"].clone()).collect();
        assert_eq!((&review["game"], &json!(moves)), (&game["id"], &played["moves"]));
    }
    let outputs = tempfile::tempdir().unwrap();
    let (page, annotated) = (file(&outputs, "all.html", None), file(&outputs, "all.sgf", None));
    let root = folder.path().to_str().unwrap();
    let reviews =
        json(&["review", root, "--depth", "1", "--tables", "none", "--html", &page, "--out", &annotated]);
    assert_eq!(
        (reviews.len(), fs::read_to_string(page).unwrap().matches("class=\"game\"").count()),
        (games.len(), games.len())
    );
    assert_eq!(fs::read_to_string(annotated).unwrap().matches("turning point: ").count(), games.len());
}

#[test]
fn a_batch_answers_each_line_as_it_comes_and_in_order() {
    let mut batch = Gtp::start(command(&["analyze", "-", "--depth", "1", "--json"]));
    for (line, moves) in [(1, "f5"), (2, "f5d6")] {
        batch.send(moves);
        assert!(batch.line().contains(&format!("\"line\":{line}")));
    }
    // The slow positions come first, so that the quick ones overtake them.
    let input = "start\n".repeat(3) + &format!("XO{} X\n", "-".repeat(62)).repeat(500);
    let ran = run_with(&["analyze", "-", "--depth", "10", "--threads", "4", "--hash", "8", "--json"], input);
    assert!(ran.objects().iter().map(|answer| answer["line"].as_u64().unwrap()).eq(1..=503));
}

#[test]
fn loadsgf_takes_any_format_and_a_refusal_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) =
        (file(&folder, "a game.ggf", Some(SMALL_GAME)), file(&folder, "bad.sgf", Some("(;GM[2];B[aa])")));
    let found = replies(
        &[],
        format!("loadsgf {good} 2\nloadsgf {bad}\nloadsgf -\nget_position\nloadsgf {good}\nfinal_score\n"),
    );
    assert!(found[1].starts_with("? cannot load file: ") && found[2].starts_with('?'), "{found:?}");
    assert_eq!([&found[3], &found[5]], ["= ----/XXX-/-XO-/---- O", "= W+2"]);
}

#[test]
fn a_picture_escapes_its_title_and_scores_every_move() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "id = 'x'\nname = '</svg>&'\nboard = { width = 3, height = 3 }\nblack.start = 'b2'\nwhite.start = 'a1'";
    let picture = run(&[
        "show",
        "--game",
        &file(&folder, "x.toml", Some(rules)),
        "--svg",
        "-",
        "--scores",
        "--depth",
        "1",
    ])
    .stdout;
    assert!(picture.contains("<title>&lt;/svg&gt;&amp;</title>"), "{picture}");
    assert_eq!(picture.matches("rotate(").count(), 4);
}

#[test]
fn the_gallery_is_what_show_draws() {
    let gallery = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/boards");
    for path in fs::read_dir(gallery).unwrap().map(|entry| entry.unwrap().path()) {
        let drawn =
            run(&["show", "--game", path.file_stem().unwrap().to_str().unwrap(), "--svg", "-"]).stdout;
        assert_eq!(drawn, fs::read_to_string(&path).unwrap().replace('\r', ""), "{}", path.display());
    }
}

#[test]
fn a_review_numbers_moves_as_a_score_sheet_does() {
    let review = |flags: &[&str]| run_with(&[&["review", "-", "--depth", "1"], flags].concat(), SMALL_GAME);
    let moves = review(&["--json"]).objects().remove(0)["moves"].clone();
    assert_eq!(
        [10, 12].map(|index| [&moves[index]["ply"], &moves[index]["number"]].map(Value::as_u64)),
        [[Some(11), None], [Some(13), Some(12)]]
    );
    assert!(review(&[]).stdout.contains("  12  black  a4"));
}

#[test]
fn mistakes_are_written_as_problems_that_the_solver_agrees_with() {
    let folder = tempfile::tempdir().unwrap();
    let (games, problems) =
        (file(&folder, "games.ggf", Some(&SMALL_GAME.repeat(2))), file(&folder, "problems.obf", None));
    let review =
        |flags: &[&str]| run(&[&["review", &games, "--json", "--problems", &problems], flags].concat());
    let moves = review(&[]).objects().remove(0)["moves"].as_array().unwrap().clone();
    let mut mistakes: Vec<_> = moves.iter().filter(|played| !played["grade"].is_null()).collect();
    let sign = |score: &Value| score.as_i64().unwrap().signum();
    mistakes.sort_by_key(|played| {
        (sign(&played["score"]) == sign(&played["best_score"]), -played["loss"].as_f64().unwrap() as i64)
    });
    let checked = json(&["solve", &problems, "--game", "othello-4", "--check"]);
    assert!(
        mistakes.len() > 1
            && checked
                .iter()
                .map(|found| &found["score"])
                .eq(mistakes.iter().map(|played| &played["best_score"]))
    );

    assert!(review(&[]).stderr.contains("--force"));
    assert_eq!(review(&["--force", "--player", "a]b"]).status, 0);
    let own = mistakes.iter().filter(|played| played["side"] == "white").count();
    assert!(own < mistakes.len() && fs::read_to_string(&problems).unwrap().lines().count() == own);
}
