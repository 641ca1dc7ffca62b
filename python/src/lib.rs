//! `qiju._native`: the part of the Python package that is Rust. `qiju/_native.pyi` has its types.

mod board;
mod found;
mod records;
mod searcher;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;

use parking_lot::Mutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(qiju, Error, PyValueError, "A request was refused, and nothing has changed.");

fn refusal(cause: impl ToString) -> PyErr {
    Error::new_err(cause.to_string())
}

/// A game, and the name or path by which it can be found again.
#[derive(Clone)]
struct NamedGame {
    name: String,
    game: qiju::Game,
    is_built_in: bool,
}

impl NamedGame {
    /// A program makes many boards, so a built-in game is set up once. A file is read each time.
    fn find(name: &Path) -> PyResult<Self> {
        static BUILT_IN: Mutex<BTreeMap<String, qiju::Game>> = Mutex::new(BTreeMap::new());
        let name = name.to_string_lossy().into_owned();
        let mut built_in = BUILT_IN.lock();
        let game =
            built_in.get(&name).cloned().map_or_else(|| qiju::Game::find(&name), Ok).map_err(refusal)?;
        let is_built_in = !Path::new(&name).is_file();
        if is_built_in {
            built_in.insert(name.clone(), game.clone());
        }
        Ok(Self { name, game, is_built_in })
    }
}

/// The id of every built-in game.
#[pyfunction]
fn games() -> Vec<String> {
    qiju::Game::built_in().map(|game| game.id().to_owned()).collect()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("Error", module.py().get_type::<Error>())?;
    module.add_class::<board::Board>()?;
    module.add_class::<board::Outcome>()?;
    module.add_class::<records::Record>()?;
    module.add_class::<records::Records>()?;
    module.add_class::<searcher::Searcher>()?;
    module.add_function(wrap_pyfunction!(games, module)?)
}
