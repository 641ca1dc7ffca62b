//! The Universal Game Interface: UCI for any game, with queries in place of a referee.

use std::sync::Arc;
use std::time::Duration;

use qiju_core::game::{Layout, Move, UNIT, plies_to_end};
use qiju_core::notation::{excerpt, write_move, write_moves};
use qiju_core::search::{Clock, Goal, Limits, MAX_DEPTH, Report};
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, find_game};

use super::input::Line;
use super::{Input, Output, Since, split_command};

const COMMANDS: [&str; 9] =
    ["ugi", "isready", "setoption", "uginewgame", "position", "go", "stop", "query", "quit"];
/// A year, in milliseconds: longer than any clock, and safe to add and multiply.
const LONGEST: i64 = 365 * 24 * 3_600_000;

type Done = Result<(), Box<dyn std::error::Error>>;

struct Ugi<'a> {
    engine: Engine,
    output: &'a Output,
    lines: usize,
}

pub fn is_stop(line: &str) -> bool {
    split_command(line).0 == "stop"
}

pub fn serve(mut engine: Engine, input: &Input, output: &Output) {
    // A runner brings its own openings.
    engine.set_option("book", "false").expect("that is an option");
    let mut session = Ugi { engine, output, lines: 1 };
    while let Some((line, since)) = input.next_line().filter(|_| !output.is_closed()) {
        let done = match line.as_deref().map(split_command) {
            Ok((name, _)) if name == "quit" => break,
            Ok((name, arguments)) => Engine::contain_panic(|| session.carry_out(&name, arguments, &since))
                .unwrap_or_else(|panicked| {
                    complain(output, &panicked);
                    // The client waits for these, whatever happens.
                    match name.as_str() {
                        "go" => output.say("bestmove 0000"),
                        "isready" => output.say("readyok"),
                        _ => {}
                    }
                    Ok(())
                }),
            Err(bad) => Err(bad.error.clone().into()),
        };
        if let Err(cause) = done {
            complain(output, &cause);
        }
    }
}

fn complain(output: &Output, cause: &dyn ToString) {
    output.say(format_args!("info string error: {}", cause.to_string().replace(char::is_control, " ")));
}

/// What stands before and after the word `keyword`.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let found = text.split_whitespace().find(|word| word.eq_ignore_ascii_case(keyword));
    let at = found.map_or(text.len(), |word| nom::Offset::offset(text, word));
    (text[..at].trim(), text[at + found.map_or(0, str::len)..].trim())
}

impl Ugi<'_> {
    fn carry_out(&mut self, command: &str, arguments: &str, since: &Since) -> Done {
        match command {
            "ugi" => self.introduce(),
            "isready" => {
                self.engine.prepare();
                self.engine.prepare_tables();
                self.output.say("readyok");
            }
            "setoption" => self.set_option(arguments)?,
            "uginewgame" => self.engine.set_line(GameLine::new(self.engine.line().variant().clone())),
            "position" => self.position(arguments)?,
            "go" => self.go(arguments, since),
            "query" => self.query(arguments)?,
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        let (game, options) = (&self.engine.line().spec().id, self.engine.options());
        self.output.say(format_args!(
            "id name qiju {}\nid author the qiju project\n\
             option name Game type string default {game}\n\
             option name Threads type spin default {} min 1 max 256\n\
             option name Hash type spin default {} min 1 max 1048576\n\
             option name Level type spin default {} min 1 max 10\n\
             option name MultiPV type spin default 1 min 1 max 1000\n\
             option name OwnBook type check default false\n\
             option name Selectivity type combo default {} var 73 var 87 var 95 var 99 var 100\n\
             option name Tables type string default <empty>\n\
             option name Seed type string default <empty>\nugiok",
            env!("CARGO_PKG_VERSION"),
            options.threads,
            options.hash_mib,
            options.level.number(),
            options.selectivity.percent(),
        ));
    }

    fn set_option(&mut self, arguments: &str) -> Done {
        let (name, value) = split_at_word(split_at_word(arguments, "name").1, "value");
        match (name.to_ascii_lowercase().as_str(), value) {
            ("tables" | "seed", "" | "<empty>") => {}
            ("game", _) => self.engine.follow(GameLine::new(Arc::new(find_game(value)?))),
            ("multipv", _) => self.lines = value.parse().map_err(|_| "MultiPV: expected a whole number")?,
            ("ownbook", _) => self.engine.set_option("book", value)?,
            _ => self.engine.set_option(name, value)?,
        }
        Ok(())
    }

    fn position(&mut self, arguments: &str) -> Done {
        let (start, moves) = split_at_word(arguments, "moves");
        let variant = Arc::clone(self.engine.line().variant());
        let start = match split_command(start) {
            (kind, "") if kind == "startpos" => variant.spec().start,
            (kind, text) if kind == "fen" => variant.parse_position(text)?,
            _ => return Err(format!("position: expected startpos or fen, found {}", excerpt(start)).into()),
        };
        let mut line = GameLine::starting_at(variant, start);
        line.play_text(moves)?;
        self.engine.follow(line);
        Ok(())
    }

    /// Player 1 is the side that moves first at the game's start.
    fn is_first_players_turn(&self) -> bool {
        self.engine.line().position().turn == self.engine.line().spec().start.turn
    }

    fn query(&self, question: &str) -> Done {
        let line = self.engine.line();
        let answer =
            match (question.to_ascii_lowercase().as_str(), line.outcome().map(|outcome| outcome.winner)) {
                ("p1turn", _) => &self.is_first_players_turn().to_string(),
                ("gameover", end) => &end.is_some().to_string(),
                ("result", None) => "none",
                ("result", Some(None)) => "draw",
                ("result", Some(Some(winner))) if winner == line.spec().start.turn => "p1win",
                ("result", _) => "p2win",
                _ => {
                    return Err(format!(
                        "query: expected p1turn, gameover or result, found {}",
                        excerpt(question)
                    )
                    .into());
                }
            };
        self.output.say(format_args!("response {answer}"));
        Ok(())
    }

    /// A limit that cannot be read is left out, since the client waits for a move whatever it sent.
    fn limits(&self, words: &[String]) -> Limits {
        let number = |name: &str| {
            let text = &words.windows(2).find(|pair| pair[0] == name)?[1];
            let complain = |_: &_| {
                self.output.say(format_args!("info string error: {name}: {} is not a number", excerpt(text)))
            };
            text.parse::<i64>().inspect_err(complain).ok().map(|number| number.max(0))
        };
        let time = |name: &str| number(name).map(|time| Duration::from_millis(time.min(LONGEST) as u64));
        let mut limits = Limits {
            depth: number("depth").map(|depth| depth.clamp(1, MAX_DEPTH.into()) as u32),
            nodes: number("nodes").map(|nodes| nodes as u64),
            ..time("movetime").map(Clock::move_limits).unwrap_or_default()
        };
        let player = if self.is_first_players_turn() { "p1" } else { "p2" };
        if let Some(left) = time(&format!("{player}time")) {
            let moves =
                number("movestogo").map_or(self.engine.moves_to_go(), |moves| moves.clamp(1, 1000) as u32);
            limits = limits.tightest(Clock::fischer_limits(
                left,
                time(&format!("{player}inc")).unwrap_or_default(),
                moves,
            ));
        }
        if limits == Limits::default() {
            self.engine.limits()
        } else {
            limits.tightest(self.engine.options().limits)
        }
    }

    fn go(&mut self, arguments: &str, since: &Since) {
        let words: Vec<_> = arguments.split_whitespace().map(str::to_ascii_lowercase).collect();
        let (output, variant) = (self.output, self.engine.line().variant().clone());
        let (layout, is_endless) = (&variant.spec().layout, words.iter().any(|word| word == "infinite"));
        let handle = |line: &Line| match line.as_deref().map(|text| split_command(text).0) {
            Ok(name) if name == "isready" => {
                output.say("readyok");
                true
            }
            name => name.is_ok_and(|name| !COMMANDS.contains(&name.as_str())),
        };
        let stop = || {
            let is_wanted = since.handle_early(handle);
            since.stop_arrived() || since.client_left() || output.is_closed() || (is_endless && is_wanted)
        };
        let mut report = |report: &Report| tell(output, layout, report);
        let best = if is_endless {
            let best =
                self.engine.search(Goal::Best, Limits::default(), self.lines, &stop, &mut report).best();
            while !stop() {
                std::thread::sleep(Duration::from_millis(1));
            }
            best
        } else {
            let choice = self.engine.choose(self.limits(&words), self.lines, &stop, &mut report);
            if let Some(unsearched) = choice.filter(|choice| choice.is_from_book || choice.score.is_none()) {
                output.say(if unsearched.is_from_book {
                    "info string from the book"
                } else {
                    "info string the only move"
                });
            }
            choice.map(|choice| choice.chosen)
        };
        output.say(format_args!(
            "bestmove {}",
            best.as_ref().map_or("0000".into(), |best: &Move| write_move(layout, best))
        ));
    }
}

fn tell(output: &Output, layout: &Layout, Report { lines, depth, nodes, elapsed, .. }: &Report) {
    let (time, speed) = (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
    for (rank, line) in (1..).zip(lines) {
        let score = match plies_to_end(line.score) {
            Some(plies) => format!("mate {}", line.score.signum() * plies.div_ceil(2) as i32),
            None => format!("cp {}", line.score * 100 / UNIT),
        };
        let moves = write_moves(layout, &line.moves).join(" ");
        output.say(format_args!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {moves}"
        ));
    }
}
