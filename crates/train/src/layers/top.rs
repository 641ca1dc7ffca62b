//! The second layer and the output, which every network ends in.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use qiju_core::network::{FIRST, SECOND, Top, TopBiases, scale};
use rand::RngExt;
use rand_pcg::Pcg64;

use super::{dot, from_fixed, to_fixed};
use crate::adam::add_scaled;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FloatTop {
    second: [[f32; SECOND]; FIRST],
    /// From the second layer, and from the first, whose spare places are unused.
    output: [[f32; SECOND]; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FloatTopBiases {
    second: [f32; SECOND],
    /// And then the output's.
    first: [f32; SECOND],
}

pub fn random_top(random: &mut Pcg64) -> Top {
    Top {
        second: from_fn(|_| from_fn(|_| from_fn(|_| random.random_range(-440..=440)))),
        output: from_fn(|_| random.random_range(-90..=90)),
    }
}

impl FloatTop {
    pub fn new(top: &Top) -> Self {
        let weight = |weight: i16| from_fixed(weight, scale::WEIGHT);
        Self {
            second: from_fn(|input| from_fn(|unit| weight(top.second[input / 2][unit][input % 2]))),
            output: [
                from_fn(|unit| weight(top.output[FIRST + unit])),
                from_fn(|unit| if unit < FIRST { weight(top.output[unit]) } else { 0.0 }),
            ],
        }
    }

    pub fn quantise(&self) -> Top {
        let fixed = |weight: f32| to_fixed(weight, scale::WEIGHT) as i16;
        Top {
            second: from_fn(|pair| from_fn(|unit| from_fn(|half| fixed(self.second[2 * pair + half][unit])))),
            output: from_fn(|unit| {
                fixed(if unit < FIRST { self.output[1][unit] } else { self.output[0][unit - FIRST] })
            }),
        }
    }

    /// Adds one sample's gradient to the `slopes`, and returns that of the first layer's `totals`.
    /// `slope` is the derivative of the loss at an output.
    #[inline(always)]
    pub fn backpropagate(
        &self,
        biases: &FloatTopBiases,
        (slopes, bias_slopes): (&mut Self, &mut FloatTopBiases),
        totals: [f32; FIRST],
        slope: impl FnOnce(f32) -> f32,
    ) -> [f32; FIRST] {
        let (mut first, mut second) = ([0.0; SECOND], biases.second);
        for (unit, value) in first[..FIRST].iter_mut().enumerate() {
            *value = biases.first[unit] + totals[unit];
            add_scaled(&mut second, value.max(0.0), &self.second[unit]);
        }
        second.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let output_slope =
            slope(biases.first[FIRST] + dot([second, first].as_flattened(), self.output.as_flattened()));

        bias_slopes.first[FIRST] += output_slope;
        add_scaled(&mut slopes.output[0], output_slope, &second);
        add_scaled(&mut slopes.output[1], output_slope, &first);
        for (unit, weight) in second.iter_mut().zip(self.output[0]) {
            *unit = if *unit > 0.0 { output_slope * weight } else { 0.0 };
        }
        add_scaled(&mut bias_slopes.second, 1.0, &second);
        let mut first_slopes = [0.0; FIRST];
        for (unit, first_slope) in first_slopes.iter_mut().enumerate() {
            add_scaled(&mut slopes.second[unit], first[unit].max(0.0), &second);
            let through_second = f32::from(first[unit] > 0.0) * dot(&self.second[unit], &second);
            *first_slope = output_slope * self.output[1][unit] + through_second;
            bias_slopes.first[unit] += *first_slope;
        }
        first_slopes
    }
}

impl FloatTopBiases {
    const SCALE: i32 = scale::UNIT + scale::WEIGHT;

    pub fn new(biases: &TopBiases) -> Self {
        Self {
            second: biases.second.map(|bias| from_fixed(bias, Self::SCALE)),
            first: from_fn(|unit| match unit {
                ..FIRST => from_fixed(biases.first[unit], scale::TOTAL),
                FIRST => from_fixed(biases.output, Self::SCALE),
                _ => 0.0,
            }),
        }
    }

    pub fn quantise(&self) -> TopBiases {
        TopBiases {
            first: from_fn(|unit| to_fixed(self.first[unit], scale::TOTAL) as i32),
            second: self.second.map(|bias| to_fixed(bias, Self::SCALE) as i32),
            output: to_fixed(self.first[FIRST], Self::SCALE) as i32,
        }
    }
}
