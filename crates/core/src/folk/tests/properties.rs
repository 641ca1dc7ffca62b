//! What holds in every position of every game.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::plain::Plain;
use super::recipe::generated;
use super::{all_games, random_states};
use crate::container::Trained;
use crate::cpu::Portable;
use crate::folk::Weights;
use crate::game::{DECISIVE, Evaluator, Move, Rules, WIN};
use crate::notation::{parse_move, parse_position, write_move, write_position};
use crate::search::{HISTORY_SLOTS, SearchProfile};
use crate::variant::{GameLine, Variant};

#[test]
fn generated_games_follow_the_plainly_written_rules() {
    let mut endings = HashSet::new();
    let (mut longest_path, mut most_victims, mut passes) = (0, 0, HashSet::new());
    for (recipe, game) in generated(500) {
        let plain = Plain::new(&recipe, &game.spec.layout);
        for state in random_states(&game, 60) {
            let position = game.position(&state);
            let successor =
                |action| (game.describe(&state, action), game.position(&game.play(Portable, &state, action)));
            let found: Vec<_> = game.actions(&state).into_iter().map(successor).collect();
            let expected = plain.successors(&position);
            let place = || format!("{} in {recipe:?}", write_position(&game.spec, &position));
            assert_eq!(game.outcome(&state), expected.as_ref().err().copied(), "{}", place());
            let expected = expected.unwrap_or_default();
            assert!(
                found.len() == expected.len() && expected.iter().all(|one| found.contains(one)),
                "{}",
                place()
            );
            endings.extend(game.outcome(&state).map(|outcome| outcome.reason.to_string()));
            for (made, _) in found {
                longest_path = longest_path.max(made.path().len());
                most_victims = most_victims.max(made.victims().len());
                passes.extend((made == Move::PASS).then_some(position.must_pass));
            }
        }
    }
    assert!(
        endings.len() == 7 && longest_path > 4 && most_victims > 2 && passes.len() == 2,
        "the sample is too narrow: {endings:?} {longest_path} {most_victims} {passes:?}"
    );
}

#[test]
fn positions_and_moves_print_and_parse_back() {
    for game in all_games(100) {
        let spec = game.spec();
        for state in random_states(&game, 100) {
            let position = game.position(&state);
            let text = write_position(spec, &position);
            assert_eq!(parse_position(spec, &text), Ok(position), "{} {text}", spec.id);
            assert_eq!(game.check(&position), Ok(()), "{} {text}", spec.id);
            let mut texts = HashSet::new();
            for action in game.actions(&state) {
                let made = game.describe(&state, action);
                let written = write_move(&spec.layout, &made);
                assert_eq!(parse_move(&spec.layout, &written), Ok(made));
                assert!(texts.insert(written), "two moves share a name in {} {text}", spec.id);
            }
        }
    }
}

#[test]
fn incremental_keys_equal_fresh_ones_and_tell_positions_apart() {
    for game in all_games(100) {
        let mut positions = HashMap::new();
        for state in random_states(&game, 100) {
            for action in game.actions(&state) {
                let next = game.play(Portable, &state, action);
                let position = game.position(&next);
                assert_eq!(next, game.state(&position), "{}", game.spec.id);
                assert_eq!(*positions.entry(game.key(&next) >> 64).or_insert(position), position);
                assert_eq!(game.key(&next) as u64, next.key as u64, "repetition ignores quiet plies");
            }
        }
    }
}

#[test]
fn every_shortcut_agrees_with_the_list_of_moves() {
    for game in all_games(300) {
        let weights = Weights::among(&game, qiju_weights::files());
        for state in random_states(&game, 100) {
            let place = || format!("{} {}", game.spec.id, write_position(&game.spec, &game.position(&state)));
            let mut listed = game.actions(&state);
            assert_eq!(game.count_actions(Portable, &state), listed.len() as u64, "{}", place());
            let score = weights.static_eval(&game, &state);
            match game.outcome(&state) {
                None => assert!(!listed.is_empty() && score.abs() < DECISIVE, "{}", place()),
                Some(outcome) => {
                    let expected = if outcome.winner.is_some() { -WIN } else { 0 };
                    assert_eq!((listed.len(), score, game.final_score(&state)), (0, expected, expected));
                }
            }
            let men = |state| game.position(&state).count(state.turn);
            let men_before = men(state.turned_over());
            listed.retain(|&action| {
                let next = game.play(Portable, &state, action);
                assert!(game.history_slot(action) < HISTORY_SLOTS);
                assert_eq!(game.captured(&state, &next), men(next) < men_before, "{}", place());
                game.captured(&state, &next)
            });
            let mut captures = Vec::new();
            game.for_each_capture(Portable, &state, |action| captures.push(action));
            assert!(
                captures.len() == listed.len() && listed.iter().all(|one| captures.contains(one)),
                "{}",
                place()
            );
        }
    }
}

#[test]
fn listed_moves_and_no_others_are_accepted_and_undo_restores() {
    let mut rng = Pcg64::seed_from_u64(1);
    for game in all_games(100) {
        let points = game.board.all.count_ones() as u8;
        let mut line = GameLine::new(Arc::new(Variant::Folk(Box::new(game))));
        for ply in 0..30 {
            let (before, legal) = (*line.position(), line.legal_moves());
            let Some(&chosen) = legal.choose(&mut rng) else { break };
            let (path, any) = (chosen.path(), rng.random_range(0..points));
            let near_misses = [
                Move::PASS,
                Move::new(path, None),
                Move::new(path, Some(any)),
                Move::new(&[any], chosen.victims().iter().copied()),
                Move::new(&[*path.first().unwrap_or(&0), any], chosen.victims().iter().copied()),
                Move::new(&[path, &[any]].concat(), None),
            ];
            for &tried in legal.iter().take(40).chain(&near_misses) {
                assert_eq!(line.play(tried).is_ok(), legal.contains(&tried), "{} {tried:?}", line.spec().id);
                line.truncate(ply);
                assert_eq!(*line.position(), before);
            }
            line.play(chosen).unwrap();
        }
    }
}

#[test]
fn default_weights_call_an_uneven_start_level() {
    for game in all_games(0).filter(|game| !game.treats_sides_alike) {
        assert_eq!(
            Weights::untrained(&game).static_eval(&game, &game.state(&game.spec.start)),
            0,
            "{}",
            game.spec.id
        );
    }
}
