//! A review as notes in its record.

use std::sync::LazyLock;

use qiju_core::language::{Language, Message, message};
use qiju_core::notation::write_move;
use qiju_records::{Format, Note, Record};

use super::words::write_line;
use super::{Review, Words};

/// How the lines that a review writes begin or go on, in any language.
struct Marks {
    conclusion_starts: Vec<String>,
    remark_starts: Vec<String>,
    remark_parts: Vec<String>,
}

static MARKS: LazyLock<Marks> = LazyLock::new(|| {
    let all =
        |marks: Message| Language::all().flat_map(|language| Words(language).row(marks.clone())).collect();
    Marks {
        conclusion_starts: all(message!("review-conclusion-starts")),
        remark_starts: all(message!("review-remark-starts")),
        remark_parts: all(message!("review-remark-parts")),
    }
});

fn is_conclusion(line: &str) -> bool {
    MARKS.conclusion_starts.iter().any(|start| line.starts_with(start))
}

/// Takes out of a comment the lines that [`Review::annotated`] writes.
fn forget_review(comment: &mut String) {
    let is_reviews = |line: &&str| {
        let may_be_remark = line.starts_with(|first: char| first.is_ascii_digit())
            || MARKS.remark_starts.iter().any(|start| line.starts_with(start));
        may_be_remark && MARKS.remark_parts.iter().any(|part| line.contains(part)) || is_conclusion(line)
    };
    *comment = comment.lines().filter(|line| !is_reviews(line)).collect::<Vec<_>>().join("\n");
}

fn add(comment: &mut String, text: &str) {
    *comment = format!("{comment}\n{text}").trim().to_owned();
}

impl Review {
    pub fn has_annotated(record: &Record) -> bool {
        record.about.comment.lines().any(is_conclusion)
    }

    /// Scores every move, and adds to the comments where there was a better one.
    /// It replaces an earlier review.
    pub fn annotated(&self, record: &Record, format: Format, language: Language) -> Record {
        let (mut annotated, turn) = (record.clone(), self.turning_point());
        let (words, layout) = (Words(language), &record.line.spec().layout);
        let explanation = |index| {
            let lines =
                self.lines(index, words).map(|(name, line)| words.labelled(name, &write_line(layout, line)));
            let parts = [self.remark(index, turn == Some(index), layout, words)].into_iter().chain(lines);
            words.clauses(&parts.collect::<Vec<_>>())
        };
        forget_review(&mut annotated.about.comment);
        add(&mut annotated.about.comment, &self.conclusions(layout, words).join("\n"));
        annotated.notes.resize_with(self.verdicts.len(), Note::default);
        // GGF has no comments on moves.
        let has_comments = format != Format::Ggf;
        for (index, (note, verdict)) in annotated.notes.iter_mut().zip(&self.verdicts).enumerate() {
            forget_review(&mut note.comment);
            // A pass is no choice, and Othello's SGF has no node for it.
            if !verdict.played.is_pass() {
                note.score = Some(self.scale.worth(verdict.played_score));
            }
            if has_comments && verdict.best != verdict.played {
                add(&mut note.comment, &explanation(index));
            }
        }
        for index in self.mistakes().filter(|_| !has_comments) {
            let verdict = &self.verdicts[index];
            let played = words.numbered(verdict, &write_move(layout, &verdict.played));
            add(&mut annotated.about.comment, &words.labelled(&played, &explanation(index)));
        }
        annotated
    }
}
