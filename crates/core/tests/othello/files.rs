//! Reading game files.

use qiju_core::container::{Trained, stable_hash};
use qiju_core::game::Family;
use qiju_core::language::Language;
use qiju_core::othello::{DEFINITIONS, OthelloEvaluator};
use qiju_core::variant::{EvaluatedGame, GameLine, WeightsSource, all_games, built_in_game, othello_of_size};

use super::*;

const FOUR: &str = "----\n-OX-\n-XO-\n----";

fn hash(board: &str, keys: &str) -> u64 {
    Variant::from_toml(&file(board, keys)).unwrap().spec().rules_hash
}

#[test]
fn the_built_in_games_have_the_hashes_that_stored_files_carry() {
    let stored = [(8, 0, false), (10, 0, false), (10, 2, false), (8, 0, true), (6, 0, false), (4, 0, false)];
    let games: Vec<_> = all_games().take(DEFINITIONS.len()).collect();
    for ((game, definition), (size, cut, misere)) in games.iter().zip(DEFINITIONS).zip(stored) {
        let (spec, rules) = (game.spec(), format!("othello size {size} cut {cut} misere {misere}"));
        assert_eq!((spec.family, spec.rules_hash), (Family::Othello, stable_hash(rules.as_bytes())));
        assert_eq!(game.standard_board(), Some(definition.shape));
        assert!(spec.rules.iter().chain([&spec.source]).all(|text| !text.is_empty()));
    }
    assert_eq!(othello_of_size(8).unwrap().spec().id, "othello");
}

#[test]
fn only_the_rules_change_the_hash() {
    let usual = built_in_game("othello-4").unwrap().spec().rules_hash;
    for same in
        [FOUR, "  . . . .\r\n  . o * .\r\n\r\n  . b W .\r\n  . . . .", "#####/#----/+-OX-/#-XO-/#----"]
    {
        assert_eq!(hash(same, "first = \"black\"\nwinner = \"more\""), usual, "{same}");
    }
    let mut hashes = vec![usual, hash(FOUR, "first = \"white\""), hash(FOUR, "winner = \"fewer\"")];
    hashes.extend(
        ["----/-XO-/-OX-/----", "#---/-OX-/-XO-/----", "---#/-OX-/-XO-/----"].map(|board| hash(board, "")),
    );
    assert_eq!(std::collections::HashSet::<&u64>::from_iter(&hashes).len(), hashes.len());
}

#[test]
fn a_built_in_board_has_its_weights_under_any_name_and_from_any_start() {
    let has_weights = |middle: &str, keys| {
        let text = file(&format!("------/------/{middle}/------/------"), keys);
        let Ok(Variant::Othello(game)) = Variant::from_toml(&text) else { panic!() };
        !matches!(OthelloEvaluator::among(&*game, qiju_weights::files()), OthelloEvaluator::RulesOfThumb)
    };
    assert!(has_weights("--OX--/--XO--", "") && has_weights("--XX--/--OO--", "first = \"white\""));
    assert!(!has_weights("--OX--/--XO-#", "") && !has_weights("--OX--/--XO--", "winner = \"fewer\""));
}

#[test]
fn mistakes_name_their_line_in_both_languages() {
    let (wide, large) = (format!("XO{}", "-".repeat(25)), format!("XO-{}", "/---".repeat(42)));
    let cases = [
        ("----\n-OX-\n-XQ-\n----", "", 6, "row 3 of the board has `Q`"),
        (" --\n-OX-\n-XO-", "", 5, "has 4 places and the first has 2"),
        ("-OX-\n-OX-\n  -OX-", "", 6, "row 3 of the board is not indented"),
        ("", "", 3, "1 to 128 squares, not 0"),
        (&large, "", 3, "1 to 128 squares, not 129"),
        (&wide, "", 3, "not 27 by 1"),
        ("----\n-XX-", "", 3, "neither side has a move"),
        (FOUR, "winner = \"most\"", 9, "`more`, `fewer`"),
        (FOUR, "quiet_limit = 3", 9, "quiet_limit"),
    ];
    for (board, keys, line, cause) in cases {
        let error = Variant::from_toml(&file(board, keys)).err().unwrap();
        assert!(error.line == line && error.cause.to_string().contains(cause), "{error}");
        assert!(!error.cause.text(Language::CHINESE).is_ascii());
    }
}

#[test]
fn a_drawn_board_needs_its_family() {
    let error = Variant::from_toml(&file(FOUR, "").replace("family = \"othello\"\n", "")).err().unwrap();
    assert!(error.to_string().starts_with("line 2: a board that is drawn as text needs `family"), "{error}");
}

#[test]
fn weights_serve_blocked_squares_unless_those_change_the_corners() {
    let game = built_in_game("othello").unwrap();
    let [trained, untrained] = [&Vec::from_iter(qiju_weights::files())[..], &[]]
        .map(|files| EvaluatedGame::new(&game, WeightsSource::Among(files)).unwrap());
    let has_weights = |closed| {
        let position = Position { closed, ..game.spec().start };
        trained.static_eval(&position) != untrained.static_eval(&position)
    };
    let (a1, h1, c3, f6) = (1, 1 << 7, 1 << 18, 1 << 45);
    assert_eq!([0, c3 | f6, a1, a1 | h1].map(has_weights), [true, true, true, false]);
}

#[test]
fn a_move_on_a_blocked_square_is_refused_for_that() {
    let game = std::sync::Arc::new(built_in_game("othello-4").unwrap());
    let blocked = game.parse_position("-+--/-OX-/-XO-/---- X").unwrap();
    let error = GameLine::starting_at(game, blocked).play_text("b1").unwrap_err();
    assert!(error.to_string().contains("b1 is blocked"), "{error}");
}

#[test]
fn a_file_without_rules_gets_them_from_its_keys() {
    let game = Variant::from_toml(&file("#--/OX-", "first = \"white\"\nwinner = \"fewer\"")).unwrap();
    let [english, chinese] = &game.spec().rules;
    for part in
        ["5 squares, in 3 columns and 2 rows", "on b2, and White on a2", "White moves first", "fewer discs"]
    {
        assert!(english.contains(part), "{english}");
    }
    assert!(
        ["共 5 格", "黑子在 b2", "白方先走", "子少"].iter().all(|part| chinese.contains(part)),
        "{chinese}"
    );
}
