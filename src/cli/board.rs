use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use qiju_board::{Collection, Host, Setting};
use qiju_core::language::message;
use qiju_core::variant::Variant;
use qiju_engine::Knowledge;
use qiju_records::Lines;

use super::flags::{GameFlags, LanguageFlag, SearchFlags};
use super::output::say;
use super::sources::{EntryProgress, RecordFlags, Sources};
use crate::board::{Access, invitations, serve, terminal_code};

/// A browser keeps a page's games for each port, so the usual one should not change.
const USUAL_PORT: u16 = 8288;

#[derive(clap::Args)]
pub struct Arguments {
    /// Games or problems in any format, or folders of them, to study and to practise with
    file: Vec<PathBuf>,
    /// The port to listen on, or 0 for any that is free [default: 8288, if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Let other devices on the network play too, if they have the link
    #[arg(long)]
    lan: bool,
    /// Open with this game, which records are of unless they name another: an id, a Chinese name or a game file
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Evaluation weights for that game, or for Othello
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// An opening book for that game, or for Othello
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    records: RecordFlags,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten, next_help_heading = "Engine")]
    search: SearchFlags,
}

fn listen(address: Ipv4Addr, port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((address, port)).with_context(|| format!("port {port}"));
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}

fn read(files: &[PathBuf], flags: &RecordFlags, variant: Arc<Variant>) -> anyhow::Result<Collection> {
    let sources = Sources::find(files, variant, Lines::MayJoin, None)?.read_with(flags)?;
    let mut progress = EntryProgress::new(&sources);
    let entries = sources.entries().map(|(_, entry)| entry).inspect(|entry| {
        progress.enter(&entry.origin, &entry.warnings, entry.record.as_ref());
    });
    let names = files.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy());
    let collection = Collection::new(Vec::from_iter(names.take(3)).join(", "), entries);
    ensure!(!collection.is_empty(), "no record could be read");
    Ok(collection.without_warnings())
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { file, port, no_open, lan, game, weights, book, records, language, search } = arguments;
    let (options, is_game_named) = (search.options()?, game.is_some());
    let flags = GameFlags { game: game.unwrap_or("othello".to_owned()), weights };
    let variant = Arc::new(flags.variant()?);
    let knowledge = Knowledge::new(&variant, flags.weights(), book.as_deref())?;
    let records = (!file.is_empty()).then(|| read(&file, &records, variant.clone())).transpose()?;

    let access = Access::new(lan)?;
    let listener = listen(access.address(), port)?;
    let port = listener.local_addr()?.port();
    let own_link = access.link(Ipv4Addr::LOCALHOST, port);
    let invitations = if lan { invitations(&access, port)? } else { Vec::new() };
    let links = invitations.iter().map(|invitation| &invitation.link);
    say(Vec::from_iter(links.map(String::as_str).chain([&own_link[..]])).join("\n"))?;
    if io::stderr().is_terminal() {
        let code = invitations.first().map(|first| terminal_code(&first.link)).transpose()?;
        writeln!(
            anstream::stderr(),
            "{}{}",
            code.unwrap_or_default(),
            language.language().say(message!("host-serving"))
        )?;
    }
    if !no_open && let Err(cause) = open::that_detached(&own_link) {
        log::warn!("no browser opens: {cause}");
    }
    let game = is_game_named.then_some(variant);
    Ok(serve(listener, Host::new(Setting { options, knowledge, game, records, invitations }), access)?)
}
