//! The catalogues and the source agree.

use std::collections::BTreeSet;

use qiju_core::language::Language;

/// Ids with these beginnings are put together at run time.
const FAMILIES: [&str; 4] = ["command-", "footing-", "review-grade-", "review-phase-"];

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

fn source() -> String {
    let folders = ["src", "crates"].map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folders.iter().flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    let rust = files.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    rust.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn every_message_is_in_every_catalogue_and_is_given_its_variables() {
    let source: String = source().split_whitespace().collect();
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
