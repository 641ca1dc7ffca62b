//! What `qiju.Engine` is written over. It trades in plain values and arrays.

use std::path::PathBuf;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use qiju::{Analysis, Engine, Search};

use crate::arrays::{Given, array, read_indices, read_positions, vector, write_actions};
use crate::board::Board;
use crate::environment::Environment;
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

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Engine, &Task) -> Result<T, qiju::Error> + Send,
    ) -> PyResult<T> {
        let engine = &mut *self.engine()?;
        Watch::default().run(py, |task| work(engine, task))?.map_err(refusal)
    }

    fn read(&self, given: Given<'_>) -> PyResult<qiju::Positions> {
        read_positions(&self.engine()?.board().game(), given)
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

    fn evaluate_batch<'py>(&self, py: Python<'py>, positions: Given<'py>) -> PyResult<Bound<'py, PyAny>> {
        let positions = self.read(positions)?;
        let scores = self.run(py, |engine, task| engine.evaluate_batch(&positions, || task.is_stopped()))?;
        Ok(vector(py, scores.into_iter().map(number).collect()))
    }

    /// The scores, the best moves, and whether each score is proven.
    fn analyse_batch<'py>(
        &self,
        py: Python<'py>,
        positions: Given<'py>,
        solve: bool,
        request: Request,
    ) -> PyResult<(Bound<'py, PyAny>, Vec<String>, Bound<'py, PyAny>)> {
        let (positions, analyse) =
            (self.read(positions)?, if solve { Engine::solve_batch } else { Engine::search_batch });
        let found = self.run(py, |engine, task| analyse(engine, &positions, request.search(task)))?;
        let (scores, are_exact) = found.iter().map(|found| (number(found.score), found.is_exact)).unzip();
        let best = found.into_iter().map(|found| found.line.into_iter().next().unwrap_or_default());
        Ok((vector::<f64>(py, scores), best.collect(), vector::<bool>(py, are_exact)))
    }

    fn score_actions<'py>(
        &self,
        environment: PyRef<'py, Environment>,
        solve: bool,
        request: Request,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, games, score) = (
            environment.py(),
            &environment.games,
            if solve { Engine::solve_actions } else { Engine::search_actions },
        );
        let scores = self.run(py, |engine, task| score(engine, games, request.search(task)))?;
        Ok(array(py, [games.size(), games.action_count()], scores.into_iter().map(number).collect()))
    }

    fn choose_actions<'py>(
        &self,
        mut environment: PyRefMut<'py, Environment>,
        chosen: Option<Bound<'py, PyAny>>,
        level: Option<u32>,
        request: Request,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, games) = (environment.py(), &mut environment.games);
        let indices = read_indices(chosen, games.size())?;
        let actions = self.run(py, |engine, task| {
            engine.choose_actions(games, &indices, level.unwrap_or(engine.level()), request.search(task))
        })?;
        Ok(write_actions(py, actions))
    }
}
