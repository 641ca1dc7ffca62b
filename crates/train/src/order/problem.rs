//! A null-window problem with what each of its moves costs, so that an order can be tried on it without a search.

use std::collections::BTreeMap;

use qiju_core::container::{Payload, StoreError};
use qiju_core::cpu::Portable;
use qiju_core::game::{Evaluator, Permutation, Rules, Score, Side, UNIT, Work, nodes_of};
use qiju_core::othello::{Bits, Board, Othello, OthelloEvaluator, State};
use qiju_core::search::SearchProfile;

use super::Order;
use crate::HeldOut;
use crate::batches::Batch;
use crate::descent::Sampled;

/// Of more moves than this, the most promising are kept.
pub const MOST_CHOICES: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub square: u8,
    /// Whether it gets above `alpha`.
    pub succeeds: bool,
    /// The nodes that it took to find that out, or a forecast of those for each success.
    pub work: i16,
}

#[derive(Clone, Copy)]
pub struct Problem<B> {
    pub board: Board<B>,
    /// The side to move must score more than this.
    pub alpha: Score,
    /// Whether its moves were searched. If not, their work is that of a look ahead.
    pub is_solved: bool,
    count: u8,
    choices: [Choice; MOST_CHOICES],
}

impl<B: Bits> Problem<B> {
    pub fn new(board: Board<B>, alpha: Score, is_solved: bool, all: &[Choice]) -> Self {
        let (mut choices, count) = ([Choice::default(); MOST_CHOICES], all.len().min(MOST_CHOICES));
        choices[..count].copy_from_slice(&all[..count]);
        Self { board, alpha, is_solved, count: count as u8, choices }
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices[..self.count.into()]
    }

    /// Colours do not matter to a problem.
    pub fn state(&self) -> State<B> {
        State { board: self.board, turn: Side::Black }
    }

    pub fn encode(problems: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for problem in problems {
            problem.board.write_bytes(&mut bytes);
            bytes.extend(((problem.alpha / UNIT) as i16).to_le_bytes());
            bytes.extend([problem.is_solved.into(), problem.count]);
            for choice in problem.choices() {
                bytes.push(choice.square | u8::from(choice.succeeds) << 7);
                bytes.extend(choice.work.to_le_bytes());
            }
        }
        bytes
    }

    fn decode(game: &Othello<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let board = Board::from_bytes(payload.bytes(Board::<B>::BYTES)?);
        let alpha = Score::from(i16::from_le_bytes(payload.take()?)) * UNIT;
        let [is_solved, count] = payload.take()?;
        let choice = |&[square, low, high]: &[u8; 3]| Choice {
            square: square & 127,
            succeeds: square > 127,
            work: i16::from_le_bytes([low, high]),
        };
        let choices: Vec<_> =
            payload.bytes(3 * usize::from(count))?.as_chunks().0.iter().map(choice).collect();
        let is_sound = |choice: &Choice| game.empties(board).widen() >> choice.square & 1 == 1;
        if choices.is_empty() || !choices.iter().all(is_sound) {
            return Err(StoreError::Damaged("a problem is none of this game"));
        }
        Ok(Self::new(board, alpha, is_solved != 0, &choices))
    }

    /// The nodes that it takes if the moves are tried in the order of `guess`.
    fn cost(&self, guess: impl FnMut(&Choice) -> Work) -> f64 {
        let mut choices = self.choices().to_vec();
        choices.sort_by_cached_key(guess);
        let tried = choices.split_inclusive(|choice| choice.succeeds).next().unwrap_or_default();
        tried.iter().map(|choice| f64::from(nodes_of(choice.work.into()))).sum()
    }
}

impl<B: Bits> Sampled for Order<'_, B> {
    type Sample = Problem<B>;

    const LARGEST_STEP: usize = 4096;

    fn samples(&self, batch: &Batch) -> Result<Vec<Problem<B>>, StoreError> {
        let mut payload = Payload(&batch.samples);
        std::iter::from_fn(|| (!payload.0.is_empty()).then(|| Problem::decode(self.0, &mut payload)))
            .collect()
    }

    fn turned(mut problem: Problem<B>, symmetry: &Permutation) -> Problem<B> {
        for choice in &mut problem.choices[..problem.count.into()] {
            choice.square = symmetry[usize::from(choice.square)];
        }
        Problem { board: Othello::transformed(problem.board, symmetry), ..problem }
    }
}

/// For every two numbers of empty squares, how much more the order of `evaluator` costs than an oracle's.
pub fn replay<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    problems: &[Problem<B>],
) -> Vec<HeldOut> {
    let mut totals = BTreeMap::<i32, (usize, f64, f64)>::new();
    let can_cut = |problem: &&Problem<B>| problem.choices().iter().any(|choice| choice.succeeds);
    for problem in problems.iter().filter(|problem| problem.is_solved).filter(can_cut) {
        let (count, cost, least) = totals.entry((game.empties(problem.board).count() + 1) / 2).or_default();
        *count += 1;
        *cost += problem.cost(|choice| {
            let child = game.play(Portable, &problem.state(), choice.square);
            evaluator.static_work(game, &child, game.ceiling(problem.alpha))
        });
        *least += problem.cost(|choice| if choice.succeeds { choice.work.into() } else { Work::MAX });
    }
    let line = |(half, (samples, cost, least))| HeldOut {
        phase: format!("{}-{} empty", 2 * half - 1, 2 * half),
        samples,
        error: cost / least - 1.0,
    };
    totals.into_iter().map(line).collect()
}
