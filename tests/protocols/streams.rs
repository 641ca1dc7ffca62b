//! 100,000 random and half-valid lines for each protocol.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::run_with;

const LINES: usize = 100_000;
const WORDS: &[&str] = &[
    "b",
    "w",
    "pass",
    "PA",
    "d3",
    "c4",
    "f5",
    "d6",
    "a1",
    "b2",
    "c5",
    "a1-b2",
    "c5-c4",
    "a1xb2",
    "J10",
    "0",
    "1",
    "3",
    "-1",
    "1e99",
    "99999999999999999999",
    "nan",
    "moves",
    "depth",
    "棋",
    "[",
    "(;",
    "\u{1b}[0m",
    "\t",
    "----/-OX-/-XO-/---- X",
];

/// Each line is a command, where `%` is a random word, and sometimes damaged. `marker` numbers it.
fn stream(commands: &[&str], marker: impl Fn(usize, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut random = Pcg64::seed_from_u64(7);
    let line = |number| {
        let parts = commands.choose(&mut random).unwrap().split('%');
        let mut line = parts
            .map(str::to_owned)
            .reduce(|line, part| line + WORDS.choose(&mut random).unwrap() + &part)
            .unwrap()
            .into_bytes();
        // Only after the command's name, so that the test still knows what is asked.
        if let Some(space) = line.iter().position(|&byte| byte == b' ')
            && random.random_ratio(1, 8)
        {
            let at = random.random_range(space + 1..=line.len());
            line.insert(at, random.random_range(b' '..=0xff));
        }
        [marker(number, line), b"\n".to_vec()].concat()
    };
    (0..LINES).flat_map(line).collect()
}

fn replies(arguments: &[&str], input: Vec<u8>) -> String {
    let flags = ["--threads", "2", "--hash", "1", "--nodes", "300", "--tables", "none"];
    let ran = run_with(&[arguments, &flags].concat(), input);
    assert!(ran.status == 0 && !ran.stderr.contains("panicked"), "{}", ran.stderr);
    ran.stdout
}

#[test]
fn gtp_answers_every_line_in_order_in_both_dialects() {
    let commands = [
        "play b %",
        "play w %",
        "play % %",
        "genmove b",
        "genmove w",
        "reg_genmove %",
        "undo",
        "undo",
        "stop",
        "stop",
        "showboard",
        "analyze",
        "analyze multipv %",
        "solve",
        "perft 2",
        "boardsize %",
        "set_position %",
        "time_left % % %",
        "time_settings % % %",
        "set_option level %",
        "final_score",
        "known_command %",
        "% % %",
        "gogui-rules_board",
        "gogui-rules_legal_moves",
        "qiju-scores",
    ];
    for arguments in [&["gtp"][..], &["gtp", "--gogui", "--game", "tiger"]] {
        let input = stream(&commands, |number, line| [format!("{number} ").as_bytes(), &line].concat());
        let output = replies(arguments, [input, b"stop".to_vec()].concat());
        let ids = output.split_terminator("\n\n").map(|reply| reply[1..].split([' ', '\n']).next().unwrap());
        assert!(ids.take(LINES).map(|id| id.parse::<usize>().unwrap()).eq(0..LINES));
    }
}

#[test]
fn nboard_gives_each_pong_after_the_moves_asked_before_it() {
    let commands = [
        "move %",
        "move %/%/%",
        "move f5",
        "move d6",
        "go",
        "hint %",
        "hint 2",
        "set depth %",
        "set contempt %",
        "set game %",
        "% %",
        "set game (;GM[Othello]TY[8]TI[%]B[%];)",
        "set game (;GM[Othello]TY[8];)",
        "analyze",
        "learn",
        "ping",
        "ping",
        "nboard %",
    ];
    let input = stream(
        &commands,
        |number, line| if line == b"ping" { format!("ping {number}").into() } else { line },
    );
    let due = |line: &[u8]| match std::str::from_utf8(line).ok()? {
        "go" => Some("===".to_owned()),
        "learn" => Some("learned".to_owned()),
        text => text.strip_prefix("ping").map(|number| format!("pong{number}")),
    };
    let expected: Vec<_> = input.split(|&byte| byte == b'\n').filter_map(due).collect();
    let output = replies(&["nboard"], input);
    let answers =
        output.lines().filter(|line| ["===", "pong", "learned"].iter().any(|start| line.starts_with(start)));
    assert!(answers.map(|line| if line.starts_with("===") { "===" } else { line }).eq(&expected));
}

#[test]
fn ugi_gives_one_bestmove_for_each_go_and_in_its_turn() {
    let commands = [
        "position startpos moves % %",
        "position startpos",
        "position fen %",
        "position %",
        "go",
        "go infinite",
        "go depth %",
        "go nodes % movetime %",
        "go p1time % p2time % p1inc % movestogo %",
        "stop",
        "stop",
        "isready",
        "query result",
        "query gameover",
        "uginewgame",
        "setoption name MultiPV value %",
        "setoption name % value %",
        "setoption name Level value %",
        "% %",
    ];
    let input = stream(&commands, |_, line| line);
    let lines: Vec<_> =
        input.split(|&byte| byte == b'\n').filter_map(|line| std::str::from_utf8(line).ok()).collect();
    let due = |line: &&str| match *line {
        "query result" | "query gameover" => Some("response"),
        line => (line.split(' ').next() == Some("go")).then_some("bestmove"),
    };
    let output = replies(&["ugi", "--game", "three"], input.clone());
    let names = || output.lines().map(|line| line.split(' ').next().unwrap());
    assert!(names().filter(|name| ["response", "bestmove"].contains(name)).eq(lines.iter().filter_map(due)));
    assert_eq!(
        names().filter(|&name| name == "readyok").count(),
        lines.iter().filter(|&&line| line == "isready").count()
    );
}
