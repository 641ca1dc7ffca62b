//! What `qiju.Engine` is written over. It trades in plain values, and batches are a position a line.

use std::path::PathBuf;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use qiju::{Analysis, Engine, Search};

use crate::board::Board;
use crate::found::{Found, number};
use crate::refusal;
use crate::watch::{Task, Watch};

/// Read from a `qiju.engine.Request`, which has checked its values.
#[derive(FromPyObject)]
pub struct Request {
    depth: Option<u32>,
    time: Option<f64>,
    nodes: Option<u64>,
    lines: usize,
}

impl Request {
    fn search<'a>(&self, task: &'a Task) -> Search<'a> {
        let search = Search::new().lines(self.lines).stop_when(|| task.is_stopped());
        let search = self.depth.into_iter().fold(search, Search::depth);
        let search = self.nodes.into_iter().fold(search, Search::nodes);
        let time = self.time.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        time.into_iter().fold(search, Search::time).on_progress(|so_far| task.report(so_far))
    }

    fn analyse(&self, engine: &mut Engine, solve: bool, task: &Task) -> Analysis {
        if solve { engine.solve_with(self.search(task)) } else { engine.search_with(self.search(task)) }
    }
}

#[pyclass(module = "qiju._native", frozen)]
pub struct Searcher(Mutex<Engine>);

impl Searcher {
    /// Waiting would never end for a callback of the search in progress.
    fn engine(&self) -> PyResult<MutexGuard<'_, Engine>> {
        let advice = "this engine is searching; give each thread an engine of its own";
        self.0.try_lock().ok_or_else(|| PyRuntimeError::new_err(advice))
    }

    fn engine_at(&self, board: &Bound<'_, Board>) -> PyResult<MutexGuard<'_, Engine>> {
        let (mut engine, board) = (self.engine()?, board.try_borrow()?.board.clone());
        let (own, other) = (engine.board().game(), board.game());
        if own != other {
            return Err(refusal(format!("this engine plays {}, not the board's {}", own.id(), other.id())));
        }
        *engine.board_mut() = board;
        Ok(engine)
    }

    /// Does `work` for each line of `positions`, until one is bad or Ctrl-C comes.
    fn batch<T: Send>(
        &self,
        py: Python<'_>,
        positions: &str,
        work: impl Fn(&mut Engine, &Task) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        let engine = &mut *self.engine()?;
        let done = Watch::default().run(py, |task| {
            let positions = positions.lines().take_while(|_| !task.is_stopped()).enumerate();
            let answer = |(index, position)| match engine.board_mut().set_position(position) {
                Ok(()) => Ok(work(engine, task)),
                Err(cause) => Err(format!("position {index}: {cause}")),
            };
            positions.map(answer).collect::<Result<_, _>>()
        });
        done?.map_err(refusal)
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(board: PyRef<'_, Board>, weights: Option<PathBuf>, book: Option<PathBuf>) -> PyResult<Self> {
        let mut engine = Engine::with_board(board.board.clone()).map_err(refusal)?;
        engine.set_knowledge(weights.as_deref(), book.as_deref()).map_err(refusal)?;
        Ok(Self(Mutex::new(engine)))
    }

    fn set_option(&self, name: &str, value: &str) -> PyResult<()> {
        self.engine()?.set_option(name, value).map_err(refusal)
    }

    fn set_tables(&self, folder: Option<PathBuf>) -> PyResult<()> {
        self.engine()?.set_tables(folder.as_deref()).map_err(refusal)
    }

    fn clear(&self) -> PyResult<()> {
        self.engine().map(|mut engine| engine.clear())
    }

    fn evaluate(&self, board: Bound<'_, Board>) -> PyResult<f64> {
        Ok(number(self.engine_at(&board)?.evaluate()))
    }

    fn analyse(&self, board: Bound<'_, Board>, solve: bool, request: Bound<'_, PyAny>) -> PyResult<Found> {
        let (request, watch): (Request, Watch) = (request.extract()?, request.extract()?);
        let engine = &mut *self.engine_at(&board)?;
        watch.run(board.py(), |task| request.analyse(engine, solve, task).into())
    }

    fn choose_move(
        &self,
        board: Bound<'_, Board>,
        level: Option<u32>,
        request: Bound<'_, PyAny>,
    ) -> PyResult<Option<String>> {
        let (request, watch): (Request, Watch) = (request.extract()?, request.extract()?);
        let engine = &mut *self.engine_at(&board)?;
        watch
            .run(board.py(), |task| {
                engine.choose_move(level.unwrap_or(engine.level()), request.search(task))
            })?
            .map_err(refusal)
    }

    fn evaluate_batch(&self, py: Python<'_>, positions: &str) -> PyResult<Vec<f64>> {
        self.batch(py, positions, |engine, _| number(engine.evaluate()))
    }

    /// The score of each position, its best move or nothing, and whether the score is proven.
    fn analyse_batch(
        &self,
        py: Python<'_>,
        positions: &str,
        solve: bool,
        request: Request,
    ) -> PyResult<Vec<(f64, String, bool)>> {
        self.batch(py, positions, |engine, task| {
            engine.clear();
            let found = request.analyse(engine, solve, task);
            (number(found.score), found.line.into_iter().next().unwrap_or_default(), found.is_exact)
        })
    }
}
