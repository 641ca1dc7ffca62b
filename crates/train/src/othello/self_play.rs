//! Games whose positions are labelled from the end backwards.
//!
//! The solver labels the last positions exactly. Each earlier label blends the position's own search
//! with the label that followed it, so exact knowledge seeps towards the opening.

use qiju_core::cpu::Portable;
use qiju_core::game::{Rules, UNIT};
use qiju_core::othello::{Bits, Othello, OthelloEvaluator, PASS};
use qiju_core::search::{Goal, Limits, Request, Searcher, Selectivity};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::sample::Sample;
use crate::Effort;

/// The share of a label that comes from the next one.
const LAMBDA: f32 = 0.7;
/// A search spends most of its time after bad moves, so some games have many. Each side draws one.
const RANDOM_MOVE_RATES: [f64; 6] = [0.0, 0.0, 0.03, 0.06, 0.12, 0.3];

pub fn play<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    games: u64,
    effort: Effort,
    random: &mut Pcg64,
) -> std::io::Result<Vec<Sample<B>>> {
    let mut searcher = Searcher::new(1, 1 << 20)?;
    Ok((0..games).flat_map(|_| play_one(game, evaluator, &mut searcher, effort, random)).collect())
}

fn play_one<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    searcher: &mut Searcher,
    effort: Effort,
    random: &mut Pcg64,
) -> Vec<Sample<B>> {
    let mut state = game.state(&game.spec().start);
    // With the four discs of the usual start, this is the number of squares.
    let length = game.empties(state.board).count() + 4;
    let opening = random.random_range(2..=(length as usize / 5).max(2));
    let rates = [(); 2].map(|()| RANDOM_MOVE_RATES[random.random_range(0..RANDOM_MOVE_RATES.len())]);
    // Each sample, and whether the game went on with the move that its search liked best.
    let mut played: Vec<(Sample<B>, bool)> = Vec::new();
    loop {
        let mut actions = Vec::new();
        game.for_each_action(Portable, &state, |action| actions.push(action));
        let Some(&any) = actions.choose(random) else { break };
        let depth = match game.empties(state.board).count() {
            empties if empties as u32 <= effort.solve_from => None,
            empties if 3 * empties > 2 * length => Some(effort.opening_depth),
            _ => Some(effort.depth),
        };
        let limits = Limits { depth, ..Limits::default() };
        let request = Request { selectivity: Selectivity::Percent87, ..Request::new(Goal::Best, limits) };
        let report = searcher.search(game, evaluator, state, request, &mut |_| {});
        let best = report.best().and_then(|best| best.path().first().copied()).unwrap_or(PASS);
        let is_random = played.len() < opening || random.random_bool(rates[state.turn.index()]);
        let action = if is_random { any } else { best };
        played.push((
            Sample { board: state.board, discs: report.score() as f32 / UNIT as f32 },
            action == best,
        ));
        state = game.play(Portable, &state, action);
    }
    let mut next_label = game.final_discs(state.board) as f32;
    for (sample, followed_best) in played.iter_mut().rev() {
        if *followed_best {
            sample.discs += LAMBDA * (-next_label - sample.discs);
        }
        next_label = sample.discs;
    }
    played.into_iter().map(|(sample, _)| sample).collect()
}
