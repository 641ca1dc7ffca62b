//! The search against plain minimax.

use super::{all_games, random_states};
use crate::folk::{Folk, State};
use crate::game::{DECISIVE, Game, Portable, Position, Rules, Score};
use crate::notation::write_position;
use crate::search::{Goal, Limits, QUIESCENCE_PLIES, Request, Searcher, Selectivity};

/// Gives up on trees that a test cannot afford.
struct Minimax<'a> {
    game: &'a Folk,
    line: Vec<Position>,
    nodes_left: u32,
}

impl Minimax<'_> {
    fn score(&mut self, state: &State, depth: i32) -> Option<Score> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (game, position) = (self.game, Position { quiet_plies: 0, ..self.game.position(state) });
        if self.line.contains(&position) {
            return Some(0);
        }
        if game.outcome(state).is_some() {
            let score = game.final_score(state);
            return Some(score - score.signum() * self.line.len() as Score);
        }
        let mut best = (depth <= 0).then(|| game.evaluate(Portable, state, &()));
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
        for state in random_states(&game, 60).into_iter().step_by(10) {
            for depth in 1..=compared.len() {
                let mut minimax = Minimax { game: &game, line: Vec::new(), nodes_left: 5000 };
                let Some(expected) = minimax.score(&state, depth as i32) else { break };
                let limits = Limits { depth: Some(depth as u32), ..Limits::default() };
                let request = Request { selectivity: Selectivity::None, ..Request::new(Goal::Best, limits) };
                searcher.clear();
                let found = searcher.search(&game, state, request, &mut |_| {}).score();
                let position = write_position(&game.spec, &game.position(&state));
                assert_eq!(found, expected, "{} {position} at depth {depth}", game.spec.id);
                compared[depth - 1] += 1;
                decided += u32::from(expected.abs() > DECISIVE);
            }
        }
    }
    assert!(compared.iter().all(|&count| count >= 100) && decided >= 100, "{compared:?} {decided}");
}
