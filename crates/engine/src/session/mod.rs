mod choosing;
mod recovery;
mod solved;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

pub use choosing::Choice;
use qiju_core::game::{Position, Side};
use qiju_core::search::{
    Certainty, Clock, Gauge, Goal, Limits, Report, Request, Searcher, Stop, TimeControl,
};
use qiju_core::variant::{EvaluatedGame, GameLine, Variant};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use solved::Solved;

use super::level::Level;
use super::open_book::OpenBook;
use super::tablebases::Draws;
use super::{Error, Knowledge, Options, SOLVED_EMPTIES};

/// The thinking time when nothing else limits it.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub struct Engine {
    /// The game in progress. To change the game itself, use [`Engine::set_line`].
    line: GameLine,
    knowledge: Knowledge,
    options: Options,
    searcher: Searcher,
    /// What was a draw in the last search, by repetition and by the tables; `None` until it has ended.
    searched_with: Option<(Vec<Position>, Option<Draws>)>,
    solved: Solved,
    clocks: [Option<Clock>; 2],
    random: Pcg64,
}

fn searcher_for(options: &Options) -> Result<Searcher, Error> {
    Searcher::new(options.threads, options.hash_mib << 20).map_err(|cause| {
        Error::BadOption(format!(
            "cannot have {} threads and {} MiB of hash: {cause}",
            options.threads, options.hash_mib
        ))
    })
}

/// The time is mixed in for WebAssembly, whose hashers all start alike.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now())
}

fn random_for(options: &Options) -> Pcg64 {
    Pcg64::seed_from_u64(options.seed.unwrap_or_else(fresh_seed))
}

impl Engine {
    pub fn new(line: GameLine, options: Options) -> Result<Self, Error> {
        Ok(Self {
            knowledge: Knowledge::default(),
            line,
            searcher: searcher_for(&options)?,
            searched_with: Some((Vec::new(), None)),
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
        if line.spec().is_same_game(self.line.spec()) {
            self.line = line;
        } else {
            self.set_line(line);
        }
    }

    /// Plays with these weights and books from now on. What the search has learnt is kept.
    pub fn set_knowledge(&mut self, knowledge: Knowledge) {
        self.knowledge = knowledge;
    }

    pub(super) fn evaluated(&self) -> Arc<EvaluatedGame> {
        self.knowledge.evaluated(self.line.variant())
    }

    pub(super) fn book(&self) -> Arc<OpenBook> {
        self.knowledge.book(self.line.variant())
    }

    pub(super) fn random(&mut self) -> &mut impl rand::Rng {
        &mut self.random
    }

    /// Makes the choices that are left to chance from now on follow from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.random = Pcg64::seed_from_u64(seed);
    }

    /// A seed that follows from the option's.
    pub fn draw_seed(&mut self) -> u64 {
        self.random.next_u64()
    }

    pub fn new_game(&mut self, variant: Arc<Variant>) {
        self.set_line(GameLine::new(variant));
        self.prepare();
    }

    /// Does now what would otherwise eat into the time of the next search.
    pub fn prepare(&mut self) {
        self.evaluated();
        self.solved.open(self.line.variant(), &self.options);
        self.searcher.prepare(self.options.limits.tightest(self.options.level.limits()));
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut options = self.options;
        options.set(name, value)?;
        self.set_options(options)?;
        if name.eq_ignore_ascii_case("seed") {
            self.random = random_for(&options);
        }
        Ok(())
    }

    /// Takes all but their seed.
    pub fn set_options(&mut self, options: Options) -> Result<(), Error> {
        if (options.threads, options.hash_mib) != (self.options.threads, self.options.hash_mib) {
            self.searcher = searcher_for(&options)?;
        }
        // Scores that came from tables must not outlive their use.
        if (options.level, options.tables) != (self.options.level, self.options.tables) {
            self.searcher.clear();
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

    /// The limits for a move against a person, who holds the engine to `clock`.
    pub fn limits_on(&self, clock: &Clock) -> Limits {
        match (clock.time_left(), clock.control.move_time()) {
            (Some((left, _)), _) => {
                let increment = clock.control.increment;
                self.options.limits.tightest(Clock::fischer_limits(
                    left + increment,
                    increment,
                    self.moves_to_go(),
                ))
            }
            (None, Some(most)) => self.limits().tightest(Clock::move_limits(most)),
            (None, None) => self.limits(),
        }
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
        self.consult(Request { lines, stop, ..Request::new(goal, limits) }, Some(Draws::Final), progress)
    }

    /// Proves what `goal` asks within the options' limits, and keeps `gauge` up to date.
    pub fn solve(&mut self, goal: Goal, gauge: Option<&Gauge>) -> Report {
        self.consult(
            Request { gauge, ..Request::new(goal, self.options.limits) },
            Some(Draws::Final),
            &mut |_| {},
        )
    }

    /// Answers from the tables if they can, and otherwise by a search that probes them. `None` leaves
    /// them out.
    fn consult(
        &mut self,
        request: Request,
        tables: Option<Draws>,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        if self.line.is_repeated_thrice() {
            return Report::without_search(0, None, Certainty::Exact);
        }
        // A proof is about the position, however the game came to it.
        let seen_twice = if request.goal == Goal::Best { self.line.seen_twice() } else { Vec::new() };
        let (game, mut request) = (
            self.evaluated(),
            Request { selectivity: self.options.selectivity, tuning: self.options.tuning, ..request },
        );
        let mut solved = self.solved.open(self.line.variant(), &self.options).filter(|_| tables.is_some());
        let threads = self.options.threads;
        if let Some(report) =
            solved.as_mut().and_then(|open| open.answer(&self.line, &seen_twice, &mut request, threads))
        {
            progress(&report);
            return report;
        }
        let keys: Vec<_> = seen_twice.iter().map(|seen| self.line.variant().key(seen)).collect();
        let oracle = solved
            .zip(tables)
            .and_then(|(open, draws)| open.oracle(draws, self.line.position(), &seen_twice));
        // Stored scores hold only for the draws that they were found with.
        let draws = (seen_twice, tables.filter(|_| oracle.is_some()));
        if self.searched_with.take().as_ref() != Some(&draws) {
            self.searcher.clear();
        }
        let oracle = oracle.as_deref().map(|oracle| oracle as _).or(request.oracle);
        let request = Request { seen_twice: &keys, oracle, ..request };
        let report = game.search(&mut self.searcher, self.line.position(), request, &mut |report| {
            log::debug!(
                "depth {} score {} nodes {} in {:.3?}",
                report.depth,
                report.score(),
                report.nodes,
                report.elapsed
            );
            progress(report);
        });
        self.searched_with = Some(draws);
        report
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
        self.line.empties().map_or(30, |empties| empties.saturating_sub(SOLVED_EMPTIES) / 2 + 2)
    }
}
