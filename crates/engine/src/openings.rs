//! Random openings that a short search finds level, each unlike all before it.

use std::collections::HashSet;

use qiju_core::game::{DECISIVE, Family, Position, Score, Spec, UNIT};
use qiju_core::search::{Goal, Limits};
use qiju_core::variant::GameLine;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::{Engine, Error, Knowledge, Options};

const DEPTH: u32 = 4;
/// For games in which that depth is out of reach.
const NODES: u64 = 100_000;
/// If none of this many is level, the nearest will do: some games favour one side throughout.
const CANDIDATES: usize = 24;
/// A game has run out of openings when this many walks bring no new one.
const WALKS: usize = 1000;

pub fn usual_plies(spec: &Spec) -> u32 {
    match spec.family {
        Family::Othello => (spec.layout.points().count() as u32 / 4).min(8),
        Family::Folk => 6,
    }
}

/// The largest lead with which an opening counts as level.
pub(crate) fn level_enough(family: Family) -> Score {
    match family {
        Family::Othello => 2 * UNIT,
        Family::Folk => UNIT / 2,
    }
}

/// It stands for all positions that the rules treat like the present one.
pub fn canonical(line: &GameLine) -> Position {
    line.variant().canonical(&line.position().for_repetition())
}

pub struct Generator {
    root: GameLine,
    plies: u32,
    random: Pcg64,
    judge: Engine,
    seen: HashSet<Position>,
}

impl Generator {
    pub fn new(root: GameLine, plies: u32, seed: u64) -> Result<Self, Error> {
        let options = Options { threads: 1, hash_mib: 1, seed: Some(seed), ..Options::default() };
        let judge = Engine::new(root.clone(), options)?;
        Ok(Self { root, plies, random: Pcg64::seed_from_u64(seed), judge, seen: HashSet::new() })
    }

    /// It judges with the built-in weights unless it is given these.
    pub fn set_knowledge(&mut self, knowledge: Knowledge) {
        self.judge.set_knowledge(knowledge);
    }

    /// One that is left as chance made it, level or not.
    pub fn any(&mut self) -> Option<GameLine> {
        (0..WALKS).find_map(|_| self.walk())
    }

    /// A random line, if it is new and the game goes on after it.
    fn walk(&mut self) -> Option<GameLine> {
        let mut line = self.root.clone();
        for _ in 0..self.plies {
            line.play(*line.legal_moves().choose(&mut self.random)?).ok()?;
        }
        (line.outcome().is_none() && self.seen.insert(canonical(&line))).then_some(line)
    }

    fn imbalance(&mut self, line: &GameLine) -> Score {
        self.judge.set_line(line.clone());
        let limits = Limits { depth: Some(DEPTH), nodes: Some(NODES), ..Limits::default() };
        self.judge.search(Goal::Best, limits, 1, &|| false, &mut |_| {}).score().abs()
    }
}

impl Iterator for Generator {
    type Item = GameLine;

    fn next(&mut self) -> Option<GameLine> {
        let mut candidates = Vec::new();
        for _ in 0..WALKS {
            let Some(line) = self.walk() else { continue };
            match self.imbalance(&line) {
                imbalance if imbalance <= level_enough(line.spec().family) => return Some(line),
                imbalance if imbalance < DECISIVE => candidates.push((imbalance, line)),
                _ => {}
            }
            if candidates.len() == CANDIDATES {
                return candidates.into_iter().min_by_key(|&(imbalance, _)| imbalance).map(|(_, line)| line);
            }
        }
        None
    }
}

#[cfg(all(test, feature = "built-in"))]
mod tests {
    use std::sync::Arc;

    use qiju_core::variant::built_in_game;

    use super::*;

    fn generator(game: &str, plies: u32, seed: u64) -> Generator {
        Generator::new(GameLine::new(Arc::new(built_in_game(game).unwrap())), plies, seed).unwrap()
    }

    #[test]
    fn mirror_images_count_as_one_opening() {
        let walks = |plies| {
            let mut generator = generator("othello", plies, 0);
            (0..WALKS).filter_map(|_| generator.walk()).count()
        };
        // Othello has one first move and three replies: diagonal, perpendicular and parallel.
        assert_eq!([walks(1), walks(2)], [1, 3]);
    }

    #[test]
    fn the_rules_say_which_openings_are_alike() {
        // The ox's horn has no symmetry. Morris has one more than its grid: the inner square for the outer.
        let walks = |game| {
            let mut generator = generator(game, 1, 0);
            (0..WALKS).filter_map(|_| generator.walk()).count()
        };
        assert_eq!([walks("ox-horn"), walks("morris"), walks("tiger")], [2, 4, 3]);
    }

    #[test]
    fn openings_are_level_and_follow_the_seed() {
        let moves = |seed| generator("othello", 8, seed).take(5).map(|line| line.moves().to_vec());
        assert!(moves(1).eq(moves(1)) && !moves(1).eq(moves(2)));
        let mut judge = generator("othello", 8, 0);
        let level = generator("othello", 8, 1).take(50).filter(|line| judge.imbalance(line) <= 2 * UNIT);
        assert!(level.count() >= 45);
    }
}
