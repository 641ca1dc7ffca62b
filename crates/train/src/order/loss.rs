//! What is wrong with a guess at the work of a move.
//!
//! A move is taken for a wait for success, at a rate of one in the guessed number of nodes. The likeliest rate
//! is the successes divided by all the nodes spent, those wasted on failures too: just what an order should go by.

use libm::exp2f;
use qiju_core::game::{DOUBLING, Work};
use qiju_core::othello::Bits;

use super::problem::{Choice, Problem};

/// A move that takes this much longer than the best is given up: how much longer still does not matter.
pub const PATIENCE: Work = 3 * DOUBLING;
/// So that a rare surprise does not outweigh a batch.
const MOST_SURPRISE: f32 = 6.0;

/// The derivative of the loss at `guess`, which is in doublings.
pub fn slope<B: Bits>(problem: &Problem<B>, choice: &Choice, guess: f32) -> f32 {
    let doublings = |work: Work| work as f32 / DOUBLING as f32;
    let work = Work::from(choice.work);
    let (successes, spent) = if problem.is_solved {
        (f32::from(choice.succeeds), work)
    } else {
        let least = problem.choices().iter().map(|choice| choice.work).fold(choice.work, i16::min);
        let spent = work.min(Work::from(least) + PATIENCE);
        (exp2f(doublings(spent - work)), spent)
    };
    successes - exp2f(doublings(spent) - guess).min(MOST_SURPRISE)
}
