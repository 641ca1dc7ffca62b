//! The names of Othello's classic openings. A name belongs to a position, so it holds for
//! transpositions and mirror images.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::{GameLine, RulesError, built_in_game};
use crate::game::{Family, Position, Spec};
use crate::language::Language;
use crate::notation::{ParseError, excerpt, looks_like_moves, narrowed};

#[derive(Debug, PartialEq, Eq)]
pub struct Opening {
    /// From the start, beginning with f5.
    pub moves: &'static str,
    /// The usual one first.
    english: Vec<&'static str>,
    chinese: Option<&'static str>,
}

struct Catalog {
    rules_hash: u64,
    openings: Vec<Opening>,
    /// Every image of each opening's position.
    numbers: HashMap<Position, usize>,
}

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let start = GameLine::new(Arc::new(built_in_game("othello").expect("it is built in")));
    let openings: Vec<_> = include_str!("othello.txt").lines().filter_map(Opening::parse).collect();
    let mut numbers = HashMap::new();
    for (number, opening) in openings.iter().enumerate() {
        let mut line = start.clone();
        line.play_text(opening.moves).expect("the openings are legal");
        numbers.extend(line.variant().symmetric_positions(line.position()).map(|image| (image, number)));
    }
    Catalog { rules_hash: start.spec().rules_hash, openings, numbers }
});

fn catalog(spec: &Spec) -> Option<&'static Catalog> {
    (spec.family == Family::Othello && spec.rules_hash == CATALOG.rules_hash).then(|| &*CATALOG)
}

/// A name without its letter case, its punctuation and the words that say nothing.
fn folded(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !["opening", "variation"].contains(word)).collect()
}

impl Opening {
    fn parse(line: &'static str) -> Option<Self> {
        let mut fields = line.split('#').next()?.split("; ");
        let (moves, english) = (fields.next()?, fields.next()?.split(", ").collect());
        Some(Self { moves, english, chinese: fields.next() })
    }

    /// In English if it has no name in that language.
    pub fn name(&self, language: Language) -> &'static str {
        self.chinese.filter(|_| language == Language::CHINESE).unwrap_or(self.english[0])
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.english.iter().copied().chain(self.chinese)
    }

    /// The named openings of a game. Only ordinary Othello has any.
    pub fn all(spec: &Spec) -> &'static [Self] {
        catalog(spec).map_or(&[], |catalog| &catalog.openings)
    }

    /// The opening that ends in exactly this position.
    pub fn at(spec: &Spec, position: &Position) -> Option<&'static Self> {
        let catalog = catalog(spec)?;
        catalog.numbers.get(position).map(|&number| &catalog.openings[number])
    }

    /// By any of its names, in any letter case.
    pub fn named(spec: &Spec, wanted: &str) -> Option<&'static Self> {
        let wanted = folded(wanted);
        Self::all(spec).iter().find(|opening| opening.names().any(|name| folded(name) == wanted))
    }
}

/// The name that `wanted` looks like a slip for.
fn nearest(spec: &Spec, wanted: &str) -> Option<&'static str> {
    const LEAST_LIKENESS: f64 = 0.8;
    let wanted: String = folded(wanted).chars().take(64).collect();
    let names = Opening::all(spec).iter().flat_map(Opening::names);
    let likenesses = names.map(|name| (strsim::jaro_winkler(&folded(name), &wanted), name));
    let (best, name) = likenesses.min_by(|a, b| b.0.total_cmp(&a.0))?;
    (best >= LEAST_LIKENESS).then_some(name)
}

impl GameLine {
    /// The last named opening that the game has been through.
    pub fn opening(&self) -> Option<&'static Opening> {
        self.positions().iter().rev().find_map(|position| Opening::at(self.spec(), position))
    }

    /// As [`GameLine::play_text`], but the text may begin with the name of an opening, which stands for
    /// its moves: `tiger f4 c5`.
    pub fn play_named(&mut self, text: &str) -> Result<(), RulesError> {
        let text = narrowed(text);
        let word_starts = text.match_indices([' ', ',']).map(|(at, _)| at + 1);
        let first_move = [0].into_iter().chain(word_starts).find(|&at| looks_like_moves(&text[at..]));
        let (name, moves) = text.split_at(first_move.unwrap_or(text.len()));
        let refusal = |cause: String| Err(ParseError::at(&text, name, cause).into());
        match Opening::named(self.spec(), name) {
            Some(opening) if *self.position() == self.spec().start => {
                self.play_text(&format!("{} {moves}", opening.moves))
            }
            Some(opening) => refusal(format!("the {} is played from the start", opening.english[0])),
            None => self.play_text(&text).or_else(|error| match nearest(self.spec(), name) {
                Some(near) => {
                    refusal(format!("unknown opening {}; the nearest is '{near}'", excerpt(name.trim())))
                }
                None => Err(error),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(game: &str, text: &str) -> Result<GameLine, String> {
        let mut line = GameLine::new(Arc::new(built_in_game(game).unwrap()));
        line.play_named(text).map(|()| line).map_err(|error| error.to_string())
    }

    #[test]
    fn each_name_leads_to_its_own_position() {
        let openings = Opening::all(line("othello", "").unwrap().spec());
        assert_eq!(openings.len(), 72);
        for opening in openings {
            for name in opening.names() {
                let line = line("othello", &name.to_uppercase()).unwrap();
                assert_eq!(Opening::at(line.spec(), line.position()), Some(opening), "{name}");
            }
        }
    }

    #[test]
    fn a_game_has_the_name_of_its_last_named_position() {
        let name = |game, moves| Some(line(game, moves).unwrap().opening()?.name(Language::CHINESE));
        assert_eq!(name("othello", "c4 e3 f6 e6 f5 c5"), Some("Tiger"));
        // The Tiger by another order of moves.
        assert_eq!(name("othello", "f5 d6 c4 d3 c3"), Some("Tiger"));
        assert_eq!(name("othello", "d3 c3 c4"), Some("对角开局"));
        assert_eq!([name("othello", "f5"), name("anti-othello", "f5 d6")], [None, None]);
    }

    #[test]
    fn a_name_may_be_followed_by_moves_and_a_slip_is_pointed_out() {
        let moves = |text| line("othello", text).map(|line| line.moves().to_vec());
        assert_eq!(moves(" tiger, F4 e6"), moves("leaders tiger"));
        assert_eq!(moves("parallel"), moves("f5f4"));
        assert_eq!(moves("tigre").unwrap_err(), "unknown opening 'tigre'; the nearest is 'Tiger' (column 1)");
        assert!(moves("f5 tiger").unwrap_err().starts_with("expected a move"));
        assert!(line("othello-6", "tiger").is_err());
        let refusal = line("othello", "f5").unwrap().play_named("cow").unwrap_err();
        assert_eq!(refusal.to_string(), "the Cow is played from the start (column 1)");
    }
}
