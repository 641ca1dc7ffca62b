//! `qiju rate`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use qiju_core::notation::excerpt;
use qiju_core::render::prose;
use qiju_core::variant::Variant;
use qiju_engine::find_game;
use qiju_records::{Entry, Lines};
use serde_json::{Value, json};

use super::output::{rounded, say};
use super::sources::{EntryProgress, RecordFlags, Sources};
use crate::arena::{Rating, Results};
use crate::rate::{Player, Pool};

#[derive(clap::Args)]
pub struct Arguments {
    /// Games in any format, folders of such files or of matches, or - for stdin
    #[arg(required = true)]
    file: Vec<PathBuf>,
    /// Give this player that rating, and measure the errors from there [default: a mean of 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = parse_anchor)]
    anchor: Option<(String, f64)>,
    /// Only this game, which is also that of records that name none [default: the one that all are of]
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Print one JSON object for each player
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    records: RecordFlags,
}

fn parse_anchor(text: &str) -> Result<(String, f64), &'static str> {
    let parse = |(name, elo): (&str, &str)| {
        Some((name.to_owned(), elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1e6)?))
    };
    text.rsplit_once('=').and_then(parse).ok_or("expected a name and a rating, such as Edax=2000")
}

impl Arguments {
    fn read(&self, sources: &Sources, progress: &mut EntryProgress) -> anyhow::Result<Pool> {
        let mut pool = Pool::default();
        let mut rated: Option<Arc<Variant>> = self.game.as_ref().map(|_| sources.variant.clone());
        for (_, Entry { origin, record, warnings }) in sources.entries() {
            let Some(record) = progress.enter(&origin, &warnings, record) else { continue };
            let (own, first) =
                (record.line.spec(), rated.get_or_insert_with(|| record.line.variant().clone()).spec());
            if own.rules_hash == first.rules_hash {
                pool.add(&origin, &record)?;
            } else if self.game.is_none() {
                bail!(
                    "{origin}: this is a game of {}, and earlier ones are of {}; choose with --game",
                    own.id,
                    first.id
                );
            }
        }
        Ok(pool)
    }

    fn anchor_in(&self, pool: &Pool) -> anyhow::Result<Option<(usize, f64)>> {
        let Some((name, elo)) = &self.anchor else { return Ok(None) };
        let number = pool.number_of(name).with_context(|| {
            let mut names: Vec<_> = pool.players().iter().map(|player| &player.name).collect();
            names.sort_by_key(|other| !other.to_lowercase().contains(&name.to_lowercase()));
            let some: Vec<_> = names.into_iter().take(8).map(|name| excerpt(name)).collect();
            format!("--anchor: nobody is called {}; the names are such as {}", excerpt(name), some.join(", "))
        })?;
        Ok(Some((number, *elo)))
    }
}

fn warn_of_doubts(pool: &Pool, list: &[(&Player, Rating)]) {
    if pool.unrated > 0 {
        log::warn!("{} records are left out, for want of a result or of two different names", pool.unrated);
    }
    if pool.repeated > 0 {
        log::warn!("{} games are left out, since an earlier file has them", pool.repeated);
    }
    let is_numbered =
        |name: &str| name.rsplit_once(" #").is_some_and(|(_, number)| number.parse::<u8>().is_ok());
    if let Some((player, _)) =
        list.iter().find(|(player, _)| player.has_several_files && is_numbered(&player.name))
    {
        log::warn!(
            "{} of several matches is rated as one engine; `qiju match --name` tells engines apart",
            excerpt(&player.name)
        );
    }
    if let Some((_, last)) = list.last().filter(|(_, last)| last.group > 0) {
        log::warn!(
            "no games connect these {} groups of players, so ratings compare only within each",
            last.group + 1
        );
    }
}

fn fields(Player { name, results, .. }: &Player, rating: Rating) -> Value {
    let Results { wins, draws, losses, .. } = results;
    json!({
        "name": name, "rating": rounded(rating.elo, 2), "error": rounded(rating.error, 2), "games": results.games(),
        "wins": wins, "draws": draws, "losses": losses, "group": rating.group + 1, "open": rating.is_open,
    })
}

fn table(list: &[(&Player, Rating)]) -> String {
    let titles = ["", "name", "rating", "error", "games", "wins", "draws", "losses", "score"];
    let mut rows = vec![Vec::from(titles.map(String::from))];
    for group in list.chunk_by(|(_, one), (_, other)| one.group == other.group) {
        rows.extend((rows.len() > 1).then(|| vec![String::new(); titles.len()]));
        for (place, (Player { name, results, .. }, rating)) in (1..).zip(group) {
            let error = if rating.is_open { "open".to_owned() } else { format!("±{:.0}", rating.error) };
            let mut cells = vec![format!("{place}"), name.clone(), rounded(rating.elo, 0).to_string(), error];
            cells.extend(
                [results.games(), results.wins, results.draws, results.losses].map(|count| count.to_string()),
            );
            cells.push(format!("{:.1}%", results.score()));
            rows.push(cells);
        }
    }
    prose::columns(&rows, |column| column == 1)
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let variant = Arc::new(find_game(arguments.game.as_deref().unwrap_or("othello"))?);
    let sources =
        Sources::find(&arguments.file, variant, Lines::MayJoin, None)?.read_with(&arguments.records)?;
    let mut progress = EntryProgress::new(&sources);
    let pool = arguments.read(&sources, &mut progress)?;
    progress.bar.finish_and_clear();
    ensure!(
        !pool.players().is_empty(),
        "there is no game to rate: each needs a result and two different names"
    );
    let list = pool.list(arguments.anchor_in(&pool)?);
    warn_of_doubts(&pool, &list);
    match arguments.json {
        true => list.iter().try_for_each(|&(player, rating)| say(fields(player, rating)))?,
        false => say(table(&list))?,
    }
    progress.finish()
}
