//! Winning with WDL tables, which know who wins but not how fast.
//!
//! Any winning move keeps the win, but a winner who chose freely might shuffle for ever. So he prefers one that
//! captures or places a man, which leads to another slice and cannot be undone. Failing that, he moves to the
//! lost position with the least DTZ. That count falls with each of his moves, so a capture must come.

use std::cmp::{Ordering, Reverse};
use std::time::Instant;

use qiju_core::cpu::Portable;
use qiju_core::game::{Move, Position, Rules, Score, WON};
use qiju_core::search::{Certainty, Line, Report};

use super::digest::Reach;
use super::value::Value;
use super::{Slice, Tables};

/// How far a winning move leaves the winner from his aim: whether play stays within the slice and its twin, and the level.
type Remoteness = (bool, u16);

struct Choice {
    played: Move,
    after: Position,
    /// For the side that plays it.
    result: Ordering,
}

pub struct WdlPlay<'a>(pub &'a Tables);

impl WdlPlay<'_> {
    /// Whether a move stays within the slice and its twin.
    pub(super) fn stays(&self, position: &Position, after: &Position) -> bool {
        Slice::of(position).may_return_from(Slice::of(after), self.0.game())
    }

    /// Each move; `None` where the tables do not hold what it leads to.
    fn moves(&self, position: &Position, seen_twice: &[Position]) -> Vec<Option<Choice>> {
        let (game, state) = (self.0.game(), self.0.game().state(position));
        let choice = |action| {
            let after = game.position(&game.play(Portable, &state, action));
            let repeats = seen_twice.contains(&after.for_repetition());
            let result = if repeats { Ordering::Equal } else { self.0.result(&after)?.reverse() };
            Some(Choice { played: game.describe(&state, action), after, result })
        };
        game.actions(&state).into_iter().map(choice).collect()
    }

    /// `None` unless the tables hold what every move leads to.
    fn choices(&self, position: &Position, seen_twice: &[Position]) -> Option<Vec<Choice>> {
        self.moves(position, seen_twice).into_iter().collect()
    }

    /// Those that the digest has of a won position. A best one is among them.
    fn digested_wins(&self, position: &Position, seen_twice: &[Position]) -> Option<Vec<Choice>> {
        let known = self.0.is_digested(position).then(|| self.moves(position, seen_twice))?;
        Some(known.into_iter().flatten().filter(|choice| choice.result == Ordering::Greater).collect())
    }

    /// The moves that win, the surest progress first.
    fn wins(&self, position: &Position, choices: &[Choice]) -> Option<Vec<(Remoteness, usize)>> {
        let wins = || choices.iter().enumerate().filter(|(_, choice)| choice.result == Ordering::Greater);
        let has_ended = |choice: &Choice| self.0.game().ending(&choice.after).is_some();
        let has_dtm = wins().all(|(_, win)| has_ended(win) || self.0.value(&win.after).is_some());
        let rank = |(number, win): (usize, &Choice)| {
            let stays = !has_dtm && self.stays(position, &win.after);
            let remoteness = if has_ended(win) { (false, 0) } else { (stays, self.0.level(&win.after)?.0) };
            Some((remoteness, number))
        };
        let mut ranked = wins().map(rank).collect::<Option<Vec<_>>>()?;
        ranked.sort_unstable();
        Some(ranked)
    }

    /// The positions after the moves that win and make the surest progress.
    pub fn surest_wins(&self, position: &Position) -> Option<Vec<Position>> {
        let choices = self.choices(position, &[]).or_else(|| self.digested_wins(position, &[]))?;
        let wins = self.wins(position, &choices)?;
        Some(
            wins.chunk_by(|one, next| one.0 == next.0)
                .next()?
                .iter()
                .map(|&(_, number)| choices[number].after)
                .collect(),
        )
    }

    /// The first of those.
    pub fn winning_move(&self, position: &Position) -> Option<Position> {
        self.surest_wins(position)?.first().copied()
    }

    /// Of equally sure wins, the digest's plan is best, and then one that gives no man away.
    fn preference(&self, win: &Choice) -> impl Ord + use<> {
        let (game, mut captures) = (self.0.game(), 0);
        game.for_each_capture(Portable, &game.state(&win.after), |_| captures += 1);
        (self.0.reach(&win.after) != Reach::Planned, captures)
    }

    /// The level of a won position, as [`Value::lost_with_dtz`] counts them.
    pub(super) fn level_of_win(&self, position: &Position) -> Option<Value> {
        let after = self.winning_move(position)?;
        Some(if self.stays(position, &after) { self.0.level(&after)? } else { Value::LOST }.earlier())
    }

    /// Wins in the order of progress, then draws, then losses with the greatest DTZ first.
    pub(super) fn report(
        &self,
        position: &Position,
        count: usize,
        seen_twice: &[Position],
    ) -> Option<Report> {
        let started = Instant::now();
        let digested = || self.digested_wins(position, seen_twice).filter(|_| count == 1);
        let choices =
            self.choices(position, seen_twice).or_else(digested).filter(|choices| !choices.is_empty())?;
        let with = |result| choices.iter().filter(move |choice| choice.result == result);
        let mut wins = self.wins(position, &choices)?;
        wins.sort_by_cached_key(|&(remoteness, number)| (remoteness, self.preference(&choices[number])));
        let wins = wins.into_iter().map(|(_, number)| &choices[number]);
        let mut ranked: Vec<_> = wins.chain(with(Ordering::Equal)).collect();
        if ranked.len() < count {
            let mut losses: Vec<_> = with(Ordering::Less).collect();
            losses.sort_by_cached_key(|loss| {
                Reverse((self.level_of_win(&loss.after).map(|level| level.0), self.0.reach(&loss.after)))
            });
            ranked.extend(losses);
        }
        let line = |choice: &Choice| Line { score: WON * choice.result as Score, moves: vec![choice.played] };
        // A position that has stood twice may yet get in the winner's way.
        let may_repeat = seen_twice.iter().any(|seen| Slice::of(seen).phase() == Slice::of(position).phase());
        let lines: Vec<_> = ranked.into_iter().take(count).map(line).collect();
        let certainty = match lines[0].score {
            _ if lines.iter().all(|line| line.score == 0) => Certainty::Exact,
            score if score == 0 || !may_repeat => Certainty::Sign,
            _ => Certainty::Heuristic,
        };
        Some(Report { depth: 1, lines, certainty, nodes: choices.len() as u64, elapsed: started.elapsed() })
    }

    pub(super) fn drawing_moves(&self, position: &Position, seen_twice: &[Position]) -> Vec<Move> {
        let choices = self.choices(position, seen_twice).unwrap_or_default().into_iter();
        choices.filter(|choice| choice.result == Ordering::Equal).map(|choice| choice.played).collect()
    }
}
