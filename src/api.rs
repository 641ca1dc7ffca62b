//! The library's whole public surface: text in, text and numbers out, as on the command line.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::engine::{self, GameLine, Options, TableSource, find_game};
use crate::game::{self, UNIT, plies_to_end};
use crate::notation::{write_moves, write_position};
use crate::search::{Certainty, Goal, Limits};

/// A game in progress, and the search for it.
pub struct Engine(engine::Engine);

/// Why a request was refused. A refusal changes nothing.
#[derive(Debug)]
pub struct Error(engine::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The lead in discs in Othello, and in men in a folk game. A proven draw is zero.
    Lead(f64),
    /// A folk game is won in this many plies.
    WinIn(u32),
    /// A folk game is lost in this many plies.
    LossIn(u32),
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move and the line that follows it; empty in a finished game.
    pub line: Vec<String>,
    /// What that line leads to.
    pub score: Score,
    /// Whether the score is proven.
    pub is_exact: bool,
    /// The plies of the last finished pass.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Engine {
    /// Starts a game, given its id, its English or Chinese name, or the path of a game file.
    pub fn new(game: &str) -> Result<Self, Error> {
        let line = GameLine::new(Arc::new(find_game(game).map_err(Error)?));
        let options = Options { tables: TableSource::named(""), ..Options::default() };
        engine::Engine::new(line, options).map(Self).map_err(Error)
    }

    /// Sets an option of the protocol's, such as `depth`, `time`, `nodes`, `threads`, `hash` or `tables`.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.0.set_option(name, value).map_err(Error)
    }

    /// Starts afresh from a position such as `----/-OX-/-XO-/---- X`, or from `start`.
    pub fn set_position(&mut self, position: &str) -> Result<(), Error> {
        let variant = self.0.line().variant().clone();
        let position = variant.parse_position(position).map_err(Error)?;
        self.0.set_line(GameLine::starting_at(variant, position));
        Ok(())
    }

    /// The present position, as [`Engine::set_position`] takes it.
    pub fn position(&self) -> String {
        write_position(self.0.line().spec(), self.0.line().position())
    }

    /// Plays one move or several, such as `f5 d6` or `a1-b2`. Forced passes may be left out.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.0.line_mut().play_text(moves).map_err(Error)
    }

    /// Empty exactly when the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        write_moves(&self.0.line().spec().layout, &self.0.line().legal_moves())
    }

    /// Finds the best move within the options' limits, or in about a second if there are none.
    pub fn search(&mut self) -> Analysis {
        self.analyse(Goal::Best, self.0.limits())
    }

    /// Proves the position's value, however long that takes, unless one of the options' limits comes first.
    pub fn solve(&mut self) -> Analysis {
        self.analyse(Goal::Solve, self.0.options().limits)
    }

    fn analyse(&mut self, goal: Goal, limits: Limits) -> Analysis {
        let report = self.0.search(goal, limits, 1, &|| false, &mut |_| {});
        Analysis {
            line: write_moves(&self.0.line().spec().layout, &report.lines[0].moves),
            score: score(report.score()),
            is_exact: report.certainty == Certainty::Exact,
            depth: report.depth,
            nodes: report.nodes,
            elapsed: report.elapsed,
        }
    }
}

fn score(score: game::Score) -> Score {
    match plies_to_end(score) {
        Some(plies) if score > 0 => Score::WinIn(plies),
        Some(plies) => Score::LossIn(plies),
        None => Score::Lead(f64::from(score) / f64::from(UNIT)),
    }
}
