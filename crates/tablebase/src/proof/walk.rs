//! Follows a strategy through every reply to it. This is all that has to be trusted, with the rules and the
//! tables: a strategy is written down by the same walk that later checks it.

use crate::steps::successors;
use qiju_core::cpu::Portable;
use qiju_core::folk::State;
use qiju_core::game::{Position, Rules};
use qiju_core::search::Stop;

use super::findings::{Finding, Findings};
use super::{Action, Claim, Flaw, Ground, ProofError};
use crate::classes::{Class, Classes};

/// What a strategy says of a position that is met for the first time, and in which the game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The tables bear the claim out.
    Table,
    /// That one of the [`successors`] does. If the other side is to move they all do, and it is the first.
    Move(usize),
}

/// How large a strategy is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Those that have a step, the images under a symmetry counted once.
    pub positions: u64,
    pub in_tables: u64,
    /// Of a win: the most plies until the game ends or the tables take over.
    pub longest: Option<u32>,
    /// Numbers of [`successors`]: a win against a long defence, or the first move that holds.
    pub line: Vec<usize>,
}

/// Gives the step for a position, its successors, and what has been walked so far.
pub type Strategy<'a, A> = &'a mut dyn FnMut(&Position, &[(A, Position)], &Findings) -> Option<Step>;

struct Frame {
    state: State,
    class: Class,
    /// Where its moves begin in [`Walk::waiting`].
    first_waiting: usize,
    longest: u32,
}

pub struct Walk<'a> {
    ground: &'a Ground<'a>,
    classes: &'a Classes,
    claim: Claim,
    /// `Assumed` while on the line. After that `Won`, with the most plies that it took, whatever the claim.
    walked: Findings,
    line: Vec<Frame>,
    waiting: Vec<Action>,
    extent: Extent,
}

impl<'a> Walk<'a> {
    pub fn new(ground: &'a Ground<'a>, classes: &'a Classes, claim: Claim, memory: usize) -> Self {
        let (line, waiting, extent) = Default::default();
        Self { ground, classes, claim, walked: Findings::new(memory), line, waiting, extent }
    }

    /// Succeeds only if `strategy` makes good the claim from `root`.
    pub fn run(
        &mut self,
        root: &Position,
        strategy: Strategy<Action>,
        stop: Stop,
    ) -> Result<Extent, ProofError> {
        let rules = self.ground.rules;
        let mut plies = self.meet(rules.state(root), strategy)?;
        while let Some(frame) = self.line.last_mut() {
            if stop() {
                return Err(ProofError::Stopped);
            }
            frame.longest = frame.longest.max(plies.map_or(0, |plies| plies + 1));
            plies = if self.waiting.len() > frame.first_waiting {
                let after = rules.play(Portable, &frame.state, self.waiting.pop().expect("one is waiting"));
                self.meet(after, strategy)?
            } else {
                let Frame { class, longest, .. } = self.line.pop().expect("it is there");
                self.walked.revise(class, Some(Finding::Won(longest)));
                Some(longest)
            };
        }
        if let Claim::Wins(_) = self.claim {
            (self.extent.longest, self.extent.line) = (plies, self.long_defence(*root));
        }
        Ok(std::mem::take(&mut self.extent))
    }

    /// The plies that are left from `state`, or `None` if it has just been put on the line.
    fn meet(&mut self, state: State, strategy: Strategy<Action>) -> Result<Option<u32>, ProofError> {
        let (rules, claim) = (self.ground.rules, self.claim);
        let position = rules.position(&state);
        if let Some(outcome) = rules.outcome(&state) {
            return claim
                .is_met_by(outcome.winner)
                .then_some(Some(0))
                .ok_or_else(|| Flaw::EndsOtherwise.at(position));
        }
        let class = self.classes.of(&position);
        match (self.walked.get(class), claim) {
            (Some(Finding::Won(plies)), _) => return Ok(Some(plies)),
            (Some(_), Claim::Holds(_)) => return Ok(Some(0)),
            (Some(_), Claim::Wins(_)) => return Err(Flaw::Circle.at(position)),
            (None, _) => self.extent.positions += 1,
        }
        let (moves, first_waiting) = (successors(rules, &state), self.waiting.len());
        match strategy(&position, &moves, &self.walked) {
            Some(Step::Table) => return self.look_up(&position, class).map(|()| Some(0)),
            Some(Step::Move(0)) if position.turn != claim.side() => {
                self.waiting.extend(moves.iter().rev().map(|&(action, _)| action));
            }
            Some(Step::Move(number)) if position.turn == claim.side() && number < moves.len() => {
                self.waiting.push(moves[number].0);
                self.extent.line.extend(self.line.is_empty().then_some(number));
            }
            _ => return Err(Flaw::NoMove.at(position)),
        }
        self.walked.spare(size_of_val(&*self.line) + size_of_val(&*self.waiting))?;
        self.walked.add(class, Finding::Assumed(0))?;
        self.line.push(Frame { state, class, first_waiting, longest: 0 });
        Ok(None)
    }

    fn look_up(&mut self, position: &Position, class: Class) -> Result<(), ProofError> {
        let winner = self.ground.tabled_winner(position).ok_or_else(|| Flaw::TableMissing.at(*position))?;
        if !self.claim.is_met_by(winner) {
            return Err(Flaw::TablesDiffer.at(*position));
        }
        self.extent.in_tables += 1;
        self.walked.add(class, Finding::Won(0))
    }

    /// The plies from `position` to the win, as far as they have been walked.
    pub fn plies_left(&self, position: &Position) -> Option<u32> {
        let rules = self.ground.rules;
        match (rules.outcome(&rules.state(position)), self.walked.get(self.classes.of(position))) {
            (Some(outcome), _) => self.claim.is_met_by(outcome.winner).then_some(0),
            (None, Some(Finding::Won(plies))) => Some(plies),
            _ => None,
        }
    }

    fn long_defence(&self, mut position: Position) -> Vec<usize> {
        let (rules, mut line) = (self.ground.rules, Vec::new());
        while self.plies_left(&position) > Some(0) {
            let moves = successors(rules, &rules.state(&position));
            let lengths =
                (0..moves.len()).filter_map(|number| Some((self.plies_left(&moves[number].1)?, number)));
            let chosen = if position.turn == self.claim.side() { lengths.min() } else { lengths.max() };
            let (_, number) = chosen.expect("the walk went on from here");
            line.push(number);
            position = moves[number].1;
        }
        line
    }
}
