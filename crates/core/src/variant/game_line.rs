//! A game in progress: where it started and what has been played.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::{Objection, RulesError, Variant};
use crate::game::{Family, Move, Outcome, Point, Position, Reason, Side, Spec};
use crate::notation::{narrowed, parse_moves, write_move};

const USUAL_PLIES: usize = 64;

#[derive(Clone)]
pub struct GameLine {
    variant: Arc<Variant>,
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// How often each position has stood, in games where one can recur.
    visits: HashMap<Position, u32>,
}

impl GameLine {
    pub fn new(variant: Arc<Variant>) -> Self {
        let start = variant.spec().start;
        Self::starting_at(variant, start)
    }

    /// `start` has come from this variant, or through [`Variant::parse_position`].
    pub fn starting_at(variant: Arc<Variant>, start: Position) -> Self {
        let mut line = Self { variant, positions: Vec::new(), moves: Vec::new(), visits: HashMap::new() };
        line.arrive(start);
        line
    }

    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub fn spec(&self) -> &Spec {
        self.variant.spec()
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position before each move, and then the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// See [`Spec::empties`].
    pub fn empties(&self) -> Option<u32> {
        self.spec().empties(self.position())
    }

    /// Every move, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of the move at `ply`. As on a score sheet, passes are not counted.
    pub fn number_at(&self, ply: usize) -> usize {
        1 + self.moves[..ply].iter().filter(|played| !played.is_pass()).count()
    }

    pub fn next_number(&self) -> usize {
        self.number_at(self.moves.len())
    }

    /// How many plies come before the move with that number; all, if there is none.
    pub fn plies_before(&self, number: usize) -> usize {
        let numbered = self.moves.iter().enumerate().filter(|(_, played)| !played.is_pass());
        numbered.map(|(ply, _)| ply).nth(number.saturating_sub(1)).unwrap_or(self.moves.len())
    }

    pub fn is_repeated_thrice(&self) -> bool {
        self.visits.get(&self.position().for_repetition()).is_some_and(|&visits| visits >= 3)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let repetition = Outcome { winner: None, reason: Reason::Repetition };
        self.variant.outcome(self.position()).or(self.is_repeated_thrice().then_some(repetition))
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.is_repeated_thrice() { Vec::new() } else { self.variant.legal_moves(self.position()) }
    }

    /// The positions that would be drawn if they stood again; sorted.
    pub fn seen_twice(&self) -> Vec<Position> {
        let twice = self.visits.iter().filter(|&(_, &visits)| visits >= 2);
        let mut positions: Vec<_> = twice.map(|(&seen, _)| seen).collect();
        positions.sort_unstable();
        positions
    }

    fn arrive(&mut self, position: Position) {
        if self.spec().family == Family::Folk {
            *self.visits.entry(position.for_repetition()).or_default() += 1;
        }
        self.positions.push(position);
    }

    /// Says whether `played` was legal, and so was played.
    fn try_play(&mut self, played: Move) -> bool {
        let after = self.variant.play(self.position(), played).filter(|_| !self.is_repeated_thrice());
        if let Some(after) = after {
            if self.moves.is_empty() {
                self.moves.reserve(USUAL_PLIES);
                self.positions.reserve(USUAL_PLIES);
            }
            self.moves.push(played);
            self.arrive(after);
        }
        after.is_some()
    }

    /// Plays a move of the side to move.
    pub fn play(&mut self, played: Move) -> Result<(), RulesError> {
        if self.try_play(played) || self.ended_early(played).is_some_and(|whole| self.try_play(whole)) {
            return Ok(());
        }
        let (turn, text) = (self.position().turn, write_move(&self.spec().layout, &played));
        Err(RulesError::IllegalMove(match self.objection(played) {
            Objection::GameOver => Objection::GameOver.message().to_string(),
            objection => format!("{turn} cannot play {text}: {}", objection.message()),
        }))
    }

    /// The only legal move that begins or ends on `point`, if there is just one.
    pub fn only_move_at(&self, point: Point) -> Option<Move> {
        let mut fitting = self.legal_moves();
        fitting.retain(|legal| [legal.path().first(), legal.path().last()].contains(&Some(&point)));
        if let [only] = fitting[..] { Some(only) } else { None }
    }

    /// The legal moves that are `begun` with more victims, each with the position after it.
    pub fn completions(&self, begun: Move) -> impl Iterator<Item = (Move, Position)> + use<> {
        self.variant.successors(self.position()).into_iter().filter(move |(legal, _)| {
            legal.path() == begun.path()
                && legal.victims().len() > begun.victims().len()
                && begun.victims().iter().all(|victim| legal.victims().contains(victim))
        })
    }

    /// Other programs stop at the victim that ends the game, where the rules would take more.
    fn ended_early(&self, begun: Move) -> Option<Move> {
        let (whole, mut after) = self.completions(begun).next().filter(|_| !begun.victims().is_empty())?;
        let spared = whole.victims().iter().filter(|victim| !begun.victims().contains(victim));
        spared.for_each(|&victim| after.men[after.turn.index()] |= 1 << victim);
        self.variant.outcome(&after).filter(|outcome| outcome.reason == Reason::TooFewMen).map(|_| whole)
    }

    /// Says whether the side to move had to pass, and so did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.try_play(Move::PASS)
    }

    /// Plays a move of `side`, after the other side's pass if that was forced and left unsaid.
    pub fn play_as(&mut self, side: Side, played: Move) -> Result<(), RulesError> {
        let before = self.moves.len();
        self.give_turn(side)?;
        self.play(played).inspect_err(|_| self.truncate(before))
    }

    /// Makes it `side`'s turn, if it is or if the other side must pass.
    pub fn give_turn(&mut self, side: Side) -> Result<(), RulesError> {
        if self.position().turn == side || self.pass_if_forced() {
            return Ok(());
        }
        let cause = if self.outcome().is_some() {
            "the game is over".to_owned()
        } else {
            format!("it is {}'s turn", !side)
        };
        Err(RulesError::IllegalMove(cause))
    }

    /// Plays a list of moves in which forced passes may be left out.
    pub fn play_text(&mut self, text: &str) -> Result<(), RulesError> {
        // No disc ever moves, so a dash only stands between two moves, or for a pass.
        let text = narrowed(text);
        let text = if self.spec().family == Family::Othello { text.replace('-', " ").into() } else { text };
        self.play_all(parse_moves(&self.spec().layout, &text)?)
    }

    /// Plays all of `moves` or none. Forced passes may be left out, and those after the end are ignored.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), RulesError> {
        let before = self.moves.len();
        for (index, played) in moves.into_iter().enumerate() {
            if self.try_play(played) || (played.is_pass() && self.outcome().is_some()) {
                continue;
            }
            self.pass_if_forced();
            if let Err(RulesError::IllegalMove(cause)) = self.play(played) {
                self.truncate(before);
                return Err(RulesError::IllegalMove(format!("{cause} (move {})", index + 1)));
            }
        }
        Ok(())
    }

    /// Takes back all but the first `count` moves.
    pub fn truncate(&mut self, count: usize) {
        self.moves.truncate(count);
        for position in self.positions.drain(self.moves.len() + 1..) {
            if let Entry::Occupied(mut visits) = self.visits.entry(position.for_repetition()) {
                *visits.get_mut() -= 1;
                if *visits.get() == 0 {
                    visits.remove();
                }
            }
        }
    }

    /// Why `played`, which is illegal, is so.
    pub fn objection(&self, played: Move) -> Objection {
        Objection::to(played, &self.legal_moves(), &self.variant, self.position())
    }
}
