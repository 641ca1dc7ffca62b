//! Keeps the games of shards apart: each has its own share of the ways in which a game can begin.

use qiju_core::cpu::Portable;
use qiju_core::game::Rules;
use qiju_core::search::Perft;
use qiju_core::variant::Variant;
use qiju_engine::Shard;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::rows::fingerprint;

/// So many beginnings for each shard leave none without some, though mirror images count as one.
const WAYS_FOR_EACH: u64 = 256;
const MOST_PLIES: u32 = 16;
/// For each shard that there is.
const TRIES: u64 = 32;

pub struct FirstMoves<'a> {
    variant: &'a Variant,
    shard: Shard,
    plies: u32,
}

impl<'a> FirstMoves<'a> {
    pub fn new(variant: &'a Variant, shard: Shard) -> Self {
        let ways = |plies| {
            variant.perft(&variant.spec().start, plies, Perft { count_finished: true, stop: &|| false })
        };
        let is_enough =
            |&plies: &u32| shard == Shard::WHOLE || ways(plies) >= Some(WAYS_FOR_EACH * shard.count);
        Self { variant, shard, plies: (0..MOST_PLIES).find(is_enough).unwrap_or(MOST_PLIES) }
    }

    /// Random moves that no other shard's games begin with. `None` if none are found.
    pub fn draw<R: Rules>(&self, game: &R, random: &mut Pcg64) -> Option<Vec<R::Action>> {
        (0..TRIES * self.shard.count).find_map(|_| {
            let (mut state, mut moves, mut positions) =
                (game.state(&game.spec().start), Vec::new(), Vec::new());
            let repeats = |positions: &[_]| {
                positions
                    .last()
                    .is_some_and(|last| positions.iter().filter(|&seen| seen == last).count() >= 3)
            };
            positions.push(game.spec().start);
            while moves.len() < self.plies as usize
                && !repeats(&positions)
                && let Some(&action) = game.actions(&state).choose(random)
            {
                state = game.play(Portable, &state, action);
                moves.push(action);
                positions.push(game.position(&state).for_repetition());
            }
            self.shard.holds(fingerprint(self.variant, &positions)).then_some(moves)
        })
    }
}
