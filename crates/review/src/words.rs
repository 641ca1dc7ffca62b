//! What a review says, in the reader's language.

use qiju_core::game::{Family, Layout, Move, Score, Side, Spec, WON, plies_to_end};
use qiju_core::language::{Language, Message, ToArgument, message};
use qiju_core::notation::{in_units, write_move, write_moves, write_score};
use qiju_records::{Cause, Record};

use super::scale::Grade;
use super::{Phase, Review, Verdict};

#[derive(Clone, Copy)]
pub struct Words(pub Language);

impl Words {
    pub fn say(self, message: Message) -> String {
        self.0.say(message)
    }

    /// The headings of a table.
    pub fn row(self, columns: Message) -> Vec<String> {
        self.say(columns).split('|').map(str::to_owned).collect()
    }

    /// The parts that are not empty.
    pub fn list<'a>(self, parts: impl IntoIterator<Item = &'a str>) -> String {
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(&self.say(message!("comma")))
    }

    pub fn clauses(self, parts: &[String]) -> String {
        parts.join(&self.say(message!("semicolon")))
    }

    pub fn side(self, side: Side) -> String {
        self.0.word(side.name())
    }

    pub fn game(self, spec: &Spec) -> String {
        self.say(message!("review-game", id = spec.id, chinese = spec.chinese_name()))
    }

    pub fn player(self, record: &Record, side: Side) -> String {
        if record.about.players[side.index()].is_empty() {
            self.side(side)
        } else {
            record.player(side).to_owned()
        }
    }

    pub fn players(self, record: &Record) -> String {
        Side::BOTH.map(|side| self.player(record, side)).join(" - ")
    }

    pub fn opening(self, record: &Record) -> &'static str {
        record.line.opening().map_or("", |opening| opening.name(self.0))
    }

    pub fn result(self, record: &Record) -> String {
        let Some(result) = record.result() else { return self.say(message!("review-unfinished")) };
        let code = result.to_string();
        self.say(match (result.winner, result.cause, result.margin) {
            (None, ..) => message!("review-draw", code),
            (Some(winner), Cause::Play, None) => message!("review-win", code, winner),
            (Some(winner), Cause::Play, Some(margin)) => message!("review-win-by", code, winner, margin),
            (Some(winner), Cause::Resignation, _) => message!("review-win-by-resignation", code, winner),
            (Some(winner), Cause::Time, _) => message!("review-win-on-time", code, winner),
            (Some(winner), Cause::Forfeit, _) => message!("review-win-by-forfeit", code, winner),
        })
    }

    pub fn score(self, score: Score) -> String {
        match plies_to_end(score) {
            Some(plies) if score > 0 => self.say(message!("review-win-in", plies)),
            Some(plies) => self.say(message!("review-loss-in", plies)),
            None if score.abs() == WON => self.outcome(score),
            None => write_score(score),
        }
    }

    /// A win, a draw or a loss, by the sign of `score`.
    pub fn outcome(self, score: Score) -> String {
        self.say(match score.signum() {
            1 => message!("result-win"),
            0 => message!("result-draw"),
            _ => message!("result-loss"),
        })
    }

    /// Short enough for a square. An estimate always has a fraction, and a proof never.
    pub fn brief_score(self, family: Family, score: Score, is_proven: bool) -> String {
        match family {
            Family::Folk if is_proven && score == 0 => self.outcome(score),
            _ if is_proven || score.abs() >= WON => self.score(score),
            _ => format!("{:+.1}", (in_units(score) * 10.0).round() / 10.0 + 0.0),
        }
    }

    pub(super) fn mean(self, mean: Option<f64>) -> String {
        mean.map_or_else(|| self.say(message!("review-none")), |mean| format!("{mean:.2}"))
    }

    pub(super) fn grade(self, grade: Grade) -> String {
        self.0.word(&format!("review-grade-{}", grade.name()))
    }

    pub(super) fn phase(self, phase: Phase) -> String {
        self.0.word(&format!("review-phase-{}", phase.name()))
    }

    pub(super) fn labelled(self, label: impl ToArgument, text: &str) -> String {
        self.say(message!("labelled", label, text))
    }

    /// `11. black g6`
    pub(super) fn numbered(self, verdict: &Verdict, played: &str) -> String {
        let number = verdict.number.map_or(String::new(), |number| format!("{number}. "));
        format!("{number}{} {played}", self.side(verdict.side))
    }
}

pub fn write_line(layout: &Layout, line: &[Move]) -> String {
    write_moves(layout, line).join(" ")
}

impl Review {
    /// The mean losses and the turning point.
    pub fn conclusions(&self, layout: &Layout, words: Words) -> [String; 2] {
        let means =
            Side::BOTH.map(|side| format!("{} {}", words.side(side), words.mean(self.mean_loss(side))));
        let turn = self.turning_point().map_or(message!("review-none"), |index| {
            let verdict = &self.verdicts[index];
            let [played, best] = [&verdict.played, &verdict.best].map(|shown| write_move(layout, shown));
            message!(
                "review-turn",
                number = verdict.number.unwrap_or(index + 1),
                side = verdict.side,
                played,
                best
            )
        });
        [
            words.labelled(message!("review-mean-loss"), &words.list(means.iter().map(String::as_str))),
            words.labelled(message!("review-turning-point"), &words.say(turn)),
        ]
    }

    /// What was best and what was lost, for a move that was not the best.
    pub fn remark(&self, index: usize, is_turn: bool, layout: &Layout, words: Words) -> String {
        let verdict = &self.verdicts[index];
        let (best, score, loss) =
            (write_move(layout, &verdict.best), words.score(verdict.best_score), self.loss(verdict));
        let mut parts = vec![words.say(match verdict.is_exact {
            true => message!("review-exact-loss", best, score, loss),
            false => message!("review-estimated-loss", best, score, loss),
        })];
        parts.extend(self.grade(verdict).map(|grade| words.grade(grade)));
        parts.extend(is_turn.then(|| words.say(message!("review-is-turning-point"))));
        words.clauses(&parts)
    }

    /// The better line and the refutation, each with its name. A move that ends the game has no refutation.
    pub(super) fn lines(&self, index: usize, words: Words) -> impl Iterator<Item = (String, &[Move])> {
        let Verdict { best_line, refutation, .. } = &self.verdicts[index];
        let lines =
            [(message!("review-better-line"), best_line), (message!("review-refutation"), refutation)];
        lines
            .into_iter()
            .filter(|(_, line)| !line.is_empty())
            .map(move |(name, line)| (words.say(name), &line[..]))
    }

    /// The indices of the moves that deserve their lines: those with a grade, and the turning point.
    pub(super) fn mistakes(&self) -> impl Iterator<Item = usize> {
        let turn = self.turning_point();
        (0..self.verdicts.len())
            .filter(move |&index| self.grade(&self.verdicts[index]).is_some() || turn == Some(index))
    }
}
