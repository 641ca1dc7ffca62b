//! The clocks of a game, worked out from what each move took, so that taking a move back gives back its time.

use std::time::Duration;

use qiju_core::search::{Clock, TimeControl};
use qiju_core::variant::GameLine;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::refusal::Answer;

#[derive(Clone, Serialize, Deserialize)]
pub struct Timing {
    /// Seconds for each move, as `5..25`, or for the game and for each move, as `300+2`.
    pub control: String,
    /// The milliseconds of each ply.
    pub used: Vec<u32>,
}

impl Timing {
    /// Black's and White's.
    pub fn clocks(&self, line: &GameLine) -> Answer<[Clock; 2]> {
        let (text, is_per_move) = (Some(&self.control[..]), self.control.contains(".."));
        let control = TimeControl::parse(text.filter(|_| is_per_move), text.filter(|_| !is_per_move), None)?;
        let mut clocks = [Clock::new(control); 2];
        for ((played, before), &used) in line.moves().iter().zip(line.positions()).zip(&self.used) {
            if !played.is_pass() {
                clocks[before.turn.index()].spend(Duration::from_millis(used.into()));
            }
        }
        Ok(clocks)
    }

    /// The most that each side's next move may take, and the least, in milliseconds.
    pub fn faces(&self, line: &GameLine) -> Answer<Value> {
        let (clocks, milliseconds) = (self.clocks(line)?, |time: Duration| time.as_millis() as u64);
        let left = clocks.map(|clock| clock.allowance(Duration::ZERO).map(milliseconds));
        Ok(json!({ "left": left, "least": milliseconds(clocks[0].control.least) }))
    }
}
