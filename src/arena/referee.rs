//! Plays one game after another between engines. The rules and the clocks are here, not with them.

use std::fmt;
use std::time::{Duration, Instant, SystemTime};

use qiju_core::container::stable_hash;
use qiju_core::game::Side;
use qiju_core::notation::{excerpt, parse_move, write_moves, write_position};
use qiju_core::search::{Clock, Stop};
use qiju_core::variant::GameLine;

use super::adjudication::Adjudicator;
use super::build::program_time;
use super::driver::{Fault, RunningEngine};
use super::game_log::GameLog;
use super::record::{Decision, Ending, Record, Scene};
use super::schedule::Fixture;
use super::thought::Thought;
use super::{Error, Logs, Settings, Venue};

pub struct Referee<'a> {
    settings: &'a Settings,
    /// When each entrant's program had been written, as the tournament began.
    programs: &'a [Option<SystemTime>],
    /// An entrant whose program was another when it was last started.
    rebuilt: Option<usize>,
    stop: Stop<'a>,
    adjudicator: Adjudicator<'a>,
    logs: &'a Logs,
    log: GameLog,
    /// For each entrant; only those of the last game are running.
    players: Vec<Option<RunningEngine<'a>>>,
}

/// A game in progress.
struct Game {
    line: GameLine,
    seats: [usize; 2],
    used: [Duration; 2],
    /// For each move.
    thoughts: Vec<Option<Thought>>,
}

/// The move that is due, for the log. It is put into words only if there is one.
struct Due<'a>(&'a GameLine);

impl fmt::Display for Due<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "# ply {}: {}", self.0.moves().len() + 1, write_position(self.0.spec(), self.0.position()))
    }
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// Plays what an engine answered, if the rules allow it.
fn play_answer(line: &mut GameLine, answer: &str) -> Result<(), Fault> {
    if answer.eq_ignore_ascii_case("resign") {
        return Err(Fault::new(Ending::Resignation, "it resigned"));
    }
    let chosen = parse_move(&line.spec().layout, answer).map_err(|error| {
        Fault::new(Ending::Garbled, format!("it played {}: {}", excerpt(answer), error.cause))
    })?;
    line.play(chosen).map_err(|error| Fault::new(Ending::Illegal, error.to_string()))
}

impl<'a> Referee<'a> {
    pub fn new(
        settings: &'a Settings,
        venue: &'a Venue,
        programs: &'a [Option<SystemTime>],
        stop: Stop<'a>,
    ) -> Self {
        Self {
            settings,
            programs,
            rebuilt: None,
            stop,
            adjudicator: Adjudicator::new(settings.adjudication, venue.tables.as_ref()),
            logs: &venue.logs,
            log: GameLog::default(),
            players: settings.engines.iter().map(|_| None).collect(),
        }
    }

    /// `None` if the tournament was ended meanwhile, which is no engine's fault.
    pub fn play(&mut self, fixture: Fixture, opening: GameLine) -> Result<Option<Record>, Error> {
        self.dismiss_all_but(&fixture.seats);
        self.adjudicator.prepare(&opening)?;
        let (position, opening_plies) =
            (write_position(opening.spec(), opening.start()), opening.moves().len());
        let [black, white] = fixture.seats.map(|entrant| self.settings.engines[entrant].name.clone());
        self.log.begin(self.logs, fixture.number)?;
        self.log.write(format_args!("# game {}: {black} - {white}, from {position}", fixture.number));
        let thoughts = vec![None; opening_plies];
        let mut game = Game { line: opening, seats: fixture.seats, used: [Duration::ZERO; 2], thoughts };
        let seed = stable_hash(format!("{} {}", self.settings.seed, fixture.number).as_bytes());
        let decision = self.conduct(&mut game, seed).unwrap_or_else(|(side, Fault { ending, detail })| {
            if ending.is_fault() {
                self.players[fixture.seats[side.index()]] = None;
            }
            Decision::new(Some(!side), ending, format!("{side} loses: {detail}"))
        });
        if let Some(entrant) = self.rebuilt {
            let (name, cause) =
                (self.settings.engines[entrant].name.clone(), "its program has changed during the match");
            return Err(Error::Engine { name, cause: cause.into() });
        } else if (self.stop)() {
            return self.log.end("# abandoned as the match ended").map(|()| None);
        }
        let moves = write_moves(&game.line.spec().layout, game.line.moves());
        let fault = decision.ending.is_fault().then(|| Scene {
            ply: moves.len() + 1,
            position: write_position(game.line.spec(), game.line.position()),
            replay: format!("{} {}", fixture.number, moves.join(" ")).trim_end().to_owned(),
        });
        let record = Record {
            game: fixture.number,
            black,
            white,
            result: decision.winner.into(),
            reason: decision.ending,
            detail: decision.detail,
            score: decision.score,
            position,
            opening_plies,
            moves,
            seconds: game.used.map(seconds),
            thoughts: game.thoughts,
            fault,
        };
        self.log.end(format_args!("# {}", record.headline())).map(|()| Some(record))
    }

    fn conduct(&mut self, game: &mut Game, seed: u64) -> Result<Decision, (Side, Fault)> {
        let (settings, stop) = (self.settings, self.stop);
        for side in Side::BOTH {
            let seed = seed ^ side.index() as u64;
            self.seat(game.seats[side.index()], &game.line, seed).map_err(|fault| (side, fault))?;
        }
        let players = self.players.get_disjoint_mut(game.seats).expect("no engine plays itself");
        let players = players.map(|player| player.as_mut().expect("just seated"));
        let mut clocks = players.each_ref().map(|player| Clock::new(player.time_control()));
        let last_ply = game.line.moves().len() + settings.max_moves as usize;
        loop {
            let (side, line) = (game.line.position().turn, &mut game.line);
            if let Some(outcome) = line.outcome() {
                return Ok(outcome.into());
            } else if let Some(decision) = self.adjudicator.decide(line, &game.thoughts, stop) {
                return Ok(decision);
            } else if line.moves().len() == last_ply {
                return Ok(Decision::new(
                    None,
                    Ending::MoveLimit,
                    format!("no result after {} moves", settings.max_moves),
                ));
            } else if line.pass_if_forced() {
                game.thoughts.push(None);
                continue;
            }
            self.log.write(Due(line));
            let (answer, used) = players[side.index()].think(line, &clocks);
            game.used[side.index()] += used;
            let thought = answer.and_then(|answer| play_answer(line, &answer.text).map(|()| answer.thought));
            game.thoughts
                .push(Some(Thought { seconds: seconds(used), ..thought.map_err(|fault| (side, fault))? }));
            let clock = &mut clocks[side.index()];
            clock.spend(used);
            pause(clock.control.least.saturating_sub(used), stop);
        }
    }

    fn seat(&mut self, entrant: usize, opening: &GameLine, seed: u64) -> Result<(), Fault> {
        // An engine that broke after its last move has not failed in this game: it gets a fresh start.
        match self.players[entrant].as_mut().map(|player| player.begin(opening, seed)) {
            Some(Ok(())) => return Ok(()),
            Some(Err(fault)) if (self.stop)() => return Err(fault),
            Some(Err(fault)) => {
                log::warn!("restarting '{}' between games: {fault}", self.settings.engines[entrant].name);
            }
            None => {}
        }
        self.players[entrant] = None;
        if program_time(&self.settings.engines[entrant])
            .is_some_and(|time| Some(time) != self.programs[entrant])
        {
            self.rebuilt = Some(entrant);
            return Err(Fault::new(Ending::Crash, "it is another program"));
        }
        let player = RunningEngine::start(
            &self.settings.engines[entrant],
            self.settings,
            opening.spec(),
            &self.log,
            self.stop,
        )?;
        self.players[entrant].insert(player).begin(opening, seed)
    }

    fn dismiss_all_but(&mut self, kept: &[usize]) {
        let others = self.players.iter_mut().enumerate().filter(|(entrant, _)| !kept.contains(entrant));
        others.filter_map(|(_, player)| player.take()).for_each(RunningEngine::quit);
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.dismiss_all_but(&[]);
    }
}

fn pause(time: Duration, stop: Stop) {
    let started = Instant::now();
    while started.elapsed() < time && !stop() {
        std::thread::sleep(time.saturating_sub(started.elapsed()).min(Duration::from_millis(50)));
    }
}
