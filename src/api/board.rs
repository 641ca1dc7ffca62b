use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use qiju_core::game::Spec;
use qiju_core::notation::{parse_move, write_move, write_moves, write_position};
use qiju_core::search::{MAX_DEPTH, Perft};
use qiju_core::variant::{GameLine, Variant};
use qiju_core::{game, render};
use qiju_records::GameResult;

use super::history::History;
use super::{Error, Game, Outcome, Side};

/// A game in progress: a position and the moves that led to it. It displays as a diagram.
///
/// A clone shares the moves so far, and takes no time. Boards are equal if they have the same game and
/// position, however they came to it, unless repetition has ended only one of them.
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
pub struct Board {
    pub(super) variant: Arc<Variant>,
    pub(super) history: History,
}

impl Board {
    pub(super) fn of(line: &GameLine) -> Self {
        Self { variant: line.variant().clone(), history: History::of(line) }
    }

    pub(super) fn spec(&self) -> &Spec {
        self.variant.spec()
    }

    pub(super) fn recent_line(&self) -> GameLine {
        self.history.recent_line(&self.variant)
    }

    /// At the game's start.
    pub fn new(game: &Game) -> Self {
        Self { variant: game.0.clone(), history: History::starting_at(game.0.spec().start) }
    }

    /// The game that is played on it.
    pub fn game(&self) -> Game {
        Game(self.variant.clone())
    }

    /// Starts afresh from a position such as `----/-OX-/-XO-/---- X`, or from `start`.
    pub fn set_position(&mut self, position: &str) -> Result<(), Error> {
        self.history = History::starting_at(self.variant.parse_position(position).map_err(Error::of)?);
        Ok(())
    }

    /// The present position, as [`Board::set_position`] takes it.
    pub fn position(&self) -> String {
        write_position(self.spec(), self.history.position())
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        Side::of(self.history.position().turn)
    }

    /// Empty exactly when the game is over. A side that cannot move but plays on has `pass`.
    pub fn legal_moves(&self) -> Vec<String> {
        if self.history.is_repeated_thrice() {
            return Vec::new();
        }
        write_moves(&self.spec().layout, &self.variant.legal_moves(self.history.position()))
    }

    /// Plays one move or several, such as `f5 d6` or `a1-b2`. Forced passes may be left out.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        let only = parse_move(&self.spec().layout, moves).ok().filter(|_| !self.history.is_repeated_thrice());
        // One legal move is what programs play, and needs no replay of the game.
        if let Some(only) = only
            && let Some(after) = self.variant.play(self.history.position(), only)
        {
            self.history = self.history.clone().then(&self.variant, only, after);
            return Ok(());
        }
        let mut line = self.history.line(&self.variant);
        let known = line.moves().len();
        line.play_text(moves).map_err(Error::of)?;
        self.history = self.history.clone().followed_by(&line, known);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it. A pass is a move.
    pub fn undo(&mut self) -> Option<String> {
        let (last, earlier) = self.history.last()?.clone();
        self.history = earlier;
        Some(write_move(&self.spec().layout, &last))
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> Vec<String> {
        write_moves(&self.spec().layout, &self.history.start_and_moves().1)
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let repetition = game::Outcome { winner: None, reason: game::Reason::Repetition };
        let outcome = self.variant.outcome(self.history.position());
        let outcome = outcome.or(self.history.is_repeated_thrice().then_some(repetition))?;
        Some(Outcome::of(GameResult::of(outcome, None), Some(outcome)))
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
        self.variant.perft(self.history.position(), depth, perft).ok_or_else(|| Error::of("stopped"))
    }

    /// The board as it is really drawn, with the last move marked: a whole SVG document.
    pub fn to_svg(&self) -> String {
        render::svg::draw(
            self.spec(),
            self.history.position(),
            self.history.last().map(|(last, _)| last),
            &[],
        )
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let state = |board: &Self| (*board.history.position(), board.history.is_repeated_thrice());
        state(self) == state(other) && self.spec().is_same_game(other.spec())
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.spec().rules_hash, self.history.position()).hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::draw(self.spec(), self.history.position()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.spec().id).field(&self.position()).finish()
    }
}
