mod counts;
mod files;
mod network;
mod plain;
mod positions;
mod properties;
mod recipe;
mod search;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::{Folk, State, built_in};
use crate::cpu::Portable;
use crate::game::Rules;
use crate::notation::parse_position;

fn game(id: &str) -> Folk {
    built_in().find(|game| game.spec.id == id).unwrap()
}

/// Every built-in game, and some generated ones.
fn all_games(generated: usize) -> impl Iterator<Item = Folk> {
    built_in().chain(generated_games(generated))
}

fn generated_games(count: usize) -> impl Iterator<Item = Folk> {
    recipe::generated(count).into_iter().map(|(_, game)| game)
}

fn state(game: &Folk, text: &str) -> State {
    let position = parse_position(&game.spec, text).unwrap();
    assert_eq!(game.check(&position), Ok(()), "{text}");
    game.state(&position)
}

/// The first `count` positions of random games played one after another, always the same.
fn random_states(game: &Folk, count: usize) -> Vec<State> {
    let mut rng = Pcg64::seed_from_u64(game.spec.rules_hash);
    let start = game.state(&game.spec.start);
    let next = |state: &State| {
        Some(game.actions(state).choose(&mut rng).map_or(start, |&action| game.play(Portable, state, action)))
    };
    std::iter::successors(Some(start), next).take(count).collect()
}
