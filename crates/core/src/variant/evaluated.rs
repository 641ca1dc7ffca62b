//! A game with its evaluator. The search is compiled here for each kind of game.

use std::borrow::Cow;

use super::Variant;
use crate::container::{Format, StoreError, Trained};
use crate::folk::{self, Folk};
use crate::game::{Evaluator, Position, Rules, Score};
use crate::othello::{Bits, Othello, OthelloEvaluator};
use crate::search::{Report, Request, Searcher};

const HAS_OTHELLO: bool = !cfg!(all(target_family = "wasm", feature = "small"));

#[derive(Clone, Copy)]
pub enum WeightsSource<'a> {
    /// Whichever of these whole files is for the game. Without one, rules of thumb take the weights' place.
    Among(&'a [&'a [u8]]),
    /// The payload of a file for the game.
    Payload(&'a [u8]),
}

impl WeightsSource<'_> {
    fn evaluator<R: Rules, E: Trained<R>>(self, rules: &R) -> Result<E, StoreError> {
        match self {
            Self::Among(files) => Ok(E::among(rules, files.iter().copied())),
            Self::Payload(payload) => E::decode(rules, payload),
        }
    }
}

/// One game's rules, with the evaluator that it is played with.
pub enum EvaluatedGame {
    Othello(Box<EvaluatedOthello<u64>>),
    WideOthello(Box<EvaluatedOthello<u128>>),
    Folk(Box<EvaluatedFolk>),
}

pub struct EvaluatedOthello<B: Bits> {
    game: Othello<B>,
    evaluator: OthelloEvaluator<B>,
}

pub struct EvaluatedFolk {
    game: Folk,
    evaluator: folk::Weights,
}

/// Evaluates `$body`, compiled for each kind of game, with `$bound` bound to the one in `$evaluated`.
macro_rules! with_evaluated {
    ($evaluated:expr, $bound:ident => $body:expr) => {
        match $evaluated {
            EvaluatedGame::Othello(_) | EvaluatedGame::WideOthello(_) if !HAS_OTHELLO => unreachable!(),
            EvaluatedGame::Othello($bound) => $body,
            EvaluatedGame::WideOthello($bound) => $body,
            EvaluatedGame::Folk($bound) => $body,
        }
    };
}

impl EvaluatedFolk {
    fn for_position(&self, _: &Position) -> (Cow<'_, Folk>, &folk::Weights) {
        (Cow::Borrowed(&self.game), &self.evaluator)
    }
}

impl<B: Bits> EvaluatedOthello<B> {
    /// Blocked squares are holes in the board of another game.
    fn for_position(&self, position: &Position) -> (Cow<'_, Othello<B>>, &OthelloEvaluator<B>) {
        if position.closed == 0 {
            return (Cow::Borrowed(&self.game), &self.evaluator);
        }
        let game = self.game.without(position.closed);
        let keeps_weights = game.plays_like(&self.game);
        (Cow::Owned(game), if keeps_weights { &self.evaluator } else { &OthelloEvaluator::RulesOfThumb })
    }

    fn new(game: &Othello<B>, weights: WeightsSource) -> Result<Box<Self>, StoreError> {
        Ok(Box::new(Self { game: game.clone(), evaluator: weights.evaluator(game)? }))
    }
}

impl EvaluatedGame {
    pub fn new(variant: &Variant, weights: WeightsSource) -> Result<Self, StoreError> {
        assert!(Self::is_built_for(variant), "this build has no search for Othello");
        Ok(match variant {
            Variant::Othello(game) => Self::Othello(EvaluatedOthello::new(game, weights)?),
            Variant::WideOthello(game) => Self::WideOthello(EvaluatedOthello::new(game, weights)?),
            Variant::Folk(game) => Self::Folk(Box::new(EvaluatedFolk {
                game: Folk::clone(game),
                evaluator: weights.evaluator(&**game)?,
            })),
        })
    }

    pub fn is_built_for(variant: &Variant) -> bool {
        HAS_OTHELLO || matches!(variant, Variant::Folk(_))
    }

    /// The kind of file that holds weights for `variant`.
    pub fn weights_format(variant: &Variant) -> Format {
        match variant {
            Variant::Othello(_) | Variant::WideOthello(_) => OthelloEvaluator::<u64>::FORMAT,
            Variant::Folk(_) => folk::Weights::FORMAT,
        }
    }

    /// The hash of the rules whose built-in weights serve `variant`.
    pub fn weights_hash(variant: &Variant) -> Option<u64> {
        match variant {
            Variant::Othello(game) => OthelloEvaluator::built_in_hash(&**game),
            Variant::WideOthello(game) => OthelloEvaluator::built_in_hash(&**game),
            Variant::Folk(game) => folk::Weights::built_in_hash(&**game),
        }
    }

    pub fn has_network(&self) -> bool {
        match self {
            Self::Othello(evaluated) => evaluated.evaluator.network().is_some(),
            Self::WideOthello(evaluated) => evaluated.evaluator.network().is_some(),
            Self::Folk(_) => false,
        }
    }

    /// The score for the side to move, with no search.
    pub fn static_eval(&self, position: &Position) -> Score {
        with_evaluated!(self, evaluated => {
            let (game, evaluator) = evaluated.for_position(position);
            evaluator.static_eval(&*game, &game.state(position))
        })
    }

    /// The same for each of `positions`.
    pub fn static_evals(&self, positions: &[Position]) -> Vec<Score> {
        positions.iter().map(|position| self.static_eval(position)).collect()
    }

    pub fn search(
        &self,
        searcher: &mut Searcher,
        position: &Position,
        request: Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        with_evaluated!(self, evaluated => {
            let (game, evaluator) = evaluated.for_position(position);
            searcher.search(&*game, evaluator, game.state(position), request, progress)
        })
    }
}
