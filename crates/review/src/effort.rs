//! How hard a review looks at each position.

use qiju_core::search::Limits;
use qiju_core::variant::GameLine;

/// For each position, unless a limit is given. Nodes make a review repeatable, as time would not.
const USUAL_NODES: u64 = 400_000;
const USUAL_EXACT: u32 = 22;
/// A game that ends with squares to spare is solved from this many moves before its end, within reason.
const EXACT_MOVES: u32 = 20;
const MOST_EXACT: u32 = 26;
/// So near to being solved, ten times the nodes mostly reach the end of the game on the likely lines.
const NEARLY_SOLVED: u32 = 4;

#[derive(Clone, Copy)]
pub struct Effort {
    /// For each position that is not solved. With none, the review spends nodes where it needs them.
    pub limits: Limits,
    /// Othello is solved with this many empty squares or fewer, whatever the limits.
    pub exact_empties: u32,
}

/// So many quarters of the nodes and the time.
fn quarters(limits: Limits, count: u32) -> Limits {
    let [time, soft_time] = [limits.time, limits.soft_time].map(|time| time.map(|time| time / 4 * count));
    let nodes = limits.nodes.map(|nodes| nodes.div_ceil(4).saturating_mul(count.into()));
    Limits { nodes, time, soft_time, ..limits }
}

impl Effort {
    /// The usual effort, as far as `limits` and `exact` leave it open. Any limit turns the solving off.
    pub fn for_game(game: &GameLine, limits: Limits, exact: Option<u32>) -> Self {
        let spare = game.empties().filter(|_| game.outcome().is_some()).unwrap_or(0);
        let usual = (spare + EXACT_MOVES).clamp(USUAL_EXACT, MOST_EXACT);
        Self { limits, exact_empties: exact.unwrap_or(if limits == Limits::default() { usual } else { 0 }) }
    }

    fn is_usual(self) -> bool {
        self.limits == Limits::default()
    }

    fn budget(self, factor: u64) -> Limits {
        Limits { nodes: self.limits.nodes.or(self.is_usual().then_some(factor * USUAL_NODES)), ..self.limits }
    }

    fn is_within(self, line: &GameLine, squares: u32) -> bool {
        line.empties().is_some_and(|empties| empties <= self.exact_empties.saturating_add(squares))
    }

    pub(super) fn solves(self, line: &GameLine) -> bool {
        self.is_within(line, 0)
    }

    /// For giving every move of a position some score.
    pub(super) fn for_every_move(self) -> Limits {
        Limits { depth: self.limits.depth.map(|depth| depth - depth / 4), ..quarters(self.budget(1), 1) }
    }

    /// For finding the best of them.
    pub(super) fn for_best_moves(self, line: &GameLine) -> Limits {
        match self.solves(line) {
            true => Limits::default(),
            false => quarters(self.budget(if self.is_within(line, NEARLY_SOLVED) { 10 } else { 1 }), 3),
        }
    }

    /// For finding it again, where the first answer is in doubt.
    pub(super) fn for_second_look(self, line: &GameLine) -> Option<Limits> {
        self.is_usual().then(|| quarters(self.for_best_moves(line), 16))
    }
}
