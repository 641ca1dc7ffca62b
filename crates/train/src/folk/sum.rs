//! Fits the sum of features: a logistic regression on the quiet positions, drawn to the defaults.

use std::path::PathBuf;

use qiju_core::container::StoreError;
use qiju_core::folk::{FEATURES, Features, Folk, STAGES, Sum};
use qiju_core::game::{Rules, UNIT};

use super::sample::{self, Sample, logistic};
use crate::batches::{Batch, Folder};
use crate::descent::Sampled;
use crate::{HeldOut, TrainError, at};

/// One sample in this many is held out: the first ones of each batch, so whole games.
const HELD_OUT_SHARE: usize = 20;
/// How hard weights are drawn to the defaults, in units of evidence.
const PRIOR: f64 = 10.0;
const NEWTON_STEPS: usize = 6;
/// The weight that multiplies the odds of winning by e.
const ONE_LOGIT: f64 = (UNIT * Sum::SCALE) as f64;

const TERMS: usize = 2 * FEATURES;
type Vector = [f64; TERMS];

pub fn fit(game: &Folk, folder: Folder, batches: &[PathBuf]) -> Result<(Sum, Vec<HeldOut>), TrainError> {
    let (mut fitted, mut held_out) = (vec![Vec::new(); STAGES], vec![Vec::new(); STAGES]);
    for path in batches {
        let samples = measure(game, &folder.read(path)?).map_err(at(path))?;
        for (index, &sample) in samples.iter().enumerate() {
            let stages = if index < samples.len() / HELD_OUT_SHARE { &mut held_out } else { &mut fitted };
            stages[sample.stage].push(sample);
        }
    }
    let mut sum = Sum::untrained(game);
    for (weights, samples) in sum.0.iter_mut().zip(&fitted) {
        regress(weights, samples);
    }
    let errors = held_out.iter().zip(&sum.0).zip(super::STAGE_NAMES).map(|((samples, weights), name)| {
        let miss = |sample: &Measured| sample.prospects - predict(weights, &sample.features);
        HeldOut::of(name.to_owned(), samples.iter().map(miss))
    });
    let errors = errors.collect();
    Ok((sum, errors))
}

#[derive(Clone, Copy)]
struct Measured {
    stage: usize,
    features: Features,
    prospects: f64,
}

/// Where there is a capture, the search and not the sum finds what it is worth.
fn measure(game: &Folk, batch: &Batch) -> Result<Vec<Measured>, StoreError> {
    if batch.version < sample::POSITIONS_SINCE {
        return batch.samples.as_chunks().0.iter().map(decode_features).collect();
    }
    let measure = |sample: &Sample| {
        let state = game.state(&sample.position());
        sample::is_quiet(game, &state).then(|| Measured {
            stage: game.stage(&state),
            features: game.features_of(&state),
            prospects: sample.prospects(),
        })
    };
    Ok(game.samples(batch)?.iter().filter_map(measure).collect())
}

/// An older batch has the stage, the prospects, and a byte for each feature.
fn decode_features(&[stage, low, high, ref values @ ..]: &[u8; 3 + TERMS]) -> Result<Measured, StoreError> {
    let sample = Measured {
        stage: stage.into(),
        features: [0, FEATURES].map(|first| std::array::from_fn(|index| values[first + index].into())),
        prospects: f64::from(u16::from_le_bytes([low, high])) / f64::from(u16::MAX),
    };
    if sample.stage < STAGES { Ok(sample) } else { Err(StoreError::Damaged("a sample has no stage")) }
}

fn vector(features: &Features) -> Vector {
    std::array::from_fn(|term| features.as_flattened()[term].into())
}

fn dot(one: &Vector, other: &Vector) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn predict(weights: &Features, features: &Features) -> f64 {
    logistic(dot(&vector(weights), &vector(features)) / ONE_LOGIT)
}

/// Newton's method, from zero: there the curvature is greatest, so the first step cannot overshoot.
fn regress(weights: &mut Features, samples: &[Measured]) {
    let prior = vector(weights).map(|weight| weight / ONE_LOGIT);
    let mut logits = [0.0; TERMS];
    for _ in 0..NEWTON_STEPS {
        let mut slope: Vector = std::array::from_fn(|term| PRIOR * (prior[term] - logits[term]));
        let mut curvature = [[0.0; TERMS]; TERMS];
        (0..TERMS).for_each(|term| curvature[term][term] = PRIOR);
        for sample in samples {
            let values = vector(&sample.features);
            let expected = logistic(dot(&logits, &values));
            add_scaled(&mut slope, sample.prospects - expected, &values);
            for (row, value) in curvature.iter_mut().zip(values).filter(|&(_, value)| value != 0.0) {
                add_scaled(row, expected * (1.0 - expected) * value, &values);
            }
        }
        add_scaled(&mut logits, 1.0, &solve(curvature, slope));
    }
    for (weight, logit) in weights.as_flattened_mut().iter_mut().zip(logits) {
        *weight = (logit * ONE_LOGIT).round() as i16;
    }
}

fn add_scaled(sum: &mut Vector, factor: f64, values: &Vector) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [Vector; TERMS], mut right: Vector) -> Vector {
    for pivot in 0..TERMS {
        let pivot_row = matrix[pivot];
        for row in (0..TERMS).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot] / pivot_row[pivot];
            add_scaled(&mut matrix[row], factor, &pivot_row);
            right[row] += factor * right[pivot];
        }
    }
    std::array::from_fn(|term| right[term] / matrix[term][term])
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn regression_recovers_the_weights_behind_its_labels() {
        let mut random = Pcg64::seed_from_u64(1);
        let mut features = |range: std::ops::Range<i16>| {
            [(); 2].map(|()| std::array::from_fn(|_| random.random_range(range.clone())))
        };
        let truth = features(-300..300);
        let sample = |features| Measured { stage: 0, features, prospects: predict(&truth, &features) };
        let samples: Vec<_> = (0..5000).map(|_| sample(features(0..8))).collect();
        let mut fitted = Features::default();
        regress(&mut fitted, &samples);
        for (found, wanted) in fitted.as_flattened().iter().zip(truth.as_flattened()) {
            assert!((found - wanted).abs() <= 8, "{found} for {wanted}");
        }
    }
}
