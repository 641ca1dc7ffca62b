//! Learning the order in which the Othello solver tries moves, from the problems that it meets.

mod loss;
mod model;
mod problem;
mod recorder;

use model::WorkModel;
use problem::Problem;
use qiju_core::container::{Format, Trained};
use qiju_core::othello::network::Network;
use qiju_core::othello::{Bits, Fitted, Othello, OthelloEvaluator};
use qiju_core::variant::Variant;
use qiju_tablebase::Tables;
use rand_pcg::Pcg64;

use crate::batches::Kind;
use crate::descent::{CHECKPOINT_INTERVAL, Data, descend};
use crate::generations::{self, Fit, Learner};
use crate::{Effort, Event, HeldOut, Plan, TrainError, at};

pub fn train(variant: Variant, plan: &Plan, tell: &(dyn Fn(Event) + Sync)) -> Result<(), TrainError> {
    match variant {
        Variant::Othello(game) => Order(&game).train(plan, tell),
        Variant::WideOthello(game) => Order(&game).train(plan, tell),
        Variant::Folk(_) => Err(TrainError::NothingToOrder),
    }
}

pub struct Order<'a, B: Bits>(&'a Othello<B>);

impl<B: Bits> Order<'_, B> {
    fn train(&self, plan: &Plan, tell: &(dyn Fn(Event) + Sync)) -> Result<(), TrainError> {
        match plan.weights.evaluator(self.0)? {
            OthelloEvaluator::Network(..) => generations::run(self, plan, tell),
            _ => Err(TrainError::NothingToOrder),
        }
    }
}

impl<B: Bits> Learner for Order<'_, B> {
    type Game = Othello<B>;
    type Evaluator = OthelloEvaluator<B>;

    const BATCHES: Kind = Kind {
        format: Format { name: "solver's problems", tag: *b"PRBL", version: 1, compression: 1 },
        extension: "problems",
    };

    fn game(&self) -> &Othello<B> {
        self.0
    }

    fn play_batch(
        &self,
        evaluator: &OthelloEvaluator<B>,
        _: Option<&Tables>,
        games: u64,
        effort: Effort,
        random: &mut Pcg64,
    ) -> std::io::Result<Vec<u8>> {
        Ok(Problem::encode(&recorder::record(self.0, evaluator, games, effort.solve_from as i32, random)?))
    }

    fn fit(&self, present: &OthelloEvaluator<B>, task: &Fit) -> Result<(Vec<u8>, Vec<HeldOut>), TrainError> {
        let OthelloEvaluator::Network(network, errors) = present else {
            return Err(TrainError::NothingToOrder);
        };
        if task.plan.epochs == 0 && network.work.is_none() {
            return Err(TrainError::NothingToKeep);
        }
        let (data, start) =
            (Data::survey(self, task)?, model::starting_point(self.0, network, task.plan.seed));
        let work = descend(&WorkModel::new(self.0, &start), &data, CHECKPOINT_INTERVAL)?;
        let fitted = Network { evaluation: network.evaluation.clone(), work: Some(work) };
        let weights = Fitted::Network(Box::new(fitted)).encode(errors.model);
        let trained = OthelloEvaluator::decode(self.0, &weights).map_err(at(&task.plan.folder))?;
        Ok((weights, problem::replay(self.0, &trained, &data.held_out)))
    }
}
