//! `qiju selfplay`.

use std::collections::HashSet;

use crate::arena::support::{Desk, json_lines};

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

/// The moves of each game.
fn games(text: &str) -> Vec<String> {
    let moves = |game: &[Vec<&str>]| Vec::from_iter(game.iter().map(|row| row[5])).join(" ");
    rows(text).chunk_by(|one, next| one[0] == next[0]).map(moves).collect()
}

#[test]
fn late_scores_are_the_solvers_and_results_are_those_of_the_games() {
    let desk = Desk::new();
    desk.output("selfplay --game othello-6 --games 3 --depth 2 --solve-from 10 --out games.csv");
    let text = desk.read("games.csv");
    assert!(text.starts_with("game,ply,position,score,best,played,result,margin\n1,0,"));
    let late: Vec<_> = rows(&text).into_iter().filter(|row| row[2].matches('-').count() <= 10).collect();
    desk.write("late.txt", String::from_iter(late.iter().map(|row| format!("{}\n", row[2]))));
    let solved = json_lines(&desk.output("solve late.txt --game othello-6 --json"));
    assert!(solved.len() >= 20);
    assert_eq!(
        Vec::from_iter(solved.iter().map(|found| found["score"].as_f64())),
        Vec::from_iter(late.iter().map(|row| row[3].parse().ok()))
    );

    let end =
        json_lines(&desk.output(&format!("solve --game othello-6 --moves '{}' --json", games(&text)[0])))
            .remove(0);
    let sign = if end["position"].as_str().unwrap().ends_with('X') { 1.0 } else { -1.0 };
    assert_eq!(rows(&text)[0][7].parse().ok(), end["score"].as_f64().map(|score| sign * score));
}

#[test]
fn a_run_that_was_cut_short_or_extended_gives_the_same_file() {
    let (desk, command) = (Desk::new(), "selfplay --game six --depth 1");
    desk.output(&format!("{command} --games 30 --threads 2 --out whole.csv"));
    desk.output(&format!("{command} --games 11 --threads 1 --out parts.csv"));
    let begun = desk.read("parts.csv");
    desk.write("parts.csv", &begun[..begun.len() - 20]);
    desk.output(&format!("{command} --games 30 --out parts.csv"));
    assert_eq!(desk.read("parts.csv"), desk.read("whole.csv"));

    desk.refuses(&format!("{command} --seed 1 --out whole.csv"), 1, "--seed");
    desk.write("mine.csv", "a,b\n");
    desk.refuses(&format!("{command} --out mine.csv"), 1, "--force");
    assert_eq!(desk.read("mine.csv"), "a,b\n");
}

#[test]
fn no_game_is_there_twice_even_across_shards() {
    let desk = Desk::new();
    let played = [1, 2, 3].map(|part| {
        desk.output(&format!("selfplay --game tic-tac-toe --games 300 --shard {part}/3 --out {part}.csv"));
        games(&desk.read(&format!("{part}.csv")))
    });
    assert_eq!(played.iter().flatten().collect::<HashSet<_>>().len(), 300);
}
