//! What the evaluation measures, for each side.

use crate::folk::Folk;
use crate::folk::army::Army;
use crate::folk::board::Board;
use crate::folk::moves::Moves;
use crate::folk::set::{PerPoint, Set, points, set_of};
use crate::folk::state::{ENEMY, OWN, State};

/// Stored weights follow this order, so a change here is a new version of their format.
#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    /// One for the side to move.
    Tempo,
    MenLost,
    /// Grows steeply as the side nears its least.
    Scarcity,
    Steps,
    /// Grows steeply as the steps run out.
    Cramp,
    /// Men without an empty neighbour.
    Blocked,
    /// Empty points within two steps: the freedom of a hunted side.
    Room,
    /// Men on the points where most lines meet, and where fewest do.
    OnHubs,
    OnCorners,
    /// Men next to a friend.
    Linked,
    /// Men within two steps of an enemy.
    Engaged,
    /// One if there is a capture to make, and one if there are two places to make it.
    Threat,
    DoubleThreat,
    /// Empty points that figures lack, and men in complete figures.
    NearFigures,
    InFigures,
    /// Steps from the leading man to the goal.
    GoalDistance,
}

pub const FEATURES: usize = Feature::GoalDistance as usize + 1;

/// For the side to move, then for its opponent.
pub type Features = [[i16; FEATURES]; 2];

/// Stands for any longer way to the goal, and for none.
const FAR: u8 = 12;

/// What the features need to know about the empty board.
#[derive(Clone, Debug)]
pub struct Terrain {
    hubs: Set,
    corners: Set,
    /// For Black and for White.
    goal_distances: [PerPoint<u8>; 2],
}

impl Terrain {
    pub fn new(board: &Board, armies: &[Army; 2]) -> Self {
        let degree = |point| board.neighbours[point].count_ones();
        let with = |wanted| set_of(points(board.all).filter(|&point| Some(degree(point)) == wanted));
        let degrees = || points(board.all).map(degree);
        let goal_distances = armies.each_ref().map(goal_distances);
        Self { hubs: with(degrees().max()), corners: with(degrees().min()), goal_distances }
    }
}

fn goal_distances(army: &Army) -> PerPoint<u8> {
    let mut distances = PerPoint::new(|_| FAR);
    let mut within = army.goal;
    for distance in 0..FAR {
        for point in points(within) {
            distances[point] = distances[point].min(distance);
            within |= army.steps.sources[point];
        }
    }
    distances
}

/// 16, 8, 5, 4, … 0: what is left matters most when little is.
#[inline(always)]
fn shortage(left: u32) -> u32 {
    const SHORTAGE: [u8; 17] = [16, 8, 5, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 0];
    SHORTAGE[(left as usize).min(SHORTAGE.len() - 1)].into()
}

impl Folk {
    pub fn features_of(&self, state: &State) -> Features {
        let mut features = Features::default();
        self.measure(state, |whose, feature, value| features[whose][feature as usize] = value as i16);
        features
    }

    /// Tells `note` each feature that may not be zero, with whose it is.
    #[inline(always)]
    pub(super) fn measure(&self, state: &State, mut note: impl FnMut(usize, Feature, u32)) {
        let (board, view) = (&self.board, state.view(self.board.all, OWN));
        let men = [board.around(view.own), board.around(view.enemy)];
        let around = Surroundings { men, empty: board.around(view.empty) };
        self.measure_side(state, OWN, &around, &mut note);
        self.measure_side(state, ENEMY, &around, &mut note);
    }

    #[inline(always)]
    fn measure_side(
        &self,
        state: &State,
        whose: usize,
        around: &Surroundings,
        note: &mut impl FnMut(usize, Feature, u32),
    ) {
        let moves = self.moves(state, whose);
        let Moves { army, view, .. } = &moves;
        let (board, terrain) = (&self.board, &self.terrain);
        let mut set = |feature, value| note(whose, feature, value);

        let mut steps = 0;
        for man in points(view.own) {
            steps += (army.steps.targets[man] & view.empty).count_ones();
        }
        let is_confined = !view.is_placing && !army.flies(view);
        let reach = around.men[whose] & view.empty;
        let near_enemy = around.men[1 - whose];
        set(Feature::Tempo, (whose == OWN).into());
        set(Feature::MenLost, (army.men - view.total).into());
        set(Feature::Scarcity, shortage(view.total.saturating_sub(army.least).into()));
        set(Feature::Steps, steps);
        set(Feature::Cramp, if is_confined { shortage(steps) } else { 0 });
        set(Feature::Blocked, (view.own & !around.empty).count_ones());
        set(Feature::Room, (reach | board.around(reach) & view.empty).count_ones());
        set(Feature::OnHubs, (view.own & terrain.hubs).count_ones());
        set(Feature::OnCorners, (view.own & terrain.corners).count_ones());
        set(Feature::Linked, (view.own & around.men[whose]).count_ones());
        set(Feature::Engaged, (view.own & (near_enemy | board.around(near_enemy))).count_ones());
        // The search itself tries the captures of the side to move.
        if whose == ENEMY && army.can_capture {
            let threats = moves.threats().count_ones();
            set(Feature::Threat, (threats > 0).into());
            set(Feature::DoubleThreat, (threats > 1).into());
        }
        if let Some(figures) = &army.figures {
            set(Feature::NearFigures, (figures.gaps(view.own) & view.empty).count_ones());
            set(Feature::InFigures, figures.members(view.own).count_ones());
        }
        if army.goal != 0 {
            let distances = &terrain.goal_distances[state.side(whose).index()];
            set(
                Feature::GoalDistance,
                points(view.own).fold(FAR, |least, man| least.min(distances[man])).into(),
            );
        }
    }
}

/// The neighbours of each side's men, and of the empty points.
struct Surroundings {
    men: [Set; 2],
    empty: Set,
}
