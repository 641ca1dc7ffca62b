use crate::common::{Gtp, command, run};

const START: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn start(flags: &[&str]) -> Gtp {
    let mut engine = Gtp::start(command(&[&["--threads", "1", "--hash", "4"], flags].concat()));
    engine.send("nboard 2\nset depth 4");
    assert_eq!(engine.line(), "set myname qiju");
    engine
}

fn game(tags: &str) -> String {
    format!("set game (;GM[Othello]PC[NBoard]PB[a]PW[b]RE[?]TI[15:00]{tags};)")
}

fn chosen(engine: &mut Gtp) -> String {
    engine.send("go");
    engine.until("===").pop().unwrap()[4..].split('/').next().unwrap().to_owned()
}

#[test]
fn a_whole_game_ends_as_its_analysis_says() {
    let mut engine = start(&[]);
    engine.send(&game(&format!("TY[8]{START}")));
    let mut moves = Vec::new();
    while !moves.ends_with(&["PA".to_owned(), "PA".to_owned()]) {
        moves.push(chosen(&mut engine));
        engine.send(&format!("move {}/0.5/1.25", moves.last().unwrap()));
    }
    let shown = run(&["analyze", "--moves", &moves.join(""), "--json"]).objects().remove(0);
    let for_black = shown["score"].as_f64().unwrap()
        * if shown["position"].as_str().unwrap().ends_with('X') { 1.0 } else { -1.0 };
    engine.send("analyze");
    let analysis = engine.until("analysis 0 ");
    assert_eq!(analysis.iter().filter(|line| line.starts_with("analysis")).count(), moves.len() - 1);
    assert_eq!(analysis[1], format!("analysis {} {:.2}", moves.len() - 2, for_black + 0.0));
}

#[test]
fn a_game_may_end_in_a_pass_or_start_with_white() {
    let mut engine = start(&[]);
    let board = format!("TY[8]BO[8 *O{} O]", "-".repeat(62));
    engine.send(&game(&board));
    assert_eq!(chosen(&mut engine), "PA");
    engine.send(&game(&format!("{board}W[PA]")));
    assert_eq!(chosen(&mut engine), "C1");
    engine.send(&game(&format!("TY[8]{}W[E3]", START.replace(" *]", " O]"))));
    assert!(["D3", "F3", "F5"].contains(&chosen(&mut engine).as_str()));
}

#[test]
fn a_ping_ends_a_hint_before_its_pong() {
    let mut engine = start(&[]);
    engine.send("set depth 60\nwhat is this\nhint 2");
    engine.until("nodestats");
    engine.send("ping 7\nping 8");
    engine.until("pong 7");
    assert_eq!(engine.line(), "pong 8");
    engine.send("hint 1");
    engine.until("nodestats");
    std::thread::sleep(std::time::Duration::from_millis(300));
    engine.send("quit");
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn contempt_gives_a_draw_to_one_side() {
    let mut engine = start(&[]);
    engine.send(&game("TY[4]BO[4 *O-* **** OOOO OOOO *]"));
    for (contempt, score) in [(0, "0.00"), (100, "1.00"), (-100, "-1.00")] {
        engine.send(&format!("set contempt {contempt}\nhint 1"));
        assert_eq!(engine.until("search").pop().unwrap(), format!("search C1 {score} 0 100%"));
    }
}

#[test]
fn a_learned_game_is_played_from_the_book_in_the_next_session() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("own.book").display().to_string();
    assert_eq!(run(&["book", "--out", &book, "--positions", "1", "--depth", "2"]).status, 0);
    let opening = game(&format!("TY[8]{START}B[F5]W[F4]B[G3]"));
    let is_searched = |learns: bool| {
        let mut engine = start(&["--book", &book]);
        engine.send(&format!("{opening}\ngo"));
        let searched = engine.until("===").iter().any(|line| line.starts_with("search"));
        if learns {
            engine.send("learn");
            engine.until("learned");
        }
        searched
    };
    assert_eq!([is_searched(true), is_searched(false)], [true, false]);
}

#[test]
fn learning_on_another_board_leaves_the_book_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("own.book").display().to_string();
    assert_eq!(run(&["book", "--out", &book, "--positions", "1", "--depth", "2"]).status, 0);
    let before = std::fs::read(&book).unwrap();
    let mut engine = start(&["--book", &book]);
    engine.send(&game("TY[6]BO[6 ------ ------ --O*-- --*O-- ------ ------ *]"));
    engine.send("learn");
    engine.until("learned");
    assert_eq!(std::fs::read(&book).unwrap(), before);

    engine.send(&format!("{}\nlearn", game(&format!("TY[8]{START}B[F5]W[F4]B[G3]"))));
    engine.until("learned");
    assert_ne!(std::fs::read(&book).unwrap(), before);
    assert_eq!(run(&["--book", &book]).status, 0);
}
