//! What a match tells of its games: thoughts, logs, replays, and its page.

use super::support::Desk;

#[test]
fn each_move_keeps_its_time_and_what_its_engine_found() {
    for protocol in ["gtp", "nboard", "ugi"] {
        let desk = Desk::new();
        let engines = format!("--engine ./qiju --engine ./qiju --protocol {protocol} --depth 2");
        let game = desk.results(&format!("match {engines} --games 1 --records games.sgf")).games.remove(0);
        let thoughts = game["thoughts"].as_array().unwrap();
        assert_eq!(thoughts.len(), game["moves"].as_array().unwrap().len());
        assert!(thoughts[..8].iter().all(|thought| thought.is_null()));
        let late = &thoughts[30];
        assert!(
            late["seconds"].as_f64() > Some(0.0)
                && late["score"].is_number()
                && late["nodes"].as_u64() > Some(0),
            "{late}"
        );
        assert!(desk.read("games.sgf").contains(&format!("{} nodes", late["nodes"])), "{protocol}");
        assert!(protocol == "nboard" || late["depth"] == 2, "{late}");
    }
}

#[cfg(unix)]
#[test]
fn a_fault_is_logged_and_can_be_replayed() {
    let (desk, command) =
        (Desk::new(), "match --engine './qiju --depth 1' --engine 'sh faulty.sh crash ids' --games 1");
    let game = desk.results(&format!("{command} --logs logs")).games.remove(0);
    let (fault, log) = (&game["fault"], desk.read("logs/game-1.log"));
    assert_eq!(fault["ply"], 10);
    assert!(
        log.contains("engine ! out of cheese")
            && log.contains("qiju < genmove black")
            && log.contains(fault["position"].as_str().unwrap()),
        "{log}"
    );

    let report = desk.output(command);
    let replayed = desk
        .command(&format!("{command} --json {}", report.rsplit_once("add ").unwrap().1))
        .output()
        .unwrap();
    let again: serde_json::Value = serde_json::from_slice(&replayed.stdout).unwrap();
    let log = String::from_utf8(replayed.stderr).unwrap();
    assert_eq!(again["fault"], *fault);
    assert!(log.contains("out of cheese") && !log.contains("genmove black"), "{log}");
    desk.refuses(&format!("{command} --replay 2"), 1, "games 1 to 1");
}

#[test]
fn a_test_tells_its_course_in_a_pipe_and_on_a_page() {
    let desk = Desk::new();
    let command = "match --game othello-6 --engine ./qiju --engine ./qiju --name '<b>&' --depth 1 --sprt 0,1 --games 40";
    let printed = desk.output(&format!("{command} --html page.html"));
    assert_eq!(printed.lines().filter(|line| line.starts_with("after ") && line.contains("LLR")).count(), 2);
    let page = desk.read("page.html");
    assert!(page.contains("<td>&lt;b&gt;&amp;</td>") && !page.contains("<b>") && !page.contains("refresh"));
    assert!(page.contains("<svg") && page.contains("LLR") && page.contains("40 games"));
    assert!(
        desk.results(&format!("{command} --html page.html")).games.iter().all(|game| game["llr"].is_number())
    );
    desk.write("mine.html", "<p>mine");
    desk.refuses(&format!("{command} --html mine.html"), 1, "--force");
}
