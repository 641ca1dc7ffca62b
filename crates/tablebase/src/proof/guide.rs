//! The engine's advice on which move to try. A proof never depends on it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use qiju_core::game::{DECISIVE, Position, Score};
use qiju_core::search::{Goal, Limits, Report, Request, Stop};

/// An evaluation and a search, with scores for the side to move.
pub trait Guide: Send {
    fn static_eval(&self, position: &Position) -> Score;

    fn search(&mut self, position: &Position, request: Request, progress: &mut dyn FnMut(&Report)) -> Report;
}

/// A search of that many nodes that takes what is `known` for granted. Any win will do, so the first ends it.
pub fn advise(
    guide: &mut dyn Guide,
    position: &Position,
    nodes: u64,
    known: &(dyn Fn(&Position) -> Option<Score> + Sync),
    stop: Stop,
) -> Report {
    let is_decided = AtomicBool::new(false);
    let request = Request {
        oracle: Some(known),
        stop: &|| is_decided.load(Relaxed) || stop(),
        ..Request::new(Goal::Best, Limits { nodes: Some(nodes), ..Limits::default() })
    };
    guide.search(position, request, &mut |report| is_decided.store(report.score().abs() > DECISIVE, Relaxed))
}
