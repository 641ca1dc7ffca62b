//! How far a solve has come, for another thread to show.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
pub struct Gauge {
    pub(super) nodes: AtomicU64,
    /// The nodes of the whole solve, by the latest forecast.
    pub(super) expected: AtomicU64,
}

impl Gauge {
    /// The likely share of the work that is done. A solve that has outlasted its forecast probably has some
    /// more to go, so this never reaches 1.
    pub fn share_done(&self) -> f64 {
        let [nodes, expected] = [&self.nodes, &self.expected].map(|count| count.load(Relaxed) as f64);
        if expected == 0.0 { 0.0 } else { nodes / expected.hypot(1.1 * nodes) }
    }
}
