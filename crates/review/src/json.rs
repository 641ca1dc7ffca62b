//! A review for scripts.

use qiju_core::game::Side;
use qiju_core::language::Language;
use qiju_core::notation::{score_number, write_move, write_moves, write_position};
use qiju_records::Record;
use serde_json::{Value, json};

use super::{Review, ScoredMove, Verdict};

impl Review {
    pub fn json(&self, record: &Record) -> Value {
        let (spec, about) = (record.line.spec(), &record.about);
        let choice = |scored: &ScoredMove| {
            let (text, score) = (write_move(&spec.layout, &scored.legal), score_number(scored.score));
            json!({ "move": text, "score": score, "exact": scored.is_exact })
        };
        let entry = |(index, verdict): (usize, &Verdict)| {
            json!({
                "ply": index + 1,
                "number": verdict.number,
                "side": verdict.side.name(),
                "move": write_move(&spec.layout, &verdict.played),
                "score": score_number(verdict.played_score),
                "best": write_move(&spec.layout, &verdict.best),
                "best_score": score_number(verdict.best_score),
                "loss": self.loss(verdict),
                "exact": verdict.is_exact,
                "grade": self.grade(verdict).map(|grade| grade.name()),
                "phase": verdict.phase.name(),
                "best_line": write_moves(&spec.layout, &verdict.best_line),
                "refutation": write_moves(&spec.layout, &verdict.refutation),
                "choices": self.choices[index].iter().map(choice).collect::<Value>(),
            })
        };
        json!({
            "game": spec.id,
            "black": about.players[0],
            "white": about.players[1],
            "result": record.result().map(|result| result.to_string()),
            "position": write_position(spec, record.line.start()),
            "opening": record.line.opening().map(|opening| opening.name(Language::ENGLISH)),
            "mean_loss": { "black": self.mean_loss(Side::Black), "white": self.mean_loss(Side::White) },
            "turning_point": self.turning_point().map(|index| index + 1),
            "moves": self.verdicts.iter().enumerate().map(entry).collect::<Value>(),
        })
    }
}
