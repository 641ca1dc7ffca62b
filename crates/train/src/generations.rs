//! The loop of training: play games with the present weights, fit new ones, and again.
//!
//! Each batch of games and each generation's weights is a file, so a run resumes where it stopped,
//! and batches that other machines played are merged by copying them into the folder.

use std::path::{Path, PathBuf};

use qiju_core::container::{Trained, stable_hash};
use qiju_core::game::Rules;
use qiju_engine::{Shard, Weights};
use qiju_files::OnDisk;
use qiju_tablebase::Tables;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::batches::{Folder, GAMES_IN_BATCH, Kind, SAMPLES, Settings};
use super::{Effort, Event, HeldOut, Plan, TrainError, at};

/// Something that a game can learn from playing itself.
pub trait Learner: Sync {
    type Game: Rules;
    type Evaluator: Trained<Self::Game>;

    const BATCHES: Kind = SAMPLES;

    fn game(&self) -> &Self::Game;

    /// Refuses a plan that could not be fitted, before its games are played.
    fn check(&self, plan: &Plan) -> Result<(), TrainError> {
        plan.shape.as_ref().map_or(Ok(()), |_| Err(TrainError::NothingToShape))
    }

    /// Plays `games` games on the calling thread and returns what they teach.
    fn play_batch(
        &self,
        evaluator: &Self::Evaluator,
        tables: Option<&Tables>,
        games: u64,
        effort: Effort,
        random: &mut Pcg64,
    ) -> std::io::Result<Vec<u8>>;

    /// The payload of the next weights file. The same batches give the same weights.
    fn fit(&self, present: &Self::Evaluator, task: &Fit) -> Result<(Vec<u8>, Vec<HeldOut>), TrainError>;
}

/// What one generation's weights are fitted to.
pub struct Fit<'a> {
    pub plan: &'a Plan,
    pub folder: Folder<'a>,
    pub batches: Vec<PathBuf>,
    /// Where a long fit keeps its state.
    pub checkpoint: PathBuf,
}

pub fn weights_path(folder: &Path, generation: u32) -> PathBuf {
    folder.join(format!("generation-{generation}.weights"))
}

pub fn run<L: Learner>(learner: &L, plan: &Plan, tell: &(dyn Fn(Event) + Sync)) -> Result<(), TrainError> {
    let (game, format) = (learner.game(), L::Evaluator::FORMAT);
    learner.check(plan)?;
    let rules_hash = game.spec().rules_hash;
    let folder = Folder { path: &plan.folder, rules_hash, kind: L::BATCHES };
    let load = |path: &Path| -> Result<(L::Evaluator, u64), TrainError> {
        let payload = format.read(path, rules_hash).map_err(at(path))?;
        Ok((L::Evaluator::decode(game, &payload).map_err(at(path))?, stable_hash(&payload)))
    };
    let (mut evaluator, mut player) = match &plan.weights {
        Weights::File(path) => load(path)?,
        weights => (weights.evaluator(game)?, 0),
    };
    std::fs::create_dir_all(&plan.folder).map_err(at(&plan.folder))?;
    for generation in 1..=plan.generations {
        let path = weights_path(&plan.folder, generation);
        if !path.exists() {
            let settings = Settings::new(plan, player).taught_by(plan.tables.as_deref());
            play_generation(learner, &evaluator, plan, folder, generation, settings, tell)?;
            if plan.shard.is_some() {
                break;
            }
            let batches = folder.window(generation.saturating_sub(plan.window) + 1..=generation)?;
            let task = Fit { plan, folder, batches, checkpoint: path.with_extension("checkpoint") };
            let (weights, mut errors) = learner.fit(&evaluator, &task)?;
            format.write(&path, rules_hash, &weights).map_err(at(&path))?;
            // Most fits are too short to have left one.
            let _ = std::fs::remove_file(&task.checkpoint);
            errors.retain(|held_out| held_out.samples > 0);
            tell(Event::Fitted { generation, weights: &path, errors: &errors });
        }
        (evaluator, player) = load(&path)?;
    }
    Ok(())
}

fn play_generation<L: Learner>(
    learner: &L,
    evaluator: &L::Evaluator,
    plan: &Plan,
    folder: Folder,
    generation: u32,
    settings: Settings,
    tell: &(dyn Fn(Event) + Sync),
) -> Result<(), TrainError> {
    let games_in = |batch: u64| GAMES_IN_BATCH.min(plan.games - batch * GAMES_IN_BATCH);
    let mut due = folder.unplayed(generation, settings)?;
    due.retain(|&batch| plan.shard.unwrap_or(Shard::WHOLE).holds(batch));
    tell(Event::Playing { generation, games: due.iter().map(|&batch| games_in(batch)).sum() });
    due.into_iter().par_bridge().try_for_each(|batch| {
        let path = folder.batch_path(generation, batch);
        let mut random =
            Pcg64::seed_from_u64(stable_hash(format!("{} {generation} {batch}", plan.seed).as_bytes()));
        let samples =
            learner.play_batch(evaluator, plan.tables.as_deref(), games_in(batch), plan.effort, &mut random);
        folder.write(&path, settings, &samples.map_err(at(&path))?)?;
        tell(Event::Played { games: games_in(batch) });
        Ok(())
    })
}
