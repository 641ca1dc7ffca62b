//! A game's moves as a list that copies share, so that a copy takes no time and no memory.

use std::sync::Arc;

use qiju_core::game::{Family, Move, Position};
use qiju_core::variant::{GameLine, Variant};

#[derive(Clone)]
pub struct History(Arc<Ply>);

struct Ply {
    position: Position,
    /// The move that led here, and what came before it.
    last: Option<(Move, History)>,
    /// How often the position has stood before.
    repeats: u8,
}

/// Dropping each ply within the next would overflow the stack in a long game.
impl Drop for Ply {
    fn drop(&mut self) {
        let mut last = self.last.take();
        while let Some(mut alone) = last.and_then(|(_, earlier)| Arc::into_inner(earlier.0)) {
            last = alone.last.take();
        }
    }
}

impl History {
    pub fn starting_at(position: Position) -> Self {
        Self(Arc::new(Ply { position, last: None, repeats: 0 }))
    }

    pub fn of(line: &GameLine) -> Self {
        Self::starting_at(*line.start()).followed_by(line, 0)
    }

    /// With the moves of `line` from `ply` on.
    pub fn followed_by(self, line: &GameLine, ply: usize) -> Self {
        let later = line.moves().iter().zip(&line.positions()[1..]).skip(ply);
        later.fold(self, |history, (&played, &after)| history.then(line.variant(), played, after))
    }

    /// `played` is legal, and leads to `position`.
    pub fn then(self, variant: &Variant, played: Move, position: Position) -> Self {
        let is_same = |ply: &&Ply| ply.position.for_repetition() == position.for_repetition();
        let before =
            (variant.spec().family == Family::Folk).then(|| self.recurring().find(is_same)).flatten();
        let repeats = before.map_or(0, |before| before.repeats + 1);
        Self(Arc::new(Ply { position, last: Some((played, self)), repeats }))
    }

    pub fn position(&self) -> &Position {
        &self.0.position
    }

    pub fn is_repeated_thrice(&self) -> bool {
        self.0.repeats >= 2
    }

    pub fn last(&self) -> Option<&(Move, Self)> {
        self.0.last.as_ref()
    }

    /// The latest first.
    fn plies(&self) -> impl Iterator<Item = &Ply> {
        std::iter::successors(Some(&*self.0), |ply| Some(&ply.last.as_ref()?.1.0))
    }

    /// Those whose positions could come again.
    fn recurring(&self) -> impl Iterator<Item = &Ply> {
        let stock = self.position().stock();
        self.plies().take_while(move |ply| ply.position.stock() == stock)
    }

    pub fn start_and_moves(&self) -> (Position, Vec<Move>) {
        unwound(self.plies())
    }

    pub fn line(&self, variant: &Arc<Variant>) -> GameLine {
        replayed(variant, self.start_and_moves())
    }

    /// As much of it as matters to a search.
    pub fn recent_line(&self, variant: &Arc<Variant>) -> GameLine {
        replayed(variant, unwound(self.recurring()))
    }
}

fn unwound<'a>(plies: impl Iterator<Item = &'a Ply>) -> (Position, Vec<Move>) {
    let mut plies: Vec<_> = plies.collect();
    let first = plies.pop().expect("there is the present one");
    (first.position, plies.iter().rev().filter_map(|ply| Some(ply.last.as_ref()?.0)).collect())
}

/// The moves were legal when they were played.
pub fn replayed(variant: &Arc<Variant>, (start, moves): (Position, Vec<Move>)) -> GameLine {
    let mut line = GameLine::starting_at(variant.clone(), start);
    line.play_all(moves).expect("they were legal");
    line
}
