//! `qiju._native`: the part of the Python package that is Rust. `qiju/_native.pyi` has its types.

mod arrays;
mod board;
mod environment;
mod found;
mod game;
mod outcome;
mod records;
mod searcher;
mod tables;
mod watch;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(qiju, Error, PyValueError, "A request was refused, and nothing has changed.");

fn refusal(cause: impl ToString) -> PyErr {
    Error::new_err(cause.to_string())
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("Error", module.py().get_type::<Error>())?;
    module.add_class::<board::Board>()?;
    module.add_class::<environment::Environment>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<outcome::Outcome>()?;
    module.add_class::<records::Record>()?;
    module.add_class::<records::Records>()?;
    module.add_class::<searcher::Searcher>()?;
    module.add_class::<tables::Tables>()?;
    module.add_function(wrap_pyfunction!(arrays::to_arrays, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::to_boards, module)?)?;
    module.add_function(wrap_pyfunction!(game::games, module)?)
}
