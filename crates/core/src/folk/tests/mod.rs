mod counts;
mod files;
mod network;
mod plain;
mod positions;
mod properties;
mod samples;

use samples::{all_games, game, random_states, recipe};

use super::{Folk, State};
use crate::game::Rules;
use crate::notation::parse_position;

fn state(game: &Folk, text: &str) -> State {
    let position = parse_position(&game.spec, text).unwrap();
    assert_eq!(game.check(&position), Ok(()), "{text}");
    game.state(&position)
}
