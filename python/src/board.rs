use std::path::PathBuf;

use pyo3::prelude::*;
use qiju::Side;

use crate::watch::Watch;
use crate::{NamedGame, refusal};

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}

/// How a game ended.
#[pyclass(module = "qiju", frozen, eq, get_all)]
#[derive(Clone, PartialEq)]
pub struct Outcome {
    /// "black" or "white"; None in a draw.
    winner: Option<String>,
    /// The winner's lead in Othello, with the empty squares.
    margin: Option<f64>,
}

impl From<qiju::Outcome> for Outcome {
    fn from(outcome: qiju::Outcome) -> Self {
        Self { winner: outcome.winner.map(|side| side_name(side).into()), margin: outcome.margin }
    }
}

#[pymethods]
impl Outcome {
    #[new]
    fn new(winner: Option<String>, margin: Option<f64>) -> Self {
        Self { winner, margin }
    }

    fn __getnewargs__(&self) -> (Option<&str>, Option<f64>) {
        (self.winner.as_deref(), self.margin)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (winner, margin) = (self.winner.as_deref().into_pyobject(py)?, self.margin.into_pyobject(py)?);
        Ok(format!("Outcome(winner={winner:?}, margin={margin:?})"))
    }
}

/// A game in progress: a position and the moves that led to it.
///
/// `game` is an id, an English or Chinese name, or the path of a game file.
#[pyclass(module = "qiju")]
#[derive(Clone)]
pub struct Board {
    pub board: qiju::Board,
    /// The name or the path that the game was found by.
    pub game_name: String,
    pub is_built_in: bool,
}

/// The game, the first position and the moves.
type Arguments = (String, String, String);

impl Board {
    fn of(NamedGame { name, game, is_built_in }: NamedGame, position: &str, moves: &str) -> PyResult<Self> {
        let mut board = qiju::Board::new(&game);
        board.set_position(position).and_then(|()| board.play(moves)).map_err(refusal)?;
        Ok(Self { board, game_name: name, is_built_in })
    }

    fn arguments(&self) -> Arguments {
        let mut start = self.board.clone();
        while start.undo().is_some() {}
        (self.game_name.clone(), start.position(), self.board.moves().join(" "))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game = "othello".into(), position = "start", moves = ""))]
    #[pyo3(text_signature = "(game='othello', position='start', moves='')")]
    fn new(game: PathBuf, position: &str, moves: &str) -> PyResult<Self> {
        Self::of(NamedGame::find(&game)?, position, moves)
    }

    /// A board of the game that the text of a game file describes.
    #[staticmethod]
    #[pyo3(signature = (text, position = "start", moves = ""))]
    fn from_toml(text: &str, position: &str, moves: &str) -> PyResult<Self> {
        let game = qiju::Game::from_toml(text).map_err(refusal)?;
        Self::of(NamedGame { name: game.id().to_owned(), game, is_built_in: false }, position, moves)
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

    /// A board with the same moves, which goes its own way.
    fn copy(&self) -> Self {
        self.clone()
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
        Ok(match self.is_built_in {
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
