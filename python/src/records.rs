use std::path::PathBuf;

use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::board::Board;
use crate::game::Game;
use crate::outcome::Outcome;
use crate::refusal;

/// A recorded game or position. Text that its file does not give is empty.
#[pyclass(module = "qiju", frozen, get_all)]
pub struct Record {
    /// After the last move.
    board: Py<Board>,
    black: String,
    white: String,
    event: String,
    date: String,
    comment: String,
    /// As recorded, which may be by resignation or with a komi, or else as on the board.
    outcome: Option<Outcome>,
}

/// The records of a file in any format that `qiju convert` reads, one at a time.
///
/// Those that do not name their game are of `game`. A bad record raises Error, after which the others
/// can still be read.
#[pyclass(module = "qiju", frozen)]
pub struct Records {
    records: Mutex<qiju::Records>,
    given: Game,
}

#[pymethods]
impl Records {
    #[new]
    #[pyo3(signature = (path, game = Game::othello()), text_signature = "(path, game='othello')")]
    fn new(py: Python<'_>, path: PathBuf, game: Game) -> Self {
        Self { records: Mutex::new(py.detach(|| qiju::Records::open(path, &game.rules))), given: game }
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let Some(record) = py.detach(|| self.records.lock().next()) else { return Ok(None) };
        let qiju::Record { board, black, white, event, date, comment, outcome, .. } =
            record.map_err(refusal)?;
        let rules =
            if board.game() == self.given.rules { self.given.clone() } else { Game::built_in(board.game()) };
        let (board, outcome) = (Py::new(py, Board { board, rules })?, outcome.map(Outcome::from));
        Ok(Some(Record { board, black, white, event, date, comment, outcome }))
    }
}
