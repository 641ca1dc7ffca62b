//! Learning a folk game's evaluation, from tables where there are any and from self-play elsewhere.

pub mod duel;
mod network;
mod sample;
mod self_play;
mod sum;
mod teacher;

use network::NetworkModel;
use qiju_core::folk::{Folk, STAGES, Weights};
use qiju_core::game::{Evaluator, Rules};
use qiju_tablebase::Tables;
use rand::RngExt;
use rand_pcg::Pcg64;
use sample::{Sample, prospects_of};
use teacher::Teacher;
use zerocopy::IntoBytes;

use super::descent::{CHECKPOINT_INTERVAL, Data, descend};
use super::generations::{Fit, Learner};
use super::{Design, Effort, HeldOut, TrainError};

const STAGE_NAMES: [&str; STAGES] = ["moving", "white moving", "placing", "white placing"];
/// The sum beneath a network is fitted to this many batches.
const BATCHES_FOR_SUM: usize = 2;
/// With tables, this share of the samples comes from the start, and the rest from scattered positions.
const SHARE_FROM_START: f64 = 0.25;
/// How often a lesson from the start takes the game of the one before further.
const GOING_ON: f64 = 0.6;

impl Learner for Folk {
    type Game = Self;
    type Evaluator = Weights;

    fn game(&self) -> &Self {
        self
    }

    fn play_batch(
        &self,
        weights: &Weights,
        tables: Option<&Tables>,
        games: u64,
        effort: Effort,
        random: &mut Pcg64,
    ) -> std::io::Result<Vec<u8>> {
        let mut searcher = crate::self_play::searcher()?;
        let teacher = tables.map(|tables| Teacher::new(self, tables, weights));
        let (teacher, start) = (teacher.as_ref(), self.state(&self.spec().start));
        let (mut samples, mut from_start, mut reached) = (Vec::new(), 0, start);
        for _ in 0..games {
            let is_scattered = from_start as f64 > SHARE_FROM_START * samples.len() as f64;
            let scattered =
                teacher.filter(|_| is_scattered).and_then(|teacher| teacher.hard_position(random));
            let from = scattered.unwrap_or(start);
            let played = match teacher.filter(|teacher| teacher.prospects(&from).is_some()) {
                Some(teacher) if scattered.is_some() => teacher.lesson(from, random).0,
                Some(teacher) => {
                    let goes_on = self.outcome(&reached).is_none() && random.random_bool(GOING_ON);
                    let lesson;
                    (lesson, reached) = teacher.lesson(if goes_on { reached } else { start }, random);
                    lesson
                }
                None => self_play::play(self, weights, teacher, from, &mut searcher, effort, random),
            };
            from_start += if scattered.is_some() { 0 } else { played.len() };
            samples.extend(played);
        }
        Ok(samples.as_bytes().to_vec())
    }

    fn fit(&self, present: &Weights, task: &Fit) -> Result<(Vec<u8>, Vec<HeldOut>), TrainError> {
        let plan = task.plan;
        let new_network;
        let (sum, start) = match (&present.network, plan.design) {
            (Some(network), None | Some(Design::Network)) => (present.sum.clone(), &**network),
            (None, Some(Design::Network)) if plan.epochs == 0 => return Err(TrainError::NothingToKeep),
            (None, Some(Design::Network)) => {
                new_network = NetworkModel::random_network(self, plan.seed);
                let newest = &task.batches[task.batches.len().saturating_sub(BATCHES_FOR_SUM)..];
                (sum::fit(self, task.folder, newest)?.0, &new_network)
            }
            _ => {
                let (sum, errors) = sum::fit(self, task.folder, &task.batches)?;
                return Ok((Weights { sum, network: None }.encode(), errors));
            }
        };
        let data = Data::survey(self, task)?;
        let network = descend(&NetworkModel::new(self, &sum, start), &data, CHECKPOINT_INTERVAL)?;
        let fitted = Weights { sum, network: Some(network.into()) };
        Ok((fitted.encode(), errors(self, &fitted, &data.held_out)))
    }
}

fn errors(game: &Folk, weights: &Weights, samples: &[Sample]) -> Vec<HeldOut> {
    let mut misses = vec![Vec::new(); STAGES];
    for sample in samples {
        let state = game.state(&sample.position());
        let guess = weights.static_eval(game, &state);
        misses[game.stage(&state)].push(prospects_of(guess) - sample.prospects());
    }
    STAGE_NAMES
        .into_iter()
        .zip(misses)
        .map(|(name, misses)| HeldOut::of(name.to_owned(), misses.into_iter()))
        .collect()
}

#[cfg(test)]
#[expect(dead_code, reason = "the core's tests use more of it")]
#[path = "../../../core/src/folk/tests/samples.rs"]
mod samples;

#[cfg(test)]
mod tests {
    use qiju_core::folk;
    use qiju_core::game::Rules;
    use qiju_engine::Weights;

    use crate::{Design, Effort, Plan, generations};

    /// The generated games mix every mechanism: passes, winning figures, conversions and the rest.
    #[test]
    fn any_game_file_yields_a_network() {
        for game in super::samples::generated_games(16) {
            let folder = tempfile::tempdir().unwrap();
            let plan = Plan {
                folder: folder.path().to_owned(),
                generations: 1,
                games: 2,
                effort: Effort { depth: 1, opening_depth: 1, solve_from: 0 },
                window: 1,
                shape: None,
                rate: 1.0,
                design: Some(Design::Network),
                epochs: 1,
                seed: 0,
                shard: None,
                weights: Weights::None,
                tables: None,
            };
            generations::run(&game, &plan, &|_| {}).unwrap();
            let fitted: folk::Weights =
                Weights::File(plan.folder.join("generation-1.weights")).evaluator(&game).unwrap();
            assert!(fitted.network.is_some(), "{}", game.spec().id);
        }
    }
}
