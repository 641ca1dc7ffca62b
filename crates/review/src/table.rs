//! A review for the terminal.

use qiju_core::language::{Language, message};
use qiju_core::notation::write_move;
use qiju_core::render::prose::columns;
use qiju_records::Record;

use super::words::write_line;
use super::{Review, Words};

impl Review {
    /// The heading of each column, and then a row for each move.
    pub(super) fn rows(&self, record: &Record, words: Words) -> Vec<Vec<String>> {
        let layout = &record.line.spec().layout;
        let heading = words.row(message!("review-move-columns"));
        let moves = self.verdicts.iter().map(|verdict| {
            vec![
                verdict.number.map(|number| number.to_string()).unwrap_or_default(),
                words.side(verdict.side),
                write_move(layout, &verdict.played),
                words.score(verdict.played_score),
                write_move(layout, &verdict.best),
                words.score(verdict.best_score),
                format!("{:.2}", self.loss(verdict)),
                self.grade(verdict).map_or("", |grade| grade.mark()).to_owned(),
                if verdict.is_exact { words.say(message!("review-exact")) } else { String::new() },
            ]
        });
        [heading].into_iter().chain(moves).collect()
    }

    /// Every move, then each mistake with its lines, then the mean losses and the turning point.
    pub fn table(&self, record: &Record, language: Language) -> String {
        let (words, spec, turn) = (Words(language), record.line.spec(), self.turning_point());
        let (players, result) = (words.players(record), words.result(record));
        let mut text = vec![words.list([&players[..], &words.game(spec), &result, words.opening(record)])];
        let table = columns(&self.rows(record, words), |column| matches!(column, 1 | 2 | 4 | 7 | 8));
        text.extend(table.lines().map(str::to_owned));
        if let Some(index) = turn {
            text[index + 2] += &format!("  <- {}", words.say(message!("review-turning-point")));
        }
        for index in self.mistakes() {
            let verdict = &self.verdicts[index];
            let played = words.numbered(verdict, &write_move(&spec.layout, &verdict.played));
            text.push(words.labelled(&played, &self.remark(index, turn == Some(index), &spec.layout, words)));
            for (name, line) in self.lines(index, words) {
                text.push(format!("    {}", words.labelled(name, &write_line(&spec.layout, line))));
            }
        }
        text.extend(self.conclusions(&spec.layout, words));
        text.join("\n")
    }
}
