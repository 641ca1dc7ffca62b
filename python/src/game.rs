use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::refusal;

/// The rules of a game, by its id, its English or Chinese name, or the path of a game file.
///
/// Whatever takes one of those takes a Game too.
#[pyclass(module = "qiju", frozen, eq, hash)]
#[derive(Clone)]
pub struct Game {
    pub rules: qiju::Game,
    /// The name or the path that it was found by.
    pub name: Arc<str>,
    pub is_built_in: bool,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}

impl FromPyObject<'_, '_> for Game {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match given.cast::<Self>() {
            Ok(game) => Ok(game.get().clone()),
            Err(_) => Self::find(&given.extract::<PathBuf>()?),
        }
    }
}

impl Game {
    /// A program makes many boards, so a built-in game is set up once. A file is read each time.
    fn find(path: &Path) -> PyResult<Self> {
        static BUILT_IN: Mutex<BTreeMap<Arc<str>, qiju::Game>> = Mutex::new(BTreeMap::new());
        let (name, mut built_in) = (Arc::<str>::from(path.to_string_lossy()), BUILT_IN.lock());
        let rules =
            built_in.get(&name).cloned().map_or_else(|| qiju::Game::find(&name), Ok).map_err(refusal)?;
        let is_built_in = !path.is_file();
        if is_built_in {
            built_in.insert(name.clone(), rules.clone());
        }
        Ok(Self { rules, name, is_built_in })
    }

    pub fn othello() -> Self {
        Self::find(Path::new("othello")).expect("it is built in")
    }

    pub fn built_in(rules: qiju::Game) -> Self {
        Self { name: rules.id().into(), rules, is_built_in: true }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(name: Self) -> Self {
        name
    }

    /// From the text of a game file.
    #[staticmethod]
    pub fn from_toml(text: &str) -> PyResult<Self> {
        Ok(Self { is_built_in: false, ..Self::built_in(qiju::Game::from_toml(text).map_err(refusal)?) })
    }

    /// The text of its game file.
    fn to_toml(&self) -> &str {
        self.rules.to_toml()
    }

    #[getter]
    fn id(&self) -> &str {
        self.rules.id()
    }

    /// The rows and the columns of the grid that holds its points.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.rules.shape()
    }

    /// The row and the column of each point, in the order that a position lists them. a1 is (0, 0).
    #[getter]
    fn points(&self) -> Vec<(usize, usize)> {
        self.rules.points()
    }

    /// A file may be elsewhere or changed by the time that a pickle is loaded, so its text goes along.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str,))> {
        let class = py.get_type::<Self>();
        Ok(if self.is_built_in {
            (class.into_any(), (&self.name,))
        } else {
            (class.getattr("from_toml")?, (self.to_toml(),))
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Game({})", self.name.into_pyobject(py)?.repr()?))
    }
}

/// The id of every built-in game.
#[pyfunction]
pub fn games() -> Vec<String> {
    qiju::Game::built_in().map(|game| game.id().to_owned()).collect()
}
