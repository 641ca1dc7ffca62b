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
use crate::self_play::{Manner, SelfPlay, Turn, searcher};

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
/// In the first third of a game a move is random for every so many squares, at least. With fewer, many games
/// are the same, so that a fit learns them by heart and is then tested on them.
const SQUARES_A_RANDOM_MOVE: usize = 10;

impl<B: Bits> SelfPlay for Othello<B> {
    type Evaluator = OthelloEvaluator<B>;

    fn play_game(
        &self,
        evaluator: &OthelloEvaluator<B>,
        searcher: &mut Searcher,
        manner: &Manner<u8>,
        random: &mut Pcg64,
    ) -> Vec<Turn<Self>> {
        let (effort, mut state) = (manner.effort, self.state(&self.spec().start));
        // With the four discs of the usual start, this is the number of squares.
        let length = self.empties(state.board).count() + 4;
        let opening = random.random_range(2..=(length as usize / 5).max(2));
        let rates = manner.rates(&RANDOM_MOVE_RATES, random);
        let (is_close, is_finished) = (random.random_bool(CLOSE_GAMES), random.random_bool(FINISHED_GAMES));
        let mut owed = if manner.random_rate.is_none() { length as usize / SQUARES_A_RANDOM_MOVE } else { 0 };
        let mut turns = Vec::new();
        while let actions @ [_, ..] = &self.actions(&state)[..] {
            let empty_count = self.empties(state.board).count();
            let depth = match empty_count {
                empties if empties as u32 <= effort.solve_from => None,
                empties if 3 * empties > 2 * length => Some(effort.opening_depth),
                _ => Some(effort.depth),
            };
            let request = Request::new(Goal::Best, Limits { depth, ..Limits::default() });
            let report = searcher.search(self, evaluator, state, request, &mut |_| {});
            let best = report.best().and_then(|best| best.path().first().copied()).unwrap_or(PASS);
            let chances_left = (length as usize / 3).saturating_sub(turns.len()).max(1);
            let is_random = turns.len() < opening
                || random.random_bool(rates[state.turn.index()])
                || random.random_range(0..chances_left) < owed;
            owed = owed.saturating_sub(is_random.into());
            let likelihood = |&action: &u8| {
                let lead = if is_close {
                    evaluator.static_eval(self, &self.play(Portable, &state, action))
                } else {
                    0
                };
                libm::expf(-(lead.abs() as f32) / (UNIT as f32 * LEVEL_DISCS))
            };
            let played = match manner.first_moves.get(turns.len()) {
                Some(&given) => given,
                None if is_random => *actions.choose_weighted(random, likelihood).expect("none is zero"),
                None => best,
            };
            let stops = !(is_finished || manner.is_played_out)
                && empty_count as u32 <= effort.solve_from.min(LAST_SQUARES);
            turns.push(Turn { state, score: report.score(), best, played: (!stops).then_some(played) });
            if stops {
                break;
            }
            state = self.play(Portable, &state, played);
        }
        turns
    }
}

pub fn play<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    games: u64,
    effort: Effort,
    random: &mut Pcg64,
) -> std::io::Result<Vec<Sample<B>>> {
    let (mut searcher, manner) = (searcher()?, Manner::for_training(effort));
    Ok((0..games)
        .flat_map(|_| labelled(game, &game.play_game(evaluator, &mut searcher, &manner, random)))
        .collect())
}

fn labelled<B: Bits>(game: &Othello<B>, turns: &[Turn<Othello<B>>]) -> Vec<Sample<B>> {
    let end = turns.last().and_then(|last| Some(game.play(Portable, &last.state, last.played?)));
    let mut next_label = end.map_or(0, |end| game.final_discs(end.board)) as f32;
    let label = |turn: &Turn<Othello<B>>| {
        let mut discs = turn.score as f32 / UNIT as f32;
        if turn.followed_best() {
            discs += LAMBDA * (-next_label - discs);
        }
        next_label = discs;
        Sample { board: turn.state.board, discs, best: turn.best }
    };
    let mut samples: Vec<_> = turns.iter().rev().map(label).collect();
    samples.reverse();
    samples
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use qiju_core::variant::{Variant, built_in_game};
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn hardly_any_two_games_reach_the_same_middle_game() {
        let Some(Variant::Othello(game)) = built_in_game("othello") else { panic!() };
        let (effort, random) =
            (Effort { depth: 1, opening_depth: 1, solve_from: 0 }, &mut Pcg64::seed_from_u64(0));
        let samples = play(&*game, &OthelloEvaluator::RulesOfThumb, 2000, effort, random).unwrap();
        let boards = samples.iter().map(|sample| sample.board);
        let halfway: Vec<_> = boards.filter(|&board| game.empties(board).count() == 30).collect();
        assert!(halfway.len() > 1900);
        assert!(halfway.len() - HashSet::<_>::from_iter(&halfway).len() <= 4);
    }
}
