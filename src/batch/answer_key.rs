//! The answers that a file gives after a position, and how a solver's differ from them.

use qiju_core::game::{Family, Move, Score, UNIT, WIN};
use qiju_core::language::Language;
use qiju_core::notation::{excerpt, looks_like_moves, narrowed, parse_move, parse_moves, write_move};
use qiju_core::variant::GameLine;
use qiju_review::Words;

/// Edax's score for a move that has none.
const NO_SCORE: &str = "-127";

/// A value for the side to move, as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Exact(Score),
    /// Only the sign: a win, a draw or a loss.
    Result(Score),
}

impl Value {
    /// `+18`, `win 5`, `loss` or `draw`.
    fn parse(family: Family, text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace('−', "-");
        let sign =
            |word| [("win", 1), ("draw", 0), ("loss", -1)].iter().find(|it| it.0 == word).map(|it| it.1);
        match (family, &text.split_whitespace().collect::<Vec<_>>()[..]) {
            (_, &[word]) if sign(word).is_some() => sign(word).map(Self::Result),
            (Family::Othello, [discs]) => Some(Self::Exact(Score::from(discs.parse::<i8>().ok()?) * UNIT)),
            (Family::Folk, &[word @ ("win" | "loss"), plies]) => {
                let plies = plies.parse::<Score>().ok().filter(|plies| (0..5000).contains(plies))?;
                Some(Self::Exact(sign(word)? * (WIN - plies)))
            }
            _ => None,
        }
    }

    pub(super) fn score(self) -> Score {
        let (Self::Exact(score) | Self::Result(score)) = self;
        score
    }

    fn fits(self, other: Self) -> bool {
        match (self, other) {
            (Self::Exact(one), Self::Exact(other)) => one == other,
            _ => self.score().signum() == other.score().signum(),
        }
    }

    pub fn result(self) -> &'static str {
        ["loss", "draw", "win"][(self.score().signum() + 1) as usize]
    }

    pub fn exact(self) -> Option<Score> {
        matches!(self, Self::Exact(_)).then(|| self.score())
    }

    /// `+18`, `win 5` or `draw`.
    pub fn write(self, family: Family, words: Words) -> String {
        match self {
            Self::Exact(score) => words.brief_score(family, score, true),
            Self::Result(sign) => words.outcome(sign),
        }
    }
}

/// OBF's `G8:+18; H1:+12`, or a value and then every best move: `win 5; b3-b2 a1-a2`.
#[derive(Debug, Default)]
pub struct AnswerKey {
    value: Option<Value>,
    best_moves: Vec<Move>,
    moves: Vec<(Move, Value)>,
}

impl AnswerKey {
    /// `None` if `annotation` holds nothing but remarks.
    pub fn read(line: &GameLine, annotation: &str) -> Result<Option<Self>, String> {
        let (mut key, spec) = (Self::default(), line.spec());
        let annotation = narrowed(annotation);
        for field in annotation.split('%').next().unwrap_or_default().split([';', ',']).map(str::trim) {
            if let Some((name, value)) = field.split_once(':') {
                // A position's name may stand before its first move.
                let (name, value) = (name.split_whitespace().next_back().unwrap_or_default(), value.trim());
                if value == NO_SCORE || name != "--" && !looks_like_moves(name) {
                    continue;
                }
                let value = Value::parse(spec.family, value)
                    .ok_or_else(|| format!("expected a move and its value, found {}", excerpt(field)))?;
                if name == "--" {
                    key.value = Some(value);
                } else {
                    let played = parse_move(&spec.layout, name).map_err(|error| error.cause)?;
                    key.moves.push((played, value));
                }
            } else if key.value.is_none() && key.moves.is_empty() {
                key.value = Value::parse(spec.family, field);
            } else if key.value.is_some() && looks_like_moves(field) {
                key.best_moves.extend(parse_moves(&spec.layout, field).map_err(|error| error.cause)?);
            }
        }
        key.value = key.value.or(key.moves.iter().map(|&(_, value)| value).max_by_key(|value| value.score()));
        Ok(key.value.is_some().then_some(key))
    }

    /// In words, where the key contradicts the position's proven `value` or those of some `moves`.
    pub fn differences(&self, line: &GameLine, value: Option<Value>, moves: &[(Move, Value)]) -> Vec<String> {
        let (spec, legal) = (line.spec(), line.legal_moves());
        let name = |played: &Move| write_move(&spec.layout, played);
        let compare = |what: &str, found: Value, given: Value| {
            let [found_text, given_text] =
                [found, given].map(|value| value.write(spec.family, Words(Language::ENGLISH)));
            (!found.fits(given)).then(|| format!("{what} is {found_text}, not {given_text}"))
        };
        let mut differences = Vec::new();
        differences
            .extend(value.zip(self.value).and_then(|(found, given)| compare("the value", found, given)));
        for listed in self.moves.iter().map(|(listed, _)| listed).chain(&self.best_moves) {
            // Edax gives the score of a finished game to a pass.
            if !(legal.contains(listed) || legal.is_empty() && listed.is_pass()) {
                differences.push(format!("{} is illegal", name(listed)));
            }
        }
        for (played, found) in moves {
            let given = self.moves.iter().filter(|(listed, _)| listed == played);
            differences.extend(given.filter_map(|&(_, given)| compare(&name(played), *found, given)));
            let Some(best) = value.filter(|_| !self.best_moves.is_empty()) else { continue };
            match (self.best_moves.contains(played), found.fits(best)) {
                (true, false) => differences.push(format!("{} is not a best move", name(played))),
                (false, true) if found.exact().is_some() => {
                    differences.push(format!("{} is a best move too", name(played)));
                }
                _ => {}
            }
        }
        differences
    }
}
