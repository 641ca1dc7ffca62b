//! Which positions a digest holds: the likeliest first, by a model of players who mostly keep their result and
//! like what the evaluation likes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};
use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules, Score, UNIT};

use super::{Digest, Entry, Reach};
use crate::classes::Class;
use crate::steps::successors;
use crate::value::Value;
use crate::{Metric, Slice, TableError, Tables, WdlPlay};

/// The most that a winner's strategy takes of all positions.
const STRATEGY_SHARE: f64 = 0.4;
/// A search finds so short a win at once.
const OBVIOUS_PLIES: u16 = 9;
/// A move is e times as likely for each step of this size in the evaluation, down to the limit.
const TEMPERATURE: f64 = 0.25 * UNIT as f64;
const MOST_STEPS_BEHIND: f64 = 3.0;
/// What makes a move less likely: it gives a result away, or it is not the quickest win or the longest defence.
const MISTAKE: f64 = 0.2;
const DETOUR: f64 = 0.3;

/// The evaluation, for the side to move.
pub type Judge<'a> = &'a dyn Fn(&Position) -> Score;

/// Positions by the chance that a game comes to them.
#[derive(Default)]
struct Frontier {
    /// The bits of positive numbers are in their order.
    queue: BinaryHeap<(u64, Class)>,
    waiting: HashMap<Class, (Position, f64)>,
    taken: HashSet<Class>,
}

impl Frontier {
    fn add(&mut self, class: Class, position: Position, chance: f64) {
        if self.taken.contains(&class) {
            return;
        }
        let (_, total) = self.waiting.entry(class).or_insert((position, 0.0));
        *total += chance;
        self.queue.push((total.to_bits(), class));
    }

    fn likeliest(&mut self) -> Option<(Position, f64)> {
        let (_, class) =
            std::iter::from_fn(|| self.queue.pop()).find(|&(_, class)| self.taken.insert(class))?;
        self.waiting.remove(&class)
    }
}

/// Where the values come from.
pub(super) trait Source {
    fn game(&self) -> &Folk;

    /// As [`Tables::level`].
    fn level(&self, position: &Position) -> Option<Value>;

    /// The positions after the moves that win and make the surest progress.
    fn surest_wins(&self, won: &Position) -> Vec<Position>;

    fn needs_plan(&self, won: &Position, level: Value) -> bool;
}

impl Source for Tables {
    fn game(&self) -> &Folk {
        self.game()
    }

    fn level(&self, position: &Position) -> Option<Value> {
        self.level(position)
    }

    fn surest_wins(&self, won: &Position) -> Vec<Position> {
        WdlPlay(self).surest_wins(won).unwrap_or_default()
    }

    fn needs_plan(&self, won: &Position, level: Value) -> bool {
        level.plies() > Some(OBVIOUS_PLIES) || self.value(won).is_none()
    }
}

pub(super) struct Maker<'a, S> {
    pub digest: Digest,
    pub source: &'a S,
    pub judge: Judge<'a>,
    pub progress: &'a dyn Fn(usize),
}

impl Digest {
    /// With about that many `positions`, or all that there are, from `tables` that hold the start. It tells
    /// `progress` how many it has.
    pub fn of(
        tables: &Tables,
        judge: Judge,
        positions: usize,
        progress: &dyn Fn(usize),
    ) -> Result<Self, TableError> {
        let (game, start) = (tables.game(), tables.game().spec().start);
        let metric = if tables.probe(&start).is_some() { Metric::Dtm } else { Metric::Wdl };
        let mut maker =
            Maker { digest: Self::empty(game, metric, positions), source: tables, judge, progress };
        if game.ending(&start).is_none() {
            if maker.hold(&start, Reach::Leaf)? != Value::DRAW {
                maker.plan_main_line(start)?;
                maker.plan_strategy(start, (STRATEGY_SHARE * positions as f64) as usize)?;
            }
            maker.open_likeliest(start, positions)?;
        }
        Ok(maker.digest)
    }
}

impl<S: Source> Maker<'_, S> {
    fn successors(&self, position: &Position) -> Vec<Position> {
        let game = self.source.game();
        successors(game, &game.state(position)).into_iter().map(|(_, after)| after).collect()
    }

    fn is_over(&self, position: &Position) -> bool {
        self.source.game().ending(position).is_some()
    }

    fn has_room(&self, most: usize) -> bool {
        (self.progress)(self.digest.entries.len());
        self.digest.entries.len() < most
    }

    fn missing(&self, position: &Position) -> TableError {
        TableError::Missing(Slice::of(position).stored(self.source.game()))
    }

    /// Enters `position` with at least that `reach`, and gives its level.
    fn hold(&mut self, position: &Position, reach: Reach) -> Result<Value, TableError> {
        if let Some(outcome) = self.source.game().ending(position) {
            return Ok(Value::at_end(outcome));
        }
        let class = self.digest.classes.of(position);
        let entry = match self.digest.entries.get(&class) {
            Some(entry) => Entry { reach: entry.reach.max(reach), ..*entry },
            None => {
                Entry { level: self.source.level(position).ok_or_else(|| self.missing(position))?, reach }
            }
        };
        self.digest.entries.insert(class, entry);
        Ok(entry.level)
    }

    /// Enters every successor. Each comes with its level and the chance that it is played.
    fn open(&mut self, position: &Position, reach: Reach) -> Result<Vec<(Position, Value, f64)>, TableError> {
        self.hold(position, reach)?;
        let mut moves = Vec::new();
        for after in self.successors(position) {
            moves.push((
                after,
                self.hold(&after, Reach::Leaf)?,
                -f64::from((self.judge)(&after)) / TEMPERATURE,
            ));
        }
        let best = moves.iter().map(|(_, level, _)| level.score()).min().unwrap_or(0);
        let favourite = moves.iter().map(|&(_, _, liking)| liking).fold(f64::MIN, f64::max);
        for (_, level, weight) in &mut moves {
            let soundness = match level.score() {
                score if score.signum() != best.signum() => MISTAKE,
                score if score != best => DETOUR,
                _ => 1.0,
            };
            *weight = soundness * (*weight - favourite).max(-MOST_STEPS_BEHIND).exp();
        }
        let total: f64 = moves.iter().map(|&(_, _, weight)| weight).sum();
        Ok(moves.into_iter().map(|(after, level, weight)| (after, level, weight / total)).collect())
    }

    /// Of the best moves in a won position, the one that leaves the fewest replies still to be answered.
    fn planned_move(&self, won: &Position) -> Result<Position, TableError> {
        let cost = |after: &Position| {
            let replies = self.successors(after);
            let unanswered =
                replies.iter().filter(|reply| self.digest.reach(reply) != Reach::Planned).count();
            let captures =
                replies.iter().filter(|reply| reply.count(won.turn) < after.count(won.turn)).count();
            (Reverse(self.digest.reach(after) == Reach::Planned), captures, unanswered, (self.judge)(after))
        };
        let best = self.source.surest_wins(won);
        best.into_iter().min_by_key(cost).ok_or_else(|| self.missing(won))
    }

    /// One move for the winner against every reply, the likeliest first, until there are `most` positions.
    pub fn plan_strategy(&mut self, start: Position, most: usize) -> Result<(), TableError> {
        let mut frontier = Frontier::default();
        frontier.add(self.digest.classes.of(&start), start, 1.0);
        while self.has_room(most)
            && let Some((position, chance)) = frontier.likeliest()
        {
            let is_won = self.hold(&position, Reach::Planned)?.is_win();
            let lost = if is_won { self.planned_move(&position)? } else { position };
            for (reply, level, share) in self.open(&lost, Reach::Planned)? {
                if !self.is_over(&reply) && self.source.needs_plan(&reply, level) {
                    frontier.add(self.digest.classes.of(&reply), reply, chance * share);
                }
            }
        }
        log::info!(
            "the strategy has {} positions, and leaves {} unanswered",
            self.digest.entries.len(),
            frontier.waiting.len()
        );
        Ok(())
    }
}

impl Maker<'_, Tables> {
    /// The longest defence against the winner's plan, to the end, with the value of every move beside it.
    fn plan_main_line(&mut self, mut position: Position) -> Result<(), TableError> {
        while !self.is_over(&position) {
            let replies = self.open(&position, Reach::Planned)?;
            position = if self.hold(&position, Reach::Planned)?.is_win() {
                self.planned_move(&position)?
            } else {
                let lasts = |after: &Position| {
                    self.source
                        .value(after)
                        .or_else(|| WdlPlay(self.source).level_of_win(after))
                        .map(|level| level.0)
                };
                replies.into_iter().map(|(after, ..)| after).max_by_key(lasts).expect("the game goes on")
            };
        }
        Ok(())
    }

    fn open_likeliest(&mut self, start: Position, most: usize) -> Result<(), TableError> {
        let mut frontier = Frontier::default();
        frontier.add(self.digest.classes.of(&start), start, 1.0);
        while let Some((position, chance)) = frontier.likeliest() {
            for (after, _, share) in self.open(&position, Reach::Open)? {
                if !self.is_over(&after) {
                    frontier.add(self.digest.classes.of(&after), after, chance * share);
                }
            }
            if !self.has_room(most) {
                break;
            }
        }
        Ok(())
    }
}
