use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{all_games, game, random_states};
use crate::container::Trained;
use crate::cpu::with_cpu;
use crate::folk::network::{Inputs, Network};
use crate::folk::{Folk, Sum, Weights};
use crate::game::{DECISIVE, Evaluator, Position, Rules};
use crate::network::flat::Layers;

/// The usual patterns, with layers of random bytes.
fn random_payload(game: &Folk) -> Vec<u8> {
    let network = Network::zeroed(game, Inputs::usual(game));
    let mut layers = Vec::new();
    Layers::encode(&network.layers, &mut layers);
    let mut payload = Weights { sum: Sum::untrained(game), network: Some(network.into()) }.encode();
    let first = payload.len() - layers.len();
    Pcg64::seed_from_u64(1).fill(&mut payload[first..]);
    payload
}

#[test]
fn a_network_sees_every_man_and_stays_in_its_table() {
    for game in all_games(60) {
        let (inputs, mut seen) = (Inputs::usual(&game), HashMap::new());
        for state in random_states(&game, 100) {
            let own = inputs.with_rows(&game, &state, |rows| rows.as_flattened().to_vec());
            let common = Inputs::common_rows(&game, &state, &game.features_of(&state));
            assert!(own.iter().chain(&common).all(|&row| (row as usize) < inputs.row_count()));

            let Position { men, stacked, closed, turn, .. } = game.position(&state);
            let board = (men, stacked, closed);
            assert_eq!(*seen.entry((own, turn.index())).or_insert(board), board, "{}", game.spec.id);
        }
    }
}

#[test]
fn any_network_is_stored_whole_and_only_guesses() {
    for game in all_games(30) {
        let payload = random_payload(&game);
        let weights = Weights::decode(&game, &payload).unwrap();
        assert!(weights.encode() == payload);
        for state in random_states(&game, 30) {
            let score = weights.static_eval(&game, &state);
            assert_eq!(with_cpu!(cpu => weights.estimate(cpu, &game, &state, &()).score), score);
            match game.outcome(&state) {
                Some(_) => assert_eq!(score, game.final_score(&state)),
                None => assert!(score.abs() < DECISIVE),
            }
        }
    }
}

#[test]
fn a_network_that_cannot_be_is_refused() {
    let game = game("six");
    let (payload, first) = (random_payload(&game), size_of::<Sum>());
    let (symmetries, patterns) = (first + 2, first + 2 + 8 * 16);
    let changes = [
        ("no symmetry", first, 0),
        ("too many patterns", first + 1, 17),
        ("a point that is its neighbour's image too", symmetries, payload[symmetries + 1]),
        ("an image off the board", symmetries, 200),
        ("a pattern off the board", patterns + 7, 1),
        ("a pattern of eight points", patterns, 255),
    ];
    for (what, place, byte) in changes {
        let mut changed = payload.clone();
        changed[place] = byte;
        assert!(Weights::decode(&game, &changed).is_err(), "{what}");
    }
    assert!(Weights::decode(&game, &payload[..payload.len() - 1]).is_err());
    assert!(Weights::decode(&game, &[&payload[..], &[0]].concat()).is_err());
}
