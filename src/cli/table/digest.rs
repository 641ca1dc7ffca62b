//! `qiju table digest`.

use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;
use indicatif::HumanBytes;
use qiju_core::language::message;
use qiju_engine::Knowledge;
use qiju_files::writable_target;
use qiju_tablebase::Digest;
use serde_json::json;

use super::{amount, folder, open};
use crate::cli::flags::{GameFlags, LanguageFlag};
use crate::cli::output::{progress_bar, say};

#[derive(clap::Args)]
pub struct DigestFlags {
    #[command(flatten)]
    game: GameFlags,
    /// Where solved tables live [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// How many positions to keep
    #[arg(long, value_name = "N", default_value_t = Digest::USUAL_POSITIONS as u64, value_parser = value_parser!(u64).range(1..=Digest::MAX_POSITIONS as u64 / 2))]
    positions: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(flags: &DigestFlags) -> anyhow::Result<()> {
    let language = flags.language.for_stdout();
    let (variant, tables) = open(&flags.game.game, flags.tables.as_deref(), language)?;
    let no_start = || language.say(message!("table-no-start", folder = folder(&tables)));
    let path = Digest::path(tables.folder().filter(|folder| folder.is_dir()).with_context(no_start)?);
    let in_file = || path.display().to_string();
    writable_target(&path).with_context(in_file)?;
    let game = Knowledge::new(&variant, flags.game.weights(), None)?.evaluated(&variant);
    let (bar, most) = (progress_bar(flags.positions), flags.positions as usize);
    let (judge, progress) =
        (&|position: &_| game.static_eval(position), &|held| bar.set_position(held as u64));
    let digest = match tables.result(&variant.spec().start) {
        Some(_) => Digest::of(&tables, judge, most, progress).map(Some),
        None => Digest::of_proofs(&tables, judge, most, progress),
    };
    bar.finish_and_clear();
    let digest = digest?.with_context(no_start)?;
    digest.write(tables.game(), &path).with_context(in_file)?;
    let ([positions, open], bytes) = (digest.counts(), path.metadata().with_context(in_file)?.len());
    Ok(match flags.json {
        true => say(json!({ "file": in_file(), "positions": positions, "open": open, "bytes": bytes })),
        false => {
            let [positions, open] = [positions, open].map(|count| amount(count as f64));
            say(language.say(message!(
                "table-digested",
                file = in_file(),
                positions,
                open,
                size = HumanBytes(bytes).to_string()
            )))
        }
    }?)
}
