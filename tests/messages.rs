//! The catalogues and the source agree.

use std::collections::BTreeSet;

use qiju_core::language::Language;

/// Ids with these beginnings are put together at run time.
const FAMILIES: [&str; 5] = ["board-", "command-", "footing-", "review-grade-", "review-phase-"];

/// Each message's id, and the variables in its text.
fn messages(language: Language) -> Vec<(String, BTreeSet<String>)> {
    let path = format!("{}/assets/messages/{}.ftl", env!("CARGO_MANIFEST_DIR"), language.code());
    let mut messages = Vec::<(String, BTreeSet<String>)>::new();
    for line in std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(|first: char| first.is_ascii_lowercase()) {
            messages.push((line.split(' ').next().unwrap().to_owned(), BTreeSet::new()));
        }
        for variable in line.split("{ $").skip(1) {
            messages.last_mut().unwrap().1.insert(variable.split(' ').next().unwrap().to_owned());
        }
    }
    messages
}

/// All the code in files with that ending, without its spaces.
fn source(ending: &str) -> String {
    let folders = ["src", "crates", "site"].map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folders.iter().flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    let code = files.filter(|path| path.extension().is_some_and(|found| found == ending));
    code.flat_map(|path| std::fs::read_to_string(path).unwrap().into_bytes())
        .filter(|byte| byte.is_ascii_graphic())
        .map(char::from)
        .collect()
}

#[test]
fn the_board_says_exactly_its_own_words_and_gives_them_their_variables() {
    let script = source("js");
    for language in Language::all() {
        let words = Vec::from_iter(
            messages(language)
                .into_iter()
                .filter_map(|(id, variables)| Some((id.strip_prefix("board-")?.to_owned(), variables))),
        );
        for call in ["say(\"", "button(\"", "fileButton(\"", "choice(\""]
            .iter()
            .flat_map(|call| script.split(call).skip(1))
        {
            assert!(words.iter().any(|(name, _)| call.starts_with(&format!("{name}\""))), "{:.40}", call);
        }
        for (name, variables) in words {
            assert!(script.contains(&format!("\"{name}\"")), "{name} is not used");
            for call in
                script.split(&format!("say(\"{name}\"")).skip(1).map(|call| call.split(';').next().unwrap())
            {
                assert!(
                    call.contains("{...") || variables.iter().all(|variable| call.contains(variable)),
                    "{name}: {call}"
                );
            }
        }
    }
}

#[test]
fn every_message_is_in_every_catalogue_and_is_given_its_variables() {
    let source = source("rs");
    let ids = |language| messages(language).into_iter().map(|(id, _)| id).collect::<Vec<_>>();
    let english = ids(Language::ENGLISH);
    for call in source.split("message!(\"").skip(1) {
        assert!(english.iter().any(|id| call.starts_with(&format!("{id}\""))), "{:.40}", call);
    }
    for language in Language::all() {
        assert_eq!(ids(language), english, "{language:?}");
        for (id, variables) in messages(language) {
            assert!(id == "black" || id == "white" || language.word(&id) != id, "{id}");
            let is_used = source.contains(&format!("\"{id}\""));
            assert!(is_used || FAMILIES.iter().any(|family| id.starts_with(family)), "{id} is not used");
            for call in source.split(&format!("message!(\"{id}\"")).skip(1) {
                let call = call.split(';').next().unwrap();
                assert!(variables.iter().all(|name| call.contains(&format!(",{name}"))), "{id}: {call}");
            }
        }
    }
}
