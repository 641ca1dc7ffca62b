use crate::game::{DECISIVE, Score, WIN};

/// What a node is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Find its exact score and line. The only kind whose window is not null.
    Principal,
    /// Find one action that is good enough.
    Cut,
    /// Show that no action is good enough.
    All,
}

/// What is asked of a node: its score if inside `alpha..beta`, else a bound on it.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    pub kind: Kind,
}

impl Task {
    /// The same question, put to the opponent after an action that costs `depth`.
    #[inline(always)]
    pub fn reply(self, depth: i32) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth: self.depth - depth, ply: self.ply + 1, kind }
    }

    /// Asks only whether the score is above `alpha`, given that scores are `grain` apart.
    #[inline(always)]
    pub fn above(self, alpha: Score, grain: Score, kind: Kind) -> Self {
        Self { alpha, beta: alpha + grain, kind, ..self }
    }
}

/// Recounts a win or loss from a position `plies` earlier. Other scores and open bounds stay.
#[inline(always)]
pub fn postpone(score: Score, plies: i32) -> Score {
    if (DECISIVE + 1..=WIN).contains(&score.abs()) { score - score.signum() * plies } else { score }
}
