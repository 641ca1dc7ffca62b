//! The one table of commands, and those too small for a file of their own.

use qiju_core::notation::{excerpt, write_moves, write_position};
use qiju_core::variant::all_games;

use super::command::{Command, Kind, action, query, setup};
use super::{Call, Refusal, Reply, Then, analysis, gogui, playing};

const COMMANDS: &[Command] = &[
    query("protocol_version", |_| Ok("2".into())),
    query("name", |_| Ok(env!("CARGO_PKG_NAME").into())),
    query("version", |_| Ok(env!("CARGO_PKG_VERSION").into())),
    query("known_command NAME", |call| call.words().map(|[name]| find(call, name).is_some().to_string())),
    query("list_commands", |call| Ok(lines(known(call).map(Command::name)))),
    query("help", |call| Ok(lines(known(call).map(|command| command.usage)))),
    action("quit", quit),
    query("list_games", list_games),
    setup("set_game NAME", playing::set_game),
    setup("boardsize SIZE", playing::boardsize),
    setup("clear_board", playing::clear_board),
    query("komi NUMBER", playing::komi),
    setup("set_position POSITION", playing::set_position),
    setup("loadsgf FILE [MOVE]", playing::loadsgf),
    query("get_position", |call| {
        Ok(write_position(call.engine.line().spec(), call.engine.line().position()))
    }),
    query("showboard", showboard),
    query("legal_moves", |call| {
        Ok(write_moves(&call.engine.line().spec().layout, &call.engine.line().legal_moves()).join(" "))
    }),
    action("play COLOUR MOVE", playing::play),
    action("genmove COLOUR", playing::genmove),
    action("reg_genmove COLOUR", playing::reg_genmove),
    query("last_search", playing::last_search),
    action("undo", playing::undo),
    query("result", |call| {
        Ok(call.engine.line().outcome().map_or("none".into(), |outcome| outcome.to_string()))
    }),
    query("final_score", playing::final_score),
    query("time_settings MAIN BYO_YOMI STONES", playing::time_settings),
    query("time_left COLOUR SECONDS STONES", playing::time_left),
    query("set_option NAME VALUE", set_option),
    action("perft DEPTH", analysis::perft),
    action("solve [wld] [depth N] [time S] [nodes N]", analysis::solve),
    action("analyze [depth N] [time S] [nodes N] [multipv N]", analysis::analyze),
    // The reader of the input has already ended the search.
    action("stop", |_| Ok(String::new())),
];

fn known(call: &Call) -> impl Iterator<Item = &'static Command> + use<> {
    let own = if call.clicking.is_some() { gogui::COMMANDS } else { &[] };
    COMMANDS.iter().filter(move |common| own.iter().all(|command| command.name() != common.name())).chain(own)
}

fn find(call: &Call, name: &str) -> Option<&'static Command> {
    known(call).find(|command| command.name().eq_ignore_ascii_case(name))
}

pub fn carry_out(name: &str, call: &mut Call) -> Reply {
    let command = find(call, name).ok_or_else(|| Refusal(format!("unknown command {}", excerpt(name))))?;
    call.usage = command.usage;
    if command.kind != Kind::Query {
        call.then = Then::Wait;
    }
    let reply = (command.run)(call)?;
    if let (Kind::Setup, Some(clicking)) = (&command.kind, &mut call.clicking) {
        *clicking = gogui::Clicking::default();
    }
    Ok(reply)
}

fn lines<T: AsRef<str>>(items: impl Iterator<Item = T>) -> String {
    items.map(|item| item.as_ref().to_owned()).collect::<Vec<_>>().join("\n")
}

fn quit(call: &mut Call) -> Reply {
    call.then = Then::Quit;
    Ok(String::new())
}

/// Clients look for the name `Othello` here, letter for letter.
fn list_games(_: &mut Call) -> Reply {
    Ok(lines(all_games().map(|game| {
        let spec = game.spec();
        if spec.name == "Othello" { spec.name.clone() } else { spec.id.clone() }
    })))
}

fn showboard(call: &mut Call) -> Reply {
    let line = call.engine.line();
    let status = line
        .outcome()
        .map_or_else(|| format!("{} to move", line.position().turn), |outcome| format!("result: {outcome}"));
    Ok(format!("\n{}\n{status}", qiju_core::render::draw(line.spec(), line.position())))
}

fn set_option(call: &mut Call) -> Reply {
    let [name, value] = call.words()?;
    call.engine.set_option(name, value)?;
    Ok(String::new())
}
