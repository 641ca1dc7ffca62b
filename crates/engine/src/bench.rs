//! The built-in benchmark. Its total node count changes exactly when the search's behaviour does.

use std::sync::Arc;
use std::time::Duration;

use qiju_core::search::{Goal, Limits};
use qiju_core::variant::{GameLine, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::Engine;

/// The suite of a game: the positions after this many random plies.
const PLIES: [usize; 4] = [0, 6, 12, 20];
/// Without a limit, each position is searched as deep as one thread gets with this many nodes.
pub const DEFAULT_NODES: u64 = 2_000_000;
pub const DEFAULT_HASH_MIB: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub fn speed(self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

impl std::iter::Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        efforts.fold(Self::default(), |sum, effort| Self {
            nodes: sum.nodes + effort.nodes,
            time: sum.time + effort.time,
        })
    }
}

pub fn suite(variant: Arc<Variant>) -> Vec<GameLine> {
    let mut line = GameLine::new(variant);
    let mut random = Pcg64::seed_from_u64(1);
    let mut suite = Vec::new();
    for ply in 0..=PLIES[PLIES.len() - 1] {
        let Some(&chosen) = line.legal_moves().choose(&mut random) else { break };
        if PLIES.contains(&ply) {
            suite.push(line.clone());
        }
        line.play(chosen).expect("the move is from the legal ones");
    }
    suite
}

/// What it took to reach each depth that finished within some limits, the shallowest first.
pub struct Passes(pub Vec<(u32, Effort)>);

impl Passes {
    pub fn depth(&self) -> u32 {
        self.0.last().map_or(0, |&(depth, _)| depth)
    }

    pub fn effort(&self) -> Effort {
        self.effort_to(u32::MAX)
    }

    /// That of the whole search, if it ended before `depth`.
    pub fn effort_to(&self, depth: u32) -> Effort {
        let first = self.0.iter().find(|&&(reached, _)| reached >= depth).or(self.0.last());
        first.map_or(Effort::default(), |&(_, effort)| effort)
    }
}

pub fn time_to_depth(engine: &mut Engine, line: &GameLine, limits: Limits) -> Passes {
    engine.set_line(line.clone());
    let mut passes = Passes(Vec::new());
    engine.search(Goal::Best, limits, 1, &|| false, &mut |report| {
        let depth = report.depth.max(passes.depth());
        passes.0.pop_if(|(last, _)| *last == depth);
        passes.0.push((depth, Effort { nodes: report.nodes, time: report.elapsed }));
    });
    passes
}

/// [`time_to_depth`] for each of `suite`.
pub fn time_suite(engine: &mut Engine, suite: &[GameLine], limits: Limits) -> Vec<Passes> {
    // Weights are unpacked and memory is first touched here, off the clock.
    if let Some(first) = suite.first() {
        time_to_depth(engine, first, Limits { nodes: Some(DEFAULT_NODES / 10), ..Limits::default() });
    }
    suite.iter().map(|line| time_to_depth(engine, line, limits)).collect()
}
