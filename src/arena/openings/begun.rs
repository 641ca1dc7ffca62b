//! The openings of the rounds that a resumed match has games of. Another qiju may have generated them.

use qiju_engine::openings::canonical;
use std::collections::{BTreeMap, HashSet};

use qiju_core::game::Position;
use qiju_core::variant::GameLine;

use super::{MAX_GENERATED, Opening};

#[derive(Default)]
pub struct Begun {
    rounds: BTreeMap<u64, Opening>,
    positions: HashSet<Position>,
    /// Rounds that have no use for the opening that is generated for them now.
    pub spare_rounds: Vec<u64>,
}

impl Begun {
    pub fn opening(&self, round: u64) -> Option<&Opening> {
        self.rounds.get(&round)
    }

    pub fn has_position_of(&self, line: &GameLine) -> bool {
        !self.positions.is_empty() && self.positions.contains(&canonical(line))
    }

    pub fn enter(&mut self, round: u64, line: &GameLine) {
        const FIRST_REPEAT: u64 = MAX_GENERATED as u64;
        self.rounds.insert(round, Opening::of(line));
        if round < FIRST_REPEAT {
            self.positions.insert(canonical(line));
            self.spare_rounds.push(round);
        }
        // Of the rounds that repeat openings anyway, only the latest can be unfinished.
        if self.rounds.len() > 2 * MAX_GENERATED
            && let Some((&oldest, _)) = self.rounds.range(FIRST_REPEAT..).next()
        {
            self.rounds.remove(&oldest);
        }
    }
}
