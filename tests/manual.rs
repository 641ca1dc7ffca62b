//! The examples in `protocol.md` are true, and every command has one.

mod common;

use common::{Gtp, command};

const MANUAL: &str = include_str!("../protocol.md");

/// Each command of each `gtp` block, with the reply that the manual shows.
fn dialogues() -> Vec<Vec<(String, String)>> {
    let manual = MANUAL.replace("\r\n", "\n");
    let blocks = manual.split("```gtp\n").skip(1).map(|block| block.split("```").next().unwrap());
    let exchange = |text: &str| {
        text.split_once('\n').map(|(sent, reply)| (sent.to_owned(), reply.trim_end().to_owned())).unwrap()
    };
    blocks.map(|block| format!("\n{block}").split("\n> ").skip(1).map(exchange).collect()).collect()
}

/// `…` in the manual stands for any text.
fn matches(shown: &str, reply: &str) -> bool {
    match shown.split_once('…') {
        None => shown == reply,
        Some((start, rest)) => reply.strip_prefix(start).is_some_and(|reply| {
            (0..=reply.len()).filter_map(|skipped| reply.get(skipped..)).any(|tail| matches(rest, tail))
        }),
    }
}

#[test]
fn every_example_gives_the_reply_shown() {
    assert!(dialogues().len() > 5);
    for dialogue in dialogues() {
        let mut engine = Gtp::start(command(&["--threads", "1"]));
        for (sent, shown) in dialogue {
            engine.send(&sent);
            let reply = engine.reply();
            assert!(matches(&shown, &reply), "{sent}\nshown:\n{shown}\nfound:\n{reply}");
        }
    }
}

#[test]
fn every_command_has_an_example() {
    let sent: Vec<_> = dialogues().concat().into_iter().map(|(sent, _)| sent).collect();
    for name in Gtp::start(command(&[])).ask("list_commands").lines() {
        assert!(sent.iter().any(|line| line.split(' ').next() == Some(name)), "{name}");
    }
}
