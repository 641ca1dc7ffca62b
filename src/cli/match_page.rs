//! The `--html` page of `match` and `merge`: the cross table, and the course of Elo and LLR.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use html_escape::encode_text;
use qiju_files::{writable_target, write_whole};

use super::match_summary::{cross_table, findings};
use super::overwrite::{FOREIGN_PICTURES, ForceFlag, check_ending};
use super::sources::keep_apart;
use crate::arena::{Estimate, Standings};
use crate::chart::{self, Chart, Curve};

const START: &str =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>qiju match</title>\n";
const HEAD: &str = r#"<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 60em; padding: 0 1em }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { border-bottom: 1px solid #ddd; padding: .2em .6em; text-align: right }
tr > :nth-child(2) { text-align: left }
p { white-space: pre-line }
svg { height: auto; max-width: 100% }
</style>
"#;
const INTERVAL: Duration = Duration::from_secs(10);
/// Every other one is dropped when there are this many.
const MAX_MOMENTS: usize = 400;

/// How a match stood after some games.
struct Moment {
    games: u64,
    estimate: Option<Estimate>,
    ratio: Option<f64>,
    ratings: Vec<f64>,
}

impl Moment {
    fn of(standings: &Standings) -> Self {
        let (estimate, ratio) =
            (standings.rows[0].total.estimate(), standings.test().map(|(_, ratio, _)| ratio));
        Self { games: standings.games, estimate, ratio, ratings: standings.ratings() }
    }
}

pub struct MatchPage {
    path: PathBuf,
    game: String,
    course: Vec<Moment>,
    games_between: u64,
    written: Instant,
}

impl MatchPage {
    /// Fails now, not after the games, if the page cannot be written.
    pub fn create<'a>(
        path: &Path,
        game: &str,
        inputs: impl IntoIterator<Item = &'a Path>,
        force: ForceFlag,
    ) -> anyhow::Result<Self> {
        keep_apart(path, inputs)?;
        check_ending(path, "HTML", &FOREIGN_PICTURES)?;
        force.check_text(path, "a match's page", |start| start.starts_with(START))?;
        writable_target(path).with_context(|| path.display().to_string())?;
        Ok(Self {
            path: path.to_owned(),
            game: game.to_owned(),
            course: Vec::new(),
            games_between: 2,
            written: Instant::now(),
        })
    }

    pub fn game(&mut self, standings: &Standings) {
        if standings.games.is_multiple_of(self.games_between) {
            self.course.push(Moment::of(standings));
        }
        if self.course.len() == MAX_MOMENTS {
            self.games_between *= 2;
            self.course.retain(|moment| moment.games.is_multiple_of(self.games_between));
        }
        if self.written.elapsed() >= INTERVAL {
            // The games matter more, and the last attempt reports its failure.
            let _ = self.write(standings, true);
            self.written = Instant::now();
        }
    }

    pub fn finish(mut self, standings: &Standings) -> anyhow::Result<()> {
        self.course.pop_if(|last| last.games == standings.games);
        self.course.push(Moment::of(standings));
        if standings.games > 0 { self.write(standings, false) } else { Ok(()) }
    }

    fn write(&self, standings: &Standings, goes_on: bool) -> anyhow::Result<()> {
        let mut page = format!("{START}{HEAD}");
        if goes_on {
            page += &format!("<meta http-equiv=\"refresh\" content=\"{}\">\n", INTERVAL.as_secs());
        }
        let planned =
            if standings.is_complete() { String::new() } else { format!(" of {}", standings.scheduled) };
        page += &format!(
            "<h1>{}: {}{planned} games</h1>\n<div><table>\n",
            encode_text(&self.game),
            standings.games
        );
        for (index, cells) in cross_table(standings).iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let cells: String =
                cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect();
            page += &format!("<tr>{cells}</tr>\n");
        }
        page += &format!(
            "</table></div>\n<p>{}</p>\n{}</html>\n",
            encode_text(&findings(standings)),
            chart::svg(&self.charts(standings))
        );
        write_whole(&self.path, page.as_bytes()).with_context(|| self.path.display().to_string())
    }

    fn along<T>(&self, value: impl Fn(&Moment) -> Option<T>) -> Vec<(f64, T)> {
        self.course.iter().filter_map(|moment| Some((moment.games as f64, value(moment)?))).collect()
    }

    fn charts(&self, standings: &Standings) -> Vec<Chart> {
        let alone = |points| vec![Curve { name: String::new(), points }];
        let mut charts = vec![Chart {
            title: format!("{}: its lead, with the 95% interval", standings.rows[0].name),
            axes: ["games", "Elo"],
            curves: alone(self.along(|moment| Some(moment.estimate?.elo))),
            band: self.along(|moment| Some([moment.estimate?.low?, moment.estimate?.high?])),
            levels: vec![0.0],
            ..Chart::default()
        }];
        charts.extend(standings.sprt.map(|sprt| Chart {
            title: format!("SPRT of {sprt}"),
            axes: ["games", "LLR"],
            curves: alone(self.along(|moment| moment.ratio)),
            levels: sprt.bounds().into(),
            ..Chart::default()
        }));
        if standings.rows.len() > 2 {
            let curve = |(entrant, _): (usize, f64)| Curve {
                name: standings.rows[entrant].name.clone(),
                points: self.along(|moment| Some(moment.ratings[entrant])),
            };
            let curves = standings.ranking().into_iter().map(curve).collect();
            charts.insert(
                0,
                Chart { title: "Ratings".into(), axes: ["games", "Elo"], curves, ..Chart::default() },
            );
        }
        charts
    }
}
