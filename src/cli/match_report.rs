//! What `match` and `merge` print: a line for each game, a progress bar, and the standings.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;

use super::match_page::MatchPage;
use super::match_records::MatchRecords;
use super::match_summary::{running_score, summary_json, summary_text};
use super::output::{progress_bar, rounded, say};
use crate::arena::{Record, Standings};

/// How often a test's progress is printed, where no bar shows it.
const GAMES_BETWEEN_RATIOS: u64 = 20;

pub struct Reporter {
    json: bool,
    records: Option<MatchRecords>,
    page: Option<MatchPage>,
    bar: ProgressBar,
    printed: io::Result<()>,
}

impl Reporter {
    pub fn new(json: bool, records: Option<MatchRecords>, page: Option<MatchPage>) -> Self {
        let bar = progress_bar(0).with_finish(ProgressFinish::AndClear);
        Self { json, records, page, bar, printed: Ok(()) }
    }

    /// Ends the tournament when nobody reads any more.
    pub fn game(&mut self, record: &Record, standings: &Standings) -> ControlFlow<()> {
        self.records.iter_mut().try_for_each(|records| records.game(record, &standings.aliases))?;
        self.page.iter_mut().for_each(|page| page.game(standings));
        if !self.bar.is_hidden() {
            self.bar.set_length(standings.scheduled);
            self.bar.set_position(standings.games);
            self.bar.set_message(running_score(standings));
        }
        let mut line = game_line(record, standings.test().map(|(_, ratio, _)| ratio), self.json);
        if let Some(sprt) =
            standings.sprt.filter(|_| !self.json && standings.games.is_multiple_of(GAMES_BETWEEN_RATIOS))
            && (self.bar.is_hidden() || !io::stdout().is_terminal())
        {
            let [lower, upper] = sprt.bounds();
            line += &format!(
                "\nafter {} games: {} ({lower:.2} to {upper:.2})",
                standings.games,
                running_score(standings)
            );
        }
        self.printed = self.bar.suspend(|| say(line));
        if self.printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn finish(self, standings: &Standings) -> anyhow::Result<()> {
        self.bar.finish_and_clear();
        self.records.map(MatchRecords::finish).transpose()?;
        self.printed?;
        for row in standings.rows.iter().filter(|row| row.left_most_of_its_time()) {
            log::warn!(
                "engine '{}' used under a quarter of its time, {:.1} of {:.1} s; unless a depth, a book or a solved game explains that, it misread its clock and is stronger than it shows here",
                row.name,
                row.seconds,
                row.seconds_allowed
            );
        }
        let paged = self.page.map_or(Ok(()), |page| page.finish(standings));
        if self.json { say(summary_json(standings)) } else { say(summary_text(standings)) }?;
        paged
    }
}

/// `ratio` is a test's, with this game.
pub fn game_line(record: &Record, ratio: Option<f64>, as_json: bool) -> String {
    if !as_json {
        return record.headline();
    }
    let mut fields = json!(record);
    ratio.into_iter().for_each(|ratio| fields["llr"] = rounded(ratio, 3).into());
    fields.to_string()
}
