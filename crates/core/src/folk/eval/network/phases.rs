//! Which of the network's phases a position is in.

use crate::folk::Folk;
use crate::folk::board::Board;
use crate::folk::eval::STAGES;
use crate::folk::set::{Set, only_if, points};
use crate::folk::state::{ENEMY, OWN, State};

/// Each stage is cut into this many steps, by the men placed or else by the men lost.
const STEPS: usize = 8;
pub const PHASES: usize = STAGES * STEPS * 2;

pub struct Phases {
    /// The men that both sides hold at the start.
    hands: usize,
    /// The most men that can be lost while the game goes on.
    spare: usize,
    dark: Set,
}

impl Phases {
    pub fn new(game: &Folk) -> Self {
        let [black, white] = &game.armies;
        let spare = [(black, white), (white, black)].into_iter().filter(|(_, enemy)| enemy.can_capture);
        Self {
            hands: both(game.spec.start.hands),
            spare: spare.map(|(army, _)| usize::from(army.men.saturating_sub(army.rules.least))).sum(),
            dark: dark_points(&game.board),
        }
    }

    /// Where every step changes colour no side can lose a tempo, so the parity of the men on dark points
    /// says who will be in zugzwang. A network could hardly count that for itself.
    #[inline(always)]
    pub fn of(&self, game: &Folk, state: &State) -> usize {
        let lost = |whose| usize::from(game.army(state.side(whose)).men.saturating_sub(state.totals[whose]));
        let (done, all) = match both(state.hands) {
            0 => (lost(OWN) + lost(ENEMY), self.spare + 1),
            held => (self.hands - held, self.hands),
        };
        let step = (done * STEPS / all).min(STEPS - 1);
        let parity = ((state.men[OWN] | state.men[ENEMY]) & self.dark).count_ones() as usize % 2;
        (game.stage(state) * STEPS + step) * 2 + parity
    }
}

#[inline(always)]
fn both([one, other]: [u8; 2]) -> usize {
    usize::from(one) + usize::from(other)
}

/// Every other point, as on a chessboard; none if neighbours cannot all differ.
fn dark_points(board: &Board) -> Set {
    let dark = points(board.all).fold(1, |dark, _| dark | board.around(board.around(dark)));
    only_if(dark & board.around(dark) == 0, dark)
}
