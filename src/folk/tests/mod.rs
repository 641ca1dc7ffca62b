mod counts;

use super::{Folk, State, built_in};
use crate::game::Rules;
use crate::notation::parse_position;

fn game(id: &str) -> Folk {
    built_in().find(|game| game.spec.id == id).unwrap()
}

fn state(game: &Folk, text: &str) -> State {
    let position = parse_position(&game.spec, text).unwrap();
    assert_eq!(game.check(&position), Ok(()), "{text}");
    game.state(&position)
}
