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

/// The share of a label that comes from the next one.
const LAMBDA: f64 = 0.8;
/// What is left of a lead with each ply. Without it a lead that goes nowhere would seem as good as any.
const DISCOUNT: f64 = 0.99;
/// A search spends most of its time after bad moves, so some games have many. Each side draws one.
const RANDOM_MOVE_RATES: [f64; 4] = [0.0, 0.05, 0.1, 0.3];
const LONGEST_OPENING: usize = 10;
const LONGEST_GAME: usize = 120;

struct Turn {
    state: State,
    prospects: f64,
    /// The game went on with the move that the search liked best.
    followed_best: bool,
}

/// The game ends early at a position that the `teacher` knows, with that label.
pub fn play(
    game: &Folk,
    weights: &Weights,
    teacher: Option<&Teacher>,
    searcher: &mut Searcher,
    depth: u32,
    random: &mut Pcg64,
) -> Vec<Sample> {
    let opening = random.random_range(0..=LONGEST_OPENING);
    let rates = [(); 2].map(|()| RANDOM_MOVE_RATES[random.random_range(0..RANDOM_MOVE_RATES.len())]);
    let request = Request::new(Goal::Best, Limits { depth: Some(depth), ..Limits::default() });
    let mut state = game.state(&game.spec().start);
    let (mut turns, mut seen) = (Vec::new(), HashSet::new());
    for ply in 0..LONGEST_GAME {
        let actions = game.actions(&state);
        let Some(&any) = actions.choose(random) else { break };
        if let Some(prospects) = teacher.and_then(|teacher| teacher.prospects(&state)) {
            turns.push(Turn { state, prospects, followed_best: false });
            break;
        }
        let report = searcher.search(game, weights, state, request, &mut |_| {});
        let best = actions.into_iter().find(|&action| Some(game.describe(&state, action)) == report.best());
        // Going round in circles teaches nothing, so a repeated position is left at random.
        let is_random = !seen.insert(game.key(&state)) || ply < opening || random.random_bool(rates[ply % 2]);
        let action = best.filter(|_| !is_random).unwrap_or(any);
        turns.push(Turn {
            state,
            prospects: prospects_of(report.score()),
            followed_best: Some(action) == best,
        });
        state = game.play(Portable, &state, action);
    }
    for next in (1..turns.len()).rev() {
        let later = 1.0 - turns[next].prospects;
        let turn = &mut turns[next - 1];
        if turn.followed_best {
            turn.prospects += LAMBDA * (later - turn.prospects);
        }
        turn.prospects = 0.5 + DISCOUNT * (turn.prospects - 0.5);
    }
    turns.iter().map(|turn| Sample::new(&game.position(&turn.state), turn.prospects)).collect()
}
