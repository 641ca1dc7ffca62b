//! Drives one engine, in layers: a process, lines over its pipes, a protocol, and a player of games.

mod channel;
mod gtp;
mod nboard;
mod process;
mod running;
mod ugi;

use channel::Wait;
use qiju_core::notation::excerpt;
use qiju_core::search::{Clock, TimeControl};
use qiju_core::variant::GameLine;
pub use running::RunningEngine;

use super::names::Identity;
use super::record::Ending;
use super::thought::Thought;

/// What an engine did wrong. It loses the game for it, and is started afresh.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    pub ending: Ending,
    pub detail: String,
}

impl Fault {
    pub fn new(ending: Ending, detail: impl Into<String>) -> Self {
        Self { ending, detail: detail.into() }
    }

    /// NBoard and UGI have no refusals, but an engine may report an error as it is set up.
    fn complaint(cause: &str) -> Self {
        Self::new(Ending::Refusal, format!("it reported the error {}", excerpt(cause.trim())))
    }
}

/// What an engine says when it is asked for a move.
pub struct Answer {
    pub text: String,
    pub thought: Thought,
}

/// Whether an engine can be told an option.
#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    Lacks,
    Takes,
    /// A number, with its default, its least and its greatest value.
    Spin([f64; 3]),
}

/// The controller's side of a protocol, for an engine that is set up for the tournament's game.
trait Controller: Send {
    /// Sets up `opening`. With the same `seed`, an engine that takes one plays the same game.
    fn begin(&mut self, opening: &GameLine, seed: u64) -> Result<(), Fault>;

    /// Tells the engine the moves of `game` that it has not heard, and asks for its own. `clocks` are
    /// Black's and White's. The answer is unchecked.
    fn choose(&mut self, game: &GameLine, clocks: &[Clock; 2], wait: Wait) -> Result<Answer, Fault>;

    fn identity(&mut self) -> Result<Identity, Fault>;

    /// What it says of setting the option `name`.
    fn option(&self, name: &str) -> Offer;

    fn quit(self: Box<Self>);
}

/// How much of an entrant's terms its protocol could tell it.
struct Briefing {
    /// What it is held to.
    time_control: TimeControl,
    /// What it could not be told.
    caveats: Vec<String>,
}

impl Briefing {
    fn round_time_control(&mut self, rounded: TimeControl) {
        if rounded != self.time_control {
            self.time_control = rounded;
            self.caveats.push(format!("it counts whole seconds, so it gets {rounded}"));
        }
    }

    fn leave_out<'a>(&mut self, cause: &str, options: impl Iterator<Item = &'a String>) {
        let names: Vec<_> = options.map(String::as_str).collect();
        if !names.is_empty() {
            self.caveats.push(format!("{cause}, so it is not told: {}", names.join(", ")));
        }
    }
}
