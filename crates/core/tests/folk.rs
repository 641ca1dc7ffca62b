//! The search against plain minimax.

#[path = "../src/folk/tests/samples.rs"]
#[expect(dead_code, reason = "only the unit tests read the recipes")]
mod samples;

use qiju_core::container::Trained;
use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State, Weights};
use qiju_core::game::{DECISIVE, Evaluator, Position, Rules, Score};
use qiju_core::notation::write_position;
use qiju_core::search::{Goal, Limits, QUIESCENCE_PLIES, Request, Searcher, Selectivity};
use samples::{all_games, random_states};

/// Gives up on trees that a test cannot afford.
struct Minimax<'a> {
    game: &'a Folk,
    weights: &'a Weights,
    line: Vec<Position>,
    nodes_left: u32,
}

impl Minimax<'_> {
    fn score(&mut self, state: &State, depth: i32) -> Option<Score> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (game, position) = (self.game, Position { quiet_plies: 0, ..self.game.position(state) });
        // Where men change sides, captures alone can bring a position back. Quiescence does not look.
        if depth >= 0 && self.line.contains(&position) {
            return Some(0);
        }
        if game.outcome(state).is_some() {
            let score = game.final_score(state);
            return Some(score - score.signum() * self.line.len() as Score);
        }
        let is_compelled = depth > -QUIESCENCE_PLIES && game.is_compelled(state);
        let mut best = (depth <= 0 && !is_compelled).then(|| self.weights.static_eval(game, state));
        self.line.push(position);
        for action in game.actions(state) {
            let next = game.play(Portable, state, action);
            if depth > 0 || depth > -QUIESCENCE_PLIES && game.captured(state, &next) {
                best = best.max(Some(-self.score(&next, depth - 1)?));
            }
        }
        self.line.pop();
        best
    }
}

#[test]
fn search_without_pruning_equals_minimax() {
    let mut searcher = Searcher::new(1, 1 << 16).unwrap();
    let (mut compared, mut decided) = ([0; 4], 0);
    for game in all_games(100) {
        let weights = &Weights::among(&game, qiju_weights::files());
        for state in random_states(&game, 60).into_iter().step_by(10) {
            for depth in 1..=compared.len() {
                let mut minimax = Minimax { game: &game, weights, line: Vec::new(), nodes_left: 5000 };
                let Some(expected) = minimax.score(&state, depth as i32) else { break };
                let limits = Limits { depth: Some(depth as u32), ..Limits::default() };
                let request = Request { selectivity: Selectivity::None, ..Request::new(Goal::Best, limits) };
                searcher.clear();
                let found = searcher.search(&game, weights, state, request, &mut |_| {}).score();
                let position = write_position(game.spec(), &game.position(&state));
                assert_eq!(found, expected, "{} {position} at depth {depth}", game.spec().id);
                compared[depth - 1] += 1;
                decided += u32::from(expected.abs() > DECISIVE);
            }
        }
    }
    assert!(compared.iter().all(|&count| count >= 100) && decided >= 100, "{compared:?} {decided}");
}

/// A draw by repetition that is stored belongs to whichever path came first, so a few scores may differ.
/// The returns to the game's own history, which every path shares, must be seen by all threads alike.
#[test]
fn many_threads_find_what_one_does_in_games_that_repeat() {
    let (mut compared, mut different, mut changed_by_history) = (0, 0, 0);
    for game in ["ox-horn", "qu", "field", "four", "eel"].map(samples::game) {
        let weights = &Weights::among(&game, qiju_weights::files());
        for state in random_states(&game, 40).into_iter().step_by(4) {
            let limits = Limits { depth: Some(7), ..Limits::default() };
            let request = Request { selectivity: Selectivity::None, ..Request::new(Goal::Best, limits) };
            let search = |threads, request| {
                Searcher::new(threads, 1 << 20).unwrap().search(&game, weights, state, request, &mut |_| {})
            };
            let fresh = search(1, request);
            let line = fresh.lines[0].moves.iter().scan(state, |state, &played| {
                *state = game.play(Portable, state, game.action_of(state, played)?);
                Some(game.key(state))
            });
            let seen_twice = &line.skip(1).step_by(2).collect::<Vec<_>>();
            let repeating = Request { seen_twice, ..request };
            let alone = search(1, repeating).score();
            changed_by_history += u32::from(alone != fresh.score());
            for threads in [2, 8] {
                compared += 2;
                different += u32::from(search(threads, request).score() != fresh.score());
                different += u32::from(search(threads, repeating).score() != alone);
            }
        }
    }
    assert!(
        changed_by_history >= 10 && different <= compared / 50,
        "{changed_by_history} {different} {compared}"
    );
}
