//! What a build is to store, and how it goes about it.

use qiju_core::folk::Folk;

use super::{Slice, sweep};

/// In shorter rows, setting a move up costs a sweep more than it saves.
const FEW_COLUMNS: f64 = 1000.0;

/// What a table says of each position. DTM can serve for WDL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metric {
    /// Win, draw or loss. A loss also has its DTZ: how many moves the winner needs to force a capture or a placement.
    Wdl,
    /// Depth to mate: the plies to the end.
    Dtm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Quickest,
    /// Position by position.
    Plain,
    /// Sweeps, however short the rows.
    #[cfg(test)]
    Sweeps,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub metric: Metric,
    pub method: Method,
    /// The bytes past which a sweep keeps its rows on disk, and the threads that must share them.
    pub memory: f64,
    pub threads: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { metric: Metric::Dtm, method: Method::Quickest, memory: f64::INFINITY, threads: 1 }
    }
}

impl Recipe {
    pub(super) fn sweeps(&self, game: &Folk, twins: &[Slice], metric: Metric) -> bool {
        let is_wanted = match self.method {
            Method::Quickest => metric == Metric::Wdl || twins[0].shape(game).1 > FEW_COLUMNS,
            Method::Plain => false,
            #[cfg(test)]
            Method::Sweeps => true,
        };
        is_wanted && game.has_effects() && sweep::can_solve(game, twins)
    }
}
