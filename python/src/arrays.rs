//! NumPy's arrays, in and out. `qiju/arrays.py` checks what comes in, and has the tuples that go out.

use numpy::ndarray::{Array, IntoDimension};
use numpy::{Element, IntoPyArray, PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::board::Board;
use crate::game::Game;
use crate::refusal;

/// Something of `qiju.arrays`, which is looked up once.
pub struct Imported(&'static str, PyOnceLock<Py<PyAny>>);

impl Imported {
    pub const fn new(name: &'static str) -> Self {
        Self(name, PyOnceLock::new())
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        self.1.import(py, "qiju.arrays", self.0)
    }

    /// An instance of this named tuple. Its own constructor takes as long as a step of one game.
    pub fn tuple<'py, const N: usize>(
        &self,
        py: Python<'py>,
        fields: [Bound<'py, PyAny>; N],
    ) -> PyResult<Bound<'py, PyAny>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let new =
            NEW.get_or_try_init(py, || PyType::new::<PyTuple>(py).getattr("__new__").map(Bound::unbind))?;
        new.bind(py).call1((self.get(py)?, PyTuple::new(py, fields)?))
    }
}

/// Hands `values` over without a copy.
pub fn array<T: Element>(py: Python<'_>, shape: impl IntoDimension, values: Vec<T>) -> Bound<'_, PyAny> {
    Array::from_shape_vec(shape.into_dimension(), values)
        .expect("they fill the shape")
        .into_pyarray(py)
        .into_any()
}

pub fn vector<T: Element>(py: Python<'_>, values: Vec<T>) -> Bound<'_, PyAny> {
    values.into_pyarray(py).into_any()
}

/// The `cells`, `turns` and `counts` of `qiju.Positions`, as a user gives them.
pub type Given<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

pub fn read_positions(game: &qiju::Game, (cells, turns, counts): Given<'_>) -> PyResult<qiju::Positions> {
    static CHECKED: Imported = Imported::new("checked_positions");
    let checked = CHECKED.get(cells.py())?.call1((game.shape(), &cells, turns, counts))?;
    let (cells, turns, counts): (PyReadonlyArray3<i8>, PyReadonlyArray1<i8>, Option<PyReadonlyArray2<i32>>) =
        checked.extract()?;
    let counts = counts.as_ref().map(|counts| counts.as_slice().map(|all| all.as_chunks().0)).transpose()?;
    qiju::Positions::from_arrays(game, cells.as_slice()?, turns.as_slice()?, counts).map_err(refusal)
}

pub fn write_positions<'py>(py: Python<'py>, positions: &qiju::Positions) -> PyResult<Bound<'py, PyAny>> {
    static POSITIONS: Imported = Imported::new("Positions");
    let (qiju::Arrays { cells, turns, counts, .. }, count) = (positions.to_arrays(), positions.len());
    let (rows, columns) = positions.game().shape();
    POSITIONS.tuple(
        py,
        [
            array(py, [count, rows, columns], cells),
            vector(py, turns),
            array(py, [count, 4], counts.into_flattened()),
        ],
    )
}

/// -1 stands for none.
pub fn write_actions(py: Python<'_>, actions: Vec<Option<usize>>) -> Bound<'_, PyAny> {
    vector(py, actions.into_iter().map(|action| action.map_or(-1, |action| action as i64)).collect())
}

/// The games that a mask or a list of indices picks among `count`; all of them for None.
pub fn read_indices(chosen: Option<Bound<'_, PyAny>>, count: usize) -> PyResult<Vec<usize>> {
    static CHECKED: Imported = Imported::new("checked_indices");
    let Some(chosen) = chosen else { return Ok((0..count).collect()) };
    let indices: PyReadonlyArray1<usize> = CHECKED.get(chosen.py())?.call1((&chosen, count))?.extract()?;
    Ok(indices.as_array().to_vec())
}

/// The present positions of boards of one game, as batches take them.
#[pyfunction]
pub fn to_arrays<'py>(py: Python<'py>, boards: Vec<PyRef<'py, Board>>) -> PyResult<Bound<'py, PyAny>> {
    let first = boards.first().ok_or_else(|| refusal("expected boards of one game, found none"))?;
    let positions = qiju::Positions::of_boards(&first.rules.rules, boards.iter().map(|board| &board.board));
    write_positions(py, &positions.map_err(refusal)?)
}

/// A board that starts from each of some Positions of `game`.
#[pyfunction]
#[pyo3(signature = (game, cells, turns, counts = None))]
pub fn to_boards<'py>(
    game: Game,
    cells: Bound<'py, PyAny>,
    turns: Bound<'py, PyAny>,
    counts: Option<Bound<'py, PyAny>>,
) -> PyResult<Vec<Board>> {
    let positions = read_positions(&game.rules, (cells, turns, counts))?;
    Ok(positions.boards().map(|board| Board { board, rules: game.clone() }).collect())
}
