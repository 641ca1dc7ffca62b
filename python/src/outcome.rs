use pyo3::prelude::*;
use qiju::Side;

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}

/// How a game ended. Outcomes are equal if their winners and margins are.
#[pyclass(module = "qiju", frozen, eq, get_all)]
#[derive(Clone)]
pub struct Outcome {
    /// "black" or "white"; None in a draw.
    winner: Option<String>,
    /// The winner's lead in Othello, with the empty squares.
    margin: Option<f64>,
    /// Such as "discs", "no-move", "too-few-men" or "repetition".
    reason: Option<String>,
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        (&self.winner, self.margin) == (&other.winner, other.margin)
    }
}

impl From<qiju::Outcome> for Outcome {
    fn from(qiju::Outcome { winner, margin, reason, .. }: qiju::Outcome) -> Self {
        Self { winner: winner.map(|side| side_name(side).into()), margin, reason: Some(reason.name().into()) }
    }
}

#[pymethods]
impl Outcome {
    #[new]
    #[pyo3(signature = (winner, margin, reason = None))]
    fn new(winner: Option<String>, margin: Option<f64>, reason: Option<String>) -> Self {
        Self { winner, margin, reason }
    }

    fn __getnewargs__(&self) -> (Option<&str>, Option<f64>, Option<&str>) {
        (self.winner.as_deref(), self.margin, self.reason.as_deref())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (winner, margin) = (self.winner.as_deref().into_pyobject(py)?, self.margin.into_pyobject(py)?);
        Ok(format!("Outcome(winner={winner:?}, margin={margin:?})"))
    }
}
