//! Letting a folk game end when nobody gets anywhere.
//!
//! The rules draw a game only by repetition, which the side that leads can dodge almost for ever,
//! and few clients have a limit on moves.

use super::GameLine;
use crate::game::{DECISIVE, Position, Side};
use crate::search::Line;

/// Plies in which no man is placed or taken.
const PATIENCE: usize = 200;

impl GameLine {
    pub(super) fn is_stalled(&self) -> bool {
        let men = |position: &Position| Side::BOTH.map(|side| position.count(side));
        let recent = self.positions().iter().rev().take(PATIENCE + 1);
        self.moves().len() >= PATIENCE && recent.map(men).all(|counts| counts == men(self.position()))
    }

    /// The line that takes the mover's last step back, unless that gives up a win or is worse than both
    /// a draw and the best line. `lines` has the best first.
    pub(super) fn retreat<'a>(&self, lines: &'a [Line]) -> Option<&'a Line> {
        let (last, best) = (self.moves().iter().rev().nth(1)?, lines.first()?.score);
        let steps_back = |line: &&Line| {
            line.moves.first().is_some_and(|first| first.path().iter().eq(last.path().iter().rev()))
        };
        lines.iter().find(steps_back).filter(|line| best < DECISIVE && line.score >= best.min(0))
    }
}
