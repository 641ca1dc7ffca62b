//! The GUI's side of version 2 of NBoard's protocol, which knows only Othello, a depth and a game's clock.

use std::time::{Duration, Instant};

use qiju_core::notation::write_move;
use qiju_core::search::{Clock, TimeControl};
use qiju_core::variant::GameLine;
use qiju_records::{Extra, Format, Lost, Record};

use super::channel::{Channel, Wait};
use super::{Answer, Briefing, Controller, Fault, Offer};
use crate::arena::Entrant;
use crate::arena::names::Identity;
use crate::arena::record::Ending;
use crate::arena::thought::{Thought, number};

/// An engine may count on hearing a depth before it is asked for a move.
const USUAL_DEPTH: &str = "12";

pub struct NBoard<'a> {
    channel: Channel<'a>,
    /// GGF's `TI`, if the game has a main time.
    clock: Option<String>,
    /// What the increment has beyond the whole seconds of `TI`, and how much of that has been earned and not told.
    fraction: Duration,
    owed: Duration,
    name: String,
    pings: u32,
    /// How many of the game's moves the engine knows.
    heard: usize,
    /// What its last move took, until it hears that the move was played.
    last_time: Option<Duration>,
}

/// In whole seconds, since NTest reads a point as the end of the days.
fn ggf_clock(control: TimeControl) -> Option<String> {
    let minutes = |seconds: u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    match (control.main.as_secs(), control.increment.as_secs()) {
        (0, _) => None,
        (main, 0) => Some(minutes(main)),
        (main, increment) => Some(format!("{}/{}", minutes(main), minutes(increment))),
    }
}

fn is_option(name: &str) -> bool {
    ["depth", "contempt"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Takes in the nodes or the depth, if `line` tells them. A depth such as `100%` has no number of plies.
fn hear(thought: &mut Thought, line: &str) {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["nodestats", nodes, ..] => thought.nodes = nodes.parse().ok(),
        ["search", _, _, _, depth, ..] => {
            thought.depth = depth.split('@').next().and_then(|plies| plies.parse().ok())
        }
        _ => {}
    }
}

impl<'a> NBoard<'a> {
    pub fn start(channel: Channel<'a>, entrant: &Entrant, briefing: &mut Briefing) -> Result<Self, Fault> {
        let control = briefing.time_control;
        if control.has_byo_yomi() {
            briefing.caveats.push(format!("NBoard has no time for a move, but it is held to {control}"));
        }
        let main = control.in_whole_seconds().main;
        briefing.round_time_control(TimeControl { main, ..control });
        let fraction = Duration::from_nanos(control.increment.subsec_nanos().into());
        if !fraction.is_zero() {
            briefing.caveats.push(format!(
                "NBoard's increment is in whole seconds, so {fraction:?} is taken off the time of each move instead"
            ));
        }
        let depth = entrant.value_of("depth");
        if depth.is_none() && !entrant.sets("depth") {
            briefing.caveats.push(format!("NBoard needs a depth, so it gets {USUAL_DEPTH}"));
        }
        let is_unknown = |name: &&String| !is_option(name);
        briefing.leave_out("NBoard sets only depth and contempt", entrant.options.keys().filter(is_unknown));

        let mut commands = vec!["nboard 2".to_owned(), format!("set depth {}", depth.unwrap_or(USUAL_DEPTH))];
        commands.extend(entrant.value_of("contempt").map(|contempt| format!("set contempt {contempt}")));
        commands.extend(entrant.setup.iter().cloned());
        let clock = ggf_clock(briefing.time_control);
        let mut nboard = Self {
            channel,
            clock,
            fraction,
            owed: Duration::ZERO,
            name: String::new(),
            pings: 0,
            heard: 0,
            last_time: None,
        };
        nboard.settle(commands)?;
        Ok(nboard)
    }

    /// Sends `commands`, and waits until the engine has dealt with them.
    fn settle(&mut self, mut commands: Vec<String>) -> Result<(), Fault> {
        self.pings += 1;
        let (ping, number) = (format!("ping {}", self.pings), self.pings.to_string());
        commands.push(ping.clone());
        self.channel.send(commands)?;
        let wait = self.channel.patience();
        loop {
            let line = self.channel.receive(&ping, wait)?;
            if line.split_whitespace().eq(["pong", &number]) {
                return Ok(());
            } else if let Some(name) = line.strip_prefix("set myname ") {
                self.name = name.to_owned();
            } else if let Some(cause) = line.strip_prefix("status error:") {
                return Err(Fault::complaint(cause));
            }
        }
    }
}

impl Controller for NBoard<'_> {
    fn begin(&mut self, opening: &GameLine, _seed: u64) -> Result<(), Fault> {
        let mut record = Record::new(opening.clone());
        let clock = |time| Extra { format: Format::Ggf, name: "TI".into(), values: vec![time] };
        record.about.extras.extend(self.clock.clone().map(clock));
        let game = Format::Ggf.write(&record, &mut Lost::default()).map_err(|_| {
            Fault::new(
                Ending::Refusal,
                "NBoard knows only the built-in Othello boards, with no blocked squares",
            )
        })?;
        (self.heard, self.last_time, self.owed) = (opening.moves().len(), None, Duration::ZERO);
        self.settle(vec![format!("set game {}", game.trim())])
    }

    fn choose(&mut self, game: &GameLine, _clocks: &[Clock; 2], wait: Wait) -> Result<Answer, Fault> {
        let (started, mut commands) = (Instant::now(), Vec::new());
        // The first of these is the engine's own move, whose time it takes off its clock.
        for played in &game.moves()[self.heard..] {
            let name = if played.is_pass() { "pa".into() } else { write_move(&game.spec().layout, played) };
            let time = self.last_time.take().map(|time| format!("//{:.3}", time.as_secs_f64()));
            commands.push(format!("move {}{}", name.to_uppercase(), time.unwrap_or_default()));
        }
        self.heard = game.moves().len();
        commands.push("go".into());
        self.channel.send(commands)?;
        let mut thought = Thought::default();
        loop {
            let line = self.channel.receive("go", wait)?;
            let Some(answer) = line.strip_prefix("===") else {
                hear(&mut thought, &line);
                continue;
            };
            let (used, earned) = (started.elapsed(), self.owed + self.fraction);
            (self.last_time, self.owed) = (Some(used.saturating_sub(earned)), earned.saturating_sub(used));
            // A score and a time follow slashes, or in the protocol's own example spaces.
            let mut parts = answer.trim_start().split(|c: char| c == '/' || c.is_whitespace());
            let text = parts.next().unwrap_or_default().to_owned();
            return Ok(Answer { text, thought: Thought { score: parts.next().and_then(number), ..thought } });
        }
    }

    fn option(&self, name: &str) -> Offer {
        if is_option(name) { Offer::Takes } else { Offer::Lacks }
    }

    fn identity(&mut self) -> Result<Identity, Fault> {
        Ok(Identity { name: self.name.clone(), ..Identity::default() })
    }

    fn quit(self: Box<Self>) {
        self.channel.quit();
    }
}
