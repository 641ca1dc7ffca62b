use std::path::PathBuf;

use numpy::ndarray::IntoDimension;
use pyo3::prelude::*;
use qiju::Value;

use crate::arrays::{Imported, array, read_positions, write_positions};
use crate::environment::Environment;
use crate::game::Game;
use crate::refusal;
use crate::watch::Watch;

/// A folk game's solved tables, as ground truth. They know nothing of repetition.
///
/// `folder` is by default $QIJU_TABLES, or the user's data folder. Each call releases the GIL and stops on Ctrl-C.
#[pyclass(module = "qiju")]
pub struct Tables(qiju::Tables);

fn write_values(
    py: Python<'_>,
    shape: impl IntoDimension + Copy,
    values: Vec<Option<Value>>,
) -> PyResult<Bound<'_, PyAny>> {
    static VALUES: Imported = Imported::new("Values");
    let results = values.iter().map(|value| value.map_or(f32::NAN, |value| f32::from(value.result as i8)));
    let plies = values.iter().map(|value| value.and_then(|value| value.plies).map_or(-1, u32::cast_signed));
    VALUES.tuple(py, [array(py, shape, results.collect()), array(py, shape, plies.collect())])
}

#[pymethods]
impl Tables {
    #[new]
    #[pyo3(signature = (game, folder = None))]
    fn new(game: Game, folder: Option<PathBuf>) -> PyResult<Self> {
        qiju::Tables::open(&game.rules, folder.as_deref()).map(Self).map_err(refusal)
    }

    /// Solves the whole game on every core and stores it, as `qiju table build` does. What is there is kept.
    fn build(&mut self, py: Python<'_>) -> PyResult<()> {
        Watch::default().run(py, |task| self.0.build(|| task.is_stopped()))?.map_err(refusal)
    }

    /// The value of each of some Positions.
    #[pyo3(signature = (cells, turns, counts = None))]
    fn probe<'py>(
        &self,
        cells: Bound<'py, PyAny>,
        turns: Bound<'py, PyAny>,
        counts: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, positions) = (cells.py(), read_positions(self.0.game(), (cells, turns, counts))?);
        let values = Watch::default().run(py, |task| self.0.probe(&positions, || task.is_stopped()))?;
        write_values(py, positions.len(), values.map_err(refusal)?)
    }

    /// For each game and each action, the value of the best move that it leads to, for the side that plays it.
    fn probe_actions<'py>(&self, environment: PyRef<'py, Environment>) -> PyResult<Bound<'py, PyAny>> {
        let (py, games) = (environment.py(), &environment.games);
        let values = Watch::default().run(py, |task| self.0.probe_actions(games, || task.is_stopped()))?;
        write_values(py, [games.size(), games.action_count()], values.map_err(refusal)?)
    }

    /// Positions in which the game goes on, each of the tables' as likely as any other. Play need not reach them.
    #[pyo3(signature = (count, seed = None))]
    fn sample<'py>(&self, py: Python<'py>, count: usize, seed: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let positions = Watch::default().run(py, |task| self.0.sample(count, seed, || task.is_stopped()))?;
        write_positions(py, &positions.map_err(refusal)?)
    }
}
