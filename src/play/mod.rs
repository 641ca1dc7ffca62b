//! A person against the engine, or two people, in the terminal.

mod commands;
mod history;
mod moves;
mod prompt;
mod study;
mod threats;
mod why;
mod words;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use commands::parse_humans;
use prompt::Prompt;
use qiju_core::game::{Family, Move, Score, Side};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::{write_move, write_moves};
use qiju_core::render::terminal::Marks;
use qiju_core::render::{prose, terminal};
use qiju_core::search::{Clock, Report, TimeControl};
use qiju_core::variant::GameLine;
use qiju_engine::Engine;
use qiju_records::{About, Cause, GameResult};

/// Unless a level is chosen. A set position is a problem, and gets the best defence.
const USUAL_LEVEL: &str = "5";
const PROBLEM_LEVEL: &str = "10";
/// What an answer may be late by.
const MARGIN: Duration = Duration::from_millis(500);
/// More legal moves than this are listed only on request.
const MOST_LISTED: usize = 24;

pub struct Sitting {
    engine: Engine,
    language: Language,
    prompt: Prompt,
    /// Whether a person plays Black, and White.
    is_human: [bool; 2],
    clocks: [Clock; 2],
    /// When the present turn began, if it has been shown.
    turn_began: Option<Instant>,
    /// What a loaded file said, and a result that the board does not show.
    about: Box<About>,
    /// The file that `save` may replace without asking.
    own_file: Option<PathBuf>,
    /// The game with the moves that were taken back.
    furthest: GameLine,
    /// The game as it was last saved, loaded or begun.
    kept: GameLine,
    /// What was typed last and would have dropped the game. Typed again, it does.
    offered: Option<String>,
    is_level_chosen: bool,
    shows_scores: bool,
    has_quit: bool,
}

impl Sitting {
    pub fn new(
        engine: Engine,
        is_human: [bool; 2],
        is_level_chosen: bool,
        control: TimeControl,
        language: Language,
    ) -> io::Result<Self> {
        Ok(Self {
            furthest: engine.line().clone(),
            kept: engine.line().clone(),
            engine,
            language,
            prompt: Prompt::open()?,
            is_human,
            clocks: [Clock::new(control); 2],
            turn_began: None,
            about: Box::default(),
            own_file: None,
            offered: None,
            is_level_chosen,
            shows_scores: false,
            has_quit: false,
        })
    }

    /// Plays until `quit` or the end of the input.
    pub fn run(mut self) -> io::Result<()> {
        self.introduce()?;
        while !self.has_quit {
            let (turn, is_over) = (self.engine.line().position().turn, self.is_over());
            if !is_over && self.engine.line_mut().pass_if_forced() {
                self.tell(message!("play-passes", side = turn.title()))?;
            } else if !is_over && !self.is_human[turn.index()] {
                self.show_turn()?;
                self.engine_moves()?;
            } else {
                self.show_turn()?;
                self.ask()?;
            }
        }
        Ok(())
    }

    fn tell(&self, message: Message) -> io::Result<()> {
        self.prompt.say(message.text(self.language))
    }

    fn is_over(&self) -> bool {
        self.about.result.is_some() || self.engine.line().outcome().is_some()
    }

    fn introduce(&mut self) -> io::Result<()> {
        if !self.is_level_chosen {
            let is_problem = *self.engine.line().start() != self.engine.line().spec().start;
            let level = if is_problem { PROBLEM_LEVEL } else { USUAL_LEVEL };
            self.engine.set_option("level", level).map_err(io::Error::other)?;
        }
        let level = self.engine.options().level.number();
        self.tell(words::welcome(self.engine.line().spec(), self.is_human, level, self.clocks[0].control))
    }

    /// Draws the board once for each turn.
    fn show_turn(&mut self) -> io::Result<()> {
        if self.turn_began.is_none() {
            self.show_board(self.shows_scores)?;
            self.engine.prepare();
            self.turn_began = Some(Instant::now());
        }
        Ok(())
    }

    /// The board alone. `scores` are for the legal moves, the best first.
    fn draw(&self, legal: &[Move], scores: &[(Move, Score)]) -> io::Result<()> {
        let line = self.engine.line();
        let last = line.moves().iter().zip(line.positions()).rfind(|(played, _)| !played.is_pass());
        let board = terminal::draw(line.spec(), line.position(), &Marks { last, legal, scores });
        self.prompt.say(format_args!("\n{board}\n"))
    }

    fn show_board(&mut self, with_scores: bool) -> io::Result<()> {
        let is_asking = !self.is_over() && self.is_human[self.engine.line().position().turn.index()];
        let report = (is_asking && with_scores).then(|| self.best_lines(usize::MAX));
        let scores = Vec::from_iter(report.iter().flat_map(Report::first_moves));
        let (line, language) = (self.engine.line(), self.language);
        let (spec, position) = (line.spec(), line.position());
        let legal = if is_asking { line.legal_moves() } else { Vec::new() };
        self.draw(&legal, &scores)?;
        let row = |side: Side| {
            let (hand, count) = (position.hands[side.index()], position.count(side));
            let men = match spec.family {
                Family::Othello => message!("play-discs", count),
                Family::Folk => message!("play-pieces", count),
            };
            let time = self.clocks[side.index()].time_left().map(|(left, _)| minutes(left));
            vec![
                format!("{} {}", side.symbol(), language.say(side.title())),
                match self.is_human {
                    [true, true] => String::new(),
                    _ if self.is_human[side.index()] => language.say(message!("play-you")),
                    _ => language.say(message!("play-engine")),
                },
                format!("{count:2} {}", language.say(men)),
                if hand > 0 { language.say(message!("play-in-hand", count = hand)) } else { String::new() },
                time.unwrap_or_default(),
            ]
        };
        self.prompt.say(prose::columns(&Side::BOTH.map(row), |_| true))?;
        line.opening()
            .into_iter()
            .try_for_each(|opening| self.tell(message!("play-opening", name = opening.name(language))))?;
        match (self.about.result, line.outcome()) {
            (_, Some(outcome)) => self.tell(words::verdict(outcome.winner, outcome.why())),
            (Some(result), _) => self.tell(words::result(result)),
            _ if report.is_some() => {
                let is_proven = report.is_some_and(|report| report.certainty.is_proof());
                self.tell(if is_proven { message!("play-proven") } else { message!("play-estimates") })?;
                self.prompt.say(prose::scored_moves(&spec.layout, &scores, |score| {
                    words::score(score).text(language)
                }))
            }
            _ if legal.is_empty() || legal.len() > MOST_LISTED => Ok(()),
            _ => self.list_moves(),
        }
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let line = self.engine.line();
        let moves = write_moves(&line.spec().layout, &line.legal_moves()).join(" ");
        self.prompt.say(prose::wrapped(&self.language.say(message!("play-legal-moves", moves))))
    }

    /// What is typed, trimmed; `None` at the end of the input.
    fn read(&mut self, label: Message, offers_moves: bool) -> io::Result<Option<String>> {
        let line = self.engine.line();
        let legal = if offers_moves { line.legal_moves() } else { Vec::new() };
        let typed = self
            .prompt
            .ask(&format!("{}> ", label.text(self.language)), write_moves(&line.spec().layout, &legal))?;
        Ok(typed.map(|typed| typed.trim().to_owned()))
    }

    fn ask(&mut self) -> io::Result<()> {
        let (is_over, turn) = (self.is_over(), self.engine.line().position().turn);
        match self.read(if is_over { message!("play-game-over") } else { turn.title() }, !is_over)? {
            Some(typed) => self.carry_out(&typed),
            None if self.prompt.is_interactive() => self.carry_out("quit"),
            None => self.quit(""),
        }
    }

    fn engine_moves(&mut self) -> io::Result<()> {
        let side = self.engine.line().position().turn;
        let limits = self.engine.limits_on(&self.clocks[side.index()]);
        let chosen =
            self.engine.choose(limits, 1, &|| false, &mut |_| {}).expect("the game is not over").chosen;
        self.make_move(chosen)?;
        let text = write_move(&self.engine.line().spec().layout, &chosen);
        if self.about.result.is_none() {
            self.tell(message!("play-plays", side = side.title(), played = text))
        } else {
            Ok(())
        }
    }

    /// Plays a legal move, unless it comes too late.
    fn make_move(&mut self, played: Move) -> io::Result<()> {
        self.offered = None;
        let side = self.engine.line().position().turn;
        let used = self.turn_began.take().map_or(Duration::ZERO, |began| began.elapsed());
        let clock = &mut self.clocks[side.index()];
        let is_late = clock.allowance(MARGIN).is_some_and(|allowed| used > allowed);
        clock.spend(used);
        if is_late {
            self.about.result = Some(GameResult::by(Some(!side), Cause::Time));
            return Ok(());
        }
        let least = clock.control.least;
        // A script has no use for a decent pause.
        if let Some(early) = least.checked_sub(used).filter(|_| self.prompt.is_interactive()) {
            if self.is_human[side.index()] {
                self.tell(message!("play-held-back", seconds = least.as_secs_f32()))?;
            }
            std::thread::sleep(early);
        }
        self.engine.line_mut().play(played).map_err(io::Error::other)
    }
}

fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
