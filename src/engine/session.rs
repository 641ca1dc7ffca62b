use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::level::Level;
use super::tables::Solved;
use super::{Error, GameLine, Options, Variant};
use crate::game::{Move, Score, Side};
use crate::search::{Certainty, Clock, Goal, Limits, Report, Request, Searcher, Stop, TimeControl};

/// The thinking time when nothing else limits it.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub struct Engine {
    /// The game in progress. To change the game itself, use [`Engine::set_line`].
    line: GameLine,
    options: Options,
    searcher: Searcher,
    solved: Solved,
    clocks: [Option<Clock>; 2],
    random: Pcg64,
}

/// A move that the engine would play.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub chosen: Move,
    /// `None` for the only move, which is not searched.
    pub score: Option<Score>,
    pub is_from_book: bool,
}

fn searcher_for(options: &Options) -> Result<Searcher, Error> {
    Searcher::new(options.threads, options.hash_mib << 20).map_err(|cause| {
        Error::BadOption(format!(
            "cannot have {} threads and {} MiB of hash: {cause}",
            options.threads, options.hash_mib
        ))
    })
}

fn random_for(options: &Options) -> Pcg64 {
    Pcg64::seed_from_u64(options.seed.unwrap_or_else(rand::random))
}

impl Engine {
    pub fn new(line: GameLine, options: Options) -> Result<Self, Error> {
        Ok(Self {
            line,
            searcher: searcher_for(&options)?,
            solved: Solved::default(),
            clocks: [None; 2],
            random: random_for(&options),
            options,
        })
    }

    pub fn line(&self) -> &GameLine {
        &self.line
    }

    /// For playing and taking back moves; what the search has learnt is kept.
    pub fn line_mut(&mut self) -> &mut GameLine {
        &mut self.line
    }

    /// Starts afresh from `line`: the search forgets everything and the clocks are wound up.
    pub fn set_line(&mut self, line: GameLine) {
        self.line = line;
        self.searcher.clear();
        self.clocks = self.clocks.map(|clock| clock.map(|clock| Clock::new(clock.control)));
    }

    /// Goes on from `line`, for clients that send the whole game before each move. Within one
    /// variant, what the search has learnt is kept.
    pub fn follow(&mut self, line: GameLine) {
        if Arc::ptr_eq(line.variant(), self.line.variant()) {
            self.line = line;
        } else {
            self.set_line(line);
        }
    }

    /// Clients name the game that is already set, which must not drop the weights it was given.
    pub fn same_or_new(&self, wanted: Variant) -> Arc<Variant> {
        if wanted.spec().is_same_game(self.line.spec()) {
            self.line.variant().clone()
        } else {
            Arc::new(wanted)
        }
    }

    pub fn new_game(&mut self, variant: Arc<Variant>) {
        self.set_line(GameLine::new(variant));
        self.prepare();
    }

    /// Does now what would otherwise eat into the time of the next search.
    pub fn prepare(&mut self) {
        self.line.variant().prepare();
        self.searcher.prepare(self.options.limits.tightest(self.options.level.limits()));
    }

    /// Builds the solved tables for the present position, where that takes about a second at most.
    pub fn prepare_tables(&mut self) {
        if let Some(open) = self.solved.open(self.line.variant(), &self.options) {
            open.make_ready(&self.line, self.options.threads);
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut options = self.options;
        options.set(name, value)?;
        if (options.threads, options.hash_mib) != (self.options.threads, self.options.hash_mib) {
            self.searcher = searcher_for(&options)?;
        }
        // Scores that came from tables must not outlive their use.
        if (options.level, options.tables) != (self.options.level, self.options.tables) {
            self.searcher.clear();
        }
        if name.eq_ignore_ascii_case("seed") {
            self.random = random_for(&options);
        }
        self.options = options;
        Ok(())
    }

    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.clocks = [control.map(Clock::new); 2];
    }

    pub fn set_time_left(&mut self, side: Side, left: Duration, stones_left: u32) {
        let clock = &mut self.clocks[side.index()];
        let control =
            clock.map_or(TimeControl { main: left, ..TimeControl::default() }, |clock| clock.control);
        *clock = Some(Clock::reading(control, left, stones_left));
    }

    /// The limits of the options, or about a second if they set none.
    pub fn limits(&self) -> Limits {
        let limits = self.options.limits;
        if limits == Limits::default() { Limits { time: Some(DEFAULT_TIME), ..limits } } else { limits }
    }

    /// Searches the present position, telling `progress` of each iteration.
    pub fn search(
        &mut self,
        goal: Goal,
        limits: Limits,
        lines: usize,
        stop: Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        if self.line.is_repeated_thrice() {
            return Report::without_search(0, None, Certainty::Exact);
        }
        let seen_twice = &self.line.seen_twice();
        let selectivity = self.options.selectivity;
        let mut request = Request { lines, selectivity, seen_twice, stop, ..Request::new(goal, limits) };
        let mut solved = self.solved.open(self.line.variant(), &self.options);
        let threads = self.options.threads;
        if let Some(report) = solved.as_mut().and_then(|open| open.answer(&self.line, &mut request, threads))
        {
            progress(&report);
            return report;
        }
        let oracle = solved.and_then(|open| open.oracle());
        request.oracle = oracle.as_ref().map(|oracle| oracle as _);
        self.line.variant().search(&mut self.searcher, self.line.position(), request, &mut |report| {
            log::debug!(
                "depth {} score {} nodes {} in {:.3?}",
                report.depth,
                report.score(),
                report.nodes,
                report.elapsed
            );
            progress(report);
        })
    }

    /// The move that the engine would play, within its level and clock; `None` in a finished game.
    pub fn choose_move(&mut self, stop: Stop) -> Option<Move> {
        let limits = match self.clocks[self.line.position().turn.index()] {
            Some(clock) => self.options.limits.tightest(clock.limits(self.moves_to_go())),
            None => self.limits(),
        };
        self.choose(limits, 1, stop, &mut |_| {}).map(|choice| choice.chosen)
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
            return legal.first().map(|&chosen| Choice { chosen, score: None, is_from_book: false });
        }
        let level = self.options.level;
        if self.options.book
            && level == Level::STRONGEST
            && let Some((chosen, score)) =
                self.line.variant().book_move(self.line.position(), &mut self.random)
        {
            return Some(Choice { chosen, score: Some(score), is_from_book: true });
        }
        let is_stalled = self.line.is_stalled();
        let lines = if is_stalled { usize::MAX } else { lines.max(level.lines()) };
        let report = self.search(Goal::Best, limits.tightest(level.limits()), lines, stop, progress);
        let line = is_stalled.then(|| self.line.retreat(&report.lines)).flatten().unwrap_or_else(|| {
            &report.lines[level.choose(self.line.spec().family, &report.lines, &mut self.random)]
        });
        Some(Choice { chosen: *line.moves.first()?, score: Some(line.score), is_from_book: false })
    }

    /// Chooses a move and charges the mover's clock.
    pub fn choose_on_clock(&mut self, stop: Stop) -> Option<Move> {
        let (started, mover) = (Instant::now(), self.line.position().turn);
        let chosen = self.choose_move(stop)?;
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.spend(started.elapsed());
        }
        Some(chosen)
    }

    /// The same, and plays it.
    pub fn play_best(&mut self, stop: Stop) -> Option<Move> {
        let chosen = self.choose_on_clock(stop)?;
        self.line.play(chosen).expect("the search returns legal moves");
        Some(chosen)
    }

    /// Does `work` as at the highest level, which alone knows the solved tables.
    pub fn at_full_strength<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let level = std::mem::replace(&mut self.options.level, Level::STRONGEST);
        let done = work(self);
        self.options.level = level;
        self.searcher.clear();
        done
    }

    /// A score for every legal move, within the usual limits.
    pub fn score_moves(&mut self, stop: Stop) -> Report {
        self.search(Goal::Best, self.limits(), usize::MAX, stop, &mut |_| {})
    }

    /// Thinks about the opponent's position until stopped, if pondering is on. The table keeps the gain.
    pub fn ponder(&mut self, stop: Stop) {
        if self.options.ponder && self.options.level == Level::STRONGEST && !stop() {
            self.search(Goal::Best, Limits::default(), 1, stop, &mut |_| {});
        }
    }

    /// About how many more moves of the side to move will need time.
    pub fn moves_to_go(&self) -> u32 {
        /// The last moves of Othello are solved in no time.
        const FREE_SQUARES: u32 = 16;
        self.line.empties().map_or(30, |empties| empties.saturating_sub(FREE_SQUARES) / 2 + 2)
    }
}
