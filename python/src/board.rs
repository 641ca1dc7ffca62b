use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;

use crate::game::Game;
use crate::outcome::{Outcome, side_name};
use crate::refusal;
use crate::watch::Watch;

/// A game in progress: a position and the moves that led to it.
///
/// `game` is an id, an English or Chinese name, the path of a game file, or a Game. Boards are equal, and hash
/// alike, if they have the same game and position; so keep a copy as a key, and not a board that you play on.
#[pyclass(module = "qiju")]
#[derive(Clone)]
pub struct Board {
    pub board: qiju::Board,
    pub rules: Game,
}

/// The game, the first position and the moves.
type Arguments = (String, String, String);

impl Board {
    fn arguments(&self) -> Arguments {
        let mut start = self.board.clone();
        while start.undo().is_some() {}
        (self.rules.name.to_string(), start.position(), self.board.moves().join(" "))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game = Game::othello(), position = "start", moves = ""))]
    #[pyo3(text_signature = "(game='othello', position='start', moves='')")]
    fn new(game: Game, position: &str, moves: &str) -> PyResult<Self> {
        let mut board = qiju::Board::new(&game.rules);
        board.set_position(position).and_then(|()| board.play(moves)).map_err(refusal)?;
        Ok(Self { board, rules: game })
    }

    /// A board of the game that the text of a game file describes.
    #[staticmethod]
    #[pyo3(signature = (text, position = "start", moves = ""))]
    fn from_toml(text: &str, position: &str, moves: &str) -> PyResult<Self> {
        Self::new(Game::from_toml(text)?, position, moves)
    }

    /// The game's id.
    #[getter]
    fn game(&self) -> String {
        self.board.game().id().to_owned()
    }

    /// The row and the column of each point, in the order that a position lists them. a1 is (0, 0).
    #[getter]
    fn points(&self) -> Vec<(usize, usize)> {
        self.board.game().points()
    }

    /// The present position, such as "----/-OX-/-XO-/---- X".
    #[getter]
    fn position(&self) -> String {
        self.board.position()
    }

    /// "black" or "white".
    #[getter]
    fn turn(&self) -> &'static str {
        side_name(self.board.turn())
    }

    /// The moves so far, passes included.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.board.moves()
    }

    /// None while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome().map(Outcome::from)
    }

    /// Empty exactly when the game is over. A side that cannot move but plays on has "pass".
    fn legal_moves(&self) -> Vec<String> {
        self.board.legal_moves()
    }

    /// Plays one move or several, such as "f5 d6" or "a1-b2". Forced passes may be left out.
    fn play(&mut self, moves: &str) -> PyResult<()> {
        self.board.play(moves).map_err(refusal)
    }

    /// Takes back the last move, if there is one, and returns it. A pass is a move.
    fn undo(&mut self) -> Option<String> {
        self.board.undo()
    }

    /// The number of move sequences of that length.
    fn perft(this: Bound<'_, Self>, depth: u32) -> PyResult<u64> {
        let board = this.try_borrow()?.board.clone();
        Watch::default().run(this.py(), |task| board.perft(depth, || task.is_stopped()))?.map_err(refusal)
    }

    /// A board with the same moves, which goes its own way. It shares them, and takes no time.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.board == other.board
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.board.hash(&mut hasher);
        hasher.finish()
    }

    /// The board as it is really drawn, with the last move marked: a whole SVG document.
    fn to_svg(&self) -> String {
        self.board.to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    /// A file may be elsewhere or changed by the time that a pickle is loaded, so its text goes along.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Arguments)> {
        let (class, (name, position, moves)) = (py.get_type::<Self>(), self.arguments());
        Ok(match self.rules.is_built_in {
            true => (class.into_any(), (name, position, moves)),
            false => (class.getattr("from_toml")?, (self.board.game().to_toml().to_owned(), position, moves)),
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Board{}", self.arguments().into_pyobject(py)?.repr()?))
    }

    fn __str__(&self) -> String {
        self.board.to_string()
    }
}
