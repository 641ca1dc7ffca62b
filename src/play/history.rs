//! Going back and forth in the game.

use std::io;

use qiju_core::language::message;
use qiju_core::notation::narrowed;

use super::Sitting;

impl Sitting {
    /// The moves that were taken back are kept until others are played in their place.
    fn remember_moves(&mut self) {
        let played = self.engine.line().moves();
        if !self.furthest.moves().starts_with(played) {
            self.furthest = self.engine.line().clone();
        }
    }

    /// Whether a person had a choice to make after so many of the remembered moves.
    fn is_own_turn(&self, ply: usize) -> bool {
        self.is_human[self.furthest.positions()[ply].turn.index()] && !self.furthest.moves()[ply].is_pass()
    }

    /// To the position after so many of the remembered moves.
    fn go_to(&mut self, ply: usize) -> io::Result<()> {
        if self.about.result.take().is_some() {
            self.wind_clocks();
        }
        *self.engine.line_mut() = self.furthest.clone();
        self.engine.line_mut().truncate(ply);
        self.turn_began = None;
        Ok(())
    }

    /// Back to the last turn at which a person had a choice to make. A resignation counts as a move.
    pub(super) fn undo(&mut self, _: &str) -> io::Result<()> {
        self.remember_moves();
        let played = self.engine.line().moves().len();
        match (0..played).rfind(|&ply| self.is_own_turn(ply)) {
            _ if self.about.result.is_some() && self.engine.line().outcome().is_none() => self.go_to(played),
            Some(ply) => self.go_to(ply),
            None => self.tell(message!("play-nothing-to-undo")),
        }
    }

    pub(super) fn redo(&mut self, _: &str) -> io::Result<()> {
        self.remember_moves();
        let (played, known) = (self.engine.line().moves().len(), self.furthest.moves().len());
        if played == known {
            return self.tell(message!("play-nothing-to-redo"));
        }
        self.go_to((played + 1..known).find(|&ply| self.is_own_turn(ply)).unwrap_or(known))
    }

    /// To the position before the move with that number, as a review counts them.
    pub(super) fn go(&mut self, number: &str) -> io::Result<()> {
        self.remember_moves();
        let last = self.furthest.next_number();
        match narrowed(number).parse::<usize>() {
            Ok(number) if (1..=last).contains(&number) => self.go_to(self.furthest.plies_before(number)),
            _ => self.tell(message!("play-usage", name = "go", arguments = format!("1..{last}"))),
        }
    }
}
