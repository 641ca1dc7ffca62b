//! Resuming, sharding and merging: each gives what one unbroken run gives.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::support::{Desk, json_lines};

const MATCH: &str = "match --game othello-6 --engine './qiju --level 3' --engine './qiju --level 1' --hash 1";

#[test]
fn a_killed_match_resumes_with_every_game_once() {
    let desk = Desk::new();
    // More output than a pipe holds, so the match cannot end before it is killed.
    let whole = format!("{MATCH} --games 60 --concurrency 2 --name {}", "n".repeat(5000));
    let mut running = desk.command(&format!("{whole} --out run")).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(running.stdout.take().unwrap()).lines();
    lines.nth(9).unwrap().unwrap();
    running.kill().unwrap();
    running.wait().unwrap();
    let stored = desk.read("run/games.jsonl");
    let kept = &stored[..=stored.rfind('\n').unwrap()];
    assert!((10..60).contains(&kept.lines().count()));
    desk.write("run/games.jsonl", format!("{kept}{{\"game\":29"));

    let resumed = desk.results(&format!("{whole} --out run"));
    let stored = desk.read("run/games.jsonl");
    let mut numbers: Vec<_> = json_lines(&stored).iter().map(|game| game["game"].as_u64().unwrap()).collect();
    numbers.sort();
    assert!(stored.starts_with(kept) && numbers.into_iter().eq(1..=60));
    assert_eq!(resumed.untimed(), desk.results(&whole).untimed());
}

#[test]
fn another_command_is_refused_with_the_difference() {
    let desk = Desk::new();
    let first = format!("{MATCH} --games 2 --out run");
    let printed = desk.output(&first);
    for (flags, difference) in [
        ("--seed 7", "--seed is 0 there and 7 here"),
        ("--time 2", "engine 1's time control is no clock there and 2s a move here"),
        ("--depth 2", "\"depth\":\"2\""),
        ("--opening-plies 3", "the set of openings"),
        ("--protocol ugi", "engine 1's protocol is GTP there and UGI here"),
        ("--shard 1/2", "--shard is 1/1 there and 1/2 here"),
    ] {
        desk.refuses(&format!("{first} {flags}"), 1, difference);
    }
    assert_eq!(desk.output(&format!("{first} --concurrency 2")), printed);
    desk.output(&format!("{first} --engine ./qiju"));
    desk.refuses(&first, 1, "the number of engines is 3 there and 2 here");
}

#[test]
fn an_extended_match_keeps_its_games_and_equals_a_longer_one() {
    let desk = Desk::new();
    // The last round of three games among three engines has no return games, until it is extended.
    let three = format!("{MATCH} --engine './qiju --level 2' --max-moves 4");
    let games = |arguments: &str| {
        let results = desk.results(arguments);
        let openings = results.games.iter().map(|game| game["moves"].as_array().unwrap()[..8].to_vec());
        (["game", "black", "white"].map(|field| results.column(field)), openings.collect::<Vec<_>>())
    };
    desk.output(&format!("{three} --games 3 --out run"));
    let stored = desk.read("run/games.jsonl");
    assert_eq!(games(&format!("{three} --games 4 --out run")), games(&format!("{three} --games 4")));
    assert_eq!(desk.read("run/games.jsonl").strip_prefix(&stored).unwrap().lines().count(), 3);
    assert_eq!(desk.results("merge run").games, desk.results(&format!("{three} --games 4 --out run")).games);
    desk.refuses(&format!("{three} --games 3 --out run"), 1, "--games is 4 there and 3 here");
    desk.refuses(&format!("{three} --games 6 --seed 1 --out run"), 1, "another match: --seed is");

    desk.output(&format!("{MATCH} --games 3 --out pair"));
    let longer = format!("{MATCH} --games 6");
    assert_eq!(desk.results(&format!("{longer} --out pair")).untimed(), desk.results(&longer).untimed());
}

#[test]
fn damage_is_refused_with_its_place_and_an_editor_does_none() {
    let desk = Desk::new();
    let command = format!("{MATCH} --games 2 --out run");
    let printed = desk.output(&command);
    let (games, state) = (desk.read("run/games.jsonl"), desk.read("run/match.json"));
    desk.write("run/games.jsonl", format!("\u{feff}{}", games.trim().replace('\n', "\r\n\r\n")));
    assert_eq!(desk.output(&command), printed);
    desk.write("run/games.jsonl", games.replacen("\"game\":1", "\"game\":2", 1));
    desk.refuses(&command, 1, "games.jsonl:1: damaged");
    desk.write("run/match.json", state.replace("\"seed\":0", "\"seed\":1"));
    desk.refuses(&command, 1, "match.json: damaged");
}

#[test]
fn merged_shards_are_the_whole_tournament() {
    let desk = Desk::new();
    let whole = format!("{MATCH} --engine './qiju --level 2' --games 5");
    for shard in 1..=4 {
        desk.output(&format!("{whole} --shard {shard}/4 --out {shard}"));
    }
    let expected = desk.results(&format!("{whole} --records whole.sgf")).untimed();
    assert_eq!(desk.results("merge 3 1 4 2 --out all --records all.sgf").untimed(), expected);
    let untimed =
        |name| String::from_iter(desk.read(name).split(']').filter(|property| !property.contains("QT[")));
    assert!(desk.read("all.sgf").contains("game 15:"));
    assert_eq!(untimed("all.sgf"), untimed("whole.sgf"));
    assert_eq!(desk.results(&format!("{whole} --out all")).untimed(), expected);

    desk.refuses("merge 1 2 4 --out few --records few.sgf", 1, "no part has game 5");
    desk.refuses("merge 1 2 3 4 --records few.sgf --game six", 1, "six has other rules");
    desk.refuses("merge 1 2 2 3 4", 1, "game 3 is there twice");
    desk.refuses("merge 1 2 3 4 --out 1", 1, "not empty");
    desk.output(&format!("{whole} --seed 1 --shard 4/4 --out other"));
    desk.refuses("merge 1 2 3 other", 1, "--seed is 0 there and 1 here");
    assert!(!desk.path("few").exists() && !desk.path("few.sgf").exists());
}

#[test]
fn a_test_stops_at_the_same_game_however_it_is_run() {
    let desk = Desk::new();
    let test = format!("{MATCH} --sprt 0,100 --games 100");
    let (games, summary) = desk.results(&test).untimed();
    assert!(summary["sprt"]["verdict"] == "H1" && games.len() < 100, "{summary}");
    for shard in 1..=2 {
        desk.output(&format!("{test} --shard {shard}/2 --out {shard}"));
    }
    let parallel = format!("{test} --concurrency 3 --out run");
    for command in ["merge 1 2", &parallel, &parallel] {
        assert_eq!(desk.results(command).untimed(), (games.clone(), summary.clone()), "{command}");
    }
}

#[test]
fn merged_answers_keep_the_order_of_the_input() {
    let desk = Desk::new();
    desk.write("positions", "start\n\n----/XXX-/-XO-/---- O\n# note\n-X--/-XX-/-XO-/---- O\nstart\n");
    let untimed = |text: &str| {
        let mut answers = json_lines(text);
        answers.iter_mut().for_each(|answer| answer["seconds"] = 0.into());
        answers
    };
    for job in ["analyze --depth 2", "solve"] {
        let whole = format!("{job} positions --game othello-4 --threads 1 --hash 1 --json");
        for shard in 1..=3 {
            desk.write(&shard.to_string(), desk.output(&format!("{whole} --shard {shard}/3")));
        }
        assert_eq!(untimed(&desk.output("merge 2 3 1")), untimed(&desk.output(&whole)));
    }
    desk.refuses("merge positions", 1, "positions:1: expected the --json output");
    assert_eq!(desk.command("merge 1 1").output().unwrap().status.code(), Some(1));
}

#[test]
fn a_missing_or_unfinished_part_of_a_batch_is_noticed() {
    let desk = Desk::new();
    desk.write("positions", "start\n".repeat(4));
    let part = |shard| {
        desk.output(&format!("analyze positions --game othello-4 --depth 1 --hash 1 --json --shard {shard}"))
    };
    for (name, shard) in
        [("a", "1/5"), ("b", "2/5"), ("c", "3/5"), ("d", "4/5"), ("empty", "5/5"), ("odd", "1/2")]
    {
        desk.write(name, part(shard));
    }
    assert_eq!(desk.output("merge a b c d empty").lines().count(), 4);
    // The answers alone would not show that the last is missing.
    desk.refuses("merge a b c empty", 1, "no part has shard 4/5");
    desk.refuses("merge odd", 1, "no part has shard 2/2");
    desk.refuses("merge odd b", 1, "b:1: this is one of 5 shards");

    desk.write("cut", desk.read("odd").lines().next().unwrap());
    desk.write("even", part("2/2"));
    desk.write("unmarked", desk.read("odd").replace(r#","shard":"1/2""#, ""));
    assert_eq!(desk.output("merge unmarked even"), desk.output("merge odd even"));
    for (parts, answers, cause) in
        [("cut even", 3, "item 3 (1 unanswered"), ("unmarked", 2, "item 2 (1 unanswered")]
    {
        let output = desk.command(&format!("merge {parts}")).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{parts}");
        assert_eq!((output.status.code(), output.stdout.lines().count()), (Some(1), answers));
    }
}

/// Version 0.1.0 played all of the first shard, and the second up to the middle of its fourth pair.
#[test]
fn a_match_whose_openings_an_earlier_qiju_generated_resumes() {
    let desk = Desk::new();
    let stored = [
        ("1", include_str!("released/shard-1.json"), include_str!("released/shard-1.jsonl")),
        ("2", include_str!("released/shard-2.json"), include_str!("released/shard-2.jsonl")),
    ];
    for (folder, manifest, games) in stored {
        std::fs::create_dir(desk.path(folder)).unwrap();
        desk.write(&format!("{folder}/match.json"), manifest);
        desk.write(&format!("{folder}/games.jsonl"), games);
    }
    let shard = "match --game morris --opening-plies 2 --engine ./qiju --engine ./qiju --depth 1 --hash 1 \
                 --max-moves 2 --games 24 --shard 2/2";
    desk.refuses(&format!("{shard} --out 2 --moves a1"), 1, "another --position or --moves");
    assert_eq!(desk.read("2/match.json"), stored[1].1);

    let resumed = desk.results(&format!("{shard} --out 2"));
    assert!(desk.read("2/games.jsonl").starts_with(stored[1].2) && resumed.games.len() == 12);
    let openings: Vec<_> = resumed.games.iter().map(|game| &game["moves"].as_array().unwrap()[..2]).collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1] && openings.iter().filter(|&other| *other == pair[0]).count() == 2));
    assert_eq!(desk.results(&format!("{shard} --out 2")).games, resumed.games);

    let merged = desk.command("merge 1 2").output().unwrap();
    let said = String::from_utf8_lossy(&merged.stderr);
    assert!(merged.status.success() && said.contains("2: resumed by a qiju that generates other"), "{said}");
    desk.output(&format!("{shard} --out fresh"));
    desk.refuses("merge 1 fresh", 1, "the set of openings is 2 random plies (");

    let extended = desk.results(&format!("{shard} --out 2").replace("--games 24", "--games 28"));
    assert!(extended.games.len() == 14 && extended.games.starts_with(&resumed.games));
}

#[cfg(unix)]
#[test]
fn a_match_of_other_builds_is_neither_resumed_nor_merged() {
    let desk = Desk::new();
    let script = "echo started >>log; exec ./qiju --depth 1\n";
    desk.write("new", script);
    desk.write("log", "");
    let run = |flags: &str| {
        format!("match --game othello-4 --engine 'sh new log' --engine ./qiju --hash 1 {flags}")
    };
    let printed = desk.output(&run("--games 2 --out run"));
    desk.output(&run("--games 4 --shard 1/2 --out 1"));
    assert_eq!(desk.output(&run("--games 2 --out run")), printed);

    desk.write("new", script.replace('1', "2"));
    for games in [2, 4] {
        desk.refuses(
            &run(&format!("--games {games} --out run")),
            1,
            "engine 1's 'new' changed after its match began",
        );
    }
    desk.output(&run("--games 4 --shard 2/2 --out 2"));
    desk.refuses("merge 1 2", 1, "engine 1's 'new' is not as in 1; --other-builds");
    assert_eq!(desk.results("merge 1 2 --other-builds").games.len(), 4);
}

#[test]
fn records_are_only_added_to_and_name_no_command() {
    let desk = Desk::new();
    let run = |flags: &str| format!("{MATCH} --records games.sgf {flags}");
    desk.output(&run("--games 2 --out run"));
    let first = desk.read("games.sgf");
    assert!(first.contains("PB[qiju level 3]PW[qiju level 1]") && !first.contains("./"), "{first}");
    desk.refuses(&run("--games 2 --seed 1"), 1, "--force replaces it");
    desk.output(&format!("{MATCH} --games 2 --seed 1 --out other"));
    desk.refuses(&run("--games 2 --seed 1 --out other"), 1, "--force replaces it");
    desk.refuses("convert other games.sgf", 1, "--force replaces it");
    assert_eq!(desk.read("games.sgf"), first);

    desk.output(&run("--games 4 --out run"));
    assert!(desk.read("games.sgf").starts_with(&first) && desk.read("games.sgf").contains("game 4:"));
    desk.output(&run("--games 1 --force"));
    assert!(!desk.read("games.sgf").contains("game 2:"));
}
