use super::{Move, Outcome, Permutation, Position, Score, Spec};
use crate::cpu::{Cpu, Portable};

/// A hash of a position. One half finds the table bucket and the other verifies the entry.
/// The low half alone tells whether a position repeats, so it leaves out any count of moves.
pub type Key = u128;

/// Why no game can hold a position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("impossible position: {0}")]
pub struct ImpossiblePosition(pub String);

/// What is legal in a game. The sides alternate strictly: a pass is an action.
pub trait Rules: Send + Sync {
    /// A position in the game's own compact form.
    type State: Copy + Send + Sync;
    /// A move in the game's own compact form.
    type Action: Copy + Eq + Send + Sync;

    /// Positions can recur, and a third occurrence is a draw.
    const REPEATS: bool;

    fn spec(&self) -> &Spec;

    /// Says why no game can hold `position`, if none can.
    fn check(&self, position: &Position) -> Result<(), ImpossiblePosition>;

    /// `position` has passed [`Rules::check`].
    fn state(&self, position: &Position) -> Self::State;

    fn position(&self, state: &Self::State) -> Position;

    fn describe(&self, state: &Self::State, action: Self::Action) -> Move;

    /// Visits the legal actions, always in the same order. A finished game has none.
    fn for_each_action(&self, cpu: impl Cpu, state: &Self::State, visit: impl FnMut(Self::Action));

    /// The same as a list, for code that is in no hurry.
    fn actions(&self, state: &Self::State) -> Vec<Self::Action> {
        let mut actions = Vec::new();
        self.for_each_action(Portable, state, |action| actions.push(action));
        actions
    }

    /// The action that `played` is, if it is legal.
    fn action_of(&self, state: &Self::State, played: Move) -> Option<Self::Action> {
        let mut found = None;
        self.for_each_action(Portable, state, |action| {
            found = found.or((self.describe(state, action) == played).then_some(action));
        });
        found
    }

    fn count_actions(&self, cpu: impl Cpu, state: &Self::State) -> u64;

    fn play(&self, cpu: impl Cpu, state: &Self::State, action: Self::Action) -> Self::State;

    /// `Some` exactly when there is no action. Repetition is the caller's business.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// The score of a finished game: a disc score, or `WIN`, `-WIN` or zero.
    fn final_score(&self, state: &Self::State) -> Score;

    fn key(&self, state: &Self::State) -> Key;

    /// The maps of the board onto itself that leave the rules as they are. The identity comes first.
    fn symmetries(&self) -> &[Permutation];

    /// Whether `action` is a pass that costs a search no depth. Passes that can recur must cost some.
    fn is_pass(&self, _action: Self::Action) -> bool {
        false
    }

    /// Whether the action that led from `before` to `after` took a man.
    fn captured(&self, _before: &Self::State, _after: &Self::State) -> bool {
        false
    }

    /// Visits the actions that take a man.
    fn for_each_capture(&self, _cpu: impl Cpu, _state: &Self::State, _visit: impl FnMut(Self::Action)) {}

    /// Whether the side to move has no choice but to capture, if it can.
    fn must_capture(&self, _state: &Self::State) -> bool {
        false
    }

    /// The most moves, passes aside, that the game can still last. A search that deep is exact.
    fn moves_left(&self, _state: &Self::State) -> Option<i32> {
        None
    }
}
