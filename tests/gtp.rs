//! GTP as clients and scripts drive it.

use std::process::Stdio;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::{Gtp, command, replies};

/// White has no move, and Black's c1 ends the game.
const WHITE_MUST_PASS: &str =
    "set_position XO-------------------------------------------------------------- O";

#[test]
fn a_pass_may_be_spoken_or_skipped_and_undone() {
    for pass in ["play w pass", "genmove w", "name"] {
        let script = format!(
            "{WHITE_MUST_PASS}\n{pass}\ngenmove b\nfinal_score\ngenmove w\nplay b PASS\nundo\nundo\nundo\n"
        );
        assert_eq!(
            replies(&[], script)[2..],
            ["= c1", "= B+64", "= pass", "=", "=", "=", "? cannot undo"],
            "{pass}"
        );
    }
}

#[test]
fn a_refused_command_changes_nothing() {
    let refused = [
        "play b h8",
        "play b z9",
        "play b",
        "play grey c1",
        "play b pass",
        "set_position XO X",
        "set_game chess",
        "set_game missing.toml",
        "boardsize 19",
        "boardsize eight",
        "komi x",
        "set_option threads 0",
        "set_option hash 99999999999",
        "set_option level 11",
        "set_option colour red",
        "set_option time nan",
        "time_settings -1 0 0",
        "time_left b 1e99 0",
        "perft 999",
        "analyze depth",
        "analyze wld",
        "solve multipv 2",
    ];
    let mut engine = Gtp::start(command(&[]));
    engine.ask(WHITE_MUST_PASS);
    let position = engine.ask("get_position");
    for line in refused {
        engine.send(line);
        assert!(engine.reply().starts_with("? "), "{line}");
        assert_eq!(engine.ask("get_position"), position, "{line}");
    }
    assert_eq!(engine.ask("reg_genmove b"), "c1");
    assert_eq!(engine.ask("get_position"), position);
}

#[test]
fn invalid_utf8_and_a_huge_line_are_refused_and_the_engine_goes_on() {
    let script = [b"1 name \xff\n2 play ".as_slice(), &vec![b'x'; 100 << 20], b"\n\xff\n3 name\n"].concat();
    let expected = [
        "?1 invalid UTF-8 at byte 8",
        "?2 line longer than the limit of 65536 bytes",
        "? invalid UTF-8 at byte 1",
        "=3 qiju",
    ];
    assert_eq!(replies(&[], script), expected);
}

#[test]
fn resources_that_the_machine_lacks_give_a_warning_and_a_working_engine() {
    for flags in [["--hash", "99999999999"], ["--threads", "0"]] {
        let ran = crate::common::run_with(&flags, "set_option depth 2\ngenmove b\n");
        assert!(ran.stderr.contains(flags[0]) && ran.stdout.matches('=').count() == 2, "{}", ran.stderr);
    }
}

#[test]
fn queued_input_never_cuts_a_search_short() {
    for ending in ["quit\n", ""] {
        let analysis = &replies(&[], format!("analyze depth 11\n{ending}"))[0];
        assert!(analysis.lines().last().unwrap().starts_with("info depth 11 "), "{analysis}");
    }
}

#[test]
fn stop_ends_every_kind_of_search() {
    let mut engine = Gtp::start(command(&["--time", "100000", "--no-book", "--threads", "3"]));
    for (endless, start) in [
        ("genmove b", "= "),
        ("solve", "= unknown"),
        ("perft 40", "? stopped"),
        ("analyze depth 50", "=\ninfo"),
    ] {
        engine.send(endless);
        std::thread::sleep(std::time::Duration::from_millis(100));
        engine.send("9 stop");
        assert!(engine.reply().starts_with(start), "{endless}");
        assert_eq!(engine.reply(), "=9");
    }
}

#[test]
fn endless_analysis_streams_until_the_next_line_or_the_end_of_input() {
    let mut engine = Gtp::start(command(&[]));
    engine.send("analyze");
    while !engine.line().starts_with("info depth 6 ") {}
    engine.send("name");
    engine.reply();
    assert_eq!(engine.reply(), "= qiju");
    assert!(replies(&[], "analyze\n")[0].contains("info depth 1 "));
}

#[test]
fn pondering_searches_between_commands_and_yields_to_them() {
    let mut pondering = command(&["-vv", "--ponder", "--depth", "2", "--no-book"]);
    pondering.stderr(Stdio::piped());
    let mut engine = Gtp::start(pondering);
    engine.ask("genmove b");
    let mut log = std::io::BufRead::lines(std::io::BufReader::new(engine.child.stderr.take().unwrap()));
    assert!(log.any(|line| line.unwrap().contains("depth 7 ")));
    assert_eq!(engine.ask("legal_moves").split(' ').count(), 3);
    assert_eq!(engine.ask("genmove w").len(), 2);
}

#[test]
fn a_closed_stdout_ends_the_engine_quietly() {
    let mut child =
        command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), b"analyze depth 60\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    let game = |seed: &str, level: &str| {
        replies(
            &["--seed", seed, "--level", level, "--threads", "1", "--nodes", "3000"],
            "genmove b\ngenmove w\n".repeat(12),
        )
    };
    for level in ["3", "10"] {
        assert_eq!(game("1", level), game("1", level));
        assert!(["2", "3", "4", "5"].into_iter().any(|seed| game(seed, level) != game("1", level)));
    }
}

#[test]
fn every_game_is_played_to_its_end_or_far_into_it() {
    let mut engine = Gtp::start(command(&["--nodes", "500", "--hash", "4"]));
    let games = engine.ask("list_games");
    assert!(games.lines().count() >= 23);
    for game in games.lines() {
        engine.ask(&format!("set_game {game}"));
        for _ in 0..200 {
            let legal = engine.ask("legal_moves");
            assert_eq!(legal.is_empty(), engine.ask("result") != "none", "{game}");
            if legal.is_empty() {
                engine.ask("final_score");
                break;
            }
            let side = engine.ask("get_position").split(' ').nth(1).unwrap().to_owned();
            let chosen = engine.ask(&format!("genmove {side}"));
            assert!(legal.split(' ').any(|listed| listed == chosen), "{game}: {chosen}");
        }
    }
}

#[test]
fn a_stream_of_half_valid_lines_is_answered_in_order() {
    let names = [
        "play",
        "play",
        "genmove",
        "reg_genmove",
        "undo",
        "boardsize",
        "set_position",
        "time_left",
        "time_settings",
        "komi",
        "showboard",
        "final_score",
        "stop",
        "known_command",
        "棋",
        "analyze depth 2",
    ];
    let words = [
        "b", "w", "d3", "c4", "e3", "a1-a2", "pass", "0", "1", "4", "10", "-1", "1e308", "X", "start", "\t",
        "#", "／", "a0",
    ];
    let mut random = rand_pcg::Pcg64::seed_from_u64(3);
    let mut script = String::new();
    for id in 0..20_000 {
        script += &format!("{id} {}", names.choose(&mut random).unwrap());
        (0..random.random_range(0..4))
            .for_each(|_| script += &format!(" {}", words.choose(&mut random).unwrap()));
        script.push('\n');
    }
    let replies = replies(&["--depth", "2", "--hash", "1"], script);
    let ids =
        replies.iter().map(|reply| reply[1..].split_whitespace().next().unwrap().parse::<u32>().unwrap());
    assert!(ids.eq(0..20_000));
}

/// Needs Debian's `grhino`, or the path of its `gtp-rhino` in `GTP_RHINO`.
#[test]
#[ignore = "needs gtp-rhino"]
fn whole_games_against_grhino_agree_on_every_move_and_the_score() {
    let mut passes = 0;
    for round in 0..8 {
        let mut rhino =
            std::process::Command::new(std::env::var("GTP_RHINO").unwrap_or("/usr/games/gtp-rhino".into()));
        rhino.args(["--level", "1", "--book", "0"]);
        let mut players = [
            Gtp::start(command(&["--depth", "4", "--threads", "1", "--seed", &round.to_string()])),
            Gtp::start(rhino),
        ];
        for player in &mut players {
            for line in ["set_game Othello", "boardsize 8", "clear_board"] {
                player.ask(line);
            }
        }
        for (ply, colour) in ["black", "white"].into_iter().cycle().enumerate() {
            if players[0].ask("result") != "none" {
                break;
            }
            let mover = (ply + round) % 2;
            // GRhino passes by itself, and refuses to be told.
            if players[0].ask("legal_moves") == "pass" {
                passes += 1;
                continue_after_pass(&mut players[0], colour, mover == 0);
                continue;
            }
            let chosen = players[mover].ask(&format!("genmove {colour}"));
            players[1 - mover].ask(&format!("play {colour} {chosen}"));
        }
        assert_eq!(players[0].ask("final_score"), players[1].ask("final_score"));
    }
    assert!(passes > 0);
}

fn continue_after_pass(qiju: &mut Gtp, colour: &str, is_own: bool) {
    if is_own {
        assert_eq!(qiju.ask(&format!("genmove {colour}")), "pass");
    } else {
        qiju.ask(&format!("play {colour} pass"));
    }
}

#[test]
fn a_period_of_no_stones_is_the_time_for_a_move_once_a_clock_is_reported() {
    let mut engine = Gtp::start(command(&["--no-book", "--threads", "1", "--hash", "1"]));
    engine.ask("time_settings 0 2 0");
    engine.ask("time_left black 2 0");
    let started = std::time::Instant::now();
    engine.ask("genmove black");
    // Taken for a whole game's time, it would be over in a quarter of a second.
    assert!(started.elapsed().as_secs_f64() > 1.2, "{:?}", started.elapsed());
}
