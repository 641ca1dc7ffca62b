//! Games and positions to test with. Other tests include this file, so it uses only public names.

#[path = "recipe.rs"]
pub mod recipe;

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State, built_in};
use qiju_core::game::Rules;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

pub fn game(id: &str) -> Folk {
    built_in().find(|game| game.spec().id == id).unwrap()
}

/// Every built-in game, and some generated ones.
pub fn all_games(generated: usize) -> impl Iterator<Item = Folk> {
    built_in().chain(generated_games(generated))
}

pub fn generated_games(count: usize) -> impl Iterator<Item = Folk> {
    recipe::generated(count).into_iter().map(|(_, game)| game)
}

/// The first `count` positions of random games played one after another, always the same.
pub fn random_states(game: &Folk, count: usize) -> Vec<State> {
    let mut rng = Pcg64::seed_from_u64(game.spec().rules_hash);
    let start = game.state(&game.spec().start);
    let next = |state: &State| {
        Some(game.actions(state).choose(&mut rng).map_or(start, |&action| game.play(Portable, state, action)))
    };
    std::iter::successors(Some(start), next).take(count).collect()
}
