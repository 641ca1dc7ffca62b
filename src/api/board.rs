use std::fmt;

use qiju_core::notation::{write_move, write_moves, write_position};
use qiju_core::search::{MAX_DEPTH, Perft};
use qiju_core::variant::GameLine;
use qiju_core::{game, render};
use qiju_records::GameResult;

use super::{Error, Game};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// `X` in a position.
    Black,
    /// `O` in a position.
    White,
}

impl Side {
    fn of(side: game::Side) -> Self {
        [Self::Black, Self::White][side.index()]
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Side>,
    /// The winner's lead in Othello, with the empty squares.
    pub margin: Option<f64>,
}

impl Outcome {
    pub(super) fn of(result: GameResult) -> Self {
        Self { winner: result.winner.map(Side::of), margin: result.margin }
    }
}

/// A game in progress: a position and the moves that led to it. It displays as a diagram.
///
/// ```
/// use qiju::{Board, Game, Side};
///
/// let mut board = Board::new(&Game::find("othello")?);
/// board.play("e6 f4 e3 f6 g5 d6 e7 f5 c5")?;
/// assert_eq!(board.outcome().unwrap().winner, Some(Side::Black));
/// assert_eq!(board.undo().as_deref(), Some("c5"));
/// assert_eq!((board.outcome(), board.turn()), (None, Side::Black));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone)]
pub struct Board(pub(super) GameLine);

impl Board {
    /// At the game's start.
    pub fn new(game: &Game) -> Self {
        Self(GameLine::new(game.0.clone()))
    }

    /// The game that is played on it.
    pub fn game(&self) -> Game {
        Game(self.0.variant().clone())
    }

    /// Starts afresh from a position such as `----/-OX-/-XO-/---- X`, or from `start`.
    pub fn set_position(&mut self, position: &str) -> Result<(), Error> {
        let variant = self.0.variant().clone();
        let position = variant.parse_position(position).map_err(Error::of)?;
        self.0 = GameLine::starting_at(variant, position);
        Ok(())
    }

    /// The present position, as [`Board::set_position`] takes it.
    pub fn position(&self) -> String {
        write_position(self.0.spec(), self.0.position())
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        Side::of(self.0.position().turn)
    }

    /// Empty exactly when the game is over. A side that cannot move but plays on has `pass`.
    pub fn legal_moves(&self) -> Vec<String> {
        write_moves(&self.0.spec().layout, &self.0.legal_moves())
    }

    /// Plays one move or several, such as `f5 d6` or `a1-b2`. Forced passes may be left out.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.0.play_text(moves).map_err(Error::of)
    }

    /// Takes back the last move, if there is one, and returns it. A pass is a move.
    pub fn undo(&mut self) -> Option<String> {
        let (last, earlier) = self.0.moves().split_last()?;
        let (last, count) = (write_move(&self.0.spec().layout, last), earlier.len());
        self.0.truncate(count);
        Some(last)
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> Vec<String> {
        write_moves(&self.0.spec().layout, self.0.moves())
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| Outcome::of(GameResult::of(outcome, None)))
    }

    /// The number of move sequences of length `depth`, which is at most 120. Repetition is ignored.
    ///
    /// ```
    /// # use qiju::{Board, Game};
    /// assert_eq!(Board::new(&Game::find("othello")?).perft(6, || false)?, 8200);
    /// # Ok::<(), qiju::Error>(())
    /// ```
    ///
    /// It gives up with an error once `stop` returns true.
    pub fn perft(&self, depth: u32, stop: impl Fn() -> bool + Sync) -> Result<u64, Error> {
        if depth > MAX_DEPTH {
            return Err(Error(format!("depth: expected at most {MAX_DEPTH}, found {depth}")));
        }
        let perft = Perft { count_finished: false, stop: &stop };
        self.0.variant().perft(self.0.position(), depth, perft).ok_or_else(|| Error::of("stopped"))
    }

    /// The board as it is really drawn, with the last move marked: a whole SVG document.
    pub fn to_svg(&self) -> String {
        render::svg::draw(self.0.spec(), self.0.position(), self.0.moves().last(), &[])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::draw(self.0.spec(), self.0.position()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.0.spec().id).field(&self.position()).finish()
    }
}
