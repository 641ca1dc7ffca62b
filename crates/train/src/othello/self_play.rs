//! Games whose positions are labelled from the end backwards.
//!
//! The solver labels the last positions exactly. Each earlier label blends the position's own search
//! with the label that followed it, so exact knowledge seeps towards the opening.

use qiju_core::cpu::Portable;
use qiju_core::game::{Evaluator, Rules, UNIT};
use qiju_core::othello::{Bits, Othello, OthelloEvaluator, PASS};
use qiju_core::search::{Goal, Limits, Request, Searcher};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::sample::Sample;
use crate::Effort;

/// The share of a label that comes from the next one.
const LAMBDA: f32 = 0.45;
/// A search spends most of its time after bad moves, so some games have many. Each side draws one.
const RANDOM_MOVE_RATES: [f64; 6] = [0.0, 0.03, 0.06, 0.12, 0.2, 0.3];
/// In this share of the games a random move is likelier the more level it leaves the game. The positions that
/// decide a search are near its window, where one side's mistakes make up for the other's.
const CLOSE_GAMES: f64 = 0.85;
/// A lead of this size makes a move e times less likely there.
const LEVEL_DISCS: f32 = 7.0;
/// Searches hand the last few squares to the solver, so only this share of the games goes on into them.
const FINISHED_GAMES: f64 = 0.25;
const LAST_SQUARES: u32 = 8;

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
    let (is_close, is_finished) = (random.random_bool(CLOSE_GAMES), random.random_bool(FINISHED_GAMES));
    // Each sample, and whether the game went on with the move that its search liked best.
    let mut played: Vec<(Sample<B>, bool)> = Vec::new();
    loop {
        let mut actions = Vec::new();
        game.for_each_action(Portable, &state, |action| actions.push(action));
        if actions.is_empty() {
            break;
        }
        let empty_count = game.empties(state.board).count();
        let depth = match empty_count {
            empties if empties as u32 <= effort.solve_from => None,
            empties if 3 * empties > 2 * length => Some(effort.opening_depth),
            _ => Some(effort.depth),
        };
        let request = Request::new(Goal::Best, Limits { depth, ..Limits::default() });
        let report = searcher.search(game, evaluator, state, request, &mut |_| {});
        let best = report.best().and_then(|best| best.path().first().copied()).unwrap_or(PASS);
        let is_random = played.len() < opening || random.random_bool(rates[state.turn.index()]);
        let likelihood = |&action: &u8| {
            let lead =
                if is_close { evaluator.static_eval(game, &game.play(Portable, &state, action)) } else { 0 };
            libm::expf(-(lead.abs() as f32) / (UNIT as f32 * LEVEL_DISCS))
        };
        let action = if is_random {
            *actions.choose_weighted(random, likelihood).expect("none is zero")
        } else {
            best
        };
        let stops = !is_finished && empty_count as u32 <= effort.solve_from.min(LAST_SQUARES);
        let sample = Sample { board: state.board, discs: report.score() as f32 / UNIT as f32, best };
        played.push((sample, action == best && !stops));
        if stops {
            break;
        }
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
