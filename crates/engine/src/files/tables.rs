//! A session's solved tables: where they live, and when they are worth building unasked.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use qiju_core::cpu::Portable;
use qiju_core::folk::Folk;
use qiju_core::game::{Move, Position, Rules, Score};
use qiju_core::language::{Language, Message, message};
use qiju_core::search::{Goal, Limits, Report, Request, Stop};
use qiju_core::variant::{GameLine, Variant};
use qiju_tablebase::proof::ProofFiles;
use qiju_tablebase::{DtmPlay, Job, Keep, Plan, Recipe, Room, Scope, Slice, TableError, Tables};

use crate::Options;
use crate::tablebases::{Draws, Probe, TableSource, Tablebases, remaining};

/// How long a build may be expected to take, for a move and for a proof.
const PLAYING_BUILD: Duration = Duration::from_millis(1500);
const SOLVING_BUILD: Duration = Duration::from_secs(60);
/// More threads than this are not counted on to shorten a small build.
const USEFUL_THREADS: usize = 8;
/// Listing the folder takes longer than a look-up, so a batch does it only once in this many times as long.
const WORK_BETWEEN_LOOKS: u32 = 20;

impl TableSource {
    pub fn folder(self) -> Option<PathBuf> {
        match self {
            Self::Usual => {
                Some(directories::ProjectDirs::from("", "", "qiju")?.data_local_dir().join("tables"))
            }
            Self::Folder(folder) => Some(folder.to_owned()),
            Self::Nowhere => None,
        }
    }
}

struct OpenTables {
    source: TableSource,
    tables: Tables,
    language: Language,
    /// Advice is given once for each.
    advised: HashSet<Slice>,
    next_look: Instant,
}

/// `None` for a game that can have no tables.
pub fn open(variant: &Variant, options: &Options) -> Option<Box<dyn Tablebases>> {
    let Options { tables: source, language, .. } = *options;
    let Variant::Folk(game) = variant else { return None };
    let tables = Tables::new(Folk::clone(game), source.folder().as_deref());
    let digest = super::digests::find(variant, game, tables.folder());
    Some(Box::new(OpenTables {
        source,
        tables: tables.with_digest(digest),
        language,
        advised: HashSet::new(),
        next_look: Instant::now(),
    }))
}

/// When work on tables must end. Some time is left over for a search, in case it comes to nothing.
fn deadline(limits: Limits, stop: Stop) -> impl Fn() -> bool + Sync {
    let started = Instant::now();
    move || stop() || limits.time.is_some_and(|time| started.elapsed() > time * 7 / 8)
}

/// A drawn line goes round in circles, which the game may not have room for.
fn cut_at_repetition(line: &GameLine, report: &mut Report) {
    let mut game = line.clone();
    for drawn in report.lines.iter_mut().filter(|found| found.score == 0) {
        let playable = drawn.moves.iter().take_while(|&&next| game.play(next).is_ok()).count();
        drawn.moves.truncate(playable);
        game.truncate(line.moves().len());
    }
    report.depth = report.lines[0].moves.len() as u32;
}

impl Tablebases for OpenTables {
    fn refresh(&mut self) {
        let now = Instant::now();
        if now >= self.next_look {
            self.tables.look_for_files();
            self.next_look = now + now.elapsed() * WORK_BETWEEN_LOOKS;
        }
    }

    fn answer(
        &mut self,
        line: &GameLine,
        seen_twice: &[Position],
        request: &mut Request,
        threads: usize,
    ) -> Option<Report> {
        let (started, position) = (Instant::now(), line.position());
        let stop = &deadline(request.limits, request.stop);
        let look_up = |tables: &Tables| DtmPlay(tables).report(position, request.lines, seen_twice, stop);
        let proven = || self.proven(position).filter(|_| request.goal != Goal::Best);
        let mut report = look_up(&self.tables).or_else(proven).or_else(|| {
            line.outcome().is_none().then(|| self.build(position, &Request { stop, ..*request }, threads))?;
            look_up(&self.tables)
        });
        match (&mut report, request.goal) {
            (Some(report), Goal::Best) => cut_at_repetition(line, report),
            (None, Goal::Solve | Goal::Result)
                if line.outcome().is_none() && self.advised.insert(Slice::of(position)) =>
            {
                log::warn!(
                    "{}",
                    self.language.say(message!("solve-no-table", advice = self.advice(position, threads)))
                );
            }
            _ => {}
        }
        let elapsed = started.elapsed();
        request.limits = remaining(request.limits, elapsed);
        report.map(|report| Report { elapsed, ..report })
    }

    fn look_up(&self, position: &Position, count: usize) -> Option<Report> {
        DtmPlay(&self.tables).best(position, count)
    }

    fn proven(&self, position: &Position) -> Option<Report> {
        let game = self.tables.game();
        ProofFiles::new(game, self.tables.folder()?, *position).report(game)
    }

    fn is_digested(&self, position: &Position) -> bool {
        self.tables.is_digested(position)
    }

    fn advice(&self, position: &Position, threads: usize) -> Message {
        super::advice::advice(&self.tables, self.source, position, threads)
    }

    fn best_draws(&self, line: &GameLine, limits: Limits, stop: Stop) -> Vec<Move> {
        DtmPlay(&self.tables).best_draws(line.position(), &line.seen_twice(), &deadline(limits, stop))
    }

    fn hopeful_moves(&self, line: &GameLine) -> Vec<Move> {
        if !self.tables.rests_on_digest(line.position()) {
            return Vec::new();
        }
        // While men are placed every move is progress, so nothing speaks for one that is not known to win.
        let may_guess = Slice::of(line.position()).is_cyclic(self.tables.game());
        let is_hopeful = |after: &Position| self.tables.result(after).map_or(may_guess, Ordering::is_lt);
        let moves = line.variant().successors(line.position()).into_iter();
        moves.filter(|(_, after)| is_hopeful(after)).map(|(played, _)| played).collect()
    }

    fn make_ready(&mut self, line: &GameLine, threads: usize) {
        if line.outcome().is_none() && self.tables.probe(line.position()).is_none() {
            self.build(line.position(), &Request::new(Goal::Best, Limits::default()), threads);
        }
    }

    fn oracle(&self, draws: Draws, root: &Position, seen_twice: &[Position]) -> Option<Probe<'_>> {
        let mut phases = seen_twice.iter().map(|seen| Slice::of(seen).phase());
        let repeating = phases.find(|&phase| phase == Slice::of(root).phase());
        let digested = self.digested_moves(root);
        let is_useful = !self.tables.is_empty() || !digested.is_empty();
        let probe = move |position: &Position| {
            let known = digested.iter().find(|(after, _)| after == position).map(|&(_, score)| score);
            self.tables.probe(position).or(known).filter(|&score| match score {
                0 => draws == Draws::Final,
                _ => repeating.is_none_or(|phase| phase != Slice::of(position).phase()),
            })
        };
        is_useful.then(|| Box::new(probe) as Probe)
    }
}

impl OpenTables {
    /// What the digest has of the positions after `root`, if a best move is among them. Otherwise a known win
    /// might be a step back.
    fn digested_moves(&self, root: &Position) -> Vec<(Position, Score)> {
        let (game, state) = (self.tables.game(), self.tables.game().state(root));
        let actions = if self.is_digested(root) { game.actions(&state) } else { Vec::new() };
        let successors =
            actions.into_iter().map(|action| game.position(&game.play(Portable, &state, action)));
        successors.filter_map(|after| Some((after, self.tables.score(&after)?))).collect()
    }

    fn build(&mut self, position: &Position, request: &Request, threads: usize) {
        let Request { limits, stop, .. } = *request;
        // Whoever limits the depth or the nodes asks for that much work and no more.
        if limits.depth.is_some() || limits.nodes.is_some() {
            return;
        }
        let patience = if request.goal == Goal::Best { PLAYING_BUILD } else { SOLVING_BUILD };
        let allowed = [limits.time, limits.soft_time].into_iter().flatten().fold(patience, Duration::min);
        let core_seconds = |time: Duration| time.as_secs_f64() * threads.min(USEFUL_THREADS) as f64;
        let plan = || {
            Plan::unless_stopped(
                &self.tables,
                Recipe::default(),
                Scope::From(*position),
                core_seconds(allowed),
                stop,
            )
        };
        if request.goal != Goal::Best && plan().is_ok() {
            self.tables.check_files();
        }
        let Ok(plan) = plan() else { return };
        let is_worth_keeping =
            self.source != TableSource::Usual || plan.core_seconds > core_seconds(PLAYING_BUILD);
        let keep =
            if request.goal != Goal::Best && is_worth_keeping { Keep::InFolder } else { Keep::InMemory };
        if !plan.fits(Room::free(None)) {
            return;
        }
        let job = Job { threads, stop, report: &|_| {} };
        log::info!("building tables of {:.0} values", plan.values());
        let built = match plan.build(&mut self.tables, keep, &job) {
            Err(error @ TableError::File { .. }) if keep == Keep::InFolder => {
                log::warn!("{error}; keeping the tables in memory");
                plan.build(&mut self.tables, Keep::InMemory, &job)
            }
            built => built,
        };
        match built {
            Ok(()) | Err(TableError::Stopped) => {}
            Err(error) => log::warn!("{error}"),
        }
    }
}
