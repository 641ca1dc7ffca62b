//! One short key for a position and all that play like it.

use std::sync::Arc;

use qiju_core::game::{Family, Move, Position, Side, Spec};
use qiju_core::notation::{looks_like_moves, write_position};
use qiju_core::variant::{GameLine, Variant};
use smallvec::SmallVec;

use super::canonical::Canonical;

/// Has room for an ordinary Othello position without allocating.
pub type Key = SmallVec<[u8; 24]>;

/// Turns one game's positions into keys and back. Stored books hold these keys.
#[derive(Clone)]
pub struct Keys {
    pub(super) game: Arc<Variant>,
    /// The bytes of one set of points.
    set_bytes: usize,
    canonical: Arc<Canonical>,
}

/// An Othello position plays the same in the other colours.
pub(super) fn with_turn(position: &Position, turn: Side) -> Position {
    let [black, white] = position.men;
    Position { men: if turn == position.turn { [black, white] } else { [white, black] }, turn, ..*position }
}

impl Keys {
    pub fn new(game: &Variant) -> Self {
        let set_bytes = usize::from(game.spec().layout.points().max().unwrap_or(0)) / 8 + 1;
        Self {
            canonical: Canonical::new(game.symmetries(), set_bytes).into(),
            game: Arc::new(game.clone()),
            set_bytes,
        }
    }

    pub(super) fn spec(&self) -> &Spec {
        self.game.spec()
    }

    pub(super) fn is_othello(&self) -> bool {
        self.spec().family == Family::Othello
    }

    /// The length of every key.
    pub(super) fn bytes(&self) -> usize {
        self.encode(&Position::default()).len()
    }

    pub(super) fn key(&self, position: &Position) -> Key {
        let position = if self.is_othello() { with_turn(position, Side::Black) } else { *position };
        self.encode(&self.canonical.least(&position))
    }

    fn encode(&self, position: &Position) -> Key {
        let Position { men: [black, white], stacked, closed, hands, quiet_plies, turn, must_pass } =
            *position;
        let mut key = Key::new();
        let mut put = |set: u128| key.extend_from_slice(&set.to_be_bytes()[16 - self.set_bytes..]);
        [black, white, closed].into_iter().for_each(&mut put);
        if !self.is_othello() {
            stacked.into_iter().map(u128::from).for_each(put);
            key.extend(
                [hands, quiet_plies.to_be_bytes(), [turn as u8, must_pass.into()]].into_iter().flatten(),
            );
        }
        key
    }

    /// The least of the positions that have this key.
    pub(super) fn position(&self, key: &[u8]) -> Position {
        let set = |index| {
            let bytes = key.chunks(self.set_bytes).nth(index).unwrap_or_default();
            bytes.iter().fold(0, |set, &byte| set << 8 | u128::from(byte))
        };
        let board = Position { men: [set(0), set(1)], closed: set(2), ..Position::default() };
        let Some(&[black, white, high, low, turn, must_pass]) = key.get(5 * self.set_bytes..) else {
            return board;
        };
        Position {
            stacked: [set(3) as u64, set(4) as u64],
            hands: [black, white],
            quiet_plies: u16::from_be_bytes([high, low]),
            turn: Side::BOTH[usize::from(turn & 1)],
            must_pass: must_pass == 1,
            ..board
        }
    }

    /// Whether the game can hold a position that came from a file.
    pub(super) fn is_possible(&self, position: &Position) -> bool {
        self.game.parse_position(&write_position(self.spec(), position)).is_ok_and(|read| read == *position)
    }

    /// Reads a possible position, or the moves that lead to it.
    pub(super) fn read_position(&self, text: &str) -> Result<Position, String> {
        let after_moves = |error| {
            let mut line = GameLine::new(self.game.clone());
            match line.play_named(text) {
                Ok(()) => Ok(*line.position()),
                Err(own) => Err(if looks_like_moves(text) { own } else { error }.to_string()),
            }
        };
        self.game.parse_position(text).or_else(after_moves)
    }

    pub(super) fn has_moves(&self, position: &Position) -> bool {
        !self.game.successors(position).is_empty()
    }

    pub(super) fn children(&self, position: &Position) -> Children {
        let successors = self.game.successors(position);
        let mut sorted: Vec<_> = successors.iter().map(|(_, after)| self.key(after)).zip(0..).collect();
        sorted.sort_unstable();
        let mut moves: Vec<_> = successors.iter().map(|&(played, _)| (played, 0)).collect();
        let mut keys = Vec::with_capacity(sorted.len());
        for (key, index) in sorted {
            if keys.last() != Some(&key) {
                keys.push(key);
            }
            moves[index].1 = keys.len() - 1;
        }
        Children { keys, moves }
    }
}

/// What a position leads to. The order of the keys is the same in every image, whatever that of the moves.
pub(super) struct Children {
    /// Ascending, and all different.
    pub keys: Vec<Key>,
    /// Each legal move, with the index of its key.
    pub moves: Vec<(Move, usize)>,
}
