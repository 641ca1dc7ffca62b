//! What every game has in common.

mod drawing;
mod estimate;
mod evaluator;
mod layout;
mod moves;
mod outcome;
mod position;
mod ranked;
mod rules;
mod score;
mod side;
mod spec;
mod symmetry;
mod work;

pub use drawing::Drawing;
pub use estimate::{Estimate, LOG_SPREAD_SCALE};
pub use evaluator::{Discrepancy, Evaluator};
pub use layout::{Layout, MAX_GRID, Place, Point};
pub use moves::{MAX_PATH, MAX_VICTIMS, Move};
pub use outcome::{Outcome, Reason};
pub use position::{Cell, Position};
pub use ranked::{NAT, Ranked};
pub use rules::{ImpossiblePosition, Key, Rules};
pub use score::{DECISIVE, INFINITE, Score, UNIT, WIN, WON, before_move, plies_to_end};
pub use side::Side;
pub use spec::{Custom, Face, Family, Footing, Group, Role, Spec};
pub use symmetry::{Permutation, permuted};
pub use work::{DOUBLING, HOPELESS, Work, nodes_of, work_of};
