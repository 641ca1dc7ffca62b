//! `bench` on a user's positions, and `analyze --each-depth`.

use crate::arena::support::{Desk, json_lines};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mine.txt", "f5d6c3\nf5f6e6f4\n");
    desk
}

#[test]
fn each_pass_has_a_row_and_the_last_is_the_usual_answer() {
    let (desk, command) = (desk(), "analyze mine.txt --depth 5 --threads 1 --json");
    let (passes, usual) =
        (json_lines(&desk.output(&format!("{command} --each-depth"))), json_lines(&desk.output(command)));
    let by_position: Vec<_> = passes.chunk_by(|one, next| one["item"] == next["item"]).collect();
    assert_eq!(by_position.len(), 2);
    for (passes, usual) in by_position.into_iter().zip(usual) {
        assert!(
            passes.len() > 2
                && passes.is_sorted_by(|one, next| one["nodes"].as_u64() < next["nodes"].as_u64())
        );
        ["best", "score", "depth"]
            .iter()
            .for_each(|field| assert_eq!(passes[passes.len() - 1][field], usual[field]));
    }
}

#[test]
fn a_users_positions_are_timed_and_drawn() {
    let (desk, flags) = (desk(), "mine.txt --depth 6 --threads 1 --hash 16 --json");
    let nodes: u64 = json_lines(&desk.output(&format!("analyze {flags}")))
        .iter()
        .map(|found| found["nodes"].as_u64().unwrap())
        .sum();
    assert_eq!(json_lines(&desk.output(&format!("bench {flags}")))[1]["signature"], nodes);
    desk.output("bench mine.txt --depth 6 --threads 2 --scaling --svg time.svg");
    assert!(
        ["time against depth", "time against threads"]
            .iter()
            .all(|title| desk.read("time.svg").contains(title))
    );
    desk.write("bad.txt", "f5\nf5f5\n");
    desk.refuses("bench bad.txt", 1, "bad.txt:2");
}

#[test]
fn two_settings_or_two_builds_are_compared() {
    let desk = desk();
    let compare = |rival| {
        json_lines(&desk.output(&format!("bench mine.txt --depth 7 --rounds 1 --json {rival}"))).remove(0)
    };
    let (builds, settings) = (compare("--versus-build ./qiju"), compare("--versus selectivity=100"));
    assert_eq!((&builds["own"]["nodes"], &builds["same_best"]), (&builds["versus"]["nodes"], &2.into()));
    assert!(settings["versus"]["nodes"].as_u64() > settings["own"]["nodes"].as_u64());
    desk.refuses("bench mine.txt --depth 2 --json --versus colour=red", 1, "colour");
}
