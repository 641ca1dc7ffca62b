//! The games that Sanmill names in PGN's `Variant`, and how they compare with ours.

use std::sync::OnceLock;

use qiju_core::game::Spec;
use qiju_core::variant::built_in_game;

pub struct Rules {
    pub name: &'static str,
    /// Sanmill reads this too.
    key: &'static str,
    /// The id of our nearest game, if there is one.
    pub nearest: Option<&'static str>,
    /// What Sanmill does otherwise; empty if the games are the same.
    difference: &'static str,
}

const fn rules(
    name: &'static str,
    key: &'static str,
    nearest: &'static str,
    difference: &'static str,
) -> Rules {
    Rules { name, key, nearest: if nearest.is_empty() { None } else { Some(nearest) }, difference }
}

#[rustfmt::skip]
const RULES: [Rules; 13] = [
    rules("Nine Men's Morris", "standard_9mm", "morris", ""),
    rules("Cheng San Qi", "cheng_san_qi", "three", ""),
    rules("Cham Gonu", "cham_gonu", "castle", ""),
    rules("Zhi Qi", "zhi_qi", "castle", "on a full board each side takes a man, and here the first player loses"),
    rules("Da San Qi", "da_san_qi", "twelve-three", "a man in a mill can always be taken, and here he is protected"),
    rules("Lasker Morris", "lasker_morris", "lasker-morris", "a side flies only with an empty hand, and here with any three men"),
    rules("Twelve Men's Morris", "twelve_mens_morris", "morabaraba", "the first player loses on a full board, and here that is a draw"),
    rules("Morabaraba", "morabaraba", "morabaraba", "a man may not step straight back from one mill into another, and here he may"),
    rules("Dooz", "dooz", "", ""),
    rules("Russian Mill", "russian_mill", "", ""),
    rules("Mul-Mulan", "mul_mulan", "", ""),
    rules("Nerenchi", "nerenchi", "", ""),
    rules("El Filja", "el_filja", "", ""),
];

impl Rules {
    pub fn named(name: &str) -> Option<&'static Self> {
        RULES.iter().find(|rules| [rules.name, rules.key].iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// Those under which Sanmill plays the same game as `spec`.
    pub fn of(spec: &Spec) -> Option<&'static Self> {
        static HASHES: [OnceLock<Option<u64>>; RULES.len()] = [const { OnceLock::new() }; RULES.len()];
        let is_alike = |rules: &Self| rules.nearest == Some(&spec.id) && rules.difference.is_empty();
        let index = RULES.iter().position(is_alike)?;
        let hash = HASHES[index].get_or_init(|| built_in_game(&spec.id).map(|game| game.spec().rules_hash));
        (*hash == Some(spec.rules_hash)).then_some(&RULES[index])
    }

    /// What to say of a record that is read as a game of `spec`.
    pub fn caveat(&self, spec: &Spec) -> Option<String> {
        let read_as = format!("Sanmill's {} is read as {}", self.name, spec.id);
        match self.difference {
            _ if self.nearest != Some(&spec.id) => Some(format!("{read_as}, whose rules may differ")),
            "" => None,
            difference => Some(format!("{read_as}, whose rules differ: there {difference}")),
        }
    }
}
