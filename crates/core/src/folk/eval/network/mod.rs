//! A folk game's inputs to the network, which corrects the sum of the features.

mod inputs;
mod patterns;
mod phases;

pub use inputs::Inputs;
pub use phases::Phases;

use super::Features;
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::folk::{Folk, State};
use crate::game::Score;
use crate::network::flat::{Layers, WIDTH, output};
use crate::network::{SPAN, scale};

pub struct Network {
    pub inputs: Inputs,
    pub phases: Phases,
    pub layers: Layers,
}

impl Network {
    /// An output of 1 is this many men.
    pub const MEN: i32 = 2;

    pub fn zeroed(game: &Folk, inputs: Inputs) -> Self {
        Self { layers: Layers::zeroed(inputs.row_count(), phases::PHASES), phases: Phases::new(game), inputs }
    }

    pub(super) fn decode(game: &Folk, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(game, Inputs::decode(game, payload)?);
        network.layers.decode(payload).map(|()| network)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        self.inputs.encode(bytes);
        self.layers.encode(bytes);
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Cpu, game: &Folk, state: &State, features: &Features) -> Score {
        let (phase, Layers { table, heads, biases }) = (self.phases.of(game, state), &self.layers);
        let (mut biases, mut sums) = (biases[phase], [0i16; WIDTH]);
        for &row in &Inputs::common_rows(game, state, features) {
            let terms = &table[row as usize].0;
            for place in 0..WIDTH {
                sums[place] += i16::from(terms[place]);
            }
        }
        for (place, bias) in biases.sums.iter_mut().enumerate() {
            *bias = (sums[place] + i16::from(*bias)).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        }
        let head = &heads[phase / SPAN];
        self.inputs.with_rows(
            game,
            state,
            #[inline(always)]
            |rows| output(cpu, table, rows, head, &biases),
        ) / (scale::DISCS / Self::MEN)
    }
}
