//! The search as the guide of a proof.

use std::io;
use std::sync::Arc;

use qiju_core::game::{Position, Score};
use qiju_core::search::{Report, Request, Searcher};
use qiju_core::variant::EvaluatedGame;

use crate::proof::Guide;

/// Its searches are short.
const HASH_BYTES: usize = 16 << 20;

pub struct Adviser {
    game: Arc<EvaluatedGame>,
    searcher: Searcher,
}

impl Adviser {
    pub fn new(game: Arc<EvaluatedGame>) -> io::Result<Self> {
        Ok(Self { game, searcher: Searcher::new(1, HASH_BYTES)? })
    }
}

impl Guide for Adviser {
    fn static_eval(&self, position: &Position) -> Score {
        self.game.static_eval(position)
    }

    fn search(&mut self, position: &Position, request: Request, progress: &mut dyn FnMut(&Report)) -> Report {
        self.game.search(&mut self.searcher, position, request, progress)
    }
}
