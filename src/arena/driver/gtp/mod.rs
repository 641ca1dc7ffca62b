//! The controller's side of GTP.

mod connection;
mod dialect;
mod timing;

use connection::Connection;
use dialect::Dialect;
use qiju_core::game::{Family, Spec};
use qiju_core::notation::write_move;
use qiju_core::search::Clock;
use qiju_core::variant::{GameLine, othello_of_size};

use super::channel::{Channel, Wait};
use super::{Answer, Briefing, Controller, Fault, Offer};
use crate::arena::Entrant;
use crate::arena::names::Identity;
use crate::arena::record::Ending;
use crate::arena::thought::Thought;

/// An opening goes out in parts of this many moves, which any pipe holds.
const MOVES_IN_WRITE: usize = 64;

pub struct Gtp<'a> {
    connection: Connection<'a>,
    dialect: Dialect,
    entrant: &'a Entrant,
    /// How many of the game's moves the engine knows.
    heard: usize,
}

impl<'a> Gtp<'a> {
    /// `game` is the id or the path of `spec`.
    pub fn start(
        channel: Channel<'a>,
        entrant: &'a Entrant,
        game: &str,
        spec: &Spec,
        briefing: &mut Briefing,
    ) -> Result<Self, Fault> {
        let mut connection = Connection::new(channel);
        let dialect = Dialect::learn(&mut connection, &entrant.command)?;
        let mut gtp = Self { connection, dialect, entrant, heard: 0 };
        gtp.limit_memory();
        gtp.choose_game(game, spec)?;
        gtp.set_options(briefing);
        gtp.set_time_control(briefing)?;
        entrant.setup.iter().for_each(|command| gtp.connection.tell(command.clone()));
        gtp.connection.flush()?;
        Ok(gtp)
    }

    /// An engine may fill its table as a game is set, so it first hears what it will need of it.
    fn limit_memory(&mut self) {
        for name in
            ["hash", "depth", "nodes", "level"].into_iter().filter(|_| self.dialect.knows("set_option"))
        {
            self.entrant
                .option(name)
                .into_iter()
                .for_each(|value| self.connection.offer(format!("set_option {name} {value}")));
        }
    }

    /// An engine without `set_game` is taken to play the right game already.
    fn choose_game(&mut self, game: &str, spec: &Spec) -> Result<(), Fault> {
        let size = spec.layout.size();
        if self.dialect.knows("set_game") {
            let by_name = format!("set_game {game}");
            let is_plain_othello =
                othello_of_size(size.into()).is_some_and(|game| game.spec().is_same_game(spec));
            if !is_plain_othello {
                self.connection.tell(by_name);
            } else if self.connection.ask(&by_name)?.is_err() {
                self.connection.tell("set_game Othello".into());
            }
        }
        if spec.family == Family::Othello && self.dialect.knows("boardsize") {
            self.connection.tell(format!("boardsize {size}"));
        }
        Ok(())
    }

    fn set_options(&mut self, briefing: &mut Briefing) {
        let options = &self.entrant.options;
        if !self.dialect.knows("set_option") {
            return briefing.leave_out("it has no set_option", options.keys());
        }
        // Engines that share a machine must not take each other's cores.
        if !self.entrant.sets("threads") {
            self.connection.offer("set_option threads 1".into());
        }
        options.iter().for_each(|(name, value)| self.connection.tell(format!("set_option {name} {value}")));
    }

    fn set_time_control(&mut self, briefing: &mut Briefing) -> Result<(), Fault> {
        let control = self.dialect.timing.rounded(briefing.time_control);
        briefing.round_time_control(control);
        // Told of a clock, an engine keeps time back for lag; here the margin covers that.
        if let Some(most) = control.move_time()
            && self.dialect.knows("set_option")
            && !self.entrant.sets("time")
            && self.connection.ask(&format!("set_option time {}", most.as_secs_f64()))?.is_ok()
        {
            return Ok(());
        }
        if control.is_unlimited() {
            return Ok(());
        } else if !self.dialect.knows("time_settings") {
            briefing.caveats.push(format!(
                "it has no time_settings, but is held to {control}; only its own flags limit it"
            ));
            return Ok(());
        }
        self.connection.tell(self.dialect.timing.announcement(control));
        Ok(())
    }

    /// Queues the moves that the engine has not heard.
    fn catch_up(&mut self, game: &GameLine) -> Result<(), Fault> {
        let unheard = game.positions().iter().zip(game.moves()).skip(self.heard);
        for (count, (position, played)) in (1..).zip(unheard) {
            if count % MOVES_IN_WRITE == 0 {
                self.connection.flush()?;
            }
            let command = format!("play {} {}", position.turn, write_move(&game.spec().layout, played));
            // Some engines need to hear of a pass, and others refuse it and infer it from the next move.
            if played.is_pass() { self.connection.offer(command) } else { self.connection.tell(command) }
        }
        self.heard = game.moves().len();
        Ok(())
    }
}

impl Controller for Gtp<'_> {
    fn begin(&mut self, opening: &GameLine, seed: u64) -> Result<(), Fault> {
        let (spec, start) = (opening.spec(), opening.start());
        self.connection.tell("clear_board".into());
        if self.dialect.knows("set_option") && !self.entrant.sets("seed") {
            self.connection.offer(format!("set_option seed {seed}"));
        }
        if *start != spec.start {
            let cause = "it has no set_position, so its openings must be moves from the start";
            let command = self.dialect.set_position(spec, start);
            self.connection.tell(command.ok_or_else(|| Fault::new(Ending::Refusal, cause))?);
        }
        self.heard = 0;
        self.catch_up(opening)?;
        self.connection.flush()
    }

    fn choose(&mut self, game: &GameLine, clocks: &[Clock; 2], wait: Wait) -> Result<Answer, Fault> {
        let side = game.position().turn;
        self.catch_up(game)?;
        if self.dialect.knows("time_left") {
            let reminders = self.dialect.timing.reminders(side, &clocks[side.index()]);
            reminders.into_iter().for_each(|command| self.connection.offer(command));
        }
        // It plays the move that it generates.
        self.heard += 1;
        let sequel = self.dialect.knows("last_search").then_some("last_search");
        let (text, found) = self.connection.demand(format!("genmove {side}"), sequel, wait)?;
        let mut thought = Thought::default();
        thought.hear(&Vec::from_iter(found.split_whitespace()));
        Ok(Answer { text, thought })
    }

    fn option(&self, _name: &str) -> Offer {
        if self.dialect.knows("set_option") { Offer::Takes } else { Offer::Lacks }
    }

    fn identity(&mut self) -> Result<Identity, Fault> {
        let version = self.connection.ask("version")?.unwrap_or_default();
        Ok(Identity { name: self.dialect.name.clone(), version })
    }

    fn quit(self: Box<Self>) {
        self.connection.quit();
    }
}
