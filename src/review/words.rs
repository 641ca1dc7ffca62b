//! What a review says, in English and in Chinese.

use super::scale::Grade;
use super::{Phase, Review, Verdict};
use crate::game::{Language, Layout, Move, Score, Side, Spec, plies_to_end};
use crate::notation::{write_move, write_moves, write_score};
use crate::record::{Cause, Record};

#[derive(Clone, Copy)]
pub struct Words(pub Language);

impl Words {
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self.0 == Language::Chinese { chinese } else { english }
    }

    /// A row of a table.
    pub fn row<const N: usize>(self, english: [&str; N], chinese: [&str; N]) -> Vec<String> {
        self.pick(english, chinese).map(str::to_owned).into()
    }

    /// The parts that are not empty.
    pub fn list<'a>(self, parts: impl IntoIterator<Item = &'a str>) -> String {
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(self.pick(", ", "，"))
    }

    pub fn side(self, side: Side) -> &'static str {
        self.pick(side.name(), side.chinese())
    }

    pub fn game(self, spec: &Spec) -> &str {
        self.pick(&spec.id, if spec.chinese.is_empty() { &spec.name } else { &spec.chinese })
    }

    pub fn player(self, record: &Record, side: Side) -> &str {
        if record.about.players[side.index()].is_empty() { self.side(side) } else { record.player(side) }
    }

    pub fn players(self, record: &Record) -> String {
        Side::BOTH.map(|side| self.player(record, side)).join(" - ")
    }

    pub fn opening(self, record: &Record) -> &'static str {
        record.line.opening().map_or("", |opening| opening.name(self.0))
    }

    pub fn result(self, record: &Record) -> String {
        let Some(result) = record.result() else { return self.pick("unfinished", "未下完").to_owned() };
        let how = match (result.cause, result.margin) {
            (Cause::Play, margin) => margin.map_or(String::new(), |margin| format!(" {margin} 子")),
            (Cause::Resignation, _) => "（对方认输）".to_owned(),
            (Cause::Time, _) => "（对方超时）".to_owned(),
            (Cause::Forfeit, _) => "（对方判负）".to_owned(),
        };
        let chinese =
            result.winner.map_or("和棋".to_owned(), |winner| format!("{}胜{how}", winner.chinese()));
        self.pick(result.to_string(), chinese)
    }

    pub fn score(self, score: Score) -> String {
        match plies_to_end(score).filter(|_| self.0 == Language::Chinese) {
            Some(plies) => format!("{plies} 步{}", if score > 0 { "胜" } else { "负" }),
            None => write_score(score),
        }
    }

    pub(super) fn mean(self, mean: Option<f64>) -> String {
        mean.map_or(self.pick("none", "无").to_owned(), |mean| format!("{mean:.2}"))
    }

    pub(super) fn grade(self, grade: Grade) -> &'static str {
        self.pick(grade.name(), ["疑问手", "恶手", "大恶手"][grade as usize])
    }

    pub(super) fn phase(self, phase: Phase) -> &'static str {
        self.pick(phase.name(), ["开局", "中局", "残局"][phase as usize])
    }

    pub(super) fn turning_point(self) -> &'static str {
        self.pick("turning point", "转折点")
    }

    pub(super) fn better_line(self) -> &'static str {
        self.pick("better line", "正确变化")
    }

    pub(super) fn refutation(self) -> &'static str {
        self.pick("refutation", "对方应法")
    }

    pub(super) fn labelled(self, label: &str, text: &str) -> String {
        self.pick(format!("{label}: {text}"), format!("{label}：{text}"))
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
    pub(super) fn conclusions(&self, layout: &Layout, words: Words) -> [String; 2] {
        let means =
            Side::BOTH.map(|side| format!("{} {}", words.side(side), words.mean(self.mean_loss(side))));
        let turn = self.turning_point().map_or(words.pick("none", "无").to_owned(), |index| {
            let verdict = &self.verdicts[index];
            let [played, best] = [&verdict.played, &verdict.best].map(|shown| write_move(layout, shown));
            let (number, side) = (verdict.number.unwrap_or(index + 1), words.side(verdict.side));
            words.pick(
                format!("move {number}, {side} {played} instead of {best}"),
                format!("第 {number} 步，{side}走了 {played}，应走 {best}"),
            )
        });
        [
            words
                .labelled(words.pick("mean loss", "平均损失"), &words.list(means.iter().map(String::as_str))),
            words.labelled(words.turning_point(), &turn),
        ]
    }

    /// What was best and what was lost, for a move that was not the best.
    pub(super) fn remark(&self, index: usize, is_turn: bool, layout: &Layout, words: Words) -> String {
        let verdict = &self.verdicts[index];
        let (best, score) = (write_move(layout, &verdict.best), words.score(verdict.best_score));
        let (loss, [exactly, about]) =
            (self.loss(verdict), words.pick(["exactly", "about"], ["恰为", "约为"]));
        let certainty = if verdict.is_exact { exactly } else { about };
        let mut parts = vec![words.pick(
            format!("best {best} ({score}), loss {certainty} {loss}"),
            format!("最佳 {best}（{score}），损失{certainty} {loss}"),
        )];
        parts.extend(self.grade(verdict).map(|grade| words.grade(grade).to_owned()));
        parts.extend(is_turn.then(|| words.pick("the turning point", "转折点").to_owned()));
        parts.join(words.pick("; ", "；"))
    }

    /// The better line and the refutation, each with its name. A move that ends the game has no refutation.
    pub(super) fn lines(&self, index: usize, words: Words) -> impl Iterator<Item = (&'static str, &[Move])> {
        let verdict = &self.verdicts[index];
        let lines =
            [(words.better_line(), &verdict.best_line[..]), (words.refutation(), &verdict.refutation[..])];
        lines.into_iter().filter(|(_, line)| !line.is_empty())
    }

    /// The indices of the moves that deserve their lines: those with a grade, and the turning point.
    pub(super) fn mistakes(&self) -> impl Iterator<Item = usize> {
        let turn = self.turning_point();
        (0..self.verdicts.len())
            .filter(move |&index| self.grade(&self.verdicts[index]).is_some() || turn == Some(index))
    }
}
