use std::collections::HashSet;
use std::sync::Arc;

use qiju_core::game::Move;
use qiju_core::variant::{GameLine, Variant, all_games};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::{Batch, Conduct, Encoding, Status};

#[expect(dead_code, reason = "the core's tests use more of it")]
#[path = "../../core/src/folk/tests/samples.rs"]
mod samples;

const CONDUCT: Conduct = Conduct { max_moves: 150, restarts: false, pool: None };

/// The generated games mix every mechanism: chains that may stop, several victims, conversions and the rest.
fn games() -> impl Iterator<Item = Arc<Variant>> {
    let generated = samples::generated_games(60).map(|game| Variant::Folk(game.into()));
    all_games().chain(generated).map(Arc::new)
}

fn open_moves(batch: &dyn Batch) -> HashSet<Move> {
    batch.open_moves(0).into_iter().map(|(_, open)| open).collect()
}

#[test]
fn actions_play_the_moves_of_the_rules_and_end_games_as_they_do() {
    let (random, mut compound, mut repeated) = (&mut Pcg64::seed_from_u64(1), 0, 0);
    for variant in games().flat_map(|variant| [variant.clone(), variant]) {
        let encoding = Encoding::new(&variant);
        let (mut batch, mut line) = (encoding.batch(&variant, 1), GameLine::new(variant.clone()));
        let (mut status, mut names) = (Status::Playing, Vec::new());
        while status == Status::Playing {
            if names.is_empty() {
                assert_eq!(
                    open_moves(&*batch),
                    line.legal_moves().into_iter().collect(),
                    "{}",
                    line.spec().id
                );
            }
            let action = batch.random_actions(random);
            names.push(encoding.actions.name(&line.spec().layout, action[0].unwrap()));
            status = batch.step(&encoding, &CONDUCT, &action)[0].status;
            let Some(&played) = batch.history(0, true).1.get(line.moves().len()) else { continue };
            compound += usize::from(names.len() > 1);
            let mut text = names.remove(0);
            for name in names.drain(..).filter(|name| name != "pass") {
                text += name.find('-').map_or(&name, |dash| &name[dash..]);
            }
            line.play_text(&text).unwrap();
            assert_eq!((line.moves().last(), line.position()), (Some(&played), &batch.position(0)));

            let (oldest, recent) = batch.history(0, false);
            let mut tail = GameLine::starting_at(variant.clone(), oldest);
            tail.play_all(recent).unwrap();
            assert_eq!((tail.position(), tail.outcome()), (line.position(), line.outcome()));
        }
        repeated += usize::from(line.is_repeated_thrice());
        assert_eq!(status, line.outcome().map_or(Status::CutOff, |outcome| Status::Ended(outcome.winner)));
    }
    assert!(compound > 100 && repeated > 3, "{compound} {repeated}");
}

#[test]
fn the_image_of_a_game_is_seen_as_the_image_of_what_the_game_shows() {
    let random = &mut Pcg64::seed_from_u64(2);
    for variant in games() {
        let (encoding, spec) = (Encoding::new(&variant), variant.spec());
        for symmetry in variant.symmetries().iter().rev().take(3) {
            let (cells, actions) =
                (encoding.grid.images(&spec.layout, symmetry), encoding.actions.images(symmetry));
            let mut batch = encoding.batch(&variant, 2);
            batch.restart(&encoding, 1, &spec.start.transformed(symmetry));
            while let Some(action) = batch.random_actions(random)[0] {
                let seen = batch.observe(&encoding, &CONDUCT);
                let (own, image) = seen.masks.split_at(actions.len());
                assert!(own.iter().eq(actions.iter().map(|&action| &image[action])), "{}", spec.id);
                let (own, image) = seen.planes.split_at(seen.planes.len() / 2);
                let turned =
                    image.chunks(cells.len()).flat_map(|plane| cells.iter().map(|&cell| &plane[cell]));
                assert!(own.iter().eq(turned), "{}", spec.id);
                batch.step(&encoding, &CONDUCT, &[Some(action), Some(actions[action])]);
            }
        }
    }
}

#[test]
fn cells_lose_nothing_of_a_position() {
    let random = &mut Pcg64::seed_from_u64(3);
    for variant in games() {
        let encoding = Encoding::new(&variant);
        let mut batch = encoding.batch(&variant, 1);
        while let action @ Some(_) = batch.random_actions(random)[0] {
            batch.step(&encoding, &CONDUCT, &[action]);
            let (position, mut cells) = (batch.position(0), vec![0; encoding.grid.size()]);
            let counts = encoding.grid.write(&position, &mut cells);
            assert_eq!(
                encoding.grid.read(&variant, &cells, crate::sign(position.turn), counts).unwrap(),
                position
            );
        }
    }
}
