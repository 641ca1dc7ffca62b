//! The proven value of every move.

use std::cmp::Reverse;
use std::time::Duration;

use qiju_core::game::{Family, Move, Score, before_move};
use qiju_core::language::message;
use qiju_core::search::{Certainty, Goal, Limits, Report};
use qiju_core::variant::GameLine;
use qiju_engine::Engine;
use qiju_review::Words;

use super::Value;

pub struct MoveValue {
    pub played: Move,
    /// `None` if a limit came first.
    pub value: Option<Value>,
    /// It starts with `played`.
    pub line: Vec<Move>,
}

/// What `report` proves.
pub fn proven(report: &Report) -> Option<Value> {
    value_of(report.score(), report.certainty)
}

/// The same in words. In Othello the result stands before the score.
pub fn write_proof(family: Family, report: &Report, words: Words) -> String {
    match (family, proven(report)) {
        (_, None) => words.say(message!("result-unknown")),
        (Family::Othello, Some(Value::Exact(score))) => {
            format!("{} {}", words.outcome(score), words.score(score))
        }
        (_, Some(value)) => value.write(family, words),
    }
}

fn value_of(score: Score, certainty: Certainty) -> Option<Value> {
    match certainty {
        Certainty::Exact => Some(Value::Exact(score)),
        Certainty::Sign => Some(Value::Result(score.signum())),
        Certainty::Heuristic | Certainty::Selective(_) => None,
    }
}

/// For the position after a move: one of `shares` equal parts of what `spent` has left of `limits`.
fn share(limits: Limits, spent: &Report, shares: usize) -> Option<Limits> {
    let share = Limits {
        depth: limits.depth.map(|depth| depth.saturating_sub(1).max(1)),
        nodes: limits.nodes.map(|nodes| nodes.saturating_sub(spent.nodes) / shares as u64),
        time: limits.time.map(|time| time.saturating_sub(spent.elapsed) / shares as u32),
        soft_time: None,
    };
    (share.nodes != Some(0) && share.time != Some(Duration::ZERO)).then_some(share)
}

/// Solves each move but the one that `root` has proven, and adds the cost to `root`. The best come first,
/// and the unproven last.
pub fn solve_moves(engine: &mut Engine, goal: Goal, root: &mut Report) -> Vec<MoveValue> {
    let (game, limits) = (engine.line().clone(), engine.options().limits);
    let begin = |played| match root.best() == Some(played) {
        true => MoveValue { played, value: proven(root), line: root.lines[0].moves.clone() },
        false => MoveValue { played, value: None, line: vec![played] },
    };
    let mut moves: Vec<_> = game.legal_moves().into_iter().map(begin).collect();
    // Equal shares keep one hard move from starving the rest; what they leave over goes to such moves.
    let rounds = if limits.nodes.is_some() || limits.time.is_some() { 2 } else { 1 };
    for round in 0..rounds {
        let mut open: Vec<_> = moves.iter_mut().filter(|found| found.value.is_none()).collect();
        while let Some(found) = open.pop() {
            let Some(limits) = share(limits, root, if round == 0 { open.len() + 1 } else { 1 }) else {
                break;
            };
            let after = game.variant().play(game.position(), found.played).expect("it is legal");
            engine.follow(GameLine::starting_at(game.variant().clone(), after));
            let reply = engine.search(goal, limits, 1, &|| false, &mut |_| {});
            (root.nodes, root.elapsed) = (root.nodes + reply.nodes, root.elapsed + reply.elapsed);
            found.line = [&[found.played], &reply.lines[0].moves[..]].concat();
            found.value = value_of(before_move(reply.score()), reply.certainty);
        }
    }
    engine.follow(game);
    moves.sort_by_key(|found| Reverse((found.value.map(Value::score), root.best() == Some(found.played))));
    moves
}
