//! Learning Othello's evaluation and ProbCut's error model.

mod flat;
mod linear;
mod pooled;
mod probcut;
mod sample;
mod self_play;

use flat::FlatModel;
use linear::LinearModel;
use pooled::{PooledModel, random_network};
use qiju_core::container::Trained;
use qiju_core::game::{Evaluator, UNIT};
use qiju_core::othello::network::{Evaluation, Network, Shape};
use qiju_core::othello::{Bits, ErrorModel, Fitted, Othello, OthelloEvaluator};
use qiju_tablebase::Tables;
use rand_pcg::Pcg64;
use sample::Sample;

use super::descent::{CHECKPOINT_INTERVAL, Data, descend};
use super::generations::{Fit, Learner};
use super::{Design, Effort, HeldOut, Plan, TrainError, at};

/// The empty squares that share a line of the report.
const REPORTED_SPAN: usize = 6;
/// Searches for the error model take a small part of the time of the fit: one for this many samples, up to a limit.
const SAMPLES_A_SEARCH: usize = 60_000;
const MOST_SEARCHES: usize = 3000;

impl<B: Bits> Learner for Othello<B> {
    type Game = Self;
    type Evaluator = OthelloEvaluator<B>;

    fn game(&self) -> &Self {
        self
    }

    fn check(&self, plan: &Plan) -> Result<(), TrainError> {
        shape_of(self, plan).map(|_| ())
    }

    fn play_batch(
        &self,
        evaluator: &OthelloEvaluator<B>,
        _: Option<&Tables>,
        games: u64,
        effort: Effort,
        random: &mut Pcg64,
    ) -> std::io::Result<Vec<u8>> {
        Ok(Sample::encode(&self_play::play(self, evaluator, games, effort, random)?))
    }

    fn fit(&self, present: &OthelloEvaluator<B>, task: &Fit) -> Result<(Vec<u8>, Vec<HeldOut>), TrainError> {
        let (plan, data) = (task.plan, Data::survey(self, task)?);
        let shape = shape_of(self, plan)?;
        let with_order = |evaluation| {
            let work = present.network().and_then(|network| network.work.clone());
            Fitted::Network(Box::new(Network { evaluation, work }))
        };
        let fit_pooled =
            |start| descend(&PooledModel::new(self, start), &data, CHECKPOINT_INTERVAL).map(with_order);
        let kept = present.network().map(|network| &network.evaluation).filter(|evaluation| {
            let has_shape =
                |shape: &Shape| matches!(evaluation, Evaluation::Pooled(start) if start.shape == *shape);
            matches!(plan.design, None | Some(Design::Network)) && shape.as_ref().is_none_or(has_shape)
        });
        let fitted = match (kept, plan.design) {
            (Some(Evaluation::Pooled(start)), _) => fit_pooled(start)?,
            (Some(Evaluation::Flat(start)), _) => {
                with_order(descend(&FlatModel::new(self, start), &data, CHECKPOINT_INTERVAL)?)
            }
            _ if plan.epochs == 0 => return Err(TrainError::NothingToKeep),
            (_, Some(Design::Sum)) => descend(&LinearModel::new(self), &data, CHECKPOINT_INTERVAL)?,
            (_, None) if shape.is_none() && matches!(present, OthelloEvaluator::PatternSum(..)) => {
                descend(&LinearModel::new(self), &data, CHECKPOINT_INTERVAL)?
            }
            _ => fit_pooled(&random_network(
                self,
                shape.unwrap_or_else(|| Shape::usual(self.geometry())),
                plan.seed,
            ))?,
        };
        let trained = OthelloEvaluator::decode(self, &fitted.encode(ErrorModel::UNMEASURED))
            .map_err(at(&plan.folder))?;
        let searches = if plan.epochs == 0 { data.held_out.len() / 8 } else { data.count / SAMPLES_A_SEARCH };
        let searches = searches.min(MOST_SEARCHES);
        let searched =
            data.held_out.iter().step_by((data.held_out.len() / searches.max(1)).max(1)).take(searches);
        let (errors, against_searches) =
            probcut::measure(self, &trained, searched).map_err(at(&plan.folder))?;
        let report = against_labels(self, &trained, &data.held_out).chain(against_searches);
        let errors = errors.or(kept.and(present.error_model())).unwrap_or(ErrorModel::UNMEASURED);
        Ok((fitted.encode(errors), report.collect()))
    }
}

fn shape_of<B: Bits>(game: &Othello<B>, plan: &Plan) -> Result<Option<Shape>, TrainError> {
    match &plan.shape {
        None => Ok(None),
        Some(_) if plan.design == Some(Design::Sum) => Err(TrainError::NothingToShape),
        Some(text) => Shape::from_toml(game.geometry(), text).map(Some).map_err(TrainError::Shape),
    }
}

fn against_labels<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    samples: &[Sample<B>],
) -> impl Iterator<Item = HeldOut> {
    (0..game.geometry().square_count as usize).step_by(REPORTED_SPAN).map(move |first| {
        let stretch = first..first + REPORTED_SPAN;
        let samples =
            samples.iter().filter(|sample| stretch.contains(&(game.empties(sample.board).count() as usize)));
        let miss = |sample: &Sample<B>| {
            f64::from(evaluator.static_eval(game, &sample.state())) / f64::from(UNIT)
                - f64::from(sample.discs)
        };
        HeldOut::of(format!("{first}-{} empty", stretch.end - 1), samples.map(miss))
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use qiju_core::game::Rules;
    use qiju_core::variant::{Variant, built_in_game};
    use qiju_engine::Weights;
    use rand::SeedableRng;

    use super::*;
    use crate::batches::{Folder, SAMPLES, Settings};

    #[test]
    fn a_fit_that_is_cut_off_goes_on_from_its_checkpoint() {
        let Some(Variant::Othello(game)) = built_in_game("othello-4") else { panic!() };
        let (game, folder) = (&*game, tempfile::tempdir().unwrap());
        let effort = Effort { depth: 1, opening_depth: 1, solve_from: 4 };
        let plan = &Plan {
            folder: folder.path().into(),
            generations: 1,
            games: 1,
            effort,
            window: 1,
            design: None,
            shape: None,
            rate: 1.0,
            epochs: 1,
            seed: 0,
            shard: None,
            weights: Weights::None,
            tables: None,
        };
        let folder = Folder { path: &plan.folder, rules_hash: game.spec().rules_hash, kind: SAMPLES };
        let batches: Vec<_> = (0..50).map(|batch| folder.batch_path(1, batch)).collect();
        for (seed, path) in (0..).zip(&batches) {
            let samples = game.play_batch(
                &OthelloEvaluator::RulesOfThumb,
                None,
                4,
                effort,
                &mut Pcg64::seed_from_u64(seed),
            );
            folder.write(path, Settings::new(plan, 0), &samples.unwrap()).unwrap();
        }
        let task = Fit { plan, folder, batches, checkpoint: plan.folder.join("checkpoint") };
        let (data, start) =
            (Data::survey(game, &task).unwrap(), random_network(game, Shape::usual(game.geometry()), 0));
        let fit = |interval| {
            let fitted = descend(&PooledModel::new(game, &start), &data, interval);
            fitted.map(|evaluation| {
                Fitted::Network(Box::new(Network { evaluation, work: None })).encode(ErrorModel::UNMEASURED)
            })
        };
        let whole = fit(Duration::MAX).unwrap();

        // Hiding a file of the second group stops the fit after the first, whose files then need not be read.
        let hidden = plan.folder.join("hidden");
        let stops_late = |path: &&std::path::PathBuf| {
            let _ = std::fs::remove_file(&task.checkpoint);
            std::fs::rename(path, &hidden).unwrap();
            assert!(fit(Duration::ZERO).is_err());
            std::fs::rename(&hidden, path).unwrap();
            task.checkpoint.exists()
        };
        let (second_group, first_group): (Vec<_>, Vec<_>) = task.batches.iter().partition(stops_late);
        assert!(!first_group.is_empty() && stops_late(&second_group[0]));
        first_group.into_iter().for_each(|path| std::fs::remove_file(path).unwrap());
        assert!(fit(Duration::MAX).unwrap() == whole);
    }
}
