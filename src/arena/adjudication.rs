//! Ending a game whose result is clear: by the scores that both engines give, or by proof.

use std::fmt;

use qiju_core::game::{Side, UNIT};
use qiju_core::notation::excerpt;
use qiju_core::search::{Goal, Limits, Stop};
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Options};
use qiju_tablebase::Tables;
use serde::{Deserialize, Serialize};

use super::Error;
use super::record::{Decision, Ending};
use super::thought::{Thought, number};

const USUAL_MOVES: usize = 3;
const SOLVER_HASH_MIB: usize = 32;

/// A score that both engines give for some moves in a row.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Agreement {
    score: f64,
    /// Of each engine.
    moves: usize,
    /// Moves of both that must be played first, the opening aside.
    after: usize,
}

impl std::str::FromStr for Agreement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let mut parts = text.split(',').map(str::trim);
            let score = number(parts.next()?).filter(|&score| score >= 0.0)?;
            let moves = parts
                .next()
                .map_or(Some(USUAL_MOVES), |moves| moves.parse().ok().filter(|&moves| moves > 0))?;
            let after = parts.next().map_or(Some(0), |after| after.parse().ok())?;
            parts.next().is_none().then_some(Self { score, moves, after })
        };
        parse().ok_or_else(|| format!("expected SCORE[,MOVES[,AFTER]] such as 12,3, found {}", excerpt(text)))
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.score, self.moves, self.after)
    }
}

impl Agreement {
    /// Whether Black's lead `fits` in each engine's latest scores. A move without one, such as an only move, is
    /// passed over.
    fn holds(self, line: &GameLine, thoughts: &[Option<Thought>], fits: impl Fn(f64) -> bool) -> bool {
        let agrees = |side: Side| {
            let own = thoughts.iter().zip(line.positions()).rev().filter(|(_, before)| before.turn == side);
            let scores = own.filter_map(|(thought, _)| thought.as_ref()?.score).take(self.moves);
            scores.filter(|&score| fits(if side == Side::Black { score } else { -score })).count()
                == self.moves
        };
        thoughts.last().is_some_and(|last| last.is_some_and(|last| last.score.is_some()))
            && Side::BOTH.into_iter().all(agrees)
            && thoughts.iter().flatten().count() >= self.after
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Adjudication {
    pub win: Option<Agreement>,
    pub draw: Option<Agreement>,
    /// The most empty squares of Othello, or men of a folk game, at which a proven value ends a game.
    pub solved: Option<u32>,
}

impl Adjudication {
    pub fn is_off(&self) -> bool {
        self.win.is_none() && self.draw.is_none() && self.solved.is_none()
    }
}

/// One referee's.
pub struct Adjudicator<'a> {
    rules: Adjudication,
    tables: Option<&'a Tables>,
    solver: Option<Engine>,
}

impl<'a> Adjudicator<'a> {
    pub fn new(rules: Adjudication, tables: Option<&'a Tables>) -> Self {
        Self { rules, tables, solver: None }
    }

    /// Makes ready for games like `opening`.
    pub fn prepare(&mut self, opening: &GameLine) -> Result<(), Error> {
        if self.rules.solved.is_some() && opening.empties().is_some() && self.solver.is_none() {
            let options = Options { threads: 1, hash_mib: SOLVER_HASH_MIB, ..Options::default() };
            self.solver = Some(Engine::new(opening.clone(), options)?);
        }
        Ok(())
    }

    /// `thoughts` go with the moves of `line`, which is not over.
    pub fn decide(&mut self, line: &GameLine, thoughts: &[Option<Thought>], stop: Stop) -> Option<Decision> {
        self.by_solver(line, stop).or_else(|| self.by_tables(line)).or_else(|| self.by_scores(line, thoughts))
    }

    fn by_solver(&mut self, line: &GameLine, stop: Stop) -> Option<Decision> {
        let empties = line.empties().filter(|&empties| Some(empties) <= self.rules.solved)?;
        let solver = self.solver.as_mut()?;
        solver.set_line(line.clone());
        let report = solver.search(Goal::Solve, Limits::default(), 1, stop, &mut |_| {});
        let (discs, turn) =
            (report.certainty.is_proof().then(|| report.score() / UNIT)?, line.position().turn);
        let lead = if turn == Side::Black { discs } else { -discs };
        let detail = format!("solved with {empties} empty squares: {lead:+} for black");
        Some(Decision { winner: winner(turn, discs), ending: Ending::Solved, detail, score: Some(lead) })
    }

    fn by_tables(&self, line: &GameLine) -> Option<Decision> {
        let (position, (on_board, [black, white])) = (line.position(), line.position().stock());
        let men = Some(on_board + u32::from(black) + u32::from(white))
            .filter(|&men| Some(men) <= self.rules.solved)?;
        let result = self.tables?.result(position)?;
        // A position that has stood twice may yet get in the winner's way.
        let may_repeat = || line.seen_twice().iter().any(|seen| seen.stock() == position.stock());
        let decision = Decision::new(
            winner(position.turn, result as i32),
            Ending::Solved,
            format!("by the tables, with {men} men"),
        );
        (result.is_eq() || !may_repeat()).then_some(decision)
    }

    fn by_scores(&self, line: &GameLine, thoughts: &[Option<Thought>]) -> Option<Decision> {
        let won = |win: Agreement| {
            let leads = |&(_, sign): &(Side, f64)| {
                win.holds(line, thoughts, |lead| sign * lead >= win.score && lead != 0.0)
            };
            let (side, _) = [(Side::Black, 1.0), (Side::White, -1.0)].into_iter().find(leads)?;
            Some(Decision::new(
                Some(side),
                Ending::Agreed,
                format!("both engines give {side} a lead of {} or more", win.score),
            ))
        };
        self.rules.win.and_then(won).or_else(|| {
            let draw =
                self.rules.draw.filter(|draw| draw.holds(line, thoughts, |lead| lead.abs() <= draw.score))?;
            Some(Decision::new(
                None,
                Ending::Agreed,
                format!("both engines' scores are within {} of level", draw.score),
            ))
        })
    }
}

fn winner(turn: Side, lead: i32) -> Option<Side> {
    (lead != 0).then_some(if lead > 0 { turn } else { !turn })
}
