//! All that is learned of a game, and the file that stores it.

use std::fmt;

use super::network::Network;
use super::{Features, Sum};
use crate::container::{Format, Payload, StoreError, Trained, stable_hash};
use crate::cpu::Cpu;
use crate::folk::Folk;
use crate::folk::state::State;
use crate::game::{DECISIVE, Estimate, Evaluator, Rules};

pub struct Weights {
    pub sum: Sum,
    pub network: Option<Box<Network>>,
}

impl Weights {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = self.sum.encode();
        self.network.iter().for_each(|network| network.encode(&mut bytes));
        bytes
    }
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.encode() == other.encode()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "weights {:016x}", stable_hash(&self.encode()))
    }
}

impl Trained<Folk> for Weights {
    /// The payload is the sum, which a network may follow from version 2.
    const FORMAT: Format = Format { name: "folk weights", tag: *b"FOLK", version: 2, compression: 19 };

    fn untrained(game: &Folk) -> Self {
        Self { sum: Sum::untrained(game), network: None }
    }

    fn decode(game: &Folk, payload: &[u8]) -> Result<Self, StoreError> {
        let mut payload = Payload(payload);
        let sum = Sum::decode(&mut payload)?;
        let network = (!payload.0.is_empty()).then(|| Network::decode(game, &mut payload)).transpose()?;
        payload.finish().map(|()| Self { sum, network: network.map(Box::new) })
    }
}

impl Evaluator<Folk> for Weights {
    type Accumulator = ();
    type WorkAccumulator = ();

    fn refresh(&self, _: &State) {}

    fn update(&self, _: &(), _before: &State, _after: &State) {}

    #[inline(always)]
    fn is_worth_caching(&self) -> bool {
        self.network.is_some()
    }

    #[inline(always)]
    fn estimate(&self, cpu: impl Cpu, game: &Folk, state: &State, _: &()) -> Estimate {
        if game.is_stopped(state) {
            return Estimate::usual(game.final_score(state));
        }
        let (guess, can_step) = match &self.network {
            None => self.sum.evaluate(game, state, &mut Features::default()),
            // Not inlined, so that games without a network keep their small nodes.
            Some(network) => cpu.run(
                #[inline(always)]
                || {
                    let mut features = Features::default();
                    let (sum, can_step) = self.sum.evaluate(game, state, &mut features);
                    (sum + network.evaluate(cpu, game, state, &features), can_step)
                },
            ),
        };
        Estimate::usual(
            game.score_if_stuck(state, can_step).unwrap_or(guess.clamp(1 - DECISIVE, DECISIVE - 1)),
        )
    }
}
