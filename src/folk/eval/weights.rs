//! What each feature is worth.

use super::features::{FEATURES, Feature, Features};
use crate::folk::state::State;
use crate::game::{DECISIVE, Score, UNIT};

/// Weights are in sixteenths of a point of score.
const SCALE: i32 = 16;

/// One set of weights for each side to move, while men are placed and afterwards.
const STAGES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights([Features; STAGES]);

impl Weights {
    /// Sound for any game: keep your men and your freedom, and take the opponent's.
    pub fn defaults() -> Self {
        let mut own = [0; FEATURES];
        for (feature, score) in [
            (Feature::Men, UNIT),
            (Feature::Scarcity, -4),
            (Feature::Steps, 2),
            (Feature::Cramp, -12),
            (Feature::Blocked, -2),
            (Feature::Room, 2),
            (Feature::OnHubs, 4),
            (Feature::Engaged, 1),
            (Feature::Threat, 12),
            (Feature::DoubleThreat, 24),
            (Feature::NearFigures, 8),
            (Feature::InFigures, 3),
            (Feature::GoalDistance, -16),
        ] {
            own[feature as usize] = score * SCALE;
        }
        Self([[own, own.map(|weight| -weight)]; STAGES])
    }

    #[inline(always)]
    pub fn score(&self, state: &State, features: &Features) -> Score {
        let weights = &self.0[stage(state)];
        let mut sum = 0;
        for (weight, value) in weights.as_flattened().iter().zip(features.as_flattened()) {
            sum += weight * value;
        }
        (sum / SCALE).clamp(1 - DECISIVE, DECISIVE - 1)
    }
}

#[inline(always)]
fn stage(state: &State) -> usize {
    2 * usize::from(state.hands != [0; 2]) + state.turn.index()
}
