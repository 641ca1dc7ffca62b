//! The move to play. It is the search's best, but for the book, the level, and games that get nowhere.

use qiju_core::Instant;
use qiju_core::game::{DECISIVE, Move, Position, Score, Side, WON};
use qiju_core::search::{Goal, Limits, Line, Report, Request, Stop};
use qiju_core::variant::GameLine;

use super::Engine;
use crate::level::Level;
use crate::tablebases::{Draws, remaining};

/// After so many quiet plies the side that leads also takes men where the tables say that it only draws.
const PRESSES_AFTER: usize = 10;
/// After so many it lets the game repeat, which it could dodge almost for ever. Few clients limit the moves.
const STALLED_AFTER: usize = 200;
/// The most that a choice between moves that the tables hold equal may take, which is a fraction of a second.
const PRESSING_NODES: u64 = 1_000_000;

/// A move that the engine would play.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub chosen: Move,
    /// `None` for the only move, which is not searched.
    pub score: Option<Score>,
    pub is_from_book: bool,
    /// Both are zero if it was not searched.
    pub depth: u32,
    pub nodes: u64,
}

impl Choice {
    fn unsearched(chosen: Move) -> Self {
        Self { chosen, score: None, is_from_book: false, depth: 0, nodes: 0 }
    }
}

/// The plies since a man was last placed or taken, up to [`STALLED_AFTER`].
fn quiet_plies(game: &GameLine) -> usize {
    let men = |position: &Position| Side::BOTH.map(|side| position.count(side));
    let earlier = game.positions().iter().rev().skip(1).take(STALLED_AFTER);
    earlier.take_while(|position| men(position) == men(game.position())).count()
}

/// The line that takes the mover's last step back, unless that gives up a win or is worse than both a
/// draw and the best line, which comes first.
fn retreat<'a>(game: &GameLine, lines: &'a [Line]) -> Option<&'a Line> {
    let (last, best) = (game.moves().iter().rev().nth(1)?, lines.first()?.score);
    let steps_back = |line: &&Line| {
        line.moves.first().is_some_and(|first| first.path().iter().eq(last.path().iter().rev()))
    };
    lines.iter().find(steps_back).filter(|line| best < DECISIVE && line.score >= best.min(0))
}

impl Engine {
    /// The move that the engine would play, within its level and clock; `None` in a finished game.
    pub fn choose_move(&mut self, stop: Stop) -> Option<Choice> {
        let limits = match self.clocks[self.line.position().turn.index()] {
            Some(clock) => self.options.limits.tightest(clock.limits(self.moves_to_go())),
            None => self.limits(),
        };
        self.choose(limits, 1, stop, &mut |_| {})
    }

    /// The same within `limits`, telling `progress` of at least that many `lines`.
    pub fn choose(
        &mut self,
        limits: Limits,
        lines: usize,
        stop: Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Choice> {
        if let legal @ ([] | [_]) = self.line.legal_moves().as_slice() {
            return legal.first().copied().map(Choice::unsearched);
        }
        let (started, level) = (Instant::now(), self.options.level);
        if self.options.book
            && level == Level::STRONGEST
            && let Some((chosen, score)) = self.book_choice(limits, stop)
        {
            return Some(Choice { score: Some(score), is_from_book: true, ..Choice::unsearched(chosen) });
        }
        let level = if self.evaluated().has_network() { level.with_network() } else { level };
        let quiet_plies = quiet_plies(&self.line);
        let is_stalled = quiet_plies >= STALLED_AFTER;
        let is_pressing =
            quiet_plies >= PRESSES_AFTER && self.evaluated().static_eval(self.line.position()) > 0;
        let lines = if is_stalled { usize::MAX } else { lines.max(level.lines()) };
        let request = Request {
            lines,
            stop,
            ..Request::new(Goal::Best, remaining(limits, started.elapsed()).tightest(level.limits()))
        };
        let draws = if is_pressing { Draws::PlayedOn } else { Draws::Final };
        let report = self.consult(request, Some(draws), progress);
        let retreat = is_stalled.then(|| retreat(&self.line, &report.lines)).flatten();
        let line = retreat.unwrap_or_else(|| {
            &report.lines[level.choose(self.line.spec().family, &report.lines, &mut self.random)]
        });
        let limits = remaining(limits, started.elapsed())
            .tightest(Limits { nodes: Some(PRESSING_NODES), ..Limits::default() });
        let hardest = match line.score {
            _ if retreat.is_some() => None,
            0 => self.pressing_draw(limits, stop),
            WON => self.natural_win(limits, stop),
            score if score == -WON => self.stubborn_loss(limits, stop),
            _ => None,
        };
        let chosen = hardest.or(line.moves.first().copied())?;
        Some(Choice {
            chosen,
            score: Some(line.score),
            is_from_book: false,
            depth: report.depth,
            nodes: report.nodes,
        })
    }

    /// The move that a search without the tables likes best, of those that hold the draw. To the tables all
    /// draws are alike, so they would never press an opponent who errs only under pressure.
    fn pressing_draw(&mut self, limits: Limits, stop: Stop) -> Option<Move> {
        let started = Instant::now();
        let draws =
            self.solved.open(self.line.variant(), &self.options)?.best_draws(&self.line, limits, stop);
        self.favourite(&draws, remaining(limits, started.elapsed()), stop)
    }

    /// The same of those that a digest of results does not know to spoil the win. Its own plan gives men away to make
    /// progress, and may leave too narrow a win for the search to finish.
    fn natural_win(&mut self, limits: Limits, stop: Stop) -> Option<Move> {
        let hopeful = self.solved.open(self.line.variant(), &self.options)?.hopeful_moves(&self.line);
        self.favourite(&hopeful, limits, stop)
    }

    /// `None` unless there is a choice.
    fn favourite(&mut self, allowed: &[Move], limits: Limits, stop: Stop) -> Option<Move> {
        if allowed.len() < 2 {
            return None;
        }
        let others = self.line.legal_moves().into_iter().filter(|legal| !allowed.contains(legal));
        let barred: Vec<_> =
            others.filter_map(|other| self.line.variant().play(self.line.position(), other)).collect();
        let oracle = |position: &Position| barred.contains(position).then_some(DECISIVE);
        let request = Request { oracle: Some(&oracle), stop, ..Request::new(Goal::Best, limits) };
        self.consult(request, None, &mut |_| {}).best().filter(|best| allowed.contains(best))
    }

    /// The move that a search without the tables likes best. Results alone cannot tell which loss lasts longest.
    fn stubborn_loss(&mut self, limits: Limits, stop: Stop) -> Option<Move> {
        self.solved.open(self.line.variant(), &self.options)?;
        self.consult(Request { stop, ..Request::new(Goal::Best, limits) }, None, &mut |_| {}).best()
    }

    /// Chooses a move and charges the mover's clock.
    pub fn choose_on_clock(&mut self, stop: Stop) -> Option<Choice> {
        let (started, mover) = (Instant::now(), self.line.position().turn);
        let choice = self.choose_move(stop)?;
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.spend(started.elapsed());
        }
        Some(choice)
    }

    /// The same, and plays it.
    pub fn play_best(&mut self, stop: Stop) -> Option<Choice> {
        let choice = self.choose_on_clock(stop)?;
        self.line.play(choice.chosen).expect("the search returns legal moves");
        Some(choice)
    }
}
