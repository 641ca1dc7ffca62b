//! The examples in `protocol.md` are true, and every command has one.

use crate::common::{Gtp, command};

const MANUAL: &str = include_str!("../protocol.md");

/// Each command of each block of that kind, with the reply that the manual shows.
fn dialogues(kind: &str) -> Vec<Vec<(String, String)>> {
    let (manual, fence) = (MANUAL.replace("\r\n", "\n"), format!("```{kind}\n"));
    let blocks = manual.split(&fence).skip(1).map(|block| block.split("```").next().unwrap());
    let exchange = |text: &str| {
        let (sent, reply) = text.split_once('\n').unwrap_or((text, ""));
        (sent.to_owned(), reply.trim_end().to_owned())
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
fn every_gtp_example_gives_the_reply_shown() {
    assert!(dialogues("gtp").len() > 5);
    for (kind, flags) in [("gtp", &["--threads", "1"][..]), ("gogui", &["--gogui"])] {
        for dialogue in dialogues(kind) {
            let mut engine = Gtp::start(command(flags));
            for (sent, shown) in dialogue {
                engine.send(&sent);
                let reply = engine.reply();
                assert!(matches(&shown, &reply), "{sent}\nshown:\n{shown}\nfound:\n{reply}");
            }
        }
    }
}

#[test]
fn the_other_protocols_are_recognised_and_answer_as_shown() {
    for kind in ["nboard", "ugi"] {
        let mut engine = Gtp::start(command(&[]));
        for (sent, shown) in dialogues(kind).remove(0) {
            engine.send(&sent);
            let mut lines = Vec::new();
            while !matches(&shown, &lines.join("\n")) {
                lines.push(engine.line());
                assert!(lines.len() < 30 && !lines.concat().contains("error"), "{sent}: {lines:?}");
            }
        }
    }
}

#[test]
fn every_command_has_an_example() {
    let examples = [dialogues("gtp"), dialogues("gogui")].concat().concat();
    for name in Gtp::start(command(&["--gogui"])).ask("list_commands").lines() {
        assert!(examples.iter().any(|(sent, _)| sent.split(' ').next() == Some(name)), "{name}");
    }
}

#[test]
fn the_core_touches_no_file_and_its_imports_point_up_the_manuals_list() {
    let page = include_str!("../docs/architecture.md").split("## Inside the core").nth(1).unwrap();
    let order: Vec<_> = page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/core/src");
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
        if path.contains("tests") || path == "lib.rs" || !path.ends_with(".rs") {
            continue;
        }
        let module = path.split(['/', '\\', '.']).next().unwrap();
        let place = order.iter().position(|&listed| listed == module).expect(module);
        let text = std::fs::read_to_string(entry.path()).unwrap().replace('\r', "");
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for call in ["std::fs", "std::path", "std::net", "std::process", "stdin()", "stdout()", "println!"] {
            assert!(!text.contains(call), "{path} has {call}");
        }
        for import in text.split("crate::").skip(1).filter(|import| import.starts_with(char::is_lowercase)) {
            let imported =
                import.split(|letter: char| !letter.is_alphabetic() && letter != '_').next().unwrap();
            assert!(order[..=place].contains(&imported), "{path} imports {imported}");
            imports += 1;
        }
    }
    assert!(imports > 100);
}

#[test]
fn the_chinese_page_on_game_files_has_the_same_keys_and_examples() {
    let outline = |page: &'static str| {
        let examples = page.split("```toml").skip(1).map(|block| block.split("```").next().unwrap());
        let keys = page.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
        Vec::from_iter(examples.chain(keys.filter(|keys| !keys.contains('的'))))
    };
    let english = outline(include_str!("../docs/game-files.md"));
    assert!(english.len() > 50);
    assert_eq!(outline(include_str!("../docs/game-files.zh.md")), english);
}
