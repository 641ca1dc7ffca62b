//! `qiju play`, through a pipe and through a pseudo-terminal.

use crate::common::{command, json, run_with};

const QUICK: [&str; 7] = ["play", "--hash", "1", "--threads", "1", "--seed", "1"];

fn play(flags: &[&str], typed: &str) -> String {
    let ran = run_with(&[&QUICK, flags].concat(), typed);
    assert!(ran.status == 0 && !ran.stdout.contains('\u{1b}'), "{}", ran.stderr);
    ran.stdout
}

#[test]
fn every_game_answers_a_move_and_takes_it_back() {
    for game in json(&["games"]) {
        let id = game["id"].as_str().unwrap();
        let first = json(&["show", "--game", id])[0]["legal_moves"][0].as_str().unwrap().to_owned();
        let said = play(
            &["--game", id, "--level", "1", "--depth", "1", "--tables", "none"],
            &format!(
                "\u{feff}{}\r\nundo\r\nundo\r\nscores\r\nredo\r\nreview\r\nrules\r\n",
                first.to_uppercase()
            ),
        );
        assert!(
            [" plays ", "no move of yours", "mean loss"].iter().all(|part| said.contains(part))
                && !said.contains("illegal"),
            "{said}"
        );
    }
}

#[test]
fn an_illegal_move_gets_its_reason_and_the_legal_ones() {
    let placing = ["--game", "three", "--moves", "a1 b2 d1 d2 a7 f2xa7 c3 a4"];
    let cases: [(&[&str], &str, &str); 11] = [
        (&[], "a1", "it flips no disc"),
        (&[], "d4", "d4 is occupied"),
        (&[], "z9", "'z9' is not on the board"),
        (&[], "pass", "there is no passing"),
        (&["--game", "six"], "b2", "this turn moves a piece"),
        (&["--game", "six"], "a2 b2", "no piece on a2"),
        (&["--game", "six"], "a3-c3", "the piece on a3 cannot go that way to c3"),
        (&["--game", "three", "--moves", "a1 b2 d1 d2"], "g1", "a victim must follow"),
        (&placing, "g1xb2", "protected"),
        (&placing, "g1xa1", "no enemy on a1"),
        (&placing, "a7", "a7 is closed"),
    ];
    for (flags, typed, reason) in cases {
        let said = play(flags, typed);
        assert!(said.split_once(reason).is_some_and(|(_, rest)| rest.contains("Legal moves: ")), "{said}");
    }
}

#[test]
fn a_hint_has_as_many_moves_as_are_asked_for_and_no_argument_is_ignored() {
    for (typed, hints) in [("hint", 1), ("hint 3", 3), ("提示 ２", 2), ("hint 99", 4)] {
        assert_eq!(play(&["--depth", "2"], typed).matches("Hint: ").count(), hints, "{typed}");
    }
    for typed in ["hint 0", "hint me", "undo 2", "new six"] {
        assert!(play(&[], typed).contains("Usage: "), "{typed}");
    }
}

/// The moves that stand after `typed`.
fn moves_after(flags: &[&str], typed: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    play(flags, &format!("{typed}\nsave {}\n", file.display()));
    std::fs::read_to_string(file).unwrap().trim().to_owned()
}

#[test]
fn moves_that_are_taken_back_can_be_played_again_until_others_are() {
    let cases = [
        ("f5d6c3\nundo\nundo\nredo", "f5d6"),
        ("f5d6c3\nundo\nundo\nd6\nredo\nredo", "f5d6c3"),
        ("f5d6c3\nundo\nundo\nf6\nredo", "f5f6"),
        ("f5d6c3d3\ngo 2", "f5"),
        ("f5d6c3d3\ngo 1\ngo 5\ngo 6\ngo 0", "f5d6c3d3"),
        ("f5d6\nundo\nnew\nredo\nd3", "d3"),
    ];
    for (typed, moves) in cases {
        assert_eq!(moves_after(&["--side", "both"], typed), moves, "{typed}");
    }
    // The engine's answer comes back with the move.
    assert_eq!(moves_after(&["--level", "1"], "f5f4e3f2\nundo\nundo\nredo"), "f5f4");
}

#[test]
fn a_pasted_game_goes_on_or_starts_anew_and_a_slip_loses_nothing() {
    let cases = [
        ("1. F5 D6 2. C3", "f5d6c3"),
        ("f5\nd6 c3", "f5d6c3"),
        ("f5\nf5d6c3", "f5d6c3"),
        ("Tiger f4", "f5d6c3d3c4f4"),
        ("f5\nf5", "f5"),
        ("f5f6\nf5d6", "f5f6"),
        ("f5f6\nf5d6\nf5d6", "f5d6"),
        ("f5\nd6 a1", "f5"),
        ("f5\nresign\nd3c3", "d3c3"),
        ("(;GM[2];B[fe];W[df])", "f5d6"),
    ];
    for (typed, moves) in cases {
        assert_eq!(moves_after(&["--side", "both"], typed), moves, "{typed}");
    }
    assert_eq!(
        moves_after(&["--side", "both", "--game", "ox-horn"], "a1-a3 a6-b5\na3 a1"),
        "a1-a3 a6-b5 a3-a1"
    );
    let said = play(&["--side", "both"], "e6f4c3c4d3\nd6 a1\n");
    assert!(said.contains("Opening: Tiger") && said.contains("cannot play a1: it flips no disc"), "{said}");
}

#[test]
fn scores_stand_on_the_board_in_play_and_in_show() {
    let position = ["--game", "othello-4", "--moves", "a2"];
    let shown = run_with(&[&["show", "--scores", "--hash", "1"], &position[..]].concat(), "").stdout;
    let scores = json(&[&["show", "--scores", "--hash", "1"], &position[..]].concat()).remove(0);
    assert_eq!(scores["scores"][0], serde_json::json!({ "move": "a1", "score": 10 }));
    for said in [shown, play(&position, "scores")] {
        assert!(said.contains("\n 1 +10   . ") && said.contains("\na1  +10 "), "{said}");
    }
    assert_eq!(play(&position, "scores on\nboard\nscores off\nboard").matches("a1  +10").count(), 2);
}

#[test]
fn why_plays_a_proof_out_and_leaves_the_game_as_it_was() {
    let flags = ["--game", "othello-4", "--moves", "a2", "--side", "both"];
    let said = play(&flags, &format!("why\n{}", "\n".repeat(20)));
    let (walk, rest) = said.split_once("Back in the game.").unwrap();
    assert_eq!(walk.matches("With best play White wins by 10.").count(), walk.matches("why> ").count());
    for part in ["Next, White a1: ", "this is the best defence", "White wins: "] {
        assert!(walk.contains(part), "{part}: {said}");
    }
    assert!(rest.contains("White> "), "{said}");
    assert!(play(&flags, "why\nb2\na3\n").split_once("occupied").unwrap().1.contains("Black wins by"));
    assert_eq!(moves_after(&flags, "why\n\n\nq"), "a2");
    assert!(play(&["--depth", "2"], "why").contains("could not be solved"));
    let said = play(&["--game", "ox-horn", "--position", "X/-/-O/--/-O/-- X"], "why");
    for part in [" L10", "Black wins in 9 plies.", "Black a1-a3: the only move that wins."] {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn why_works_from_a_digest_of_results_and_says_what_would_prove_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let flags = [
        "--game",
        "fox-and-geese",
        "--side",
        "both",
        "--depth",
        "1",
        "--tables",
        folder.path().to_str().unwrap(),
    ];
    let said = play(&flags, "why\n\n\n\nq");
    assert_eq!(said.matches("With best play White wins.").count(), 4, "{said}");
    let said =
        play(&[&flags[..], &["--position=OO-/---/---X---/-------/O-O-O-O/---/-O- O 0 0"]].concat(), "why");
    for part in ["value is known: white wins", "qiju table build --game fox-and-geese --max-pieces 1,7"] {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn a_finished_game_is_reviewed_and_its_mistake_played_again() {
    let flags = ["--game", "othello-4", "--side", "both"];
    let said = play(&flags, "a2a3\nresign\nreview\ngo 2\nline\n");
    for part in ["turning point: move 2, white a3 instead of a1", "better line: a1 ", "Line (+10): a1 "] {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn passes_and_several_victims_are_played_taken_back_and_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rows.toml").display().to_string();
    let rules = r#"id = "rows"
        board = { width = 3, height = 3 }
        [both]
        hand = 5
        captures = ["figure"]
        figures = ["a1 b1 c1", "a1 a2 a3"]
        victim_per_figure = true
        no_move = "passes""#;
    std::fs::write(&file, rules).unwrap();
    let flags = ["--game", &file, "--side", "both", "--depth", "2"];
    let said = play(&[&flags[..], &["--position=-XX/XOO/XOO X 1 0"]].concat(), "A1xc3xb3\nreview\n");
    assert!(said.contains("(*)-(*)") && said.contains("black  a1xb3xc3 "), "{said}");

    // Black's one man is shut in.
    let flags = [&flags[..], &["--position", "XO-/-O-/O-- O 0 0"]].concat();
    let said = play(&flags, "a3-a2\nundo\nredo\nreview\n");
    assert!(said.contains("Black has no move and passes.") && said.contains("black  pass "), "{said}");
    assert_eq!(moves_after(&flags, "a3-a2\nb2-c2\nundo\nundo\nredo"), "XO-/-O-/O-- O 0 0 moves a3-a2 pass");
}

#[test]
fn the_board_marks_the_last_move_its_captures_and_the_choices() {
    let said = play(&["--side", "both"], "f5");
    assert!(said.contains(" 4  .  .  .  O  X  *  .  . \n 5  .  .  .  X (X)[X] .  . \n"), "{said}");
    let said = play(&["--side", "both", "--game", "tiger"], "c5a3");
    assert!(said.contains("[X]-") && said.contains("-(3)-"), "{said}");
}

#[test]
fn a_saved_game_loads_and_no_file_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.sgf").display().to_string();
    play(&["--game", "tiger", "--side", "both"], &format!("c5-a3\nresign\nsave {file}\n"));
    let said = play(&[], &format!("save {file}\nside both\nload {file}\nundo\nb6-b7\nsave {file}.doc\n"));
    for part in ["exists", "Tiger", "Black wins: resignation.", "[O]", "That failed"] {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn round_has_its_clock_and_swaps_colours() {
    let said = play(&["--game", "round", "--level", "1"], "new\n");
    let players: Vec<_> = said.match_indices("You are ").map(|(at, _)| &said[at + 8..at + 13]).collect();
    assert!(players == ["White", "Black"] && said.contains("5s to 25s a move"), "{said}");
    assert!(!play(&["--game", "round", "--clock", "none"], "").contains("Clock"));
}

#[test]
fn the_locale_chooses_chinese_and_its_columns_line_up() {
    let mut command = assert_cmd::Command::from_std(command(&QUICK));
    let output = command.env("LC_ALL", "zh_CN.UTF-8").write_stdin("ａ１\n规则\n帮助\n").output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.contains("不能走 a1：翻不了对方任何棋子。") && said.contains("黑方先走"), "{said}");
    let width_before = |word: &str| {
        let line = said.lines().find(|line| line.ends_with(word)).unwrap();
        line.strip_suffix(word).unwrap().chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>()
    };
    assert_eq!(width_before("重画棋盘"), width_before("设定引擎棋力"));
    assert_eq!(width_before("你     2 子"), width_before("引擎   2 子"));
}

#[cfg(unix)]
mod terminal {
    use rexpect::session::{PtySession, spawn_command};

    use super::*;

    fn start(flags: &[&str], no_color: &str) -> PtySession {
        let mut command = command(&[&QUICK, flags].concat());
        command.env("TERM", "xterm-256color").env("NO_COLOR", no_color).env_remove("CLICOLOR");
        spawn_command(command, Some(60_000)).unwrap()
    }

    fn enter(terminal: &mut PtySession, keys: &str) -> String {
        let shown = terminal.exp_string("> ").unwrap();
        terminal.send(keys).and_then(|_| terminal.flush()).unwrap();
        terminal.exp_string("\n").unwrap();
        shown
    }

    #[test]
    fn a_whole_game_is_played_by_its_hints_with_completion() {
        let mut terminal = start(&["--game", "othello-4", "--side", "white", "--level", "1"], "");
        assert!(enter(&mut terminal, "hi\t\r").contains("\u{1b}[48;5;28m"));
        while let Ok((_, hint)) = terminal.exp_regex("Hint: [a-d][1-4]|The game is over")
            && hint.starts_with("Hint")
        {
            // A slip, rubbed out.
            enter(&mut terminal, &format!("zz\u{7f}\u{7f}{}\r", &hint[6..]));
            enter(&mut terminal, "hint\r");
        }
        enter(&mut terminal, "board\r");
        terminal.exp_string("White wins").unwrap();
        terminal.exp_string("> ").unwrap();
        terminal.send_control('d').unwrap();
        terminal.exp_eof().unwrap();
    }

    #[test]
    fn the_bare_engine_tells_a_person_what_it_waits_for() {
        let mut terminal = spawn_command(command(&["--hash", "1"]), Some(60_000)).unwrap();
        assert!(terminal.exp_string("qiju play").unwrap().contains("waiting for GTP"));
        terminal.send_line("quit").unwrap();
        terminal.exp_eof().unwrap();
        assert_eq!(run_with(&["--hash", "1"], "quit\n").stderr, "");
    }

    #[test]
    fn no_color_is_respected_and_a_late_move_loses() {
        let mut terminal = start(&["--move-time", "0.01"], "1");
        assert!(!terminal.exp_string("Legal moves").unwrap().contains('\u{1b}'));
        std::thread::sleep(std::time::Duration::from_secs(2));
        enter(&mut terminal, "f5\r");
        terminal.exp_string("White wins: the other side ran out of time.").unwrap();
    }
}

#[test]
fn q_asks_before_it_drops_an_unsaved_game() {
    let folder = tempfile::tempdir().unwrap();
    let save = format!("save {}", folder.path().join("game.sgf").display());
    let goes_on = |typed: &str| play(&["--side", "both"], &format!("{typed}\nrules\n")).contains("Source: ");
    let typed = ["q", "f5\nq", "f5\nq\nq", "f5\nq\nd6\nq", "f5\nquit", &format!("f5\n{save}\nq")];
    assert_eq!(typed.map(goes_on), [false, true, false, true, false, false]);
}

#[test]
fn estimates_say_that_they_are_and_a_lone_point_is_the_one_move_that_fits() {
    let said = play(
        &["--game", "tiger", "--depth", "2", "--side", "both", "--tables", "none"],
        "c5\nc4\nundo\nhint\nscores\n",
    );
    assert_eq!(said.matches("is illegal").count(), 1, "{said}");
    assert!(said.contains("[X]") && said.contains("(about ") && said.contains("are estimates"), "{said}");
    let said = play(&["--game", "othello-4"], "hint\nscores\n");
    assert!(said.contains("(-10)") && said.contains("are proven"), "{said}");
}

#[test]
fn a_set_position_is_defended_at_full_strength_unless_a_level_is_chosen() {
    let levels = |flags: &[&str], typed: &str| {
        let said = play(&[&["--game", "othello-4"], flags].concat(), typed);
        Vec::from_iter(said.split("at level ").skip(1).map(|rest| rest.split('.').next().unwrap().to_owned()))
    };
    let problem = "XXX-/-OX-/-XO-/---- X";
    assert_eq!(
        levels(&[], format!("{problem}\nnew\nlevel 2\n{problem}\n").as_str()),
        ["5", "10", "5", "2", "2"]
    );
    assert_eq!(levels(&["--position", problem], ""), ["10"]);
    assert_eq!(levels(&["--position", problem, "--level", "3"], ""), ["3"]);
}
