//! Gradient descent over batches that are streamed from their files, with checkpoints.

use std::path::Path;
use std::time::{Duration, Instant};

use qiju_core::container::{Format, StoreError, stable_hash};
use qiju_core::game::{Permutation, Rules};
use qiju_files::OnDisk;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::adam::{Adam, Gradient, Weights};
use super::batches::Batch;
use super::generations::{Fit, Learner};
use super::{TrainError, at};

const CHECKPOINT: Format = Format { name: "checkpoint", tag: *b"CKPT", version: 1, compression: 1 };
pub const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
/// The batches that are in memory and shuffled together.
const FILES_AT_ONCE: usize = 40;
/// One sample in this many is held out: the first ones of each batch, so whole games.
const HELD_OUT_SHARE: usize = 40;
const MOST_HELD_OUT: usize = 500_000;
/// Small runs take small steps, so as to get about this many.
const STEPS: usize = 3000;
const WARM_UP_STEPS: usize = 100;

/// A learner whose batches hold labelled positions.
pub trait Sampled: Learner {
    type Sample: Copy + Send + Sync;

    /// The most samples in one step.
    const LARGEST_STEP: usize;

    fn samples(&self, batch: &Batch) -> Result<Vec<Self::Sample>, StoreError>;

    /// The sample with its board turned or mirrored.
    fn turned(sample: Self::Sample, symmetries: &Permutation) -> Self::Sample;
}

/// An evaluation in floating point, as one list of weights.
pub trait Model<G: Sampled, const WIDTH: usize>: Sync {
    type Fitted;

    /// It scores mirror images alike, so that turning the samples would teach it nothing.
    const IS_SYMMETRIC: bool = false;

    fn initial_weights(&self) -> Vec<f32>;

    /// The highest learning rate of the weight at `place`.
    fn rate(&self, place: usize) -> f32;

    /// Samples of one phase are judged by the same weights.
    fn phase(&self, sample: &G::Sample) -> usize;

    /// The gradient of the loss, summed over `samples`, which are all of that phase.
    fn gradient(&self, weights: &Weights, phase: usize, samples: &[G::Sample]) -> Gradient<WIDTH>;

    fn quantise(&self, weights: &Weights) -> Self::Fitted;
}

/// The samples of a fit, of which only those held out stay in memory.
pub struct Data<'a, G: Sampled> {
    game: &'a G,
    task: &'a Fit<'a>,
    pub count: usize,
    pub held_out: Vec<G::Sample>,
    hash: u64,
}

impl<'a, G: Sampled> Data<'a, G> {
    pub fn survey(game: &'a G, task: &'a Fit) -> Result<Self, TrainError> {
        let mut data = Self { game, task, count: 0, held_out: Vec::new(), hash: 0 };
        for path in &task.batches {
            let batch = task.folder.read(path)?;
            let samples = game.samples(&batch).map_err(at(path))?;
            let held_out = data.held_out_of(samples.len());
            data.count += samples.len() - held_out;
            data.held_out.extend(&samples[..held_out.min(MOST_HELD_OUT - data.held_out.len())]);
            data.hash = data.hash.rotate_left(1) ^ stable_hash(&batch.samples);
        }
        Ok(data)
    }

    fn held_out_of(&self, count: usize) -> usize {
        if self.task.plan.epochs == 0 { count } else { count / HELD_OUT_SHARE }
    }

    fn read(&self, path: &Path) -> Result<Vec<G::Sample>, TrainError> {
        let mut samples = self.game.samples(&self.task.folder.read(path)?).map_err(at(path))?;
        samples.drain(..self.held_out_of(samples.len()));
        Ok(samples)
    }
}

/// Which fit a checkpoint belongs to, and the groups of files, steps and samples that it has done.
type Progress = [u64; 4];

pub fn descend<G: Sampled, M: Model<G, WIDTH>, const WIDTH: usize>(
    model: &M,
    data: &Data<G>,
    checkpoint_interval: Duration,
) -> Result<M::Fitted, TrainError> {
    let (game, Fit { plan, folder, batches, checkpoint }) = (data.game, data.task);
    let mut adam = Adam::new(&model.initial_weights());
    let start = stable_hash(adam.state()[0]);
    let identity = stable_hash(format!("{} {start} {} {}", data.hash, plan.epochs, plan.seed).as_bytes());
    let [_, groups_done, mut steps, mut seen] = resume(checkpoint, folder.rules_hash, identity, &mut adam)?;

    let total = data.count * plan.epochs as usize;
    let step_size = (total / STEPS).clamp(256, G::LARGEST_STEP);
    let (mut order, mut saved) = (Pcg64::seed_from_u64(identity), Instant::now());
    let groups = (0..plan.epochs).flat_map(|_| {
        let mut paths: Vec<_> = batches.iter().collect();
        paths.shuffle(&mut order);
        paths.chunks(FILES_AT_ONCE).map(Vec::from).collect::<Vec<_>>()
    });
    for (group, paths) in (0..).zip(groups).skip(groups_done as usize) {
        let mut random = Pcg64::seed_from_u64(identity ^ (group + 1));
        let mut samples =
            paths.par_iter().map(|path| data.read(path)).collect::<Result<Vec<_>, _>>()?.concat();
        samples.shuffle(&mut random);
        for batch in samples.chunks_mut(step_size) {
            for sample in batch.iter_mut().filter(|_| !M::IS_SYMMETRIC) {
                let symmetries = game.game().symmetries().choose(&mut random).expect("there is the identity");
                *sample = G::turned(*sample, symmetries);
            }
            let phase = |sample: &G::Sample| model.phase(sample);
            batch.sort_by_cached_key(phase);
            let alike: Vec<_> = batch.chunk_by(|one, other| phase(one) == phase(other)).collect();
            let gradient = |samples: &[G::Sample]| model.gradient(&adam.weights, phase(&samples[0]), samples);
            let parts: Vec<_> = alike.into_par_iter().map(gradient).collect();
            steps += 1;
            let pace = (steps as f32 / WARM_UP_STEPS as f32).min(1.0 - seen as f32 / total as f32);
            adam.step(&parts, |place| model.rate(place) * plan.rate * pace);
            seen += batch.len() as u64;
        }
        if saved.elapsed() >= checkpoint_interval {
            let progress: Progress = [identity, group + 1, steps, seen];
            let [weights, moments] = adam.state();
            let payload = [bytemuck::bytes_of(&progress), weights, moments].concat();
            CHECKPOINT.write(checkpoint, folder.rules_hash, &payload).map_err(at(checkpoint))?;
            saved = Instant::now();
        }
    }
    Ok(model.quantise(&adam.weights))
}

/// A checkpoint of another fit is passed over.
fn resume(path: &Path, rules_hash: u64, identity: u64, adam: &mut Adam) -> Result<Progress, TrainError> {
    let payload =
        if path.exists() { CHECKPOINT.read(path, rules_hash).map_err(at(path))? } else { Vec::new() };
    let [weights, moments] = adam.state();
    match payload.split_at_checked(size_of::<Progress>()) {
        Some((progress, state))
            if progress.starts_with(&identity.to_ne_bytes())
                && state.len() == weights.len() + moments.len() =>
        {
            adam.restore(state);
            Ok(bytemuck::pod_read_unaligned(progress))
        }
        _ => Ok([identity, 0, 0, 0]),
    }
}
