//! A review's mistakes as problems: the position before each, to be played again.

use qiju_core::game::Side;
use qiju_core::language::{Language, message};
use qiju_core::notation::write_move;
use qiju_core::variant::GameLine;
use qiju_records::{Record, Selection};

use super::{Review, Verdict, Words};

/// What a saved game calls the engine, before its level.
pub const ENGINE_NAME: &str = "qiju level ";

/// More than any move can lose.
const THROWN_AWAY: f64 = 1000.0;

pub struct Problem {
    /// The moves of its game that come before it.
    pub ply: usize,
    pub side: Side,
    /// The higher, the sooner it should be practised: first the results that were thrown away, then by loss.
    pub urgency: f64,
    /// The game and the move, which give nothing away.
    pub source: String,
}

/// The sides whose mistakes are worth practising: those that are asked for, and the engine's only if nobody else's.
pub fn learners(record: &Record, selection: &Selection) -> Vec<Side> {
    let mut sides = Vec::from(Side::BOTH);
    sides.retain(|&side| selection.concerns(record.player(side)));
    let is_person = |side: &Side| !record.player(*side).starts_with(ENGINE_NAME);
    if sides.iter().any(is_person) {
        sides.retain(is_person);
    }
    sides
}

impl Review {
    pub fn is_mistake(&self, verdict: &Verdict) -> bool {
        self.grade(verdict).is_some() || verdict.throws_away()
    }

    /// In the order of the game.
    pub fn problems(&self, record: &Record, language: Language) -> impl Iterator<Item = Problem> {
        let players = Words(language).players(record);
        let mistakes = self.verdicts.iter().enumerate().filter(|(_, verdict)| self.is_mistake(verdict));
        mistakes.map(move |(ply, verdict)| Problem {
            ply,
            side: verdict.side,
            urgency: self.loss(verdict) + if verdict.throws_away() { THROWN_AWAY } else { 0.0 },
            source: language.say(message!(
                "review-problem",
                players,
                number = verdict.number.unwrap_or(ply + 1)
            )),
        })
    }

    /// Its position alone. The comment starts with the answer as `solve --check` reads it, if that is proven.
    pub fn pose(&self, problem: &Problem, record: &Record, language: Language) -> Record {
        let (verdict, spec, words) = (&self.verdicts[problem.ply], record.line.spec(), Words(language));
        let mut before = record.line.clone();
        before.truncate(problem.ply);
        let answer = |legal, score| {
            let value = Words(Language::ENGLISH).brief_score(spec.family, score, true);
            format!("{}:{value}; ", write_move(&spec.layout, legal))
        };
        let mut posed = Record::new(GameLine::starting_at(before.variant().clone(), *before.position()));
        // A value that a repetition may have decided is not the position's own.
        if verdict.is_exact && before.seen_twice().is_empty() {
            posed.about.comment =
                answer(&verdict.best, verdict.best_score) + &answer(&verdict.played, verdict.played_score);
        }
        let played = words.labelled(&problem.source, &write_move(&spec.layout, &verdict.played));
        let remark = self.remark(problem.ply, false, &spec.layout, words);
        posed.about.comment += &format!("% {}", words.clauses(&[played, remark]));
        posed
    }
}
