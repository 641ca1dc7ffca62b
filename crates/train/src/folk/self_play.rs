//! Games in which each position is labelled by its own search, blended with the label that followed it.

use std::collections::HashSet;

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State, Weights};
use qiju_core::game::Rules;
use qiju_core::search::{Goal, Limits, Request, Searcher};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::sample::{Sample, prospects_of};
use super::teacher::Teacher;
use crate::Effort;
use crate::self_play::{Manner, SelfPlay, Turn};

/// The share of a label that comes from the next one.
const LAMBDA: f64 = 0.8;
/// What is left of a lead with each ply. Without it a lead that goes nowhere would seem as good as any.
pub const DISCOUNT: f64 = 0.99;
/// A search spends most of its time after bad moves, so some games have many. Each side draws one.
const RANDOM_MOVE_RATES: [f64; 4] = [0.0, 0.05, 0.1, 0.3];
const LONGEST_OPENING: usize = 10;
const LONGEST_GAME: usize = 120;
/// As in a match.
const LONGEST_WHOLE_GAME: usize = 400;

impl SelfPlay for Folk {
    type Evaluator = Weights;

    fn play_game(
        &self,
        weights: &Weights,
        searcher: &mut Searcher,
        manner: &Manner<Self::Action>,
        random: &mut Pcg64,
    ) -> Vec<Turn<Self>> {
        play_until(self, weights, self.state(&self.spec().start), searcher, manner, random, |_| false)
    }
}

/// The game ends early at a position that `is_known`.
fn play_until(
    game: &Folk,
    weights: &Weights,
    mut state: State,
    searcher: &mut Searcher,
    manner: &Manner<<Folk as Rules>::Action>,
    random: &mut Pcg64,
    mut is_known: impl FnMut(&State) -> bool,
) -> Vec<Turn<Folk>> {
    let opening = random.random_range(0..=LONGEST_OPENING);
    let rates = manner.rates(&RANDOM_MOVE_RATES, random);
    let request = Request::new(Goal::Best, Limits { depth: Some(manner.effort.depth), ..Limits::default() });
    let (mut turns, mut seen) = (Vec::new(), HashSet::new());
    for ply in 0..if manner.is_played_out { LONGEST_WHOLE_GAME } else { LONGEST_GAME } {
        let actions = game.actions(&state);
        let Some(&any) = actions.choose(random).filter(|_| !is_known(&state)) else { break };
        let report = searcher.search(game, weights, state, request, &mut |_| {});
        let best = report.best().and_then(|best| game.action_of(&state, best)).unwrap_or(any);
        // Going round in circles teaches nothing, so a repeated position is left at random.
        let is_random = !seen.insert(game.key(&state)) || ply < opening || random.random_bool(rates[ply % 2]);
        let played = manner.first_moves.get(ply).copied().unwrap_or(if is_random { any } else { best });
        turns.push(Turn { state, score: report.score(), best, played: Some(played) });
        state = game.play(Portable, &state, played);
    }
    turns
}

/// The game ends early at a position whose distance the `teacher` knows, with that label.
pub fn play(
    game: &Folk,
    weights: &Weights,
    teacher: Option<&Teacher>,
    from: State,
    searcher: &mut Searcher,
    effort: Effort,
    random: &mut Pcg64,
) -> Vec<Sample> {
    let mut taught = None;
    let turns = play_until(game, weights, from, searcher, &Manner::for_training(effort), random, |state| {
        taught = teacher.and_then(|teacher| Some((*state, teacher.prospects(state)?)));
        taught.is_some()
    });
    let mut labels: Vec<_> =
        turns.iter().map(|turn| (turn.state, prospects_of(turn.score))).chain(taught).collect();
    for (ply, turn) in turns.iter().enumerate().rev() {
        let mut prospects = labels[ply].1;
        if let Some((_, later)) = labels.get(ply + 1).filter(|_| turn.followed_best()) {
            prospects += LAMBDA * (1.0 - later - prospects);
        }
        let corrected = teacher.and_then(|teacher| teacher.corrected(&turn.state, prospects));
        labels[ply].1 = corrected.unwrap_or(0.5 + DISCOUNT * (prospects - 0.5));
    }
    labels.iter().map(|(state, prospects)| Sample::new(&game.position(state), *prospects)).collect()
}
