//! Plays one game after another between engines. The rules and the clocks are here, not with them.

use std::time::{Duration, Instant, SystemTime};

use qiju_core::container::stable_hash;
use qiju_core::game::{Outcome, Reason, Side};
use qiju_core::notation::{excerpt, parse_move, write_moves, write_position};
use qiju_core::search::{Clock, Stop};
use qiju_core::variant::GameLine;

use super::build::program_time;
use super::driver::{Fault, RunningEngine};
use super::record::{Ending, Record};
use super::schedule::Fixture;
use super::{Error, Settings};

pub struct Referee<'a> {
    settings: &'a Settings,
    /// When each entrant's program had been written, as the tournament began.
    programs: &'a [Option<SystemTime>],
    /// An entrant whose program was another when it was last started.
    rebuilt: Option<usize>,
    stop: Stop<'a>,
    /// For each entrant; only those of the last game are running.
    players: Vec<Option<RunningEngine<'a>>>,
}

/// A game in progress.
struct Game {
    line: GameLine,
    seats: [usize; 2],
    thought: [Duration; 2],
}

struct Decision {
    winner: Option<Side>,
    ending: Ending,
    detail: String,
}

impl From<Outcome> for Decision {
    fn from(Outcome { winner, reason }: Outcome) -> Self {
        let ending = if reason == Reason::Repetition { Ending::Repetition } else { Ending::Rules };
        Self { winner, ending, detail: reason.to_string() }
    }
}

/// Black's lead in discs.
fn score(outcome: Outcome) -> Option<i32> {
    let Reason::Discs { margin, .. } = outcome.reason else { return None };
    Some(if outcome.winner == Some(Side::White) { -(margin as i32) } else { margin as i32 })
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
    pub fn new(settings: &'a Settings, programs: &'a [Option<SystemTime>], stop: Stop<'a>) -> Self {
        Self {
            settings,
            programs,
            rebuilt: None,
            stop,
            players: settings.engines.iter().map(|_| None).collect(),
        }
    }

    /// `None` if the tournament was ended meanwhile, which is no engine's fault.
    pub fn play(&mut self, fixture: Fixture, opening: GameLine) -> Result<Option<Record>, Error> {
        self.dismiss_all_but(&fixture.seats);
        let (start, opening_plies) = (*opening.start(), opening.moves().len());
        let mut game = Game { line: opening, seats: fixture.seats, thought: [Duration::ZERO; 2] };
        let seed = stable_hash(format!("{} {}", self.settings.seed, fixture.number).as_bytes());
        let decision = self.conduct(&mut game, seed).unwrap_or_else(|(side, Fault { ending, detail })| {
            if ending.is_fault() {
                self.players[fixture.seats[side.index()]] = None;
            }
            Decision { winner: Some(!side), ending, detail: format!("{side} loses: {detail}") }
        });
        let [black, white] = fixture.seats.map(|entrant| self.settings.engines[entrant].name.clone());
        if let Some(entrant) = self.rebuilt {
            let (name, cause) =
                (self.settings.engines[entrant].name.clone(), "its program has changed during the match");
            return Err(Error::Engine { name, cause: cause.into() });
        }
        Ok((!(self.stop)()).then(|| Record {
            game: fixture.number,
            black,
            white,
            result: decision.winner.into(),
            reason: decision.ending,
            detail: decision.detail,
            score: game.line.outcome().and_then(score),
            position: write_position(game.line.spec(), &start),
            opening_plies,
            moves: write_moves(&game.line.spec().layout, game.line.moves()),
            seconds: game.thought.map(|time| time.as_micros() as f64 / 1e6),
        }))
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
            let side = game.line.position().turn;
            if let Some(outcome) = game.line.outcome() {
                return Ok(outcome.into());
            } else if game.line.moves().len() == last_ply {
                let detail = format!("no result after {} moves", settings.max_moves);
                return Ok(Decision { winner: None, ending: Ending::MoveLimit, detail });
            } else if game.line.pass_if_forced() {
                continue;
            }
            let (answer, used) = players[side.index()].think(&game.line, &clocks);
            game.thought[side.index()] += used;
            answer.and_then(|text| play_answer(&mut game.line, &text)).map_err(|fault| (side, fault))?;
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
        let player =
            RunningEngine::start(&self.settings.engines[entrant], self.settings, opening.spec(), self.stop)?;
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
