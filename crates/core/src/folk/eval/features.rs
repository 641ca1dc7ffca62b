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
    /// Empty points that figures lack, and men in complete figures. Where figures win, men in those that
    /// lack at most two.
    NearFigures,
    InFigures,
    /// Steps from the leading man to the goal, from all men to a region to fill, and from the enemy to
    /// the trap.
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
    /// For Black and for White: the steps to its goal or the region to fill, and the enemy's to its trap.
    goal_distances: [PerPoint<u8>; 2],
    trap_distances: [PerPoint<u8>; 2],
}

impl Terrain {
    pub fn new(board: &Board, armies: &[Army; 2]) -> Self {
        let degree = |point| board.neighbours[point].count_ones();
        let with = |wanted| set_of(points(board.all).filter(|&point| Some(degree(point)) == wanted));
        let degrees = || points(board.all).map(degree);
        let goal_distances = armies.each_ref().map(|army| distances(army, army.rules.goal | army.rules.fill));
        let trap_distances = [0, 1].map(|side| distances(&armies[1 - side], armies[side].rules.trap));
        Self { hubs: with(degrees().max()), corners: with(degrees().min()), goal_distances, trap_distances }
    }
}

fn distances(army: &Army, goal: Set) -> PerPoint<u8> {
    let mut distances = PerPoint::new(|_| FAR);
    let mut within = goal;
    for distance in 0..FAR {
        for point in points(within) {
            distances[point] = distances[point].min(distance);
            within |= army.gait.steps.sources[point];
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
            steps += (army.gait.steps.targets[man] & view.empty).count_ones();
        }
        let is_confined = !view.is_placing && !army.gait.flies(view);
        let reach = around.men[whose] & view.empty;
        let near_enemy = around.men[1 - whose];
        set(Feature::Tempo, (whose == OWN).into());
        set(Feature::MenLost, army.men.saturating_sub(view.total).into());
        set(Feature::Scarcity, shortage(view.total.saturating_sub(army.rules.least).into()));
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
            let threats = moves.threats(2);
            set(Feature::Threat, (threats > 0).into());
            set(Feature::DoubleThreat, (threats > 1).into());
        }
        if let Some(figures) = &army.win_figures {
            set(Feature::NearFigures, (figures.gaps(view.own) & view.empty).count_ones());
            set(Feature::InFigures, figures.promising(view.own, view.enemy).count_ones());
        } else if let Some(figures) = &army.figures {
            set(Feature::NearFigures, (figures.gaps(view.own) & view.empty).count_ones());
            set(Feature::InFigures, figures.members(view.own).count_ones());
        }
        let rules = &army.rules;
        if rules.goal | rules.fill | rules.trap != 0 {
            let side = state.side(whose).index();
            let own = points(view.own).map(|man| u32::from(terrain.goal_distances[side][man]));
            let distance = if rules.goal != 0 {
                own.fold(FAR.into(), u32::min)
            } else if rules.fill != 0 {
                own.sum()
            } else {
                points(view.enemy).map(|man| u32::from(terrain.trap_distances[side][man])).sum()
            };
            set(Feature::GoalDistance, distance);
        }
    }
}

/// The neighbours of each side's men, and of the empty points.
struct Surroundings {
    men: [Set; 2],
    empty: Set,
}
