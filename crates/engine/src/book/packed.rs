//! A book as it is stored and played from: sorted columns, which are ready as soon as they are read.

use std::collections::HashSet;

use qiju_core::container::StoreError;
use qiju_core::game::{DECISIVE, Move, Position, Score, Spec, WIN};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::odds::Player;
use super::{Entry, Keys, can_correct, slip};

const UNSCORED: i16 = i16::MIN;
/// A ply of a book scores every move, so it counts as this many of a selective search, which reduces most.
const BOOK_PLY: u32 = 2;

pub(super) const MALFORMED: StoreError = StoreError::Damaged("a record is malformed");

pub struct Book {
    pub(super) keys: Keys,
    key_bytes: usize,
    /// Every position's key, in ascending order.
    positions: Vec<u8>,
    depths: Vec<u8>,
    /// Where each position's scores start, and where the last one's end.
    starts: Vec<u32>,
    /// One for each of a position's different children, in the order of their keys.
    scores: Vec<i16>,
}

impl Book {
    pub fn empty(keys: Keys) -> Self {
        let key_bytes = keys.bytes();
        Self {
            keys,
            key_bytes,
            positions: Vec::new(),
            depths: Vec::new(),
            starts: vec![0],
            scores: Vec::new(),
        }
    }

    /// The payload of its file.
    pub fn encode(&self) -> Vec<u8> {
        let mut payload = [&(self.len() as u32).to_le_bytes(), &self.positions[..], &self.depths].concat();
        payload.extend(self.starts.windows(2).flat_map(|ends| (ends[1] - ends[0]).to_le_bytes()));
        // Apart, the high bytes compress well.
        for half in 0..2 {
            payload.extend(self.scores.iter().map(|score| score.to_le_bytes()[half]));
        }
        payload
    }

    /// Whether the records fit the rules is left to those who use them, which keeps this quick.
    pub(super) fn decode(keys: &Keys, payload: &[u8]) -> Result<Self, StoreError> {
        let mut book = Self::empty(keys.clone());
        let (count, mut rest) = payload.split_first_chunk().ok_or(MALFORMED)?;
        let count = u32::from_le_bytes(*count) as usize;
        let mut column = |bytes| rest.split_off(..count.saturating_mul(bytes)).ok_or(MALFORMED);
        (book.positions, book.depths) = (column(book.key_bytes)?.to_vec(), column(1)?.to_vec());
        let mut end = 0_u32;
        for children in column(4)?.as_chunks().0 {
            end = end.saturating_add(u32::from_le_bytes(*children));
            book.starts.push(end);
        }
        let (lows, highs) = rest.split_at(rest.len() / 2);
        book.scores = lows.iter().zip(highs).map(|(&low, &high)| i16::from_le_bytes([low, high])).collect();
        let is_sound = rest.len() as u64 == 2 * u64::from(end)
            && book.positions.chunks(book.key_bytes).is_sorted_by(|one, next| one < next)
            && book.scores.iter().all(|&score| score == UNSCORED || Score::from(score).abs() <= WIN);
        if is_sound { Ok(book) } else { Err(MALFORMED) }
    }

    /// Adds a position whose key is greater than all so far.
    pub(super) fn push(&mut self, key: &[u8], depth: u8, scores: impl Iterator<Item = Option<Score>>) {
        self.positions.extend(key);
        self.depths.push(depth);
        self.scores.extend(scores.map(|score| score.map_or(UNSCORED, |score| score as i16)));
        self.starts.push(self.scores.len() as u32);
    }

    pub fn spec(&self) -> &Spec {
        self.keys.spec()
    }

    pub fn len(&self) -> usize {
        self.depths.len()
    }

    pub fn is_empty(&self) -> bool {
        self.depths.is_empty()
    }

    /// How many positions have all their moves scored.
    pub fn complete(&self) -> usize {
        (0..self.len()).filter(|&index| self.record(index).2.iter().all(Option::is_some)).count()
    }

    fn key(&self, index: usize) -> &[u8] {
        &self.positions[index * self.key_bytes..][..self.key_bytes]
    }

    /// A position's key, its depth and the score of each child.
    pub(super) fn record(&self, index: usize) -> (&[u8], u8, Vec<Option<Score>>) {
        let scores = self.scores[self.starts[index] as usize..self.starts[index + 1] as usize].iter();
        let scores = scores.map(|&score| (score != UNSCORED).then_some(score.into()));
        (self.key(index), self.depths[index], scores.collect())
    }

    fn find(&self, position: &Position) -> Option<usize> {
        let (key, mut low, mut high) = (self.keys.key(position), 0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.key(middle) < &key[..] { low = middle + 1 } else { high = middle }
        }
        (low < self.len() && self.key(low) == &key[..]).then_some(low)
    }

    pub(super) fn contains(&self, position: &Position) -> bool {
        self.find(position).is_some()
    }

    fn entry_at(&self, index: usize, position: Position) -> Option<Entry> {
        let ((_, depth, scores), children) = (self.record(index), self.keys.children(&position));
        if scores.len() != children.keys.len() {
            return None;
        }
        let scored = |&(played, child): &(Move, usize)| Some((played, scores[child]?));
        let mut moves: Vec<_> = children.moves.iter().filter_map(scored).collect();
        moves.sort_by_key(|&(_, score)| -score);
        (!moves.is_empty()).then_some(Entry { position, depth, moves })
    }

    pub fn entry(&self, position: &Position) -> Option<Entry> {
        self.entry_at(self.find(position)?, *position)
    }

    /// Every entry, those with the fewest men on the board first.
    pub(super) fn entries(&self) -> impl Iterator<Item = Result<Entry, StoreError>> {
        let position = |index| self.keys.position(self.key(index));
        let mut order: Vec<_> = (0..self.len()).collect();
        order.sort_by_cached_key(|&index| position(index).filled());
        order.into_iter().map(move |index| {
            let position = Some(position(index)).filter(|position| self.keys.is_possible(position));
            position.and_then(|position| self.entry_at(index, position)).ok_or(MALFORMED)
        })
    }

    /// One of the moves that are about as good as the best, so that games differ.
    pub fn choose(&self, position: &Position, random: &mut impl Rng) -> Option<(Move, Score)> {
        let mut moves = self.entry(position)?.moves;
        let best = moves[0].1;
        // A winner who dawdled might never arrive.
        let margin = if best.abs() > DECISIVE { 0 } else { slip(self.spec()) / 2 };
        moves.retain(|&(_, score)| score >= best - margin);
        moves
            .choose_weighted(random, |&(_, score)| Player::Book.odds(self.spec(), best - score))
            .ok()
            .copied()
    }

    /// How many plies ahead the score of `played` looks: to the last position of its line whose search was backed up,
    /// and on from there, but not to the end, since only a solve proves anything. `None` if no search gave the score,
    /// as in a repertoire.
    pub fn reach(&self, position: &Position, played: Move) -> Option<u32> {
        let mut depth = self.depths[self.find(position)?];
        let most = self.spec().empties(position).map_or(u32::MAX, |empties| empties.saturating_sub(1));
        let (mut reach, mut position) = (Some(u32::from(depth)).filter(|&depth| depth > 0)?, *position);
        for (played, plies) in self.line(position, played).into_iter().zip(1..) {
            position = self.after(&position, played);
            match self.find(&position).map(|index| self.depths[index]) {
                Some(next) if can_correct(next, depth) => {
                    (depth, reach) = (next, BOOK_PLY * plies + u32::from(next))
                }
                _ => break,
            }
        }
        Some(reach.min(most))
    }

    fn after(&self, position: &Position, played: Move) -> Position {
        let after = self.keys.game.successors(position).into_iter().find(|&(legal, _)| legal == played);
        after.map_or(*position, |(_, after)| after)
    }

    /// `first` and the best moves after it, until they leave the book or repeat a position.
    pub fn line(&self, mut position: Position, first: Move) -> Vec<Move> {
        let (mut line, mut seen, mut next) = (Vec::new(), HashSet::new(), Some(first));
        while let Some(played) = next.filter(|_| seen.insert(position)) {
            line.push(played);
            position = self.after(&position, played);
            next = self.entry(&position).map(|entry| entry.moves[0].0);
        }
        line
    }
}
