//! A session's solved tables: where they live, and when they are worth building unasked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::level::Level;
use super::{GameLine, Options, Variant, is_built_in};
use crate::folk::Folk;
use crate::game::{Key, Move, Position, Rules, Score, Spec};
use crate::notation::write_position;
use crate::search::{Goal, Limits, Report, Request};
use crate::table::{Job, Keep, Plan, Room, Scope, Slice, TableError, Tables};

/// How long a build may be expected to take, for a move and for a proof.
const PLAYING_BUILD: Duration = Duration::from_millis(1500);
const SOLVING_BUILD: Duration = Duration::from_secs(60);
/// More threads than this are not counted on to shorten a small build.
const USEFUL_THREADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableSource {
    /// The user's data folder.
    Usual,
    Folder(&'static Path),
    /// No tables are read or built.
    Nowhere,
}

impl TableSource {
    /// A folder or `none`. An empty name leaves it to `QIJU_TABLES`.
    pub fn named(name: impl Into<OsString>) -> Self {
        let names = [name.into(), std::env::var_os("QIJU_TABLES").unwrap_or_default()];
        match names.into_iter().find(|name| !name.is_empty()) {
            None => Self::Usual,
            Some(name) if name == "none" => Self::Nowhere,
            // Options are copied freely, and a process names few folders.
            Some(name) => Self::Folder(Box::leak(PathBuf::from(name).into_boxed_path())),
        }
    }

    pub fn folder(self) -> Option<PathBuf> {
        match self {
            Self::Usual => Some(directories::ProjectDirs::from("", "", "qiju")?.data_dir().join("tables")),
            Self::Folder(folder) => Some(folder.to_owned()),
            Self::Nowhere => None,
        }
    }
}

/// What a search does in a position that a table calls drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draws {
    Final,
    /// It searches on, since the opponent may not know the table.
    PlayedOn,
}

/// The tables of the game that was searched last.
#[derive(Default)]
pub struct Solved(Option<OpenTables>);

pub struct OpenTables {
    source: TableSource,
    tables: Tables,
    last_advice: String,
}

impl Solved {
    /// `None` where tables play no part. The weaker levels must stay beatable.
    pub fn open(&mut self, variant: &Variant, options: &Options) -> Option<&mut OpenTables> {
        let (Variant::Folk(game), source) = (variant, options.tables) else { return None };
        if source == TableSource::Nowhere || options.level != Level::STRONGEST {
            return None;
        }
        let is_current = |open: &OpenTables| {
            open.source == source && open.tables.game().spec().rules_hash == variant.spec().rules_hash
        };
        let open = self.0.take().filter(is_current).unwrap_or_else(|| OpenTables {
            source,
            tables: Tables::new(Folk::clone(game), source.folder().as_deref()),
            last_advice: String::new(),
        });
        let open = self.0.insert(open);
        open.tables.look_for_files();
        Some(open)
    }
}

/// The positions of `line` that have one of `keys`, with their quiet plies forgotten.
fn positions_of(line: &GameLine, keys: &[Key]) -> Vec<Position> {
    if keys.is_empty() {
        return Vec::new();
    }
    let positions = line.positions().iter().map(|position| Position { quiet_plies: 0, ..*position });
    positions.filter(|position| keys.contains(&line.variant().key(position))).collect()
}

impl OpenTables {
    /// The answer to `request` from the tables alone, after building them if that is quick enough.
    /// If there is none, the time spent is taken off the request's limits.
    pub fn answer(&mut self, line: &GameLine, request: &mut Request, threads: usize) -> Option<Report> {
        let (started, position) = (Instant::now(), line.position());
        // A proof is about the position, however the game came to it.
        let seen_twice =
            positions_of(line, if request.goal == Goal::Best { request.seen_twice } else { &[] });
        let look_up = |tables: &Tables| tables.report(position, request.lines, &seen_twice);
        let report = look_up(&self.tables).or_else(|| {
            line.outcome().is_none().then(|| self.build(position, request, threads))?;
            look_up(&self.tables)
        });
        if report.is_none() && request.goal != Goal::Best && line.outcome().is_none() {
            self.advise(line.spec(), position);
        }
        let (elapsed, limits) = (started.elapsed(), &mut request.limits);
        for time in limits.time.iter_mut().chain(&mut limits.soft_time) {
            *time = time.saturating_sub(elapsed);
        }
        report.map(|report| Report { elapsed, ..report })
    }

    /// The drawing moves between which the tables cannot choose.
    pub fn best_draws(&self, line: &GameLine) -> Vec<Move> {
        self.tables.best_draws(line.position(), &positions_of(line, &line.seen_twice()))
    }

    /// Builds the tables that hold the present position, if that is as quick as a move.
    pub fn make_ready(&mut self, line: &GameLine, threads: usize) {
        if line.outcome().is_none() && self.tables.probe(line.position()).is_none() {
            self.build(line.position(), &Request::new(Goal::Best, Limits::default()), threads);
        }
    }

    /// For the search, if there is anything to ask.
    pub fn oracle(&self, draws: Draws) -> Option<impl Fn(&Position) -> Option<Score> + Sync> {
        let counts = move |&score: &Score| score != 0 || draws == Draws::Final;
        (!self.tables.is_empty())
            .then_some(move |position: &Position| self.tables.probe(position).filter(counts))
    }

    fn build(&mut self, position: &Position, request: &Request, threads: usize) {
        let (started, limits) = (Instant::now(), request.limits);
        // Whoever limits the depth or the nodes asks for that much work and no more.
        if limits.depth.is_some() || limits.nodes.is_some() {
            return;
        }
        let patience = if request.goal == Goal::Best { PLAYING_BUILD } else { SOLVING_BUILD };
        let allowed = [limits.time, limits.soft_time].into_iter().flatten().fold(patience, Duration::min);
        let core_seconds = |time: Duration| time.as_secs_f64() * threads.min(USEFUL_THREADS) as f64;
        let plan = || Plan::new(&self.tables, Scope::From(*position), core_seconds(allowed));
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
        // Some time is left over for a search, in case the estimate was too hopeful.
        let stop = || (request.stop)() || limits.time.is_some_and(|time| started.elapsed() > time * 7 / 8);
        let job = Job { threads, stop: &stop, report: &|_| {} };
        log::info!("building tables of {:.0} values", plan.values());
        let built = match self.tables.build(&plan, keep, &job) {
            Err(error @ TableError::File { .. }) if keep == Keep::InFolder => {
                log::warn!("{error}; keeping the tables in memory");
                self.tables.build(&plan, Keep::InMemory, &job)
            }
            built => built,
        };
        match built {
            Ok(()) | Err(TableError::Stopped) => {}
            Err(error) => log::warn!("{error}"),
        }
    }

    fn advise(&mut self, spec: &Spec, position: &Position) {
        let mut advice =
            format!("qiju table build --game {}", if is_built_in(spec) { &spec.id } else { "FILE" });
        let (slice, [black, white]) = (Slice::of(position), Slice::of(position).men());
        if slice.is_plain() {
            advice += &format!(" --max-pieces {black},{white}");
        } else {
            advice += &format!(" --position '{}'", write_position(spec, position));
        }
        if let TableSource::Folder(folder) = self.source {
            let folder = folder.to_string_lossy();
            advice += &format!(" --tables {}", shlex::try_quote(&folder).unwrap_or_default());
        }
        if advice != self.last_advice {
            log::warn!(
                "no table holds this position, and a search cannot prove a draw; to build one: {advice}"
            );
            self.last_advice = advice;
        }
    }
}
