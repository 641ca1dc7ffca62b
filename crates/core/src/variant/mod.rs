//! The rules of any game. Above this, positions and moves are the same types in every game.

mod catalog;
mod evaluated;
mod game_line;
mod objection;
mod openings;
mod solutions;

use std::borrow::Cow;

pub use catalog::{all_games, built_in_game, is_built_in, nearest_game, othello_of_size, users_game};
pub use evaluated::{EvaluatedGame, WeightsSource};
pub use game_line::GameLine;
pub use objection::Objection;
pub use openings::Opening;
pub use solutions::solution;

use crate::cpu::{Portable, with_cpu};
use crate::folk::Folk;
use crate::game::{Family, ImpossiblePosition, Key, Move, Outcome, Permutation, Position, Rules, Spec};
use crate::game_file::{Checked, GameFile, GameFileError};
use crate::notation::{ParseError, parse_position};
use crate::othello::{Othello, Setup, Standard, fits_grid};
use crate::search::Perft;

/// Why the rules refuse a position or a move. A refusal changes nothing.
#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    ImpossiblePosition(#[from] ImpossiblePosition),
    #[error("illegal move: {0}")]
    IllegalMove(String),
}

#[derive(Clone)]
pub enum Variant {
    Othello(Box<Othello<u64>>),
    WideOthello(Box<Othello<u128>>),
    Folk(Box<Folk>),
}

/// Evaluates `$body`, compiled for each kind of game, with `$game` bound to the one in `$variant`.
macro_rules! with_game {
    ($variant:expr, $game:ident => $body:expr) => {
        match $variant {
            Variant::Othello($game) => $body,
            Variant::WideOthello($game) => $body,
            Variant::Folk($game) => $body,
        }
    };
}

impl Variant {
    /// The game that a game file describes.
    pub fn from_toml(text: &str) -> Result<Self, GameFileError> {
        GameFile::parse(text).and_then(|file| Self::compile(&file, text)).map_err(|fault| fault.locate(text))
    }

    /// `file` was parsed from `text`.
    fn compile(file: &GameFile, text: &str) -> Checked<Self> {
        match file.header.family {
            Family::Folk => Ok(Self::Folk(Box::new(Folk::new(file)?))),
            Family::Othello => Self::othello(file, text),
        }
    }

    fn othello(file: &GameFile, text: &str) -> Checked<Self> {
        let setup = Setup::read(file, text)?;
        Ok(match fits_grid::<u64>(setup.places()) {
            true => Self::Othello(Box::new(Othello::compile(file, &setup)?)),
            false => Self::WideOthello(Box::new(Othello::compile(file, &setup)?)),
        })
    }

    /// The game that `position` is played in: this one, less any blocked squares.
    fn for_position(&self, position: &Position) -> Cow<'_, Self> {
        match (self, position.closed) {
            (Self::Folk(_), _) | (_, 0) => Cow::Borrowed(self),
            (Self::Othello(game), blocked) => Cow::Owned(Self::Othello(Box::new(game.without(blocked)))),
            (Self::WideOthello(game), blocked) => {
                Cow::Owned(Self::WideOthello(Box::new(game.without(blocked))))
            }
        }
    }

    /// Which of the built-in Othello boards this is played on, if any.
    pub fn standard_board(&self) -> Option<Standard> {
        match self {
            Self::Othello(game) => game.geometry().standard,
            Self::WideOthello(game) => game.geometry().standard,
            Self::Folk(_) => None,
        }
    }

    /// Whether this is an Othello game that the side with fewer discs wins.
    pub fn is_misere(&self) -> bool {
        match self {
            Self::Othello(game) => game.misere,
            Self::WideOthello(game) => game.misere,
            Self::Folk(_) => false,
        }
    }

    pub fn spec(&self) -> &Spec {
        with_game!(self, game => game.spec())
    }

    /// Reads a position and checks that this game can hold it.
    pub fn parse_position(&self, text: &str) -> Result<Position, RulesError> {
        let position = parse_position(self.spec(), text)?;
        self.check(&position)?;
        Ok(position)
    }

    /// Says why this game cannot hold `position`, if it cannot.
    pub fn check(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        with_game!(self, game => game.check(position))
    }

    pub fn legal_moves(&self, position: &Position) -> Vec<Move> {
        with_game!(&*self.for_position(position), game => {
            let state = game.state(position);
            game.actions(&state).into_iter().map(|action| game.describe(&state, action)).collect()
        })
    }

    /// Each legal move, with the position after it.
    pub fn successors(&self, position: &Position) -> Vec<(Move, Position)> {
        with_game!(&*self.for_position(position), game => {
            let (state, mut successors) = (game.state(position), Vec::with_capacity(16));
            game.for_each_action(Portable, &state, |action| {
                let after = game.position(&game.play(Portable, &state, action));
                successors.push((game.describe(&state, action), after));
            });
            successors
        })
    }

    /// The position after `played`, if that is legal.
    pub fn play(&self, position: &Position, played: Move) -> Option<Position> {
        with_game!(&*self.for_position(position), game => {
            let state = game.state(position);
            game.action_of(&state, played).map(|action| game.position(&game.play(Portable, &state, action)))
        })
    }

    /// How the game ended, if this position alone ends it.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        with_game!(&*self.for_position(position), game => game.outcome(&game.state(position)))
    }

    pub fn symmetries(&self) -> &[Permutation] {
        with_game!(self, game => game.symmetries())
    }

    /// `position` under each symmetry of the board and the rules, itself first.
    pub fn symmetric_positions(&self, position: &Position) -> impl Iterator<Item = Position> {
        self.symmetries().iter().map(|symmetry| position.transformed(symmetry))
    }

    /// The one position that stands for `position` and all its mirror images.
    pub fn canonical(&self, position: &Position) -> Position {
        self.symmetric_positions(position).fold(*position, Position::min)
    }

    pub fn key(&self, position: &Position) -> Key {
        with_game!(&*self.for_position(position), game => game.key(&game.state(position)))
    }

    pub fn perft(&self, position: &Position, depth: u32, perft: Perft) -> Option<u64> {
        with_game!(&*self.for_position(position), game => with_cpu!(cpu => perft.count(cpu, &**game, &game.state(position), depth)))
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Family, Move};
    use crate::variant::{GameLine, all_games, built_in_game};

    #[test]
    fn exactly_the_listed_othello_moves_can_be_played() {
        for variant in all_games().filter(|variant| variant.spec().family == Family::Othello) {
            let mut position = variant.spec().start;
            for ply in 0.. {
                let legal = variant.legal_moves(&position);
                let tries =
                    (0..128).flat_map(|point| [Move::new(&[point], None), Move::new(&[point], Some(0))]);
                for tried in tries.chain([Move::PASS]) {
                    assert_eq!(variant.play(&position, tried).is_some(), legal.contains(&tried));
                }
                let Some(&next) = legal.iter().cycle().nth(ply) else { break };
                position = variant.play(&position, next).unwrap();
            }
        }
    }

    #[test]
    fn only_a_symmetry_makes_two_positions_images() {
        let cases = [("othello", ["f5 d6", "d3 c5", "f5 f6"]), ("tiger", ["c5-a3", "c5-e7", "c5-b5"])];
        for (game, lines) in cases {
            let start = GameLine::new(built_in_game(game).unwrap().into());
            let [one, image, other] = lines.map(|moves| {
                let mut line = start.clone();
                line.play_text(moves).unwrap();
                *line.position()
            });
            let images: Vec<_> = start.variant().symmetric_positions(&one).collect();
            assert!(images.contains(&image) && !images.contains(&other));
        }
    }
}
