//! What the searches found in each position of a game, and how later positions and other games correct it.
//!
//! A move that was played is worth exactly what the position after it is worth, and only the others
//! keep the scores that a search gave them. So no score changes without a move that loses the difference.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::once;

use qiju_core::game::{Move, Position, Score, before_move};
use qiju_core::variant::{GameLine, Variant};

/// The most plies of a line that are kept.
pub const LINE_PLIES: usize = 10;

/// Stands for a position. A move is known by the position that it leads to, so that what is found in
/// one game holds in its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u64);

impl Id {
    fn of(variant: &Variant, position: &Position) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one((variant.spec().rules_hash, position)))
    }

    /// The same for all mirror images.
    pub fn canonical(variant: &Variant, position: &Position) -> Self {
        Self::of(variant, &variant.canonical(position))
    }
}

/// The positions after each of `moves`.
pub fn walk<'a>(variant: &'a Variant, from: Position, moves: &'a [Move]) -> impl Iterator<Item = Position> {
    moves.iter().scan(from, |position, &next| {
        *position = variant.play(position, next)?;
        Some(*position)
    })
}

/// The moves that go through the positions of `line`.
pub fn retrace(variant: &Variant, from: Position, line: impl Iterator<Item = Id>) -> Vec<Move> {
    let step = |position: &mut Position, wanted: Id| {
        let next = variant.successors(position);
        let by =
            |id: fn(&Variant, &Position) -> Id| next.iter().find(|(_, after)| id(variant, after) == wanted);
        let &(found, after) = by(Id::of).or_else(|| by(Id::canonical))?;
        *position = after;
        Some(found)
    };
    line.scan(from, step).collect()
}

/// A move, and its score for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The position after it.
    pub next: Id,
    /// Those of the best play from there.
    pub later: Box<[Id]>,
    pub score: Score,
    pub is_exact: bool,
}

impl Choice {
    fn line(&self) -> impl Iterator<Item = Id> {
        once(self.next).chain(self.later.iter().copied())
    }
}

/// What is known of one position.
#[derive(Clone, Debug)]
pub struct Finding {
    pub id: Id,
    /// Best first.
    pub choices: Vec<Choice>,
    /// The score if there are no choices.
    pub final_score: Score,
    /// No choice is better than the one that a search found best.
    pub is_proven: bool,
}

impl Finding {
    pub fn score(&self) -> Score {
        self.choices.first().map_or(self.final_score, |best| best.score)
    }

    pub fn is_exact(&self) -> bool {
        self.is_proven && self.choices.first().is_none_or(|best| best.is_exact)
    }

    pub fn best_line(&self) -> impl Iterator<Item = Id> {
        self.choices.first().into_iter().flat_map(Choice::line)
    }

    /// The move that leads here.
    fn as_choice(&self) -> Choice {
        let later = self.best_line().take(LINE_PLIES - 1).collect();
        Choice { next: self.id, later, score: before_move(self.score()), is_exact: self.is_exact() }
    }

    /// Of equal scores, a proven one is the better.
    pub fn rank(&mut self) {
        self.choices.sort_by_key(|choice| (-choice.score, !choice.is_exact));
    }

    /// Scores the move to `next` by what is known there.
    pub fn learn(&mut self, next: &Finding) {
        self.choices.retain(|choice| choice.next != next.id);
        self.choices.insert(0, next.as_choice());
        self.choices.shrink_to_fit();
        self.rank();
    }

    /// The same for every move to a position that is `known`.
    fn learn_all(&mut self, known: &HashMap<Id, Finding>) {
        for choice in &mut self.choices {
            if let Some(next) = known.get(&choice.next) {
                *choice = next.as_choice();
            }
        }
        self.rank();
    }
}

pub struct Survey {
    /// For each position of the game.
    pub(super) findings: Vec<Finding>,
    /// From this ply on, a third repetition is in the air: values depend on the game's own past, and
    /// a move may differ from its mirror image.
    first_repetition: usize,
}

impl Survey {
    /// With no findings yet.
    pub(super) fn of(game: &GameLine) -> Self {
        let mut seen = HashSet::new();
        let first_repetition =
            game.positions().iter().take_while(|&next| seen.insert(next.for_repetition())).count();
        Self { findings: Vec::new(), first_repetition }
    }

    /// `position` could stand after `ply` moves of the game.
    pub(super) fn id(&self, variant: &Variant, ply: usize, position: &Position) -> Id {
        if ply <= self.first_repetition {
            Id::canonical(variant, position)
        } else {
            Id::of(variant, position)
        }
    }

    pub fn positions(&self) -> usize {
        self.findings.len()
    }

    fn shared_finding(&self, ply: usize) -> Option<&Finding> {
        self.findings.get(ply).filter(|_| ply < self.first_repetition)
    }
}

/// Gives each position one finding in all the games that have it at the same ply, which knows what every
/// one of them went on to find.
pub fn reconcile(surveys: &mut [Survey]) {
    let mut later = HashMap::new();
    for ply in (0..surveys.iter().map(Survey::positions).max().unwrap_or(0)).rev() {
        let mut agreed: HashMap<Id, Finding> = HashMap::new();
        for own in surveys.iter().filter_map(|survey| survey.shared_finding(ply)) {
            if agreed.get(&own.id).is_none_or(|first| own.is_proven && !first.is_proven) {
                agreed.insert(own.id, own.clone());
            }
        }
        agreed.values_mut().for_each(|finding| finding.learn_all(&later));
        for survey in surveys.iter_mut() {
            if let Some(own) = survey.shared_finding(ply) {
                survey.findings[ply] = agreed[&own.id].clone();
            }
            // This is news only where the game goes on into a repetition.
            if let Some([own, next, ..]) = survey.findings.get_mut(ply..)
                && !own.choices.contains(&next.as_choice())
            {
                own.learn(next);
            }
        }
        later = agreed;
    }
}
