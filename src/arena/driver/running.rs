//! An engine that is set up for a tournament's game, and plays one game after another.

use std::time::{Duration, Instant};

use qiju_core::game::Spec;
use qiju_core::notation::excerpt;
use qiju_core::search::{Clock, Stop, TimeControl};
use qiju_core::variant::GameLine;

use super::channel::{Channel, Wait};
use super::gtp::Gtp;
use super::nboard::NBoard;
use super::process::Process;
use super::ugi::Ugi;
use super::{Answer, Briefing, Controller, Fault, Offer};
use crate::arena::game_log::GameLog;
use crate::arena::names::Identity;
use crate::arena::record::Ending;
use crate::arena::{Entrant, Protocol, Settings};

pub struct RunningEngine<'a> {
    controller: Box<dyn Controller + 'a>,
    settings: &'a Settings,
    briefing: Briefing,
}

impl<'a> RunningEngine<'a> {
    pub fn start(
        entrant: &'a Entrant,
        settings: &'a Settings,
        spec: &Spec,
        log: &GameLog,
        stop: Stop<'a>,
    ) -> Result<Self, Fault> {
        let process =
            entrant.to_command().and_then(|command| Process::start(command, entrant.label(), log, stop));
        let process = process.map_err(|cause| {
            let program = entrant.command[0].escape_debug();
            let place = entrant.folder.as_ref().map(|folder| format!(" in '{}'", folder.escape_debug()));
            let place = place.unwrap_or_default();
            Fault::new(Ending::Crash, format!("cannot start '{program}'{place}: {cause}"))
        })?;
        let channel = Channel::new(process, entrant.label(), log.clone(), settings.command_timeout());
        let mut briefing = Briefing { time_control: entrant.time_control, caveats: Vec::new() };
        let game = settings.game_file.as_ref().unwrap_or(&spec.id);
        let controller: Box<dyn Controller> = match entrant.protocol {
            Protocol::Gtp => Box::new(Gtp::start(channel, entrant, game, spec, &mut briefing)?),
            Protocol::NBoard => Box::new(NBoard::start(channel, entrant, &mut briefing)?),
            Protocol::Ugi => Box::new(Ugi::start(channel, entrant, game, &mut briefing)?),
        };
        Ok(Self { controller, settings, briefing })
    }

    /// The entrant's time control, as far as this engine can be told it.
    pub fn time_control(&self) -> TimeControl {
        self.briefing.time_control
    }

    pub fn identity(&mut self) -> Result<Identity, Fault> {
        self.controller.identity()
    }

    pub fn option(&self, name: &str) -> Offer {
        self.controller.option(name)
    }

    pub fn caveats(&self) -> &[String] {
        &self.briefing.caveats
    }

    pub fn begin(&mut self, opening: &GameLine, seed: u64) -> Result<(), Fault> {
        self.controller.begin(opening, seed)
    }

    /// Asks for a move, and returns the answer with the time that it took.
    pub fn think(&mut self, game: &GameLine, clocks: &[Clock; 2]) -> (Result<Answer, Fault>, Duration) {
        let allowance = clocks[game.position().turn.index()].allowance(self.settings.margin);
        let started = Instant::now();
        let wait = match allowance {
            Some(allowance) => Wait::from_now(allowance, Ending::Time),
            None => Wait::from_now(self.settings.move_timeout(), Ending::Hang),
        };
        let answer = self.controller.choose(game, clocks, wait);
        let used = started.elapsed();
        let answer = answer.and_then(|answer| match allowance.filter(|&allowance| used > allowance) {
            Some(allowance) => {
                let detail =
                    format!("it took {used:.3?} over {}, and had {allowance:.3?}", excerpt(&answer.text));
                Err(Fault::new(Ending::Time, detail))
            }
            None => Ok(answer),
        });
        (answer, used)
    }

    pub fn quit(self) {
        self.controller.quit();
    }
}
