//! What each feature is worth.

use super::features::{FEATURES, Feature, Features};
use crate::container::{Payload, StoreError};
use crate::folk::Folk;
use crate::folk::state::{OWN, State};
use crate::game::{Score, UNIT};

/// Black and White to move once all men are placed, then the same while some are in hand.
pub const STAGES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum(pub [Features; STAGES]);

impl Sum {
    /// A weight of this size adds one to the score.
    pub const SCALE: i32 = 16;

    /// Sound for any game: keep your men and your freedom, and take the opponent's.
    fn rules_of_thumb() -> Self {
        let mut own = [0; FEATURES];
        for (feature, score) in [
            (Feature::MenLost, -UNIT),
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
            own[feature as usize] = (score * Self::SCALE) as i16;
        }
        Self([[own, own.map(|weight| -weight)]; STAGES])
    }

    /// The rules of thumb, shifted so that the start is level. Otherwise the side with more men
    /// would always seem to be winning, and the other would welcome every draw.
    pub fn untrained(game: &Folk) -> Self {
        let mut sum = Self::rules_of_thumb();
        if !game.treats_sides_alike {
            let start = State::new(&game.spec.start);
            let lead = sum.evaluate(game, &start, &mut Features::default()).0 * Self::SCALE;
            let lead = lead.clamp((-i16::MAX).into(), i16::MAX.into()) as i16;
            for (stage, weights) in sum.0.iter_mut().enumerate() {
                weights[OWN][Feature::Tempo as usize] =
                    if stage % 2 == start.turn.index() { -lead } else { lead };
            }
        }
        sum
    }

    /// Each weight is a little-endian `i16`: by stage, then side, then feature.
    pub(super) fn decode(payload: &mut Payload) -> Result<Self, StoreError> {
        let mut sum = Self([Features::default(); STAGES]);
        payload.fill(sum.0.as_flattened_mut().as_flattened_mut(), i16::from_le_bytes).map(|()| sum)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        self.0.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// The score, and whether the side to move has a step. The zeroed `features` get their values.
    #[inline(always)]
    pub fn evaluate(&self, game: &Folk, state: &State, features: &mut Features) -> (Score, bool) {
        let (weights, mut sum) = (&self.0[game.stage(state)], 0);
        game.measure(
            state,
            #[inline(always)]
            |whose, feature, value| {
                sum += i32::from(weights[whose][feature as usize]) * value as i32;
                features[whose][feature as usize] = value as i16;
            },
        );
        (sum / Self::SCALE, features[OWN][Feature::Steps as usize] > 0)
    }
}

impl Folk {
    /// Which weights judge `state`. Sides with the same rules share Black's.
    #[inline(always)]
    pub fn stage(&self, state: &State) -> usize {
        2 * usize::from(state.hands != [0; 2]) + if self.treats_sides_alike { 0 } else { state.turn.index() }
    }
}
