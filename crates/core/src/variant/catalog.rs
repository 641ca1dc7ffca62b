//! Finds a game by any of its names.

use super::Variant;
use crate::folk;
use crate::game::Spec;
use crate::game_file::{GameFile, GameFileError, Header};
use crate::othello::{DEFINITIONS, Standard};

fn texts() -> impl Iterator<Item = &'static str> {
    DEFINITIONS.iter().map(|definition| definition.text()).chain(folk::built_in_texts())
}

fn compile(text: &str) -> Variant {
    Variant::from_toml(text).expect("built-in games are valid")
}

/// Far quicker than compiling the game.
fn header(text: &str) -> Header {
    GameFile::parse(text).expect("built-in games are valid").header
}

/// The built-in games, each set up only when the iterator reaches it.
pub fn all_games() -> impl Iterator<Item = Variant> {
    let othello = DEFINITIONS.iter().map(|definition| compile(definition.text()));
    othello.chain(folk::built_in().map(|game| Variant::Folk(Box::new(game))))
}

/// Ordinary Othello on a square board of that size.
pub fn othello_of_size(size: u32) -> Option<Variant> {
    let shape = Standard::plain(size.try_into().ok()?);
    DEFINITIONS.iter().find(|game| game.shape == shape).map(|game| compile(game.text()))
}

fn names(header: &Header) -> impl Iterator<Item = String> {
    let names = [&header.id].into_iter().chain(&header.name).chain(&header.chinese).chain(&header.aliases);
    names.map(|name| name.get_ref().to_lowercase())
}

/// By its id, a name or an alias, in any letter case.
pub fn built_in_game(wanted: &str) -> Option<Variant> {
    let folded = wanted.trim().to_lowercase();
    texts().find(|text| names(&header(text)).any(|name| name == folded)).map(compile)
}

pub fn is_built_in(spec: &Spec) -> bool {
    built_in_game(&spec.id).is_some_and(|game| game.spec().is_same_game(spec))
}

/// A user's file often begins as a built-in one. Once its rules differ, the words that it kept are not its own.
pub fn users_game(text: &str) -> Result<Variant, GameFileError> {
    let read = || {
        let mut file = GameFile::parse(text)?;
        let game = Variant::compile(&file, text)?;
        let (mut same, mut others) = (Vec::new(), Vec::new());
        for (text, model) in
            texts().map(|text| (text, header(text))).filter(|(_, model)| file.header.resembles(model))
        {
            if compile(text).spec().rules_hash == game.spec().rules_hash { &mut same } else { &mut others }
                .push(model);
        }
        if others.is_empty() {
            return Ok(game);
        }
        others.iter().for_each(|other| file.header.disown(other, &same));
        Variant::compile(&file, text)
    };
    read().map_err(|fault| fault.locate(text))
}

/// The id of the game that `wanted`, in lower case, looks like a slip for.
pub fn nearest_game(wanted: &str) -> Option<String> {
    const LEAST_LIKENESS: f64 = 0.8;
    // Nearly every Chinese name ends in "board game", which makes no two of them alike.
    let stem = |name: &str| name.trim_end_matches('棋').chars().take(64).collect::<String>();
    let likeness = |header: Header| {
        // A shared beginning counts for much, even where most of a long name is missing.
        let stems = names(&header).map(|name| stem(&name)).filter(|name| name.len() <= 2 * wanted.len());
        let each = stems.map(|name| strsim::jaro_winkler(&name, &stem(wanted)));
        (each.fold(0.0, f64::max), header.id.into_inner())
    };
    let (best, id) = texts().map(header).map(likeness).min_by(|a, b| b.0.total_cmp(&a.0))?;
    (best >= LEAST_LIKENESS).then_some(id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Footing;

    #[test]
    fn words_that_were_written_for_other_rules_are_not_the_users() {
        let wolves = built_in_game("wolves").unwrap().spec().clone();
        let changed = wolves.text.replace("least = 4", "least = 6").replace('\n', "\r\n");
        let spec = users_game(&changed).unwrap().spec().clone();
        assert!(
            spec.rules[0].contains('6') && !spec.rules[0].contains("wolves") && !spec.rules[1].contains('狼')
        );
        assert_eq!((&*spec.source, spec.footing), ("", Footing::Reconstructed));

        let reworded = users_game(&changed.replace("only three remain", "only five remain")).unwrap();
        assert!(reworded.spec().rules.iter().all(|rules| rules.contains("only five") || rules.is_empty()));
        for game in all_games() {
            let (own, copy) =
                (game.spec(), users_game(&game.spec().text.replacen("id = \"", "id = \"my-", 1)).unwrap());
            assert_eq!(
                (&own.rules, &own.source, own.footing),
                (&copy.spec().rules, &copy.spec().source, copy.spec().footing)
            );
        }
    }

    #[test]
    fn only_a_likely_slip_gets_a_suggestion() {
        for (slip, id) in [("tigre", "tiger"), ("otello", "othello"), ("wolf", "wolves"), ("牛角", "ox-horn")]
        {
            assert_eq!(nearest_game(slip).as_deref(), Some(id));
        }
        for other in ["五子棋", "围棋", "象棋", "棋", "chess", "gomoku", "xiangqi", ""] {
            assert_eq!(nearest_game(other), None, "{other}");
        }
    }
}
