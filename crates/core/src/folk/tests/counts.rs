//! Move counts, against those of a plain program that shares no code with this one.

use super::{game, state};
use crate::cpu::Portable;
use crate::folk::{Folk, State, built_in};
use crate::game::{Rules, Side};

const COUNTS: &[(&str, &str, u32, u64)] = &[
    ("ox-horn", "start", 11, 345_640),
    ("ox-horn", "-/-/X-/--/-O/O- X", 4, 175),
    ("qu", "start", 12, 70),
    ("qu", "XO/-/OX X", 4, 8),
    ("trousers", "start", 12, 62),
    ("trousers", "OX/-/XO X", 4, 8),
    ("tiger", "start", 5, 115_624),
    ("tiger", "-/---/--O--/-3-4-/-----/-4-3-/--X--/---/- O", 4, 32_510),
    ("monk", "start", 5, 81_056),
    ("monk", "-/---/--X-O/-----/O-OOO/--O--/O--O- X", 4, 20_677),
    ("wolves", "start", 7, 860_776),
    ("wolves", "OO-OO/X-OOO/-X-O-/-OOO-/-O--X O", 4, 17_380),
    ("six", "start", 8, 575_122),
    ("six", "OO-O/--OX/-OX-/X-XX O", 4, 2_599),
    ("six-fly", "start", 7, 230_102),
    ("six-fly", "-O--/O-OX/-X-X/X-OX X", 4, 10_247),
    ("four", "start", 7, 306_458),
    ("four", "OO-O/--O-/XX--/-X-X X", 4, 3_416),
    ("field", "start", 10, 109_740),
    ("field", "-O-/-OX/X-- X", 4, 234),
    ("watermelon", "start", 7, 601_838),
    ("watermelon", "O--/O/X-O/--O-OXX/OX-/-/-XX O", 4, 15_613),
    ("round", "start", 7, 601_838),
    ("round", "X--/X/O-X/--X-XOO/XO-/-/-OO X", 4, 15_613),
    ("eel", "start", 7, 192_164),
    ("eel", "X--O-/--XX-O-/X-OO- X", 4, 7_337),
    ("three", "start", 4, 255_024),
    ("three", "---/---/---/------/---/---/-X- O 8 9", 4, 214_200),
    ("three", "OOO/O-+/-+X/---XOO/XXX/X-+/-XO O 0 1", 4, 3_337),
    ("castle", "start", 4, 255_024),
    ("castle", "XOX/-XX/XO-/XX-OXO/XOO/OOX/-OO X 0 0", 4, 799_661),
    ("castle", "XX+/OXX/+OO/-O-OO+/XXX/O+O/-+- X 2 2", 4, 88),
    ("square", "start", 4, 303_600),
    ("square", "-----/-----/-----/-----/X---- O 9 10", 4, 255_024),
    ("square", "-XO--/OO-X+/XXXO-/OXXO-/XXO-O X 1 1", 4, 1_854),
    ("morris", "start", 4, 255_024),
    ("morris", "XXO/--O/O--/-X----/--O/OOO/-O- X 0 0", 4, 224_900),
];

/// A game that ends early is one leaf at every greater depth.
fn perft(game: &Folk, state: &State, depth: u32) -> u64 {
    if depth == 1 {
        return game.count_actions(Portable, state).max(1);
    }
    let mut leaves = 0;
    game.for_each_action(Portable, state, |action| {
        leaves += perft(game, &game.play(Portable, state, action), depth - 1);
    });
    leaves.max(1)
}

#[test]
fn every_game_has_the_known_move_counts() {
    for &(id, position, depth, leaves) in COUNTS {
        let game = game(id);
        assert_eq!(perft(&game, &state(&game, position), depth), leaves, "{id} {position}");
    }
    let counted = COUNTS.iter().filter(|(_, position, ..)| *position == "start").map(|(id, ..)| *id);
    assert!(built_in().take(17).map(|game| game.spec.id).eq(counted));
}

/// The men stand between the points of a lattice of 4 by 4, whose longest trail from a corner has 20 edges.
#[test]
fn a_chain_may_be_as_long_as_the_board_allows() {
    let places = (0..7).flat_map(|row| (0..7).map(move |column| (column, row)));
    let men = places.filter(|(column, row)| (column + row) % 2 == 1);
    let men: String = men.map(|(column, row)| format!("{}{} ", char::from(b'a' + column), row + 1)).collect();
    let text = format!(
        "id = 'lattice'\nboard = {{ width = 7, height = 7 }}\nwhite.start = '{men}'\n\
         black = {{ start = 'a1', captures = ['jump'], jumps = 'any' }}"
    );
    let game = Folk::from_toml(&text).unwrap();
    let start = game.state(&game.spec.start);
    let mut paths = std::collections::HashSet::new();
    for action in game.actions(&start) {
        let path = game.describe(&start, action).path().to_vec();
        let left = game.position(&game.play(Portable, &start, action)).count(Side::White);
        assert_eq!(left as usize, 25 - path.len());
        assert!(paths.insert(path));
    }
    let diagonals = "lines = ['a1..g7', 'g1..a7', 'c1..g5', 'e1..a5', 'a3..e7', 'g3..c7']";
    let denser = text
        .replace("7 }", &format!("7, {diagonals} }}"))
        .replace("= 'b1", "= 'b2 d2 f2 b4 d4 f4 b6 d6 f6 b1");
    assert!(
        Folk::from_toml(&denser).unwrap_err().to_string().contains("more than 200000 chains for one man")
    );
    assert_eq!((paths.len(), paths.iter().map(Vec::len).max()), (16_920, Some(21)));
}
