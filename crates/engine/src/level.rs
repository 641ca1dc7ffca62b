//! Playing strength for people: a short sight, and a misjudgement of moves that look alike.

use qiju_core::game::{Family, UNIT};
use qiju_core::search::{Limits, Line};
use rand::{Rng, RngExt};

/// The depth and the noise of levels 1 to 9.
const WEAKER: [(u32, f64); 9] =
    [(1, 9.0), (1, 5.0), (2, 3.5), (2, 2.2), (3, 1.4), (4, 0.8), (5, 0.4), (7, 0.2), (10, 0.0)];

/// The same strengths for a network, which sees more at each depth.
const WEAKER_WITH_NETWORK: [(u32, f64); 9] =
    [(1, 10.2), (1, 6.1), (2, 5.05), (2, 3.55), (3, 2.7), (3, 1.4), (4, 1.1), (5, 0.85), (7, 0.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    /// How far it looks; the strongest level has no limit of its own.
    depth: Option<u32>,
    /// The typical misjudgement of a move, in discs.
    noise: f64,
}

impl Level {
    pub const STRONGEST: Level = Level { depth: None, noise: 0.0 };

    /// `number` is from 1 to 10.
    pub fn numbered(number: usize) -> Self {
        WEAKER.get(number - 1).map_or(Self::STRONGEST, |&(depth, noise)| Self { depth: Some(depth), noise })
    }

    pub fn number(self) -> usize {
        (1..=WEAKER.len()).find(|&number| Self::numbered(number) == self).unwrap_or(WEAKER.len() + 1)
    }

    /// How this level is played with a network.
    pub fn with_network(self) -> Self {
        WEAKER_WITH_NETWORK
            .get(self.number() - 1)
            .map_or(self, |&(depth, noise)| Self { depth: Some(depth), noise })
    }

    pub fn limits(self) -> Limits {
        Limits { depth: self.depth, ..Limits::default() }
    }

    /// How many moves need a score.
    pub fn lines(self) -> usize {
        if self.noise > 0.0 { usize::MAX } else { 1 }
    }

    /// The place of the line to play. The worse a move is, the more rarely: exponentially so.
    pub fn choose(self, family: Family, lines: &[Line], random: &mut impl Rng) -> usize {
        if self.noise == 0.0 {
            return 0;
        }
        // A man decides a folk game about as surely as a dozen discs decide Othello.
        let scale = f64::from(UNIT) * self.noise / if family == Family::Folk { 12.0 } else { 1.0 };
        let mut judge =
            |line: &Line| f64::from(line.score) - scale * (-random.random_range(1e-12..1.0f64).ln()).ln();
        let judged = lines.iter().map(&mut judge).enumerate();
        judged.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
    }
}
