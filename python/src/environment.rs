use numpy::PyReadonlyArray1;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use qiju::{Observation, Step};

use crate::arrays::{
    Given, Imported, array, read_indices, read_positions, vector, write_actions, write_positions,
};
use crate::board::Board;
use crate::game::Game;
use crate::refusal;

/// Fewer games are stepped sooner than the GIL could be had back.
const FEWEST_WITHOUT_GIL: usize = 64;

/// `size` games that an agent plays at once, by numbered actions.
///
/// A move is one action, but for the further jumps of a chain and the victims that it names, which are one each;
/// the side to move then acts again. The last action is a pass, which also ends a move that could go on.
///
/// A game is truncated after `max_moves`. With `auto_reset`, one that ends starts again in the same step, and
/// otherwise it stays over. There is a thread for each core, unless `threads` are given, and each takes 256 games
/// at a time. `seed` is that of `random_actions`.
#[pyclass(module = "qiju")]
pub struct Environment {
    pub games: qiju::Environment,
    rules: Game,
    shape: [usize; 3],
}

fn unless_small<T: Ungil>(py: Python<'_>, size: usize, work: impl FnOnce() -> T + Ungil) -> T {
    if size < FEWEST_WITHOUT_GIL { work() } else { py.detach(work) }
}

fn read_actions(given: &Bound<'_, PyAny>) -> PyResult<Vec<Option<usize>>> {
    static CHECKED: Imported = Imported::new("checked_actions");
    let read = |(index, &action): (usize, &i64)| match action {
        ..-1 => Err(refusal(format!("game {index}: expected an action, or -1 for none, found {action}"))),
        _ => Ok(usize::try_from(action).ok()),
    };
    if given.is_exact_instance_of::<PyInt>() {
        return Ok(vec![read((0, &given.extract()?))?]);
    }
    let actions: PyReadonlyArray1<i64> = match given.extract() {
        Ok(actions) => actions,
        Err(_) => CHECKED.get(given.py())?.call1((given,))?.extract()?,
    };
    actions.as_array().iter().enumerate().map(read).collect()
}

impl Environment {
    fn fields<'py>(
        &self,
        py: Python<'py>,
        Observation { planes, masks, turns, .. }: Observation,
    ) -> [Bound<'py, PyAny>; 3] {
        let (size, [depth, rows, columns]) = (self.size(), self.shape);
        [
            array(py, [size, depth, rows, columns], planes),
            array(py, [size, self.action_count()], masks),
            vector(py, turns),
        ]
    }
}

#[pymethods]
impl Environment {
    #[new]
    #[pyo3(signature = (game = Game::othello(), size = 1, *, threads = None, seed = None, max_moves = 400, auto_reset = true))]
    #[pyo3(
        text_signature = "(game='othello', size=1, *, threads=None, seed=None, max_moves=400, auto_reset=True)"
    )]
    fn new(
        game: Game,
        size: i64,
        threads: Option<usize>,
        seed: Option<u64>,
        max_moves: i64,
        auto_reset: bool,
    ) -> PyResult<Self> {
        let positive = |name, count: i64| {
            usize::try_from(count)
                .ok()
                .filter(|&count| count > 0)
                .ok_or_else(|| refusal(format!("{name}: expected a number above 0, found {count}")))
        };
        let mut games = qiju::Environment::new(&game.rules, positive("size", size)?).map_err(refusal)?;
        games.set_threads(threads).map_err(refusal)?;
        games.set_max_moves(positive("max_moves", max_moves)?);
        games.set_auto_reset(auto_reset);
        seed.into_iter().for_each(|seed| games.set_seed(seed));
        let (rows, columns) = game.rules.shape();
        Ok(Self { shape: [games.plane_names().len(), rows, columns], games, rules: game })
    }

    #[getter]
    fn game(&self) -> Game {
        self.rules.clone()
    }

    #[getter]
    fn size(&self) -> usize {
        self.games.size()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.games.action_count()
    }

    /// By number, such as "d3", "a1-b2", "xd6" and "pass".
    #[getter]
    fn action_names(&self) -> Vec<String> {
        self.games.action_names()
    }

    /// "own", "other" and "black", and in a folk game some more.
    #[getter]
    fn plane_names(&self) -> Vec<&'static str> {
        self.games.plane_names()
    }

    /// The planes, rows and columns of one game.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.shape.into()
    }

    /// Each map of the board onto itself that leaves the rules as they are. The identity comes first.
    #[getter]
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        static SYMMETRY: Imported = Imported::new("Symmetry");
        let signed = |images: Vec<usize>| vector(py, images.into_iter().map(|image| image as i64).collect());
        self.games
            .symmetries()
            .into_iter()
            .map(|map| SYMMETRY.tuple(py, [map.cells, map.actions].map(signed)))
            .collect()
    }

    /// Starts all games again, or those that a mask or indices pick: from the start, or each from one of some Positions.
    #[pyo3(signature = (games = None, starts = None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        games: Option<Bound<'py, PyAny>>,
        starts: Option<Given<'py>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (indices, starts) = (
            read_indices(games, self.size())?,
            starts.map(|starts| read_positions(&self.rules.rules, starts)).transpose()?,
        );
        unless_small(py, indices.len(), || self.games.reset(&indices, starts.as_ref())).map_err(refusal)?;
        self.observe(py)
    }

    /// What each side to move sees. While a move is begun, the men stand as they did before it.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static OBSERVATION: Imported = Imported::new("Observation");
        OBSERVATION.tuple(py, self.fields(py, unless_small(py, self.size(), || self.games.observe())))
    }

    /// Takes an action in each game. One that gets -1 waits, and one that is over ignores its action.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        static STEP: Imported = Imported::new("Step");
        let (py, actions) = (actions.py(), read_actions(actions)?);
        let stepped = unless_small(py, self.size(), || {
            self.games.step(&actions).map(|step| (step, self.games.observe()))
        });
        let (Step { rewards, terminated, truncated, .. }, seen) = stepped.map_err(refusal)?;
        let [planes, masks, turns] = self.fields(py, seen);
        STEP.tuple(
            py,
            [planes, masks, turns, vector(py, rewards), vector(py, terminated), vector(py, truncated)],
        )
    }

    /// For each game one of its legal actions, all equally likely; -1 if it is over.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyAny> {
        write_actions(py, unless_small(py, self.size(), || self.games.random_actions()))
    }

    /// The present position of each game.
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        write_positions(py, &self.games.positions())
    }

    /// A copy of one game, with its whole moves so far.
    #[pyo3(signature = (index = 0))]
    fn board(&self, index: usize) -> PyResult<Board> {
        Ok(Board { board: self.games.board(index).map_err(refusal)?, rules: self.game() })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Environment{}", (&*self.rules.name, self.size()).into_pyobject(py)?.repr()?))
    }
}
