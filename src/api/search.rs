use std::fmt;
use std::time::Duration;

use qiju_core::search::{Limits, MAX_DEPTH};

use super::Analysis;

/// Longer than any search, and short enough to add to any other time.
const LONGEST: Duration = Duration::from_secs(1_000_000_000);

/// What one search is asked: its limits, how many lines it scores, and who watches it.
///
/// The first limit reached ends it, though not before it has a move. If none is set here, those of the
/// engine's options hold.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
/// use std::time::Duration;
/// use qiju::{Engine, Search};
///
/// let is_deep_enough = AtomicBool::new(false);
/// let search = Search::new()
///     .time(Duration::MAX)
///     .lines(3)
///     .on_progress(|so_far| is_deep_enough.store(so_far.depth >= 4, Relaxed))
///     .stop_when(|| is_deep_enough.load(Relaxed));
/// let found = Engine::new("othello")?.search_with(search);
/// assert_eq!((found.depth, found.lines.len()), (4, 3));
/// # Ok::<(), qiju::Error>(())
/// ```
#[must_use]
pub struct Search<'a> {
    pub(super) limits: Limits,
    pub(super) lines: usize,
    pub(super) stop: Box<dyn Fn() -> bool + Sync + 'a>,
    pub(super) progress: Option<Progress<'a>>,
}

type Progress<'a> = Box<dyn FnMut(&Analysis) + 'a>;

impl<'a> Search<'a> {
    /// For the best line alone, within the engine's own limits.
    pub fn new() -> Self {
        Self { limits: Limits::default(), lines: 1, stop: Box::new(|| false), progress: None }
    }

    /// At most this many plies deep; from 1 to 120, or else the nearest of those.
    pub fn depth(mut self, plies: u32) -> Self {
        self.limits.depth = Some(plies.clamp(1, MAX_DEPTH));
        self
    }

    /// At most this long. [`Duration::MAX`] searches until the value is proven or the search is stopped.
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time.min(LONGEST));
        self
    }

    /// At most about this many positions.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Scores this many of the best moves (multi-PV). [`usize::MAX`] scores them all.
    pub fn lines(self, count: usize) -> Self {
        Self { lines: count.max(1), ..self }
    }

    /// Ends the search, with what it has found, once `stop` returns true. Every thread of the search asks
    /// it many times a millisecond.
    pub fn stop_when(self, stop: impl Fn() -> bool + Sync + 'a) -> Self {
        Self { stop: Box::new(stop), ..self }
    }

    /// Tells `progress` the result of each pass, on the caller's thread.
    pub fn on_progress(self, progress: impl FnMut(&Analysis) + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }
}

impl Search<'_> {
    pub(super) fn limits_or(&self, usual: Limits) -> Limits {
        if self.limits == Limits::default() { usual } else { self.limits }
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", &self.limits)
            .field("lines", &self.lines)
            .finish_non_exhaustive()
    }
}
