use std::path::Path;

use super::*;

fn engine(game: &str) -> Engine {
    let mut engine = Engine::new(game).unwrap();
    engine.set_option("threads", "1").unwrap();
    engine.set_tables(None).unwrap();
    engine
}

#[test]
fn every_game_can_be_played_and_taken_back() {
    let mut engine = engine("othello");
    for game in Game::built_in() {
        *engine.board_mut() = Board::new(&game);
        let mut positions = Vec::new();
        while let Some(chosen) = engine.choose_move(1, Search::new()).unwrap().filter(|_| positions.len() < 6)
        {
            assert!(matches!(engine.evaluate(), Score::Lead(_)));
            positions.push((engine.position(), chosen.clone()));
            engine.play(&chosen).unwrap();
        }
        for (position, chosen) in positions.into_iter().rev() {
            assert_eq!((engine.undo(), engine.position()), (Some(chosen), position), "{game:?}");
        }
        assert_eq!(engine.undo(), None);
    }
}

#[test]
fn every_move_of_an_endgame_gets_its_exact_score() {
    let mut engine = engine("othello");
    engine.set_position("XXOO--X-/OOXOOX--/OXXXOXXX/OXOOOOXX/OOOOOOOX/OXXOOOX-/-XOOXXXX/-OOOOOOO X").unwrap();
    let found = engine.solve_with(Search::new().lines(usize::MAX));
    let best = found.lines.iter().filter(|line| line.score == Score::Lead(-16.0));
    let mut best: Vec<_> = best.map(|line| line.moves[0].as_str()).collect();
    best.sort_unstable();
    assert_eq!((found.is_exact, best), (true, vec!["a7", "e1"]));
    assert_eq!(found.lines.len(), engine.legal_moves().len());
    engine.play(&found.line.join(" ")).unwrap();
    assert_eq!(
        engine.outcome(),
        Some(Outcome { winner: Some(Side::White), margin: Some(16.0), reason: Reason::Discs })
    );
    assert!(engine.search().lines.is_empty());
}

#[test]
fn the_limits_of_a_search_replace_the_options() {
    let mut engine = engine("othello");
    engine.set_option("depth", "2").unwrap();
    assert_eq!([engine.search().depth, engine.search_with(Search::new().depth(4)).depth], [2, 4]);
    let stopped = engine.solve_with(Search::new().depth(u32::MAX).stop_when(|| true));
    assert!(!stopped.is_exact && engine.legal_moves().contains(&stopped.line[0]));
}

#[test]
fn a_weak_move_leaves_the_engine_its_tables() {
    let (mut engine, folder) = (engine("qu"), tempfile::tempdir().unwrap());
    engine.set_tables(Some(folder.path())).unwrap();
    engine.choose_move(1, Search::new()).unwrap();
    let found = engine.solve();
    assert_eq!((found.is_exact, found.score), (true, Score::Lead(0.0)));
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut engine = engine("othello");
    let before = (engine.position(), engine.evaluate());
    let refusals = [
        (engine.play("f5 f5").unwrap_err(), "cannot play f5"),
        (engine.choose_move(11, Search::new()).unwrap_err(), "level: expected"),
        (engine.set_knowledge(Some(Path::new("absent.weights")), None).unwrap_err(), "absent.weights"),
        (engine.set_knowledge(None, Some(Path::new("absent.book"))).unwrap_err(), "absent.book"),
        (engine.board().perft(121, || false).unwrap_err(), "at most 120"),
        (engine.board().perft(50, || true).unwrap_err(), "stopped"),
        (Records::open("absent.sgf", &engine.board().game()).next().unwrap().unwrap_err(), "absent.sgf"),
    ];
    for (error, cause) in refusals {
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!((engine.position(), engine.evaluate()), before);
}

#[test]
fn a_record_has_its_own_game_and_its_recorded_result() {
    let text = "(;GM[2]SZ[6]PB[one]PW[other]RE[W+R];B[bc])";
    let record = Records::from_bytes(text, &Game::find("othello").unwrap()).next().unwrap().unwrap();
    assert_eq!(
        (record.board.game().id(), &record.black[..], &record.white[..]),
        ("othello-6", "one", "other")
    );
    assert_eq!(
        record.outcome,
        Some(Outcome { winner: Some(Side::White), margin: None, reason: Reason::Resignation })
    );
}

#[test]
fn a_board_repeats_as_a_game_does_and_is_equal_to_one_with_its_position() {
    let start = Board::new(&Game::find("six").unwrap());
    let (mut board, circle) = (start.clone(), ["b4-b3", "c1-c2", "b3-b4", "c2-c1"]);
    board.play(&circle.join(" ")).unwrap();
    assert_eq!((&board, board.outcome(), start.moves().len()), (&start, None, 0));
    assert_eq!(std::collections::HashSet::from([start.clone(), board.clone()]).len(), 1);
    circle.iter().for_each(|played| board.play(played).unwrap());
    assert_eq!((board.outcome().unwrap().reason, board.legal_moves().len()), (Reason::Repetition, 0));
    assert!(board != start && board.play(circle[0]).is_err());
    assert_eq!((board.undo().as_deref(), board.outcome()), (Some(circle[3]), None));
}

#[test]
fn a_very_long_history_is_dropped_without_recursion() {
    let game = Game::find("othello").unwrap();
    let start = game.0.spec().start;
    let longer = |history: history::History, _| history.then(&game.0, qiju_core::game::Move::PASS, start);
    let history = (0..1_000_000).fold(history::History::starting_at(start), longer);
    assert_eq!(history.start_and_moves().1.len(), 1_000_000);
}

/// Whether a type can cross threads is part of the promise, and follows from its private fields.
const _: () = {
    const fn shared<T: Send + Sync + 'static>() {}
    const fn sent<T: Send + 'static>() {}
    shared::<(Game, Board, Record, Analysis, Error, Positions, Environment, Tables)>();
    sent::<(Engine, Records)>();
};
