//! Positions that no game can hold.

use super::game;
use crate::game::Rules;
use crate::notation::parse_position;

#[rustfmt::skip]
const IMPOSSIBLE: &[(&str, &str, &str)] = &[
    ("tiger", "X/-X-/-----/-4-4-/--X--/-4-4-/-----/---/- X", "black has 3 men, but starts with only 1"),
    ("tiger", "O/---/-----/-4-4-/--X--/-4-4-/-----/---/- X", "white has 17 men, but starts with only 16"),
    ("tiger", "-/---/-----/-4-4-/-----/-4-4-/-----/---/- X", "black has 0 men, but starts with 1 and never loses one"),
    ("tiger", "2/---/-----/-2-4-/--X--/-4-4-/-----/---/- X", "c1 cannot hold a stack: none starts there"),
    ("tiger", "O/---/-----/-----/--X--/-----/-----/---/- X", "white has too few men, so the game ended with white to move"),
    ("ox-horn", "O/O/--/--/--/X- X", "black is on its goal, so the game ended with white to move"),
    ("morris", "---/---/---/------/---/---/--- X 10 9", "black has 10 in hand, but starts with 9"),
    ("morris", "X--/---/---/------/---/---/--- X 9 9", "black has 10 men, but starts with only 9"),
    ("morris", "+--/---/---/------/---/---/--- X 8 8", "a1 is closed, but this game closes no points"),
    ("three", "XXX/OOO/+--/------/---/---/--- X 0 0", "c3 is closed, but all points open when both hands are empty"),
    ("three", "++-/---/---/------/---/---/--- X 9 8", "more points are closed than the 1 that captures can have closed"),
];

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for &(id, text, reason) in IMPOSSIBLE {
        let game = game(id);
        assert_eq!(
            game.check(&parse_position(&game.spec, text).unwrap()),
            Err(crate::game::ImpossiblePosition(reason.to_owned()))
        );
    }
}
