//! What each feature is worth, and the file that stores it.

use std::path::Path;

use super::features::{FEATURES, Feature, Features};
use crate::folk::Folk;
use crate::folk::state::{OWN, State};
use crate::game::{DECISIVE, Score, UNIT};
use crate::store::{Format, StoreError};

/// The payload is each weight as a little-endian `i16`: by stage, then side, then feature.
pub const WEIGHTS: Format = Format { name: "folk weights", tag: *b"FOLK", version: 1, compression: 19 };

/// Black and White to move once all men are placed, then the same while some are in hand.
pub const STAGES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub [Features; STAGES]);

impl Weights {
    /// A weight of this size adds one to the score.
    pub const SCALE: i32 = 16;

    /// Sound for any game: keep your men and your freedom, and take the opponent's.
    pub(in crate::folk) fn rules_of_thumb() -> Self {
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

    pub fn encode(&self) -> Vec<u8> {
        self.0.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    fn decode(payload: &[u8]) -> Result<Self, StoreError> {
        if payload.len() != size_of::<Self>() {
            return Err(StoreError::Damaged("it has the wrong number of weights"));
        }
        let mut weights = Self([Features::default(); STAGES]);
        for (weight, &bytes) in
            weights.0.as_flattened_mut().as_flattened_mut().iter_mut().zip(payload.as_chunks().0)
        {
            *weight = i16::from_le_bytes(bytes);
        }
        Ok(weights)
    }
}

impl Folk {
    pub fn load_weights(&mut self, path: &Path) -> Result<(), StoreError> {
        self.set_weights(&WEIGHTS.read(path, self.spec.rules_hash)?)
    }

    /// Takes the payload of a weights file.
    pub fn set_weights(&mut self, payload: &[u8]) -> Result<(), StoreError> {
        (self.weights, self.is_untrained) = (Weights::decode(payload)?, false);
        Ok(())
    }

    pub fn forget_weights(&mut self) {
        (self.weights, self.is_untrained) = (self.default_weights(), true);
    }

    pub fn is_untrained(&self) -> bool {
        self.is_untrained
    }

    /// Takes the built-in weights for these rules, or else the defaults.
    pub(in crate::folk) fn choose_weights(&mut self) {
        let learned =
            WEIGHTS.embedded(self.spec.rules_hash).and_then(|payload| Weights::decode(&payload).ok());
        self.weights = learned.unwrap_or_else(|| self.default_weights());
    }

    /// The rules of thumb, shifted so that the start is level. Otherwise the side with more men
    /// would always seem to be winning, and the other would welcome every draw.
    pub fn default_weights(&self) -> Weights {
        let mut weights = Weights::rules_of_thumb();
        if !self.treats_sides_alike {
            let start = State::new(&self.spec.start);
            let lead = self.sum(&weights.0[0], &start).0.clamp((-i16::MAX).into(), i16::MAX.into()) as i16;
            for (stage, weights) in weights.0.iter_mut().enumerate() {
                weights[OWN][Feature::Tempo as usize] =
                    if stage % 2 == start.turn.index() { -lead } else { lead };
            }
        }
        weights
    }

    /// The score of a game that is not stopped; `None` if the side to move has no move.
    #[inline(always)]
    pub(in crate::folk) fn weigh(&self, state: &State) -> Option<Score> {
        let (sum, can_step) = self.sum(&self.weights.0[self.stage(state)], state);
        (can_step || self.has_move(state)).then_some((sum / Weights::SCALE).clamp(1 - DECISIVE, DECISIVE - 1))
    }

    /// The weighted features, and whether the side to move has a step.
    #[inline(always)]
    fn sum(&self, weights: &Features, state: &State) -> (i32, bool) {
        let (mut sum, mut can_step) = (0, false);
        self.measure(
            state,
            #[inline(always)]
            |whose, feature, value| {
                sum += i32::from(weights[whose][feature as usize]) * value as i32;
                can_step |= whose == OWN && feature == Feature::Steps && value > 0;
            },
        );
        (sum, can_step)
    }

    /// Which weights judge `state`. Sides with the same rules share Black's.
    #[inline(always)]
    pub fn stage(&self, state: &State) -> usize {
        2 * usize::from(state.hands != [0; 2]) + if self.treats_sides_alike { 0 } else { state.turn.index() }
    }
}
