//! `why`: a solved position played out, the winning plan against the best defence.

use std::io;
use std::time::Duration;

use qiju_core::game::{Family, Score, plies_to_end};
use qiju_core::language::message;
use qiju_core::notation::write_move;
use qiju_core::search::{Certainty, Goal, Limits, Line, Report};
use qiju_core::variant::{GameLine, is_built_in, solution};
use qiju_engine::Engine;

use super::words::Standing;
use super::{Sitting, threats, words};

/// For the proof of a position, unless the engine has limits of its own.
const PATIENCE: Duration = Duration::from_secs(5);
/// For more than that in a folk game, where most moves are either known at once or not at all.
const GLANCE: Duration = Duration::from_millis(300);

/// The proof of one position.
struct Step {
    /// With every move, if all could be proven.
    report: Report,
    standing: Standing,
}

impl Step {
    /// What is left of the proof once its best move is played, if its line goes on.
    fn rest(&self) -> Option<Self> {
        let Line { score, moves } = &self.report.lines[0];
        let score = plies_to_end(*score).map_or(-score, |_| -score - score.signum());
        let lines = vec![Line { score, moves: moves.get(1..).filter(|rest| !rest.is_empty())?.to_vec() }];
        Some(Self { report: Report { lines, ..self.report }, standing: Standing::Unknown })
    }
}

impl Sitting {
    /// What is `known` already spares a search that might prove nothing.
    fn prove(&mut self, known: Option<Step>) -> Option<Step> {
        let line = self.engine.line();
        // A folk game's solver would stop to build large tables.
        let goal = if line.spec().family == Family::Othello { Goal::Solve } else { Goal::Best };
        let (choices, given) = (line.legal_moves().len(), self.engine.options().limits);
        let patient =
            if given == Limits::default() { Limits { time: Some(PATIENCE), ..given } } else { given };
        self.engine.at_full_strength(|engine| {
            if !engine.is_digested() {
                engine.prepare_tables();
            }
            let stored = || Some(Step { report: engine.stored_proof()?, standing: Standing::Unknown });
            let known = known.or_else(stored).filter(|known| known.report.best().is_some());
            let brief = if goal == Goal::Best {
                given.tightest(Limits { time: Some(GLANCE), ..given })
            } else {
                engine.limits()
            };
            let mut proven = |limits, lines| {
                let report = engine.search(goal, limits, lines, &|| false, &mut |_| {});
                let is_enough =
                    report.certainty == Certainty::Exact || goal == Goal::Best && report.certainty.is_proof();
                is_enough.then_some(report)
            };
            let best = proven(if known.is_some() { brief } else { patient }, 1)
                .or(known.map(|known| known.report))?;
            if choices == 1 {
                return Some(Step { report: best, standing: Standing::Forced });
            }
            let has_result = |(_, score): &(_, Score)| score.signum() == best.score().signum();
            Some(match proven(brief, usize::MAX) {
                Some(all) => Step {
                    standing: Standing::Among(all.first_moves().filter(has_result).count()),
                    report: all,
                },
                None => Step { report: best, standing: Standing::Unknown },
            })
        })
    }

    /// Says what is known of the game, and what would prove the position.
    fn give_up(&mut self) -> io::Result<()> {
        self.tell(message!("why-not-solved"))?;
        let spec = self.engine.line().spec();
        let known = solution(spec)
            .filter(|_| is_built_in(spec))
            .map(|known| message!("why-known", value = known.in_words()));
        let advice =
            self.engine.at_full_strength(Engine::advice).map(|advice| message!("why-advice", advice));
        known.into_iter().try_for_each(|known| self.tell(known))?;
        // Not wrapped, so that the command can be copied.
        advice.into_iter().try_for_each(|advice| self.prompt.say(self.language.say(advice)))
    }

    pub(super) fn why(&mut self, _: &str) -> io::Result<()> {
        let game = self.engine.line().clone();
        if game.outcome().is_some() {
            return self.tell(message!("play-is-over"));
        }
        // A proof is about the position, however the game came to it.
        *self.engine.line_mut() = GameLine::starting_at(game.variant().clone(), *game.position());
        let walked = match self.prove(None) {
            Some(first) => self.walk(first).map(|()| true),
            None => self.give_up().map(|()| false),
        };
        *self.engine.line_mut() = game;
        if walked? { self.tell(message!("why-back")).and_then(|()| self.show_board(false)) } else { Ok(()) }
    }

    /// Goes on until the game ends or the player has seen enough.
    fn walk(&mut self, mut step: Step) -> io::Result<()> {
        self.tell(message!("why-how-to-walk"))?;
        while self.take(&step)? {
            if let Some(outcome) = self.engine.line().outcome() {
                self.draw(&[], &[])?;
                return self.tell(words::verdict(outcome.winner, outcome.why()));
            }
            let is_followed = self.engine.line().moves().last().copied() == step.report.best();
            let Some(next) = self.prove(step.rest().filter(|_| is_followed)) else { return self.give_up() };
            step = next;
        }
        Ok(())
    }

    /// Shows a step, and plays its move or the one that is typed. False if the player leaves instead.
    fn take(&mut self, Step { report, standing }: &Step) -> io::Result<bool> {
        let line = self.engine.line();
        let (side, best) = (line.position().turn, report.best().expect("the game is not over"));
        let remarks = threats::remarks(line.variant(), line.position(), best);
        self.draw(&[], &Vec::from_iter(report.first_moves()))?;
        self.tell(words::proven(line.spec().family, side, report.score()))?;
        self.prompt.say(self.told_line(&report.lines[0], report.certainty))?;
        self.tell(words::reason(side, &write_move(&line.spec().layout, &best), report.score(), standing))?;
        remarks.into_iter().try_for_each(|remark| self.tell(remark))?;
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
