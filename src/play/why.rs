//! `why`: a solved position played out, the winning plan against the best defence.

use std::io;
use std::time::Duration;

use qiju_core::game::{Family, Score};
use qiju_core::language::message;
use qiju_core::notation::write_move;
use qiju_core::search::{Certainty, Goal, Limits, Report};
use qiju_core::variant::GameLine;

use super::words::Standing;
use super::{Sitting, words};

/// For the proof of a position, unless the engine has limits of its own.
const PATIENCE: Duration = Duration::from_secs(5);

/// The proof of one position.
struct Step {
    /// With every move, if all could be proven.
    report: Report,
    standing: Standing,
}

impl Sitting {
    fn prove(&mut self) -> Option<Step> {
        let line = self.engine.line();
        // A folk game's solver would stop to build large tables.
        let goal = if line.spec().family == Family::Othello { Goal::Solve } else { Goal::Best };
        let (choices, given) = (line.legal_moves().len(), self.engine.options().limits);
        let patient =
            if given == Limits::default() { Limits { time: Some(PATIENCE), ..given } } else { given };
        self.engine.at_full_strength(|engine| {
            engine.prepare_tables();
            let usual = engine.limits();
            let mut exact = |limits, lines| {
                let report = engine.search(goal, limits, lines, &|| false, &mut |_| {});
                (report.certainty == Certainty::Exact).then_some(report)
            };
            let best = exact(patient, 1)?;
            if choices == 1 {
                return Some(Step { report: best, standing: Standing::Forced });
            }
            let has_result = |(_, score): &(_, Score)| score.signum() == best.score().signum();
            Some(match exact(usual, usize::MAX) {
                Some(all) => Step {
                    standing: Standing::Among(all.first_moves().filter(has_result).count()),
                    report: all,
                },
                None => Step { report: best, standing: Standing::Unknown },
            })
        })
    }

    pub(super) fn why(&mut self, _: &str) -> io::Result<()> {
        let game = self.engine.line().clone();
        if game.outcome().is_some() {
            return self.tell(message!("play-is-over"));
        }
        // A proof is about the position, however the game came to it.
        *self.engine.line_mut() = GameLine::starting_at(game.variant().clone(), *game.position());
        let first = self.prove();
        let walked = first.map(|first| self.walk(first));
        *self.engine.line_mut() = game;
        match walked.transpose()? {
            None => self.tell(message!("why-not-solved")),
            Some(()) => self.tell(message!("why-back")).and_then(|()| self.show_board(false)),
        }
    }

    /// Goes on until the game ends or the player has seen enough.
    fn walk(&mut self, mut step: Step) -> io::Result<()> {
        self.tell(message!("why-how-to-walk"))?;
        while self.take(&step)? {
            if let Some(outcome) = self.engine.line().outcome() {
                self.draw(&[], &[])?;
                return self.tell(words::verdict(outcome.winner, outcome.why()));
            }
            let Some(next) = self.prove() else { return self.tell(message!("why-not-solved")) };
            step = next;
        }
        Ok(())
    }

    /// Shows a step, and plays its move or the one that is typed. False if the player leaves instead.
    fn take(&mut self, Step { report, standing }: &Step) -> io::Result<bool> {
        let line = self.engine.line();
        let (side, best) = (line.position().turn, report.best().expect("the game is not over"));
        self.draw(&[], &Vec::from_iter(report.first_moves()))?;
        self.tell(words::proven(line.spec().family, side, report.score()))?;
        self.prompt.say(self.told_line(&report.lines[0], report.certainty))?;
        self.tell(words::reason(side, &write_move(&line.spec().layout, &best), report.score(), standing))?;
        let played = loop {
            let Some(typed) = self.read(message!("command-why"), true)? else { return Ok(false) };
            match self.legal_move(&typed) {
                _ if typed.is_empty() => break best,
                Ok(played) => break played,
                Err(Some(objection)) => self.tell(objection)?,
                Err(None) => return Ok(false),
            }
        };
        self.engine.line_mut().play(played).map(|()| true).map_err(io::Error::other)
    }
}
