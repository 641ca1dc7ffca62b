//! Folk games: a game file compiled to masks and tables.
//!
//! `file` reads a game into a checked `Definition`. Each side's part of it becomes an `Army`, which
//! generates moves and judges captures; `eval` weighs the features that every army yields.

mod army;
mod board;
mod capture;
mod catalogue;
mod check;
mod choice;
mod definition;
mod effects;
mod ending;
mod eval;
mod file;
mod gait;
mod keys;
mod moves;
mod profile;
mod prose;
mod retro;
mod rules;
mod set;
mod state;
mod symmetry;
mod ways;

use std::ops::Range;
use std::sync::OnceLock;

use army::Army;
use board::Board;
use capture::MAX_CHAINS;
pub use catalogue::{built_in, built_in_texts};
use definition::NoMove;
pub use effects::{Effect, Effects};
use eval::Terrain;
pub use eval::{FEATURES, Features, STAGES, Sum, Weights, network};
pub use retro::{Actions, Step};
pub use set::{Set, points};
pub use state::State;
pub use symmetry::MAX_SYMMETRIES;

use crate::game::{Permutation, Place, Side, Spec};
use crate::game_file::{Checked, GameFile, GameFileError, require};
use crate::language::message;

/// One folk game, ready to be searched.
#[derive(Clone, Debug)]
pub struct Folk {
    spec: Spec,
    board: Board,
    armies: [Army; 2],
    /// The game is drawn after this many plies without a capture or a placement.
    quiet_limit: Option<u16>,
    draws_when_full: bool,
    /// Who moves first once both hands are empty.
    moves_first: Option<Side>,
    /// A game can end by more than a goal, too few men, the quiet limit and a loss for lack of a move.
    has_rare_endings: bool,
    /// A placement can be followed by a pass.
    has_uneven_turns: bool,
    treats_sides_alike: bool,
    symmetries: OnceLock<Vec<Permutation>>,
    stack_arrangements: OnceLock<Vec<Vec<f64>>>,
    terrain: Terrain,
}

impl Folk {
    /// Compiles the text of a game file.
    pub fn from_toml(text: &str) -> Result<Self, GameFileError> {
        GameFile::parse(text).and_then(|file| Self::new(&file)).map_err(|fault| fault.locate(text))
    }

    pub fn new(file: &GameFile) -> Checked<Self> {
        let file = file::read(file)?;
        let definition = file.definition;
        let armies = Side::BOTH.map(|side| Army::new(&definition, side));
        let ends_rarely = |Army { rules, win_figures, .. }: &Army| {
            win_figures.is_some() || rules.gate != 0 || rules.no_move != NoMove::Loses
        };
        let takes_turns_unevenly = |Army { rules, .. }: &Army| rules.places_per_turn > 1 || rules.waits;
        let folk = Self {
            draws_when_full: definition.draws_when_full,
            moves_first: definition.moves_first,
            has_rare_endings: definition.draws_when_full || armies.iter().any(ends_rarely),
            has_uneven_turns: definition.moves_first.is_some() || armies.iter().any(takes_turns_unevenly),
            terrain: Terrain::new(&definition.board, &armies),
            armies,
            treats_sides_alike: definition.treats_sides_alike(),
            symmetries: OnceLock::new(),
            stack_arrangements: OnceLock::new(),
            spec: file.spec,
            quiet_limit: definition.quiet_limit,
            board: definition.board,
        };
        Side::BOTH
            .into_iter()
            .try_for_each(|side| folk.check_side(side, file.sides[side.index()].clone()))?;
        Ok(folk)
    }

    /// What only the compiled rules can tell.
    fn check_side(&self, side: Side, span: Range<usize>) -> Checked<()> {
        let (army, start) = (self.army(side), State::new(&self.spec.start));
        let can_begin = || self.has_move(&start, false) && self.find_outcome(&start).is_none();
        require(side != start.turn || can_begin(), span.clone(), || message!("file-no-first-move", side))?;
        require(side != start.turn || self.man_of_too_many_chains(&start).is_none(), span.clone(), || {
            message!("file-too-many-chains", side, max_chains = MAX_CHAINS)
        })?;
        // A capture could cut a row down to a figure, and so end the game on the winner's turn.
        let is_cut_to_size =
            army.rules.exact_figures && army.win_figures.is_some() && self.army(!side).can_capture;
        require(!is_cut_to_size, span, || message!("file-exact-figures", side))
    }

    /// The board's lines, as a game file lists them: a ring ends where it starts.
    pub fn lines(&self) -> Vec<Vec<Place>> {
        let lines = self.board.lines().iter().map(|line| {
            let again = line.points().first().filter(|_| line.is_ring());
            line.points().iter().chain(again).map(|&point| self.spec.layout.place(point)).collect()
        });
        lines.collect()
    }

    pub fn has_conversions(&self) -> bool {
        self.armies.iter().any(|army| army.rules.converts)
    }

    #[inline(always)]
    fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }
}

#[cfg(test)]
mod tests;
