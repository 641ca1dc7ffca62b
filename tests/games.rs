//! The traditional games against their published counts and values, and the rules of their sources.

use serde_json::Value;

use crate::common::json;

const PUBLISHED_COUNTS: [(&str, &[u64]); 4] = [
    ("tic-tac-toe", &[9, 72, 504, 3024, 15_120, 54_720, 148_176, 200_448, 127_872]),
    ("tapatan", &[9, 72, 504, 3024, 15_120, 54_720, 199_296, 705_312]),
    ("mu-torere", &[2, 2, 2, 6, 8, 12, 28, 34, 52, 128, 184, 324]),
    ("bagh-chal", &[21, 252, 5052, 68_204, 1_304_788]),
];

fn counts(game: &str, depth: usize) -> Vec<u64> {
    let lines = json(&["perft", &depth.to_string(), "--game", game]);
    lines.iter().map(|line| line["nodes"].as_u64().unwrap()).collect()
}

fn after(game: &str, position: &str, moves: &str) -> Value {
    json(&["show", "--game", game, &format!("--position={position}"), "--moves", moves]).remove(0)
}

/// The legal moves that begin in this way, sorted.
fn moves_from(shown: &Value, start: &str) -> Vec<String> {
    let mut moves: Vec<String> = serde_json::from_value(shown["legal_moves"].clone()).unwrap();
    moves.retain(|text| text.starts_with(start));
    moves.sort();
    moves
}

fn winner(shown: &Value) -> &str {
    shown["result"].as_str().and_then(|result| result.split(' ').next()).unwrap_or("none")
}

#[test]
fn move_counts_are_the_published_ones() {
    for (game, published) in PUBLISHED_COUNTS {
        assert_eq!(counts(game, published.len()), published, "{game}");
    }
}

#[test]
fn the_small_games_have_their_published_values() {
    let folder = tempfile::tempdir().unwrap();
    let values =
        [("tic-tac-toe", "draw"), ("tapatan", "win 9"), ("mu-torere", "draw"), ("hare-and-hounds", "win 23")];
    for (game, value) in values {
        let built = json(&["table", "build", "--game", game, "--tables", folder.path().to_str().unwrap()]);
        assert_eq!(built.last().unwrap()["value"], value, "{game}");
    }
}

#[test]
fn the_endings_of_morris_are_counted_as_in_maloms_tables() {
    // Wins, draws and losses of the side to move, by its men and the other's.
    let ([wins_33, draws_33, losses_33], [wins_34, draws_34, losses_34], [wins_43, draws_43, losses_43]) =
        ([2_232_160, 4112, 455_648], [1_629_336, 10_484_304, 0], [1_201_560, 10_863_360, 48_720]);
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--game", "morris", "--tables", folder.path().to_str().unwrap()];
    json(&[&["table", "build", "--max-pieces", "4,3"], &flags[..]].concat());
    let rows = json(&[&["table", "stats"], &flags[..]].concat());
    let counted = |black: u8, white: u8| {
        let row = rows.iter().find(|row| row["black"] == black && row["white"] == white).unwrap();
        ["black_wins", "draws", "white_wins"].map(|field| row[field].as_u64().unwrap())
    };
    assert_eq!(counted(3, 3), [wins_33 + losses_33, 2 * draws_33, wins_33 + losses_33]);
    assert_eq!(counted(4, 3), [wins_43 + losses_34, draws_43 + draws_34, losses_43 + wins_34]);
}

#[test]
fn the_old_monk_loses_only_on_the_tip_of_the_den() {
    let tip = after("monk-den", "X/O-O/--O--/-----/-----/-----/----- O", "c3-c2");
    assert_eq!(winner(&tip), "white");
    let corner = "-/---/-----/-----/-----/OO---/X-O-- O";
    assert_eq!(moves_from(&after("monk-den", corner, "c7-b7"), ""), ["pass"]);
    assert_eq!(winner(&after("monk", corner, "c7-b7")), "white");
}

#[test]
fn soldiers_win_by_a_sandwich_or_at_the_gate_and_stay_out_of_the_triangle() {
    let in_the_triangle = "---/-X-/-O---/-----/-----/-----/----O O";
    assert_eq!(winner(&after("general", in_the_triangle, "b3-c3")), "white");
    let in_the_court = "---/---/--O--/-----/-OX-O/-----/----- O";
    assert_eq!(winner(&after("general", in_the_court, "e5-d5")), "white");
    let from_the_gate = moves_from(&after("general", in_the_court, ""), "c3");
    assert_eq!(from_the_gate, ["c3-b3", "c3-b4", "c3-c4", "c3-d3", "c3-d4"]);
}

#[test]
fn one_slide_of_a_horse_turns_over_a_sandwiched_man_and_a_carried_pair() {
    let shown = after("five-horses", "--X-O/--O--/-O-O-/-----/--X-- X", "c5-c3");
    assert_eq!(shown["position"], "--X-O/--X--/-XXX-/-----/----- O");
}

#[test]
fn zhi_captures_by_the_kind_of_line_and_in_one_way_at_a_time() {
    let both = after("zhi", "O-O/-O-/-X-/------/---/---/X-X X 9 9", "");
    assert_eq!(moves_from(&both, "d1"), ["d1xa1xg1", "d1xd2"]);
    // A sandwich on the side of a square, and a place between two on a crossing line.
    let neither = after("zhi", "XO-/---/---/O-O---/---/---/X-X X 9 9", "");
    assert_eq!([moves_from(&neither, "g1"), moves_from(&neither, "b4")], [["g1"], ["b4"]]);
}

#[test]
fn twelve_three_takes_a_man_for_each_row_and_white_moves_first() {
    let two_rows = after("twelve-three", "-XX/---/---/X-----/O-O/O-O/X-- X 8 8", "");
    assert_eq!(moves_from(&two_rows, "a1").len(), 6);
    let last_placement = after("twelve-three", "XX-/X--/---/------/---/O--/OO- O 0 1", "d5");
    assert_eq!(moves_from(&last_placement, ""), ["pass"]);
}

#[test]
fn a_full_board_loses_for_black_in_twelve_three_and_draws_in_morabaraba() {
    let one_point_left = "XOX/OXO/XOX/OXOOXO/XOX/OXO/X-X O 0 1";
    assert_eq!(winner(&after("twelve-three", one_point_left, "d7")), "white");
    assert_eq!(winner(&after("morabaraba", one_point_left, "d7")), "draw");
}

#[test]
fn a_jumper_in_alquerque_must_take_and_go_on_but_need_not_take_most() {
    let shown = after("alquerque", "----O/-----/-O---/O----/XO--X X", "");
    assert_eq!(moves_from(&shown, ""), ["a5-a3-c3", "a5-c5"]);
}

#[test]
fn three_open_frees_an_emptied_point_at_once() {
    let position = "XX-/---/---/------/---/---/OO- X 7 7";
    assert_eq!(moves_from(&after("three-open", position, "g1xa7"), "a7"), ["a7"]);
    assert!(moves_from(&after("three", position, "g1xa7"), "a7").is_empty());
}
