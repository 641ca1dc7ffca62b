//! Othello's static evals: a network, a sum over patterns, and rules of thumb for where there are no weights.

mod accumulator;
mod heuristic;
mod indexer;
mod linear;
mod lists;
pub mod network;
mod patterns;
mod probcut;
mod survey;

use crate::search::SearchProfile;
use accumulator::Accumulator;
use bytemuck::Zeroable;
use heuristic::heuristic;
use linear::PatternSum;
pub use linear::{Coefficients, Phases};
use network::pooled::PooledNetwork;
use network::work::WorkNetwork;
use network::{Evaluation, Network};
pub use patterns::Patterns;
use probcut::ErrorTables;
pub use probcut::{ErrorModel, TERMS};

use super::{Bits, Othello, State};
use crate::container::{Format, Payload, StoreError, Trained};
use crate::cpu::Cpu;
use crate::game::{Discrepancy, Estimate, Evaluator, HOPELESS, Ranked, Rules, Score, UNIT, Work};

/// A payload of version 1 starts with the length of a stretch, which is never zero. A later one starts
/// with a zero and its design.
const PATTERN_SUM: [u8; 2] = [0, 1];
const FLAT: [u8; 2] = [0, 2];
const POOLED: [u8; 2] = [0, 3];

pub enum OthelloEvaluator<B: Bits> {
    RulesOfThumb,
    PatternSum(Box<PatternSum<B>>, Box<ErrorTables>),
    Network(Box<Network<B>>, Box<ErrorTables>),
}

/// What training produces.
pub enum Fitted<B: Bits> {
    PatternSum(Coefficients),
    Network(Box<Network<B>>),
}

impl<B: Bits> Fitted<B> {
    /// The payload of a weights file.
    pub fn encode(&self, errors: ErrorModel) -> Vec<u8> {
        let mut bytes = Vec::from(match self {
            Self::PatternSum(_) => PATTERN_SUM,
            Self::Network(network) if matches!(network.evaluation, Evaluation::Flat(_)) => FLAT,
            Self::Network(_) => POOLED,
        });
        bytes.extend(errors.sigma.iter().chain(&errors.bias).flat_map(|term| term.to_le_bytes()));
        match self {
            Self::PatternSum(coefficients) => coefficients.encode(&mut bytes),
            Self::Network(network) => network.encode(&mut bytes),
        }
        bytes
    }
}

impl<B: Bits> Trained<Othello<B>> for OthelloEvaluator<B> {
    const FORMAT: Format = Format { name: "Othello weights", tag: *b"OWGT", version: 3, compression: 12 };

    fn untrained(_: &Othello<B>) -> Self {
        Self::RulesOfThumb
    }

    /// What a position is worth does not depend on the start, so any game on a built-in board has its weights.
    fn built_in_hash(game: &Othello<B>) -> Option<u64> {
        game.geometry.standard.map(|board| board.rules_hash(game.misere))
    }

    fn decode(game: &Othello<B>, payload: &[u8]) -> Result<Self, StoreError> {
        let (geometry, mut payload, mut model) = (&game.geometry, Payload(payload), ErrorModel::UNMEASURED);
        let lead = payload.take()?;
        payload.fill(&mut model.sigma, f32::from_le_bytes)?;
        if lead[0] == 0 {
            payload.fill(&mut model.bias, f32::from_le_bytes)?;
        }
        if !model.sigma.iter().chain(&model.bias).all(|term| term.is_finite()) {
            return Err(StoreError::Damaged("its header is impossible"));
        }
        let errors = Box::new(ErrorTables::new(model, geometry.square_count));
        let evaluator = if lead == FLAT || lead == POOLED {
            Self::Network(Box::new(Network::decode(geometry, lead == POOLED, &mut payload)?), errors)
        } else {
            let [span, stretches] = if lead == PATTERN_SUM { payload.take()? } else { lead };
            let sum = PatternSum::decode(Patterns::new(geometry), Phases { span, stretches }, &mut payload)?;
            Self::PatternSum(Box::new(sum), errors)
        };
        payload.finish().map(|()| evaluator)
    }
}

/// Evaluates `$body` with the indexer of `$evaluator`, whatever its lanes, and makes an accumulator of the result.
macro_rules! with_indexer {
    ($evaluator:expr, $indexer:ident => $body:expr) => {
        'lanes: {
            let $indexer = match $evaluator {
                OthelloEvaluator::RulesOfThumb => break 'lanes Accumulator::zeroed(),
                OthelloEvaluator::PatternSum(sum, _) => &sum.patterns.indexer,
                OthelloEvaluator::Network(network, _) => match &network.evaluation {
                    Evaluation::Flat(flat) => &flat.inputs.indexer,
                    Evaluation::Pooled(pooled) => {
                        let $indexer = &pooled.inputs.indexer;
                        break 'lanes Accumulator::new($body);
                    }
                },
            };
            Accumulator::new($body)
        }
    };
}

impl<B: Bits> OthelloEvaluator<B> {
    #[inline(always)]
    pub fn network(&self) -> Option<&Network<B>> {
        if let Self::Network(network, _) = self { Some(network) } else { None }
    }

    #[inline(always)]
    fn errors(&self) -> Option<&ErrorTables> {
        if let Self::PatternSum(_, errors) | Self::Network(_, errors) = self { Some(errors) } else { None }
    }

    pub fn error_model(&self) -> Option<ErrorModel> {
        self.errors().map(|errors| errors.model)
    }

    #[inline(always)]
    fn pooled(&self) -> Option<&PooledNetwork> {
        if let Evaluation::Pooled(pooled) = &self.network()?.evaluation { Some(pooled) } else { None }
    }

    #[inline(always)]
    fn work_network(&self) -> Option<&WorkNetwork<B>> {
        self.network()?.work.as_ref()
    }

    /// A network has never seen a side that must pass, so it is asked about the other.
    #[cold]
    fn after_pass(&self, cpu: impl Cpu, game: &Othello<B>, state: &State<B>, indices: &Accumulator) -> Score {
        let after = State { board: state.board.passed(), turn: !state.turn };
        -cpu.run(
            #[inline(always)]
            || self.estimate(cpu, game, &after, &self.update(indices, state, &after)).score,
        )
    }
}

impl<B: Bits> Evaluator<Othello<B>> for OthelloEvaluator<B> {
    type Accumulator = Accumulator;
    type WorkAccumulator = B::Lanes;

    const GAINS_FROM_AVX512: bool = true;

    #[inline(always)]
    fn refresh(&self, state: &State<B>) -> Accumulator {
        with_indexer!(self, indexer => indexer.indices(state.board))
    }

    #[inline(always)]
    fn update(&self, indices: &Accumulator, before: &State<B>, after: &State<B>) -> Accumulator {
        with_indexer!(self, indexer => indexer.advance(indices.lanes(), before.board, after.board))
    }

    #[inline(always)]
    fn estimate(
        &self,
        cpu: impl Cpu,
        game: &Othello<B>,
        state: &State<B>,
        indices: &Accumulator,
    ) -> Estimate {
        let (moves, empty_count) = (game.both_moves(cpu, state.board), game.empties(state.board).count());
        if (moves[0] | moves[1]).is_empty() {
            return Estimate::usual(game.final_score(state));
        }
        let mobility = [moves[0].count(), moves[1].count()];
        let guess = match self {
            Self::RulesOfThumb => {
                Estimate::usual(heuristic(cpu, &game.geometry, game.misere, state.board, mobility))
            }
            Self::PatternSum(sum, errors) => Estimate::usual(
                sum.evaluate(cpu, indices.lanes(), mobility, empty_count) + errors.tempo(empty_count),
            ),
            Self::Network(..) if moves[0].is_empty() => {
                Estimate::usual(self.after_pass(cpu, game, state, indices))
            }
            Self::Network(network, errors) => {
                let guess = network.evaluation.estimate(cpu, indices, moves, empty_count);
                Estimate { score: guess.score + errors.tempo(empty_count), ..guess }
            }
        };
        let most = (game.geometry.square_count - 1) * UNIT;
        Estimate { score: guess.score.max(-most).min(most), ..guess }
    }

    #[inline(always)]
    fn has_policy(&self) -> bool {
        self.pooled().is_some()
    }

    #[inline(always)]
    fn doubt(
        &self,
        cpu: impl Cpu,
        game: &Othello<B>,
        state: &State<B>,
        indices: &Accumulator,
        actions: &mut [Ranked<u8>],
    ) {
        if let Some(network) = self.pooled() {
            let rows = network.inputs.rows(indices.lanes(), game.both_moves(cpu, state.board));
            network.doubt(cpu, &rows, game.empties(state.board).count(), actions);
        }
    }

    #[inline(always)]
    fn refresh_work(&self, state: &State<B>) -> B::Lanes {
        match self.work_network() {
            Some(network) => network.flat.inputs.indexer.indices(state.board),
            None => Zeroable::zeroed(),
        }
    }

    #[inline(always)]
    fn update_work(&self, indices: &B::Lanes, before: &State<B>, after: &State<B>) -> B::Lanes {
        match self.work_network() {
            Some(network) => network.flat.inputs.indexer.advance(indices, before.board, after.board),
            None => *indices,
        }
    }

    #[inline(always)]
    fn proof_work(
        &self,
        cpu: impl Cpu,
        game: &Othello<B>,
        state: &State<B>,
        indices: &B::Lanes,
        alpha: Score,
    ) -> Work {
        let moves = game.both_moves(cpu, state.board);
        if (moves[0] | moves[1]).is_empty() {
            return if game.final_score(state) <= alpha { 0 } else { HOPELESS };
        }
        let work = match self.work_network() {
            Some(network) => network.work(cpu, &game.geometry, state.board, indices, moves, alpha),
            None => cpu.run(
                #[inline(always)]
                || {
                    let lead =
                        alpha + game.grain() - self.estimate(cpu, game, state, &self.refresh(state)).score;
                    game.rough_work(cpu, state.board, moves, lead)
                },
            ),
        };
        work.clamp(0, HOPELESS)
    }

    #[inline(always)]
    fn discrepancy(
        &self,
        game: &Othello<B>,
        state: &State<B>,
        shallow: i32,
        deep: i32,
    ) -> Option<Discrepancy> {
        Some(self.errors()?.discrepancy(game.empties(state.board).count(), shallow, deep))
    }
}
