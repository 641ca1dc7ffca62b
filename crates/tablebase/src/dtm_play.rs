//! Perfect play: ranking the moves of a position by their DTM, or by [`WdlPlay`] where the tables have none.

use std::cmp::Reverse;
use std::time::Instant;

use qiju_core::cpu::Portable;
use qiju_core::game::{Move, Position, Rules, Score};
use qiju_core::search::{Certainty, Line, Report, Stop};

use super::as_played::AsPlayed;
use super::value::Value;
use super::{Tables, WdlPlay};

/// A drawn line has no end, so it is cut off.
const DRAWN_PLIES: usize = 8;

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

struct Chooser<'a>(AsPlayed<'a>);

pub struct DtmPlay<'a>(pub &'a Tables);

impl DtmPlay<'_> {
    /// The best `count` moves with their lines, if the tables hold what every move leads to. The game is
    /// drawn if one of `seen_twice` stands again.
    pub fn report(
        &self,
        position: &Position,
        count: usize,
        seen_twice: &[Position],
        stop: Stop,
    ) -> Option<Report> {
        let (started, count) = (Instant::now(), count.max(1));
        let mut chooser = Chooser(AsPlayed::new(self.0, seen_twice, stop));
        let is_exact = chooser.0.settle(position, count);
        let Some(choices) =
            chooser.choices(position).filter(|choices| self.is_enough(choices, position, count))
        else {
            return WdlPlay(self.0).report(position, count, seen_twice);
        };
        let lines: Vec<_> = choices.into_iter().take(count).map(|choice| chooser.line(choice)).collect();
        Some(Report {
            depth: lines[0].moves.len() as u32,
            lines,
            certainty: if is_exact { Certainty::Exact } else { Certainty::Heuristic },
            nodes: chooser.0.probes,
            elapsed: started.elapsed(),
        })
    }

    /// The best `count` moves and their values, with no lines and no regard to the game so far.
    pub fn best(&self, position: &Position, count: usize) -> Option<Report> {
        let ranked = Chooser(AsPlayed::new(self.0, &[], &|| false))
            .ranked(position)
            .filter(|ranked| self.is_enough(ranked, position, count))?;
        let line = |choice: &Choice| Line { score: choice.value.score(), moves: vec![choice.played] };
        Some(Report {
            lines: ranked.iter().take(count).map(line).collect(),
            ..Report::without_search(0, None, Certainty::Exact)
        })
    }

    /// Whether `choices` are that many, or all of a game that goes on.
    fn is_enough(&self, choices: &[Choice], position: &Position, count: usize) -> bool {
        let legal = || self.0.game().count_actions(Portable, &self.0.game().state(position));
        !choices.is_empty() && (choices.len() >= count || choices.len() as u64 == legal())
    }

    /// In a drawn position, the moves that hold the draw without a third repetition.
    pub fn best_draws(&self, position: &Position, seen_twice: &[Position], stop: Stop) -> Vec<Move> {
        let mut chooser = Chooser(AsPlayed::new(self.0, seen_twice, stop));
        chooser.0.settle(position, 1);
        let Some(choices) = chooser.choices(position) else {
            return WdlPlay(self.0).drawing_moves(position, seen_twice);
        };
        let is_drawn = choices.first().is_some_and(|best| best.value == Value::DRAW);
        let draws = choices.iter().filter(|choice| is_drawn && chooser.goes_on_drawn(choice));
        draws.map(|choice| choice.played).collect()
    }
}

impl Chooser<'_> {
    /// Every move, the best first. Where the digest knows only a best one, that alone.
    fn ranked(&mut self, position: &Position) -> Option<Vec<Choice>> {
        let game = self.0.tables.game();
        let state = game.state(position);
        let choice = |action| {
            let after = game.position(&game.play(Portable, &state, action));
            Some(Choice {
                played: game.describe(&state, action),
                after,
                value: self.0.value(&after)?.earlier(),
                mistakes: None,
            })
        };
        let found: Vec<_> = game.actions(&state).into_iter().map(choice).collect();
        let (tables, mut choices) = (self.0.tables, Vec::from_iter(found.iter().flatten().copied()));
        choices.sort_by_cached_key(|choice| Reverse((choice.value.score(), tables.reach(&choice.after))));
        if choices.len() == found.len() {
            return Some(choices);
        }
        let best = choices
            .first()
            .filter(|best| tables.is_digested(position) && tables.value(position) == Some(best.value));
        best.map(|&best| vec![best])
    }

    fn goes_on_drawn(&self, choice: &Choice) -> bool {
        choice.value == Value::DRAW && !self.0.repeats(&choice.after)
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
        let goes_on = self.goes_on_drawn(choice) && !self.0.is_stopped();
        let replies = goes_on.then(|| self.ranked(&choice.after))??;
        Some(replies.iter().filter(|reply| reply.value.is_loss()).count())
    }

    fn line(&mut self, first: Choice) -> Line {
        let length = first.value.plies().map_or(DRAWN_PLIES, usize::from);
        let (mut moves, mut last) = (vec![first.played], first);
        while moves.len() < length
            && !self.0.repeats(&last.after)
            && !(first.value == Value::DRAW && self.0.is_stopped())
            && let Some(&next) = self.choices(&last.after).unwrap_or_default().first()
        {
            moves.push(next.played);
            last = next;
        }
        Line { score: first.value.score(), moves }
    }
}
