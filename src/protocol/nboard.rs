//! Version 2 of the protocol of NBoard, an Othello GUI.

use std::time::{Duration, Instant};

use qiju_core::game::{Family, Move, Score, Side, UNIT};
use qiju_core::notation::{ParseError, excerpt, parse_move, write_move};
use qiju_core::search::{Certainty, Clock, Goal, Limits, Report, Stop};
use qiju_core::variant::{GameLine, RulesError};
use qiju_engine as engine;
use qiju_engine::Engine;
use qiju_records::{Record, RecordReader, ggf_seconds};
use qiju_review as review;
use qiju_review::{Effort, for_black};

use super::{Input, Output, Since, split_command};

/// A search solves the game this many moves beyond its depth, but only from so many empty squares.
const SOLVES_BEYOND: u32 = 8;
const SOLVES_FROM: u32 = 24;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{command}: expected a whole number, found {}", excerpt(.found))]
    NoNumber { command: &'static str, found: String },
    #[error("set game: expected a game in GGF")]
    NoGame,
    #[error("NBoard plays only Othello")]
    NotOthello,
    #[error("{}", .0.cause)]
    NoMove(#[from] ParseError),
    #[error(transparent)]
    Record(Box<dyn std::error::Error>),
    #[error(transparent)]
    Engine(#[from] engine::Error),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

struct NBoard<'a> {
    engine: Engine,
    output: &'a Output,
    /// Whom a draw favours: 1 for Black, -1 for White.
    draws_to: Score,
    clocks: [Option<GgfClock>; 2],
}

/// In seconds. What is left may be negative.
#[derive(Clone, Copy)]
struct GgfClock {
    left: f64,
    increment: f64,
}

impl GgfClock {
    /// From `MAIN/INCREMENT/EXTENSION`. An increment with conditions, after a comma, is not counted on.
    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('/');
        let left = ggf_seconds(parts.next()?.split(',').next()?).filter(|&main| main > 0.0)?;
        Some(Self { left, increment: parts.next().and_then(ggf_seconds).unwrap_or(0.0) })
    }

    fn after(self, used: f64) -> Self {
        Self { left: self.left - used + self.increment, ..self }
    }
}

pub fn is_stop(line: &str) -> bool {
    split_command(line).0 == "ping"
}

pub fn serve(engine: Engine, input: &Input, output: &Output) {
    let mut session = NBoard { engine, output, draws_to: 0, clocks: [None; 2] };
    while let Some((line, since)) = input.next_line().filter(|_| !output.is_closed()) {
        let done = match line.as_deref().map(split_command) {
            Ok((name, _)) if name == "quit" => break,
            Ok((name, arguments)) => {
                // `learn` and `analyze` go back through the game.
                let game = session.engine.line().clone();
                match Engine::contain_panic(|| session.carry_out(&name, arguments, &since)) {
                    Ok(done) => done.map_err(|error| error.to_string()),
                    Err(panicked) => {
                        session.engine.follow(game);
                        Err(panicked.to_string())
                    }
                }
            }
            Err(bad) => Err(bad.error.to_string()),
        };
        // The protocol has no way to refuse, but the GUI shows a status.
        if let Err(cause) = done {
            output.say(format_args!("status error: {}", cause.replace(char::is_control, " ")));
        }
    }
}

fn number<T: std::str::FromStr>(command: &'static str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::NoNumber { command, found: text.to_owned() })
}

fn name(line: &GameLine, named: &Move) -> String {
    if named.is_pass() { "PA".to_owned() } else { write_move(&line.spec().layout, named).to_uppercase() }
}

fn discs(score: Score) -> String {
    format!("{:.2}", f64::from(score) / f64::from(UNIT))
}

impl<'a> NBoard<'a> {
    fn carry_out(&mut self, command: &str, arguments: &str, since: &Since) -> Result<(), Error> {
        let output = self.output;
        let stop = || since.stop_arrived() || since.client_left() || output.is_closed();
        match (command, split_command(arguments)) {
            ("nboard", _) => output.say("set myname qiju"),
            ("ping", _) => output.say(format_args!("pong {}", number::<i64>("ping", arguments).unwrap_or(0))),
            ("set", (what, value)) => self.set(&what, value)?,
            ("move", _) => self.play(arguments)?,
            ("go", _) => self.go(&stop),
            ("hint", _) => {
                self.hint(if arguments.is_empty() { 1 } else { number("hint", arguments)? }, &stop)
            }
            ("learn", _) => self.learn(&stop)?,
            ("analyze", _) => self.analyze(&stop),
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, what: &str, value: &str) -> Result<(), Error> {
        match what {
            "depth" => self.engine.set_option("depth", value)?,
            "contempt" => self.draws_to = number::<i32>("contempt", value)?.signum(),
            "game" => {
                let mut games = RecordReader::of_bytes("game", value, self.engine.line().variant().clone());
                let record = games.next().ok_or(Error::NoGame)?.into_record();
                self.set_game(record.map_err(|cause| Error::Record(cause.into()))?)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn set_game(&mut self, record: Record) -> Result<(), Error> {
        if record.line.spec().family != Family::Othello {
            return Err(Error::NotOthello);
        }
        self.clocks = Side::BOTH.map(|side| {
            let own = format!("T{}", side.initial());
            let clock = record.about.extras.iter().find(|extra| extra.name == "TI" || extra.name == own)?;
            let own_moves = record.moves().filter(|&(mover, ..)| mover == side);
            Some(
                own_moves
                    .filter_map(|(.., note)| note.seconds)
                    .fold(GgfClock::parse(&clock.values[0])?, GgfClock::after),
            )
        });
        self.engine.follow(record.line);
        Ok(())
    }

    /// `text` is the move, its score and its seconds, between slashes.
    fn play(&mut self, text: &str) -> Result<(), Error> {
        let (mut parts, line) = (text.split(['/', ' ']), self.engine.line_mut());
        let played = parse_move(&line.spec().layout, parts.next().unwrap_or_default())?;
        line.play_all([played])?;
        let mover = !line.position().turn;
        if let (Some(clock), Some(used)) =
            (&mut self.clocks[mover.index()], parts.nth(1).and_then(ggf_seconds))
        {
            *clock = clock.after(used);
        }
        Ok(())
    }

    fn effort(&self) -> Effort {
        let limits = self.engine.limits();
        Effort {
            limits,
            exact_empties: limits.depth.map_or(0, |depth| (depth + SOLVES_BEYOND).min(SOLVES_FROM)),
        }
    }

    fn limits(&self) -> Limits {
        let Effort { limits, exact_empties } = self.effort();
        let is_solvable = self.engine.line().empties().is_some_and(|empties| empties <= exact_empties);
        Limits { depth: limits.depth.filter(|_| !is_solvable), ..limits }
    }

    /// Sends a search's lines as they come. A draw that it sees to the end counts as one disc for whom it favours.
    fn reporter(&self) -> impl FnMut(&Report) + use<'a> {
        let (output, line, draws_to) = (self.output, self.engine.line().clone(), self.draws_to);
        move |report| {
            let depth = match report.certainty {
                Certainty::Heuristic => report.depth.to_string(),
                Certainty::Selective(selectivity) => format!("{}%", selectivity.percent()),
                Certainty::Sign => "100%W".to_owned(),
                Certainty::Exact => "100%".to_owned(),
            };
            for found in report.lines.iter().filter(|found| !found.moves.is_empty()) {
                let is_draw = found.score == 0 && report.certainty != Certainty::Heuristic;
                let score =
                    if is_draw { for_black(line.position().turn, draws_to * UNIT) } else { found.score };
                let moves: Vec<_> = found.moves.iter().map(|shown| name(&line, shown)).collect();
                output.say(format_args!("search {} {} 0 {depth}", moves.join("-"), discs(score)));
            }
            output.say(format_args!("nodestats {} {:.3}", report.nodes, report.elapsed.as_secs_f64()));
        }
    }

    fn go(&mut self, stop: Stop) {
        let (started, mut limits, mut report) = (Instant::now(), self.limits(), self.reporter());
        // NBoard lets a game go on when a flag has fallen.
        if let Some(clock) = self.clocks[self.engine.line().position().turn.index()] {
            let left = if clock.left > 0.0 { clock.left } else { 1.0 };
            let [left, increment] = [left, clock.increment].map(Duration::from_secs_f64);
            limits = limits.tightest(Clock::fischer_limits(left, increment, self.engine.moves_to_go()));
        }
        self.output.say("status thinking");
        let choice = self.engine.choose(limits, 1, stop, &mut report);
        let chosen = name(self.engine.line(), &choice.map_or(Move::PASS, |choice| choice.chosen));
        let score = choice.and_then(|choice| choice.score).map(discs).unwrap_or_default();
        self.output.say(format_args!("=== {chosen}/{score}/{:.3}", started.elapsed().as_secs_f64()));
    }

    fn hint(&mut self, lines: usize, stop: Stop) {
        let (limits, mut report) = (self.limits(), self.reporter());
        self.output.say("status analysing");
        self.engine.search(Goal::Best, limits, lines, stop, &mut report);
        self.output.say("status");
    }

    fn learn(&mut self, stop: Stop) -> Result<(), Error> {
        let output = self.output;
        self.engine.learn(self.engine.limits(), stop, &mut |ply| {
            output.say(format_args!("status learning move {}", ply + 1))
        });
        let saved = self.engine.save_book();
        output.say("learned");
        Ok(saved?)
    }

    fn analyze(&mut self, stop: Stop) {
        let (output, game, effort) = (self.output, self.engine.line().clone(), self.effort());
        output.say("status analysing the game");
        review::judge(&mut self.engine, &game, effort, stop, &mut |moves, score| {
            output.say(format_args!("analysis {moves} {}", discs(score)));
        });
        output.say("status");
    }
}

#[cfg(test)]
mod tests {
    use super::GgfClock;

    #[test]
    fn a_clock_gains_its_increment_unless_that_has_conditions() {
        let left = |text| GgfClock::parse(text).map(|clock| clock.after(4.0).left);
        assert_eq!(
            ["1:00/0:05/2:00", "1:00//2:00", "1:00,N0/5,N0", "0/5"].map(left),
            [Some(61.0), Some(56.0), Some(56.0), None]
        );
    }
}
