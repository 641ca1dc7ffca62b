//! Asking the engine about the position and the game. It answers at full strength, whatever the level.

use std::io;
use std::num::NonZeroUsize;

use qiju_core::language::{Language, message};
use qiju_core::notation::{narrowed, write_move};
use qiju_core::render::prose;
use qiju_core::search::{Certainty, Goal, Line, Report};
use qiju_records::Record;
use qiju_review::{Effort, judge, write_line};

use super::{Sitting, words};

impl Sitting {
    pub(super) fn best_lines(&mut self, count: usize) -> Report {
        self.engine.at_full_strength(|engine| {
            engine.search(Goal::Best, engine.limits(), count, &|| false, &mut |_| {})
        })
    }

    /// Says what `tell` makes of each of the best lines, for a command that takes their number.
    fn advise(
        &mut self,
        command: &str,
        count: &str,
        tell: fn(&Self, &Line, Certainty) -> String,
    ) -> io::Result<()> {
        let count = if count.is_empty() { Ok(1) } else { narrowed(count).parse().map(NonZeroUsize::get) };
        let Ok(count) = count else { return self.misuse(command) };
        if self.is_over() {
            return self.tell(message!("play-is-over"));
        }
        let report = self.best_lines(count);
        report
            .lines
            .iter()
            .take(count)
            .try_for_each(|line| self.prompt.say(tell(self, line, report.certainty)))
    }

    pub(super) fn hint(&mut self, count: &str) -> io::Result<()> {
        self.advise("hint", count, |sitting, line, certainty| {
            let best = write_move(&sitting.engine.line().spec().layout, &line.moves[0]);
            sitting.language.say(message!("play-hint", best, score = words::claim(line.score, certainty)))
        })
    }

    pub(super) fn best_line(&mut self, count: &str) -> io::Result<()> {
        self.advise("line", count, Self::told_line)
    }

    pub(super) fn told_line(&self, line: &Line, certainty: Certainty) -> String {
        let moves = write_line(&self.engine.line().spec().layout, &line.moves);
        prose::wrapped(&self.language.say(message!(
            "play-line",
            moves,
            score = words::claim(line.score, certainty)
        )))
    }

    pub(super) fn scores(&mut self, switch: &str) -> io::Result<()> {
        match &narrowed(switch).to_lowercase()[..] {
            "" if self.is_over() => return self.tell(message!("play-is-over")),
            "" => {}
            word if Language::is_word("play-on", word) => self.shows_scores = true,
            word if Language::is_word("play-off", word) => self.shows_scores = false,
            _ => return self.misuse("scores"),
        }
        self.show_board(self.shows_scores || switch.is_empty())
    }

    pub(super) fn review(&mut self, _: &str) -> io::Result<()> {
        let game = self.engine.line().clone();
        if game.moves().is_empty() {
            return self.tell(message!("play-nothing-to-review"));
        }
        self.tell(message!("play-reviewing", count = game.next_number() - 1))?;
        let effort = Effort::for_game(&game, self.engine.options().limits, None);
        let review =
            self.engine.at_full_strength(|engine| judge(engine, &game, effort, &|| false, &mut |_, _| {}));
        let record = Record { about: self.about.clone(), ..Record::new(game) };
        self.prompt.say(review.expect("nothing stops it").table(&record, self.language))?;
        self.tell(message!("play-after-review"))
    }
}
