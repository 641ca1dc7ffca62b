//! Perfect play: ranking the moves of a position by the tables alone.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Instant;

use super::value::Value;
use super::{Slice, Tables};
use crate::game::{Move, Portable, Position, Rules, Score};
use crate::search::{Certainty, Line, Report};

/// A drawn line has no end, so it is cut off.
const DRAWN_PLIES: usize = 8;
/// How many positions may be looked at to see whether a win keeps clear of repetition.
const MAX_LOOKS: usize = 20_000;

#[derive(Clone, Copy)]
struct Choice {
    played: Move,
    after: Position,
    /// For the side that plays it.
    value: Value,
    /// What [`Chooser::mistakes`] says, in the list of [`Chooser::choices`] alone.
    mistakes: Option<usize>,
}

impl Choice {
    fn rank(&self) -> (Score, Option<usize>) {
        (self.value.score(), self.mistakes)
    }
}

struct Chooser<'a> {
    tables: &'a Tables,
    probes: u64,
    /// Positions that draw the game if they stand again.
    seen_twice: &'a [Position],
    /// A shortest win that is no longer than this passes through none of them.
    safe_plies: u16,
    keeps_clear: HashMap<Position, bool>,
}

impl Tables {
    /// The best `count` moves with their lines, if the tables hold what every move leads to.
    pub fn report(&self, position: &Position, count: usize, seen_twice: &[Position]) -> Option<Report> {
        let started = Instant::now();
        let mut chooser = Chooser::new(self, seen_twice);
        let mut choices = chooser.choices(position).filter(|choices| !choices.is_empty())?;
        let is_exact = chooser.mind_repetition(position, &mut choices);
        let lines: Vec<_> =
            choices.into_iter().take(count.max(1)).map(|choice| chooser.line(choice)).collect();
        Some(Report {
            depth: lines[0].moves.len() as u32,
            lines,
            certainty: if is_exact { Certainty::Exact } else { Certainty::Heuristic },
            nodes: chooser.probes,
            elapsed: started.elapsed(),
        })
    }

    /// In a drawn position, the moves that hold the draw and leave the opponent the most ways to lose it.
    pub fn best_draws(&self, position: &Position, seen_twice: &[Position]) -> Vec<Move> {
        let choices = Chooser::new(self, seen_twice).choices(position).unwrap_or_default();
        let is_as_good = |choice: &&Choice| choice.value == Value::DRAW && choice.rank() == choices[0].rank();
        choices.iter().take_while(is_as_good).map(|choice| choice.played).collect()
    }
}

impl<'a> Chooser<'a> {
    fn new(tables: &'a Tables, seen_twice: &'a [Position]) -> Self {
        Self { tables, probes: 0, seen_twice, safe_plies: u16::MAX, keeps_clear: HashMap::new() }
    }

    fn value(&mut self, position: &Position) -> Option<Value> {
        self.probes += 1;
        self.tables.game().ending(position).map(Value::at_end).or_else(|| self.tables.value(position))
    }

    /// Every move, the best first.
    fn ranked(&mut self, position: &Position) -> Option<Vec<Choice>> {
        let game = self.tables.game();
        let state = game.state(position);
        let choice = |action| {
            let after = game.position(&game.play(Portable, &state, action));
            Some(Choice {
                played: game.describe(&state, action),
                after,
                value: self.value(&after)?.earlier(),
                mistakes: None,
            })
        };
        let mut choices = game.actions(&state).into_iter().map(choice).collect::<Option<Vec<_>>>()?;
        choices.sort_by_key(|choice| Reverse(choice.value.score()));
        Some(choices)
    }

    /// As [`Self::ranked`], with the draws that leave the most losing replies ahead of the others.
    fn choices(&mut self, position: &Position) -> Option<Vec<Choice>> {
        let mut choices = self.ranked(position)?;
        choices.iter_mut().for_each(|choice| choice.mistakes = self.mistakes(choice));
        choices.sort_by_key(|choice| Reverse(choice.rank()));
        Some(choices)
    }

    /// The losing replies to a drawing move. `None` for another move, or one after which nobody can err.
    fn mistakes(&mut self, choice: &Choice) -> Option<usize> {
        let goes_on = choice.value == Value::DRAW && !self.repeats(&choice.after);
        let replies = goes_on.then(|| self.ranked(&choice.after))??;
        Some(replies.iter().filter(|reply| reply.value.is_loss()).count())
    }

    fn line(&mut self, first: Choice) -> Line {
        let length = first.value.plies().map_or(DRAWN_PLIES, usize::from);
        let (mut moves, mut last) = (vec![first.played], first);
        while moves.len() < length
            && !(first.value == Value::DRAW && self.repeats(&last.after))
            && let Some(&next) = self.choices(&last.after).unwrap_or_default().first()
        {
            moves.push(next.played);
            last = next;
        }
        Line { score: first.value.score(), moves }
    }

    fn repeats(&self, position: &Position) -> bool {
        self.seen_twice.contains(&Position { quiet_plies: 0, ..*position })
    }

    /// Reorders `choices` for the game so far, and says whether that left their values as they were.
    fn mind_repetition(&mut self, position: &Position, choices: &mut [Choice]) -> bool {
        let can_recur = |seen: &&Position| Slice::of(seen).men() == Slice::of(position).men();
        for seen in self.seen_twice.iter().filter(can_recur) {
            let plies = self.value(seen).and_then(Value::plies);
            self.safe_plies = self.safe_plies.min(plies.unwrap_or(u16::MAX));
        }
        let best = choices[0].value;
        let mut is_exact = true;
        for choice in choices.iter_mut().filter(|choice| self.repeats(&choice.after)) {
            is_exact &= choice.value == Value::DRAW;
            choice.value = Value::DRAW;
        }
        choices.sort_by_key(|choice| Reverse(choice.value.score()));
        let mut wins = choices.iter().take_while(|choice| choice.value.is_win());
        match wins.position(|choice| self.keeps_clear(choice)) {
            Some(place) => choices[..=place].rotate_right(1),
            None => is_exact &= !best.is_win(),
        }
        is_exact && choices[0].value == best
    }

    /// Whether the winner can go on from `choice` by shortest ways that no third repetition cuts off.
    fn keeps_clear(&mut self, choice: &Choice) -> bool {
        if self.repeats(&choice.after) {
            return false;
        }
        if choice.value.plies() <= Some(self.safe_plies) || self.keeps_clear.len() >= MAX_LOOKS {
            return true;
        }
        if let Some(&known) = self.keeps_clear.get(&choice.after) {
            return known;
        }
        let next = self.ranked(&choice.after).unwrap_or_default();
        let is_clear = if choice.value.is_win() {
            next.iter().all(|reply| self.keeps_clear(reply))
        } else {
            next.iter().take_while(|other| other.value == next[0].value).any(|best| self.keeps_clear(best))
        };
        self.keeps_clear.insert(choice.after, is_clear);
        is_clear
    }
}
