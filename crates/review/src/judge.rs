//! The searches behind a review. They run from the last move to the first, so that each finds the
//! later ones in the table.

use std::collections::HashSet;

use qiju_core::game::Score;
use qiju_core::search::{Goal, Limits, Line, Report, Stop};
use qiju_core::variant::GameLine;
use qiju_engine::Engine;

use super::scale::{Grade, Scale};
use super::survey::{Choice, Finding, Id, LINE_PLIES, Survey, walk};
use super::{Effort, Review, for_black};

/// Other moves hardly ever turn out best, so their lines are not worth the memory.
const LINES_KEPT: usize = 3;

/// Reviews one game by itself. Tells `progress` Black's score after each number of moves. `None` if it is
/// stopped. The engine is left with `game` as its line.
pub fn judge(
    engine: &mut Engine,
    game: &GameLine,
    effort: Effort,
    stop: Stop,
    progress: &mut dyn FnMut(usize, Score),
) -> Option<Review> {
    survey(engine, game, effort, stop, progress).map(|survey| Review::new(game, &survey))
}

/// The same, for a game that is still to be reconciled with others.
pub fn survey(
    engine: &mut Engine,
    game: &GameLine,
    effort: Effort,
    stop: Stop,
    progress: &mut dyn FnMut(usize, Score),
) -> Option<Survey> {
    engine.set_line(game.clone());
    let survey = Judge { engine, effort, stop, survey: Survey::of(game) }.game(progress);
    *engine.line_mut() = game.clone();
    survey
}

struct Judge<'a> {
    engine: &'a mut Engine,
    effort: Effort,
    stop: Stop<'a>,
    survey: Survey,
}

/// Tables of results prove only the sign, which is all that their scores claim.
fn is_exact(report: &Report) -> bool {
    report.certainty.is_proof()
}

impl Judge<'_> {
    fn game(mut self, progress: &mut dyn FnMut(usize, Score)) -> Option<Survey> {
        let mut findings = Vec::with_capacity(self.engine.line().positions().len());
        for ply in (0..=self.engine.line().moves().len()).rev() {
            self.engine.line_mut().truncate(ply);
            let finding = self.position(findings.last())?;
            progress(ply, for_black(self.engine.line().position().turn, finding.score()));
            findings.push(finding);
        }
        findings.reverse();
        self.survey.findings = findings;
        Some(self.survey)
    }

    fn search(&mut self, limits: Limits, lines: usize) -> Option<Report> {
        self.engine.prepare_tables();
        Some(self.engine.search(Goal::Best, limits, lines, self.stop, &mut |_| {})).filter(|_| !(self.stop)())
    }

    /// `next` is what was found after the move that was played, if there was one.
    fn position(&mut self, next: Option<&Finding>) -> Option<Finding> {
        let line = self.engine.line();
        let (variant, ply) = (line.variant(), line.moves().len());
        let after = variant.successors(line.position()).into_iter();
        let after: Vec<_> = after.map(|(_, after)| self.survey.id(variant, ply + 1, &after)).collect();
        let as_played = after.iter().filter(|&&id| next.is_some_and(|next| next.id == id)).count();
        if next.is_some() && as_played == after.len() {
            return Some(self.finding(&[], next));
        }
        let every = self.search(self.effort.for_every_move(), usize::MAX)?;
        if is_exact(&every) {
            return Some(self.finding(&[&every], next));
        }
        let best =
            self.best_moves(self.effort.for_best_moves(self.engine.line()), &every, next, as_played)?;
        let finding = self.finding(&[&best, &every], next);
        match self.effort.for_second_look(self.engine.line()) {
            Some(limits) if next.is_some_and(|next| self.is_surprising(&finding, &every, next)) => {
                let best = self.best_moves(limits, &best, next, as_played)?;
                Some(self.finding(&[&best, &every], next))
            }
            _ => Some(finding),
        }
    }

    /// As many of the best moves as it takes to have a rival to the one that was played, which
    /// `as_played` moves are the same as. A proof needs no rival.
    fn best_moves(
        &mut self,
        limits: Limits,
        earlier: &Report,
        next: Option<&Finding>,
        as_played: usize,
    ) -> Option<Report> {
        let favours_played = |judge: &Self, report: &Report| {
            next.is_some_and(|next| judge.trace(&report.lines[0], 1) == [next.id])
        };
        if self.effort.solves(self.engine.line()) || !favours_played(self, earlier) {
            let report = self.search(limits, 1)?;
            if !favours_played(self, &report) || is_exact(&report) && next.is_some_and(Finding::is_exact) {
                return Some(report);
            }
        }
        self.search(limits, as_played + 1)
    }

    /// Whether the move that was played loses much more than `every` foresaw. What the search did not
    /// see coming may await the other moves too.
    fn is_surprising(&self, finding: &Finding, every: &Report, next: &Finding) -> bool {
        let scale = Scale(self.engine.line().spec().family);
        let played = every.lines.iter().find(|line| self.trace(line, 1) == [next.id]);
        let foreseen = played.map_or(0.0, |played| scale.loss(every.score(), played.score));
        let loss = scale.loss(finding.score(), -next.score());
        !finding.is_proven && loss - foreseen >= scale.least(Grade::Inaccuracy)
    }

    /// The first `plies` positions of a line from here.
    fn trace(&self, line: &Line, plies: usize) -> Vec<Id> {
        let game = self.engine.line();
        let positions = walk(game.variant(), *game.position(), &line.moves).take(plies);
        positions.map(|position| self.survey.id(game.variant(), game.moves().len() + 1, &position)).collect()
    }

    /// `reports` come deepest first. A move that a deeper one left out is no better than those it has.
    fn finding(&self, reports: &[&Report], next: Option<&Finding>) -> Finding {
        let (mut choices, mut seen, mut ceiling) = (Vec::new(), HashSet::new(), Score::MAX);
        for report in reports {
            for found in &report.lines {
                let line = self.trace(found, if choices.len() < LINES_KEPT { LINE_PLIES } else { 1 });
                if let Some((&next, later)) = line.split_first().filter(|&(&first, _)| seen.insert(first)) {
                    ceiling = ceiling.min(found.score);
                    choices.push(Choice {
                        next,
                        later: later.into(),
                        score: ceiling,
                        is_exact: is_exact(report),
                    });
                }
            }
        }
        let game = self.engine.line();
        let mut finding = Finding {
            id: self.survey.id(game.variant(), game.moves().len(), game.position()),
            choices,
            final_score: reports.first().map_or(0, |report| report.score()),
            is_proven: reports.first().is_none_or(|report| is_exact(report)),
        };
        next.into_iter().for_each(|next| finding.learn(next));
        finding
    }
}
