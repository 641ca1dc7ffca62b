//! The Othello family: one implementation over two widths of bitboard.

mod bits;
mod board;
mod endgame;
mod eval;
mod file;
mod geometry;
mod kernel;
mod ordering;
mod profile;
mod rules;
mod shape;
mod variants;
mod words;

pub use bits::Bits;
pub use board::Board;
pub use eval::{Coefficients, ErrorModel, Fitted, OthelloEvaluator, Patterns, Phases, TERMS, network};
pub use file::Setup;
use geometry::Geometry;
pub use rules::{PASS, State};
pub use shape::{Standard, fits_grid};
pub use variants::DEFINITIONS;

use crate::container::stable_hash;
use crate::cpu::Portable;
use crate::game::{Position, Rules, Spec};
use crate::game_file::{Checked, GameFile, require};
use crate::language::message;

/// Lost and gained together. `docs/othello-files.md` has the matches behind it.
const MOST_CHANGED_CORNERS: i32 = 4;

#[derive(Clone)]
pub struct Othello<B: Bits> {
    spec: Spec,
    geometry: Geometry<B>,
    /// The side with fewer discs wins.
    pub misere: bool,
    /// The squares of the file's board that this game goes without.
    blocked: u128,
}

impl<B: Bits> Othello<B> {
    /// `setup` is that of `file`. A board that does not fit the grid of `B` needs the wider one.
    pub fn compile(file: &GameFile, setup: &Setup) -> Checked<Self> {
        let geometry = Geometry::new(&setup.places());
        let (layout, mut start) = (&geometry.layout, Position { turn: setup.first, ..Position::default() });
        layout.points().zip(&setup.squares).for_each(|(point, &(_, cell))| start.put(point, cell));
        let mut spec = file.spec(layout.clone(), start, setup.hash(geometry.standard))?;
        if spec.rules.iter().all(String::is_empty) {
            spec.rules = words::rules(setup, layout);
        }
        let game = Self { spec, geometry, misere: setup.misere, blocked: 0 };
        require(game.count_actions(Portable, &game.state(&start)) > 0, setup.span.clone(), || {
            message!("file-no-opening-move")
        })?;
        Ok(game)
    }

    /// The game in which a position with these blocked squares is played: they are holes in its board.
    /// That keeps them out of the state that a search copies.
    pub fn without(&self, blocked: u128) -> Self {
        let rules_hash = stable_hash(format!("{} without {blocked}", self.spec.rules_hash).as_bytes());
        let spec = Spec { rules_hash, ..self.spec.clone() };
        Self { spec, geometry: self.geometry.without(blocked), misere: self.misere, blocked }
    }

    /// Whether weights that were trained for `whole` still beat rules of thumb. They take a blocked square for
    /// an empty one, which misleads them most about corners.
    pub fn plays_like(&self, whole: &Self) -> bool {
        (self.geometry.corners ^ whole.geometry.corners).count() <= MOST_CHANGED_CORNERS
    }

    pub fn geometry(&self) -> &Geometry<B> {
        &self.geometry
    }
}
